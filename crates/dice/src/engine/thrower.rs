//! One pick to one face, for each sort of die (`docs/dice-algorithm.md`, "One face").

use evenhand_prng::Picker;
use evenhand_prng::rand_core::Rng;
use smallvec::SmallVec;

use crate::tree::{Die, Kind};

/// The die of a kind that is being thrown.
pub(crate) struct Thrower<'a> {
    kind: &'a Kind,
    /// The picker and the lowest face, where a face is just the one plus the other. Most dice are so.
    even: Option<(Picker, i32)>,
    /// For unique dice, the faces thrown so far, ascending and counted from 0.
    showing: SmallVec<[u32; 16]>,
}

impl<'a> Thrower<'a> {
    #[inline]
    pub fn new(kind: &'a Kind) -> Self {
        let is_even = !kind.rules.unique && !matches!(kind.die, Die::Loaded(_));
        let even = is_even.then(|| (kind.picker, kind.lowest_face()));
        Self { kind, even, showing: SmallVec::new() }
    }

    // A call for each face would take about as long as the face itself.
    #[inline(always)]
    pub fn throw<R: Rng + ?Sized>(&mut self, rng: &mut R) -> i32 {
        match self.even {
            Some((picker, lowest_face)) => picker.pick(rng) as i32 + lowest_face,
            None => self.throw_uneven(rng),
        }
    }

    /// Throws a die that is loaded, or else unique.
    #[inline(never)]
    fn throw_uneven<R: Rng + ?Sized>(&mut self, rng: &mut R) -> i32 {
        if let Die::Loaded(running_sums) = &self.kind.die {
            let pick = self.kind.picker.pick(rng);
            return running_sums.partition_point(|&sum| sum <= pick) as i32 + 1;
        }
        let free = Picker::new(u64::from(self.kind.sides) - self.showing.len() as u64);
        let place = free.expect("unique dice never outnumber their sides").pick(rng);
        take_free_face(&mut self.showing, place) as i32 + 1
    }

    /// Whether the die can show this face next. If it is unique, it then cannot show it again.
    #[cfg(feature = "serde")]
    pub fn shows(&mut self, face: i32) -> bool {
        if self.kind.weight(face) == 0 {
            return false;
        }
        if self.kind.rules.unique {
            let Err(place) = self.showing.binary_search(&(face as u32 - 1)) else { return false };
            self.showing.insert(place, face as u32 - 1);
        }
        true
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
