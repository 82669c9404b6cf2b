//! `evenhand roll`, as a user runs it.

mod common;

use std::io::{BufRead, BufReader, Write};

use common::{Run, command, evenhand};
use serde_json::json;

fn roll(args: &[&str]) -> Run {
    evenhand(&[&["roll"], args].concat(), "")
}

#[track_caller]
fn check(args: &[&str], stdin: &[u8], stdout: &str, code: i32) {
    let run = evenhand(&[&["roll", "--seed", "table"], args].concat(), stdin);
    assert_eq!((&*run.stdout, run.code), (stdout, code), "{}", run.stderr);
    assert_eq!(run.stderr.is_empty(), code == 0, "{}", run.stderr);
}

#[test]
fn text() {
    check(&["2d20kh1+5"], b"", "2d20kh1+5: 24  [19 (12)]\n", 0);
    check(&[], b"", "2d6: 3  [1 2]\n", 0);
    check(
        &["2#d6 # a", "d6"],
        b"",
        "1d6 # a: 1  [1]\n1d6 # a: 2  [2]\n  sum 3 · highest 2 · lowest 1\n1d6: 1  [1]\n",
        0,
    );
    check(&["9#d[a,b]", "-t", "2"], b"", "1d[a,b]: a\n1d[a,b]: b\n", 0);
    check(&["3d6", "--hold", "6, _,4", "--times=2", "--totals"], b"", "11\n12\n", 0);
    check(&["2dF", "--hold", "-1,_"], b"", "2dF: -2  [-1 -1]\n", 0);
}

#[test]
fn given_values() {
    check(&["1d20+@str", "--set", "str=3"], b"", "1d20+3: 22  [19]\n", 0);
    check(&["--set", "a=1", "--set=@a = -2", "--set", "b=d6", "@b-@a", "--totals"], b"", "3\n", 0);
    check(&["--stdin", "--set", "n=2", "--totals"], b"(@n)d6\n1d6+@m\n", "3\n", 1);
    for args in [&["--set", "str"][..], &["--set", "a b=1"], &["--set", "a=1", "--strict"]] {
        check(args, b"", "", 2);
    }
}

#[test]
fn a_message_throws_the_same_dice_in_every_form() {
    let message = ["--message", "I attack [[1d20+@str adv]] for [[2#1d6]]", "--set", "str=5"];
    check(&[&message[..], &["--totals"]].concat(), b"", "24\n1\n5\n", 0);
    let in_form = |form: &[&str]| roll(&[&message[..], &["--seed", "table"], form].concat());
    let line = in_form(&["--jsonl"]).json();
    assert_eq!(line["rolls"][0]["notation"], "2d20kh1+5");
    assert_eq!(line["rolls"][2]["total"], 5);
    insta::assert_snapshot!(in_form(&[]).stdout + &in_form(&["--markdown"]).stdout);
    check(&["--message", "[[d6]] and [[d6k3]]", "d6", "--totals"], b"", "1\n", 1);
}

#[test]
fn markdown() {
    let markdown = |args: &[&str]| roll(&[&["--markdown", "-s", "table"], args].concat()).stdout;
    let runs = [
        markdown(&["2#4d6dl1 # *@all*"]),
        markdown(&["2d6", "--hold", "6,_", "--times", "2"]),
        markdown(&["100d6", "--max-length", "40"]),
    ];
    assert!(runs[2].trim_end().encode_utf16().count() <= 40);
    insta::assert_snapshot!(runs.concat());
}

#[test]
fn a_minus_and_a_digit_is_notation_unless_an_option_takes_it() {
    check(&["-1d6", "--totals", "-(d6)", "--", "-d6"], b"", "-1\n-2\n-1\n", 0);
    assert_eq!(roll(&["-s", "-1d6", "-j"]).json()["rolls"][0]["seed"], "-1d6");
    assert_eq!(roll(&["-s", "a", "-s", "--csv", "-j"]).json()["rolls"][0]["seed"], "--csv");
}

#[test]
fn a_refused_input_draws_nothing() {
    check(&["d6", "d6?", "d6", "--totals"], b"", "1\n2\n", 1);
    check(&["--strict", "11d6", "d6", "--totals"], b"", "1\n", 1);
    check(&["2d6k", "--hold", "1,_"], b"", "", 1);
    check(&["2d6", "--hold", "7,_"], b"", "", 1);
    check(&["100+2d6", "--hold", "1,_", "--strict"], b"", "", 1);
}

#[test]
fn commands_that_cannot_be_used() {
    for (args, cause) in [
        (&["-d6"][..], "unexpected argument"),
        (&["--json", "--csv"], "cannot be used with"),
        (&["--json", "--totals"], "cannot be used with"),
        (&["--jsonl", "--csv"], "cannot be used with"),
        (&["--markdown", "--json"], "cannot be used with"),
        (&["--max-length", "9"], "required arguments"),
        (&["--message", "--times", "2"], "cannot be used with"),
        (&["--times", "0"], "invalid value"),
        (&["--times", "1000000001"], "invalid value"),
        (&["--hold", "x"], "neither a face nor _"),
        (&["--hold", "_", "d6", "d8"], "--hold takes one roll"),
        (&["--hold", "_", "--stdin"], "cannot be used with"),
    ] {
        roll(args).assert_refused(2, cause, args);
    }
}

#[test]
fn a_bad_argument_is_quoted_without_its_controls() {
    for args in [&["-t", "\r\u{9b}\u{1b}"][..], &["--\r\u{9b}\u{1b}"]] {
        let run = roll(args);
        assert!(
            run.code == 2 && run.stderr.contains(r"\r\u{9b}") && !run.stderr.contains('\u{1b}'),
            "{run}"
        );
    }
}

#[test]
fn standard_input() {
    let args = ["d6", "--stdin", "--totals"];
    check(&args, b"\xEF\xBB\xBF d6 \r\n\n \t\nd6+1", "1\n2\n2\n", 0);
    check(&args, b"\xFF\xFEd\x006\x00\n\x00", "1\n2\n", 0);
    check(&args, b"d6 # caf\xE9\nd6\n", "1\n2\n", 1);
    check(&args, format!("{}\nd6\n", "1+".repeat(1 << 20)).as_bytes(), "1\n2\n", 1);
    check(&args, b"d6\rd6+1\r", "1\n2\n2\n", 0);
    check(&["--stdin", "--no-colour"], b"\n", "", 0);
    check(&["--stdin"], b"", "", 0);
    let run = evenhand(&["roll", "--stdin"], "\r\nd6\rd6\nd0\n");
    assert!(run.stderr.starts_with("evenhand: line 4: “d0”"), "{run}");
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut child = command(&["roll", "--stdin", "-s", "table"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for expected in ["1d6: 1  [1]\n", "1d6: 2  [2]\n"] {
        let mut line = String::new();
        input.write_all(b"1d6\n").unwrap();
        output.read_line(&mut line).unwrap();
        assert_eq!(line, expected);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn json_lines_answer_every_line_at_once() {
    let mut child = command(&["roll", "--stdin", "--jsonl", "-s", "table"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for (line, totals, problem) in [
        (&b"\n"[..], &[][..], None),
        (b"2#d6\r", &[1, 2], None),
        (b"\n2d6k3\r\n", &[], Some("keep")),
        (b"\xE9\n", &[], Some("shape")),
        (b"d6\n", &[1], None),
    ] {
        let mut answer = String::new();
        input.write_all(line).unwrap();
        output.read_line(&mut answer).unwrap();
        let answer: serde_json::Value = answer.parse().unwrap();
        let rolls = answer["rolls"].as_array().unwrap();
        assert_eq!(rolls.iter().map(|roll| roll["total"].clone()).collect::<Vec<_>>(), totals);
        assert_eq!(answer["errors"][0]["problem"].as_str(), problem);
    }
    drop(input);
    assert_eq!((output.lines().count(), child.wait().unwrap().code()), (0, Some(1)));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for format in ["--json", "--jsonl", "--csv", "--totals", "--strict"] {
        let mut child = command(&["roll", "--times", "1000000000", format]).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{format}");
    }
}

#[test]
fn many_totals_are_the_librarys() {
    for text in ["3d6-10", "d20000", "d999999*-200", "dF+99999999", "-d2*67108864*67108864"] {
        let (dice, mut rng) =
            (text.parse::<evenhand_dice::Dice>().unwrap(), evenhand_dice::Sfc32::from_text("many"));
        let expected: String = (0..20_000).map(|_| format!("{}\n", dice.total(&mut rng))).collect();
        assert!(
            roll(&["-s", "many", "-t", "20000", "--totals", "--", text]).stdout == expected,
            "{text}"
        );
    }
}

#[test]
fn json() {
    let run = roll(&["37#d[a,b] # \u{9b}", "２ｄ６ｋ３", "d4[x]", "--json"]);
    assert!(
        run.code == 1 && run.stdout.contains(r"\u009b") && run.stdout.ends_with("}\n"),
        "{run}"
    );
    let document = run.json();
    let rolls = &document["rolls"];
    let at = rolls[0]["at"].as_i64().unwrap();
    assert_eq!(
        rolls[0]["time"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond(),
        at
    );
    let (time, counter) = rolls[36]["id"].as_str().unwrap().split_once('-').unwrap();
    assert_eq!((i64::from_str_radix(time, 36), counter), (Ok(at), "11"));
    assert_eq!(rolls[36]["set"], json!({"id": rolls[0]["id"], "index": 36, "of": 37}));
    assert_eq!((&rolls[37]["seed"], rolls[37].get("set")), (&json!(null), None));
    assert_eq!(rolls[37]["terms"], json!([{"label": "x", "total": rolls[37]["total"]}]));
    let error = json!({
        "input": "２ｄ６ｋ３", "problem": "keep", "part": "ｋ３", "start": 9, "end": 15,
        "message": "“ｋ３”: this keeps more dice than are thrown",
    });
    assert_eq!((&document["format"], &document["errors"]), (&json!(1), &json!([error])));
}

#[test]
fn csv() {
    let runs = [
        roll(&["2#-d6[a] # =\"x\",y", "2d[@a,b]", "2d6{6:3}ro", "--seed", "+1", "--csv"]),
        roll(&["3dF", "--hold", "-1,_,0", "--seed", "table", "--csv"]),
    ];
    let rows = runs.iter().flat_map(|run| run.stdout.split_terminator("\r\n"));
    insta::assert_snapshot!(
        rows.map(|row| row.split_once(',').unwrap().1).collect::<Vec<_>>().join("\n")
    );
}
