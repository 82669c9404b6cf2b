//! `evenhand verify calls`.

mod common;

use common::{Run, evenhand, evenhand_with_files};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

const DECLARED: &str = "--players A,B,C,D --seed 0";

fn run(args: &str, stdin: impl AsRef<[u8]>) -> Run {
    evenhand(&args.split_whitespace().collect::<Vec<_>>(), stdin)
}

fn verify(args: &str, log: impl AsRef<[u8]>) -> Run {
    run(&format!("verify calls - {args}"), log)
}

fn log(args: &str) -> String {
    run(&format!("call {args}"), "").stdout
}

/// The declared game's CSV, with its rows edited. Row 0 is the header.
fn edited(edit: impl FnOnce(&mut Vec<&str>)) -> String {
    let text = log(&format!("{DECLARED} --csv"));
    let mut rows = text.lines().collect();
    edit(&mut rows);
    rows.join("\n")
}

/// The declared game's JSON, edited. Its fields come out sorted, with `calls` first.
fn edited_json(edit: impl FnOnce(&mut Value)) -> String {
    let mut document = serde_json::from_str(&log(&format!("{DECLARED} --json"))).unwrap();
    edit(&mut document);
    format!("{{\"calls\": {:#}, \"session\": {}}}", document["calls"], document["session"])
}

fn transcript(rows: &[(&str, &str, String)]) -> String {
    let show =
        |(what, args, log): &(&str, &str, String)| format!("# {what}\n{}\n", verify(args, log));
    rows.iter().map(show).collect::<Vec<_>>().join("\n").replace('\r', "")
}

#[track_caller]
fn check_passes(args: &str, log: impl AsRef<[u8]>, calls: u64) {
    let run = verify(&format!("{args} --json"), log);
    assert_eq!(run.code, 0, "{run}");
    let report = run.json();
    assert_eq!(
        [&report["ok"], &report["checked"], &report["firstDifference"]],
        [&json!(true), &json!(calls), &Value::Null]
    );
}

#[test]
fn reports() {
    let json = log(&format!("{DECLARED} --count 2 --json"));
    let text = transcript(&[
        ("honest", DECLARED, edited(|_| ())),
        ("as a table", &format!("{DECLARED} --csv"), edited(|_| ())),
        ("as JSON", &format!("{DECLARED} --json"), edited(|rows| _ = rows.remove(5))),
        ("only its own seed", "", json.clone()),
        ("only its own roster", "--seed 0", json.clone()),
        ("another seed declared", "--seed 1", json),
        ("swapped", DECLARED, edited(|rows| rows.swap(1, 2))),
        ("repeated", DECLARED, edited(|rows| rows.insert(2, rows[1]))),
        ("caller", DECLARED, edited(|rows| rows[1] = "1,A,B,true")),
        ("round start", DECLARED, edited(|rows| rows[1] = "1,C,B,false")),
        ("index", DECLARED, edited(|rows| rows[1] = "0,C,B,true")),
        ("unknown name", DECLARED, "receiver\nZed\u{1b}[2J\n".into()),
        ("cut inside a row", DECLARED, "index,caller,receiver\n1,C".into()),
        ("starts late", DECLARED, log(&format!("{DECLARED} --from 500 --csv"))),
        ("other format", DECLARED, log(&format!("{DECLARED} --format call --json"))),
        ("sorted", "--players D,A,C,B --seed 0", edited(|_| ())),
        (
            "override",
            &format!("{DECLARED} --calls-per-caller 1"),
            log(&format!("{DECLARED} --calls-per-caller 2 --csv")),
        ),
        ("free", &format!("{DECLARED} --format free"), edited(|_| ())),
        ("empty", DECLARED, edited(|rows| rows.truncate(1))),
        ("empty JSON", DECLARED, r#"{"calls": []}"#.into()),
    ]);
    insta::assert_snapshot!(text);
}

#[test]
fn what_cannot_be_used_is_named() {
    let json = log(&format!("{DECLARED} --count 2 --json"));
    let long = "x".repeat(3 << 20);
    let text = transcript(&[
        ("no text", DECLARED, String::new()),
        ("no header", DECLARED, "B\nD\nA\n".into()),
        ("no seed", "--players A,B,C,D", edited(|_| ())),
        ("no players", "--seed 0", r#"{"calls": []}"#.into()),
        ("two inputs", "--roster - --seed 0", String::new()),
        ("index", DECLARED, edited(|rows| rows[2] = "2.5,C,D,false")),
        ("round start", DECLARED, edited(|rows| rows[2] = "2,C,D,fal")),
        ("another separator", DECLARED, edited(|rows| rows.push("25;A;A;false"))),
        ("unread names", DECLARED, "from,receiver\nA,B\nA,D\n".into()),
        ("letter case", "--players Al,AL,C,D --seed 0", "receiver\nAL\nD\nal\n".into()),
        ("long row", DECLARED, format!("receiver\n{long}")),
        ("long value", DECLARED, format!("{{\"calls\": [\n{{\"receiver\": \"{long}\"}}]}}")),
        ("cut in a call", DECLARED, json[..json.len() - 20].into()),
        ("cut after the calls", DECLARED, json[..json.len() - 2].into()),
        ("two documents", DECLARED, json.repeat(2)),
        ("two lists", DECLARED, r#"{"calls": [{"receiver": "B"}], "calls": []}"#.into()),
        ("no comma", DECLARED, r#"{"calls": [{"receiver": "B"} {"receiver": "D"}]}"#.into()),
        ("no receiver", DECLARED, json.replace("\"receiver\": \"D\"", "\"to\": \"D\"")),
        ("no calls", DECLARED, r#"{"rolls": []}"#.into()),
        ("its session", "", json.replace("\"version\": 1", "\"version\": 9")),
        ("too far", &format!("{DECLARED} --calls-per-caller 2 --from 9999999999"), json),
    ]);
    insta::assert_snapshot!(text);
}

#[test]
fn names_that_differ_by_an_apostrophe_read_back() {
    let declared = "--players =B,'=B,''=B,'C --seed 0";
    check_passes(declared, log(&format!("{declared} --csv")), 24);
}

#[test]
fn a_log_serves_as_a_session_but_cannot_vouch_for_itself() {
    let json = log(&format!("{DECLARED} --json"));
    assert_eq!(run("call --session - --json", &json).stdout, json);
    let files = [("log", json.as_bytes()), ("copy", json.as_bytes())];
    for (session, start) in [("copy", "ok: "), ("./log", "consistent: ")] {
        let run =
            evenhand_with_files(&["verify", "calls", "log", "--session", session], "", &files);
        assert!(run.code == 0 && run.stdout.starts_with(start), "{run}");
    }
}

#[test]
fn a_roster_sorted_by_a_spreadsheet_is_recognised() {
    let played = log("--players Ana,bo,Élodie,Fred --seed 5 --csv");
    let report = verify("--players Fred,bo,Élodie,Ana --seed 5 --json", played).json();
    assert_eq!(report["firstDifference"]["cause"]["kind"], "sortedRoster");
}

#[test]
fn a_wrong_seed_is_not_taken_for_a_gap() {
    let report =
        verify("--players A,B,C,D --seed 1 --json", log(&format!("{DECLARED} --count 12 --csv")))
            .json();
    assert_eq!((&report["ok"], &report["firstDifference"]["cause"]), (&json!(false), &Value::Null));
}

#[test]
fn logs_kept_by_hand_pass() {
    // The receivers are the second, the fourth and the first.
    let declared = "--players Jos\u{e9},Strauß,Cy,=Di --seed 0";
    for log in [
        "receiver\nStrauß\n'=Di\nJos\u{e9}",
        "Friday, week 2\n\n Receiver ;Notes\r\n STRAUSS ;\r\n;\r\n=di;late\r\n;break\r\nJOSE\u{301};\r\n",
        "Round Start\tCALLER\treceiver\tIndex\nx\tcy\tstrauß\t1.0\n\t\t'=DI\t2\nNo\t\tjos\u{e9}\t3.\n\t\t\t4\n",
        "index, receiver\n1, \"Strauß\"\n2, \"=Di\"\n3,\u{a0}Jos\u{e9}\n",
    ] {
        check_passes(declared, log, 3);
        let utf16 = "\u{feff}".encode_utf16().chain(log.encode_utf16());
        check_passes(declared, utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(), 3);
    }
    let late = log(&format!("{DECLARED} --from 1234 --count 1 --csv")).replace("1234", "\"1,234\"");
    check_passes(&format!("{DECLARED} --from 1234"), late, 1);
}

#[test]
fn our_own_output_reads_back_whatever_the_names() {
    let players =
        ["al", "Al", " Al", "=Di", "-3", "a,\"b\";", "two\r\nlines", "\tx", "\u{1b}", "receiver"];
    let changes = json!([{"after": 30, "players": ["Jos\u{e9}", "Jose\u{301}", "al", "@x"]}]);
    for format in ["relay", "call"] {
        let session = json!({"version": 1, "format": format, "seed": 5, "players": players, "changes": changes});
        let session = session.to_string();
        for output in ["--csv", "--json"] {
            let log = run(&format!("call --session - --count 60 {output}"), &session).stdout;
            let args = ["verify", "calls", "log", "--session", "-", "--json"];
            let run = evenhand_with_files(&args, &session, &[("log", log.as_bytes())]);
            assert_eq!((run.code, &run.json()["checked"]), (0, &json!(60)), "{run}");
        }
    }
}

#[test]
fn a_log_cannot_excuse_itself_with_its_own_session() {
    let declared = json!({"version": 1, "seed": 0, "players": ["A", "B", "C", "D"]});
    for (field, value) in [
        ("seed", json!(1)),
        ("format", json!("call")),
        ("players", json!(["D", "C", "B", "A"])),
        ("callsPerCaller", json!(2)),
        ("changes", json!([{"after": 3, "players": ["A", "B", "C", "D"]}])),
    ] {
        let mut rigged = declared.clone();
        rigged[field] = value;
        let log = run("call --session - --json", rigged.to_string()).stdout;
        assert_eq!(verify("--json", &log).json()["consistencyOnly"], true);
        check_passes("", &log, 24);
        let run = verify(DECLARED, &log);
        assert!(run.code == 1 && run.stdout.contains("the log's own session differs"), "{run}");
    }
    check_passes("--seed 0", edited_json(|log| log["session"]["seed"] = json!(9)), 24);
}

#[test]
fn calls_may_stand_before_their_session() {
    check_passes("", edited_json(|_| ()), 24);
    let changed = edited_json(|log| log["calls"][2]["caller"] = Value::Null);
    for args in ["--json", &format!("{DECLARED} --json")] {
        let report = verify(args, &changed).json();
        assert_eq!(
            [&report["firstDifference"]["index"], &report["firstDifference"]["line"]],
            [3, 14]
        );
    }
}

#[test]
fn a_long_session_and_many_calls_cross_the_reading_window() {
    let roster: String = (0..2500).map(|number| format!("{number:0>1000}\n")).collect();
    let log = run("call --roster - --seed 1 --count 3000 --json", roster).stdout;
    check_passes("--seed 1", &log, 3000);
    assert!(verify("", &log).stdout.ends_with("and 2440 more, whom --csv and --json list\n"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_dropped_row_is_caught_at_its_line(seed: u32, from in 1..1_u64 << 50, place: Index, is_relay: bool) {
        let format = if is_relay { "relay" } else { "call" };
        let declared = format!("--players A,B,C,D,E --seed {seed} --from {from} --format {format}");
        let honest = log(&format!("{declared} --csv"));
        check_passes(&declared, &honest, 24);
        let (mut rows, dropped) = (honest.lines().collect::<Vec<_>>(), place.index(23));
        rows.remove(1 + dropped);
        let run = verify(&format!("{declared} --json"), rows.join("\r\n"));
        let difference = &run.json()["firstDifference"];
        prop_assert_eq!(run.code, 1);
        prop_assert_eq!(&difference["index"], from + dropped as u64);
        prop_assert_eq!(&difference["line"], dropped + 2);
        prop_assert_eq!(&difference["cause"], &json!({"kind": "missed", "calls": 1}));
    }
}
