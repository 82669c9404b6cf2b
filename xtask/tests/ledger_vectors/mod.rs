//! Makes `conformance/ledger.json`. Each case states here whether it must pass, and on which line
//! it must fail. The code supplies only the hashes and the draws.

mod forgery;

use evenhand_ledger::{Draw, Error, Format, Hash, Key, Ledger, Opening, Request, Round, Timing};
use evenhand_ledger::{Verdict, verify};
use serde::Serialize;
use serde_json::Value;

/// A real round of quicknet.
const ROUND: &str = r#"{"round": 1000, "signature": "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39"}"#;

#[derive(Serialize)]
pub struct Vectors {
    format: u8,
    keys: Vec<KeyPair>,
    pub cases: Vec<Case>,
}

#[derive(Serialize)]
struct KeyPair {
    name: &'static str,
    secret: String,
    public: String,
}

#[derive(Serialize)]
pub struct Case {
    id: &'static str,
    comment: &'static str,
    lines: Vec<String>,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    head: Option<Hash>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<Vec<Draw>>,
}

enum Expected {
    Passes,
    Waits,
    FailsOnLine(usize),
}

use Expected::{FailsOnLine, Passes, Waits};

pub fn result(verdict: &Verdict) -> &'static str {
    match (&verdict.first_difference, verdict.ok) {
        (Some(_), _) => "fails",
        (None, true) => "ok",
        (None, false) => "waiting",
    }
}

fn case((id, comment, text, expected): (&'static str, &'static str, String, Expected)) -> Case {
    let verdict = verify(&text, None).unwrap();
    let (result, line) = (result(&verdict), verdict.first_difference.and_then(|it| it.line()));
    let expected = match expected {
        Passes => ("ok", None),
        Waits => ("waiting", None),
        FailsOnLine(line) => ("fails", Some(line)),
    };
    assert_eq!((result, line), expected, "{id}: {}", verdict.summary);
    let (head, draws) = verdict.head.zip(Some(verdict.draws)).filter(|_| line.is_none()).unzip();
    let lines = text.split_terminator('\n').map(String::from).collect();
    Case { id, comment, lines, result, line, head, draws }
}

const NAMES: [&str; 2] = ["Ana", "Zoë"];

fn key(place: usize) -> Key {
    Key::from_random(&[place as u8 + 1; 64]).unwrap()
}

/// A ledger with all its asks, then the beacon's shares if it signs, then each keeper's.
fn played(keepers: usize, beacon: bool, requests: &[Request]) -> String {
    let named = (0..keepers).map(|place| key(place).keeper(NAMES[place]).unwrap());
    let opening = Opening { title: "Friday 🎲".into(), keepers: named.collect(), beacon };
    let mut ledger = Ledger::new(opening).unwrap();
    let timing = beacon.then(|| Timing { now: 0, round: Round::new(1000).ok() });
    ledger.ask("Bo", requests.to_vec(), timing).unwrap();
    if beacon && !requests.is_empty() {
        ledger.add_round(ROUND).unwrap();
    }
    // The last keeper signs first, so the shares are not in the order that the seed takes them.
    for place in (0..keepers).rev() {
        key(place).sign(&mut ledger, |_| Ok::<_, Error>(())).unwrap();
    }
    ledger.text().to_owned()
}

fn rolls(notations: &[&str]) -> Vec<Request> {
    notations.iter().map(|&text| Request::Roll(text.into())).collect()
}

fn names(list: &str) -> Vec<String> {
    list.split(',').map(String::from).collect()
}

fn field(text: &str, line: usize, pointer: &str) -> String {
    let line: Value = text.lines().nth(line - 1).unwrap().parse().unwrap();
    line.pointer(pointer).unwrap().as_str().unwrap().to_owned()
}

pub fn generate() -> Vectors {
    let keys = (0..).zip(NAMES).map(|(place, name)| {
        let stored: Value = key(place).to_stored().parse().unwrap();
        let secret = stored["secret"].as_str().unwrap().rsplit('-').next().unwrap().to_owned();
        KeyPair { name, secret, public: key(place).public().to_string() }
    });
    let cases = honest().into_iter().chain(forged()).chain(malformed());
    Vectors { format: 1, keys: keys.collect(), cases: cases.map(case).collect() }
}

type Rows = Vec<(&'static str, &'static str, String, Expected)>;

#[rustfmt::skip]
fn honest() -> Rows {
    let one = rolls(&["1d20"]);
    let lots = [
        Request::Lot { names: names("Cy,Di,Ed,Flo,Gus,Hal,Ivy"), take: 7 },
        Request::Lot { names: names("é,e\u{301}, é,É,"), take: 3 },
    ];
    let raffle = |list: &str, tickets: &[u64], prizes: &str| Request::prizes(names(list), Some(tickets.to_vec()), names(prizes));
    let raffles = [
        raffle("Cy,Di,Ed,Flo,Gus", &[5, 1, 2, 1, 3], "Kite,Mug,Mug,,一等"),
        raffle("Cy,Di,Ed,Flo,Gus,Hal,Ivy", &[1; 7], "a,b,c,d,e,f,g"),
    ];
    let common_divisor = [raffle("Cy,Di,Ed,Flo,Gus,Hal", &[10, 20, 30, 10, 20, 30], "a,b,c,d,e")];
    let most_tickets = [raffle("Cy,Di,Ed,Flo", &[1 << 30, (1 << 30) - 2, 1 << 31, 2], "a,b,c,d")];
    let circles = [
        Request::Circle { players: names("A,B,C,D"), format: Format::Relay },
        Request::Circle { players: names("A,B,C"), format: Format::Call },
    ];
    let pair = played(2, false, &rolls(&["1d20", "2d6"]));
    let without = |line: usize| pair.replace(&format!("{}\n", pair.lines().nth(line - 1).unwrap()), "");
    let sorted = pair.lines().map(|line| format!(" {}\t\r\n\r\n", line.parse::<Value>().unwrap()));
    vec![
        ("no-asks", "The head is the opening's hash. Lengths are in UTF-8 bytes.", played(1, false, &[]), Passes),
        ("rolls", "Each ask has a fresh stream, and a set has one.", played(1, false, &rolls(&["1d20+5 # 幸運", "3#4d6kh3", "3d6!"])), Passes),
        ("lots", "A pick counts the names not yet drawn. Names are not trimmed or normalised.", played(1, false, &lots), Passes),
        ("raffles", "A winner's tickets leave the raffle. A prize is any text, and may repeat.", played(1, false, &raffles), Passes),
        ("raffle-common-divisor", "Unlike a loaded die's weights, tickets are not divided by a common divisor.", played(1, false, &common_divisor), Passes),
        ("raffle-most-tickets", "There are 2^32 tickets, which do not fit 32 bits.", played(1, false, &most_tickets), Passes),
        ("circles", "The seed is the first eight digits, unsigned.", played(1, false, &circles), Passes),
        ("two-keepers", "The seed takes signatures in the opening's order, not the file's.", pair.clone(), Passes),
        ("beacon", "Two asks may name one round, and get different seeds.", played(0, true, &rolls(&["1d100", "1d100"])), Passes),
        ("keepers-and-beacon", "The beacon's signature comes last in the seed.", played(2, true, &one), Passes),
        ("layout", "The same ledger with sorted fields, padding, CRLF, empty lines and a byte-order mark.", format!("\u{feff}{}", sorted.collect::<String>()), Passes),
        ("repeats", "The whole ledger stands twice, spelled in two ways, and counts once.", pair.clone() + &pair.replace('ë', r"\u00eb"), Passes),
        ("skipped", "Zoë skipped ask 1. Ask 2 still has its result.", without(4), Waits),
    ]
}

#[rustfmt::skip]
fn forged() -> Rows {
    let game = played(1, false, &rolls(&["1d20", "1d6"]));
    let [first, second] = [4, 5].map(|line| field(&game, line, "/signature"));
    let with_first = |signature: &str| game.replace(&first, signature);
    let [more, less] = forgery::cancelling(&first, &second);
    let key = field(&game, 1, "/keepers/0/key");
    let infinity = |digits: usize| format!("c{}", "0".repeat(digits - 1));
    let raffle = played(0, true, &rolls(&["1d6"]));
    let unreduced = (2..).find_map(|sides| {
        let game = played(1, false, &rolls(&[&format!("1d{sides}")]));
        let signature = field(&game, 3, "/signature");
        Some(game.replace(&signature, &forgery::unreduced(&signature)?))
    });
    vec![
        ("edited-ask", "An edit of ask 1 breaks its signature.", game.replace("1d20", "1d12"), FailsOnLine(4)),
        ("another-asks-share", "A signature is for one ask.", with_first(&second), FailsOnLine(4)),
        ("upper-case-signature", "A second spelling would give a second seed.", with_first(&first.to_uppercase()), FailsOnLine(4)),
        ("signature-outside-subgroup", "A point of order 3 was added, which the pairing does not see.", with_first(&forgery::outside_subgroup(&first)), FailsOnLine(4)),
        ("signature-not-reduced", "The field's prime was added to x.", unreduced.unwrap(), FailsOnLine(3)),
        ("signature-at-infinity", "No point may be at infinity.", with_first(&infinity(96)), FailsOnLine(4)),
        ("errors-that-cancel", "The two signatures have the right sum, so a batch needs weights.", with_first(&more).replace(&second, &less), FailsOnLine(4)),
        ("key-at-infinity", "With this key the pairings of any message are equal.", with_first(&infinity(96)).replace(&key, &infinity(192)), FailsOnLine(1)),
        ("key-outside-subgroup", "The point with x = 2 is on the curve.", played(1, false, &[]).replace(&key, &format!("8{}2", "0".repeat(190))), FailsOnLine(1)),
        ("another-rounds-signature", "The ask and the share name round 1001, and the signature is round 1000's.", raffle.replace("\"round\": 1000", "\"round\": 1001"), FailsOnLine(3)),
        ("share-for-another-round", "The share is real, but the ask names a later round.", raffle.replacen("\"round\": 1000", "\"round\": 1001", 1), FailsOnLine(3)),
    ]
}

/// Only the beacon signs these, so no signature gives away a slip in the reading.
#[rustfmt::skip]
fn malformed() -> Rows {
    let raffle = played(0, true, &rolls(&["1d6"]));
    let asking = |what: &str| raffle.replace(r#""roll": "1d6""#, what);
    let then = |ask: u8, round: u16| format!("{raffle}{{\"ask\": {ask}, \"by\": \"Bo\", \"round\": {round}, \"roll\": \"1d8\"}}");
    vec![
        ("nobody-signs", "There is no keeper and no beacon.", raffle.replace(r#", "beacon": "quicknet""#, ""), FailsOnLine(1)),
        ("unknown-field", "It would stand in the file and not in the hash.", asking(r#""roll": "1d6", "for": "luck""#), FailsOnLine(2)),
        ("repeated-field", "Readers differ on which value counts.", asking(r#""roll": "1d8", "roll": "1d6""#), FailsOnLine(2)),
        ("null", "A null is not a field left out.", asking(r#""roll": "1d6", "take": null"#), FailsOnLine(2)),
        ("fraction", "1.0 is not a whole number.", raffle.replace(r#""ask": 1"#, r#""ask": 1.0"#), FailsOnLine(2)),
        ("lone-surrogate", "It has no UTF-8 bytes.", raffle.replace("Bo", r"\ud800"), FailsOnLine(2)),
        ("not-the-written-form", "d6 is written 1d6.", asking(r#""roll": "d6""#), FailsOnLine(2)),
        ("name-twice", "The names in a lot differ.", asking(r#""lot": ["Cy", "Cy"], "take": 1"#), FailsOnLine(2)),
        ("take-too-many", "There are only two names.", asking(r#""lot": ["Cy", "Di"], "take": 3"#), FailsOnLine(2)),
        ("raffle-name-twice", "The names in a raffle differ.", asking(r#""raffle": ["Cy", "Cy"], "tickets": [1, 1], "prizes": ["Kite"]"#), FailsOnLine(2)),
        ("raffle-no-ticket", "Everyone has at least one ticket.", asking(r#""raffle": ["Cy", "Di"], "tickets": [1, 0], "prizes": ["Kite"]"#), FailsOnLine(2)),
        ("raffle-spare-tickets", "The third number would stand in the file and not in the hash.", asking(r#""raffle": ["Cy", "Di"], "tickets": [1, 1, 1], "prizes": ["Kite"]"#), FailsOnLine(2)),
        ("raffle-too-many-tickets", "The sum is 2^32 + 1.", asking(r#""raffle": ["Cy", "Di"], "tickets": [4294967295, 2], "prizes": ["Kite"]"#), FailsOnLine(2)),
        ("raffle-tickets-overflow", "In 64 bits the sum would wrap round to 1.", asking(r#""raffle": ["Cy", "Di"], "tickets": [18446744073709551615, 2], "prizes": ["Kite"]"#), FailsOnLine(2)),
        ("raffle-no-prize", "There is at least one prize.", asking(r#""raffle": ["Cy", "Di"], "tickets": [1, 1], "prizes": []"#), FailsOnLine(2)),
        ("raffle-too-many-prizes", "There are tickets enough, but nobody wins twice.", asking(r#""raffle": ["Cy", "Di"], "tickets": [5, 5], "prizes": ["a", "b", "c"]"#), FailsOnLine(2)),
        ("below-the-floor", "A relay needs four.", asking(r#""circle": ["A", "B", "C"], "format": "relay""#), FailsOnLine(2)),
        ("ask-number-twice", "Two different asks have one number.", then(1, 1000), FailsOnLine(4)),
        ("gap", "Ask 2 is missing.", then(3, 1000), FailsOnLine(4)),
        ("round-decreases", "Rounds never decrease.", then(2, 999), FailsOnLine(4)),
    ]
}
