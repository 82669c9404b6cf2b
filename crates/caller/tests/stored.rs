//! Sessions and saved states: they resume exactly, old ones open, and damaged ones do not.
#![cfg(feature = "serde")]

mod literal;

use evenhand_caller::{Bag, Circle, Format, Game, Session};
use literal::{LiteralBag, LiteralCircle, roster, row, seeded, session};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str, from_value, json};

// These three are never edited: they are what version 1 wrote.
const SESSION: &str = include_str!("samples/session-v1.json");
const CIRCLE: &str = include_str!("samples/circle-v1.json");
const BAG: &str = include_str!("samples/bag-v1.json");

#[test]
fn version_1_always_opens() {
    let mut game = Game::new(from_str::<Session<&str>>(SESSION).unwrap());
    game.seek(13).unwrap();
    let mut circle: Circle<&str> = from_str(CIRCLE).unwrap();
    assert_eq!(&circle, game.circle());
    let call = json!({"index": 14, "caller": "Di", "receiver": "Ed", "roundStart": true});
    assert_eq!(json!(circle.next_call()), call);

    let mut bag = Bag::new(vec!["p0", "p1", "p2"], 7).unwrap();
    bag.take();
    assert_eq!(from_str::<Bag<&str>>(BAG).unwrap(), bag);
}

#[test]
fn a_session_needs_only_a_version_a_seed_and_players() {
    let session: Session<u8> = from_str(r#"{"version": 1, "seed": -1, "players": [4]}"#).unwrap();
    assert_eq!(session, Session::new(vec![4], Format::Relay, u32::MAX).unwrap());
    let written = r#"{"version":1,"format":"relay","seed":4294967295,"players":[4]}"#;
    assert_eq!(serde_json::to_string(&session).unwrap(), written);
}

/// Unlike JSON, CBOR states how many fields follow.
#[test]
fn a_session_reads_back_from_a_binary_format() {
    for session in [from_str(SESSION), from_str(r#"{"version": 1, "seed": -1, "players": []}"#)] {
        let (session, mut bytes): (Session<String>, _) = (session.unwrap(), Vec::new());
        ciborium::into_writer(&session, &mut bytes).unwrap();
        let mut unread = &bytes[..];
        assert_eq!(ciborium::from_reader::<Session<String>, _>(&mut unread).unwrap(), session);
        assert!(unread.is_empty());
    }
}

/// Each row is the values put at some JSON pointers of the sample, and a part of the error.
#[track_caller]
fn check_refused<T: DeserializeOwned>(sample: &str, rows: &[(Value, &str)]) {
    for (edits, expected) in rows {
        let mut document: Value = from_str(sample).unwrap();
        for (pointer, value) in edits.as_object().unwrap() {
            let (parent, name) = pointer.rsplit_once('/').unwrap();
            let fields = document.pointer_mut(parent).unwrap().as_object_mut().unwrap();
            match value.as_str() {
                Some("(removed)") => fields.remove(name),
                _ => fields.insert(name.to_owned(), value.clone()),
            };
        }
        let error = from_value::<T>(document).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(expected)), "{edits}: {error:?}");
    }
}

#[test]
fn a_bad_session_is_refused() {
    let rows = [
        (json!({"/version": 2}), "version 2 is unknown"),
        (json!({"/version": "(removed)"}), "missing field `version`"),
        (json!({"/level": 1}), "unknown field `level`"),
        (json!({"/changes/0/at": 1}), "unknown field `at`"),
        (json!({"/seed": 4_294_967_296_i64}), "does not fit in 32 bits"),
        (json!({"/seed": -2_147_483_649_i64}), "does not fit in 32 bits"),
        (json!({"/format": "call"}), "only to the relay format"),
        (json!({"/callsPerCaller": 0}), "at least 1"),
        (json!({"/players": ["A", "B", "A"]}), "twice, at places 1 and 3"),
        (json!({"/changes/1/players": ["A", "A"]}), "change 2: the same player"),
        (json!({"/changes/1/after": 11}), "change 2: changes are out of order"),
    ];
    check_refused::<Session<String>>(SESSION, &rows);
}

#[test]
fn a_damaged_state_is_refused() {
    let unused = json!({"rng": {"state": 0}, "queue": [], "last": null, "fresh": false});
    let device = |more: Value| {
        let mut edits = json!({"/format": "call", "/callsPerCaller": null, "/caller": null,
            "/callers": unused, "/callsThisCaller": 13});
        edits.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        edits
    };
    let rows = [
        (json!({"/version": 0}), "version 0 is unknown"),
        (json!({"/callsPerCaller": "(removed)"}), "missing field `callsPerCaller`"),
        (json!({"/receivers/last": "(removed)"}), "missing field `last`"),
        (json!({"/callsPerCaller": 0}), "at least 1"),
        (json!({"/players": ["Bo", "Bo"]}), "twice"),
        (json!({"/caller": "Zed"}), "`caller` names somebody who is not in the roster"),
        (json!({"/caller": "Ed"}), "`caller` is not the last of `callers`"),
        (
            json!({"/caller": null, "/callers/last": null, "/callers/fresh": true, "/callers/queue": ["Bo"]}),
            "`caller` is not",
        ),
        (json!({"/callsThisCaller": 14}), "more than `index`"),
        (json!({"/index": 0, "/callsThisCaller": 0}), "`index` disagrees"),
        (json!({"/receivers/queue": ["Zed"]}), "`receivers` names somebody"),
        (json!({"/receivers/queue": ["Ed", "Ed"]}), "twice"),
        (json!({"/receivers/queue": ["Di"]}), "queues the caller"),
        (json!({"/callers/queue": ["Di"]}), "`callers` queues the one it has just dealt"),
        (json!({"/receivers/queue": [], "/receivers/fresh": true}), "fresh and yet empty"),
        (json!({"/receivers/last": null}), "dealt nobody"),
        (device(json!({"/callers/fresh": true})), "`callers` is in use"),
        (device(json!({"/callers/last": "Bo"})), "`callers` is in use"),
        (device(json!({"/callers/queue": ["Bo"]})), "`callers` is in use"),
        (device(json!({"/caller": "Bo"})), "`caller` is set"),
        (device(json!({"/callsThisCaller": 1})), "is not `index`"),
        (device(json!({"/callsPerCaller": 3})), "only to the relay format"),
        (device(json!({"/format": "free"})), "in the free format"),
    ];
    check_refused::<Circle<String>>(CIRCLE, &rows);
    check_refused::<Bag<String>>(BAG, &[(json!({"/members": ["p0"]}), "`bag` names somebody")]);
}

fn pointers_to_fields(value: &Value, path: &str) -> Vec<String> {
    match value.as_object() {
        Some(fields) => fields
            .iter()
            .flat_map(|(name, field)| pointers_to_fields(field, &format!("{path}/{name}")))
            .collect(),
        None => vec![path.to_owned()],
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_saved_circle_is_the_literal_state_and_resumes(session in session(), calls in 0..300) {
        prop_assert_eq!(&from_value::<Session<u8>>(json!(session))?, &session);
        let (mut twin, mut game) = (LiteralCircle::new(&session), Game::new(session));
        for _ in 0..calls {
            twin.next_call();
            game.next_call();
        }
        let mut circle = game.circle().clone();
        prop_assert_eq!(json!(circle), twin.state());
        for players in [circle.players().to_vec(), vec![], (0..9).collect(), vec![20], (0..5).collect()] {
            let mut resumed: Circle<u8> = from_value(json!(circle))?;
            prop_assert_eq!(resumed.set_players(players.clone()), circle.set_players(players));
            for _ in 0..20 {
                prop_assert_eq!(resumed.next_call().map(row), circle.next_call().map(row));
            }
            prop_assert_eq!(&resumed, &circle);
        }
    }

    #[test]
    fn a_saved_bag_is_the_literal_state_and_resumes(
        seed: u32,
        steps in prop::collection::vec((roster(0..=4), 0..6), 1..8),
    ) {
        let (mut bag, mut twin) = (Bag::new(Vec::new(), seed)?, LiteralBag::new(seed));
        for (members, takes) in steps {
            twin.set_members(&members);
            bag.set_members(members)?;
            for _ in 0..takes {
                twin.take();
                bag.take();
            }
            prop_assert_eq!(&json!(bag)["bag"], &twin.state());
            bag = from_value(json!(bag))?;
        }
    }

    #[test]
    fn whatever_loads_plays_on(sessions in [session(), session()], calls in 0..40_u64) {
        let [state, donor] = sessions.map(|session| {
            let mut game = Game::new(session);
            while game.index() < calls && game.next_call().is_some() {}
            json!(game.circle())
        });
        for pointer in pointers_to_fields(&state, "") {
            for value in [donor.pointer(&pointer).unwrap(), &json!(u64::MAX), &json!([]), &json!(null)] {
                let mut damaged = state.clone();
                *damaged.pointer_mut(&pointer).unwrap() = value.clone();
                let Ok(mut circle) = from_value::<Circle<u8>>(damaged) else { continue };
                let mut sought = circle.clone();
                for _ in 0..150 {
                    circle.next_call();
                }
                sought.seek(circle.index())?;
                prop_assert_eq!(&sought, &circle);
                circle.force_set_players(vec![3, 2, 1, 0])?;
            }
        }
    }
}
