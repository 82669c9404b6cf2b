//! Dice and rolls in every serde format.

use std::fmt::Debug;

use evenhand_dice::{Dice, Mark, Roll, Set, Sfc32, Status, Template, Values};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

fn roll(text: &str) -> Roll {
    text.parse::<Dice>().unwrap().roll(&mut Sfc32::from_text("table"))
}

#[test]
fn dice_are_their_text() {
    let dice: Dice = serde_json::from_value(json!("2#4D6 d1 # a")).unwrap();
    assert_eq!(json!(dice), "2#4d6kh3 # a");
    let error = serde_json::from_value::<Dice>(json!("4d6k5")).unwrap_err();
    assert_eq!(error.to_string(), "“k5”: this keeps more dice than are thrown");
}

#[test]
fn rolls_have_korokoros_fields_and_read_back() {
    let held = roll("2d6{6:3}").hold(&[true, false]).unwrap().roll(&mut Sfc32::from_text("again"));
    let rolls =
        [roll("3d6ro min3k2"), roll("4d6>4f1!cf"), roll("d[a,b=2][x]+d4"), roll("2d6>3*2"), held];
    let lines: Vec<_> = rolls.iter().map(|roll| serde_json::to_string(roll).unwrap()).collect();
    insta::assert_snapshot!(lines.join("\n"));
    for (roll, line) in rolls.iter().zip(lines) {
        assert_eq!(&serde_json::from_str::<Roll>(&line).unwrap(), roll);
    }
}

#[test]
fn a_roll_that_cannot_have_been_thrown_is_refused() {
    let open = |notation: &str, faces: Value, total: i64, held: Value| {
        let stored = json!({"notation": notation, "faces": faces, "total": total, "held": held});
        serde_json::from_value::<Roll>(stored)
            .map(|roll| roll.to_string())
            .map_err(|error| error.to_string())
    };
    assert_eq!(open("d6!", json!([6, 2]), 8, Value::Null).unwrap(), "1d6!: 8  [6! 2]");
    for (notation, faces, total, held, cause) in [
        ("d6!", json!([6]), 6, Value::Null, "`faces`"),
        ("d6", json!([6, 2]), 8, Value::Null, "`faces`"),
        ("d[a,b]", json!([3]), 0, Value::Null, "`faces`"),
        ("2d6u", json!([2, 2]), 4, Value::Null, "`faces`"),
        ("if(d6>3,d4,d8)", json!([6, 8]), 8, Value::Null, "`faces`"),
        ("floor(6/highest((d2)d6))", json!([2, 0]), 0, Value::Null, "`faces`"),
        ("d6", json!(vec![1; 1_210_001]), 1, Value::Null, "invalid length"),
        ("2d6", json!([2, 2]), 5, Value::Null, "`total`"),
        ("2d6", json!([2, 2]), 4, json!([true]), "the roll has 2 dice"),
    ] {
        assert!(open(notation, faces, total, held).unwrap_err().starts_with(cause), "{notation}");
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Save<T> {
    value: T,
    after: u64,
}

#[track_caller]
fn round_trips<T: Debug + PartialEq + Serialize + DeserializeOwned>(value: T) {
    let save = Save { value, after: 0x0123_4567_89AB };
    let loaded: [Save<T>; 6] = [
        serde_json::from_str(&serde_json::to_string(&save).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&save).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap(),
        bincode::deserialize(&bincode::serialize(&save).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(&save).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(&save).unwrap()).unwrap(),
    ];
    assert!(loaded.iter().all(|loaded| *loaded == save), "{loaded:?}");
}

#[test]
fn every_type_round_trips_in_every_format_with_a_field_after_it() {
    let mut rng = Sfc32::from_text("formats");
    for text in [
        "d6",
        "0d6",
        "3#4d6>4f1!cf # a",
        "d[a,b=2][x]+d4{1:2}",
        "let @p=(d4)d6; if(run(@p)>1,@p,d8)",
    ] {
        let dice: Dice = text.parse().unwrap();
        (0..12).for_each(|_| round_trips(dice.roll(&mut rng)));
        round_trips(dice.roll_set(&mut rng));
        round_trips(dice);
    }
    round_trips(roll("2d6").hold(&[true, false]).unwrap().roll(&mut rng));
    round_trips("1d20 + @str".parse::<Template>().unwrap());
    round_trips(Values::new().with("a.b", -3).with("weapon", "1d8"));
    round_trips((Status::Dropped, Mark::Failure));
    let sheet: Values = serde_json::from_value(json!({"str": 3, "weapon": "1d8"})).unwrap();
    assert!(sheet.iter().eq([("str", "3"), ("weapon", "1d8")]));
}

#[test]
fn what_was_stored_earlier_still_loads() {
    let held = roll("2d6").hold(&[true, false]).unwrap().roll(&mut Sfc32::from_text("again"));
    let rolls = [roll("3d6ro min3k2"), roll("d[a,b=2][x]+d4"), held];
    // Release 0.1.0 wrote all of Korokoro's fields to MessagePack.
    assert_eq!(
        rmp_serde::from_slice::<[Roll; 3]>(include_bytes!("stored/rolls-0.1.0.msgpack")).unwrap(),
        rolls
    );
    assert_eq!(
        postcard::from_bytes::<[Roll; 3]>(include_bytes!("stored/rolls.postcard")).unwrap(),
        rolls
    );

    let stored = r#"{"format":1,"notation":"2#2d6","rolls":[{"faces":[1,2],"total":3},{"faces":[1,5],"total":6}]}"#;
    let set: Set = serde_json::from_str(stored).unwrap();
    assert!(set.iter().map(Roll::total).eq([3, 6]));
    assert_eq!(serde_json::to_string(&set).unwrap(), stored);
    for (from, to, cause) in
        [(":1,", ":2,", "format 2"), ("2#", "3#", "`rolls` has 2"), (":6", ":7", "`total` is 7")]
    {
        let error = serde_json::from_str::<Set>(&stored.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
