//! An export in JSON (Korokoro's dice behaviour, section 10.2).

use std::io::Read;
use std::mem;

use anyhow::{Result, ensure};
use evenhand_dice::Roll;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ROLL_LIMIT_MIB;
use super::replay::{Claim, Mismatch, Replay, Seed};
use crate::commands::roll::EXPORT_FORMAT;
use crate::input::json_stream::{JsonStream, stated};

#[derive(Deserialize)]
#[serde(expecting = "a roll")]
struct Exported {
    notation: String,
    faces: Vec<i64>,
    total: i64,
    /// `null` says that there was no seed, which is more than a missing field says.
    #[serde(default, deserialize_with = "stated")]
    seed: Option<Option<String>>,
    held: Option<Vec<bool>>,
    // A reader sees the rest too, so whatever is there must agree.
    kept: Option<Vec<bool>>,
    dice: Option<Vec<Throw>>,
    words: Option<Vec<String>>,
    terms: Option<Vec<Value>>,
    successes: Option<bool>,
    loaded: Option<bool>,
}

#[derive(Deserialize, Serialize, PartialEq)]
struct Throw {
    face: i64,
    status: Box<str>,
    exploded: bool,
    die: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    critical: Option<Box<str>>,
}

pub fn read(source: impl Read, replay: &mut Replay) -> Result<()> {
    let mut document = JsonStream::new(source);
    document.expect(b'{')?;
    let (mut is_first, mut has_rolls) = (true, false);
    while let Some((line, field)) = document.next_field(mem::take(&mut is_first))? {
        match field.as_str() {
            "format" => {
                let format: u64 = document.value(1)?;
                ensure!(
                    format == EXPORT_FORMAT,
                    "line {line}: this is format {format}, and only format {EXPORT_FORMAT} is known"
                );
            }
            "rolls" => {
                ensure!(!mem::replace(&mut has_rolls, true), "line {line}: `rolls` is there twice");
                if !read_rolls(&mut document, replay)? {
                    return Ok(());
                }
            }
            _ => _ = document.value::<IgnoredAny>(ROLL_LIMIT_MIB)?,
        }
    }
    ensure!(has_rolls, "this JSON has no `rolls`, so it is not an export of rolls");
    Ok(document.expect_end()?)
}

/// Tells whether it came to the end of the list with no difference.
fn read_rolls(document: &mut JsonStream<impl Read>, replay: &mut Replay) -> Result<bool> {
    document.expect(b'[')?;
    let mut is_first = true;
    while document.has_item(mem::take(&mut is_first), b']')? {
        let line = document.next_line()?;
        let found: Exported = document.value(ROLL_LIMIT_MIB)?;
        let claim = Claim {
            line,
            notation: &found.notation,
            seed: match &found.seed {
                Some(Some(seed)) => Seed::Given(seed),
                Some(None) => Seed::None,
                None => Seed::InDoubt("the file gives no seed; pass it with --seed"),
            },
            faces: &found.faces,
            total: Some(found.total),
            held: found.held.as_deref(),
        };
        if replay.check(&claim, |roll| compare_rest(roll, &found)).is_break() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn compare_rest(roll: &Roll, found: &Exported) -> Result<(), Box<Mismatch>> {
    let written = serde_json::to_vec(roll).and_then(|written| serde_json::from_slice(&written));
    let expected: Exported = written.expect("a roll reads back as an export's roll");
    compare_list("kept", &expected.kept, &found.kept)?;
    compare_list("dice", &expected.dice, &found.dice)?;
    compare_list("words", &expected.words, &found.words)?;
    compare_list("terms", &expected.terms, &found.terms)?;
    for (field, expected, found) in [
        ("successes", expected.successes, found.successes),
        ("loaded", expected.loaded, found.loaded),
    ] {
        found.map_or(Ok(()), |found| {
            Mismatch::unless_equal(field, &expected.unwrap_or(false), &found)
        })?;
    }
    Ok(())
}

fn compare_list<T: PartialEq + Serialize>(
    field: &str,
    expected: &Option<Vec<T>>,
    found: &Option<Vec<T>>,
) -> Result<(), Box<Mismatch>> {
    let (expected, Some(found)) = (expected.as_deref().unwrap_or_default(), found) else {
        return Ok(());
    };
    (0..expected.len().max(found.len())).try_for_each(|index| {
        Mismatch::unless_equal(
            format_args!("{field}[{index}]"),
            &expected.get(index),
            &found.get(index),
        )
    })
}
