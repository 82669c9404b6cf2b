//! What must hold for values, wherever they came from.

use std::fmt::Debug;

use evenhand_dice::{Roll, printable};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// No line holds anything that a terminal would obey.
#[track_caller]
pub fn assert_printable(text: &str) {
    for line in text.split('\n') {
        assert_eq!(printable(line), line);
    }
}

/// The value, once stored, opens as itself.
#[track_caller]
pub fn assert_reopens<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let stored = serde_json::to_string(value).unwrap();
    let reopened: T = serde_json::from_str(&stored).unwrap_or_else(|e| panic!("{e} in {stored}"));
    assert_eq!(&reopened, value);
}

/// Uses a roll in every way that a caller can.
pub fn check_roll(roll: &Roll) {
    assert!(roll.dice().range().contains(&roll.total()), "{roll}");
    assert!(roll.throws().map(|throw| throw.face()).eq(roll.faces()), "{roll}");
    assert_reopens(roll);

    let line = roll.to_string();
    assert_eq!(printable(&line), line);
    let length = 40;
    let short = roll.text_within(length);
    assert!(short.encode_utf16().count() <= length, "{short}");
    assert_eq!(short == line, line.encode_utf16().count() <= length, "{short}");

    let mask: Vec<_> = (0..roll.faces().len()).map(|die| die % 2 == 0).collect();
    if let Ok(hold) = roll.hold(&mask) {
        let again = hold.roll(&mut evenhand_dice::Sfc32::from_text("hold"));
        assert!(again.faces().step_by(2).eq(roll.faces().step_by(2)), "{roll}");
        assert!(roll.dice().range().contains(&again.total()), "{again}");
    }
}
