//! Exports of rolls, and their audit: honest files pass, and any other is caught at its place.

mod export;
mod forged;
mod honest;
mod round_trip;
mod sizes;
mod spec;
mod tray;

use evenhand_dice::{Dice, Sfc32};
use evenhand_records::rolls::{
    AuditOptions, Cause, Export, NoteKind, Occasion, SeedChoice, Verdict, audit,
};
use evenhand_records::text::Destination;
use serde_json::{Value, json};

const AT: i64 = 1_798_884_046_816;

/// Throws each notation as a set from one stream, and completes the export.
fn write(mut export: Export<&mut Vec<u8>>, seed: &str, notations: &[&str]) {
    let mut stream = Sfc32::from_text(seed);
    for notation in notations {
        let set = notation.parse::<Dice>().unwrap().roll_set(&mut stream);
        export.write(Occasion { at: AT, seed: Some(seed) }, set.rolls()).unwrap();
    }
    export.finish().unwrap();
}

fn csv(seed: &str, notations: &[&str]) -> String {
    let mut file = Vec::new();
    write(Export::csv(&mut file, Destination::File).unwrap(), seed, notations);
    String::from_utf8(file).unwrap()
}

fn rolls(seed: &str, notations: &[&str]) -> Vec<Value> {
    let mut file = Vec::new();
    write(Export::json(&mut file), seed, notations);
    serde_json::from_value(serde_json::from_slice::<Value>(&file).unwrap()["rolls"].take()).unwrap()
}

fn document(rolls: &[Value]) -> String {
    json!({"format": 1, "rolls": rolls}).to_string()
}

fn declared(seed: &str) -> AuditOptions {
    AuditOptions { seed: SeedChoice::Declared(seed.to_owned()), ..AuditOptions::default() }
}

#[track_caller]
fn verdict(file: impl AsRef<[u8]>) -> Verdict {
    verdict_with(file, &AuditOptions::default())
}

#[track_caller]
fn verdict_with(file: impl AsRef<[u8]>, options: &AuditOptions) -> Verdict {
    audit(file.as_ref(), options).unwrap()
}

#[track_caller]
fn assert_passes(verdict: &Verdict, checked: u64) {
    assert_eq!((verdict.ok, verdict.checked), (true, checked), "{verdict}");
}

#[track_caller]
fn assert_fails(verdict: &Verdict, roll: u64, cause: Cause) {
    let found = verdict.first_difference.as_ref().map(|found| (found.roll, found.cause));
    assert_eq!((verdict.ok, found), (false, Some((roll, cause))), "{verdict}");
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, message: &str) {
    let error = audit(file.as_ref(), &AuditOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), message);
}

#[track_caller]
fn note(verdict: &Verdict, kind: NoteKind) -> &str {
    let note = verdict.notes.iter().find(|note| note.kind == kind);
    &note.unwrap_or_else(|| panic!("no note of the kind {kind:?} in {verdict}")).text
}
