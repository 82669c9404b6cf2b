//! Lines as they come out of a forum or an email.

use std::ops::ControlFlow;

use evenhand_ledger::{ErrorKind, Ledger, Request};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{RAFFLE, ROUND_123, kept_by, names, roll, sign};

/// A ledger before Ana's turn, the same after it, and what she posts.
fn turn() -> (Ledger, Ledger, String) {
    let (before, [mut ana, _]) = kept_by(["Ana O'Neil", "Bo"], false);
    let mut after = before.clone();
    let mut added = roll(&mut after, "Ana O'Neil", "6d6>=5 # shoot the \"big\" troll’s left arm");
    let lot = Request::Lot {
        names: names(&["Cy {de} la Rue", "“Di”", "Ed `\\` さくら"]), take: 2
    };
    added.extend(after.ask("Ana O'Neil", [lot], None).unwrap());
    added.extend(sign(&mut ana, &mut after).unwrap());
    let post = after.post(&added.lines);
    (before, after, post)
}

#[test]
fn a_post_that_is_stopped_changes_nothing() {
    let (before, after, post) = turn();
    let (mut ledger, mut reports) = (before.clone(), 0);
    let mut stop = |_| {
        reports += 1;
        ControlFlow::Break(())
    };
    let errors = [
        ledger.add_with(&post, &mut stop).unwrap_err(),
        ledger.add_over_crossed_with(&post, &mut stop).unwrap_err(),
        Ledger::from_post_with(after.text(), &mut stop).unwrap_err(),
    ];
    assert_eq!((errors.map(|error| error.kind()), reports), ([ErrorKind::Stopped; 3], 3));
    assert_eq!((ledger.text(), ledger.head()), (before.text(), before.head()));
    ledger.add(&post).unwrap();
    assert_eq!(ledger.lines_from(0), after.lines_from(0));
}

fn quoted(text: &str, marks: &str) -> String {
    text.lines().map(|line| format!("{marks}{line}\r\n")).collect()
}

fn wrapped_between_words(text: &str, width: usize) -> String {
    let (mut wrapped, mut column) = (String::new(), 0);
    for word in text.split_inclusive([' ', '\n']) {
        if column + word.len() > width && column > 0 {
            wrapped.pop();
            wrapped.push('\n');
            column = 0;
        }
        wrapped.push_str(word);
        column = if word.ends_with('\n') { 0 } else { column + word.len() };
    }
    wrapped
}

fn wrapped_anywhere(text: &str, width: usize) -> String {
    let lines = text.lines().map(|line| line.chars().collect::<Vec<_>>());
    let pieces =
        lines.flat_map(|line| line.chunks(width).map(String::from_iter).collect::<Vec<_>>());
    pieces.map(|piece| piece + "\n").collect()
}

fn curled(text: &str) -> String {
    let opened = text.replace(" \"", " “").replace("{\"", "{“").replace("[\"", "[“");
    opened.replace('"', "”").replace('\'', "’")
}

#[test]
fn lines_are_found_whatever_happened_to_the_post() {
    let (before, after, post) = turn();
    let mut variants = vec![
        format!("I shoot {{at last}}, \"Bo\":\n```json\n{post}```\n-- \nAna :-{{"),
        format!("[quote][code]{}[/code][/quote]", post.replace('\n', " ")),
        format!("{post}\nOn Friday, Ana wrote:\n{}", quoted(after.text(), "> > ")),
        post.lines().rev().map(|line| format!("{line}\n")).collect(),
        curled(&post),
        post.replace(", \"", ",\u{a0}\""),
    ];
    for width in 20..100 {
        variants.push(quoted(&wrapped_between_words(&post, width), ">> "));
        variants.push(quoted(&wrapped_anywhere(&post, width), "> "));
    }
    variants.push(curled(&wrapped_between_words(&post, 40)));
    for variant in variants {
        let mut ledger = before.clone();
        let added = ledger.add(&variant).unwrap_or_else(|fault| panic!("{fault} in\n{variant}"));
        assert_eq!((added.asks, ledger.lines_from(0)), (vec![1, 2], after.lines_from(0)));
        assert_eq!(ledger.add(&variant).unwrap().lines, [""; 0]);
    }
    let whole = curled(&wrapped_between_words(&after.post(&after.lines_from(0)), 30));
    assert_eq!(Ledger::from_post(&whole).unwrap().head(), after.head());
    assert_eq!(Ledger::from_post(&post).unwrap_err().kind(), ErrorKind::Rule);
}

#[test]
fn nothing_is_added_from_a_post_that_is_damaged_or_in_doubt() {
    let (mut ledger, after, post) = turn();
    let lines: Vec<_> = post.lines().collect();
    let unsigned = [lines[0], lines[1], lines[4]].join("\n");
    for (text, kind, line) in [
        ("Nice roll!".to_owned(), ErrorKind::Unreadable, None),
        (format!("Hi\n{}", post.replace("6d6", "7d6")), ErrorKind::Signature, Some(4)),
        (post.replace(lines[3], &lines[3][1..]), ErrorKind::Malformed, Some(4)),
        (post.replace(lines[3], &lines[3][..60]), ErrorKind::Malformed, Some(4)),
        (post.replace("\"take\": 2", "\"take\": 0 2"), ErrorKind::Malformed, Some(2)),
        (post.replace(lines[0], ""), ErrorKind::Rule, Some(3)),
        (unsigned.replace("6d6", "7d6"), ErrorKind::Altered, None),
        (unsigned.replace(lines[1], ""), ErrorKind::Altered, None),
        (lines[0].replace("shoot ", "shoot\n"), ErrorKind::Altered, Some(1)),
        (curled(lines[0]), ErrorKind::Altered, Some(1)),
    ] {
        let before = ledger.text().to_owned();
        let fault = ledger.add(&text).expect_err(&text);
        assert_eq!((fault.kind(), fault.line()), (kind, line), "{fault} in {text}");
        assert_eq!((ledger.text(), ledger.asks().len()), (before.as_str(), 0));
    }
    ledger.add(&wrapped_between_words(&unsigned, 25)).unwrap();
    assert_eq!(ledger.head(), after.head());
}

#[test]
fn a_round_in_a_post_is_prose() {
    let ask = r#"{"ask": 1, "by": "Ana", "round": 123, "roll": "2d6"}"#;
    let raffle = Ledger::from_post(&format!("{RAFFLE} {ask} and drand said {ROUND_123}")).unwrap();
    assert_eq!(raffle.verdict(None).waiting, [1]);
}

#[test]
fn a_crossed_ask_gives_way_only_on_request_and_never_with_its_result() {
    let (mut anas, [mut ana, mut bo]) = kept_by(["Ana", "Bo"], false);
    roll(&mut anas, "Ana", "1d4");
    let mut bos = anas.clone();
    roll(&mut anas, "Ana", "1d20");
    sign(&mut ana, &mut anas).unwrap();
    roll(&mut bos, "Bo", "1d6");
    roll(&mut bos, "Bo", "1d8");
    sign(&mut bo, &mut bos).unwrap();
    let bos_post = bos.text().to_owned();

    assert_eq!(bos.add(anas.text()).unwrap_err().kind(), ErrorKind::Crossed);
    let (_, dropped) = bos.add_over_crossed(anas.text()).unwrap();
    assert_eq!(
        dropped.iter().map(|ask| ask.request.to_string()).collect::<Vec<_>>(),
        ["1d6", "1d8"]
    );
    assert_eq!(bo.abandon(&bos), Ok(Some(3)));
    assert_eq!(sign(&mut bo, &mut bos).unwrap().asks, [2]);
    assert!(Ledger::read(bos.text()).unwrap().verdict(Some(anas.head())).ok);
    assert!(bos.add_over_crossed(&bos_post).unwrap_err().reason().contains("has its result"));
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::with_cases(64)
    })]

    #[test]
    fn any_name_survives_a_post(by in r#"(?s).{0,12}|[“”‘’"'`\\{}> \n\u{a0}\u{202e}a]{0,12}"#) {
        let mut raffle = Ledger::read(RAFFLE).unwrap();
        let timing = evenhand_ledger::Timing { now: 0, round: evenhand_ledger::Round::new(9).ok() };
        raffle.ask(&by, [Request::Roll("1d6".into())], Some(timing)).unwrap();
        let post = raffle.post(&raffle.lines_from(0));
        prop_assert!(!post.contains(['`', '\u{202e}']), "{}", post);
        for text in [quoted(&post, "> "), curled(&post)] {
            prop_assert_eq!(Ledger::from_post(&text).unwrap().head(), raffle.head());
        }
    }
}

#[test]
fn a_raffle_survives_wrapping_at_any_width() {
    let (before, _) = kept_by(["Ana"], false);
    let mut after = before.clone();
    let (entrants, prizes) = (names(&["Cy", "Di", "Ed Fox"]), names(&["A “big” kite", ""]));
    let raffle = Request::prizes(entrants, Some(vec![4_000_000_000, 1, 25]), prizes);
    let added = after.ask("Ana", [raffle], None).unwrap();
    let post = after.post(&added.lines);
    for width in 20..post.len() {
        for wrapped in [wrapped_between_words(&post, width), wrapped_anywhere(&post, width)] {
            let mut ledger = before.clone();
            ledger.add(&quoted(&wrapped, "> ")).unwrap();
            assert_eq!(ledger.text(), after.text());
        }
    }
    let altered = before.clone().add(&post.replace(", 25]", ", 26]"));
    assert_eq!(altered.unwrap_err().kind(), ErrorKind::Altered);
}
