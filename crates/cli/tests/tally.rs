//! `evenhand tally`, run as a user would run it.

mod common;

use common::{Run, evenhand, evenhand_with_files};
use serde_json::json;

fn tally(notation: &str, results: &str, options: &[&str]) -> Run {
    evenhand(&[&["tally", notation, "-"], options].concat(), results)
}

#[test]
fn each_count_stands_beside_what_is_expected() {
    let counts = "face,count\n1,82\n2,95\n3,103\n4,98\n5,104\n6,118\n";
    insta::assert_snapshot!(evenhand_with_files(
        &["tally", "d6", "a.csv"],
        "",
        &[("a.csv", counts.as_bytes())]
    ));
    let csv = tally("2d2", "2 3 3 3", &["--csv"]).stdout;
    assert_eq!(csv, "result,count,expected\r\n2,1,1\r\n3,3,2\r\n4,0,1\r\n");
}

#[test]
fn json_has_korokoros_fields() {
    let run = tally("d3", "1 3 3", &["--json"]);
    let fields = ["counts", "rolls", "minimum", "statistic", "p", "verdict"];
    let found = fields.map(|field| run.json()["test"].get(field).unwrap().clone());
    assert_eq!(json!(found), json!([[1, 0, 2], 3, 15, null, null, "too-few"]));
    assert_eq!((run.code, &run.json()["format"]), (0, &json!(1)));
    assert_eq!(tally("d2*2", "4", &["--json"]).json()["test"]["counts"], json!([0, 0, 1]));
}

#[test]
fn whatever_roll_writes_is_counted_alike() {
    for notation in ["4dF", "3#2d6! # a, b", "-(1d4[x]+1d4)"] {
        let counts = ["--totals", "--csv", "--json"].map(|format| {
            let rolls =
                evenhand(&["roll", format, "-s", "a", "-t", "200", "--", notation], "").stdout;
            let test =
                evenhand(&["tally", "--json", "--", notation, "-"], rolls).json()["test"].take();
            assert_eq!(test["rolls"], 200, "{notation} {format}");
            [&test["counts"], &test["account"]["first"], &test["account"]["last"]].map(Clone::clone)
        });
        assert!(counts.iter().all(|test| *test == counts[0]), "{counts:?}");
    }
}

#[test]
fn exported_words_are_counted_by_side() {
    let notation = "2d[Light Side,Dark]";
    for format in ["--csv", "--json"] {
        let rolls = evenhand(&["roll", notation, format, "-s", "table"], "").stdout;
        assert_eq!(tally(notation, &rolls, &["-j"]).json()["test"]["counts"], json!([1, 1]));
    }
}

#[test]
fn a_lopsided_die_exits_0_and_each_fault_has_its_code() {
    for (notation, results, code, message) in [
        ("d2", "1 1 1 1 1 1 1 1 1 1 1 1", 0, "lopsided"),
        ("d6", "1 2\n7", 1, "standard input: line 2: result 3 is 7, which 1d6 cannot give"),
        ("1d", "1", 1, "1d"),
        ("d6", "1 2 x", 2, "standard input: line 1: \"x\" is not a result"),
        ("d6", "Ann,Bob\n1,2", 2, "could hold the results; name one with --column"),
        ("d6", "", 2, "found no results"),
    ] {
        let run = tally(notation, results, &[]);
        assert!(run.code == code && run.to_string().contains(message), "{run}");
    }
    assert_eq!(tally("1d", "1", &["--json"]).json()["errors"][0]["input"], "1d");
}

#[test]
fn a_refusal_names_the_options_that_settle_it() {
    for (results, options, rolls) in [
        ("1 2\nsum 3", "--skip 2", 2),
        ("1,5\n2,5\n3,5\n4,5", "--column A --counts B", 20),
        ("1,5\n2,5\n3,5\n4,5", "--column B", 4),
        ("1 2 3 4\n5 5 5 5", "--column all", 8),
    ] {
        assert!(tally("d6", results, &[]).stderr.contains(options), "{options}");
        let run = tally("d6", results, &Vec::from_iter(options.split(' ').chain(["--csv"])));
        assert!(run.stderr.contains(&format!("Read {rolls} results")), "{run}");
    }
}

#[test]
fn advice_on_columns_works() {
    for (results, column) in [("Ann,Bob\n1,2", "Bob"), ("notation,total\n1d6{6:3},2", "total")] {
        assert!(tally("d6", results, &[]).stderr.contains("--column"));
        assert_eq!(
            tally("d6", results, &["--column", column, "-j"]).json()["test"]["counts"][1],
            1
        );
    }
}
