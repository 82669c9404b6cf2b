//! The states of a walk and the moves between them, without their weights.
//!
//! Most faces look to the questions just like the face before. A state's moves are then the same
//! again, so they are worked out once and kept until a face looks different.

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use super::tracker::{self, Cue, Tracker};
use super::{Face, drops};
use crate::odds::meter::choose;
use crate::odds::rows::Numbering;
use crate::odds::series::MOST_PLACES_PER_VALUE;
use crate::tree::{Kind, Question};

/// The most sorts of dice in a pool: original or extra, and exploding or not.
pub(super) const SORTS: usize = 4;

// A state is a list of numbers. These come first, then the dice left of each sort, and then the
// numbers of each question.
/// The total so far, if the faces lie too far apart for a series.
const TOTAL: usize = 0;
/// The dice still to be passed over before the first that matters.
const TO_SKIP: usize = 1;
/// The dice after those that still matter.
const TO_KEEP: usize = 2;
const LEFT: usize = 3;

/// So many of the dice left show the face.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// If it `finishes`, any more may show the face too.
    pub showing: u32,
    pub kept: u32,
    /// Whether no later die matters. The move then leads to an outcome, and not to a state.
    pub finishes: bool,
    pub to: u32,
}

/// All that the moves depend on.
#[derive(Default, PartialEq, Eq)]
struct Look {
    sort: usize,
    /// Whether it is the last face of its sort, which all the dice left must show.
    is_last: bool,
    most_showing: u32,
    added_to_total: i64,
    cues: SmallVec<[Cue; 4]>,
}

pub(super) struct States<'a> {
    pub kind: &'a Kind,
    /// In the order of the walk.
    pub faces: Vec<Face>,
    pub is_descending: bool,
    /// Whether the total is a number in the state. Otherwise each state has a series of totals.
    pub holds_total: bool,
    pub unfinished: Numbering,
    /// The total if a state holds it, and then the answers.
    pub outcomes: Numbering,
    pub moves: Vec<Move>,
    questions: SmallVec<[&'a Question; 4]>,
    wants_total: bool,
    sorts: usize,
    trackers: Vec<Tracker<'a>>,
    look: Look,
    /// For each state, where its moves stand, if they are known for this look.
    known: Vec<Option<Range<usize>>>,
    /// Lends its memory to each new state.
    next: Vec<i64>,
}

impl<'a> States<'a> {
    /// Takes the faces in ascending order.
    pub fn new(
        kind: &'a Kind,
        mut faces: Vec<Face>,
        questions: &[&'a Question],
        wants_total: bool,
    ) -> Self {
        // The walk starts from the end that is nearer to the dice that matter.
        let to_place = |is_descending| {
            let (skip, window) =
                window((questions, wants_total), kind.count, drops(kind), is_descending);
            skip + window.end
        };
        let is_descending = choose(to_place(true) <= to_place(false));
        if is_descending {
            faces.reverse();
        }

        let sorts = faces.iter().map(|face| face.sort + 1).max().unwrap_or(1);
        let (mut trackers, mut width) = (Vec::with_capacity(questions.len()), LEFT + sorts);
        for question in questions {
            let tracker = Tracker::new(question, kind, &faces, width);
            width = tracker.numbers.end;
            trackers.push(tracker);
        }
        // Where the number of dice varies, one fewer is like a die that is worth 0.
        let missing = (kind.rolled.is_some() || kind.rules.judges_each_throw()).then_some(0);
        let values = || faces.iter().map(|face| i64::from(face.value)).chain(missing);
        let span = values().max().unwrap_or(0) - values().min().unwrap_or(0);
        Self {
            kind,
            is_descending,
            holds_total: choose(span as u64 > (MOST_PLACES_PER_VALUE * faces.len()) as u64),
            faces,
            unfinished: Numbering::new(width),
            outcomes: Numbering::new(1 + questions.len()),
            moves: Vec::new(),
            questions: questions.into(),
            wants_total,
            sorts,
            trackers,
            look: Look::default(),
            known: Vec::new(),
            next: Vec::with_capacity(width),
        }
    }

    /// The state with so many dice of each sort to place, and so many of the lowest and the highest
    /// to drop. It is `None` if there are dice of a sort that has no faces.
    pub fn start(&mut self, left: [u32; SORTS], drops: (u32, u32)) -> Option<usize> {
        let (left, impossible) = left.split_at(self.sorts);
        impossible.iter().all(|&dice| dice == 0).then_some(())?;
        let (dice, asked) = (left.iter().sum::<u32>(), (&self.questions[..], self.wants_total));
        let (skip, window) = window(asked, dice, drops, self.is_descending);
        self.next.clear();
        self.next.extend([0, (skip + window.start).into(), window.len() as i64]);
        self.next.extend(left.iter().map(|&dice| i64::from(dice)));
        self.next.resize(self.unfinished.width, 0);
        for (tracker, question) in self.trackers.iter().zip(&self.questions) {
            if let Some(place) =
                tracker::place(question, dice - drops.0 - drops.1, self.is_descending)
            {
                self.next[tracker.numbers.start + 1] = place.saturating_sub(window.start).into();
            }
        }
        Some(self.unfinished.id(&self.next))
    }

    /// Goes on to the face with this index.
    pub fn turn_to(&mut self, index: usize, is_last: bool) {
        let face = self.faces[index];
        let look = Look {
            sort: face.sort,
            is_last,
            most_showing: if self.kind.rules.unique { face.faces } else { u32::MAX },
            added_to_total: if self.holds_total { face.value.into() } else { 0 },
            cues: self.trackers.iter().map(|t| t.cue(self.kind, &self.faces, index)).collect(),
        };
        if look != self.look {
            self.look = look;
            self.moves.clear();
            self.known.clear();
        }
    }

    /// The dice left of each sort.
    #[inline]
    pub fn left(&self, state: usize) -> &[i64] {
        &self.unfinished.get(state)[LEFT..][..self.sorts]
    }

    /// Where a state's moves stand, if they are known.
    #[inline]
    pub fn known_moves(&self, state: usize) -> Option<Range<usize>> {
        self.known.get(state).cloned().flatten()
    }

    /// How many dice can show the face in a state's moves.
    pub fn choices(&self, state: usize) -> Range<u32> {
        let numbers = self.unfinished.get(state);
        let (left, deciding) =
            (numbers[LEFT + self.look.sort], numbers[TO_SKIP] + numbers[TO_KEEP]);
        let (fewest, most) = if self.look.is_last { (left, left) } else { (0, left.min(deciding)) };
        fewest as u32..(most as u32).min(self.look.most_showing) + 1
    }

    /// Works out a state's moves.
    pub fn find_moves(&mut self, state: usize) -> Range<usize> {
        let first = self.moves.len();
        for showing in self.choices(state) {
            let next = &mut self.next;
            next.clear();
            next.extend_from_slice(self.unfinished.get(state));
            let skipped = next[TO_SKIP].min(showing.into());
            let kept = next[TO_KEEP].min(i64::from(showing) - skipped);
            next[TOTAL] += kept * self.look.added_to_total;
            next[TO_SKIP] -= skipped;
            next[TO_KEEP] -= kept;
            next[LEFT + self.look.sort] -= i64::from(showing);
            let to_keep = next[TO_KEEP];
            for (tracker, cue) in self.trackers.iter().zip(&self.look.cues) {
                cue.apply(&mut next[tracker.numbers.clone()], kept, to_keep);
            }
            let finishes = to_keep == 0;
            let to = if finishes {
                for (column, tracker) in (1..).zip(&self.trackers) {
                    next[column] = next[tracker.numbers.start];
                }
                self.outcomes.id(&next[..self.outcomes.width])
            } else {
                self.unfinished.id(next)
            };
            self.moves.push(Move { showing, kept: kept as u32, finishes, to: to as u32 });
        }
        if self.known.len() <= state {
            self.known.resize(self.unfinished.len(), None);
        }
        self.known[state] = Some(first..self.moves.len());
        first..self.moves.len()
    }

    /// The memory in use once so many more moves and states are found. The lists grow by doubling.
    pub fn bytes(&self, more: usize) -> usize {
        let states = self.unfinished.len() + self.outcomes.len() + more;
        16 * (self.unfinished.width + 1) * states + 32 * (self.moves.len() + more)
    }
}

/// How many of so many `dice` the walk drops first, and which of the kept ones matter after that.
/// If only `highest` and `lowest` are asked, those are the dice from the first asked for to the
/// last.
fn window(
    (questions, wants_total): (&[&Question], bool),
    dice: u32,
    (lowest, highest): (u32, u32),
    is_descending: bool,
) -> (u32, Range<u32>) {
    let (skip, kept) = (if is_descending { highest } else { lowest }, dice - lowest - highest);
    let places = questions.iter().map(|question| tracker::place(question, kept, is_descending));
    if wants_total || places.clone().any(|place| place.is_none()) {
        return (if kept == 0 { 0 } else { skip }, 0..kept);
    }
    let places = places.flatten().filter(|&place| place > 0);
    match (places.clone().min(), places.max()) {
        (Some(first), Some(last)) => (skip, first - 1..last),
        _ => (0, 0..0),
    }
}
