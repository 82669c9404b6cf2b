//! `evenhand table`, `evenhand game` and `roll --book`, as a user runs them.

mod common;

use common::{Run, evenhand, evenhand_with_files};
use serde_json::json;

const BOOK: &str = "\
# Cave
| d2 | |
|-|-|
| 1 | [[2d6]] rats, with [[Loot]] |
| 2 | A bat |
# Loot
| Find |
|-|
| =1+1 \u{1b}[2J <b> |
| [[1d4]] coins |
# Move
| 2d6+@stat | |
|-|-|
| 6- | Miss |
| 7-9 | Weak hit |
| 10+ | Strong hit |
# Again
| d4 | |
|-|-|
| 1-3 | [[@roll*2]] |
| 4 | [[Again]] |
# Trap
| d20 | |
|-|-|
| 1-19 | Safe |
| 20 | [[Broken]] |
# Broken
| d6 | |
|-|-|
| 1-5 | Dust |
# Fixed
| @n | |
|-|-|
| 1 | One |
| else | [[@n-1]] |
";

/// Runs a command whose arguments have no spaces, beside `book.md`.
fn run(line: &str) -> Run {
    evenhand_with_files(&Vec::from_iter(line.split(' ')), "", &[("book.md", BOOK.as_bytes())])
}

#[track_caller]
fn check(line: &str, expected: &str) {
    let run = run(line);
    assert_eq!((run.code, &*run.stdout), (0, expected), "{run}");
}

fn audit(file: &str) -> Run {
    evenhand(&["verify", "rolls", "-", "--seed", "table"], file)
}

#[test]
fn a_play_gives_its_result_and_then_its_dice() {
    check("table book.md move --set stat=4 -s table", "Weak hit\n  Move: 2d6+4 = 7 [1 2]\n");
    check("table book.md move --roll 11 --texts -t 2", "Strong hit\nStrong hit\n");
    check("table book.md move --roll -1 --texts", "Miss\n");
    assert!(
        run("table book.md move --set stat=4 -s table --markdown").stdout.starts_with("**Weak")
    );
    let json = run("table book.md move --set stat=4 -s table --json").json();
    let (play, roll) = (&json["plays"][0], &json["plays"][0]["rolls"][0]);
    assert_eq!(
        (&json["format"], &play["table"], &play["text"]),
        (&json!(1), &json!("Move"), &json!("Weak hit"))
    );
    assert_eq!(
        (&roll["notation"], &roll["faces"], &roll["total"]),
        (&json!("2d6+4"), &json!([1, 2]), &json!(7))
    );
}

#[test]
fn plays_pass_the_audit_until_a_face_is_changed() {
    for (form, face, forged) in
        [("json", "\"faces\":[1]", "\"faces\":[2]"), ("csv", ",1d2,1,1,", ",1d2,2,2,")]
    {
        let file =
            run(&format!("table book.md cave fixed again --set n=1 -s table -t 30 --{form}"));
        let honest = audit(&file.stdout);
        assert!(honest.stdout.starts_with("ok") && honest.stdout.contains("`text`"), "{honest}");
        assert_eq!(audit(&file.stdout.replacen(face, forged, 1)).code, 1, "{form}");
    }
    let second_list = r#"{"plays": [{"rolls": [], "Rolls": []}]}"#;
    audit(second_list).assert_refused(2, "Rolls", "a field in another case");
}

#[test]
fn a_refused_play_keeps_those_before_it() {
    let line = "table book.md trap cave -s table -t 500";
    let (json, texts) = (run(&format!("{line} --json")), run(&format!("{line} --texts")));
    let plays = json.json()["plays"].as_array().unwrap().len();
    assert!((1..500).contains(&plays));
    assert_eq!((texts.code, texts.stdout), (1, "Safe\n".repeat(plays)));
    assert!(json.json()["errors"][0]["message"].as_str().unwrap().contains("a roll of 6"));
    assert_eq!(audit(&json.stdout).code, 0);
}

#[test]
fn odds_are_exact_and_answer_questions() {
    let craps = run("game craps --odds --json").json();
    assert_eq!(
        (&craps["outcomes"][0]["text"], &craps["outcomes"][0]["chance"]),
        (&json!("Win"), &json!("244/495"))
    );
    assert_eq!(craps["steps"], "557/165");
    let fixed = run("table book.md fixed --set n=1 --odds --json").json();
    assert_eq!((&fixed["outcomes"][0]["chance"], &fixed["steps"]), (&json!("1"), &json!("1")));
    check(
        "table book.md again --at-least 4 --within 2",
        "Again: 1d4\n  at least 4: 66.7% (2/3)\n  ends within 2 steps: 93.8% (15/16)\n",
    );
    let text = run("table book.md again --odds").stdout;
    assert!(text.contains("expected 4 ") && text.contains("1.33 steps"), "{text}");
    check(
        "table book.md move --set stat=0 --outcome miss --csv",
        "table,outcome,chance,numerator,denominator\r\nMove,miss,0.4166666666666667,5,12\r\n",
    );
    let both = run("table book.md move fixed --set stat=0 --set n=1 --compare").stdout;
    let words = Vec::from_iter(both.split_whitespace()).join(" ");
    assert_eq!(words, "Move Fixed Miss 41.7% 0% Weak hit 41.7% 0% Strong hit 16.7% 0% One 0% 100%");
}

#[test]
fn a_range_gives_each_outcome_a_column() {
    check(
        "table book.md fixed --set n=1..2 --odds --csv",
        "n,Fixed: One,Fixed: mean\r\n1,1,\r\n2,,1\r\n",
    );
    let sweep = run("table book.md move --set stat=4..5 --odds --json").json();
    let miss = &sweep["sweep"]["columns"][0];
    assert_eq!((&miss["outcome"], &miss["figures"][1]["text"]), (&json!("Miss"), &json!("0%")));
    let chart = run("table book.md move --set stat=0..5 --outcome miss --svg").stdout;
    assert!(chart.contains("Chance for each value of stat"), "{chart}");
}

#[test]
fn what_cannot_be_done_is_named() {
    for (line, code, cause) in [
        ("table book.md lot", 2, "the nearest: “Loot”"),
        ("game carps", 2, "“Craps”"),
        ("game --odds", 2, "name a game"),
        ("table book.md broken", 1, "line 28: no row is for a roll of 6"),
        ("table book.md move", 1, "--set stat="),
        ("table book.md move --set stat=1..2", 2, "--odds"),
        ("game craps --at-least 2", 1, "--outcome"),
        ("game craps --cumulative", 2, "not all whole numbers"),
        ("game craps --outcome Wine", 2, "no play ends in \"Wine\""),
        ("table book.md move --set stat=1..2 --outcome Mis", 2, "no play ends in"),
    ] {
        run(line).assert_refused(code, cause, line);
    }
    let endless = "d2|It\n-|-\n1|End\n2|[[Table: n = @n+1]]";
    evenhand(&["table", "-", "--set", "n=0", "--odds", "--memory", "1"], endless).assert_refused(
        1,
        "cap it with min",
        "a value that grows",
    );
    let unused = run("game craps --set bet=3");
    assert!(unused.code == 0 && unused.stderr.contains("\"bet\""), "{unused}");
}

#[test]
fn lists_show_rolls_values_and_faults() {
    let list = run("table book.md --list").stdout;
    assert!(list.contains("Move (stat=?): 2d6+@stat, 3 rows\n"), "{list}");
    assert!(list.contains("Broken: 1d6, cannot be played: line 28: no row"), "{list}");
    let slips = "d4|It\n-|-\n0, 1-3|[[Lot]] [[d4]] [[Table]] [[Lot]]\n4-5|[[a\n6+|b";
    let slips = evenhand(&["table", "-", "--list"], slips).stdout;
    assert!(
        slips.ends_with("text: [[Lot]]\n  this roll never reaches a row on line 5\n"),
        "{slips}"
    );
    assert_eq!(run("game"), run("game --list"));
    let games = run("game --list --json").json();
    assert!(games["tables"].as_array().unwrap().iter().any(|game| game["name"] == "Yahtzee"));
    let copy = evenhand(&["table", "-", "--odds"], run("game craps --source").stdout);
    assert_eq!(copy, run("game craps --odds"));
}

#[test]
fn a_books_text_stays_text() {
    for form in [
        "--odds",
        "--svg",
        "--odds --json",
        "-s a -t 9",
        "-s a -t 9 --texts",
        "-s a -t 9 --json",
        "cave --compare",
        "--set n=1..2 --odds",
        "--set n=1..2 --svg",
    ] {
        let text = run(&format!("table book.md loot {form}")).stdout;
        assert!(text.contains("[2J") && !text.contains('\u{1b}'), "{form}: {text}");
        assert!(!(form.contains("svg") && text.contains("<b>")), "{text}");
    }
    for form in ["--odds", "-s a -t 9"] {
        assert!(run(&format!("table book.md loot --csv {form}")).stdout.contains(",'=1+1"));
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let wide = Vec::from_iter(
        "\u{FEFF}d3\tFind\r\n1-2\tAxe, old\r\n3\tGold".encode_utf16().flat_map(u16::to_le_bytes),
    );
    for (name, bytes) in [
        ("a.csv", &b"d3,Find\n1-2,\"Axe, old\"\n3,Gold"[..]),
        ("a.CSV", b"Loot, level one\n;\nBy Ann;\nd3;Find\n\n1-2;Axe, old\n3;Gold\n"),
        ("a.csv", b"1-2;Axe, old\r3;Gold"),
        ("a.csv", b"Loot,,\n,d3,\n,1-2,\"Axe, old\"\n,3,Gold"),
        ("a.csv", b"Find\nAxe, old\n\"Axe, old\"\nGold"),
        ("a.tsv", &wide),
        ("a.txt", b"Axe, old\n\nAxe, old\r\nGold"),
        ("a", b"d3|Find\n-|-\n1-2|Axe, old\n3|Gold"),
    ] {
        let run =
            evenhand_with_files(&["table", name, "a", "--odds", "--json"], "", &[(name, bytes)]);
        let outcome = &run.json()["outcomes"][0];
        assert_eq!(
            (&outcome["text"], &outcome["chance"]),
            (&json!("Axe, old"), &json!("2/3")),
            "{run}"
        );
    }
    let piped = evenhand(&["table", "-", "--read-as", "csv", "--texts"], "1,Axe");
    assert_eq!(piped.stdout, "Axe\n");
    let column = evenhand(&["table", "-", "--read-as", "csv"], "Axe\nGold");
    assert!(column.stderr.contains("line 1 is the header"), "{column}");
    let indented = evenhand(&["table", "-", "--read-as", "csv"], ",Axe\n,Gold");
    assert!(indented.stderr.contains("line 1 is the header"), "{indented}");
    evenhand(&["table", "-"], "EVENHAND-SECRET-00").assert_refused(2, "secret key", "a key");
    evenhand(&["table", "-"], b"\x89PNG\r\n\x1a\n\0\0").assert_refused(2, "picture", "a picture");
    evenhand(&["table", "-", "--read-as", "markdown"], "Axe").assert_refused(
        2,
        "--read-as list",
        "prose",
    );
}

#[test]
fn a_message_plays_tables_between_its_rolls() {
    let reply = run("roll -m [[Move]]! --set stat=4 --book book.md -s table");
    assert!(reply.stdout.starts_with("Weak hit!\n"), "{reply}");
    let messages = "[[Trap]][[2#1d6]][[Cave]] ".repeat(60);
    let export = run(&format!("roll -m {messages}--book book.md -s table --json"));
    assert!(export.code == 1 && export.stderr.contains("a roll of 6"), "{}", export.stderr);
    assert_eq!(audit(&export.stdout).code, 0);
}
