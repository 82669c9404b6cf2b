//! The contract's sequence, its promises, and what is refused.

mod literal;

use evenhand_caller::{Bag, Circle, Error, Format, Game, MAX_PLAYERS, Session};
use literal::{LiteralBag, LiteralCircle, roster, row, seeded, session};
use proptest::prelude::*;

fn circle(players: u8, format: Format, seed: u32) -> Circle<u8> {
    Circle::new((0..players).collect(), format, seed).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_game_makes_the_literal_calls(session in session()) {
        let mut twin = LiteralCircle::new(&session);
        let mut game = Game::new(session);
        for _ in 0..900 {
            prop_assert_eq!(game.next_call().map(row), twin.next_call());
        }
        let end = game.session().calls_end_after();
        prop_assert_eq!(game.index(), end.unwrap_or(900));
    }

    #[test]
    fn a_bag_deals_and_skips_like_the_literal_one(
        seed: u32,
        steps in prop::collection::vec((roster(0..=5), 0..3_usize, 0..80_u64), 1..8),
    ) {
        let (mut bag, mut twin) = (Bag::new(Vec::new(), seed).unwrap(), LiteralBag::new(seed));
        for (members, takes, skips) in steps {
            twin.set_members(&members);
            bag.set_members(members.clone()).unwrap();
            prop_assert_eq!(bag.members(), members);
            for _ in 0..takes {
                let turn = bag.take().map(|turn| (*turn.member(), turn.round_start()));
                prop_assert_eq!(turn, twin.take());
            }
            let mut skipped = bag.clone();
            skipped.skip(skips * takes as u64);
            for _ in 0..skips * takes as u64 {
                bag.take();
                twin.take();
            }
            prop_assert_eq!(&skipped, &bag);
        }
    }

    #[test]
    fn a_fixed_roster_gets_equal_turns(players in 3..14_u8, is_relay: bool, seed: u32) {
        let is_relay = is_relay && players > 3;
        let n = usize::from(players);
        let (format, period) = if is_relay { (Format::Relay, n * (n - 1)) } else { (Format::Call, n) };
        let mut circle = circle(players, format, seed);
        let (mut called, mut received, mut previous) = (vec![0; n], vec![0; n], None);
        for calls in 1..=5 * period {
            let (_, caller, receiver, _) = circle.next_call().map(row).unwrap();
            prop_assert_eq!(caller.is_some(), is_relay);
            prop_assert_ne!(caller, Some(receiver));
            prop_assert_ne!(previous.replace(receiver), Some(receiver));
            received[usize::from(receiver)] += 1;
            if let Some(caller) = caller {
                called[usize::from(caller)] += 1;
            }
            if calls % period == 0 {
                prop_assert_eq!(&received, &vec![calls / n; n]);
                prop_assert_eq!(&called, &vec![if is_relay { calls / n } else { 0 }; n]);
            }
        }
    }

    #[test]
    fn a_live_game_records_the_session_that_rebuilds_it(planned in session()) {
        let mut start = Session::new(planned.players().to_vec(), planned.format(), planned.seed())?;
        if let Some(calls) = planned.calls_per_caller() {
            start = start.with_calls_per_caller(calls)?;
        }
        let mut live = Game::new(start);
        for change in planned.changes() {
            while live.index() < change.after() && live.next_call().is_some() {}
            prop_assert!(!live.set_players(live.circle().players().to_vec())?);
            if live.index() == change.after() && !live.set_players(change.players().to_vec())? {
                live.force_set_players(change.players().to_vec())?;
            }
        }
        let mut late = Game::new(planned.clone());
        late.seek(live.index())?;
        prop_assert_eq!(late.circle(), live.circle());
        prop_assert!(planned.changes().starts_with(live.session().changes()));
        prop_assert!(planned.calls_end_after().is_some() || late == live);
    }
}

#[test]
fn an_unchanged_roster_matters_only_when_forced() {
    let mut untouched = circle(4, Format::Relay, 0);
    untouched.seek(3).unwrap();
    let (mut set, mut forced) = (untouched.clone(), untouched.clone());
    assert_eq!(set.set_players(vec![0, 1, 2, 3]), Ok(false));
    forced.force_set_players(vec![0, 1, 2, 3]).unwrap();
    assert_eq!(set, untouched);
    assert_ne!(forced, untouched);
    assert_eq!(set.set_players(vec![1, 0, 2, 3]), Ok(true));
    assert_eq!(set.players(), [1, 0, 2, 3]);
}

#[test]
fn bags_are_equal_only_in_the_same_state() {
    let bag = |seed| Bag::new(vec![1, 2], seed).unwrap();
    assert_eq!(bag(0), bag(0));
    assert_ne!(bag(0), bag(1));
    assert!(format!("{:?}", bag(0)).contains("queue: [2, 1]"));
    assert!(format!("{:?}", circle(4, Format::Relay, 0)).contains("caller: Some(2)"));
}

#[test]
fn ids_need_only_an_order() {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Id(u8);
    let mut circle = Circle::new((0..4).map(Id).collect(), Format::Relay, 0).unwrap();
    assert_eq!(circle.next_call().map(|call| call.receiver().0), Some(1));
}

#[test]
fn a_refused_roster_changes_nothing() {
    let too_many = Error::TooManyPlayers { players: MAX_PLAYERS + 1 };
    for (players, error) in [
        (vec![5, 9, 7, 9, 5], Error::RepeatedPlayer { first: 1, second: 3 }),
        ((0..=MAX_PLAYERS).collect(), too_many),
    ] {
        let before = Game::new(Session::new(vec![1, 2, 3, 4], Format::Relay, 0).unwrap());
        let (mut game, mut circle) = (before.clone(), before.circle().clone());
        assert_eq!(game.set_players(players.clone()), Err(error.clone()));
        assert_eq!(circle.set_players(players.clone()), Err(error.clone()));
        assert_eq!((&game, &circle), (&before, before.circle()));
        assert_eq!(Bag::new(players.clone(), 0), Err(error.clone()));
        assert_eq!(Session::new(players, Format::Call, 0), Err(error));
    }
    assert!(Session::new((0..MAX_PLAYERS).collect(), Format::Call, 0).is_ok());
}

#[test]
fn an_override_is_positive_and_for_a_relay() {
    for (format, calls, expected) in [
        (Format::Relay, 2, Ok(Some(2))),
        (Format::Relay, 0, Err(Error::ZeroCallsPerCaller)),
        (Format::Call, 2, Err(Error::OverrideOutsideRelay { format: Format::Call })),
    ] {
        let session = Session::new(vec![1], format, 0).unwrap().with_calls_per_caller(calls);
        assert_eq!(session.map(|session| session.calls_per_caller()), expected);
        assert_eq!(circle(4, format, 0).format(), format);
        let circle = circle(4, format, 0).with_calls_per_caller(calls);
        assert_eq!(circle.map(|circle| circle.calls_per_caller()), expected);
    }
}

#[test]
fn a_game_cannot_rewrite_its_past() {
    let mut session = Session::new(vec![1, 2, 3], Format::Call, 0).unwrap();
    session.push_change(9, vec![1, 2, 3, 4]).unwrap();
    let refused = Game::new(session).set_players(vec![3, 2, 1]);
    assert_eq!(refused, Err(Error::ChangeOutOfOrder { after: 0, previous: 9 }));
}

#[test]
fn formats_read_back() {
    for format in [Format::Relay, Format::Call, Format::Free] {
        assert_eq!(format.to_string().to_uppercase().parse(), Ok(format));
    }
    assert_eq!("circle".parse::<Format>(), Err(Error::UnknownFormat));
}

/// Fails to compile if a public type cannot be shared between threads.
const _: () = {
    use evenhand_caller::*;
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Bag<String>, Turn<'_, String>, Call<'_, String>, OwnedCall<String>)>();
    is_send_and_sync::<(Circle<String>, Game<String>, Session<String>, Change<String>)>();
    is_send_and_sync::<(Audit<'_, String>, Entry<String>, Report<'_, String>, Tally<'_, String>)>();
    is_send_and_sync::<(OwnedReport<String>, Difference<'_, String>, Cause, Field, Format, Error)>(
    );
};
