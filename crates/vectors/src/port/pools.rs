//! The wrong ports' cards and groups. They throw only what their bugs need: one small pool, alone,
//! in a count of a symbol, or against another in `beats`.

use evenhand_dice::{Dice, Expression, Form, Keep, Kind, Question, Side, Status};
use num_integer::Integer;

use super::dice::{Record, Thrown};
use super::{DiceStream, Port};
use crate::Bug;

/// The most dice, sides and repeats that this port throws, so that its work needs no budget.
const MOST: u32 = 60;

/// A die of a pool: its worth, and the records that it is made of.
struct Die {
    worth: i64,
    records: std::ops::Range<usize>,
}

struct Table<'a> {
    port: Port,
    kinds: &'a [Kind],
    stream: DiceStream,
    records: Vec<Record>,
}

/// Throws a roll from a fresh stream, unless it uses more than this port knows.
pub(crate) fn throw_pools(port: Port, dice: &Dice, stream: DiceStream) -> Option<Thrown> {
    let mut table = Table { port, kinds: dice.kinds(), stream, records: Vec::new() };
    let total = match dice.formula().form() {
        Form::Beats(own, other) => {
            let (own, other) = (table.pool(own)?, table.pool(other)?);
            let wins = |&(own, other): &(&i64, &i64)| {
                own > other || own == other && port.has(Bug::TiesBeat)
            };
            own.iter().zip(&other).filter(wins).count() as i64
        }
        Form::Query(Question::CountText(symbol), pool) => {
            table.pool(pool)?;
            let most = if port.has(Bug::SymbolOncePerDie) { 1 } else { usize::MAX };
            let shown = |text: &String| text.split('+').filter(|own| own == symbol).count();
            let texts = table.records.iter().filter_map(|record| record.label.as_ref());
            texts.map(|text| shown(text).min(most) as i64).sum()
        }
        _ => table.pool(dice.formula())?.iter().sum(),
    };
    Some(Thrown::new(table.records, total))
}

impl Table<'_> {
    /// The worths of the dice that are kept, from the highest down.
    fn pool(&mut self, pool: Expression<'_>) -> Option<Vec<i64>> {
        let (mut dice, keep) = match pool.form() {
            Form::Kind(kind) => (self.kind(kind)?, self.kinds[kind].keep()),
            Form::Group { members, keep, success: None } => (self.members(&members)?, keep),
            _ => return None,
        };
        let (kept, sign) = match keep {
            Keep::All => (dice.len(), 1),
            Keep::Highest(kept) => (kept as usize, -1),
            Keep::Lowest(kept) => (kept as usize, 1),
            _ => return None,
        };
        if self.port.has(Bug::LaterTieKept) {
            dice.reverse();
        }
        let by_face = self.port.has(Bug::KeepByFace) && matches!(pool.form(), Form::Kind(_));
        let face = |die: &Die| i64::from(self.records[die.records.start].face);
        dice.sort_by_key(|die| sign * if by_face { face(die) } else { die.worth });
        for place in dice.drain(kept.min(dice.len())..).flat_map(|die| die.records) {
            self.records[place].status = Status::Dropped;
        }
        dice.sort_by_key(|die| -die.worth);
        Some(dice.iter().map(|die| die.worth).collect())
    }

    fn members(&mut self, members: &[(u32, Expression<'_>)]) -> Option<Vec<Die>> {
        let mut dice = Vec::new();
        for &(times, member) in members {
            let (members, throws) =
                if self.port.has(Bug::RepeatsAdded) { (1, times) } else { (times, 1) };
            (times <= MOST && matches!(member.form(), Form::Kind(_))).then_some(())?;
            for _ in 0..members {
                let (first, mut worth) = (self.records.len(), 0);
                for _ in 0..throws {
                    worth += self.pool(member)?.iter().sum::<i64>();
                }
                dice.push(Die { worth, records: first..self.records.len() });
            }
        }
        Some(dice)
    }

    fn kind(&mut self, index: usize) -> Option<Vec<Die>> {
        let kind = &self.kinds[index];
        let is_small = kind.sides() <= MOST && self.records.len() as u32 + kind.count() <= MOST;
        (is_small && only_keeps_or_draws(kind)).then_some(())?;
        let mut faces = self.faces(kind);
        let (all, mut dice) = (faces.len() as u64, Vec::new());
        for _ in 0..kind.count() {
            let (face, side) = if !kind.is_unique() {
                faces[self.port.pick(all, &mut self.stream) as usize]?
            } else if self.port.has(Bug::UniqueByRethrow) {
                let pick = || faces[self.port.pick(all, &mut self.stream) as usize].take();
                std::iter::repeat_with(pick).flatten().next()?
            } else {
                let left = Some(faces.len() as u64).filter(|&left| left > 0)?;
                faces.remove(self.port.pick(left, &mut self.stream) as usize)?
            };
            let (value, place) = (side.map(|side| side.value().unwrap_or(0)), self.records.len());
            self.records.push(Record {
                group: (self.kinds.len() > 1).then_some(index),
                label: side.map(|side| side.text().into()),
                value,
                ..Record::new(face, Status::Kept, place as u32)
            });
            dice.push(Die {
                worth: value.map_or(face.into(), i64::from),
                records: place..place + 1,
            });
        }
        Some(dice)
    }

    /// Every face, with its side if the die is custom. A port that throws again leaves `None` for
    /// a face that it has drawn.
    fn faces<'a>(&self, kind: &'a Kind) -> Vec<Option<(u32, Option<&'a Side>)>> {
        let Some(sides) = kind.custom_sides() else {
            return (1..=kind.sides()).map(|face| Some((face, None))).collect();
        };
        let common = sides.iter().fold(0, |divisor, side| side.copies().gcd(&divisor));
        let divisor = if self.port.has(Bug::CopiesReduced) { common } else { 1 };
        let mut faces = Vec::new();
        for (typed, side) in (1..).zip(sides) {
            for _ in 0..side.copies() / divisor {
                let place = faces.len() as u32 + 1;
                let face = if self.port.has(Bug::FaceAsTyped) { typed } else { place };
                faces.push(Some((face, Some(side))));
            }
        }
        faces
    }
}

/// Whether a kind is fair, and has no modifier but a keep and `u`.
fn only_keeps_or_draws(kind: &Kind) -> bool {
    let tests = [kind.reroll(), kind.success(), kind.critical(), kind.fumble()];
    let is_fair = !kind.is_fate() && kind.weights().is_none();
    let is_clamped = kind.min_worth().or(kind.max_worth()).is_some();
    is_fair && !is_clamped && kind.explosion().is_none() && tests.iter().all(Option::is_none)
}
