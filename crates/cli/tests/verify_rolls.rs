//! `evenhand verify rolls`: honest exports pass, and any other is caught at its place.

mod common;

use common::{Run, command, evenhand};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const ROLLS: [&str; 9] = [
    "d1000",
    "4d6dl1",
    "3d6!ro",
    "-3dF",
    "2#3d20[a]+d8",
    "5d10>7f1 # =x",
    "4d[a,-b,c]",
    "3d6{6:3}",
    "floor(4d20u/2)",
];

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
}

#[test]
fn each_seed_has_a_stream_and_held_dice_take_nothing_from_it() {
    let (a, b) =
        (rolls(&["3#5d6", "--hold", "6,_,_,4,_", "-s", "a"]), rolls(&["3#d20", "-s", "b"]));
    let interleaved: Vec<_> = a.into_iter().zip(b).flat_map(<[_; 2]>::from).collect();
    check(document(&interleaved), &[], 6, None);
    check(export(&["3#5d6", "--hold", "6,_,_,4,_", "-s", "a", "--csv"]), &[], 3, None);
}

#[test]
fn a_seed_in_doubt_is_never_guessed() {
    for seed in ["", "=a", "'=a"] {
        let file = export(&["9d20", "--csv", "--seed", seed]);
        check(&file, &[], 0, Some(1));
        check(&file, &["--seed", seed], 1, None);
        check(&file, &["--seed", "other"], 0, Some(1));
        check(export(&["9d20", "--json", "--seed", seed]), &[], 1, None);
    }
    for seed in ["'a", " a, \"b\"\n", "-3"] {
        check(export(&["9d20", "--csv", "--seed", seed]), &[], 1, None);
    }
    let mixed = [rolls(&["d1"]), rolls(&["d6", "-s", "a"])].concat();
    check(document(&mixed), &["--seed", "a"], 1, Some(1));
}

#[test]
fn a_sides_own_apostrophe_is_not_an_escape() {
    check(export(&["9#d['-a,@b]", "-s", "t", "--csv"]), &[], 9, None);
}

#[test]
fn nothing_never_passes() {
    check(document(&[]), &[], 0, None);
    check("notation,total,faces\n", &[], 0, None);
}

#[test]
fn a_spreadsheets_export_reads_the_same() {
    let file = "Friday's game\n\n Notation ;Total;FACES;Seed\n2d20kh1+5; 24,00 ;19  12;table\n;;;\n1d6;1;1;table\n";
    check(file, &[], 2, None);
    check(
        [0xFEFF]
            .into_iter()
            .chain(file.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
        &[],
        2,
        None,
    );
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
        csv("2d6,3,1 2,table\n2d6,3,1 2,table"),
        csv("2d6,12,6 6,table"),
        csv("2d6,3,1 2,table "),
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

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::with_cases(24)
    })]

    #[test]
    fn any_change_is_caught_at_its_place(seed in "[a-z🎲]{1,5}", inputs in Just(ROLLS).prop_shuffle(), at in 0..9usize, face: prop::sample::Index) {
        let args = [&["--seed", &seed], &inputs[..]].concat();
        let (honest, table) = (rolls(&args), export(&[&args[..], &["--csv"]].concat()));
        check(document(&honest), &[], 10, None);
        check(&table, &[], 10, None);

        let caught = |change: &dyn Fn(&mut Vec<Value>)| {
            let mut rolls = honest.clone();
            change(&mut rolls);
            check(document(&rolls), &[], at, Some(at + 1));
        };
        let face = face.index(honest[at]["faces"].as_array().unwrap().len());
        let bump = |number: &mut Value| *number = json!(number.as_i64().unwrap() + 1);
        caught(&|rolls| bump(&mut rolls[at]["faces"][face]));
        caught(&|rolls| bump(&mut rolls[at]["dice"][face]["face"]));
        caught(&|rolls| bump(&mut rolls[at]["total"]));
        caught(&|rolls| rolls[at]["kept"][face] = json!(rolls[at]["kept"][face] == false));
        caught(&|rolls| drop(rolls.remove(at)));
        caught(&|rolls| rolls.swap(at, at + 1));
        let mut rows: Vec<_> = table.lines().collect();
        rows.remove(at + 1);
        check(rows.join("\n"), &[], at, Some(at + 1));
    }
}
