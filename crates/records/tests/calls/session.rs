use evenhand_caller::Session;
use evenhand_records::calls::{Name, Players};

use crate::check_refused;

const CLEAN: &str = r#"{"version": 1, "format": "relay", "seed": 4294967289, "callsPerCaller": 2,
    "players": ["A", "B", "C", "4"], "changes": [{"after": 3, "players": ["A", "\u00e9"]}]}"#;

fn read(text: &str) -> Result<Players, evenhand_records::calls::Error> {
    Players::read(text.as_bytes())
}

#[test]
fn a_session_reads_as_its_serde_form_does_however_it_is_typed() {
    let expected = Players::Session(serde_json::from_str::<Session<Name>>(CLEAN).unwrap());
    for typed in [
        CLEAN.to_owned(),
        format!("\u{feff}{}", CLEAN.replace("relay", "RELAY").replace(": 1,", ": 1.0,")),
        CLEAN.replace("4294967289", "-7.0").replace(": 3,", ": 3.00,"),
        CLEAN.replace("4294967289", "\"-7\"").replace("\"4\"", "4"),
        format!(r#"{{"session": {CLEAN}, "calls": [{{"receiver": "B"}}], "note": 1}}"#),
        format!(r#"{{"calls": [], "session": {CLEAN}}}"#),
    ] {
        assert_eq!(read(&typed).unwrap(), expected, "{typed}");
    }
}

#[test]
fn a_bad_session_is_refused_at_its_place() {
    for (from, to, expected) in [
        ("\"version\": 1,", "", "missing field `version`"),
        ("\"version\": 1", "\"version\": 2", "line 1: version 2 is unknown"),
        ("4294967289", "7.5", "line 1: a seed is a whole number"),
        ("4294967289", "4294967296", "a seed is a whole number"),
        ("\"seed\"", "\"sead\"", "unknown field \"sead\""),
        ("\"format\"", "\"seed\": 1, \"format\"", "\"seed\" is there twice"),
        ("relay", "rally", "the format must be relay, call or free"),
        ("\"relay\"", "null", "line 1: the format must be"),
        ("relay", "call", "only to the relay format"),
        ("\"4\"", "null", "line 2: expected a name"),
        ("\"4\"", "\"A\"", "twice, at places 1 and 4"),
        (", \"4\"", "", "below the floor"),
        ("\"after\": 3,", "", "line 2: missing field `after`"),
        ("\"after\": 3", "\"after\": -3", "line 2: \"-3\" is not a whole number"),
        ("\\u00e9", " ", "change 1, place 2: a name is empty"),
        ("}]}", "}]} 1", "there is more after the end"),
    ] {
        check_refused(read(&CLEAN.replace(from, to)), expected);
    }
    check_refused(read(r#"{"calls": []}"#), "missing field `session`");
    check_refused(read(&format!(r#"{{"seed": 1, "session": {CLEAN}}}"#)), "unknown field \"seed\"");
}

#[test]
fn a_fault_is_on_its_own_line_however_deep() {
    let session = "{\n\"players\": [\"A\",\nNAME\n],\n\"version\": 1,\n\"seed\":\nSEED\n}";
    for (above, below, lines_above) in [("", "", 0), ("{\"calls\": [\n{}],\n\"session\": ", "}", 2)]
    {
        for (name, seed, line) in [("null", "1", 3), ("2", "0.5", 7)] {
            let session = session.replace("NAME", name).replace("SEED", seed);
            let error = read(&format!("{above}{session}{below}")).unwrap_err();
            assert_eq!(error.line(), Some(lines_above + line), "{error}");
        }
    }
}
