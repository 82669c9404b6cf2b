//! `evenhand verify rolls`: its options, exit codes and wording. The audit itself is tested with
//! the records library.

mod common;

use common::{Run, command, evenhand};
use serde_json::{Value, json};

fn export(args: &[&str]) -> String {
    let run = evenhand(&[&["roll"], args].concat(), "");
    assert_eq!(run.code, 0, "{run}");
    run.stdout
}

fn verify(file: impl AsRef<[u8]>, args: &[&str]) -> Run {
    evenhand(&[&["verify", "rolls", "-"], args].concat(), file)
}

/// `differs_at` is the place of the first roll that differs or cannot be recomputed.
#[track_caller]
fn check(file: impl AsRef<[u8]>, args: &[&str], checked: usize, differs_at: Option<usize>) {
    let run = verify(file, &[args, &["--json"]].concat());
    let report = run.json();
    let found = (run.code, &report["ok"], &report["checked"], &report["firstDifference"]["roll"]);
    let is_ok = differs_at.is_none() && checked > 0;
    assert_eq!(
        found,
        (i32::from(!is_ok), &json!(is_ok), &json!(checked), &json!(differs_at)),
        "{run}"
    );
}

fn rolls(args: &[&str]) -> Vec<Value> {
    let mut document: Value = serde_json::from_str(&export(&[&["--json"], args].concat())).unwrap();
    serde_json::from_value(document["rolls"].take()).unwrap()
}

fn document(rolls: &[Value]) -> String {
    json!({"format": 1, "rolls": rolls}).to_string()
}

#[test]
fn stored_exports_always_open() {
    check(include_bytes!("stored/rolls-1.json"), &[], 6, None);
    check(include_bytes!("stored/rolls-1.csv"), &[], 6, None);
    check(include_bytes!("stored/rolls-1-held.csv"), &["--trust-holds"], 2, None);
    check(include_bytes!("stored/rolls-1.jsonl"), &[], 4, None);
    // These hold notation that is refused when a person types it.
    check(include_bytes!("stored/rolls-1-doubtful.csv"), &[], 6, None);
    check(include_bytes!("stored/rolls-1-doubtful.jsonl"), &[], 6, None);
}

#[test]
fn what_the_command_exports_verifies() {
    for form in ["--json", "--jsonl", "--csv"] {
        let file = export(&["6#4d6dl1", "d20", "--times", "2", "--seed", "a", form]);
        check(&file, &["--seed", "a"], 4, None);
        assert!(verify(&file, &["--seed", "a"]).stdout.starts_with("ok: 4 rolls"));
        assert!(verify(&file, &[]).stdout.starts_with("consistent: 4 rolls"));
        check(export(&["6#d20", "6#d20", "--times", "1", "--seed", "a", form]), &[], 2, None);
    }
}

#[test]
fn nothing_is_taken_on_trust_without_its_option() {
    let held = export(&["3#5d6", "--hold", "6,_,_,4,_", "-s", "a", "--csv"]);
    check(&held, &[], 0, Some(1));
    check(&held, &["--trust-holds"], 3, None);

    let mixed = document(
        &[rolls(&["d1"]), rolls(&["4d20", "-s", "a"]), rolls(&["4d20", "-s", "a"])].concat(),
    );
    check(&mixed, &["--seed", "a"], 1, Some(3));
    check(&mixed, &["--seed", "a", "--allow-restarts"], 2, Some(1));
    check(&mixed, &["--only-seed", "a"], 1, Some(3));
    check(&mixed, &["--only-seed", "a", "--allow-restarts"], 2, None);
}

#[test]
fn a_closed_pipe_does_not_hide_a_difference() {
    let mut child = command(&["verify", "rolls", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(
        &mut child.stdin.take().unwrap(),
        b"notation,total,faces,seed\nd6,6,6,table\n",
    )
    .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn reports() {
    let csv = |rows: &str| format!("notation,total,faces,seed,held,dice\n{rows}");
    let mut forged = rolls(&["2d20kh1", "-s", "table"]);
    forged[0]["dice"][1]["face"] = json!(20);
    let files = [
        csv("2d6,7,6 1,table,1"),
        csv("2d6,3,1 2,table\n2d6,10,4 6,table"),
        csv("2d20,31,19 12,table\n2d20,31,19 12,table"),
        csv("2d6,3,1 2,table\n2d6,13,6 7,other"),
        csv("2d6,12,6 6,7"),
        csv("2d6,12,6 6,table"),
        format!("2d6,12,6 6,table\n{}", csv("2d6,3,1 2,table")),
        csv("2d20,31,19 12,table "),
        csv("2d6, 3, 1 2, table"),
        csv("2d6,4,1 2,table"),
        csv("2d6,,1 2,table"),
        csv("2d6,3,1 2,table,,6 6"),
        csv("2d6\u{1b},3,1 2,table"),
        csv("2d6k,3,1 2,table,1"),
        csv("2d6,3,1 2,"),
        csv("2d6,3,1 two,table"),
        csv("2d6,3,1 2,table,3"),
        document(&forged),
        r#"{"format": 2, "rolls": []}"#.to_owned(),
        r#"{"rolls": [], "rolls": []}"#.to_owned(),
        "{\"rolls\": [\n{\"notation\": \"d6\"}]}".to_owned(),
        "{}".to_owned(),
        String::new(),
    ];
    insta::assert_snapshot!(files.map(|file| verify(file, &[]).to_string()).join("\n\n"));
}
