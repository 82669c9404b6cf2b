//! Honest logs pass, tampered ones fail at the first place that differs, and the reason is found.

mod literal;

use evenhand_caller::{Audit, Cause, Entry, Error, Field, Format, Game, Report, Session};
use literal::{LiteralCircle, Row, seeded, session};
use proptest::prelude::*;
use proptest::sample::Index;

fn log_of(session: &Session<u8>, calls: usize) -> Vec<Row> {
    let mut twin = LiteralCircle::new(session);
    std::iter::from_fn(|| twin.next_call()).take(calls).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Columns {
    All,
    Receiver,
}

fn audit<'s>(
    session: &'s Session<u8>,
    after: u64,
    log: &[Row],
    columns: Columns,
) -> Report<'s, u8> {
    let mut audit = Audit::new(session, after).unwrap();
    let mut agreeing = 0;
    for (index, caller, receiver, round_start) in log {
        let mut entry = Entry::new(receiver);
        if columns == Columns::All {
            entry = entry
                .with_index(*index)
                .with_caller(caller.as_ref())
                .with_round_start(*round_start);
        }
        agreeing += u64::from(audit.check(entry));
    }
    assert_eq!(audit.wants_more(), log.len() as u64 - agreeing < 256);
    let report = audit.finish();
    assert_eq!(report.checked(), agreeing);
    report
}

/// The slow twin of a tally, which looks up the roster at every call.
fn tally(session: &Session<u8>, log: &[Row], player: u8) -> (u64, u64, u64) {
    let (mut called, mut received, mut wait, mut longest) = (0, 0, 0, 0);
    for &(index, caller, receiver, _) in log {
        let change = session.changes().iter().rfind(|change| change.after() < index);
        let is_present =
            change.map_or(session.players(), |change| change.players()).contains(&player);
        called += u64::from(caller == Some(player));
        received += u64::from(receiver == player);
        wait = if is_present && receiver != player { wait + 1 } else { 0 };
        longest = longest.max(wait);
    }
    (called, received, longest)
}

fn playable() -> impl Strategy<Value = Session<u8>> {
    session().prop_filter("it has calls", |session| session.calls_end_after().is_none())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_honest_log_passes(session in playable(), after in 0..60_usize, calls in 1..400_usize) {
        let log = &log_of(&session, after + calls)[after..];
        for columns in [Columns::All, Columns::Receiver] {
            let report = audit(&session, after as u64, log, columns);
            prop_assert_eq!(report.first_difference(), None);
            prop_assert_eq!(report.checked(), calls as u64);
            prop_assert_eq!(report.tallies().iter().map(|t| t.as_receiver()).sum::<u64>(), calls as u64);
            for found in report.tallies() {
                let counts = (found.as_caller(), found.as_receiver(), found.longest_wait());
                prop_assert_eq!(counts, tally(&session, log, *found.player()));
            }
        }
    }

    #[test]
    fn any_changed_field_is_caught(session in playable(), place: Index, shift in 1..20_u8) {
        let honest = log_of(&session, 60);
        let at = place.index(honest.len());
        for field in [Field::Index, Field::Caller, Field::Receiver, Field::RoundStart] {
            let mut log = honest.clone();
            match field {
                Field::Index => log[at].0 += u64::from(shift),
                Field::Caller => log[at].1 = Some(log[at].1.unwrap_or(0) ^ shift),
                Field::Receiver => log[at].2 ^= shift,
                _ => log[at].3 ^= true,
            }
            let report = audit(&session, 0, &log, Columns::All);
            let difference = report.first_difference().unwrap();
            prop_assert_eq!((difference.index(), difference.field()), (at as u64 + 1, Some(field)));
            prop_assert_eq!(difference.expected().map(literal::row), Some(honest[at]));
        }
    }

    #[test]
    fn any_dropped_or_moved_row_is_caught(session in playable(), from: Index, to: Option<Index>) {
        let honest = log_of(&session, 60);
        let mut log = honest.clone();
        let row = log.remove(from.index(59));
        if let Some(to) = to {
            log.insert(to.index(60), row);
        }
        for columns in [Columns::All, Columns::Receiver] {
            let differs = |(a, b): (&Row, &Row)| if columns == Columns::All { a != b } else { a.2 != b.2 };
            let first = log.iter().zip(&honest).position(differs).map(|at| at as u64 + 1);
            let report = audit(&session, 0, &log, columns);
            prop_assert_eq!(report.first_difference().map(|difference| difference.index()), first);
        }
    }
}

fn declared(format: Format) -> Session<u8> {
    Session::new(vec![4, 2, 0, 3, 1], format, 7).unwrap()
}

fn with_override(calls: u64) -> Session<u8> {
    declared(Format::Relay).with_calls_per_caller(calls).unwrap()
}

#[track_caller]
fn check_cause(session: &Session<u8>, log: &[Row], columns: Columns, expected: Option<Cause>) {
    let report = audit(session, 0, log, columns);
    assert_eq!(report.first_difference().unwrap().cause(), expected, "{columns:?}");
}

#[test]
fn slips_are_explained() {
    type Slip = fn(&mut Vec<Row>);
    let rows: [(Slip, _); 12] = [
        (|log| log.clear(), Some(Cause::EmptyLog)),
        (|log| log[9].2 = 99, Some(Cause::UnknownPlayer)),
        (|log| log[9].2 = log[10].2, Some(Cause::Changed)),
        (|log| log.swap(9, 10), Some(Cause::Swapped { with: 11 })),
        (|log| log.swap(9, 15), Some(Cause::Swapped { with: 16 })),
        (|log| (log[8].2, log[9].2) = (log[9].2, log[8].2), Some(Cause::Swapped { with: 10 })),
        (|log| log.insert(9, log[8]), Some(Cause::Repeated)),
        (|log| log.insert(9, log[7]), Some(Cause::Inserted)),
        (|log| _ = log.remove(9), Some(Cause::Missed { calls: 1 })),
        (|log| _ = log.drain(9..12), Some(Cause::Missed { calls: 3 })),
        (|log| log.retain(|row| row.0 != 10 && row.0 != 19), Some(Cause::Missed { calls: 1 })),
        (|log| log[9..].reverse(), None),
    ];
    let session = declared(Format::Relay);
    for (slip, cause) in rows {
        let mut log = log_of(&session, 400);
        slip(&mut log);
        check_cause(&session, &log, Columns::All, cause);
        check_cause(&session, &log, Columns::Receiver, cause);
    }
}

#[test]
fn other_columns_explain_more() {
    let session = declared(Format::Relay);
    let mut log = log_of(&session, 1100);
    check_cause(&session, &log[1000..], Columns::All, Some(Cause::Missed { calls: 1000 }));
    let from_zero: Vec<_> = log.iter().map(|row| (row.0 - 1, row.1, row.2, row.3)).collect();
    check_cause(&session, &from_zero, Columns::All, Some(Cause::Misnumbered));
    log[3].1 = Some(99);
    check_cause(&session, &log, Columns::All, Some(Cause::UnknownPlayer));
}

#[test]
fn slips_are_explained_near_the_end_and_in_a_renumbered_log() {
    type Slip = fn(&mut Vec<Row>);
    let rows: [(Slip, _); 3] = [
        (|log| log[9].2 = log[10].2, Cause::Changed),
        (|log| log.insert(9, log[7]), Cause::Inserted),
        (|log| log.insert(9, log[8]), Cause::Repeated),
    ];
    let session = declared(Format::Relay);
    for (slip, cause) in rows {
        let mut log = log_of(&session, 12);
        slip(&mut log);
        log.iter_mut().zip(1..).for_each(|(row, index)| row.0 = index);
        check_cause(&session, &log, Columns::All, Some(cause));
    }
}

#[test]
fn a_mix_up_must_fit_three_entries_and_all_before_them() {
    let (relay, call) = (declared(Format::Relay), declared(Format::Call));
    let other_format = Some(Cause::OtherFormat { format: Format::Call });
    check_cause(&relay, &log_of(&call, 2), Columns::All, None);
    check_cause(&relay, &log_of(&call, 3), Columns::All, other_format);
    let spliced = [&log_of(&relay, 10)[..], &log_of(&call, 40)[10..]].concat();
    check_cause(&relay, &spliced, Columns::All, None);
}

#[test]
fn a_wrong_last_entry_is_not_explained_by_chance() {
    let session = declared(Format::Relay);
    let honest = log_of(&session, 11);
    for receiver in (0..5).filter(|id| honest[8..].iter().all(|row| row.2 != *id)) {
        let mut log = honest[..10].to_vec();
        log[9].2 = receiver;
        check_cause(&session, &log, Columns::Receiver, None);
    }
}

#[test]
fn mix_ups_are_explained() {
    let (relay, call) = (declared(Format::Relay), declared(Format::Call));
    let sorted = Session::new(vec![0, 1, 2, 3, 4], Format::Relay, 7).unwrap();
    let other_seed = call.clone().with_seed(8);
    let overridden = |calls_per_caller| Some(Cause::OtherOverride { calls_per_caller });
    for (declared, played, cause) in [
        (&relay, &call, Some(Cause::OtherFormat { format: Format::Call })),
        (&call, &relay, Some(Cause::OtherFormat { format: Format::Relay })),
        (&relay, &sorted, Some(Cause::SortedRoster)),
        (&relay, &with_override(2), overridden(Some(2))),
        (&relay, &with_override(17), overridden(Some(17))),
        (&with_override(2), &relay, overridden(None)),
        (&with_override(400), &with_override(300), overridden(Some(300))),
        (&call, &other_seed, None),
    ] {
        check_cause(declared, &log_of(played, 600), Columns::All, cause);
        if cause != overridden(Some(300)) {
            check_cause(declared, &log_of(played, 600), Columns::Receiver, cause);
        }
    }
}

#[test]
fn a_log_cannot_outlast_its_session() {
    let mut session = declared(Format::Relay);
    let mut log = log_of(&session, 12);
    session.push_change(10, vec![0, 1, 2]).unwrap();
    let report = audit(&session, 0, &log, Columns::All);
    let difference = report.first_difference().unwrap();
    assert_eq!((difference.index(), difference.expected(), difference.field()), (11, None, None));
    assert_eq!(difference.cause(), Some(Cause::CallsEnded));
    assert_eq!(Audit::new(&session, 11).err(), Some(Error::CallsEnd { after: 10 }));

    // No slip accounts for the entries past the end.
    log[8].2 = log[9].2;
    check_cause(&session, &log, Columns::All, None);
}

#[test]
fn an_empty_log_differs_at_its_first_call() {
    let session = declared(Format::Relay);
    let report = audit(&session, 4, &[], Columns::All);
    let difference = report.first_difference().unwrap();
    assert_eq!(difference.index(), 5);
    assert_eq!(difference.expected().map(literal::row), log_of(&session, 5).pop());
}

#[test]
fn a_call_is_an_entry_up_to_the_last_index() {
    let session = declared(Format::Relay);
    let mut game = Game::new(session.clone());
    game.seek(u64::MAX - 2).unwrap();
    let mut audit = Audit::new(&session, game.index()).unwrap();
    while let Some(call) = game.next_call() {
        assert!(audit.check(call.into()));
    }
    assert!(!audit.check(Entry::new(&0)));
    assert_eq!(audit.finish().checked(), 2);
}

#[test]
fn causes_read_as_sentences() {
    let causes = [
        Cause::EmptyLog,
        Cause::UnknownPlayer,
        Cause::CallsEnded,
        Cause::Misnumbered,
        Cause::Changed,
        Cause::Swapped { with: 5 },
        Cause::Repeated,
        Cause::Inserted,
        Cause::Missed { calls: 1 },
        Cause::Missed { calls: 2 },
        Cause::OtherFormat { format: Format::Call },
        Cause::SortedRoster,
        Cause::OtherOverride { calls_per_caller: Some(2) },
        Cause::OtherOverride { calls_per_caller: None },
    ];
    insta::assert_snapshot!(causes.map(|cause| cause.to_string()).join("\n"));
}

#[test]
fn an_owned_report_says_the_same() {
    let session = Session::new(vec!['A', 'B', 'C', 'D'], Format::Relay, 0).unwrap();
    let mut audit = Audit::new(&session, 0).unwrap();
    for receiver in ['B', 'D', 'B', 'C', 'A'] {
        audit.check(Entry::new(&receiver));
    }
    let report = audit.finish();
    let owned = report.clone().into_owned();
    assert_eq!(owned.checked(), 2);
    assert_eq!(owned.first_difference().as_ref(), report.first_difference());
    assert_eq!(owned.tallies().collect::<Vec<_>>(), report.tallies());
}

#[test]
fn everyone_is_listed_once_however_many_rosters_they_are_in() {
    let mut session = Session::new((0..900).rev().collect(), Format::Call, 7).unwrap();
    for first in 1..10 {
        session.push_change(0, (first * 100..first * 100 + 900).collect()).unwrap();
    }
    assert!(session.everyone().into_iter().copied().eq(0..1800));
    let tallies = Audit::new(&session, 0).unwrap().finish().into_tallies();
    assert!(tallies.iter().map(|tally| *tally.player()).eq((0..900).rev().chain(900..1800)));
}
