//! `evenhand verify port`. The checking itself is tested with `evenhand-vectors`.

mod common;

use common::{Run, evenhand, evenhand_with_files};
use insta::assert_snapshot;
use serde_json::json;

/// A wrong call, then a wrong word below it, a right case, and one outside the contracts.
const MIXED: &str = r#"{"cases": {
 "sequence_n4_seed0": {"players": 4, "seed": 0, "calls": [{"index": 0, "caller": "p2", "receiver": "p1"}]},
 "prng_seed_1": {"seed": 1, "uint32": [-1601705229]},
 "shuffle_seed_0": {"seed": 0, "input": ["a", "b", "c", "d"], "output": ["d", "c", "a", "b"]},
 "seed_commitment": {"seed": 1, "salt": "00", "commitment": "ff"}
}}"#;

fn verify(file: &str, options: &[&str]) -> Run {
    evenhand(&[&["verify", "port", "-"], options].concat(), file)
}

#[test]
fn our_own_files_pass() {
    for file in evenhand_vectors::generate() {
        let run = verify(file.text(), &["--json"]);
        let found = json!([run.code, run.json()["ok"], run.json()["firstDifference"]]);
        assert_eq!(found, json!([0, true, null]), "{run}");
    }
}

#[test]
fn text_leads_with_the_lowest_layer() {
    assert_snapshot!(verify(MIXED, &[]), @r#"
    FAILED: 2 of 3 cases differ, 1 skipped

    lowest layer that differs: stream
      case prng_seed_1, line 3
      uint32[0]: expected 2693262067, found -1601705229
      likely bug: SignedOutput. A word is left as a signed 32-bit number. Read its bits as unsigned.

    stream     0 of 1 agree
    shuffle    1 of 1 agree
    circle     0 of 1 agree

    other differences:
      sequence_n4_seed0, line 2: calls[0].index: expected 1, found 0 (likely IndexFromZero)

    skipped:
      seed_commitment: outside the two contracts
    [exit 1]
    "#);
}

#[test]
fn json_and_csv_list_everything() {
    let run = verify(MIXED, &["--json"]);
    let (report, first) = (run.json(), &run.json()["firstDifference"]);
    assert_eq!(json!([run.code, report["ok"], report["checked"]]), json!([1, false, 3]));
    let found = json!([first["case"], first["layer"], first["line"], first["likelyBug"]["flag"]]);
    assert_eq!(found, json!(["prng_seed_1", "stream", 3, "SignedOutput"]));
    assert_eq!(report["skipped"][0]["name"], "seed_commitment");
    assert_snapshot!(verify(MIXED, &["--csv"]).to_string().replace("\r\n", "\n"), @r#"
    result,layer,count,case,line,detail,likely_bug
    differs,stream,1,prng_seed_1,3,"uint32[0]: expected 2693262067, found -1601705229",SignedOutput
    differs,circle,1,sequence_n4_seed0,2,"calls[0].index: expected 1, found 0",IndexFromZero
    skipped,,1,seed_commitment,,outside the two contracts,
    agrees,stream,0,,,,
    agrees,shuffle,1,,,,
    agrees,circle,0,,,,
    [exit 1]
    "#);
}

#[test]
fn skipped_cases_do_not_fail_but_cannot_pass_alone() {
    let lot = r#""lot": {"admit": 0}"#;
    let with_case =
        format!(r#"{{"cases": {{{lot}, "a": {{"seed": 0, "uint32": [1144304738]}}}}}}"#);
    assert_eq!(verify(&with_case, &[]).code, 0);
    assert_snapshot!(verify(&format!(r#"{{"cases": {{{lot}}}}}"#), &[]), @r#"
    FAILED: nothing to check, 1 skipped

    skipped:
      lot: outside the two contracts
    [exit 1]
    "#);
}

#[test]
fn a_file_that_cannot_be_used_exits_2() {
    let run =
        |text: &[u8]| evenhand_with_files(&["verify", "port", "a.json"], "", &[("a.json", text)]);
    assert_snapshot!(run(b"{\n  \"rolls\": [NaN]\n}"), @r#"
    evenhand: a.json: line 2, column 13: this is not JSON: expected value
    [exit 2]
    "#);
    assert_snapshot!(run(&vec![b' '; 33 << 20]), @r#"
    evenhand: a.json: the file is larger than the limit of 32 MiB
    [exit 2]
    "#);
}

#[test]
fn the_file_s_text_stays_text() {
    let file = r#"{"cases": {"\u009b2J": {"admit": 0}},
        "rolls": [{"id": "=\u001b[2J\n", "notation": "\u202ed6\u0007", "seed": "\ud83c"}]}"#;
    for options in [&[][..], &["--json"]] {
        let run = verify(file, options);
        let is_obeyed = |c: char| c != '\n' && c.is_control() || c == '\u{202e}';
        assert!(run.code == 1 && !run.to_string().contains(is_obeyed), "{run:?}");
    }
    assert!(verify(file, &["--csv"]).stdout.contains("\"'="));
}
