//! What a key signs, refuses, remembers and keeps to itself.

use std::ops::ControlFlow;

use evenhand_ledger::{ErrorKind, Key, Ledger, Opening, Request, verify};

use crate::{kept_by, roll, sign};

const SAMPLE_KEY: &str = include_str!("../samples/key-v1.json");
const SAMPLE_LEDGER: &str = include_str!("../samples/ledger-v1.jsonl");

/// How many signatures are checked when the ledger is read with this key's help.
fn signatures_checked(text: &str, key: &Key) -> Result<usize, evenhand_ledger::Error> {
    let mut total = 0;
    Ledger::read_with(text, Some(key), |progress| {
        total = progress.total;
        ControlFlow::Continue(())
    })?;
    Ok(total)
}

#[test]
fn the_stored_samples_open_and_play_goes_on() {
    let mut key = Key::from_stored(SAMPLE_KEY).unwrap();
    assert_eq!(*key.to_stored(), SAMPLE_KEY);
    let mut ledger = Ledger::read(SAMPLE_LEDGER).unwrap();
    assert_eq!(key.last_signed(), Some((3, ledger.head())));
    assert_eq!(ledger.lines_from(0).len(), SAMPLE_LEDGER.lines().count());
    insta::assert_snapshot!(ledger.verdict(None));
    assert_eq!(signatures_checked(SAMPLE_LEDGER, &key), Ok(0));

    let timing = evenhand_ledger::Timing { now: 1_800_000_000, round: None };
    ledger.ask("Ana", [Request::Roll("1d6".into())], Some(timing)).unwrap();
    assert_eq!(sign(&mut key, &mut ledger).unwrap().asks, [4]);
}

#[test]
fn a_key_refuses_a_second_try_until_it_abandons_the_first() {
    let (mut ledger, [mut key]) = kept_by(["Ana"], false);
    let mut rewritten = ledger.clone();
    roll(&mut ledger, "Ana", "1d20");
    sign(&mut key, &mut ledger).unwrap();

    let mut key = Key::from_stored(&key.to_stored()).unwrap();
    assert_eq!(key.abandon(&ledger), Ok(None));
    for _ in 0..3 {
        let fault = sign(&mut key, &mut rewritten).unwrap_err();
        assert_eq!(fault.kind(), ErrorKind::SignedAskMissing);
        roll(&mut rewritten, "Ana", "1d20 # again");
    }
    assert_eq!(key.abandon(&rewritten), Ok(Some(1)));
    assert_eq!(sign(&mut key, &mut rewritten).unwrap().asks, [1, 2, 3]);
    assert_eq!(key.due(&ledger).unwrap_err().kind(), ErrorKind::SignedAskMissing);
}

#[test]
fn a_key_serves_one_ledger_even_when_it_abandons() {
    let (mut ledger, [mut key]) = kept_by(["Ana"], false);
    let other =
        Ledger::new(Opening { title: "Monday".into(), ..ledger.opening().clone() }).unwrap();
    assert_eq!(key.due(&other), Ok(vec![]));
    roll(&mut ledger, "Ana", "1d20");
    sign(&mut key, &mut ledger).unwrap();
    assert_eq!(key.due(&other).unwrap_err().kind(), ErrorKind::Key);
    assert_eq!(key.abandon(&other).unwrap_err().kind(), ErrorKind::Key);
    assert_eq!(key.keeper("Ana").unwrap_err().kind(), ErrorKind::Key);
    let stranger = Key::from_random(&[9; 64]).unwrap();
    assert_eq!(stranger.due(&ledger).unwrap_err().kind(), ErrorKind::Key);
}

#[test]
fn no_share_is_given_unless_the_key_was_stored_and_a_lost_share_comes_again() {
    let (mut ledger, [mut key]) = kept_by(["Ana"], false);
    roll(&mut ledger, "Ana", "1d20");
    let mut asked = ledger.clone();
    let failed = key.sign(&mut ledger, |_| Err(Box::<dyn std::error::Error>::from("disk full")));
    assert_eq!(failed.unwrap_err().to_string(), "disk full");
    assert_eq!((ledger.text(), ledger.draw(1)), (asked.text(), None));

    let shares = sign(&mut key, &mut ledger).unwrap();
    assert_eq!(sign(&mut key, &mut ledger).unwrap().lines, [""; 0]);
    let repeats =
        |ledger, by, roll: &str| key.was_interrupted(ledger, by, &[Request::Roll(roll.into())]);
    assert!(repeats(&asked, "Ana", "1d20"));
    assert!(!repeats(&asked, "Bo", "1d20") && !repeats(&asked, "Ana", "1d6"));
    assert!(!repeats(&ledger, "Ana", "1d20"));
    assert_eq!(sign(&mut key, &mut asked).unwrap(), shares);
}

#[test]
fn a_key_skips_only_the_exact_shares_that_it_saw() {
    let (mut ledger, [mut ana, mut bo]) = kept_by(["Ana", "Bo"], false);
    for _ in 0..3 {
        roll(&mut ledger, "Ana", "1d20");
        sign(&mut ana, &mut ledger).unwrap();
        sign(&mut bo, &mut ledger).unwrap();
    }
    let lines: Vec<_> = ledger.text().lines().collect();
    assert_eq!(signatures_checked(ledger.text(), &ana), Ok(1));
    assert_eq!(signatures_checked(ledger.text(), &bo), Ok(0));
    assert_eq!(signatures_checked(&lines[..7].join("\n"), &bo), Ok(4));

    let swapped = [lines[2].replace("Ana", "Bo"), lines[3].replace("Bo", "Ana")].join("\n");
    let signature = |line: usize| lines[line].rsplit(' ').next().unwrap();
    for forged in [
        ledger.text().replace(signature(2), signature(5)),
        ledger.text().replace(&lines[2..4].join("\n"), &swapped),
        ledger.text().replacen("1d20", "1d12", 1),
        ledger.text().replace("Friday", "Monday"),
    ] {
        assert_eq!(signatures_checked(&forged, &bo).unwrap_err().line(), Some(3));
    }
}

#[test]
fn a_secret_reaches_no_message_and_no_ledger() {
    let (mut ledger, [key]) = kept_by(["Ana"], true);
    let stored = key.to_stored().to_string();
    let marked =
        stored.parse::<serde_json::Value>().unwrap()["secret"].as_str().unwrap().to_owned();
    let digits = marked.rsplit('-').next().unwrap();
    let timing = Some(evenhand_ledger::Timing { now: 0, round: None });
    let lot = Request::Lot { names: vec![marked.clone()], take: 1 };
    let opening = Opening { title: marked.clone(), ..ledger.opening().clone() };
    let damaged = [
        stored.replace(&digits[60..], "0000"),
        stored.replace(&digits[60..], ""),
        stored.replace("\"public\"", "\"secret\""),
        stored.replace("\"signed\": null", &format!("\"signed\": \"{marked}\"")),
        stored.replace("\"signed\": null,", ""),
        stored.replace(": 1", ": 2"),
        stored[..stored.len() - 9].to_owned(),
        ledger.text().to_owned(),
    ];
    let faults = damaged.iter().map(|text| Key::from_stored(text).unwrap_err()).chain([
        verify(&stored, None).unwrap_err(),
        ledger.add(&stored).unwrap_err(),
        ledger.add_round(&stored).unwrap_err(),
        ledger.ask("Ana", [lot], timing).unwrap_err(),
        Ledger::new(opening).unwrap_err(),
        digits.parse::<evenhand_ledger::PublicKey>().unwrap_err(),
    ]);
    let shown = format!("{key:?} {:?} {ledger:?}", faults.collect::<Vec<_>>());
    assert!(!shown.contains(&digits[..16]), "{shown}");
}

#[test]
fn no_reader_takes_a_text_with_a_key_anywhere_in_it() {
    let (mut ledger, [key]) = kept_by(["Ana"], true);
    let stored = key.to_stored().parse::<serde_json::Value>().unwrap();
    let (secret, opening) = (&stored["secret"], ledger.text().to_owned());
    for (text, line) in [
        (format!("{opening}{}", *key.to_stored()), 5),
        (format!("{opening}{stored}"), 2),
        (format!(r#"{opening}{{"ask": {secret}}}"#), 2),
        (format!(r#"{opening}{{"ask": 1, "by": {secret}, "round": 9, "roll": "1d6"}}"#), 2),
        (opening.replace("\"Friday\"", &secret.to_string()), 1),
    ] {
        for fault in [
            verify(&text, None).unwrap_err(),
            Ledger::read(&text).unwrap_err(),
            evenhand_ledger::Transcript::read(&text).unwrap_err(),
            Ledger::from_post(&text).unwrap_err(),
            ledger.add(&text).unwrap_err(),
            ledger.add_over_crossed(&text).unwrap_err(),
        ] {
            let expected = format!("line {line}: this holds a secret key, which nobody may see");
            assert_eq!(fault.to_string(), expected);
        }
    }
}

#[test]
fn a_key_is_not_made_from_zeros() {
    assert_eq!(Key::from_random(&[0; 64]).unwrap_err().kind(), ErrorKind::Key);
}
