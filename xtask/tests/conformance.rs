//! `cargo xtask conformance`, and the published files themselves.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const FILES: [&str; 3] = ["dice.json", "everyday.json", "caller.json"];

fn published(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../conformance").join(name)
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&fs::read(published(name)).unwrap()).unwrap()
}

/// Whether the task succeeds on a folder, and all that it prints.
fn conformance(folder: &Path, args: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command.args(["conformance", "--dir"]).arg(folder).args(args).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn expect(folder: &TempDir, args: &[&str], succeeds: bool, said: &[&str]) {
    let (succeeded, text) = conformance(folder.path(), args);
    assert_eq!(succeeded, succeeds, "{text}");
    said.iter().for_each(|said| assert!(text.contains(said), "no {said:?} in {text}"));
}

/// A copy of the published files, with `dice.json` edited.
fn copy_with(edit: impl FnOnce(&mut Value)) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in FILES {
        fs::copy(published(name), folder.path().join(name)).unwrap();
    }
    let mut dice = read("dice.json");
    edit(&mut dice);
    fs::write(folder.path().join("dice.json"), dice.to_string()).unwrap();
    folder
}

fn is_restored(folder: &TempDir) -> bool {
    FILES
        .iter()
        .all(|name| fs::read(folder.path().join(name)).ok() == fs::read(published(name)).ok())
}

#[test]
fn the_published_files_are_up_to_date() {
    let (succeeded, text) = conformance(&published(""), &[]);
    assert!(succeeded, "{text}");
}

#[test]
fn a_changed_or_lost_case_needs_the_second_flag() {
    let folder = copy_with(|dice| {
        dice["rolls"][0]["total"] = json!(8);
        dice["rolls"][1]["id"] = json!("roll_retired");
    });
    let said = [
        "roll_one_die: total: expected 7, found 8",
        "roll_retired: is no longer generated",
        "--write --allow-breaking",
    ];
    expect(&folder, &[], false, &said);
    expect(&folder, &["--write"], false, &said);
    assert!(!is_restored(&folder));
    expect(&folder, &["--write", "--allow-breaking"], true, &["dice.json: written"]);
    assert!(is_restored(&folder));
}

#[test]
fn new_cases_files_and_flags_need_only_write() {
    let folder = copy_with(|dice| {
        dice["rolls"][0]["flags"] = json!([]);
        dice["rolls"].as_array_mut().unwrap().remove(1);
    });
    fs::remove_file(folder.path().join("caller.json")).unwrap();
    let said = ["roll_one_die: flags[0]", "roll_bonus: is new", "caller.json: missing", "--write`"];
    expect(&folder, &[], false, &said);
    expect(&folder, &["--write"], true, &[]);
    assert!(is_restored(&folder));
}

#[test]
fn a_damaged_file_is_not_overwritten_lightly() {
    let folder = copy_with(|_| {});
    let (path, damaged) = (folder.path().join("caller.json"), "{\n<<<<<<<");
    fs::write(&path, damaged).unwrap();
    expect(&folder, &["--write"], false, &["line 2, column 1", "the layout or the notes differ"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
}

#[test]
fn an_outside_file_that_differs_fails_the_task() {
    let folder = copy_with(|dice| dice["set"]["sum"] = json!(0));
    let outside = folder.path().join("dice.json");
    let (succeeded, text) = conformance(&published(""), &[outside.to_str().unwrap()]);
    assert!(!succeeded && text.contains("case set_abilities"), "{text}");
}

#[test]
fn the_files_follow_the_schema() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:evenhand:vectors", read("schema.json")).unwrap();
    let schema = compiler.compile("urn:evenhand:vectors", &mut schemas).unwrap();
    for name in FILES {
        schemas.validate(&read(name), schema).unwrap_or_else(|error| panic!("{name}: {error:#}"));
    }
    for (name, case, field, value) in [
        ("dice.json", "/rolls/0", "totals", json!(1)),
        ("dice.json", "/odds/0", "outcomes", json!(8)),
        ("caller.json", "/cases/prng_seed_0", "seed", json!(-1)),
        ("caller.json", "/circles/0/calls/0", "roundStart", json!(null)),
    ] {
        let mut file = read(name);
        file.pointer_mut(case).unwrap()[field] = value;
        assert!(schemas.validate(&file, schema).is_err(), "{case}/{field}");
    }
}

#[test]
fn the_dice_cases_reach_what_their_ids_promise() {
    let dice = read("dice.json");
    let refusals = dice["notation"]["refuses"].as_array().unwrap();
    let mut problems: Vec<_> = refusals.iter().map(|c| c["problem"].as_str().unwrap()).collect();
    for (case, problem) in refusals.iter().zip(&problems) {
        assert!(case["id"].as_str().unwrap().starts_with(&format!("refuse_{problem}")), "{case}");
    }
    problems.dedup();
    assert_eq!(problems.len(), 20);

    let rolls = dice["rolls"].as_array().unwrap();
    let roll = |id: &str| rolls.iter().find(|case| case["id"] == id).unwrap();
    for (id, pointer, expected) in [
        ("roll_reject_d20", "/total", json!(6)),
        ("roll_reject_d1000", "/total", json!(778)),
        (
            "roll_reroll_cap",
            "/dice/10",
            json!({"face": 1, "status": "kept", "exploded": false, "die": 0}),
        ),
        (
            "roll_explode_cap",
            "/dice/10",
            json!({"face": 2, "status": "kept", "exploded": false, "die": 0}),
        ),
        ("roll_penetrate_to_zero", "/dice/1/value", json!(0)),
        ("roll_failures", "/dice/0/counts", json!(-1)),
        ("roll_marks", "/dice/1/critical", json!("failure")),
        (
            "roll_keep_by_face",
            "/dice/1",
            json!({"face": 4, "status": "kept", "exploded": false, "die": 1, "value": 7}),
        ),
        ("roll_round_negative_half", "/total", json!(-2)),
    ] {
        assert_eq!(roll(id).pointer(pointer), Some(&expected), "{id}");
    }
}
