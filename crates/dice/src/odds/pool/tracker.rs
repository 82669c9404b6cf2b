//! What each question must remember of the faces so far, in a few numbers of a state.

use alloc::vec::Vec;
use core::ops::Range;

use super::Face;
use crate::odds::die::most_throws;
use crate::tree::{Kind, Question};

/// Whether a question cannot tell two neighbouring faces apart, nor their dice from those of one.
pub(super) fn confuses(question: &Question, kind: &Kind, face: &Face, next: &Face) -> bool {
    match question {
        Question::Count(_) | Question::CountText(_) | Question::CountOtherText(_) => {
            question.answer(kind, &[face.die]) == question.answer(kind, &[next.die])
        }
        Question::Highest(_) | Question::Lowest(_) | Question::Run => face.worth == next.worth,
        Question::Matches(_) => face.die == next.die,
    }
}

/// For `highest` and `lowest`, which of so many `kept` dice the walk must reach, from 1. It is 0
/// if there is no such die.
pub(super) fn place(question: &Question, kept: u32, is_descending: bool) -> Option<u32> {
    let (k, is_from_the_start) = match *question {
        Question::Highest(k) => (k, is_descending),
        Question::Lowest(k) => (k, !is_descending),
        Question::Count(_) | Question::CountText(_) | Question::CountOtherText(_) => return None,
        Question::Matches(_) | Question::Run => return None,
    };
    Some(match (k <= kept, is_from_the_start) {
        (false, _) => 0,
        (true, true) => k,
        (true, false) => kept + 1 - k,
    })
}

/// All that a question needs to know of one face.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// The numbers are the count so far.
    Count { counts: bool },
    /// The numbers are the worth once it is found, and the kept dice to go until then.
    Place { worth: i32 },
    /// The numbers are the largest sizes in ascending order, and then the size of each open group.
    Matches { sizes: usize, group: usize, ends_group: bool },
    /// The numbers are the longest run, the run that ends at the worth before, and whether a die
    /// shows this worth. `step` is how far it is to the next face.
    Run { step: u32 },
}

pub(super) struct Tracker<'a> {
    question: &'a Question,
    /// Where its numbers stand in a state. The first becomes its answer.
    pub numbers: Range<usize>,
    /// For `matches`, the cue of each face.
    groups: Vec<Cue>,
}

impl<'a> Tracker<'a> {
    pub fn new(question: &'a Question, kind: &Kind, faces: &[Face], start: usize) -> Self {
        let mut groups = Vec::new();
        let len = match *question {
            Question::Count(_) | Question::CountText(_) | Question::CountOtherText(_) => 1,
            Question::Highest(_) | Question::Lowest(_) => 2,
            Question::Run => 3,
            Question::Matches(k) => {
                // One size more than there can be groups is as good as any more.
                let most_dice = kind.count * most_throws(kind);
                let sizes = (k.min(most_dice + 1) as usize).min(faces.len() + 1);
                sizes + find_groups(&mut groups, kind, faces, sizes)
            }
        };
        Self { question, numbers: start..start + len, groups }
    }

    pub fn cue(&self, kind: &Kind, faces: &[Face], index: usize) -> Cue {
        let face = faces[index];
        match self.question {
            Question::Count(_) | Question::CountText(_) | Question::CountOtherText(_) => {
                Cue::Count { counts: self.question.answer(kind, &[face.die]) == 1 }
            }
            Question::Highest(_) | Question::Lowest(_) => Cue::Place { worth: face.worth },
            Question::Matches(_) => self.groups[index],
            Question::Run => {
                let step = faces.get(index + 1).map(|next| next.worth.abs_diff(face.worth));
                Cue::Run { step: step.unwrap_or(2).min(2) }
            }
        }
    }
}

/// Lists a cue for each face, and gives the most groups that are open at once. A group is open from
/// its first face to its last, and the sides of a custom die with one text can lie far apart.
fn find_groups(cues: &mut Vec<Cue>, kind: &Kind, faces: &[Face], sizes: usize) -> usize {
    let groups: Vec<i32> = faces.iter().map(|face| kind.first_face_like(face.die)).collect();
    let reach = if kind.custom_sides().is_some() { usize::MAX } else { 1 };
    let mut open = Vec::new();
    for (index, this) in groups.iter().enumerate() {
        let find = |wanted| open.iter().position(|&group| group == wanted);
        let group = find(Some(this)).or(find(None)).unwrap_or(open.len());
        open.resize(open.len().max(group + 1), None);
        let ends_group = groups[index + 1..].iter().take(reach).all(|later| later != this);
        open[group] = (!ends_group).then_some(this);
        cues.push(Cue::Matches { sizes, group, ends_group });
    }
    open.len()
}

impl Cue {
    /// Takes in that so many kept dice show the face, and that `to_keep` are still to come.
    #[inline]
    pub fn apply(self, numbers: &mut [i64], kept: i64, to_keep: i64) {
        match self {
            Self::Count { counts } => numbers[0] += if counts { kept } else { 0 },
            Self::Place { worth } => {
                if (1..=kept).contains(&numbers[1]) {
                    numbers[0] = worth.into();
                }
                numbers[1] = (numbers[1] - kept).max(0);
            }
            Self::Matches { sizes, group, ends_group } => {
                let (largest, open) = numbers.split_at_mut(sizes);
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
        }
    }
}
