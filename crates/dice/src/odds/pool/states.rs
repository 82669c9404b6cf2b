//! The states of a walk and the moves between them, without their weights.
//!
//! Most faces look to the readings just like their source's face before. A state's moves are then
//! the same again, so they are worked out once and kept until a face looks different.

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use super::tracker::{self, Cue, Tracker};
use super::{Face, Pool, Start};
use crate::odds::meter::choose;
use crate::odds::reading::{Ask, Reading};
use crate::odds::rows::Numbering;
use crate::odds::series::MOST_PLACES_PER_VALUE;

// A state is a list of numbers. It opens with the dice left of each source. Then come these two for
// each pool, and then the numbers of each reading.
/// The dice still to be passed over before the first that matters.
const TO_SKIP: usize = 0;
/// The dice after those that still matter.
const TO_KEEP: usize = 1;

/// So many of the source's dice left show the face.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// If it `closes`, any more may show the face too.
    pub showing: u32,
    pub kept: u32,
    /// Whether no later die of its pool matters.
    pub closes: bool,
    /// Whether no later die of any pool matters. It then leads to an outcome, and not to a state.
    pub finishes: bool,
    pub to: u32,
}

/// All that the moves depend on.
#[derive(Default, PartialEq, Eq)]
struct Look {
    /// Whether it is the last face of its source, which all the dice left must show.
    is_last: bool,
    most_showing: u32,
    cues: SmallVec<[Cue; 4]>,
}

/// The dice of one source, and the moves that are known for the look of its latest face.
#[derive(Default)]
pub(super) struct Source {
    pub pool: usize,
    pub is_unique: bool,
    pub moves: Vec<Move>,
    look: Look,
    /// For each state, where its moves stand.
    known: Vec<Option<Range<u32>>>,
}

pub(super) struct States<'a> {
    /// In the order of the walk.
    pub faces: Vec<Face<'a>>,
    pub is_descending: bool,
    /// The reading of a total that is no number in a state. Each state has a series of them instead.
    pub series: Option<(usize, &'a Reading)>,
    pub unfinished: Numbering,
    /// The answers, with 0 for the series.
    pub outcomes: Numbering,
    pub sources: Vec<Source>,
    trackers: Vec<Tracker<'a>>,
    pools: usize,
    /// Lends its memory to each new state.
    next: Vec<i64>,
}

impl<'a> States<'a> {
    /// Takes the faces in ascending order.
    pub fn new<W>(
        pools: &[Pool<'_, W>],
        mut faces: Vec<Face<'a>>,
        readings: &'a [Reading],
    ) -> Self {
        // The walk starts from the end that is nearer to the dice that matter. `beats` pairs dice
        // off from the highest.
        let to_place = |is_descending| {
            let last = &pools[0].starts[pools[0].starts.len() - 1];
            let (skip, window) = window(readings.iter(), last, is_descending);
            skip + window.end
        };
        let has_beats = readings.iter().any(|reading| matches!(reading.ask, Ask::Beats(_)));
        let is_descending = has_beats || choose(to_place(true) <= to_place(false));
        if is_descending {
            faces.reverse();
        }

        let mut sources = Vec::new();
        for (index, Pool { die_bits, is_unique, .. }) in pools.iter().enumerate() {
            let source = |_| Source { pool: index, is_unique: *is_unique, ..Source::default() };
            sources.extend(die_bits.iter().map(source));
        }
        let (mut trackers, mut width) = (Vec::new(), sources.len() + 2 * pools.len());
        for reading in readings {
            let dice = pools[reading.pool].starts.iter().map(Start::dice).max().unwrap_or(0);
            let tracker = Tracker::new(reading, &faces, dice, width);
            width = tracker.numbers.end;
            trackers.push(tracker);
        }
        let is_dense = |&(_, total): &(_, &Reading)| {
            // Where the number of dice varies, one fewer is like a die that is worth 0.
            let missing = (pools[total.pool].starts.len() > 1).then_some(0);
            let own = faces.iter().filter(|face| usize::from(face.pool) == total.pool);
            let values = own.map(|face| face.value).chain(missing);
            let span = values.clone().max().unwrap_or(0) - values.min().unwrap_or(0);
            choose(span as u64 <= (MOST_PLACES_PER_VALUE * faces.len()) as u64)
        };
        let total = readings.iter().enumerate().find(|(_, reading)| reading.ask == Ask::Total);
        Self {
            series: total.filter(is_dense),
            faces,
            is_descending,
            unfinished: Numbering::new(width),
            outcomes: Numbering::new(readings.len()),
            sources,
            trackers,
            pools: pools.len(),
            next: Vec::with_capacity(width),
        }
    }

    /// The state in which the pools are made up in these ways.
    pub fn start<W>(&mut self, starts: &[&Start<W>]) -> usize {
        self.next.clear();
        self.next.extend(starts.iter().flat_map(|start| &start.left).map(|&dice| i64::from(dice)));
        self.next.resize(self.unfinished.width, 0);
        for (pool, start) in starts.iter().enumerate() {
            let own = self.trackers.iter().filter(|it| tracker::looks_at(it.reading, pool));
            let (skip, window) =
                window(own.clone().map(|it| it.reading), start, self.is_descending);
            let numbers = self.sources.len() + 2 * pool;
            self.next[numbers + TO_SKIP] = (skip + window.start).into();
            self.next[numbers + TO_KEEP] = window.len() as i64;
            for Tracker { reading, numbers, .. } in own {
                if let Some(place) = tracker::place(&reading.ask, start.kept(), self.is_descending)
                {
                    self.next[numbers.start + 1] = place.saturating_sub(window.start).into();
                }
            }
        }
        self.unfinished.id(&self.next)
    }

    /// Goes on to the face with this index.
    pub fn turn_to(&mut self, index: usize, is_last: bool) {
        let cue = |(column, tracker): (usize, &Tracker<'_>)| match self.series {
            Some((series, _)) if series == column => Cue::Adds(0),
            _ => tracker.cue(&self.faces, index),
        };
        let cues = self.trackers.iter().enumerate().map(cue).collect();
        let source = &mut self.sources[usize::from(self.faces[index].source)];
        let most_showing = if source.is_unique { self.faces[index].faces } else { u32::MAX };
        let look = Look { is_last, most_showing, cues };
        if look != source.look {
            source.look = look;
            source.moves.clear();
            source.known.clear();
        }
    }

    /// The dice left of each source.
    #[inline]
    pub fn left(&self, state: usize) -> &[i64] {
        &self.unfinished.get(state)[..self.sources.len()]
    }

    /// Where a state's moves stand among those of a source, if they are known.
    #[inline]
    pub fn known_moves(&self, source: usize, state: usize) -> Option<Range<u32>> {
        self.sources[source].known.get(state).cloned().flatten()
    }

    /// How many dice of a source can show its face in a state's moves.
    pub fn choices(&self, source: usize, state: usize) -> Range<u32> {
        let (numbers, Source { pool, look, .. }) =
            (self.unfinished.get(state), &self.sources[source]);
        let (left, pool) = (numbers[source], &numbers[self.sources.len() + 2 * pool..]);
        let deciding = pool[TO_SKIP] + pool[TO_KEEP];
        let (fewest, most) = if look.is_last { (left, left) } else { (0, left.min(deciding)) };
        fewest as u32..(most as u32).min(look.most_showing) + 1
    }

    /// Works out a state's moves at the face of a source.
    pub fn find_moves(&mut self, source: usize, state: usize) -> Range<u32> {
        let (first, sources) = (self.sources[source].moves.len() as u32, self.sources.len());
        let (pool, to_keep_of) = (self.sources[source].pool, |pool| sources + 2 * pool + TO_KEEP);
        let (to_skip, to_keep) = (sources + 2 * pool + TO_SKIP, to_keep_of(pool));
        for showing in self.choices(source, state) {
            let next = &mut self.next;
            next.clear();
            next.extend_from_slice(self.unfinished.get(state));
            let skipped = next[to_skip].min(showing.into());
            let kept = next[to_keep].min(i64::from(showing) - skipped);
            next[to_skip] -= skipped;
            next[to_keep] -= kept;
            next[source] -= i64::from(showing);
            for (tracker, cue) in self.trackers.iter().zip(&self.sources[source].look.cues) {
                let to_come = next[to_keep_of(tracker.watched())];
                cue.apply(&mut next[tracker.numbers.clone()], kept, to_come);
            }
            let closes = next[to_keep] == 0;
            let finishes = closes && (0..self.pools).all(|pool| next[to_keep_of(pool)] == 0);
            let to = if finishes {
                for (column, tracker) in self.trackers.iter().enumerate() {
                    next[column] = next[tracker.numbers.start];
                }
                self.outcomes.id(&next[..self.outcomes.width])
            } else {
                let closed =
                    self.sources.iter().zip(&mut *next).filter(|it| closes && it.0.pool == pool);
                closed.for_each(|(_, left)| *left = 0);
                self.unfinished.id(next)
            };
            let step = Move { showing, kept: kept as u32, closes, finishes, to: to as u32 };
            self.sources[source].moves.push(step);
        }
        let Source { moves, known, .. } = &mut self.sources[source];
        if known.len() <= state {
            known.resize(self.unfinished.len(), None);
        }
        known[state] = Some(first..moves.len() as u32);
        first..moves.len() as u32
    }

    /// The memory in use once so many more moves and states are found. The lists grow by doubling.
    pub fn bytes(&self, more: usize) -> usize {
        let states = self.unfinished.len() + self.outcomes.len() + more;
        let moves: usize = self.sources.iter().map(|source| source.moves.len()).sum();
        16 * (self.unfinished.width + self.sources.len()) * states + 32 * (moves + more)
    }
}

impl<W> Start<W> {
    fn dice(&self) -> u32 {
        self.left.iter().sum()
    }

    fn kept(&self) -> u32 {
        self.dice() - self.drops.0 - self.drops.1
    }
}

/// How many dice of a pool the walk drops first, and which of the kept ones matter after that. If only
/// `highest` and `lowest` are asked, those are the dice from the first asked for to the last.
fn window<'a, W>(
    readings: impl Iterator<Item = &'a Reading> + Clone,
    start: &Start<W>,
    is_descending: bool,
) -> (u32, Range<u32>) {
    let (skip, kept) = (if is_descending { start.drops.1 } else { start.drops.0 }, start.kept());
    let places = readings.map(|reading| tracker::place(&reading.ask, kept, is_descending));
    if places.clone().any(|place| place.is_none()) {
        return (if kept == 0 { 0 } else { skip }, 0..kept);
    }
    let places = places.flatten().filter(|&place| place > 0);
    match (places.clone().min(), places.max()) {
        (Some(first), Some(last)) => (skip, first - 1..last),
        _ => (0, 0..0),
    }
}
