//! Files as ports really write them, and as they should not.

use evenhand_vectors::{Bug, Layer, check, is_section};

fn case(fields: &str) -> String {
    format!(r#"{{"cases": {{"it": {{{fields}}}}}}}"#)
}

const D20: &str = r#""notation": "1d20", "seed": "table", "faces": [19], "kept": [true],
    "total": 19, "dice": [{"face": 19, "status": "kept", "exploded": false, "die": 0}]"#;
const CALL: &str = r#""calls": [{"index": 1, "caller": "p2", "receiver": "p1"}]"#;

#[track_caller]
fn assert_agrees(fields: &str) {
    let report = check(&case(fields)).unwrap();
    assert!(report.ok() && report.skipped().is_empty(), "{fields}\n{report}");
}

#[track_caller]
fn assert_differs(fields: &str, layer: Layer, detail: &str) {
    let report = check(&case(fields)).unwrap();
    let [found] = report.differences() else { panic!("{fields}\n{report}") };
    assert_eq!((found.case(), found.layer()), ("it", layer), "{report}");
    assert!(found.detail().contains(detail) && !report.ok(), "{report}");
}

#[test]
fn the_sections_of_our_files_are_known() {
    assert!(["random", "notation", "everyday", "cases", "rolls"].into_iter().all(is_section));
    assert!(!["format", "flags", "session"].into_iter().any(is_section));
}

#[test]
fn other_spellings_of_right_values_agree() {
    for fields in [
        r#""seed": 0.0, "uint32": [1144304738.0, 1.416247E6]"#,
        r#""seed": -1, "uint32": [3850105811]"#,
        r#""seed": 0, "uint32": [1144304738], "scaled": [0.26642920868471265]"#,
        r#""seed": 0, "uint32": [1144304738], "doubles": [0.2664292086847126]"#,
        r#""seed": 0, "input": [1, 2, 3, 4], "output": [4, 3, 1, 2]"#,
        r#""seed": "t\u0061ble", "uint32": [2005349058], "below": [{"values": [18], "n": 20}]"#,
        &format!(r#""players": 4, "seed": 0, {CALL}"#),
        &format!(r#""players": 4, "seed": 0, "format": null, "level": 2, {CALL}"#),
        r#""players": 3, "seed": 0, "calls": []"#,
        r#""seed": 0, "steps": [{"setMembers": ["a"], "why": "alone"}, {"take": 1}],
           "turns": [{"id": "a", "roundStart": true}]"#,
        D20,
        r#""text": "d6 # é", "written": "1d6 # \u00e9""#,
        r#""notation": "2d2", "min": 2, "max": 4, "outcomes": "12", "counts": ["3", "6", "3"]"#,
        r#""notation": "d[0,0,2,2]", "min": 0, "max": 2, "outcomes": "2", "counts": ["1", "0", "1"]"#,
        r#""notation": "d3", "min": 1, "max": 3,
           "probabilities": [0.333333333333, 0.3333333333333333, 0.333333333334]"#,
    ] {
        assert_agrees(fields);
    }
}

#[test]
fn a_port_may_give_its_lower_layers_alone() {
    #[track_caller]
    fn check_part(fields: &str, layers: &[Layer], missing: &[&str]) {
        let report = check(&case(fields)).unwrap();
        assert!(report.ok(), "{report}");
        assert_eq!(report.layers().iter().map(|it| it.layer()).collect::<Vec<_>>(), layers);
        assert_eq!(report.skipped().iter().map(|it| it.name()).collect::<Vec<_>>(), missing);
    }
    check_part(r#""seed": "table", "uint32": [2005349058]"#, &[Layer::Stream], &["below"]);
    check_part(
        r#""seed": "table", "below": [{"n": 20, "values": [18]}]"#,
        &[Layer::Pick],
        &["uint32"],
    );
    let faces = r#""notation": "1d20", "seed": "table", "faces": [19], "total": 19"#;
    check_part(faces, &[Layer::Roll], &["dice", "kept"]);
    check_part(r#""notation": "d2", "min": 1, "max": 2"#, &[Layer::Odds], &["probabilities"]);
}

/// Every public type can be sent to another thread, or this does not compile.
const _: () = {
    use evenhand_vectors::{Change, Difference, FileError, Report, Skipped, Tally, VectorFile};
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(
        Bug,
        Change,
        Difference,
        FileError,
        Layer,
        Report,
        Skipped,
        Tally,
        VectorFile,
    )>();
};

#[test]
fn an_over_long_text_may_be_cut_inside_a_character() {
    let (start, rest) = ("x".repeat(15), "🎲".repeat(200));
    for cut in ["", r"\ud83c"] {
        let part = format!("{start}{cut}…");
        assert_agrees(&format!(r#""text": "{start}{rest}", "problem": "shape", "part": "{part}""#));
    }
}

#[test]
fn what_is_missing_empty_mistyped_or_misspelt_differs() {
    let odds = |rest| format!(r#""notation": "d2", "min": 1, "max": 2{rest}"#);
    let relay = |rest| format!(r#""players": 4, "seed": 0, {rest}, {CALL}"#);
    for (fields, layer, detail) in [
        (
            r#""seed": 0, "uint32": []"#,
            Layer::Stream,
            "uint32[0]: expected 1144304738, found nothing",
        ),
        (r#""seed": 0, "uint32": null"#, Layer::Stream, "found null"),
        (r#""seed": 0, "uint32": ["1144304738"]"#, Layer::Stream, "found \"1144304738\""),
        (r#""seed": 0, "uint32": [1144304738.5]"#, Layer::Stream, "found 1144304738.5"),
        (r#""seed": 0, "uint32": [1144304738], "floats": []"#, Layer::Stream, "floats[0]"),
        (
            r#""seed": 0, "uint32": [1144304738], "floats": [0.2664292086]"#,
            Layer::Stream,
            "floats[0]",
        ),
        (r#""uint32": [1144304738]"#, Layer::Stream, "missing field `seed`"),
        (r#""seed": 4294967296, "uint32": [1144304738]"#, Layer::Stream, "seed: expected a 32-bit"),
        (r#""seed": "table", "uint32": [2005349058], "below": []"#, Layer::Pick, "below[0]"),
        (r#""notation": "1d20", "seed": "table""#, Layer::Roll, "faces: expected [19]"),
        (r#""notation": "1d20", "seed": "table", "total": 18"#, Layer::Roll, "total: expected 19"),
        (r#""seed": "table", "uint32": [1], "below": []"#, Layer::Stream, "uint32[0]"),
        (r#""seed": "", "uint32": [1], "below": [{"n": 0}]"#, Layer::Pick, "n is 0"),
        (r#""seed": 0, "input": [], "output": []"#, Layer::Shuffle, "at least one item"),
        (r#""seed": 0, "steps": [], "turns": []"#, Layer::Bag, "takes nothing"),
        (r#""seed": 0, "steps": [{"take": 1}], "turns": []"#, Layer::Bag, "empty bag"),
        (r#""seed": 0, "roster": ["a", "a"], "count": 1"#, Layer::Bag, "twice"),
        (r#""players": 4, "seed": 0, "calls": []"#, Layer::Circle, "calls[0]"),
        (r#""players": 3, "seed": 0"#, Layer::Circle, "calls: expected [], found nothing"),
        (&relay(r#""count": 2"#), Layer::Circle, "calls[1]"),
        (&relay(r#""roundStarts": true"#), Layer::Circle, "calls[0].roundStart"),
        (&relay(r#""calls_per_caller": 3"#), Layer::Circle, "is it callsPerCaller?"),
        (&relay(r#""format": "race""#), Layer::Circle, "relay, call or free"),
        (r#""text": "d1", "written": null"#, Layer::Notation, "refused (sides)"),
        (r#""text": "d6", "problem": "shape", "part": "d""#, Layer::Notation, "reads as 1d6"),
        (&D20.replace("total", "totl"), Layer::Roll, "is it total?"),
        (&D20.replace("\"die\": 0", "\"die\": 0, \"value\": null"), Layer::Roll, "dice[0].value"),
        (&odds(r#", "outcomes": "2""#), Layer::Odds, "counts: expected"),
        (&odds(r#", "outcomes": "0", "counts": ["0", "0"]"#), Layer::Odds, "outcomes"),
        (&odds(r#", "outcomes": "3", "counts": ["1", "1"]"#), Layer::Odds, "\"1/2 of outcomes\""),
        (&odds(r#", "outcomes": "2", "counts": [1, 1]"#), Layer::Odds, "counts[0]"),
        (&odds(r#", "probabilities": [0.5, 0.50000000001]"#), Layer::Odds, "probabilities[1]"),
    ] {
        assert_differs(fields, layer, detail);
    }
}

#[test]
fn a_small_file_cannot_ask_for_much_work() {
    let far = r#""from": 1e15, "calls": [{}]"#;
    for (fields, layer, detail) in [
        (r#""seed": 0, "count": 1e15, "uint32": [1144304738]"#, Layer::Stream, "uint32[1]"),
        (r#""seed": 0, "roster": ["a"], "count": 1e15, "turns": []"#, Layer::Bag, "turns[0]"),
        (r#""players": 4e9, "seed": 0, "calls": []"#, Layer::Circle, "at most 1000000"),
        (
            &format!(r#""players": 5, "seed": 0, "callsPerCaller": 3, {far}"#),
            Layer::Circle,
            "limit",
        ),
        (r#""notation": "1d1000000*1d1000", "min": 1, "counts": []"#, Layer::Odds, "budget"),
        (
            r#""notation": "1d2*1000000000", "min": 1000000000, "max": 2000000000, "probabilities": []"#,
            Layer::Odds,
            "prob",
        ),
    ] {
        assert_differs(fields, layer, detail);
    }
}

#[test]
fn a_case_under_a_misspelt_key_is_still_checked() {
    let wrong = D20.replace("\"total\": 19", "\"total\": 20");
    for (file, name) in [
        (format!(r#"{{"rolls": [{{{D20}}}], "Rols": [{{{wrong}}}]}}"#), "Rols[0]"),
        (r#"{"notation": {"read": [{"text": "d6", "written": "d6"}]}}"#.into(), "notation.read[0]"),
        (r#"{"cases": {"prng_seed_0": {"seed": 0, "unit32": [1]}}}"#.into(), "prng_seed_0"),
        (r#"{"case": {"prng_seed_0": {"seed": 0, "unit32": [1]}}}"#.into(), "case.prng_seed_0"),
        (format!(r#"{{"rolls": [{{{D20}}}], "held": null}}"#), "held"),
        (format!(r#"[{{{D20}}}, {{{wrong}}}]"#), "[1]"),
    ] {
        let report = check(&file).unwrap();
        assert_eq!(report.differences().iter().map(|d| d.case()).collect::<Vec<_>>(), [name]);
    }
}

#[test]
fn what_is_not_checked_is_shown_and_does_not_fail() {
    let file = format!(
        r#"{{"rolls": [{{{D20}, "at": 5}}], "odds": [], "games": [{{"name": "Yacht"}}],
            "cases": {{"lot": {{"roster": ["a"], "seed": 1, "admit": 1, "admitted": ["b"]}}}}}}"#
    );
    let report = check(&file).unwrap();
    let skipped: Vec<_> = report.skipped().iter().map(|skipped| skipped.name()).collect();
    assert_eq!((report.ok(), skipped), (true, vec!["odds", "games", "lot", "at"]));
}

#[test]
fn nothing_to_check_never_passes() {
    for file in
        ["{}", "[]", "7", r#"{"format": 1, "rolls": [], "cases": {}}"#, &case(r#""admit": 1"#)]
    {
        let report = check(file).unwrap();
        assert_eq!((report.ok(), report.checked()), (false, 0), "{file}");
    }
}

#[test]
fn an_unusable_file_is_refused_with_its_place() {
    for (file, expected) in [
        ("", "line 1, column 1: this is not JSON: EOF while parsing a value"),
        ("{\n \"é\": [1,]\n}", "line 2, column 10: this is not JSON: expected value"),
        ("{}\n{}", "line 2, column 1: this is not JSON: trailing characters"),
        (
            "{\"a\": {\"b\": 1,\n\"\\u0062\": 2}}",
            "line 2, column 11: the key \"b\" is in this object twice",
        ),
        (r#"{"format": 2}"#, "line 1, column 12: the file has format 2, and only 1 is known"),
        (
            &("[".repeat(9999) + &"]".repeat(9999)),
            "line 1, column 18: this is nested past the limit of 16 levels",
        ),
    ] {
        assert_eq!(check(file).unwrap_err().to_string(), expected);
    }
}

/// Each of these was written by a separate port in JavaScript, with inputs that our files lack.
#[test]
fn a_separate_port_agrees_and_its_bugs_are_named() {
    let report = check(include_str!("ported/right.json")).unwrap();
    assert!(report.ok() && report.skipped().is_empty(), "{report}");

    let report = check(include_str!("ported/wrong.json")).unwrap();
    let named: Vec<_> =
        report.differences().iter().map(|found| (found.layer(), found.likely_bug())).collect();
    let expected = [
        (Layer::SeedHash, Bug::Utf8Seed),
        (Layer::Stream, Bug::SignedShift),
        (Layer::Stream, Bug::SignedShift),
        (Layer::Stream, Bug::FloatMultiply),
        (Layer::Bag, Bug::SwapNotRotate),
    ];
    assert_eq!(named, expected.map(|(layer, bug)| (layer, Some(bug))));
}
