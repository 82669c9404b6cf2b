//! Draws, and what a verdict says of them.

use evenhand_dice::{Dice, Sfc32};
use evenhand_ledger::{ErrorKind, Ledger, Outcome, Request, verify};

use crate::{RAFFLE, ROUND_123, ROUND_1000, kept_by, roll, sign};

#[test]
fn a_lot_is_a_throw_of_unique_dice() {
    let (mut ledger, [mut key]) = kept_by(["Ana"], false);
    let sizes = [(1, 1), (2, 2), (7, 3), (50, 50), (1000, 400)];
    let lots = sizes.map(|(count, take)| Request::Lot {
        names: (1..=count).map(|name: u64| name.to_string()).collect(),
        take,
    });
    ledger.ask("Ana", lots, None).unwrap();
    sign(&mut key, &mut ledger).unwrap();
    for (ask, (count, take)) in (1..).zip(sizes) {
        let draw = ledger.draw(ask).unwrap();
        let dice: Dice =
            format!("{take}d{count}{}", if take > 1 { "u" } else { "" }).parse().unwrap();
        let roll = dice.roll(&mut Sfc32::from_text(&draw.seed.to_string()));
        assert_eq!(draw.outcome, Outcome::Winners(roll.faces().map(|it| it.to_string()).collect()));
    }
}

#[test]
fn a_roll_is_asked_for_in_a_form_that_reads_back_as_itself() {
    let (mut ledger, _) = kept_by(["Ana"], false);
    for notation in ["1d6*(0-5)", "(0-5)*d6", "d6 + d6 [fire]", "0-d6", "3#d[Yes,No] // oracle"] {
        roll(&mut ledger, "Ana", notation);
    }
    assert_eq!(Ledger::read(ledger.text()).unwrap().head(), ledger.head());
}

#[test]
fn a_round_answers_every_ask_that_names_it() {
    let ask = |number, round| {
        format!(r#"{{"ask": {number}, "by": "Ana", "round": {round}, "roll": "2d6"}}"#)
    };
    let text = [RAFFLE.to_owned(), ask(1, 123), ask(2, 1000), ask(3, 1000)].join("\n");
    let mut raffle = Ledger::read(&text).unwrap();
    for (served, kind) in [
        (ROUND_123.replace(":123", ":1000"), ErrorKind::Signature),
        (ROUND_123.replace(":123", ":124"), ErrorKind::Rule),
        ("Too early".to_owned(), ErrorKind::Malformed),
    ] {
        assert_eq!(raffle.add_round(&served).unwrap_err().kind(), kind);
        assert_eq!(raffle.text(), text);
    }
    assert_eq!(raffle.add_round(ROUND_1000).unwrap().asks, [2, 3]);
    assert_eq!(raffle.add_round(ROUND_1000).unwrap().asks, [0; 0]);
    assert_eq!(raffle.rounds_awaited().iter().map(|it| it.number()).collect::<Vec<_>>(), [123]);
    insta::assert_snapshot!(verify(raffle.text(), raffle.hash(2)).unwrap());
}

#[test]
fn a_verdict_says_who_skipped_and_what_the_hash_vouches_for() {
    let (mut ledger, mut keys) = kept_by(["Ana", "Bo\u{1b}[2J"], false);
    ["1d20", "2#2d6", "1d4"].iter().for_each(|it| drop(roll(&mut ledger, "Ana", it)));
    keys.iter_mut().for_each(|key| drop(sign(key, &mut ledger).unwrap()));
    let start = |published| verify(ledger.text(), published).unwrap().to_string();
    assert!(start(None).starts_with("consistent: 3 draws"));
    assert!(start(ledger.hash(0)).starts_with("ok: 3 draws"));
    assert!(start(ledger.hash(0)).contains("vouches only for the opening"));
    assert!(start(ledger.hash(3)).contains("vouches for the whole ledger"));
    assert!(start(Some(ledger.draw(1).unwrap().seed)).starts_with("not verified: neither"));

    let mut lines: Vec<_> = ledger.text().lines().collect();
    lines.remove(9);
    lines.remove(7);
    let verdict = verify(&lines.join("\n"), ledger.hash(1)).unwrap();
    insta::assert_snapshot!(format!(
        "{verdict}\n{}",
        serde_json::to_string_pretty(&verdict).unwrap()
    ));
}
