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

/// The options that a message suggests.
fn advice(message: &str) -> Vec<&str> {
    let options = message.split_once("(try ").and_then(|(_, rest)| rest.split_once(')'));
    options.map_or(Vec::new(), |(options, _)| options.split(' ').collect())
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
        // The face 2 is likelier than the rest, though by under 1e-12.
        ("max(1d4,50d2kl1)", "1 to 4 · expected 2.5 · spread 1.12 · most likely 2"),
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
        ("1d2000", "1999", "99.95% (1999/2000)"),
        ("1d20000", "201", "1.01% (201/20000)"),
        ("1d20000", "1999", "10% (1999/20000)"),
        ("1d200000", "1", "0.001% (1/200000)"),
        ("1d200000", "29", "0.015% (29/200000)"),
        ("1d200001", "1", "<0.001% (1/200001)"),
    ] {
        assert_has_line(
            &[notation, "--at-most", at_most],
            &format!("  at most {at_most}: {answer}"),
        );
    }
    assert_has_line(
        &["(1d200>199)+1"],
        "  range 1 to 2 · expected 1.01 · spread 0.07 · most likely 1",
    );
    assert_has_line(
        &["-(1d200>199)-1"],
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
    let run = odds(&["1d[1,3,3,3] # a", "10000d1000000", "1d", "--json"]);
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
    assert!(run(&["--at-least", "3300"]).stdout.contains(": <0.001% (about 4.41143e-57)\n"));
    assert!(run(&["--at-least", "4"]).stdout.contains(": >99.999%\n"));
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
    let run = odds(&["10000d1000000", "1d1000000!", "1000d1000", "1d1"]);
    assert!(run.code == 1 && run.stdout.starts_with("1d1\n"), "{run}");
    let advice = run.stderr.lines().map(|line| advice(line).first().copied());
    assert_eq!(advice.collect::<Vec<_>>(), [None, Some("--memory"), Some("--budget")], "{run}");
    assert_eq!(odds(&["11d6!", "--strict"]).code, 1);
}

#[test]
fn unusable_commands_print_nothing() {
    for (args, cause) in [
        (&[][..], "<NOTATION>"),
        (&["2d6", "--at-least", "3", "--compare"], "cannot be used with"),
        (&["2d6", "--at-least", "3", "--svg"], "a chart shows every total"),
        (&["2d6", "--svg", "--json"], "cannot be used with"),
        (&["2d6+@a", "--set", "a=3..1"], "runs upwards"),
        (&["2d6+@a", "--set", "a=1..x"], "two whole numbers"),
        (&["2d6+@a", "--set", "a=1..5000"], "at most 1000 values"),
        (&["2d6", "--set", "a=1..2", "--set", "b=1..2", "--set", "c=1..2"], "at most two --set"),
        (&["2d6+@a", "--set", "a=1..101", "--set", "b=1..100"], "at most 10000 pairs"),
        (&["2d6+@a", "--set", "a=1..2", "--set", "b=1..13", "--svg"], "at most 12"),
        (&["2d6", "--exactly", "3", "--cumulative"], "cannot be used with"),
        (&["2d6+@a", "--set", "a=1..2", "--compare"], "neither --compare"),
        (&[&["--svg"][..], &["2d6"; 13]].concat(), "1 to 12 rolls"),
        (&["2d6", "--at-least", "1.5"], "invalid value '1.5'"),
        (&["2d6", "--budget", "0"], "invalid value '0'"),
        (&["2d6", "--json", "--csv"], "cannot be used with"),
    ] {
        odds(args).assert_refused(2, cause, args);
    }
}

#[test]
fn control_characters_never_reach_a_terminal() {
    for format in [&[][..], &["--json"], &["--compare"], &["--svg"]] {
        let run = odds(&[&["1d2 # a\u{9b}\u{202e}b"], format].concat());
        assert!(run.code == 0 && run.stdout.contains("202e"), "{run}");
        assert!(!format!("{run}").contains(['\u{9b}', '\u{202e}']), "{run}");
    }
}

/// These must be refused before they take the memory.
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
fn advice_works_when_it_is_followed() {
    for args in [
        &["2d50000", "--memory", "1"][..],
        &["1d300*1d300", "--memory", "1", "--csv"],
        &["1d9999!", "--memory", "1", "--at-least", "9"],
    ] {
        let refused = odds(args);
        assert_eq!(refused.code, 1, "{refused}");
        let followed = odds(&[args, &advice(&refused.stderr)].concat());
        assert_eq!(followed.code, 0, "{}{}", refused.stderr, followed.stderr);
    }
    let args = ["700d7", "--memory", "1"];
    let approximate = odds(&args);
    assert!(approximate.stdout.contains("(approximate)"));
    assert_eq!(odds(&[&args[..], &advice(&approximate.stderr)].concat()).stderr, "");
}

#[test]
fn every_question_is_answered() {
    let run = odds(&["3d20kh1", "--at-least", "2", "--at-most", "1", "--at-least", "20"]);
    assert_eq!(
        run.stdout,
        "3d20kh1\n  at least 2: 99.99% (7999/8000)\n  at least 20: 14.3% (1141/8000)\n  \
         at most 1: 0.013% (1/8000)\n"
    );
}

#[test]
fn the_rest_is_never_said_to_be_impossible() {
    assert_has_line(&["8d6"], "  … and 1 more totals, each 0.001% or less");
}

#[test]
fn every_total_can_have_a_row_and_three_chances() {
    assert_has_line(&["1d100", "--all"], "  100       1%  ##############################");
    insta::assert_snapshot!(odds(&["2dF", "--cumulative"]));
    assert_has_line(&["1d4", "--cumulative", "--csv"], "1d4,2,0.25,0.75,0.5");
}

#[test]
fn rolls_side_by_side() {
    insta::assert_snapshot!(odds(&["2d2", "1d4", "1d", "1d3 # 短剣", "--compare", "--cumulative"]));
    let csv = odds(&["-1d2", "1d1", "--compare", "--csv"]).stdout;
    assert_eq!(csv, "total,'-1d2,1d1\r\n-2,0.5,0\r\n-1,0.5,0\r\n1,0,1\r\n");
    let document = odds(&["1d4", "1d", "1d2", "--compare", "--json"]).json();
    assert_eq!(document["comparison"]["contests"][0]["firstWins"]["probability"], 0.625);
    assert_eq!(document["errors"][0]["input"], "1d");
    assert_eq!(odds(&["1d", "--compare", "--json"]).json()["comparison"], json!(null));
}

#[test]
fn one_chart_has_all_the_rolls() {
    let run = odds(&["--svg", "2d6", "1d12", "--cumulative=at-most"]);
    assert!(run.stdout.contains("<title>Chance of at most each total: 2d6, 1d12</title>"), "{run}");
    assert_eq!((run.code, run.stdout.matches("<svg").count()), (0, 1));
}

#[test]
fn a_question_is_answered_in_json_even_where_the_totals_cost_too_much_to_list() {
    let run = odds(&["10000d3", "--at-least", "30000", "--json"]);
    let answer = &run.json()["odds"][0];
    assert_eq!((run.code, &answer["exact"], answer.get("counts")), (0, &json!(true), None));
    assert_eq!(answer["chance"]["numerator"], "1");
}

#[test]
fn a_sweep_gives_the_mean_or_a_chance_for_each_value() {
    let rolls = ["(@n)d6+@bonus", "1d(@n-1)", "--set", "n=1..3", "--set", "bonus=1d2"];
    insta::assert_snapshot!(odds(&rolls));
    let sweep = |more| odds(&["1d4+@n", "--set", "n=-1..0", "--at-least", "3", more]);
    assert_eq!(sweep("--csv").stdout, "n,1d4+@n: at least 3\r\n-1,0.25\r\n0,0.5\r\n");
    let figure = json!({"value": 0.5, "text": "50%"});
    assert_eq!(sweep("--json").json()["sweep"]["columns"][0]["figures"][1], figure);
    assert!(sweep("--svg").stdout.contains("<title>Chance for each value of n: 1d4+@n</title>"));
    assert_has_line(&["1d2+@n", "--set", "n=3"], "1d2+3");
}

#[test]
fn the_chance_of_one_total_comes_in_each_format() {
    assert_has_line(&["2d6-9", "--exactly", "-2"], "  exactly -2: 16.7% (1/6)");
    let asked = |format| odds(&["1d4", "--at-most", "2", "--exactly", "3", format]);
    assert!(asked("--csv").stdout.ends_with("1d4,3,,0.25,1,4\r\n1d4,,2,0.5,1,2\r\n"));
    assert_eq!(asked("--json").json()["odds"][0]["chances"][0]["measure"], "exactly");
}

#[test]
fn two_ranges_make_a_grid_with_the_first_down_the_side() {
    let grid = |more: &[&str]| {
        let roll = "count((@hand)d[Land{@lands},Spell{@spells}]u,=Land)";
        let values = ["--set", "spells=4-@lands", "--set", "lands=3..5", "--set", "hand=1..2"];
        odds(&[&[roll, "--exactly", "1"], &values[..], more].concat())
    };
    insta::assert_snapshot!(grid(&[]));
    assert!(
        grid(&["--csv"])
            .stdout
            .ends_with("hand=2\"\r\n3,0.75,0.5\r\n4,1,0\r\n5,refused,refused\r\n")
    );
    let json = grid(&["--json"]).json();
    assert_eq!(json["sweep"]["across"], json!({"name": "hand", "values": [1, 2]}));
    let column = &json["sweep"]["columns"][1];
    assert_eq!((&column["across"], &column["figures"][2]["value"]), (&json!(2), &json!(null)));
    assert_eq!(column["figures"][2]["cause"], json["errors"][0]["message"]);
    assert!(grid(&["--svg"]).stdout.contains("exactly 1, hand=2"));
    odds(&["d(@n)", "--set", "n=-1..0"]).assert_refused(1, "refused where n is -1", "every value");
}
