//! One pick to one face, for each sort of die (Korokoro's generator, section 4).

use evenhand_prng::Picker;
use evenhand_prng::rand_core::Rng;
use smallvec::SmallVec;

use crate::kind::Kind;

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

pub(super) struct Loaded<'a> {
    picker: Picker,
    running_sums: &'a [u32],
}

impl<'a> Loaded<'a> {
    #[inline]
    pub fn new(kind: &Kind, running_sums: &'a [u32]) -> Self {
        Self { picker: kind.picker, running_sums }
    }
}

impl Thrower for Loaded<'_> {
    #[inline]
    fn throw<R: Rng + ?Sized>(&mut self, rng: &mut R) -> i32 {
        let pick = self.picker.pick(rng);
        self.running_sums.partition_point(|&sum| sum <= pick) as i32 + 1
    }
}

/// A `u` die, whose pick is a place among the faces not yet showing.
pub(super) struct Unique {
    sides: u32,
    /// A search tree with its root first. Faces arrive in random order, which keeps it shallow.
    showing: SmallVec<[Showing; 16]>,
}

struct Showing {
    /// Counted from 0.
    face: u32,
    /// How many faces the lower branch holds.
    lower_count: u32,
    /// The lower and the higher branch, or 0 for none.
    branches: [u32; 2],
}

impl Unique {
    #[inline]
    pub fn new(kind: &Kind) -> Self {
        Self { sides: kind.sides, showing: SmallVec::with_capacity(kind.count as usize) }
    }

    /// Finds the free face at a place, and adds it to the tree on the same walk.
    #[inline]
    fn take(&mut self, place: u32) -> u32 {
        let newest = self.showing.len();
        let (mut index, mut showing_below) = (0, 0);
        while let Some(node) = self.showing.get_mut(index) {
            let is_higher = place >= node.face - showing_below - node.lower_count;
            showing_below += u32::from(is_higher) * (node.lower_count + 1);
            node.lower_count += u32::from(!is_higher);
            let branch = &mut node.branches[usize::from(is_higher)];
            if *branch == 0 {
                *branch = newest as u32;
            }
            index = *branch as usize;
        }
        let face = place + showing_below;
        self.showing.push(Showing { face, lower_count: 0, branches: [0; 2] });
        face
    }
}

impl Thrower for Unique {
    #[inline]
    fn throw<R: Rng + ?Sized>(&mut self, rng: &mut R) -> i32 {
        let free = Picker::new(u64::from(self.sides) - self.showing.len() as u64);
        let place = free.expect("unique dice never outnumber their sides").pick(rng);
        self.take(place) as i32 + 1
    }
}
