use evenhand_caller::{Format, Game};
use evenhand_records::calls::{
    CallRange, Declaration, Error, Note, Part, Players, SavedCircle, Undone, verify,
};
use evenhand_records::text::Destination;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{check_refused, declared};

/// This is never edited: it is what version 1 wrote for `sample()`.
const SAMPLE: &str = include_str!("circle-v1.json");

const NOBODY: &[&str] = &[];

fn circle(players: &str, format: Format, seed: u32) -> SavedCircle {
    let declared = Declaration { format: Some(format), ..declared(players, seed) };
    SavedCircle::new(declared.into_session().unwrap()).unwrap()
}

fn sample() -> SavedCircle {
    let mut circle = circle("Ana Bo Cy Di", Format::Call, 0);
    circle.next(2, &["cy"], Some("2027-01-05")).unwrap();
    circle.join(&["Ed"]).unwrap();
    circle.next(2, NOBODY, Some("2027-01-06")).unwrap();
    circle
}

fn file(circle: &SavedCircle) -> Vec<u8> {
    let mut bytes = Vec::new();
    circle.write(&mut bytes).unwrap();
    bytes
}

fn declaring(circle: &SavedCircle) -> Declaration {
    Declaration { players: Some(Players::Circle(circle.clone())), ..Declaration::default() }
}

#[test]
fn version_1_always_opens() {
    assert_eq!(SavedCircle::read(SAMPLE.as_bytes()).unwrap(), sample());
    let sorted = serde_json::from_str::<Value>(SAMPLE).unwrap().to_string();
    assert_eq!(SavedCircle::read(sorted.as_bytes()).unwrap(), sample());
}

#[test]
fn an_audit_shows_who_was_passed_over_and_when() {
    let seed = Declaration { seed: Some(0), ..Declaration::default() };
    let verdict = verify(SAMPLE.as_bytes(), seed, 1).unwrap();
    assert!(verdict.ok && verdict.from_log.contains(&Part::Absences));
    assert_eq!(
        json!(verdict)["passedOver"],
        json!([{"player": "Cy", "date": "2027-01-05", "calls": [2]}])
    );
    assert!(verdict.notes.contains(&Note::UncheckedDates));
    assert!(!verify(SAMPLE.as_bytes(), declaring(&sample()), 1).unwrap().consistency_only);
    assert!(
        !verify(SAMPLE.as_bytes(), Declaration { seed: Some(1), ..Declaration::default() }, 1)
            .unwrap()
            .ok
    );
}

#[test]
fn an_absence_that_the_declared_circle_lacks_is_a_difference() {
    let mut nobody_away = circle("Ana Bo Cy Di", Format::Call, 0);
    let mut cy_away = nobody_away.clone();
    nobody_away.next(3, NOBODY, None).unwrap();
    cy_away.next(2, &["Cy"], None).unwrap();
    for (log, declared) in [(&nobody_away, &cy_away), (&cy_away, &nobody_away)] {
        let verdict = verify(&file(log)[..], declaring(declared), 1).unwrap();
        assert_eq!(verdict.first_difference.map(|found| found.index), Some(2));
    }
}

#[test]
fn an_edited_file_neither_opens_nor_passes() {
    let removed = Value::String("(removed)".into());
    for (pointer, value, expected) in [
        ("/version", json!(2), "version 2 is unknown"),
        ("/version", removed.clone(), "missing field `version`"),
        ("/note", json!(1), "unknown field \"note\""),
        ("/calls", json!([]), "unknown field"),
        ("/session/seed", json!(1), "not the call that its seed"),
        ("/session/players", json!(["Bo", "Ana", "Cy", "Di"]), "not the call that its seed"),
        ("/session/changes/0/after", json!(2), "change 1: the saved circle is damaged"),
        ("/session/changes/0/players", json!(["Bo"]), "change 1: the roster is below the floor"),
        ("/steps/0/date", json!("Bo was here"), "is not a date"),
        ("/steps/0/away", removed.clone(), "though nobody in it was away"),
        ("/steps/0/away", json!(["Cy", "Ed"]), "not in the roster"),
        ("/steps/0/away", json!(["Cy", "Bo"]), "too few are present"),
        ("/steps/0/calls/1/passedOver", removed, "though somebody in it was away"),
        ("/steps/0/calls/0/receiver", json!("di"), "not the call that its seed"),
        ("/steps/0/calls/1/index", json!(u64::MAX), "not the call that its seed"),
        ("/steps/0/calls/0/by", json!("Bo"), "unknown field `by`"),
        ("/steps/1/calls", json!([]), "does not end with a call that was made"),
    ] {
        let mut document: Value = serde_json::from_str(SAMPLE).unwrap();
        let (parent, name) = pointer.rsplit_once('/').unwrap();
        let fields = document.pointer_mut(parent).unwrap().as_object_mut().unwrap();
        match value.as_str() {
            Some("(removed)") => fields.remove(name),
            _ => fields.insert(name.to_owned(), value),
        };
        let text = document.to_string();
        check_refused(SavedCircle::read(text.as_bytes()), expected);
        let verdict = verify(text.as_bytes(), Declaration::default(), 1);
        assert!(!verdict.is_ok_and(|verdict| verdict.ok), "{pointer}");
    }
}

#[test]
fn what_is_refused_changes_nothing() {
    type Action = fn(&mut SavedCircle) -> Result<(), Error>;
    let actions: [(Action, &str); 9] = [
        (
            |it| it.next(1, &["Ana", "Bo", "Cy"], None).map(drop),
            "needs at least 3 players, and today it has 2",
        ),
        (|it| it.next(1, &["Zed"], None).map(drop), "\"Zed\" is not in the roster"),
        (|it| it.next(0, NOBODY, None).map(drop), "at least one call"),
        (|it| it.next(3_000_000, NOBODY, None).map(drop), "limit of 256 MiB"),
        (|it| it.next(1, NOBODY, Some("5/1/27")).map(drop), "is not a date"),
        (|it| it.join(&["Flo", "bo"]), "\"Bo\" is in the roster already"),
        (|it| it.join(&[" "]), "a name is empty"),
        (|it| it.leave(&["Ana", "Zed"]), "\"Zed\" is not in the roster"),
        (|it| it.leave(&["Ana", "Bo", "Cy"]), "below the floor"),
    ];
    for (action, expected) in actions {
        let mut circle = sample();
        check_refused(action(&mut circle), expected);
        assert_eq!(circle, sample());
    }
    check_refused(SavedCircle::new(sample().session().clone()), "with no changes");
}

#[test]
fn a_caller_who_is_away_cannot_pass_over_calls_for_ever() {
    let declared = Declaration { calls_per_caller: Some(u64::MAX), ..declared("A B C D E", 0) };
    let mut circle = SavedCircle::new(declared.into_session().unwrap()).unwrap();
    let caller = circle.next(1, NOBODY, None).unwrap().calls().next().unwrap().caller.clone();
    check_refused(circle.next(1, caller.as_slice(), None), "limit of 256 MiB");
}

#[test]
fn somebody_who_comes_back_is_the_same_player() {
    let mut circle = sample();
    circle.leave(&["Di"]).unwrap();
    assert_eq!(circle.standing().departed, ["Di".into()]);
    circle.join(&["DI"]).unwrap();
    assert_eq!(circle.undo().unwrap(), Undone::Change { joined: vec!["Di".into()], left: vec![] });
}

/// One pupil of 24 is away every fifth day, over 60 days of four calls.
#[test]
fn an_absence_costs_only_the_days_missed() {
    let class: String = (0..24).map(|pupil| format!("p{pupil} ")).collect();
    let (mut absentee, mut others) = (0, 0);
    for seed in 0..100 {
        let mut circle = circle(&class, Format::Call, seed);
        for day in 0..60 {
            circle.next(4, if day % 5 == 0 { &["p0"] } else { NOBODY }, None).unwrap();
        }
        let turns = circle.standing().players;
        assert!(turns.iter().all(|row| (10..=11).contains(&(row.as_receiver + row.passed_over))));
        absentee += turns[0].as_receiver;
        others += turns[1..].iter().map(|row| row.as_receiver).sum::<u64>();
    }
    let share = absentee as f64 * 23.0 / others as f64;
    assert!((0.77..0.83).contains(&share), "{share}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_term_keeps_to_the_sequence_verifies_and_can_be_undone(
        seed: u32,
        is_relay: bool,
        days in prop::collection::vec((0..6, 1..6_u64, prop::collection::vec("[A-H]", 0..3)), 0..25),
    ) {
        let mut circle = circle("A B C D E F", if is_relay { Format::Relay } else { Format::Call }, seed);
        let (mut history, mut csv, mut by_hand) = (Vec::new(), Vec::new(), "receiver\n".to_owned());
        for (action, count, names) in [(2, 1, vec![])].into_iter().chain(days) {
            let before = circle.clone();
            match action {
                0 => _ = circle.join(&names),
                1 => _ = circle.leave(&names),
                _ => if let Ok(step) = circle.next(count, &names, None).cloned() {
                    let mut game = Game::new(circle.session().clone());
                    game.seek(before.index())?;
                    let is_away = |name: &str| names.iter().any(|away| away == name);
                    let sequence = std::iter::from_fn(|| Some(game.next_call()?.into_owned()));
                    let made = sequence.filter(|call| !is_away(&call.receiver) && !call.caller.as_deref().is_some_and(is_away));
                    prop_assert!(made.take(count as usize).eq(step.calls().cloned()));
                    step.write_csv(&mut csv, Destination::File)?;
                    by_hand.extend(step.calls().map(|call| format!("{}\n", call.receiver)));
                },
            }
            history.extend((before != circle).then_some(before));
        }

        let (standing, saved, mut whole) = (circle.standing(), file(&circle), Vec::new());
        prop_assert_eq!(&SavedCircle::read(&saved[..])?, &circle);
        CallRange::new(circle.session().clone(), 1, circle.index())?.write_json(&mut whole)?;
        for (log, checked) in [
            (&saved[..], standing.index),
            (&whole, standing.index),
            (&csv, standing.calls_made),
            (by_hand.as_bytes(), standing.calls_made),
        ] {
            let verdict = verify(log, declaring(&circle), 1)?;
            prop_assert_eq!((verdict.ok, verdict.checked), (true, checked), "{}", verdict);
            prop_assert_eq!((&verdict.players, &verdict.absences), (&standing.players, &standing.absences));
        }

        for earlier in history.iter().rev() {
            prop_assert!(circle.can_undo());
            circle.undo()?;
            prop_assert_eq!(&circle, earlier);
        }
        prop_assert!(!circle.can_undo());
        check_refused(circle.undo(), "nothing to undo");
    }
}
