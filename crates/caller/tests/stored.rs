//! Sessions and saved states: they resume exactly, old ones open, and damaged ones do not.
#![cfg(feature = "serde")]

mod literal;

use evenhand_caller::{Bag, Circle, Format, Game, OwnedCall, Session, ShuffleBag};
use evenhand_prng::Sfc32;
use literal::{LiteralBag, LiteralCircle, roster, row, seeded, session};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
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

#[test]
fn a_session_typed_by_hand_opens() {
    let typed = r#"{"version": 1.0, "format": "RELAY", "seed": 7.0, "callsPerCaller": 4e0,
        "players": ["Ana", "Bo", "Cy", "Di"], "changes": [
        {"after": 12.0, "players": ["Ana", "Bo", "Cy", "Di", "Ed"]},
        {"after": 20, "players": ["Bo", "Cy", "Di", "Ed"]}]}"#;
    assert_eq!(from_str::<Session<&str>>(typed).unwrap(), from_str(SESSION).unwrap());
}

/// The bytes that one serde format writes for a value, and how it reads them.
struct Encoding<T> {
    extension: &'static str,
    write: fn(&T) -> Vec<u8>,
    read: fn(&[u8]) -> T,
}

fn encodings<T: Serialize + DeserializeOwned>() -> [Encoding<T>; 7] {
    [
        Encoding {
            extension: "json",
            write: |value| serde_json::to_vec(value).unwrap(),
            read: |bytes| serde_json::from_slice(bytes).unwrap(),
        },
        Encoding {
            extension: "toml",
            write: |value| toml::to_string(value).unwrap().into_bytes(),
            read: |bytes| toml::from_slice(bytes).unwrap(),
        },
        Encoding {
            extension: "postcard",
            write: |value| postcard::to_allocvec(value).unwrap(),
            read: |bytes| postcard::from_bytes(bytes).unwrap(),
        },
        Encoding {
            extension: "bincode",
            write: |value| bincode::serialize(value).unwrap(),
            read: |bytes| bincode::deserialize(bytes).unwrap(),
        },
        Encoding {
            extension: "msgpack",
            write: |value| rmp_serde::to_vec(value).unwrap(),
            read: |bytes| rmp_serde::from_slice(bytes).unwrap(),
        },
        Encoding {
            extension: "named.msgpack",
            write: |value| rmp_serde::to_vec_named(value).unwrap(),
            read: |bytes| rmp_serde::from_slice(bytes).unwrap(),
        },
        Encoding {
            extension: "cbor",
            write: |value| {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes).unwrap();
                bytes
            },
            read: |bytes| ciborium::from_reader(bytes).unwrap(),
        },
    ]
}

/// Values as a program would store them, with a field after them that a misread would corrupt.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Saved<P: Ord> {
    sessions: Vec<Session<P>>,
    circles: Vec<Circle<P>>,
    bags: Vec<Bag<P>>,
    after: u32,
}

/// The samples `all-v1.*` are never edited: release 0.1.0 wrote them.
#[test]
fn what_the_first_release_wrote_opens_in_every_format() {
    let names = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
    let sessions = vec![
        from_str(SESSION).unwrap(),
        Session::new(names("A B C"), Format::Call, u32::MAX).unwrap(),
        Session::new(names(""), Format::Free, 0).unwrap(),
    ];
    let circle_at = |(session, index): (&Session<String>, u64)| {
        let mut game = Game::new(session.clone());
        game.seek(index).unwrap();
        game.circle().clone()
    };
    let circles = sessions.iter().zip([13, u64::MAX, 0]).map(circle_at).collect();
    let bags = vec![Bag::new(names("p0 p1 p2"), 7).unwrap(), from_str(BAG).unwrap()];
    let expected = Saved { sessions, circles, bags, after: 0xC0FFEE };
    for Encoding { extension, write, read } in encodings::<Saved<String>>() {
        assert_eq!(read(&write(&expected)), expected, "{extension}");
        // JSON has samples of its own.
        if extension != "json" {
            let sample = std::fs::read(format!("tests/samples/all-v1.{extension}")).unwrap();
            assert_eq!(read(&sample), expected, "{extension}");
        }
    }
}

#[test]
fn a_call_reads_back_as_an_owned_call() {
    for format in [Format::Relay, Format::Call] {
        let mut circle = Circle::new(vec![1, 2, 3, 4], format, 0).unwrap();
        let call = circle.next_call().unwrap();
        let owned = call.into_owned();
        assert_eq!(from_value::<OwnedCall<u8>>(json!(call)).unwrap().as_call(), call);
        for Encoding { extension, write, read } in encodings() {
            assert_eq!(read(&write(&owned)), owned, "{extension}");
        }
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
        (json!({"/seed": 7.5}), "expected a whole number"),
        (json!({"/changes/1/after": 1e16}), "expected a whole number"),
        (json!({"/changes/1/after": -1}), "below zero"),
        (json!({"/format": "rally"}), "unknown variant `rally`"),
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
        (json!({"/receivers/last": "(removed)"}), "dealt nobody"),
        (json!({"/callers/last": "(removed)"}), "dealt nobody"),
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
    fn every_type_reads_back_in_every_format(session in session(), calls in 0..40_u64, after: u32) {
        let mut game = Game::new(session.clone());
        while game.index() < calls && game.next_call().is_some() {}
        let mut bag = Bag::new(session.players().to_vec(), after)?;
        bag.skip(calls);
        let circles = vec![game.circle().clone()];
        let saved = Saved { sessions: vec![session], circles, bags: vec![bag], after };
        for Encoding { extension, write, read } in encodings() {
            prop_assert_eq!(&read(&write(&saved)), &saved, "{}", extension);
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

#[test]
fn a_shuffle_bag_of_version_1_always_opens() {
    let mut bag = ShuffleBag::new(["gem", "coin", "coin"].map(String::from).into()).unwrap();
    // The first word of this seed is 2005349058, which 3 divides.
    assert_eq!(bag.take(&mut Sfc32::from_text("table")), "gem");
    let sample = include_str!("samples/shuffle-bag-v1.json");
    assert_eq!(from_str::<ShuffleBag<String>>(sample).unwrap(), bag);
    for Encoding { extension, write, read } in encodings() {
        assert_eq!(read(&write(&bag)), bag, "{extension}");
    }
}

#[test]
fn a_damaged_shuffle_bag_is_refused() {
    let opens = |version: u8, items: &[u8], left: &[u8]| {
        let saved = json!({"version": version, "items": items, "left": left});
        from_value::<ShuffleBag<u8>>(saved).is_ok()
    };
    assert!(opens(1, &[7, 7], &[1]));
    assert!(!opens(2, &[7, 7], &[1]));
    assert!(!opens(1, &[], &[]));
    for left in [&[][..], &[2], &[1, 1]] {
        assert!(!opens(1, &[7, 7], left), "{left:?}");
    }
}
