//! `evenhand odds`, run as a user would run it.

mod common;

use common::{Run, evenhand};
use serde_json::json;

fn odds(args: &[&str]) -> Run {
    evenhand(&[&["odds"], args].concat(), "")
}

#[track_caller]
fn assert_has_line(args: &[&str], line: &str) {
    let run = odds(args);
    assert!(run.code == 0 && run.stdout.lines().any(|found| found == line), "no {line:?} in {run}");
}

#[test]
fn charts() {
    insta::assert_snapshot!(odds(&[
        "2d2",
        "-1d4+1",
        "3#2d10>=8 # hits",
        "2d[Yes,No]",
        "1d2*1000000000"
    ]));
}

#[test]
fn the_summary_names_the_likeliest_totals_truly() {
    for (notation, summary) in [
        ("1d3", "1 to 3 · expected 2 · spread 0.82 · most likely 1, 2, 3"),
        ("1d4", "1 to 4 · expected 2.5 · spread 1.12 · every total as likely as the next"),
        ("1d20+1d4", "2 to 24 · expected 13 · spread 5.87 · most likely 5 to 21"),
        ("(1d6+1d2)*2", "4 to 16 · expected 10 · spread 3.56 · most likely 6, 8, 10 and 2 more"),
        // The face 1 is less likely than the rest by under 1e-12.
        ("max(1d4,50d2kl1)", "1 to 4 · expected 2.5 · spread 1.12 · most likely 1 to 4"),
        (
            "1d2000-3000000",
            "-2999999 to -2998000 · expected -2,998,999.5 · spread 577.35 · every total as likely as the next",
        ),
        ("-(10d2kl1-1)", "-1 to 0 · expected 0 · spread 0.03 · most likely 0"),
    ] {
        assert_has_line(&["--", notation], &format!("  range {summary}"));
    }
}

/// As doubles, most of these halves fall just short.
#[test]
fn exact_halves_round_away_from_zero() {
    for (notation, at_most, answer) in [
        ("1d2000", "247", "12.4% (247/2000)"),
        ("1d2000", "1001", "50.1% (1001/2000)"),
        ("1d2000", "1999", "100% (1999/2000)"),
        ("1d20000", "201", "1.01% (201/20000)"),
        ("1d20000", "1999", "10% (1999/20000)"),
        ("1d200000", "1", "0.001% (1/200000)"),
        ("1d200000", "29", "0.015% (29/200000)"),
        ("1d200001", "1", "0% (1/200001)"),
    ] {
        assert_has_line(
            &[notation, "--at-most", at_most],
            &format!("  at most {at_most}: {answer}"),
        );
    }
    assert_has_line(
        &["1d200>199+1"],
        "  range 1 to 2 · expected 1.01 · spread 0.07 · most likely 1",
    );
    assert_has_line(
        &["-1d200>199-1"],
        "  range -2 to -1 · expected -1.01 · spread 0.07 · most likely -1",
    );
    assert_has_line(&["1d3{1:20,2:1,3:11}"], "  2    3.13%  ##");
}

#[test]
fn only_the_forty_likeliest_totals_get_rows() {
    for (notation, first, last, rest) in [
        ("1d40", 1, 40, None),
        ("1d41", 1, 40, Some("1 more totals, each 2.44% or less")),
        ("2d50", 31, 70, Some("59 more totals, each 1.2% or less")),
    ] {
        let run = odds(&[notation]);
        let rows = run.stdout.lines().skip(2);
        let totals: Vec<i64> =
            rows.filter_map(|row| row.split_whitespace().next()?.parse().ok()).collect();
        assert_eq!(totals, Vec::from_iter(first..=last), "{run}");
        assert_eq!(run.stdout.lines().last().unwrap().strip_prefix("  … and "), rest, "{run}");
    }
}

#[test]
fn one_chance_in_each_format() {
    insta::assert_snapshot!(odds(&["4d6dl1", "-1d6+20", "--at-least", "15"]));
    insta::assert_snapshot!(
        odds(&["4dF", "--at-most", "-3", "--csv"]).stdout.replace("\r\n", "⏎\n")
    );
    let chance = json!({"numerator": "3", "denominator": "4", "probability": 0.75});
    assert_eq!(odds(&["--at-least", "-3", "1d8-6", "-j"]).json()["odds"][0]["chance"], chance);
}

#[test]
fn json_lists_every_total_and_every_refusal() {
    let run = odds(&["1d[1,3,3,3] # a", "1d6*1000000000", "1d", "--json"]);
    let document = run.json();
    let roll = json!({
        "notation": "1d[1,3,3,3] # a", "min": 1, "max": 3, "expected": 2.5, "spread": 0.75f64.sqrt(),
        "mostLikely": [3], "probabilities": [0.25, 0, 0.75],
        "exact": true, "outcomes": "4", "counts": ["1", "0", "3"],
    });
    assert_eq!((run.code, &document["format"], &document["odds"]), (1, &json!(1), &json!([roll])));
    let problems = [0, 1].map(|index| &document["errors"][index]["problem"]);
    assert_eq!(problems, ["odds", "shape"]);
}

#[test]
fn csv_quotes_the_notation_and_writes_the_shortest_decimals() {
    let run = odds(&["-1d[1,3] # a \"b\"", "1d1", "--csv"]);
    insta::assert_snapshot!(run.stdout.replace("\r\n", "⏎\n"));
    assert_has_line(&["6d10", "--csv"], "6d10,6,0.000001");
    assert_has_line(&["7d10", "--csv"], "7d10,8,7e-7");
    assert_has_line(&["6d10", "--json"], "        0.000001,");
}

#[test]
fn approximate_odds_say_so_in_every_format() {
    let run = |more: &[&str]| {
        let run = odds(&[&["3d100r<50!>50", "--strict", "--memory", "1"], more].concat());
        assert!(run.code == 0 && run.stderr.contains("these odds are approximate"), "{run}");
        run
    };
    assert!(run(&[]).stdout.starts_with("3d100!>=51r<50 (approximate)\n  range 3 to 3300 · "));
    insta::assert_snapshot!(run(&["--at-least", "3300"]));
    assert!(run(&["--csv", "--at-least", "3"]).stdout.ends_with(",3,1,,\r\n"));
    let roll = &run(&["--json", "--at-most", "2"]).json()["odds"][0];
    assert_eq!((&roll["exact"], &roll["chance"]), (&json!(false), &json!({"probability": 0})));
    assert!(roll.get("counts").is_none() && roll.get("outcomes").is_none());
    assert_eq!(roll["probabilities"].as_array().unwrap().len(), 3298);
}

#[test]
fn a_chart_in_doubles_is_the_exact_chart() {
    let [exact, near] = ["150", "1"].map(|memory| odds(&["700d7", "--memory", memory]).stdout);
    assert_eq!(near.replace(" (approximate)", ""), exact);
    assert_ne!(near, exact);
}

#[test]
fn counts_too_long_to_print_are_left_out() {
    let run = odds(&["10000d100r1kh1", "--at-least", "100"]);
    assert!(run.code == 0 && run.stdout.contains("(approximate)"), "{run}");
    assert!(run.stderr.contains("printing exact ones would pass the budget"), "{run}");
}

#[test]
fn refusals_say_what_to_do_and_the_rest_is_done() {
    insta::assert_snapshot!(odds(&["10000d1000000", "1d1000000!", "1000d1000", "1d1"]));
    insta::assert_snapshot!(odds(&["1d6*1000000000", "--csv"]).stderr);
    assert_eq!(odds(&["11d6!", "--strict"]).code, 1);
}

#[test]
fn unusable_commands_print_nothing() {
    for args in [
        &[][..],
        &["2d6", "--at-least", "3", "--at-most", "9"],
        &["2d6", "--at-least", "1.5"],
        &["2d6", "--budget", "0"],
        &["2d6", "--json", "--csv"],
    ] {
        let run = odds(args);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{args:?}");
    }
}

#[test]
fn control_characters_never_reach_a_terminal() {
    for format in [&[][..], &["--json"]] {
        let run = odds(&[&["1d2 # a\u{9b}\u{202e}b"], format].concat());
        assert!(!format!("{run}").contains(['\u{9b}', '\u{202e}']), "{run}");
    }
}

/// The forecast must refuse these before it takes the memory.
#[cfg(target_os = "linux")]
#[test]
fn rolls_at_the_limits_are_refused_within_256_mb() {
    let sides: Vec<_> = (1..150).map(|side: u64| (side.pow(4) % 999_999_937).to_string()).collect();
    let (custom, kinds) = (format!("100d[{}]", sides.join(",")), ["100d1000000!"; 100].join("-"));
    let rolls =
        ["10000d1000000", "10000d1000000r1!!kh5000", "10000d1000000u", "1d1000000*1d1000000"];
    for format in [&[][..], &["--json"], &["--csv"]] {
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                "ulimit -v 262144 && exec \"$@\"",
                "sh",
                env!("CARGO_BIN_EXE_evenhand"),
                "odds",
            ])
            .args([&rolls, &[custom.as_str(), kinds.as_str()][..], format].concat())
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), stderr.matches("can still be thrown").count()),
            (Some(1), 6),
            "{stderr}"
        );
    }
}

#[test]
fn a_question_is_answered_in_json_even_where_the_totals_are_too_many_to_list() {
    let run = odds(&["1d6*1000000000", "--at-least", "2000000000", "--json"]);
    let answer = &run.json()["odds"][0];
    assert_eq!((run.code, &answer["exact"], answer.get("counts")), (0, &json!(true), None));
    assert_eq!(
        (&answer["chance"]["numerator"], &answer["chance"]["denominator"]),
        (&json!("5"), &json!("6"))
    );
}
