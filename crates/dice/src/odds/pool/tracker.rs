//! What each reading must remember of the faces so far, in a few numbers of a state.

use alloc::vec::Vec;
use core::ops::Range;

use super::Face;
use crate::odds::reading::{Ask, Reading};
use crate::tree::Question;

/// For a reading that is a sum over the kept dice, what one die that shows this face adds.
fn added(ask: &Ask, face: &Face<'_>) -> Option<i64> {
    match ask {
        Ask::Total => Some(face.value),
        Ask::Count(comparison, number) => Some(comparison.holds(face.shown.worth, *number).into()),
        Ask::Question(count @ (Question::CountText(_) | Question::CountOtherText(_))) => {
            Some(count.answer(&[face.shown]))
        }
        Ask::Question(_) | Ask::Beats(_) => None,
        Ask::CountBy(..) => unreachable!("the number is known before the walk"),
    }
}

/// Whether a reading looks at the dice of a pool.
pub(super) fn looks_at(reading: &Reading, pool: usize) -> bool {
    reading.pool == pool || reading.ask == Ask::Beats(pool)
}

/// Whether a reading cannot tell two neighbouring faces apart, nor their dice from those of one.
pub(super) fn confuses(reading: &Reading, face: &Face<'_>, next: &Face<'_>) -> bool {
    match (&reading.ask, added(&reading.ask, face)) {
        _ if !looks_at(reading, face.pool.into()) => true,
        (ask, each @ Some(_)) => each == added(ask, next),
        (Ask::Question(Question::Matches(_)), _) => face.shown.likeness() == next.shown.likeness(),
        _ => face.shown.worth == next.shown.worth,
    }
}

/// For `highest` and `lowest`, which of so many `kept` dice the walk must reach, from 1. It is 0
/// if there is no such die.
pub(super) fn place(ask: &Ask, kept: u32, is_descending: bool) -> Option<u32> {
    let (k, is_from_the_start) = match *ask {
        Ask::Question(Question::Highest(k)) => (k, is_descending),
        Ask::Question(Question::Lowest(k)) => (k, !is_descending),
        _ => return None,
    };
    Some(match (k <= kept, is_from_the_start) {
        (false, _) => 0,
        (true, true) => k,
        (true, false) => kept + 1 - k,
    })
}

/// All that a reading needs to know of one face.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// The number is the sum so far.
    Adds(i64),
    /// The numbers are the worth once it is found, and the kept dice to go until then.
    Place { worth: i64 },
    /// The numbers are the largest sizes in ascending order, and then the size of each open group.
    Matches { sizes: u32, group: u32, ends_group: bool },
    /// The numbers are the longest run, the run that ends at the worth before, and whether a die
    /// shows this worth. `step` is how far it is to the next face.
    Run { step: u32 },
    /// The numbers are the pairs won, how many more dice the own pool has placed than the other, and
    /// how many of its dice show this worth. Each die here adds `own` and `other` to those placed.
    Beats { own: bool, other: bool, ends_worth: bool },
}

pub(super) struct Tracker<'a> {
    pub reading: &'a Reading,
    /// Where its numbers stand in a state. The first becomes its answer.
    pub numbers: Range<usize>,
    /// For `matches`, the cue of each face.
    groups: Vec<Cue>,
}

impl<'a> Tracker<'a> {
    /// The pool that is read has at most so many `dice`.
    pub fn new(reading: &'a Reading, faces: &[Face<'_>], dice: u32, start: usize) -> Self {
        let mut groups = Vec::new();
        let len = match reading.ask {
            Ask::Question(Question::Highest(_) | Question::Lowest(_)) => 2,
            Ask::Question(Question::Run) | Ask::Beats(_) => 3,
            Ask::Question(Question::Matches(k)) => {
                // One size more than there can be groups is as good as any more.
                let sizes = k.min(dice + 1).min(faces.len() as u32 + 1);
                sizes as usize + find_groups(&mut groups, faces, reading.pool, sizes)
            }
            _ => 1,
        };
        Self { reading, numbers: start..start + len, groups }
    }

    /// The pool for which this reading needs to know how many dice are still to come.
    pub fn watched(&self) -> usize {
        if let Ask::Beats(other) = self.reading.ask { other } else { self.reading.pool }
    }

    pub fn cue(&self, faces: &[Face<'_>], index: usize) -> Cue {
        let (face, later) = (&faces[index], &faces[index + 1..]);
        let (pool, worth) = (usize::from(face.pool), face.shown.worth);
        match self.reading.ask {
            Ask::Beats(other) => Cue::Beats {
                own: pool == self.reading.pool,
                other: pool == other,
                ends_worth: later.first().is_none_or(|next| next.shown.worth != worth),
            },
            _ if pool != self.reading.pool => Cue::Adds(0),
            Ask::Question(Question::Matches(_)) => self.groups[index],
            Ask::Question(Question::Run) => {
                let next = later.iter().find(|next| next.pool == face.pool);
                Cue::Run {
                    step: next.map_or(2, |next| next.shown.worth.abs_diff(worth).min(2) as u32),
                }
            }
            ref ask => added(ask, face).map_or(Cue::Place { worth }, Cue::Adds),
        }
    }
}

/// Lists a cue for each face, and gives the most groups that are open at once. A group is open from
/// its first face to its last, and the sides of a custom die with one text can lie far apart.
fn find_groups(cues: &mut Vec<Cue>, faces: &[Face<'_>], pool: usize, sizes: u32) -> usize {
    let own =
        Vec::from_iter((0..faces.len()).filter(|&index| usize::from(faces[index].pool) == pool));
    let likeness = |&index: &usize| faces[index].shown.likeness();
    let mut open = Vec::new();
    cues.resize(faces.len(), Cue::Adds(0));
    for (place, index) in own.iter().enumerate() {
        let this = likeness(index);
        let find = |wanted| open.iter().position(|&group| group == wanted);
        let group = find(Some(this)).or(find(None)).unwrap_or(open.len());
        open.resize(open.len().max(group + 1), None);
        let reach = if this.text.is_empty() { 1 } else { usize::MAX };
        let ends_group = own[place + 1..].iter().take(reach).all(|later| likeness(later) != this);
        open[group] = (!ends_group).then_some(this);
        cues[*index] = Cue::Matches { sizes, group: group as u32, ends_group };
    }
    open.len()
}

impl Cue {
    /// Takes in that so many kept dice show the face, and that `to_keep` are still to come in the
    /// pool that is [watched](Tracker::watched).
    #[inline]
    pub fn apply(self, numbers: &mut [i64], kept: i64, to_keep: i64) {
        match self {
            Self::Adds(each) => numbers[0] += each * kept,
            Self::Place { worth } => {
                if (1..=kept).contains(&numbers[1]) {
                    numbers[0] = worth;
                }
                numbers[1] = (numbers[1] - kept).max(0);
            }
            Self::Matches { sizes, group, ends_group } => {
                let ((largest, open), group) =
                    (numbers.split_at_mut(sizes as usize), group as usize);
                open[group] += kept;
                let ending =
                    if to_keep == 0 { open } else { &mut open[group..][..ends_group.into()] };
                for size in ending {
                    largest[0] = largest[0].max(core::mem::take(size));
                    let below = largest[1..].partition_point(|&other| other < largest[0]);
                    largest[..=below].rotate_left(1);
                }
            }
            Self::Run { step } => {
                let [mut longest, mut run, shows] = [numbers[0], numbers[1], numbers[2]];
                let mut shows = shows.max(kept.min(1));
                longest = longest.max((run + 1) * shows);
                if step > 0 {
                    (run, shows) = ((run + 1) * shows, 0);
                }
                // A run that cannot become the longest is forgotten, which merges more states.
                if step > 1 || run + shows + to_keep <= longest {
                    run = 0;
                }
                numbers.copy_from_slice(&[longest, run, shows]);
            }
            Self::Beats { own, other, ends_worth } => {
                numbers[1] += kept * (i64::from(own) - i64::from(other));
                numbers[2] += kept * i64::from(own);
                if ends_worth {
                    // The own dice of this worth win if their partners are among those still to come.
                    let (lead, fresh) = (numbers[1], core::mem::take(&mut numbers[2]));
                    numbers[0] += (lead.min(to_keep) - (lead - fresh).max(0)).max(0);
                }
            }
        }
    }
}
