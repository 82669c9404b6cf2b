use evenhand_caller::Format;
use evenhand_records::calls::{
    CallRange, Declaration, Error, Note, Part, Players, Verdict, verify,
};
use serde_json::{Value, json};

use crate::{check_refused, declared};

/// The first calls of A, B, C and D with the seed 0 are C to B, C to D, C to A and D to B.
fn audit(log: &str) -> Result<Verdict, Error> {
    verify(log.as_bytes(), declared("A B C D", 0), 1)
}

fn json_log(session: Value) -> String {
    let players = Some(Players::read(session.to_string().as_bytes()).unwrap());
    let session = Declaration { players, ..Declaration::default() }.into_session().unwrap();
    let mut log = Vec::new();
    CallRange::new(session, 1, 12).unwrap().write_json(&mut log).unwrap();
    String::from_utf8(log).unwrap()
}

#[test]
fn what_is_not_checked_is_named() {
    for (log, expected) in [
        ("caller,receiver,notes\nC,B,\nC,D,\n", ""),
        ("caller,receiver\nC,B\n\u{feff}Caller,Receiver\nC,D\n", ""),
        ("receiver\nB\nreceiver\nD\n", ""),
        ("Friday\ncaller,receiver\nC,B\nC,D\n", "line 1, above the header"),
        (
            "Friday\nPlayers,A,B,C,D\ncaller,receiver\nC,B\nC,D\n",
            "2 lines above the header, from line 1",
        ),
        ("index,receiver\n1,B\nbreak,\n2,D\n3,\n", "2 rows that hold no call, from line 3"),
        (
            "Time,receiver\n9:00,B\n9:01,D,late\n",
            "what the calls have under \"Time\" and \"column 3\"",
        ),
        ("receiver,notes\nB,A\nD,well done\n", "what the calls have under \"notes\""),
        (
            r#"{"calls": [{"receiver": "B", "at": 5}, {"receiver": "D"}]}"#,
            "what the calls have under \"at\"",
        ),
        (
            r#"{"seed": 9, "calls": [{"receiver": "B"}, {"receiver": "D"}], "Calls": []}"#,
            "the log's \"seed\" and \"Calls\"",
        ),
    ] {
        let verdict = audit(log).unwrap();
        let notes: String = verdict.notes.iter().map(Note::to_string).collect();
        let unchecked = notes.strip_prefix("not checked: ").unwrap_or(&notes);
        assert_eq!((verdict.ok, verdict.checked, unchecked), (true, 2, expected), "{log}");
    }
}

#[test]
fn a_part_that_looks_like_calls_is_never_skipped() {
    for (log, expected) in [
        ("from,receiver\nA,B\nA,D\n", "\"from\" holds players' names"),
        ("Called by;receiver\n a;B\n;D\n;A\n", "\"Called by\" holds players' names"),
        ("caller,receiver,really\nC,B,A\nC,D,A\n", "\"really\" holds"),
        ("caller,receiver\nC,B,A\nC,D,A\n", "\"column 3\" holds"),
        (r#"{"calls": [{"from": "A", "receiver": "B"}]}"#, "\"from\" holds"),
        ("C,A\ncaller,receiver\nC,B\n", "line 1: this looks like a call"),
        ("Friday\n0,C,Zed\n\nindex,caller,receiver\n1,C,B\n", "line 2: this looks like a call"),
        ("0;C;A\nindex,caller,receiver\n1,C,B\n", "line 1: this looks like a call"),
        ("a\nreceiver\nB\n", "line 1: this looks like a call"),
        (r#"{"calls": [{"receiver": "B", "Receiver": "A"}]}"#, "\"Receiver\" is there twice"),
    ] {
        check_refused(audit(log), expected);
    }
}

#[test]
fn a_field_is_checked_in_any_spelling() {
    for field in
        [r#""CALLER": "A""#, r#""Index": 2.0"#, r#""round start": false"#, r#""passedOver": true"#]
    {
        let verdict = audit(&format!(r#"{{"calls": [{{"receiver": "B", {field}}}]}}"#)).unwrap();
        assert_eq!(verdict.first_difference.map(|found| found.line), Some(Some(1)), "{field}");
    }
}

#[test]
fn names_are_known_after_a_spreadsheet() {
    let audit = |players, log: &str| verify(log.as_bytes(), declared(players, 0), 1);
    for log in ["receiver\n2\n4\n1", "receiver\n2.0\n'04\n1,00", r#"{"calls": [{"receiver": 2}]}"#]
    {
        assert!(audit("01 02 03 04", log).unwrap().ok, "{log}");
    }
    assert!(!audit("01 02 03 04", "receiver\n20").unwrap().ok);
    check_refused(audit("01 02 002 04", "receiver\n2"), "line 2: the name \"2\" is ambiguous");

    let device = Declaration { format: Some(Format::Call), ..declared("A B C", 0) };
    assert!(verify("caller,receiver\nDevice,B".as_bytes(), device, 1).unwrap().ok);
    assert!(!audit("A B C D", "caller,receiver\nDevice,B").unwrap().ok);
}

#[test]
fn whatever_comes_from_the_log_is_named() {
    let players = ["A", "B", "C", "D"];
    let log =
        json_log(json!({"version": 1, "seed": 0, "players": players, "callsPerCaller": 1000}));
    let rest = [Part::Format(Format::Relay), Part::Roster, Part::CallsPerCaller(Some(1000))];
    let whole = Declaration { calls_per_caller: Some(1000), ..declared("A B C D", 0) };
    for (declared, from_log, start) in [
        (Declaration::default(), [&[Part::Seed(0)], &rest[..]].concat(), "consistent: "),
        (Declaration { seed: Some(0), ..Declaration::default() }, rest.to_vec(), "consistent: "),
        (Declaration { players: None, ..whole.clone() }, rest[..2].to_vec(), "consistent: "),
        (Declaration { seed: None, ..whole.clone() }, vec![Part::Seed(0)], "consistent: "),
        (whole, vec![], "ok: "),
    ] {
        let verdict = verify(log.as_bytes(), declared, 1).unwrap();
        assert!(verdict.summary().starts_with(start), "{verdict}");
        assert_eq!(verdict.consistency_only, !from_log.is_empty());
        assert_eq!(verdict.notes.contains(&Note::FromLog(from_log.clone())), !from_log.is_empty());
        assert_eq!(verdict.from_log, from_log);
    }
}

#[test]
fn a_change_to_the_same_roster_is_named() {
    for (changes, is_named) in [
        (&[(3, "A B C D")][..], true),
        (&[(3, "D C B A")], true),
        (&[(3, "A B C"), (3, "A B C D")], true),
        (&[(3, "A B C E"), (4, "A B C D")], false),
    ] {
        let change = |&(after, players)| json!({"after": after, "players": crate::names(players)});
        let changes: Vec<_> = changes.iter().map(change).collect();
        let log = json_log(
            json!({"version": 1, "seed": 0, "players": ["A", "B", "C", "D"], "changes": changes}),
        );
        let players = Some(Players::read(log.as_bytes()).unwrap());
        for declared in [Declaration::default(), Declaration { players, ..Declaration::default() }]
        {
            let notes = verify(log.as_bytes(), declared, 1).unwrap().notes;
            let note = Note::SameRoster { changes: 1, first_after: 3 };
            assert_eq!(notes.contains(&note), is_named, "{changes:?}");
        }
    }
}

#[test]
fn calls_that_wait_for_their_session_keep_their_lines() {
    let session = r#""session": {"version": 1, "seed": 0, "players": ["A", "B", "C", "D"]}"#;
    let log =
        |last| format!("\n{{\"calls\": [{{\n\"receiver\": \"B\"}},\n\n{{{last}}}],\n{session}}}");
    let audit = |last| verify(log(last).as_bytes(), Declaration::default(), 1);
    assert_eq!(audit(r#""receiver": "D""#).unwrap().checked, 2);
    assert_eq!(audit(r#""receiver": "A""#).unwrap().first_difference.unwrap().line, Some(5));
    check_refused(audit(r#""to": "D""#), "line 5: missing field `receiver`");
}

#[test]
fn a_verdict_says_what_it_does_not_prove() {
    let doubts_callers =
        |log| audit(log).unwrap().does_not_prove.iter().any(|it| it.starts_with("Who called"));
    assert!(doubts_callers("receiver\nB"));
    assert!(!doubts_callers("caller,receiver\nC,B"));
}
