//! Writing exports.

use std::io::ErrorKind;

use evenhand_records::rolls::{AuditError, Refusal};

use super::*;

fn dice(notation: &str) -> Dice {
    notation.parse().unwrap()
}

fn refusal() -> Refusal {
    Refusal::of_notation("2d6k3", &"2d6k3".parse::<Dice>().unwrap_err())
}

#[test]
fn a_history_keeps_each_rolls_time_seed_and_hold() {
    let (mut a, mut b) = (Sfc32::from_text("a"), Sfc32::from_text("b"));
    let first = dice("5d6").roll(&mut a);
    let held = first.hold(&[true, false, false, true, false]).unwrap().roll(&mut a);
    let history = [(AT, "a", first), (AT + 7, "b", dice("d20").roll(&mut b)), (AT + 9, "a", held)];
    let [mut json, mut lines, mut table] = [const { Vec::new() }; 3];
    let csv = Export::csv(&mut table, Destination::File).unwrap();
    for mut export in [Export::json(&mut json), Export::json_lines(&mut lines), csv] {
        for (at, seed, roll) in &history {
            export.write(Occasion { at: *at, seed: Some(seed) }, [roll]).unwrap();
            export.end_line().unwrap();
        }
        export.finish().unwrap();
    }
    for file in [&json, &lines, &table] {
        let verdict = verdict(file);
        assert_passes(&verdict, 3);
        assert_eq!((verdict.seed_count, verdict.held_faces), (2, 2));
    }
    let last = &serde_json::from_slice::<Value>(&json).unwrap()["rolls"][2];
    assert_eq!([&last["id"], &last["time"]], ["mye945wp-3", "2027-01-02T10:00:46.825Z"]);
}

#[test]
fn a_document_is_laid_out_as_json_libraries_do() {
    let mut file = Vec::new();
    Export::json(&mut file).finish().unwrap();
    let generator = concat!("evenhand ", env!("CARGO_PKG_VERSION"));
    let empty =
        format!("{{\n  \"format\": 1,\n  \"generator\": \"{generator}\",\n  \"rolls\": []\n}}\n");
    assert_eq!(String::from_utf8(file).unwrap(), empty);

    let mut file = Vec::new();
    let mut export = Export::json(&mut file);
    export.refuse(&refusal());
    write(export, "table", &["2#d6"]);
    insta::assert_snapshot!(String::from_utf8(file).unwrap().replace(generator, "evenhand"));
}

#[test]
fn each_line_has_its_own_rolls_and_refusals() {
    let mut file = Vec::new();
    let mut export = Export::json_lines(&mut file);
    export.refuse(&refusal());
    export.end_line().unwrap();
    export.end_line().unwrap();
    write(export, "table", &["2#d6", "d8"]);
    let count = |list: &Value| list.as_array().map(Vec::len);
    let lines = str::from_utf8(&file).unwrap().lines().map(|line| line.parse::<Value>().unwrap());
    let counts: Vec<_> =
        lines.map(|line| (count(&line["rolls"]), count(&line["errors"]))).collect();
    assert_eq!(counts, [(Some(0), Some(1)), (Some(0), None), (Some(3), None)]);
}

#[test]
fn refusals_past_the_limit_of_memory_are_counted() {
    let (mut file, long) = (Vec::new(), Refusal::of_input(&"x".repeat(1 << 20), "shape", "no"));
    let mut export = Export::json(&mut file);
    (0..20).for_each(|_| export.refuse(&long));
    export.finish().unwrap();
    let document: Value = serde_json::from_slice(&file).unwrap();
    assert_eq!(
        (document["errors"].as_array().unwrap().len(), &document["moreErrors"]),
        (8, &json!(12))
    );
}

#[test]
fn a_set_of_mixed_dice_or_a_time_out_of_range_is_refused() {
    let mut stream = Sfc32::from_text("table");
    let mixed = ["d6", "d8"].map(|notation| dice(notation).roll(&mut stream));
    for (at, rolls, cause) in
        [(AT, &mixed[..], "different dice"), (i64::MAX, &mixed[..1], "out of range")]
    {
        let error = Export::json(Vec::new()).write(Occasion { at, seed: None }, rolls).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn results_can_be_kept_and_sent_to_other_threads() {
    fn assert_owned<T: Send + Sync + 'static>() {}
    assert_owned::<(Verdict, AuditError, AuditOptions, Refusal, Export<Vec<u8>>)>();
}
