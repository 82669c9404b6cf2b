//! `check` tells what a file is, and passes what the command passes.
#![cfg(feature = "files")]

use std::ops::ControlFlow;

use evenhand_api::{CheckOptions, Outcome, Result, Verdict, check};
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
