//! No reader takes a ledger's key for anything else, or repeats it.

use evenhand_caller::{Format, Session};
use evenhand_dice::{Dice, Sfc32};
use evenhand_records::calls::{self, Declaration, Name, Players, SavedCircle};
use evenhand_records::odds::{Answer, Tally};
use evenhand_records::rolls::{self, AuditOptions, Export, Occasion};

const SECRET: &str =
    "EVENHAND-SECRET-545deb6bb8fdfc64bb48702a01336205c29395e9a75ca1262a741a820213eefd";

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[track_caller]
fn assert_refused<T, E: std::error::Error>(result: Result<T, E>) {
    let error = result.err().expect("a key was taken");
    assert!(
        error.to_string().ends_with("this holds a secret key, which nobody may see"),
        "{error}"
    );
    assert!(!format!("{error:?}").contains("545deb"));
}

fn declared() -> Declaration {
    let players = Some(Players::Roster(["A", "B", "C", "D"].map(String::from).into()));
    Declaration { players, seed: Some(0), ..Declaration::default() }
}

fn tally(file: &[u8]) {
    let answer = Answer::work_out(&"d6".parse().unwrap(), &mut Default::default()).unwrap();
    assert_refused(Tally::read(&answer, file, None));
}

#[test]
fn every_reader_refuses_a_key_in_any_layout() {
    let pretty = format!("{{\n  \"evenhandKey\": 1,\n  \"secret\": \"{SECRET}\"\n}}\n");
    assert_refused(Players::read(pretty.as_bytes()));
    for file in [
        pretty.clone().into_bytes(),
        pretty.replace(['\n', ' '], "").into_bytes(),
        SECRET.into(),
        format!("Ann\nBo\n{pretty}").into_bytes(),
        utf_16(&format!("\u{FEFF}{pretty}")),
        [b"Ann\nBo\n".to_vec(), utf_16(&pretty)].concat(),
    ] {
        let file = &file[..];
        assert_refused(calls::read_roster(file));
        // A file that is not JSON may be refused for that, before its key is reached.
        for error in [Players::read(file).unwrap_err(), SavedCircle::read(file).unwrap_err()] {
            assert!(!format!("{error} {error:?}").contains("545deb"));
        }
        assert_refused(calls::verify(file, declared(), 1));
        assert_refused(rolls::audit(file, &AuditOptions::default()));
        tally(file);
    }
}

#[test]
fn a_key_is_found_far_into_a_file() {
    let file = |head: &str, tail: &str| format!("{head}{}{tail}", "\n".repeat(1 << 19));
    let table = |head| file(head, &format!("{SECRET}\n"));
    let json = |list| file(&format!("{{\"{list}\": ["), &format!("\"{SECRET}\"]}}"));
    let error = calls::read_roster(table("Ann\n").as_bytes()).unwrap_err();
    assert_eq!(error.line(), Some(2 + (1 << 19)));
    assert_refused(Players::read(json("players").as_bytes()));
    for log in [table("receiver\nB\n"), json("calls")] {
        assert_refused(calls::verify(log.as_bytes(), declared(), 1));
    }
    for export in [table("notation,total,faces\nd6,1,1\n"), json("rolls")] {
        assert_refused(rolls::audit(export.as_bytes(), &AuditOptions::default()));
        tally(export.as_bytes());
    }
    tally(table("1 2 3\n").as_bytes());
}

#[test]
fn a_key_is_no_name_seed_or_label() {
    assert_refused(calls::roster_of(["Ann", SECRET]));
    let session = Session::new(["A", "B", SECRET].map(Name::from).into(), Format::Call, 0);
    assert_refused(SavedCircle::new(session.unwrap()));
    for (notation, seed) in [("d6", SECRET), (&format!("d6 # {SECRET}"), "table")] {
        let roll = notation.parse::<Dice>().unwrap().roll(&mut Sfc32::from_text(seed));
        assert_refused(
            Export::json(Vec::new()).write(Occasion { at: 0, seed: Some(seed) }, [roll]),
        );
    }
}
