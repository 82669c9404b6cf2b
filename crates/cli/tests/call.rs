//! `evenhand call`.

mod common;

use std::io::Read;

use common::{Run, evenhand};
use serde_json::json;

fn call(args: &str, stdin: &str) -> Run {
    evenhand(&["call"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), stdin)
}

/// Each row's command, input and result, for a snapshot.
fn transcript(rows: &[(&str, &str)]) -> String {
    let show = |&(args, stdin)| format!("$ call {args} <<< {stdin:?}\n{}\n", call(args, stdin));
    rows.iter().map(show).collect::<Vec<_>>().join("\n").replace('\r', "")
}

const DIPS_AND_ENDS: &str = r#"{"version": 1, "format": "call", "seed": 1, "players": ["A", "B", "C"],
    "changes": [{"after": 1, "players": []}, {"after": 1, "players": ["B", "C", "D"]},
    {"after": 3, "players": ["B", "C"]}, {"after": 4, "players": ["A", "B", "C"]}]}"#;

#[test]
fn calls_are_shown() {
    let text = transcript(&[
        ("--players A,B,C,D --seed 0 --count 6", ""),
        ("--players A,B,C --seed 0 --format CALL --from 9 --count 2", ""),
        ("--players A,B,C,D --seed 0 --calls-per-caller 1 --count 3 --csv", ""),
        ("--players A,B,C --seed 0 --format call --count 1 --json", ""),
        ("--players A,B --seed 0 --format free --csv", ""),
        ("--players A,B,C,D --seed 0 --from 18446744073709551615 --count 2", ""),
        ("--session -", DIPS_AND_ENDS),
        ("--session - --count 3 --csv", DIPS_AND_ENDS),
        ("--session - --from 1000000", DIPS_AND_ENDS),
    ]);
    insta::assert_snapshot!(text);
}

#[test]
fn what_cannot_be_used_is_named() {
    let long_name = format!("--players A,B,C,{}", "x".repeat(10_001));
    let too_many: String = (0..=1_000_000).map(|_| "x\n").collect();
    for (run, cause) in [
        (call(&long_name, ""), "place 4: a name is longer"),
        (call("--roster -", &too_many), "line 1000001: the list is longer than the limit"),
    ] {
        assert!(run.code == 2 && run.stderr.contains(cause), "{run}");
    }
    let session =
        |rest| format!(r#"{{"version": 1, "seed": 1, "players": ["A", "B", "C", "D"]{rest}}}"#);
    let text = transcript(&[
        ("--seed 0", ""),
        ("--players A,B,C", ""),
        ("--players A,B --format call", ""),
        ("--players A,B,C,B", ""),
        ("--players A,B,,C", ""),
        ("--roster -", "Jos\u{e9}\r\nBo\r\n\r\nJose\u{301}\r\n"),
        ("--players A,B,C,D --calls-per-caller 0", ""),
        ("--players A,B,C,D --calls-per-caller 2 --format call", ""),
        ("--players A,B,C,D --seed 4294967296", ""),
        ("--players A,B,C,D --from 0", ""),
        ("--players A,B,C,D --seed 0 --calls-per-caller 2 --from 1000000000000 --json", ""),
        ("--session - --seed 1", ""),
        ("--session -", r#"{"version": 2, "level": 1}"#),
        ("--session -", &session(r#", "level": 1"#)),
        ("--session -", &session(r#", "changes": [{"after": 1, "players": [" "]}]"#)),
        ("--session -", r#"{"version": 1, "seed": 1, "players": ["A"]}"#),
    ]);
    insta::assert_snapshot!(text);
}

#[test]
fn the_same_session_can_be_given_in_many_ways() {
    let expected = call("--players A,B,C,D --seed 4294967295 --json", "");
    assert_eq!(expected.json()["calls"].as_array().unwrap().len(), 24);
    for (args, stdin) in [
        ("--players A,B,C,D -s -1 -j", ""),
        ("--players A,B --players C,D --seed=-1 --format relay --json", ""),
        ("--roster - --seed -1 --json", "\u{feff}A\r\n\r\n B \rC\nD"),
        ("--session - --json", &expected.json()["session"].to_string()),
    ] {
        let run = call(args, stdin);
        assert_eq!((run.code, &run.stdout), (0, &expected.stdout), "{args}");
    }
}

#[test]
fn a_drawn_seed_is_printed_and_gives_the_same_calls_again() {
    for output in ["--count=24", "--csv", "--json"] {
        let drawn = call(&format!("--players A,B,C,D {output}"), "");
        let seed = drawn.stderr.split([' ', ';']).find(|word| word.parse::<u32>().is_ok()).unwrap();
        let again = call(&format!("--players A,B,C,D {output} --seed {seed}"), "");
        let heading = if output == "--count=24" { format!("seed {seed}\n") } else { String::new() };
        assert_eq!(drawn.stdout, heading + &again.stdout);
    }
}

#[test]
fn from_shows_a_part_of_the_same_calls() {
    let all = call("--players A,B,C,D,E --seed 3 --count 500 --json", "").json();
    let part = call("--players A,B,C,D,E --seed 3 --from 498 --count 3 --json", "").json();
    assert_eq!(part["calls"], json!(all["calls"].as_array().unwrap()[497..]));
}

#[test]
fn names_stay_text() {
    let args = "--players -A,=B,\u{1b}[2J,\u{202e}D --seed 0 --count 4";
    let text = call(args, "").stdout;
    assert!(text.contains(r"\u{1b}[2J calls \u{202e}D"), "{text}");
    let json = call(&format!("{args} --json"), "").stdout;
    assert!(json.contains(r"\u001b[2J") && json.contains(r"\u202eD"), "{json}");
    let csv = call(&format!("{args} --csv"), "").stdout;
    assert!(csv.contains(",'=B,") && csv.contains(",'-A,"), "{csv}");
}

#[test]
fn endless_output_streams_and_ends_quietly_with_its_reader() {
    for output in ["--from=1", "--csv", "--json"] {
        let args = ["call", "--players=A,B,C,D", "--seed=0", "--count=1000000000000000", output];
        let mut child = common::command(&args).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn no_command_takes_or_repeats_a_key() {
    let folder = tempfile::tempdir().unwrap();
    let [key, circle] = ["fresh.key", "class.json"].map(|name| folder.path().join(name));
    let key_text = evenhand_ledger::Key::from_random(&[7; 64]).unwrap().to_stored();
    std::fs::write(&key, &*key_text).unwrap();
    let (key, circle_name) = (key.to_str().unwrap(), circle.to_str().unwrap());
    for args in [
        &["call", "--roster", key][..],
        &["call", "--session", key],
        &["circle", "new", circle_name, "--roster", key],
        &["verify", "calls", key],
        &["verify", "rolls", key],
        &["roll", "--stdin"],
    ] {
        let run = evenhand(args, &*key_text);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{run}");
        assert!(
            run.stderr.ends_with("line 4: this holds a secret key, which nobody may see\n"),
            "{run}"
        );
    }
    assert!(!circle.exists());
}

#[test]
fn a_list_is_accounted_for_and_can_be_overruled() {
    let file = "Class 4B\nPax,Kin\nAnn,Ash\nBo,Birch\nCy,Cole\nGrand,Total\n";
    let run =
        |options: &str| call(&format!("--roster - --format call --seed 1 --json{options}"), file);
    run("").assert_refused(2, "pass --column", "no heading is known");
    run(" --column pax --column kin").assert_refused(2, "--skip 6", "a total");
    let run = run(" --column pax --column kin --skip 6");
    assert_eq!(
        run.json()["session"]["players"],
        serde_json::json!(["Ann Ash", "Bo Birch", "Cy Cole"])
    );
    for told in ["read 3 people", "\"Cy Cole\"", "line 1 (above the header)", "line 6 (as asked)"] {
        assert!(run.stderr.contains(told), "{run}");
    }
}
