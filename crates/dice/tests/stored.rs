//! Dice and rolls in JSON.

use evenhand_dice::{Dice, Roll, Sfc32};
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
        ("2d6", json!([2, 2]), 5, Value::Null, "`total`"),
        ("2d6", json!([2, 2]), 4, json!([true]), "the roll has 2 dice"),
    ] {
        assert!(open(notation, faces, total, held).unwrap_err().starts_with(cause), "{notation}");
    }
}
