//! What a ledger's text may and may not hold.

use std::ops::ControlFlow;

use evenhand_ledger::ErrorKind::{self, *};
use evenhand_ledger::{Ledger, Request, Round, Timing, Transcript, limits, verify};

use crate::{RAFFLE, kept_by, roll, sign};

/// An opening, and two asks that Ana and Bo have both signed: lines 1, 2 to 4, and 5 to 7.
fn game() -> Ledger {
    let (mut ledger, mut keys) = kept_by(["Ana", "Bo"], false);
    for notation in ["1d20", "2d6+1"] {
        roll(&mut ledger, "Ana", notation);
        keys.iter_mut().for_each(|key| drop(sign(key, &mut ledger).unwrap()));
    }
    ledger
}

#[track_caller]
fn assert_fault(text: &str, kind: ErrorKind, line: usize, reason: &str) {
    let fault = Ledger::read(text).expect_err(text);
    assert_eq!((fault.kind(), fault.line()), (kind, Some(line)), "{fault} in {text}");
    assert!(fault.reason().contains(reason), "{fault} in {text}");
}

#[test]
fn the_draws_before_an_opening_of_another_version_stand() {
    let verdict = verify(&format!("{}{}", game().text(), RAFFLE.replace('1', "2")), None).unwrap();
    assert_eq!((verdict.ok, verdict.checked), (false, 2));
    let fault = verdict.first_difference.unwrap();
    assert!(fault.line() == Some(8) && fault.reason().contains("version 2"), "{fault}");
}

#[test]
fn layout_and_repeats_do_not_matter() {
    let ledger = game();
    let text = ledger.text();
    let sorted_fields = text.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
    for variant in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n  \n\t"),
        text.trim_end().replace("Ana", r"\u0041na"),
        format!("\u{feff}{text}\u{feff}{text}"),
        sorted_fields.map(|line| format!("{line}\n{line}\n")).collect(),
    ] {
        assert_eq!(verify(&variant, None).unwrap(), ledger.verdict(None), "{variant}");
        let mut longer = Ledger::read(&variant).unwrap();
        roll(&mut longer, "Bo", "1d4");
        assert!(longer.text().starts_with(&variant));
        assert_eq!(Ledger::read(longer.text()).unwrap().head(), longer.head());
    }
}

#[test]
fn a_malformed_or_unlawful_line_is_named() {
    let ledger = game();
    let ask = |fields: &str| format!(r#"{{"ask": 3, "by": "Bo", {fields}}}"#);
    let share = ledger.text().lines().nth(2).unwrap();
    for (line, kind, reason) in [
        ("hello".into(), Malformed, "JSON object"),
        (r#"[1, "x", []]"#.into(), Malformed, "JSON object"),
        ("{}".into(), Malformed, "none of"),
        (ask(r#""roll": "1d6""#) + ",", Malformed, "trailing"),
        (ask(r#""roll": "1d6", "note": 1"#), Malformed, "unknown field `note`"),
        (ask(r#""roll": "1d6", "roll": "1d6""#), Malformed, "duplicate field `roll`"),
        (ask(r#""roll": "1d6", "r\u006fll": "1d6""#), Malformed, "duplicate field `roll`"),
        (ask(r#""roll": "1d6", "round": null"#), Malformed, "null"),
        (ask(r#""roll": "1d6", "take": 1"#), Malformed, "`take` has no place"),
        (ask(r#""roll": "1d6", "lot": ["a"]"#), Malformed, "`lot` has no place"),
        (ask(r#""roll": "1d6", "share": 1"#), Malformed, "`share` has no place"),
        (ask(r#""roll": "1d6 # \ud800""#), Malformed, "escape"),
        (ask(r#""roll": "1d6 # \udc00""#), Malformed, "surrogate"),
        (ask(r#""roll": "1d6""#).replace('3', "3.0"), Malformed, "a whole number"),
        (ask(r#""roll": "1d6""#).replace('3', "3e0"), Malformed, "a whole number"),
        (ask(r#""roll": "1d6""#).replace('3', "\"3\""), Malformed, "a whole number"),
        (ask(r#""roll": "1d6""#).replace('3', "4"), Rule, "ask 3 must come next"),
        (ask(r#""roll": "1d6""#).replace('3', "0"), Rule, "ask 3 must come next"),
        (ask(r#""roll": "1d6""#).replace('3', "2"), Crossed, "different ask 2"),
        (r#"{"ask": 3, "roll": "1d6"}"#.into(), Malformed, "`by` is missing"),
        (ask(r#""roll": "1d6", "round": 5"#), Rule, "no beacon"),
        (ask(r#""roll": "d6""#), Rule, "written form"),
        (ask(r#""roll": "1d6 ""#), Rule, "written form"),
        (ask(r#""roll": "4d6dl1""#), Rule, "written form"),
        (ask(r#""roll": "1d0""#), Rule, "refused"),
        (ask(r#""lot": ["a", "b"]"#), Malformed, "`take` is missing"),
        (ask(r#""lot": ["a", "b"], "take": 0"#), Rule, "1 to 2"),
        (ask(r#""lot": ["a", "b"], "take": 3"#), Rule, "1 to 2"),
        (ask(r#""lot": [], "take": 1"#), Rule, "no names"),
        (ask(r#""lot": ["a", "a"], "take": 1"#), Rule, "twice"),
        (ask(r#""lot": ["a", null], "take": 1"#), Malformed, "null"),
        (ask(r#""circle": ["a", "b", "c"]"#), Malformed, "`format` is missing"),
        (ask(r#""circle": ["a", "b", "c"], "format": "relay""#), Rule, "needs 4"),
        (ask(r#""circle": ["a", "b"], "format": "call""#), Rule, "needs 3"),
        (ask(r#""circle": ["a", "b", "c"], "format": "Call""#), Rule, "relay or call"),
        (ask(r#""circle": ["a", "b", "c"], "format": "free""#), Rule, "relay or call"),
        (share.replace("Ana", "Cy"), Rule, "Cy is not a keeper"),
        (share.replace(": 1", ": 3"), Rule, "no ask 3"),
        (share.replace(": 1", ": 0"), Rule, "no ask 0"),
        (share.replace(": 1", ": 2"), Signature, "another share"),
        (share.replace(": 1", ": 1, \"round\": 5"), Malformed, "`round` has no place"),
        (share.replace(r#""keeper": "Ana""#, r#""round": 5"#), Rule, "round 5"),
        (RAFFLE.into(), Rule, "another ledger"),
    ] {
        assert_fault(&format!("{}{line}", ledger.text()), kind, 8, reason);
    }
}

#[test]
fn an_opening_is_checked() {
    let ledger = game();
    let opening = ledger.text().lines().next().unwrap();
    let [ana, bo] = [0, 1].map(|place| ledger.opening().keepers[place].key.to_string());
    for (text, kind, reason) in [
        (opening.replace("Bo", "Ana"), Rule, "two keepers"),
        (opening.replace(&bo, &ana), Rule, "same key"),
        (opening.replace(&bo, &bo.to_uppercase()), Malformed, "lower-case"),
        (opening.replace(&bo, &format!("c0{}", "0".repeat(190))), Rule, "not a valid"),
        // The point with x = 2 is on the curve, but outside the subgroup.
        (opening.replace(&bo, &format!("80{}2", "0".repeat(189))), Rule, "not a valid"),
        (RAFFLE.replace("[]", &format!(r#"[["Ana", "{ana}"]]"#)), Malformed, "an object"),
        (opening.replace(r#""name": "Bo""#, r#""name": "Bo", "name": "Bo""#), Malformed, "dupl"),
        (opening.replace(r#""name": "Bo""#, r#""name": "Bo", "age": 3"#), Malformed, "unknown"),
        (RAFFLE.replace("quicknet", ""), Rule, "only beacon"),
        (RAFFLE.replace("\"quicknet\"", "null"), Malformed, "null"),
        (RAFFLE.replace(r#""keepers": [], "#, ""), Malformed, "`keepers` is missing"),
        (RAFFLE.replace('1', "2"), Rule, "version 2"),
        (ledger.text().lines().nth(1).unwrap().into(), Rule, "must come first"),
    ] {
        assert_fault(&text, kind, 1, reason);
    }
    assert_eq!(verify(" \n", None).unwrap_err().kind(), Unreadable);
}

#[test]
fn rounds_are_in_range_and_never_decrease() {
    let ask =
        |number, round| format!("\n{{\"ask\": {number}, \"by\": \"\", {round}\"roll\": \"1d6\"}}");
    let raffle = RAFFLE.to_owned() + &ask(1, "\"round\": 5, ");
    for (round, reason) in [
        ("", "needs a round"),
        ("\"round\": 0, ", "from 1 to"),
        ("\"round\": 4, ", "before the last ask's round 5"),
        ("\"round\": 9007199254740992, ", "from 1 to"),
    ] {
        assert_fault(&(raffle.clone() + &ask(2, round)), Rule, 3, reason);
    }
    let last = raffle + &ask(2, "\"round\": 5, ") + &ask(3, "\"round\": 9007199254740991, ");
    assert!(verify(&last, None).unwrap().to_string().contains("due after the year 9999"));
}

#[test]
fn a_round_is_never_past_and_is_a_minute_ahead_by_default() {
    let due = Round::new(1000).unwrap().due();
    let first_after = |time| Round::first_after(time).unwrap().number();
    assert_eq!([due - 1, due, due + 2, due + 3, 0].map(first_after), [1000, 1001, 1001, 1002, 1]);

    let ask = |ledger: &mut Ledger, now, round: Option<u64>| {
        let timing = Timing { now, round: round.map(|round| Round::new(round).unwrap()) };
        let asked = ledger.ask("Ana", [Request::Roll("1d6".into())], Some(timing));
        asked.map(|_| ledger.asks().last().unwrap().round.unwrap().number()).map_err(|it| it.kind())
    };
    let mut raffle = Ledger::read(RAFFLE).unwrap();
    assert_eq!(ask(&mut raffle, due - 59, Some(1000)), Err(Time));
    assert_eq!(ask(&mut raffle, due - 60, None), Err(Time));
    assert_eq!(ask(&mut raffle, due - 60, Some(1000)), Ok(1000));
    let (mut kept, _) = kept_by(["Ana"], true);
    assert_eq!(ask(&mut kept, due, Some(42)), Err(Time));
    assert_eq!(ask(&mut kept, due, Some(1000)), Err(Time));
    assert_eq!(ask(&mut kept, due, Some(1001)), Ok(1001));
    assert_eq!(ask(&mut kept, due, None), Ok(1020));
    assert_eq!(ask(&mut kept, due + 1, None), Ok(1021));
    assert_eq!(ask(&mut kept, due, Some(1050)), Ok(1050));
    assert_eq!(ask(&mut kept, due, None), Ok(1050));
    assert_eq!(ask(&mut game(), due, Some(1005)), Err(Rule));
}

#[test]
fn the_first_bad_line_is_named_and_earlier_draws_are_kept() {
    let ledger = game();
    let forged = ledger.text().replace("2d6+1", "2d6+2") + "not a line";
    assert_fault(&forged, Signature, 6, "Ana's signature on ask 2");
    let verdict = verify(&forged, None).unwrap();
    assert_eq!(verdict.first_difference.unwrap().line(), Some(6));
    assert_eq!(verdict.draws, [ledger.draw(1).unwrap()]);
    assert_eq!(Transcript::read(&forged).unwrap_err().line(), Some(6));

    let stopped = Ledger::read_with(ledger.text(), None, |_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), Stopped);
}

#[test]
fn a_list_past_the_limit_is_refused_and_never_cut_short() {
    let names: Vec<_> = (0..limits::NAMES + 2).map(|name| format!("\"{name}\"")).collect();
    let names = names.join(",");
    let ask = format!(r#"{{"ask": 1, "by": "Ana", "round": 9, "lot": [{names}], "take": 1}}"#);
    let fault = verify(&format!("{RAFFLE}\n{ask}"), None).unwrap_err();
    assert_eq!((fault.kind(), fault.line()), (Limit, Some(2)));
}

#[test]
fn nothing_is_added_past_a_limit() {
    let refuses = |ledger: &mut Ledger, requests: Vec<Request>| {
        let before = ledger.text().to_owned();
        assert_eq!(ledger.ask("Ana", requests, None).unwrap_err().kind(), Limit);
        assert_eq!(ledger.text(), before);
        assert_eq!(roll(ledger, "Ana", "1d6").asks, [3]);
    };
    refuses(&mut game(), vec![Request::Roll("10000#200d6".into()); 25]);
    refuses(&mut game(), vec![Request::Roll("10000#1d6".into()); 100]);
    refuses(
        &mut game(),
        vec![Request::Lot { names: vec![String::new(); limits::NAMES + 1], take: 1 }],
    );
    let long = " ".repeat((limits::TEXT_MIB << 20) + 1);
    assert_eq!(verify(&long, None).unwrap_err().kind(), Limit);

    let names = (0..10_001).map(|name| name.to_string()).collect();
    let fault = game().ask("Ana", [Request::Lot { names, take: 10_001 }], None).unwrap_err();
    assert_eq!(fault.reason(), "this lot takes 1 to 10000, not 10001");
}
