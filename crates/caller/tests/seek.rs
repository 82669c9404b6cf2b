//! Seeking against replay, at the far end of the indexes, and at its limit.

mod literal;

use evenhand_caller::{Bag, Circle, Error, Format, Game, MAX_REPLAY, Session};
use literal::{row, seeded, session};
use proptest::prelude::*;

fn relay(players: u32, calls_per_caller: Option<u64>) -> Circle<u32> {
    let circle = Circle::new((0..players).collect(), Format::Relay, 7).unwrap();
    match calls_per_caller {
        Some(calls) => circle.with_calls_per_caller(calls).unwrap(),
        None => circle,
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn seek_leaves_the_state_that_replay_does(
        session in session(),
        mut targets in prop::collection::vec(prop_oneof![0..60_u64, 0..4000_u64], 1..6),
    ) {
        let start = Game::new(session);
        let (mut replayed, mut onwards) = (start.clone(), start.clone());
        targets.sort_unstable();
        for target in targets {
            while replayed.index() < target && replayed.next_call().is_some() {}
            let mut sought = start.clone();
            if replayed.index() < target {
                prop_assert_eq!(sought.seek(target), Err(Error::CallsEnd { after: replayed.index() }));
                prop_assert_eq!(&sought, &start);
                continue;
            }
            sought.seek(target)?;
            onwards.seek(target)?;
            prop_assert_eq!(&sought, &replayed);
            prop_assert_eq!(&onwards, &replayed);

            let mut ahead = replayed.clone();
            for _ in 0..30 {
                prop_assert_eq!(sought.next_call().map(row), ahead.next_call().map(row));
            }
            ahead.seek(target)?;
            prop_assert_eq!(&ahead, &replayed);
        }
    }

    #[test]
    fn far_seeks_agree_with_calls_made_from_nearby(
        players in 4..13_u32,
        rounds_per_turn in prop_oneof![1..4_u64, 1..1_u64 << 50],
        far in prop_oneof![any::<u64>(), u64::MAX - 500..],
    ) {
        let start = relay(players, Some(rounds_per_turn * u64::from(players - 1)));
        let (mut sought, mut stepped) = (start.clone(), start);
        sought.seek(far)?;
        stepped.seek(far.saturating_sub(300))?;
        while stepped.index() < far {
            prop_assert!(stepped.next_call().is_some());
        }
        prop_assert_eq!(sought, stepped);
    }
}

/// With three members, two shuffles in three send the walk a round further back.
#[test]
fn every_walk_back_of_a_small_bag_ends_right() {
    for seed in 0..40 {
        let start = Bag::new(vec![0, 1, 2], seed).unwrap();
        let mut stepped = start.clone();
        for count in 0..400 {
            let mut skipped = start.clone();
            skipped.skip(count);
            assert_eq!(skipped, stepped, "seed {seed}, count {count}");
            stepped.take();
        }
    }
}

#[test]
fn bags_of_one_and_two_skip_any_distance() {
    for members in [vec![1], vec![1, 2]] {
        let mut near = Bag::new(members, 3).unwrap();
        let mut far = near.clone();
        near.skip(1);
        // A multiple of twice the generator's period, and one more.
        far.skip((1 << 63) + 1);
        assert_eq!(far, near);
    }
}

#[test]
fn the_last_index_is_the_last_call() {
    for (format, calls) in
        [(Format::Call, None), (Format::Relay, None), (Format::Relay, Some(u64::MAX - 1))]
    {
        let mut circle = Circle::new(vec![1, 2, 3, 4, 5], format, 1).unwrap();
        if let Some(calls) = calls {
            circle = circle.with_calls_per_caller(calls).unwrap();
        }
        circle.seek(u64::MAX - 1).unwrap();
        assert_eq!(circle.next_call().map(|call| call.index()), Some(u64::MAX));
        assert_eq!(circle.next_call(), None);
        assert_eq!(circle.seek(u64::MAX), Ok(()));
    }
}

#[track_caller]
fn check_refused(before: &Circle<u32>, index: u64, error: Error) {
    let mut circle = before.clone();
    assert_eq!(circle.seek(index), Err(error));
    assert!(circle == *before);
}

#[test]
fn a_seek_that_cannot_be_done_is_refused_at_once() {
    let mut circle = relay(4, None);
    circle.seek(5).unwrap();
    check_refused(&circle, 4, Error::SeekBackwards { from: 5, to: 4 });
    check_refused(&relay(3, None), 1, Error::CallsEnd { after: 0 });
    // The first turn is under way, and costs nothing.
    check_refused(&relay(4, Some(2)), MAX_REPLAY + 3, Error::SeekTooFar);
    check_refused(&relay(4, Some(1000)), (MAX_REPLAY / 12 + 1) * 1000 + 1, Error::SeekTooFar);

    for calls_before_the_change in [10, 19_999, 20_010] {
        let mut crowd = relay(20_000, None);
        crowd.seek(calls_before_the_change).unwrap();
        crowd.force_set_players((0..20_002).collect()).unwrap();
        check_refused(&crowd, 1 << 50, Error::SeekTooFar);
    }
}

#[test]
fn calls_that_end_are_not_too_far() {
    let session = Session::new(vec![1, 2, 3, 4, 5], Format::Relay, 7).unwrap();
    let mut session = session.with_calls_per_caller(3).unwrap();
    session.push_change(10, vec![1, 2, 3]).unwrap();
    assert_eq!(Game::new(session).seek(1 << 40), Err(Error::CallsEnd { after: 10 }));
}

#[test]
fn long_turns_are_jumped_within() {
    let mut circle = relay(5, Some(1_000_000_000_001));
    assert_eq!(circle.seek(1_000_000_000_000_000), Ok(()));
    assert_eq!(circle.index(), 1_000_000_000_000_000);
}

#[test]
fn a_crowd_in_step_is_jumped() {
    for calls_per_caller in [None, Some(3 * 49_999)] {
        let mut crowd = relay(50_000, calls_per_caller);
        crowd.seek(60_000).unwrap();
        assert_eq!(crowd.seek(1 << 50), Ok(()));
    }
}

#[test]
fn changes_far_apart_are_each_a_jump_away() {
    let mut session = Session::new((0..6).collect(), Format::Relay, 5).unwrap();
    for change in 1..=200 {
        session.push_change(change << 50, (0..4 + change % 7).collect()).unwrap();
    }
    let mut game = Game::new(session);
    game.seek(200 << 50).unwrap();
    assert_eq!(game.circle().players().len(), 8);
}
