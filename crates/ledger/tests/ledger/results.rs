//! Draws, and what a verdict says of them.

use std::ops::ControlFlow;

use evenhand_dice::{Dice, Sfc32};
use evenhand_ledger::{ErrorKind, Ledger, Outcome, Request, Standing, verify, verify_lazily};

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
fn a_hash_passes_only_if_it_covers_every_draw() {
    let (mut ledger, [mut key]) = kept_by(["Ana"], false);
    assert_eq!(ledger.verdict(ledger.hash(0)).standing(), Standing::Ok);
    ["1d20", "1d6"].iter().for_each(|it| drop(roll(&mut ledger, "Ana", it)));
    assert_eq!(ledger.verdict(ledger.hash(0)).standing(), Standing::Waiting);
    sign(&mut key, &mut ledger).unwrap();
    let unconfirmed = "unconfirmed: 2 draws checked, but the published hash covers no draw";
    for (ask, standing, summary) in [
        (0, Standing::Unconfirmed, unconfirmed),
        (1, Standing::Unconfirmed, &format!("{unconfirmed} after ask 1")),
        (2, Standing::Ok, "ok: 2 draws checked, and the ledger has the published hash"),
    ] {
        let verdict = verify(ledger.text(), ledger.hash(ask)).unwrap();
        assert_eq!((verdict.standing(), verdict.summary.as_str()), (standing, summary));
        assert_eq!(verdict.ok, standing == Standing::Ok);
    }
}

#[test]
fn a_lazy_verdict_is_written_as_any_other() {
    let sample = include_str!("../samples/ledger-v1.jsonl");
    let unfinished = sample.trim_end().rsplit_once('\n').unwrap().0;
    for text in [sample, unfinished, &format!("{unfinished}\nnot a line"), "not a ledger"] {
        let whole = verify(text, None).unwrap();
        let lazy = verify_lazily(text, None, |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(lazy.to_string(), whole.to_string());
        assert_eq!(serde_json::to_string(&lazy).unwrap(), serde_json::to_string(&whole).unwrap());
    }
}

/// The first release wrote the sample, and gave this head and these totals.
#[test]
fn stored_rolls_that_would_be_doubted_if_typed_still_verify() {
    let text = include_str!("../samples/doubted-rolls-v1.jsonl");
    let head = "22af40f4ee5862254a3e68e24a7293671ba6aa80c01dea71028699c68f2c7a82".parse().ok();
    let verdict = verify(text, head).unwrap();
    assert_eq!(verdict.standing(), Standing::Ok, "{verdict}");
    let totals = verdict.draws.iter().map(|draw| match &draw.outcome {
        Outcome::Rolls(set) => set.rolls()[0].total(),
        other => panic!("{other} is no roll"),
    });
    assert_eq!(totals.collect::<Vec<_>>(), [5, 5, 5, 1, 2, 11, 3, 0, 0, 0, 0]);
    assert_eq!(Ledger::from_post(text).unwrap().verdict(head), verdict);
}

#[test]
fn a_verdict_says_who_skipped_and_what_the_hash_vouches_for() {
    let (mut ledger, mut keys) = kept_by(["Ana", "Bo\u{1b}[2J"], false);
    ["1d20", "2#2d6", "1d4"].iter().for_each(|it| drop(roll(&mut ledger, "Ana", it)));
    keys.iter_mut().for_each(|key| drop(sign(key, &mut ledger).unwrap()));
    let start = |published| verify(ledger.text(), published).unwrap().to_string();
    assert!(start(None).starts_with("consistent: 3 draws"));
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
