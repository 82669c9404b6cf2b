//! One pick to one face, for each sort of die (`docs/dice-algorithm.md`, "One face").

use evenhand_prng::Picker;
use evenhand_prng::rand_core::Rng;
use smallvec::SmallVec;

use crate::tree::{Die, Kind};

pub(crate) trait Thrower {
    fn throw<R: Rng + ?Sized>(&mut self, rng: &mut R) -> i32;
}

/// A numbered, Fate or custom die.
pub(super) struct Fair {
    picker: Picker,
    lowest_face: i32,
}

impl Fair {
    #[inline]
    pub fn new(kind: &Kind) -> Self {
        Self { picker: kind.picker, lowest_face: kind.lowest_face() }
    }
}

impl Thrower for Fair {
    #[inline(always)]
    fn throw<R: Rng + ?Sized>(&mut self, rng: &mut R) -> i32 {
        self.picker.pick(rng) as i32 + self.lowest_face
    }
}

pub(super) enum AnyDie<'a> {
    Fair(Fair),
    Loaded {
        picker: Picker,
        running_sums: &'a [u32],
    },
    /// `showing` has the faces thrown so far, ascending and counted from 0.
    Unique {
        sides: u32,
        showing: SmallVec<[u32; 16]>,
    },
}

impl<'a> AnyDie<'a> {
    #[inline]
    pub fn new(kind: &'a Kind) -> Self {
        match &kind.die {
            Die::Loaded(running_sums) => Self::Loaded { picker: kind.picker, running_sums },
            Die::Numbered if kind.rules.unique => {
                Self::Unique { sides: kind.sides, showing: SmallVec::new() }
            }
            Die::Numbered | Die::Fate | Die::Custom(_) => Self::Fair(Fair::new(kind)),
        }
    }
}

impl Thrower for AnyDie<'_> {
    #[inline(always)]
    fn throw<R: Rng + ?Sized>(&mut self, rng: &mut R) -> i32 {
        match self {
            Self::Fair(die) => die.throw(rng),
            Self::Loaded { picker, running_sums } => {
                let pick = picker.pick(rng);
                running_sums.partition_point(|&sum| sum <= pick) as i32 + 1
            }
            Self::Unique { sides, showing } => {
                let free = Picker::new(u64::from(*sides) - showing.len() as u64);
                let place = free.expect("unique dice never outnumber their sides").pick(rng);
                take_free_face(showing, place) as i32 + 1
            }
        }
    }
}

/// Finds the face at a place among those not showing, and adds it to `showing`.
fn take_free_face(showing: &mut SmallVec<[u32; 16]>, place: u32) -> u32 {
    // Below the face at index i there are `showing[i] - i` free ones. Bisection finds how many
    // showing faces lie below the one that is wanted.
    let (mut below, mut too_many) = (0, showing.len());
    while below < too_many {
        let middle = below.midpoint(too_many);
        if showing[middle] - middle as u32 <= place {
            below = middle + 1
        } else {
            too_many = middle
        }
    }
    let face = place + below as u32;
    showing.insert(below, face);
    face
}
