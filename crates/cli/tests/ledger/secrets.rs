//! A key, given by mistake to everything that reads a file or standard input.

use std::fs;

use crate::Table;
use crate::common::Run;

/// `FILE` may be `-` too. A file that a command changes is `OWN`, and may not.
const READERS: [&str; 28] = [
    "tally d6 FILE",
    "call --roster FILE --format call --seed 1",
    "call --session FILE",
    "circle new made --roster FILE --format call",
    "circle new made --session FILE",
    "circle show FILE",
    "circle next OWN",
    "circle join OWN Cy",
    "circle leave OWN Cy",
    "circle undo OWN",
    "verify calls FILE --players A,B,C --format call --seed 1",
    "verify calls log --roster FILE --format call --seed 1",
    "verify calls log --session FILE",
    "verify rolls FILE",
    "verify port FILE",
    "verify port FILE --csv",
    "verify ledger FILE",
    "ledger show FILE",
    "ledger add game FILE",
    "ledger add game FILE --abandon",
    "ledger add made FILE",
    "ledger add OWN game",
    "ledger answer raffle --beacon FILE",
    "ledger answer OWN --key ana.key",
    "ledger ask game --by Bo --roster FILE --take 1",
    "ledger ask game --by Bo --roster FILE --circle call",
    "ledger ask OWN --by Bo d6",
    "ledger ask OWN --key ana.key d6",
];

/// The key alone in three forms, and then among other text in two.
fn forms(stored: &str, secret: &str) -> [Vec<u8>; 5] {
    let utf16 = format!("\u{feff}{stored}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [
        stored.into(),
        utf16,
        stored.replace('\n', "").into(),
        format!("Ana\nBo\nCy\n{stored}").into(),
        format!(r#"{{"rolls": [{{"seed": "a", "notation": "{secret}"}}]}}"#).into(),
    ]
}

#[test]
fn no_reader_takes_or_repeats_a_key() {
    let table = Table::of_game_master();
    table.ok("ledger new raffle --title Fair --beacon");
    table.write("log", &table.ok("call --players A,B,C --format call --seed 1 --csv").stdout);
    table.ok("ledger key slip");
    let stored = table.read("slip");
    let fields: serde_json::Value = stored.parse().unwrap();
    let secret = fields["secret"].as_str().unwrap();
    let digits = &secret.rsplit('-').next().unwrap()[..12];

    let by_name = READERS.map(|line| line.replace("FILE", "slip").replace("OWN", "slip"));
    let piped = READERS.iter().filter(|it| it.contains("FILE")).map(|it| it.replace("FILE", "-"));
    let lines: Vec<_> = piped.chain(by_name).chain(["roll --stdin".to_owned()]).collect();
    let files = || {
        table.names().into_iter().map(|it| fs::read(table.path(&it)).unwrap()).collect::<Vec<_>>()
    };
    for (place, form) in forms(&stored, secret).iter().enumerate() {
        fs::write(table.path("slip"), form).unwrap();
        let before = files();
        for line in &lines {
            let stdin = fs::File::open(table.path("slip")).unwrap();
            let run = Run::from(table.command(line).stdin(stdin).output().unwrap());
            let case = format!("form {place}, {line}: {run}");
            // Other text may be refused before the reader comes to the key.
            let is_key_alone = place < 3;
            assert!(
                run.code == 2 && (!is_key_alone || run.stderr.contains("secret key")),
                "{case}"
            );
            assert!(!case.contains(digits) && files() == before, "{case}");
        }
    }
}

#[test]
fn no_argument_may_hold_a_key() {
    let table = Table::of_game_master();
    let key: String = table.read("ana.key").split_whitespace().collect();
    for start in ["roll", "roll d6 --seed", "call --players", "ledger ask game --by Bo"] {
        table.refuses(&format!("{start} {key}"), 2, "secret key");
    }
}
