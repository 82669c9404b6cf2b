//! Saved generators, bags, circles and rolls. Whatever opens is put to use.
#![no_main]

use std::fmt::Debug;

use evenhand_caller::{Bag, Circle};
use evenhand_dice::Dice;
use evenhand_fuzz::check::{assert_reopens, check_roll};
use evenhand_prng::rand_core::Rng;
use evenhand_prng::{Mulberry32, Sfc32};
use serde::Serialize;
use serde::de::DeserializeOwned;

const STEPS: u64 = 70;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    open(bytes, check_generator::<Sfc32>);
    open(bytes, check_generator::<Mulberry32>);
    open(bytes, check_bag);
    open(bytes, check_circle);
    open(bytes, |roll| check_roll(&roll));
});

fn open<T: Serialize + DeserializeOwned + PartialEq + Debug>(bytes: &[u8], check: fn(T)) {
    if let Ok(value) = serde_json::from_slice(bytes) {
        assert_reopens(&value);
        check(value);
    }
}

fn check_generator<R: Rng + Clone>(mut rng: R) {
    let dice: Dice = "4d6!+2d7u".parse().unwrap();
    assert_eq!(dice.roll(&mut rng.clone()).total(), dice.total(&mut rng));
}

/// The first member leaves and a new one joins.
fn changed(members: &[String]) -> Vec<String> {
    members.iter().skip(1).cloned().chain([members.concat() + "+"]).collect()
}

fn check_bag(mut bag: Bag<String>) {
    let mut joined = bag.clone();
    joined.set_members(changed(bag.members())).unwrap();
    for bag in [&mut bag, &mut joined] {
        assert_reopens(bag);
        let mut skipped = bag.clone();
        skipped.skip(STEPS);
        for _ in 0..STEPS {
            assert_eq!(bag.members().is_empty(), bag.take().is_none());
        }
        assert_eq!(&skipped, bag);
        bag.skip(u64::MAX);
        assert_reopens(bag);
    }
}

fn check_circle(mut circle: Circle<String>) {
    let mut joined = circle.clone();
    joined.set_players(changed(circle.players())).unwrap();
    for circle in [&mut circle, &mut joined] {
        assert_reopens(circle);
        let (mut sought, players) = (circle.clone(), circle.players().to_vec());
        for _ in 0..STEPS {
            let Some(call) = circle.next_call() else { break };
            assert_ne!(call.caller(), Some(call.receiver()));
            assert!(call.caller().iter().chain([&call.receiver()]).all(|id| players.contains(id)));
        }
        sought.seek(circle.index()).unwrap();
        assert_eq!(&sought, circle);
        assert_reopens(circle);
    }
}
