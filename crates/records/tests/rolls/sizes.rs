//! Files of hostile shapes and sizes are answered or refused.

use super::*;

#[test]
fn oversized_parts_of_a_roll_are_refused() {
    let json = |field: String| format!(r#"{{"rolls":[{{"notation":"d6","total":1,{field}}}]}}"#);
    let too_long = |name| format!("line 1: `{name}` is past the limit of size for one roll");
    assert_refused(
        json(format!(r#""faces":[1],"seed":"{}""#, "x".repeat(1 << 20))),
        &too_long("seed"),
    );
    let row = format!("notation,total,faces\nd6,1,{}", "1 ".repeat(1_300_001));
    assert_refused(row, "line 2: `faces` is past the limit of size for one roll");
}

#[test]
fn a_difference_stays_short_however_long_the_roll() {
    let mut long = rolls("table", &["5000d6"]);
    long[0]["terms"] = json!(vec![json!({"": 1}); 5000]);
    let terms = verdict(document(&long));
    long[0]["faces"][4000] = json!(7);
    let faces = verdict(document(&long));
    for (verdict, field) in [(terms, "terms"), (faces, "faces[4000]")] {
        assert!(json!(verdict).to_string().len() < 2000);
        assert_eq!(verdict.first_difference.unwrap().mismatch.unwrap().field, field);
    }
}

#[test]
fn seeds_past_those_reported_are_still_checked() {
    let d1000 = "d1000".parse::<Dice>().unwrap();
    let mut streams: Vec<_> = (0..600).map(|seed| Sfc32::from_text(&format!("s{seed}"))).collect();
    let mut rows = vec!["notation,total,faces,seed".to_owned()];
    for seed in (0..600).chain(0..600) {
        rows.push(format!("d1000,{0},{0},s{seed}", d1000.total(&mut streams[seed])));
    }
    let whole = verdict(rows.join("\n"));
    assert_passes(&whole, 1200);
    assert_eq!((whole.seed_count, whole.seeds.len()), (600, 500));

    rows[1151] = rows[551].clone();
    let replayed = verdict(rows.join("\n"));
    assert_eq!(replayed.first_difference.as_ref().map(|found| found.roll), Some(1151));
    assert_eq!(replayed.checked, 1199);
}

#[test]
fn a_roll_of_over_a_mebibyte_is_read_between_short_ones() {
    let mut file = Vec::new();
    write(Export::json(&mut file), "table", &["d6", "10000d6", "d6"]);
    assert!(file.len() > 1 << 20);
    assert_passes(&verdict(file), 3);
}

#[test]
fn notations_past_those_remembered_are_still_checked() {
    let notations: Vec<_> = (2..200).chain(2..200).map(|sides| format!("2d{sides}")).collect();
    let notations: Vec<_> = notations.iter().map(String::as_str).collect();
    assert_passes(&verdict(document(&rolls("table", &notations))), 396);
}
