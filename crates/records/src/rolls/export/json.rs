//! An export in Korokoro's JSON fields (`docs/rolls.md`, "JSON").
//!
//! The outer punctuation is written here, so that a caller can hand over rolls one at a time.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::mem;

use evenhand_dice::Roll;
use serde::Serialize;

use super::Shared;
use crate::rolls::spec::Spec;
use crate::rolls::stamp::Id;
use crate::rolls::{FORMAT, Refusal};
use crate::text::write_json_part;

const GENERATOR: &str = concat!("evenhand ", env!("CARGO_PKG_VERSION"));

/// `errors` comes last, so refusals wait in memory. Past this size they are only counted.
const MOST_REFUSAL_BYTES: usize = 32 << 20;

/// The white space of a document.
#[derive(Debug)]
struct Layout {
    is_indented: bool,
    before_field: &'static str,
    after_colon: &'static str,
    before_roll: &'static str,
    before_end: &'static str,
}

const INDENTED: Layout = Layout {
    is_indented: true,
    before_field: "\n  ",
    after_colon: " ",
    before_roll: "\n    ",
    before_end: "\n",
};

const ONE_LINE: Layout = Layout {
    is_indented: false,
    before_field: "",
    after_colon: "",
    before_roll: "",
    before_end: "",
};

#[derive(Serialize)]
struct Entry<'a> {
    id: Id,
    #[serde(flatten)]
    roll: &'a Roll,
    #[serde(skip_serializing_if = "Option::is_none")]
    spec: Option<&'a Spec<'a>>,
    at: i64,
    time: &'a str,
    seed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<PlaceInSet>,
}

#[derive(Serialize)]
struct PlaceInSet {
    id: Id,
    index: usize,
    of: usize,
}

#[derive(Debug, Default)]
struct Refusals {
    listed: Vec<Refusal>,
    bytes: usize,
    unlisted: u64,
}

#[derive(Debug)]
pub struct JsonExport<W> {
    out: W,
    layout: &'static Layout,
    /// Whether the current document has been written as far as a roll.
    has_rolls: bool,
    next_number: u64,
    refusals: Refusals,
}

impl<W: Write> JsonExport<W> {
    pub fn document(out: W) -> Self {
        let refusals = Refusals::default();
        Self { out, layout: &INDENTED, has_rolls: false, next_number: 1, refusals }
    }

    pub fn lines(out: W) -> Self {
        Self { layout: &ONE_LINE, ..Self::document(out) }
    }

    pub fn write(
        &mut self,
        Shared { occasion, time, dice, size }: Shared<'_>,
        rolls: impl Iterator<Item = io::Result<impl Borrow<Roll>>>,
    ) -> io::Result<()> {
        let first_id = Id { at: occasion.at, number: self.next_number };
        let spec = Spec::exported(dice);
        for (index, roll) in rolls.enumerate() {
            let roll = roll?;
            let entry = Entry {
                id: Id { number: self.next_number, ..first_id },
                roll: roll.borrow(),
                spec: spec.as_ref(),
                at: occasion.at,
                time,
                seed: occasion.seed,
                set: (size > 1).then_some(PlaceInSet { id: first_id, index, of: size }),
            };
            if mem::replace(&mut self.has_rolls, true) {
                self.out.write_all(b",")?;
            } else {
                self.open()?;
            }
            self.out.write_all(self.layout.before_roll.as_bytes())?;
            write_json_part(&mut self.out, &entry, self.layout.is_indented.then_some(2))?;
            self.next_number += 1;
        }
        Ok(())
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        let refusals = &mut self.refusals;
        if refusals.bytes < MOST_REFUSAL_BYTES {
            // A refusal also holds the text that it displays, which repeats the other two.
            refusals.bytes +=
                size_of::<Refusal>() + 2 * (refusal.input.len() + refusal.message.len());
            refusals.listed.push(refusal.clone());
        } else {
            refusals.unlisted += 1;
        }
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        if self.layout.is_indented { Ok(()) } else { self.close() }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let is_open = self.layout.is_indented || self.has_rolls || !self.refusals.listed.is_empty();
        if is_open { self.close() } else { Ok(()) }
    }

    /// Writes a document up to where its first roll goes.
    fn open(&mut self) -> io::Result<()> {
        self.field('{', "format", &FORMAT)?;
        self.field(',', "generator", &GENERATOR)?;
        self.field_name(',', "rolls")?;
        self.out.write_all(b"[")
    }

    /// Writes the rest of a document after its last roll.
    fn close(&mut self) -> io::Result<()> {
        if mem::take(&mut self.has_rolls) {
            self.out.write_all(self.layout.before_field.as_bytes())?;
        } else {
            self.open()?;
        }
        self.out.write_all(b"]")?;
        let Refusals { listed, unlisted, .. } = mem::take(&mut self.refusals);
        if !listed.is_empty() {
            self.field(',', "errors", &listed)?;
        }
        if unlisted > 0 {
            self.field(',', "moreErrors", &unlisted)?;
        }
        writeln!(self.out, "{}}}", self.layout.before_end)
    }

    fn field(&mut self, mark_before: char, name: &str, value: &impl Serialize) -> io::Result<()> {
        self.field_name(mark_before, name)?;
        write_json_part(&mut self.out, value, self.layout.is_indented.then_some(1))
    }

    fn field_name(&mut self, mark_before: char, name: &str) -> io::Result<()> {
        let Layout { before_field, after_colon, .. } = self.layout;
        write!(self.out, "{mark_before}{before_field}\"{name}\":{after_colon}")
    }
}
