//! `check` tells what a file is, and passes what the command passes.
#![cfg(feature = "files")]

use std::ops::ControlFlow;

use evenhand_api::{CheckOptions, Need, Outcome, Result, Verdict, check};
use serde_json::{Value, json};

fn checked(file: &str, options: Value) -> Result<Verdict> {
    let options: CheckOptions = serde_json::from_value(options).unwrap();
    check(file.as_bytes(), options, &mut |_| ControlFlow::Continue(()))
}

#[track_caller]
fn expect(file: &str, options: Value, sort: &str, outcome: Outcome) {
    let verdict = checked(file, options).unwrap();
    assert_eq!((json!(verdict)["sort"].as_str(), verdict.outcome), (Some(sort), outcome));
}

#[test]
fn a_title_or_another_column_does_not_change_the_sort() {
    let export = "Receiver\nnotation,total,faces\n1d20,19,19\n";
    expect(export, json!({"seed": "table"}), "rolls", Outcome::Ok);
    let declared = json!({"seed": "0", "players": ["A", "B", "C", "D"]});
    for log in ["Faces\n\nnotes\ncaller,receiver\nC,B\n", "faces,caller,receiver\nglad,C,B\n"] {
        expect(log, declared.clone(), "calls", Outcome::Ok);
    }
}

#[test]
fn the_sort_can_be_overruled() {
    let export = r#"{"calls": 3, "rolls": [{"notation": "1d20", "total": 19, "faces": [19]}]}"#;
    assert!(checked(export, json!({"seed": "table"})).is_err());
    expect(export, json!({"seed": "table", "sort": "rolls"}), "rolls", Outcome::Ok);
}

#[test]
fn rolls_with_no_seed_are_neither_passed_nor_called_false() {
    let export = "notation,total,faces,seed\n1d20,19,19,table\n1d20,3,3,\n";
    expect(export, json!({}), "rolls", Outcome::Unconfirmed);
    expect(&export.replace("19", "20"), json!({}), "rolls", Outcome::Differs);
}

#[test]
fn a_declared_seed_is_held_only_to_the_rolls_that_name_it() {
    let (named, declared) = ("1d20,19,19,table\n1d20,12,12,table\n", json!({"seed": "table"}));
    // The first of these is what the declared seed gives, by luck.
    for other in ["1d20,19,19,\n", "1d20,3,3,\n", "1d20,3,3,other\n"] {
        for rows in [format!("{other}{named}"), format!("{named}{other}")] {
            let export = format!("notation,total,faces,seed\n{rows}");
            let verdict = json!(checked(&export, declared.clone()).unwrap());
            let counts = (&verdict["report"]["checked"], &verdict["report"]["unseeded"]);
            assert_eq!(
                (&verdict["outcome"], counts),
                (&json!("unconfirmed"), (&json!(2), &json!(1)))
            );
            expect(&export.replace("12", "20"), declared.clone(), "rolls", Outcome::Differs);
        }
    }
}

#[test]
fn what_would_settle_a_verdict_is_named() {
    let needs = |file: &str, options| checked(file, options).unwrap().needs;
    let export = "notation,total,faces\n1d20,19,19\n";
    assert_eq!(needs(export, json!({})), Some(Need::Seed));
    assert_eq!(needs(export, json!({"seed": "wrong"})), None);

    let (log, players) = ("caller,receiver\nA,A\n", json!(["A", "B", "C", "D"]));
    let code = |options| checked(log, options).unwrap_err().code.unwrap();
    assert_eq!([code(json!({})), code(json!({"players": players}))], ["players", "seed"]);
    assert_eq!(needs(log, json!({"seed": "0", "players": players})), Some(Need::Format));
    assert_eq!(needs(log, json!({"seed": "0", "players": players, "format": "call"})), None);
}
