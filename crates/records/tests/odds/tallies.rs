use evenhand_dice::{Dice, Sfc32};
use evenhand_records::odds::{Tally, TallyError, TallyOptions, Verdict};

use crate::answer;

fn tally(notation: &str, file: impl AsRef<[u8]>) -> Result<Tally, TallyError> {
    Tally::read(&answer(notation), file.as_ref(), None)
}

fn of_counts(notation: &str, counts: impl IntoIterator<Item = (i64, u64)>) -> Tally {
    let rows = counts.into_iter().map(|(total, count)| format!("{total},{count}\n"));
    tally(notation, format!("result,count\n{}", String::from_iter(rows))).unwrap()
}

/// A tally with options such as `column=B skip=2`.
fn told(notation: &str, file: impl AsRef<[u8]>, said: &str) -> Result<Tally, TallyError> {
    let mut options = TallyOptions::default();
    for (option, value) in said.split(' ').filter_map(|it| it.split_once('=')) {
        match option {
            "column" => options.columns.push(value.into()),
            "counts" => options.counts = Some(value.into()),
            _ => options.skip = value.parse().unwrap(),
        }
    }
    Tally::read_with(&answer(notation), file.as_ref(), &options)
}

#[track_caller]
fn check(notation: &str, file: impl AsRef<[u8]>, expected: Result<&str, &str>) {
    check_told(notation, file, "", expected);
}

/// The results that were counted, in ascending order, or else the start of the error.
#[track_caller]
fn check_told(notation: &str, file: impl AsRef<[u8]>, said: &str, expected: Result<&str, &str>) {
    let found = told(notation, file, said).map_err(|error| error.to_string()).map(|tally| {
        let results = tally.results.iter().zip(&tally.counts);
        Vec::from_iter(results.flat_map(|(result, &count)| vec![&**result; count as usize]))
            .join(" ")
    });
    match (&found, expected) {
        (Err(error), Err(start)) => assert!(error.starts_with(start), "{error}"),
        _ => assert_eq!(found.as_deref().ok(), expected.ok(), "{found:?}"),
    }
}

#[test]
fn the_test_is_korokoros() {
    let tally = of_counts("d6", (1..).zip([82, 95, 103, 98, 104, 118]));
    assert_eq!((tally.rolls, tally.minimum, tally.verdict), (600, 30, Verdict::Fair));
    assert!((tally.statistic.unwrap() - 7.02).abs() < 1e-12);
    assert!((tally.p.unwrap() - 0.219).abs() < 5e-4);

    // With two degrees of freedom the tail is e to the minus half the statistic.
    for (counts, statistic, verdict) in [
        ([10, 10, 10], 0.0, Verdict::Fair),
        ([16, 8, 6], 5.6, Verdict::Fair),
        ([16, 9, 5], 6.2, Verdict::Unusual),
        ([19, 8, 3], 13.4, Verdict::Unusual),
        ([20, 5, 5], 15.0, Verdict::Lopsided),
    ] {
        let tally = of_counts("d3", (1..).zip(counts));
        assert!((tally.p.unwrap() - f64::exp(-statistic / 2.0)).abs() < 1e-12, "{tally:?}");
        assert_eq!(tally.verdict, verdict);
    }
    assert!(of_counts("d3", [(1, 9000)]).explanation.contains(" <0.001% "));
}

#[test]
fn the_minimum_is_where_a_test_starts() {
    for (notation, minimum) in [
        ("d2", 10),
        ("d6", 30),
        ("d20", 100),
        ("d49", 246),
        ("d1000", 5000),
        ("d100000", 5000),
        ("2d6", 30),
        ("1d20>=20", 100),
        ("1d3{1:1,2:98,3:1}", 500),
    ] {
        let least = *answer(notation).total().range().start();
        let [few, enough] =
            [minimum - 1, minimum].map(|rolls| of_counts(notation, [(least, rolls)]));
        assert_eq!(
            (few.minimum, few.verdict, few.p),
            (minimum, Verdict::TooFew, None),
            "{notation}"
        );
        assert!(enough.degrees_of_freedom > Some(0) && enough.p.is_some(), "{notation}");
    }
    assert_eq!(of_counts("d1000", [(1, 5000)]).degrees_of_freedom, Some(999));
    assert_eq!(of_counts("2000d2kh1", [(2, 1 << 52)]).verdict, Verdict::TooFew);
}

fn verdicts(thrown: &str, claimed: &str, rolls: usize, tests: usize) -> Vec<Verdict> {
    let (dice, claimed) = (thrown.parse::<Dice>().unwrap(), answer(claimed));
    let mut rng = Sfc32::from_text(thrown);
    let verdicts = (0..tests).map(|_| {
        let file = String::from_iter((0..rolls).map(|_| format!("{} ", dice.total(&mut rng))));
        Tally::read(&claimed, file.as_bytes(), None).unwrap().verdict
    });
    verdicts.collect()
}

#[test]
fn fair_rolls_are_unusual_in_one_test_of_twenty() {
    for (notation, rolls) in
        [("d6", 60), ("2d6", 40), ("2d6!", 200), ("4d6dl1", 100), ("1d10*1d10", 150)]
    {
        let verdicts = verdicts(notation, notation, rolls, 1000);
        let count = |verdict| verdicts.iter().filter(|&&it| it == verdict).count();
        let (unusual, lopsided) = (count(Verdict::Unusual), count(Verdict::Lopsided));
        // Three standard deviations on each side of 49 and of 1.
        assert!((28..=70).contains(&unusual) && lopsided <= 4, "{notation}: {unusual}, {lopsided}");
    }
}

#[test]
fn other_dice_are_found_out() {
    for (thrown, claimed) in [("d6{6:2}", "d6"), ("1d11+1", "2d6"), ("3d6", "3d6!")] {
        assert_eq!(verdicts(thrown, claimed, 1000, 5), [Verdict::Lopsided; 5], "{thrown}");
    }
}

#[test]
fn lists_as_people_type_them() {
    for file in [
        "1 2 2 6",
        "2,1, 6;2\n",
        "\u{FEFF}1\r\n\r\n2\r2\t6,,\n",
        "My old d6, 12 March\n\nRolls\n6 2\n2 1",
        "Results,,,\n1,2,2,6",
        "total\n\"1\"\n2.0\n+2\ntotal\n6",
        "1,0\n2,0\n2,00\n6",
    ] {
        check("d6", file, Ok("1 2 2 6"));
    }
    check("d6", Vec::from_iter("\u{FEFF}3 4".encode_utf16().flat_map(u16::to_le_bytes)), Ok("3 4"));
    check("4dF", "-4 −1,0 -2", Ok("-4 -2 -1 0"));
    check("d2+2000", "2,001\n2 002\n2.002", Ok("2001 2002 2002"));
    check("d1000", "1,234,567", Ok("1 234 567"));
    assert_eq!(tally("d20", "17, 3 ".repeat(50_000)).unwrap().counts[16], 50_000);
}

#[test]
fn tables_and_exports() {
    for file in [
        "no,result\n1,6\n2,2\n3,2",
        "Game night\n\nPlayer;Roll;D6\nAnn;1;6\n;;\n\"Di; Jr\";2;2,0\nAnn;3;2\nAnn;4;",
        "who\troll\nAnn\t6\nwho\troll\nDi\t2\nDi\t2",
        ",total\n0,6\n1,2\n2,2",
        "Face,Count\n2,2\n6,1\n7,0",
        "notation,total,held\n2#1d6,6,\nd6,2,\n1d20,5,\n1d6,4,1\n1d6,2,",
        "[6, 2.0, \"2\"]",
        r#"{"rolls": [{"total": 6, "notation": "1d6 # a"}, {"notation": "2d6", "total": 3}]}
           {"notation": "1d6", "total": 2} {"total": 2.0} {"notation": "1d6", "total": 1, "held": [true]}"#,
    ] {
        check("d6", file, Ok("2 2 6"));
    }
    let chosen = Tally::read(&answer("d6"), &b"Ann,Bob\n1,6\n2,6"[..], Some("bob")).unwrap();
    assert_eq!(chosen.counts, [0, 0, 0, 0, 0, 2]);
}

#[test]
fn a_share_with_three_decimals_is_not_taken_for_a_count() {
    for file in ["Face,Frequency\n1,16.667\n2,83.333", "Face;Frequency\n1;16,667\n2;83,333"] {
        let error = tally("d2", file).unwrap_err();
        assert!(
            error.line() == Some(2) && error.to_string().contains("may be a fraction"),
            "{error}"
        );
    }
    assert_eq!(tally("d2", "Face,Count\n1,\"1,667\"\n2,1600").unwrap().counts, [1667, 1600]);
}

#[test]
fn a_count_with_no_result_is_refused_unless_it_is_the_sum() {
    let error = tally("d3", "Face,Count\n,12\n2,11\n3,13").unwrap_err();
    assert!(error.line() == Some(2) && error.to_string().contains("no result beside"), "{error}");
    assert_eq!(tally("d3", "Face,Count\n1,12\n2,11\n3,13\n,36").unwrap().counts, [12, 11, 13]);
}

#[test]
fn the_account_says_what_was_read() {
    for (file, said, account) in [
        ("4", "", "Read 1 result: 4."),
        ("1 2 2 4 5 6 6 3", "", "Read 8 results: 1, 2, 2 … 6, 6, 3."),
        ("[5, 1, 2, 2]", "", "Read 4 results: 5, 1, 2 … 2."),
        (
            "Ann,Bo\n1,2",
            "column=bo column=ann column=Bo",
            "Read 2 results from the columns \"Bo\" and \"Ann\": 2, 1.",
        ),
        (
            "Face,Times\n6,1200\n2,1",
            "",
            "Read 1,201 results from the column \"Face\", with counts from \"Times\": 6 (1,200 times), 2.",
        ),
    ] {
        assert_eq!(told("d6", file, said).unwrap().account.to_string(), account);
    }
}

#[test]
fn every_line_that_is_left_out_is_named() {
    let file = "Friday\r\n\r\nnotation,total\rd6,1\rsum\nd8,1\nd6,\nnotation,total\n";
    assert_eq!(
        told("d6", file, "skip=5").unwrap().notes,
        [
            "Not counted: line 1 (a title), \"Friday\".",
            "Not counted: line 5 (as asked), \"sum\".",
            "Not counted: line 6 (other dice, or held dice), \"d8\".",
            "Not counted: line 7 (no result), \"d6,\".",
            "Not counted: line 8 (the header), \"notation,total\".",
        ]
    );
    let long = told("d6", "3\n".repeat(50_000), "skip=2-40001").unwrap();
    let account = &long.account;
    assert_eq!(
        (long.rolls, account.left_out.len(), account.left_out_count),
        (10_000, 1000, 40_000)
    );
    assert_eq!(long.notes.last().unwrap(), "Not counted: 39950 more lines.");
}

#[test]
fn rows_that_two_ditto_marks_make_one_cell_are_named() {
    let tally = tally("d6", "result,by\r\n3,\"\r\n4,Bo\r\n\r\n2,\"\r\n1,Cy\r\n").unwrap();
    assert_eq!(tally.rolls, 2);
    assert_eq!(
        tally.notes,
        [
            "Not counted: line 3 (part of the row above), \"4,Bo\".",
            "Not counted: line 5 (part of the row above), \"2,\".",
        ]
    );
    let coins = told("d[Heads,Tails]", "result,by\n\"Heads\nTails\",Bo\n", "").unwrap();
    assert_eq!((coins.rolls, coins.account.left_out_count), (2, 0));
}

#[test]
fn options_settle_what_is_refused() {
    for (file, said, results) in [
        ("1,2\n2,1\n3,1\n4,2", "column=B", "1 1 2 2"),
        ("1,2\n2,1\n3,1\n4,2", "column=a counts=b", "1 1 2 3 4 4"),
        ("1,2\n2,1\n3,1\n4,2", "column=all", "1 1 1 2 2 2 3 4"),
        ("1 5 5\n2 6 6\n3 5 6\n4 6 6\n1 5 x", "column=B column=C skip=5", "5 5 5 6 6 6 6 6"),
        ("Mine\n1. 4\n2. 5", "column=B", "4 5"),
        ("Ann Lee;3,0\nBo;\nCy;4", "column=B", "3 4"),
        ("Ann,Bob\n1,2", "column=all", "1 2"),
        ("Number,Total\n6,2\n1,1\n2,1\n4,1", "counts=total", "1 2 4 6 6"),
        ("Number,Total\n6,2\n1,1\n2,1\n4,1", "column=total", "1 1 1 2"),
        ("Qty,Face\n2,6\n0,1\n1,2\n0,4\n0,3\n0,5", "counts=qty", "2 6 6"),
        ("count,result\n1,4\n2,4", "counts=none", "4 4"),
        ("count,result\n1,4\n2,4", "counts=count", "4 4 4"),
        ("1,2,3,4\n2,1,1,2", "counts=2", "1 1 2 3 4 4"),
        ("1,2,3,4\n2,1,1,2", "skip=1", "1 1 2 2"),
        ("Face,1,2,3,4\nHow many,2,1,0,0", "counts=how-many", "1 1 2"),
        ("Here:\n```json\n[3,\n4]\n```\n", "skip=1-2,5", "3 4"),
        (&format!("1\n{}\n2", "x".repeat(1 << 18)), "skip=2", "1 2"),
    ] {
        assert!(tally("d6", file).unwrap_err().line().is_some(), "{file}");
        check_told("d6", file, said, Ok(results));
    }
    for (file, said, error) in [
        ("```json\n{\"total\": 3}\n```", "", "line 1: JSON starts below this line"),
        ("Mine\n// a note\n{\n\"total\": 3\n}", "", "line 2: JSON starts below"),
        ("Face,1,2\nCount,4,2\nCount,1,1", "", "line 3: a table on its side ends"),
        ("1\n2\n", "skip=3", "there is no line 3"),
        ("1\r7\n\n8", "skip=2-3", "line 4: result 2 is 8"),
        ("1 4\n2 Ann 5", "column=B", "line 2: this row does not have 2 cells"),
        ("1,4\n2,5\n3,6", "column=2", "line 1: found no header row that names `2`"),
        ("1,4\n2,5", "column=C", "line 1: found no header row"),
        ("face,n\n1,4", "counts=qty", "line 1: found no header row that names `qty`"),
        ("1 4 2", "counts=B", "line 1: found no header row"),
    ] {
        check_told("d6", file, said, Err(error));
    }
}

#[test]
fn what_is_in_doubt_is_refused_with_its_place() {
    for (notation, file, error) in [
        ("d6", "1 2\r\n3 7", "line 2: result 4 is 7, which 1d6 cannot give"),
        ("d6", "0", "line 1: result 1 is 0, which"),
        ("d6*2", "[2,\n3]", "line 2: result 2 is 3, which"),
        ("d6", "1 2 x 4\n5", "line 1: \"x\" is not a result"),
        ("d6", "Rolls: 1 2 3\n4", "line 1: \"Rolls:\" is not a result"),
        ("d6", "3.5\n4", "line 1: \"3.5\" is not a result"),
        ("d6", "1\n2\nsum 3", "line 3: \"sum\" is not a result"),
        ("d6", "３\n4", "line 1: \"３\" is not a result"),
        ("d6", "no,total\n", "found no results"),
        ("d6", "one\ntwo", "line 1: \"one\" is not a result"),
        ("d6", "1 99999999999999999999", "line 1: \"99999999999999999999\" is not a result"),
        ("d2000", "1,234", "line 1: \"1,234\" could be one result or several"),
        ("d20", "1,4\n2,17\n3,9\n4,9", "line 1: the first column is in order"),
        ("d6", "Ann,Bob\n1,2\n3,4", "line 1: this is a table, and any of \"Ann\" and \"Bob\""),
        ("d6", "Name,Wurf\nAnn,2", "line 1: this is a table"),
        ("d20", "d20,total\n1,6", "line 1: this is a table, and any of \"d20\" and \"total\""),
        ("d6", "Results, Friday\n1,2,3", "line 2: \"3\" stands under no heading"),
        ("d6", "count,result\n1,4\n2,4", "line 3: \"4\" has a second count"),
        ("d6", "result,count\n1,-4", "line 2: \"-4\" is not a whole number"),
        ("d6", "result,count\n1,18446744073709551615", "line 2: the counts add up"),
        ("d6", "notation,total\n2d6,4", "line 2: found only other rolls, such as \"2d6\""),
        ("d6", r#"{"rolls": [3, 3], "total": 6}"#, "line 1: expected either a roll"),
        ("d6", r#"{"rolls": [3, 4], "results": [3, 4]}"#, "line 1: this is a second list"),
        ("d6", r#"{"rolls": [3, 4], "rolls": [3, 4]}"#, "line 1: this is a second list"),
        ("d6", "[[1, 2]]", "line 1: \"[1, 2]\" is not a result"),
        ("d6", "[1, 2", "line 1: the JSON stops here"),
        ("d6", " \n,,", "found no results"),
        ("d1", "1", "this roll always gives the same result"),
    ] {
        check(notation, file, Err(error));
    }
    check("d6", b"1\n\xE9", Err("line 2: this is not UTF-8"));
    check("d6", "7".repeat(1 << 20), Err("line 1: \"777"));
}

#[test]
fn sides_are_read_by_their_texts() {
    let die = "2d[Light Side,Dark,dark,Dark,-x]";
    for file in [
        "Light Side Dark -x dark",
        "My die\nlight side; Dark\n'-x,dark",
        "side,count\nDark,1\ndark,1\nLIGHT SIDE,1\n'-x,1",
        &format!("notation,total,dice\n\"{die}\",,Light Side Dark\n\"{die}\",,'-x dark"),
        r#"[{"total": 0, "words": ["Dark", "dark"]}, "Light Side", "-x"]"#,
    ] {
        check(die, file, Ok("Light Side Dark dark -x"));
    }
    assert_eq!(tally(die, "-x ".repeat(5)).unwrap().expected, [1.0, 2.0, 1.0, 1.0]);
    check("d[Hit=2,Miss]", "hit 2 Miss", Ok("0 2 2"));
    check("d[Yes,No]", "Yes\n0", Err("line 2: \"0\" is not a result"));
    check("d[Ab,aB]", "Ab AB Ab", Err("line 1: \"AB\" is not a result"));
    check("2d[Hit=1,Miss]", "1 Hit 2", Err("line 1: \"Hit\" is not a result"));
    check("d[a,b]+d[a,c]", "a", Err("these dice have different sides"));
}

#[test]
fn a_table_on_its_side_is_read_only_with_its_label() {
    for file in [
        "Face up,1,2,3,4,5,6\nCount,0,2,0,0,0,1",
        "My d6\r\n;;\r\n;6;2\r\nTIMES:;1;2\r\n;;\r\n",
        "result\t2\t6\t7\n\"frequency\"\t2\t1\t0",
    ] {
        check("d6", file, Ok("2 2 6"));
    }
    check("d[Yes,No]", "Side,No,Yes\nCount,2,1", Ok("Yes No No"));
    check("d6", "Face,2,7\nCount,1,1", Err("line 1: result 2 is 7"));
    check("d6", "Face,2,2\nCount,1,1", Err("line 1: \"2\" has a second count"));

    for (notation, file) in [
        ("d6", "1,2,3,4,5,6\n3,5,2,4,1,6"),
        ("d6", "6 5 4 3 2 1\n82 95 103 98 104 118"),
        ("d6", ",1,2,3,4,5,6\nAnn,3,5,2,4,1,6\nBo,1,1,2,3,1,2"),
        ("d6", "1,2,3,4,5,6,7,8\n3,5,2,4,1,6,6,6"),
        ("d4*2", "2;4;6;8\n4;4;2;6"),
        ("d6", "Face,1,2,3\nCount,4,,2"),
    ] {
        check(
            notation,
            file,
            Err("line 1: this row looks like the headings of a table on its side"),
        );
    }
    check("d6", "1 2 3 4 5 6", Ok("1 2 3 4 5 6"));
    check("d6", "1 2 3 4 4\n6", Ok("1 2 3 4 4 6"));
}

#[test]
fn a_column_in_order_is_not_taken_for_throws() {
    let rows = |count| String::from_iter((1..=count).map(|row| format!("{row},3\n")));
    let in_order = Err("line 1: the column \"face\" is in order");
    check("d6", format!("face,how many\n{}", rows(6)), in_order);
    check("d6", format!("face,Ann\n{}", rows(9)), in_order);
    check(
        "d20",
        "Face,Qty\n20,3\n19,1\n17,4\n2,2\n",
        Err("line 1: the column \"Face\" is in order"),
    );
    for counts in ["2 2\n3 4\n4 5\n6 9\n", "12\t2\n11\t3\n10\t7\n9\t7\n"] {
        check("2d6", counts, Err("line 1: the first column is in order"));
    }
    check("d6", "2 1\n3 1\n5 1\n4 1\n", Ok("1 1 1 1 2 3 4 5"));
    check("d6", "2 1\n2 1\n3 1\n4 1\n5 1", Ok("1 1 1 1 1 2 2 3 4 5"));
    check("d6", rows(9), Err("line 1: the first column is in order"));
    check("d20", rows(10).repeat(2), Err("line 1: the first column is in order"));
    check("d6", "no,face\n1,2\n2,1\n3,4\n4,3\n5,6\n6,5", Ok("1 2 3 4 5 6"));
    check("d6", "1. 4\n2. 5\n", Err("line 1: the first column is in order"));
    check("d6", format!("face,table\n{}2,3\n", rows(4)), Ok("1 2 2 3 4"));
    check("d6", "face,by\n1,Ann\n2,Bo\n3,Cy\n4,Di\n", Ok("1 2 3 4"));
}

#[test]
fn two_groups_get_the_exact_test() {
    for (notation, counts, p) in [
        ("d2", [(1, 9), (2, 2)], 134.0 / 2048.0),
        ("d2", [(1, 0), (2, 10)], 2.0 / 1024.0),
        ("d2", [(1, 5), (2, 6)], 1.0),
        // All but 1 to 9 hits, summed in whole numbers over 20^100.
        ("d20>=20", [(0, 90), (1, 10)], 0.0341088233837501),
    ] {
        let tally = of_counts(notation, counts);
        assert!(tally.exact && (tally.p.unwrap() - p).abs() < 1e-12, "{tally:?}");
    }
    let coin = of_counts("d2", [(1, 9), (2, 2)]);
    assert_eq!(coin.summary, "11 results of 1d2: nothing to see. The die looks fair.");
    assert!(coin.explanation.contains(" far in 6.54% "), "{coin}");
    // Two standard deviations, on either side of the count at which the tests change over.
    for (half, exact) in [(98_000_000, true), (128_000_000, false)] {
        let off = f64::sqrt(2.0 * half as f64) as u64;
        let tally = of_counts("d2", [(1, half + off), (2, half - off)]);
        assert!(tally.exact == exact && (tally.p.unwrap() - 0.0455).abs() < 1e-4, "{tally:?}");
    }
}

#[test]
fn the_verdict_names_the_result_that_strays_most() {
    let tally = of_counts("d6", (1..).zip([82, 95, 103, 98, 104, 118]));
    assert!(tally.explanation.contains(" in about 21.9% "), "{tally}");
    assert!(tally.explanation.ends_with("is 6: 118 against 100 expected."), "{tally}");
    let tally = of_counts("d6", (1..).zip([110, 110, 50, 110, 110, 110]));
    assert!(tally.summary.ends_with("The die looks unfair."), "{tally}");
    assert_eq!(tally.strays_most.unwrap().label, "3");
    assert_eq!(of_counts("d3", (1..).zip([10; 3])).strays_most, None);
}

#[test]
fn totals_beside_a_list_of_the_results_are_not_taken_for_throws() {
    let tens = String::from_iter((1..=20).map(|face| format!("{face},10\n")));
    let doubt = Err("line 1: the column \"Total\" stands beside a list");
    check("d20", format!("Number,Total\n{tens}"), doubt);
    check("d20", format!("Number,Total\n{tens}Sum,200\n"), doubt);
    check("d6", "Roll,Total\n6,40\n1,33\n2,31\n4,2\n", doubt);
    check("d6", "Number,Total\n1,6\n2,6\n3,1\n4,2\n", doubt);
    check("d2", "Number,Total\n1,2\n2,2\n3,1\n", Ok("1 2 2"));
    check("d6", "Number,Total\n1,6\n2,7\n3,8\n", Err("line 3: result 2 is 7"));
}

#[test]
fn an_export_counts_in_the_spelling_that_was_stored() {
    let export = "notation,total\n1d20>=15+5,6\n2#1d20>=15+5 # hit,5\n1d20>=15+4,5\n";
    check("(1d20>=15)+5", export, Ok("5 6"));
}

#[test]
fn copies_weigh_a_side_and_symbols_stay_together() {
    let tally = tally("d[a{0},b{3},b+c]", "b b+c b b").unwrap();
    assert_eq!((tally.results, tally.expected), (vec!["b".into(), "b+c".into()], vec![3.0, 1.0]));
    check("d[a=1{0},b=1,c=2]", "b c", Ok("1 2"));
    assert!(self::tally("d[a=1{0},b=1,c=2]", "b a").is_err());
    check("{2#d[a,b]}", "a b", Err("this roll gives words"));
    check("3d[a,b{2}]u", "a b b", Err("this roll always gives the same"));
}

/// Hands of most of a deck vary far less than dice do, so a test for dice would never doubt them.
#[test]
fn one_test_of_fair_hands_in_twenty_is_unusual() {
    let notation = "15d[a{8},b{7},c{5}]u";
    let (dice, mut stream) = (notation.parse::<Dice>().unwrap(), Sfc32::from_text("hands"));
    let is_doubted = |_: &u32| {
        let hands = (0..40).map(|_| format!("{}\n", dice.roll(&mut stream).throws_text()));
        tally(notation, String::from_iter(hands)).unwrap().verdict != Verdict::Fair
    };
    let doubted = (0..400).filter(is_doubted).count();
    assert!((10..=32).contains(&doubted), "{doubted}");
}
