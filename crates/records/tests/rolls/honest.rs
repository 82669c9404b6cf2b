//! Honest files pass however they were saved, and a failure's cause is named only on evidence.

use super::*;

#[test]
fn appended_exports_are_one_file() {
    let (a, b) = (csv("a", &["2#3d6"]), csv("b", &["d20"]));
    assert_passes(&verdict(format!("{a}\u{FEFF}{b}")), 3);
    assert_passes(&verdict(format!("{a}seed,faces,total,notation\ntable,19,19,1d20")), 3);
    assert_fails(&verdict(a.repeat(2)), 3, Cause::Restart);
    let documents = ["a", "b"].map(|seed| document(&rolls(seed, &["d20"])));
    assert_passes(&verdict(documents.join("\n")), 2);
}

#[test]
fn each_seed_has_its_own_stream_and_sets() {
    let (a, b) = (rolls("a", &["3#5d6"]), rolls("b", &["3#d20"]));
    let interleaved: Vec<_> = a.into_iter().zip(b).flat_map(<[_; 2]>::from).collect();
    assert_passes(&verdict(document(&interleaved)), 6);
}

#[test]
fn whole_game_rules_are_exported_and_verified() {
    let rules = [
        "20#let @d = 1d20; if(@d = 20, 4d6+4, if(@d+7 >= 16, 2d6[slashing]+4, 0))",
        "20#(1d2-1)d6",
        "9#(1d4)d6 # rolled count",
        "9#matches(5d[a,b,c]) = 3 or run(5d6) >= 4",
        "9#if(1d2=1, 1d[Yes,No], 1d6{6:3})",
    ];
    assert_passes(&verdict(csv("table", &rules)), 67);
    assert_passes(&verdict(document(&rolls("table", &rules))), 67);
}

#[test]
fn json_may_be_laid_out_and_escaped_in_any_way() {
    let file = json!({"rolls": rolls("table", &[r#"2d[é "x",\ y]"#])});
    assert_passes(&verdict(format!("{file:#}").replace('é', r"\u00e9")), 1);
}

#[test]
fn a_seed_in_doubt_is_never_guessed() {
    for seed in ["", "=a", "'=a"] {
        let file = csv(seed, &["9d20"]);
        assert_fails(&verdict(&file), 1, Cause::SeedInDoubt);
        assert_passes(&verdict_with(&file, &declared(seed)), 1);
        let only = AuditOptions { seed: SeedChoice::Only(seed.into()), ..AuditOptions::default() };
        assert_passes(&verdict_with(&file, &only), 1);
        assert_fails(&verdict_with(&file, &declared("other")), 1, Cause::WrongFaces);
        assert_passes(&verdict(document(&rolls(seed, &["9d20"]))), 1);
    }
    for seed in ["'a", " a, \"b\"\n", "-3"] {
        assert_passes(&verdict(csv(seed, &["9d20"])), 1);
    }
}

#[test]
fn a_sides_own_apostrophe_is_not_an_escape() {
    assert_passes(&verdict(csv("t", &["9#d['-a,@b]"])), 9);
}

#[test]
fn a_spreadsheets_export_reads_the_same() {
    let file = "Friday's game\n\n Notation ;Total;FACES;Seed\n2d20kh1+5; 24,00 ;19  12;table\n;;;\n1d6;1;1;table\n";
    assert_passes(&verdict(file), 2);
    let utf_16 = [0xFEFF].into_iter().chain(file.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_passes(&verdict(utf_16.collect::<Vec<_>>()), 2);
    assert_passes(&verdict(b"notation,total,faces,seed,label\n1d20,19,19,table,\xE9p\xE9e"), 1);
}

#[test]
fn cells_that_a_spreadsheet_rewrote_are_named() {
    let shown = |notation: &str, total: &str, cell: &str| {
        verdict(format!("notation;total;faces;seed;dice\n{notation};{total};1;table;{cell}"))
    };
    for (notation, total, cell) in [
        ("1d6min3", "3", "1?3"),
        ("{1d6,7,8}kh2", "15", "-1"),
        ("1d6min3", "3", "1â†’3"),
        ("1d[01=1,02=2]", "1", "1"),
        ("1d[1.50,2.50]", "", "1,5"),
        ("1d[true,false]", "", "TRUE"),
        ("1d[1/2,3/4]", "", "02-Jan"),
    ] {
        let verdict = shown(notation, total, cell);
        assert_passes(&verdict, 1);
        assert!(note(&verdict, NoteKind::RewrittenDice).contains("1 roll"));
    }
    for (notation, total, cell) in [
        ("1d6min3", "3", "1?6"),
        ("{1d6,7,8}kh2", "15", "-2"),
        ("{1d6,7,8}kh2", "15", "1"),
        ("1d6", "1", "-1"),
        ("1d6min3", "3", "13"),
        ("1d[01=1,02=2]", "1", "2"),
        ("1d[true,false]", "", "FALSE"),
        ("1d[1/2,3/4]", "", "3/4"),
        ("1d[是,否]", "", "否"),
        ("1d[1 hit,2 hits]", "", "3 hits"),
    ] {
        assert_fails(&shown(notation, total, cell), 1, Cause::WrongField);
    }
}

#[test]
fn places_in_a_set_that_became_dates_are_named() {
    let file = csv("table", &["14#d6"]);
    for date in
        ["14-Jan", "Jan-14", "1/14/2027", "2027-01-14", "14. Mär", "1月14日", "01/14", "46401"]
    {
        let as_date =
            |file: String, place| file.replace(&format!(",{place}/14"), &format!(",{date}"));
        let saved = (1..=12).fold(file.clone(), as_date);
        let whole = verdict(&saved);
        assert_passes(&whole, 14);
        assert!(note(&whole, NoteKind::SetsAsDates).contains("12 rolls"));
        let cut: Vec<_> = saved.lines().take(14).collect();
        assert_fails(&verdict(cut.join("\n")), 13, Cause::BrokenSet);
    }
    let message = "line 2: in `set`, \"first\" is not a place in a set, such as 2/6";
    assert_refused(file.replace(",1/14", ",first"), message);
}

#[test]
fn a_rewritten_seed_is_named() {
    for (seed, saved) in
        [("007", "7"), ("1.50", "1.5"), ("true", "TRUE"), ("7", "7.00"), ("a", "a ")]
    {
        let file = csv(seed, &["5#d20"]).replace(&format!(",{seed},,"), &format!(",{saved},,"));
        let undeclared = verdict(&file);
        assert_eq!(undeclared.first_difference.as_ref().unwrap().cause, Cause::OtherSeed);
        assert!(undeclared.to_string().contains(&format!("the seed \"{seed}\" gives these faces")));
        let declared = verdict_with(&file, &declared(seed));
        assert_passes(&declared, 5);
        assert!(note(&declared, NoteKind::OtherSeed).contains("as a spreadsheet rewrites"));
    }
    let unknown =
        verdict(csv("12345678901234567", &["9d20"]).replace("12345678901234567", "1.23E+16"));
    assert_fails(&unknown, 1, Cause::WrongFaces);
    assert!(note(&unknown, NoteKind::SeedMayBeRewritten).contains("1.23E+16"));
}

#[test]
fn a_wrong_seed_is_given_no_other_cause() {
    let file = "notation,total,faces\n1d20,19,19\n1d20,12,12\n1d20,4,4\n1d20,20,20\n1d20,9,9\n";
    for seed in 0..45 {
        let verdict = verdict_with(file, &declared(&format!("wrong {seed}")));
        assert_eq!(verdict.first_difference.unwrap().cause, Cause::WrongFaces, "{seed}");
    }
}

#[test]
fn a_cause_is_named_when_the_later_rolls_bear_it_out() {
    let honest = rolls("table", &["3d20"; 8]);
    let mut other = rolls("other", &["3d20"]).remove(0);
    other["seed"] = json!("table");
    let after = |change: &dyn Fn(&mut Vec<Value>)| {
        let mut rolls = honest.clone();
        change(&mut rolls);
        verdict_with(document(&rolls), &declared("table"))
    };
    assert_fails(&after(&|rolls| drop(rolls.drain(3..5))), 4, Cause::MissingRolls);
    assert_fails(&after(&|rolls| rolls[3] = other.clone()), 4, Cause::ChangedRoll);
    assert_fails(&after(&|rolls| rolls.insert(3, other.clone())), 4, Cause::AddedRoll);
    assert_fails(&after(&|rolls| rolls[7] = other.clone()), 8, Cause::WrongFaces);
    assert_fails(&verdict_with(document(&honest), &declared("tabel")), 1, Cause::OtherSeed);
}

#[test]
fn each_side_in_a_cell_may_lose_its_zeros() {
    let file = csv("table", &["3d[01,02]", "4d6min3"]);
    let rewritten = verdict(file.replace(",01 02 01,", ",1 2 1,").replace('→', "->"));
    assert_passes(&rewritten, 2);
    assert!(note(&rewritten, NoteKind::RewrittenDice).contains("2 rolls"));
    for forged in [",2 2 1,", ",02 2 1,", ",1 2,"] {
        assert_fails(&verdict(file.replace(",01 02 01,", forged)), 1, Cause::WrongField);
    }
}
