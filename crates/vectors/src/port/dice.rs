//! The wrong ports' rolls. They read only as much notation as their bugs need: `n#`, and sums of
//! numbered or loaded dice with `!`, `r<n`, `ro<n`, a keep or a drop, `u` and a bonus.

use std::collections::VecDeque;

use evenhand_dice::{Dice, Status};
use num_integer::Integer;
use serde::Serialize;

use super::{DiceStream, Port};
use crate::Bug;

const CAP: u32 = 10;
/// Stands for no cap, while keeping a heavily loaded die from running on.
const NO_CAP: u32 = 40;

pub(crate) struct PlainRoll {
    port: Port,
    kinds: Vec<Kind>,
    bonus: i64,
}

#[derive(Clone, Default, PartialEq)]
struct Kind {
    count: u32,
    sides: u32,
    /// For each face, or empty for a fair die.
    weights: Vec<u32>,
    explodes: bool,
    rerolls_below: u32,
    rerolls_once: bool,
    /// How many dice, and whether the highest.
    keep: Option<(u32, bool)>,
    unique: bool,
}

/// A roll in the fields of a case.
#[derive(Serialize)]
pub(crate) struct Thrown {
    pub faces: Vec<i32>,
    kept: Vec<bool>,
    pub total: i64,
    dice: Vec<Record>,
}

impl Thrown {
    pub(super) fn new(dice: Vec<Record>, total: i64) -> Self {
        let faces = dice.iter().map(|record| record.face.cast_signed()).collect();
        let kept = dice.iter().map(|record| record.status == Status::Kept).collect();
        Self { faces, kept, total, dice }
    }
}

#[derive(Serialize)]
pub(super) struct Record {
    pub face: u32,
    pub status: Status,
    pub exploded: bool,
    pub die: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i32>,
}

impl Record {
    pub fn new(face: u32, status: Status, die: u32) -> Self {
        Self { face, status, exploded: false, die, group: None, label: None, value: None }
    }
}

struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.0.strip_prefix(token).map(|rest| self.0 = rest).is_some()
    }

    fn number(&mut self) -> Option<u32> {
        let rest = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = self.0[..self.0.len() - rest.len()].parse().ok();
        self.0 = rest;
        number
    }
}

impl Kind {
    fn read(port: Port, text: &mut Cursor<'_>) -> Option<Self> {
        let count = text.number().unwrap_or(1);
        let sides = if text.eat("d%") { 100 } else { text.eat("d").then(|| text.number())?? };
        let mut kind = Self { count, sides, ..Self::default() };
        if text.eat("{") {
            kind.weights = vec![1; sides as usize];
            while !text.eat("}") {
                let face = text.number()? as usize;
                kind.weights[face - 1] = text.eat(":").then(|| text.number())??;
                text.eat(",");
            }
            if !port.has(Bug::WeightsNotReduced) {
                let divisor = kind.weights.iter().fold(0, |divisor, weight| weight.gcd(&divisor));
                kind.weights.iter_mut().for_each(|weight| *weight /= divisor);
            }
        }
        kind.explodes = text.eat("!");
        kind.rerolls_once = text.eat("ro<");
        if kind.rerolls_once || text.eat("r<") {
            kind.rerolls_below = text.number()?;
        }
        if let Some(keep) = ["kh", "kl", "dl", "dh"].into_iter().find(|token| text.eat(token)) {
            let n = text.number().unwrap_or(1);
            let kept = if keep.starts_with('k') { n } else { count - n };
            kind.keep = Some((kept, matches!(keep, "kh" | "dl")));
        }
        kind.unique = text.eat("u");
        Some(kind)
    }

    fn merges_with(&self, other: &Self) -> bool {
        self.keep.is_none() && *self == Self { count: self.count, ..other.clone() }
    }
}

impl PlainRoll {
    /// Reads a roll that the strict notation accepts, unless it uses more than this port knows.
    pub fn read(port: Port, notation: &str) -> Option<Self> {
        Dice::parse_strict(notation).ok()?;
        let text = notation.to_ascii_lowercase().replace(' ', "");
        let text = match text.split_once('#') {
            Some((times, body)) if times.parse::<u32>().is_ok() => body,
            _ => &text,
        };
        let (dice, bonus) = text
            .rfind(['+', '-'])
            .and_then(|sign| Some((&text[..sign], text[sign..].parse::<i64>().ok()?)))
            .unwrap_or((text, 0));
        let mut kinds: Vec<Kind> = Vec::new();
        for text in dice.split('+') {
            let mut text = Cursor(text);
            let kind = Kind::read(port, &mut text).filter(|_| text.0.is_empty())?;
            match kinds.iter_mut().find(|earlier| earlier.merges_with(&kind)) {
                Some(earlier) if !port.has(Bug::KindsNotMerged) => earlier.count += kind.count,
                _ => kinds.push(kind),
            }
        }
        // A larger bonus makes a formula, whose kinds do not merge.
        (bonus.abs() < 100).then_some(Self { port, kinds, bonus })
    }

    /// `held` gives the face that each die keeps, if any.
    pub fn throw(&self, stream: &mut DiceStream, held: &[Option<i32>]) -> Thrown {
        let (mut dice, mut first_die) = (Vec::new(), 0);
        for (group, kind) in self.kinds.iter().enumerate() {
            let mut records = self.throw_kind(kind, first_die, stream, held);
            self.keep(kind, &mut records);
            let group = (self.kinds.len() > 1).then_some(group);
            dice.extend(records.into_iter().map(|record| Record { group, ..record }));
            first_die += kind.count;
        }
        let is_kept = |record: &Record| record.status == Status::Kept;
        let sum: u32 = dice.iter().filter(|record| is_kept(record)).map(|record| record.face).sum();
        Thrown::new(dice, i64::from(sum) + self.bonus)
    }

    fn throw_kind(
        &self,
        kind: &Kind,
        first_die: u32,
        stream: &mut DiceStream,
        held: &[Option<i32>],
    ) -> Vec<Record> {
        let cap = |bug| if self.port.has(bug) { NO_CAP } else { CAP };
        let most_rerolls = if kind.rerolls_once { 1 } else { cap(Bug::RerollsUncapped) };
        let mut waiting: VecDeque<_> = (0..kind.count).map(|die| (first_die + die, 0)).collect();
        let mut records = Vec::new();
        while let Some((die, extra_dice)) = waiting.pop_front() {
            let record =
                |face, status, exploded| Record { exploded, ..Record::new(face, status, die) };
            let held = held.get(die as usize).copied().flatten().map(i32::cast_unsigned);
            let draws = held.is_none() || self.port.has(Bug::HeldDiceDraw);
            let drawn = if draws { self.face(kind, &records, stream) } else { 0 };
            let mut face = held.unwrap_or(drawn);
            for _ in 0..most_rerolls {
                if face < kind.rerolls_below {
                    records.push(record(face, Status::Rerolled, false));
                    face = self.face(kind, &records, stream);
                }
            }
            let explodes =
                kind.explodes && face == kind.sides && extra_dice < cap(Bug::ExplosionsUncapped);
            records.push(record(face, Status::Kept, explodes));
            if explodes {
                let place = if self.port.has(Bug::ExtraDiceLast) { waiting.len() } else { 0 };
                waiting.insert(place, (die, extra_dice + 1));
            }
        }
        records
    }

    fn face(&self, kind: &Kind, showing: &[Record], stream: &mut DiceStream) -> u32 {
        let mut pick = |n: u32| self.port.pick(n.into(), stream);
        let is_free = |face: &u32| !kind.unique || showing.iter().all(|die| die.face != *face);
        let weight = |face: u32| kind.weights.get(face as usize - 1).copied().unwrap_or(1);
        let face = if self.port.has(Bug::UniqueByRethrow) && kind.unique {
            std::iter::repeat_with(|| pick(kind.sides) + 1).find(is_free)
        } else {
            let faces = || (1..=kind.sides).filter(is_free);
            let (picked, mut sum) = (pick(faces().map(weight).sum()), 0);
            faces().find(|&face| {
                sum += weight(face);
                sum > picked
            })
        };
        face.expect("a pick is below the sum of the weights")
    }

    fn keep(&self, kind: &Kind, records: &mut [Record]) {
        let Some((kept, highest)) = kind.keep else { return };
        let mut ranked: Vec<_> = records.iter_mut().filter(|r| r.status == Status::Kept).collect();
        if self.port.has(Bug::LaterTieKept) {
            ranked.reverse();
        }
        ranked.sort_by_key(|record| if highest { kind.sides - record.face } else { record.face });
        ranked.into_iter().skip(kept as usize).for_each(|record| record.status = Status::Dropped);
    }
}
