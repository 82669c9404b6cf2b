//! The caller against B-Called's vectors and the corpus.

mod outside;

use evenhand_caller::{Bag, Circle, Format, Game, Session};
use evenhand_prng::rand_core::Rng;
use evenhand_prng::{Mulberry32, shuffle};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn field<T: DeserializeOwned>(case: &Value, name: &str) -> T {
    serde_json::from_value(case[name].clone()).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Checks that `compute` gives the field `expected` of all `count` cases whose names have a prefix.
#[track_caller]
fn check_vectors(prefix: &str, count: usize, expected: &str, compute: impl Fn(&Value) -> Value) {
    let file = outside::json("upstream/b-called-vectors.json");
    let all = file["cases"].as_object().unwrap();
    let cases: Vec<_> = all.iter().filter(|(name, _)| name.starts_with(prefix)).collect();
    assert_eq!(cases.len(), count);
    for (name, case) in cases {
        assert_eq!(compute(case), case[expected], "{name}");
    }
}

fn take(bag: &mut Bag<String>, count: usize) -> Vec<Value> {
    let mut take_one = || {
        let turn = bag.take().unwrap();
        json!({"id": turn.member(), "roundStart": turn.round_start()})
    };
    (0..count).map(|_| take_one()).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn b_called_generator_and_shuffle() {
    check_vectors("prng_seed_", 4, "uint32", |case| {
        let mut rng = Mulberry32::new(field(case, "seed"));
        (0..8).map(|_| rng.next_u32()).collect()
    });
    check_vectors("shuffle_n", 3, "output", |case| {
        let mut items: Vec<String> = field(case, "input");
        shuffle(&mut items, &mut Mulberry32::new(field(case, "seed")));
        items.into()
    });
}

#[test]
#[ignore = "reads ../shared"]
fn b_called_second_stream() {
    check_vectors("second_stream_seed_", 4, "secondStreamSeed", |case| {
        let circle = Circle::<u8>::new(Vec::new(), Format::Relay, field(case, "seed")).unwrap();
        json!(circle)["callers"]["rng"]["state"].clone()
    });
}

#[test]
#[ignore = "reads ../shared"]
fn b_called_turns() {
    check_vectors("turns_n", 5, "turns", |case| {
        let mut bag = Bag::new(field(case, "roster"), field(case, "seed")).unwrap();
        take(&mut bag, field(case, "count")).into()
    });
    check_vectors("turns_membership_change", 1, "turns", |case| {
        let mut bag = Bag::new(Vec::new(), field(case, "seed")).unwrap();
        let mut turns = Vec::new();
        for step in field::<Vec<Value>>(case, "steps") {
            match field(&step, "setMembers") {
                Some(members) => bag.set_members(members).unwrap(),
                None => turns.extend(take(&mut bag, field(&step, "take"))),
            }
        }
        turns.into()
    });
}

#[test]
#[ignore = "reads ../shared"]
fn sessions_replay_and_seek() {
    for case in outside::cases("corpus/caller/sessions.jsonl") {
        let start = Game::new(field::<Session<String>>(&case, "session"));
        let mut game = start.clone();
        for expected in field::<Vec<Value>>(&case, "calls") {
            let call = game.next_call().unwrap();
            let found = json!([call.caller(), call.receiver(), call.round_start()]);
            assert_eq!(found, expected, "call {} of {}", call.index(), case["session"]);

            let mut sought = start.clone();
            sought.seek(game.index()).unwrap();
            assert_eq!(sought, game);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn far_calls() {
    for case in outside::cases("corpus/caller/far.jsonl") {
        let mut game = Game::new(field::<Session<String>>(&case, "session"));
        game.seek(field::<u64>(&case["call"], "index") - 1).unwrap();
        assert_eq!(json!(game.next_call()), case["call"], "{}", case["session"]);
    }
}
