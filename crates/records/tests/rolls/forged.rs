//! Files that must not pass, and parts that must be named as unchecked.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn table(rows: &str) -> String {
    format!("notation,total,faces,seed,held\n{rows}")
}

#[test]
fn a_held_face_is_what_the_same_dice_last_showed() {
    let unproved = |rows, roll| assert_fails(&verdict(table(rows)), roll, Cause::UnprovedHold);
    unproved("1d20,20,20,table,1", 1);
    unproved("1d20,19,19,table\n1d20,20,20,table,1", 2);
    unproved("1d20,19,19,table\n1d20,12,12,table\n1d20,19,19,table,1", 3);
    unproved("2d20,31,19 12,table\n2d20,31,12 19,table,1 2", 2);
    unproved("1d6,1,1,table\n1d8,1,1,table,1", 2);
    assert_passes(&verdict(table("2d6 # a,3,1 2,table\n1d6,1,1,table\n2d6 # b,7,5 2,table,2")), 3);

    let trusting = AuditOptions { trust_holds: true, ..AuditOptions::default() };
    let trusted = verdict_with(table("1d20,20,20,table,1"), &trusting);
    assert_passes(&trusted, 1);
    assert!(note(&trusted, NoteKind::HoldsOnTrust).contains("1 roll"));
}

#[test]
fn a_hold_rests_on_no_roll_that_was_passed_over() {
    let only = AuditOptions { seed: SeedChoice::Only("table".into()), ..AuditOptions::default() };
    for held in [19, 20] {
        let rows = format!("1d20,19,19,table\n1d20,20,20,other\n1d20,{held},{held},table,1");
        assert_fails(&verdict_with(table(&rows), &only), 3, Cause::UnprovedHold);
    }
}

#[test]
fn a_set_is_whole_and_in_order() {
    let file = csv("table", &["6#4d6dl1", "d20"]);
    let first_rows: Vec<_> = file.lines().take(4).collect();
    assert_fails(&verdict(first_rows.join("\n")), 3, Cause::BrokenSet);
    for (cell, forged, roll) in [
        ("1/6", "2/6", 1),
        ("1/6", "", 2),
        ("3/6", "", 3),
        ("3/6", "4/6", 3),
        ("3/6", "3/3", 3),
        ("6/6", "7/6", 6),
        ("6/6", "", 6),
    ] {
        assert_fails(&verdict(file.replace(cell, forged)), roll, Cause::BrokenSet);
    }

    let honest = rolls("table", &["3#d20"]);
    assert_fails(&verdict(document(&honest[..2])), 2, Cause::BrokenSet);
    for (roll, field, value) in [
        (0, "/set/id", json!("x")),
        (1, "/set/id", json!("x")),
        (1, "/set/of", json!(2)),
        (2, "/set", json!(null)),
    ] {
        let mut forged = honest.clone();
        *forged[roll].pointer_mut(field).unwrap() = value;
        assert_fails(&verdict(document(&forged)), roll as u64 + 1, Cause::BrokenSet);
    }
    let mixed = "notation,total,faces,seed,set\n1d20,19,19,table,1/2\n1d20+8,20,12,table,2/2";
    assert_fails(&verdict(mixed), 2, Cause::BrokenSet);
}

/// These are also the rows of a roll that was thrown again and again, once each time.
#[test]
fn a_set_with_its_places_blanked_is_named() {
    let file = csv("table", &["d20", "3#4d6", "3#4d6"]);
    let file = (1..=3).fold(file, |file, place| file.replace(&format!("{place}/3"), ""));
    for rows in 1..=6 {
        let blanked = verdict(file.lines().take(2 + rows).collect::<Vec<_>>().join("\n"));
        assert_passes(&blanked, rows as u64 + 1);
        assert!(note(&blanked, NoteKind::SetSizes).contains("1 for 3#4d6, on line 3"));
    }
}

#[test]
fn a_set_of_another_size_than_its_notation_is_named() {
    let relabelled = verdict(csv("table", &["3#4d6"]).replace("3#", "6#"));
    assert_passes(&relabelled, 3);
    assert!(note(&relabelled, NoteKind::SetSizes).contains("3 for 6#4d6, on line 2"));
}

#[test]
fn a_row_above_the_header_is_no_title() {
    let honest = table("1d20,19,19,table");
    for row in
        ["1d20,20,20,table", "1d20;20;20", "\"1d[a,b]\",,2", "Ann\n'-1d4,-1,1", "1d20 attack,20,20"]
    {
        let verdict = verdict(format!("{row}\n{honest}"));
        assert_fails(&verdict, 1, Cause::AboveHeader);
    }
    let titled = verdict(format!("Friday, d20 night\nSession,12\n{honest}"));
    assert_passes(&titled, 1);
    assert!(note(&titled, NoteKind::Titles).contains("2 lines above the header, from line 1"));
}

#[test]
fn loaded_dice_are_marked() {
    let file = csv("table", &["d6{6:9}", "d6"]);
    assert_fails(&verdict(file.replace(",,loaded,", ",,,")), 1, Cause::WrongField);
    assert_fails(&verdict(file.replace(",,,\r", ",,loaded,\r")), 2, Cause::WrongField);
    let mut roll = rolls("table", &["d6{6:9}"]).remove(0);
    let mut without = |fields: &[&str]| {
        roll.as_object_mut().unwrap().retain(|name, _| !fields.contains(&&**name));
        verdict(document(std::slice::from_ref(&roll)))
    };
    assert_fails(&without(&["loaded"]), 1, Cause::WrongField);
    for bare in [without(&["id", "at", "time", "spec"]), verdict(table("1d6{6:9},6,6,a"))] {
        assert_passes(&bare, 1);
        assert!(note(&bare, NoteKind::UnmarkedLoaded).contains("loaded in 1 roll"));
    }
}

#[test]
fn every_field_that_follows_from_the_roll_is_compared() {
    let honest = rolls("table", &["2d20kh1[hit]+d[a,b]"]).remove(0);
    for (path, value, field) in [
        ("/total", json!(20), "total"),
        ("/kept/1", json!(true), "kept[1]"),
        ("/kept", json!([true, false, true, null]), "kept[3]"),
        ("/kept", json!([]), "kept[0]"),
        ("/dice/1/status", json!("kept"), "dice[1].status"),
        ("/dice/0/critical", json!("success"), "dice[0].critical"),
        ("/dice/0/Face", json!(20), "dice[0].Face"),
        ("/dice/2/label", json!(null), "dice[2].label"),
        ("/words/0", json!("1 9"), "words[0]"),
        ("/terms/0/total", json!(20), "terms[0].total"),
        ("/successes", json!(true), "successes"),
        ("/loaded", json!("yes"), "loaded"),
        ("/time", json!("2027-01-02T10:00:47.816Z"), "time"),
        ("/id", json!("mye945wh-1"), "id"),
    ] {
        let mut forged = honest.clone();
        let (parent, name) = path.rsplit_once('/').unwrap();
        match forged.pointer_mut(parent).unwrap() {
            Value::Array(items) => items[name.parse::<usize>().unwrap()] = value,
            object => object[name] = value,
        }
        let verdict = verdict(document(&[forged]));
        assert_fails(&verdict, 1, Cause::WrongField);
        assert_eq!(verdict.first_difference.unwrap().mismatch.unwrap().field, field);
    }
    let twice = document(&[honest]).replace(r#""face":19"#, r#""face":19,"face":20"#);
    assert_fails(&verdict(twice), 1, Cause::WrongField);
}

#[test]
fn json_that_readers_would_disagree_on_is_refused() {
    let file = |more: &str, after: &str| {
        let roll = r#""notation":"1d20","faces":[19],"total":19,"seed":"table""#;
        format!(r#"{{"rolls":[{{{roll}{more}}}]{after}"#)
    };
    assert_passes(&verdict(file("", "}")), 1);
    assert_refused(file(r#","total":20"#, "}"), "line 1: `total` is there twice");
    assert_refused(file(r#","tot\u0061l":20"#, "}"), "line 1: `total` is there twice");
    assert_refused(file(r#","Total":20"#, "}"), "line 1: `Total` must be spelled `total`");
    assert_refused(file("", r#","ROLLS":[]}"#), "line 1: `ROLLS` must be spelled `rolls`");
    assert_refused(file("", "}\n[20]"), "line 2: there is more after the end of the JSON");
    assert_refused(
        file("", "}\n{}"),
        "line 2: this JSON has no `rolls`, so it is not an export of rolls",
    );
    assert_fails(&verdict(file("", "}").repeat(2)), 2, Cause::WrongFaces);
}

#[test]
fn whatever_is_not_checked_is_named() {
    let mut json = rolls("table", &["d20 # attack"]);
    json[0]["result"] = json!(20);
    let file = json!({"by": "Ann", "rolls": json}).to_string();
    assert_eq!(verdict(file).unchecked, ["by", "at", "id", "result", "time", "label"]);
    for labelled in ["d20[fire]", "4d6sd[fire]", "if((1d2)=3,d6[fire],0)", "let @a=d6[fire]; @a"] {
        assert_eq!(verdict(csv("table", &[labelled])).unchecked, ["time", "label"], "{labelled}");
    }
    assert_eq!(verdict(csv("table", &["d[a,b]", "d[a(,b)]"])).unchecked, ["time"]);
    let wide = verdict("notation,total,faces,seed,Result,empty,\n1d20,19,19,table,20,,x,y");
    assert_eq!(wide.unchecked, ["Result", "column 7", "column 8"]);
    assert!(wide.to_string().ends_with("`Result`, `column 7`, `column 8`"), "{wide}");
}

#[test]
fn seeds_from_the_file_show_only_consistency() {
    let seeds = (0..).map(|seed| format!("seed {seed}"));
    let d20 = "d20".parse::<Dice>().unwrap();
    let lucky = seeds.filter(|seed| d20.total(&mut Sfc32::from_text(seed)) == 20).take(5);
    let file = table(&lucky.map(|seed| format!("1d20,20,20,{seed}\n")).collect::<String>());
    let text = verdict(file).to_string();
    assert!(text.starts_with("consistent: 5 rolls agree, face for face, with 5 seeds"), "{text}");
}

#[test]
fn a_file_with_no_rolls_never_passes() {
    for file in [document(&[]), table("")] {
        let verdict = verdict(file);
        assert_eq!((verdict.ok, verdict.first_difference), (false, None));
    }
}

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

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::with_cases(24)
    })]

    #[test]
    fn any_change_is_caught_at_its_place(seed in "[a-z🎲]{1,5}", inputs in Just(ROLLS).prop_shuffle(), at in 0..9usize, face: prop::sample::Index) {
        let (honest, table) = (rolls(&seed, &inputs), csv(&seed, &inputs));
        assert_passes(&verdict(document(&honest)), 10);
        assert_passes(&verdict(&table), 10);

        let assert_caught = |file: String| {
            let verdict = verdict(file);
            let roll = verdict.first_difference.as_ref().map(|difference| difference.roll);
            assert_eq!((verdict.ok, verdict.checked, roll), (false, at as u64, Some(at as u64 + 1)));
        };
        let caught = |change: &dyn Fn(&mut Vec<Value>)| {
            let mut rolls = honest.clone();
            change(&mut rolls);
            assert_caught(document(&rolls));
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
        assert_caught(rows.join("\n"));
    }
}

#[test]
fn a_changed_card_or_member_is_caught() {
    for notation in ["3d[a=1{500000},b+c=2{500000}]ukh1", "{2#2d[a=1,b=2{2}],d4}kl1"] {
        let honest = rolls("table", &[notation]);
        assert_passes(&verdict(document(&honest)), 1);
        let dropped = honest[0]["dice"].as_array().unwrap().iter();
        let dropped = dropped.clone().position(|die| die["status"] == "dropped").unwrap();
        let other_face = honest[0]["faces"][0].as_i64().unwrap() % 2 + 1;
        for (field, forged, cause) in [
            ("/faces/0".to_owned(), json!(other_face), Cause::WrongFaces),
            ("/total".to_owned(), json!(99), Cause::WrongField),
            (format!("/dice/{dropped}/status"), json!("kept"), Cause::WrongField),
            (format!("/dice/{dropped}/label"), json!("b+b"), Cause::WrongField),
        ] {
            let mut rolls = honest.clone();
            *rolls[0].pointer_mut(&field).unwrap_or_else(|| panic!("{field} {}", honest[0])) =
                forged;
            assert_fails(&verdict(document(&rolls)), 1, cause);
        }
    }
}

#[test]
fn a_shuffle_is_evidence_of_what_came_before_it() {
    let mut rolls = rolls("table", &["d1000", "10d[a{5},b{5}]u"]);
    rolls[0] = super::rolls("other", &["d1000"]).remove(0);
    rolls[0]["seed"] = json!("table");
    assert_fails(&verdict_with(document(&rolls), &declared("table")), 1, Cause::ChangedRoll);
}
