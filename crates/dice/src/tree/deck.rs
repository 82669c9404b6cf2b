//! The sides of one custom die, with their copies (`docs/pools.md`, "Copies").

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::side::Side;

/// A face is a place among all the copies, from 1. Nothing here takes time or memory in proportion
/// to the copies.
#[derive(Debug)]
pub(crate) struct Deck {
    /// As they were typed, with any that have no copies.
    pub sides: Vec<Side>,
    /// The last face of each side. It is empty if each side has one copy.
    last_faces: Vec<u32>,
}

impl Deck {
    pub fn new(sides: Vec<Side>) -> Self {
        let mut last_faces = Vec::new();
        if sides.iter().any(|side| side.copies() != 1) {
            for side in &sides {
                last_faces.push(last_faces.last().unwrap_or(&0) + side.copies());
            }
        }
        Self { sides, last_faces }
    }

    pub fn faces(&self) -> u32 {
        self.last_faces.last().copied().unwrap_or(self.sides.len() as u32)
    }

    #[inline]
    pub fn side(&self, face: i32) -> &Side {
        if self.last_faces.is_empty() {
            return &self.sides[face as usize - 1];
        }
        &self.sides[self.last_faces.partition_point(|&last| last < face as u32)]
    }

    /// The sides that can show.
    pub fn present(&self) -> impl Iterator<Item = &Side> + Clone {
        self.sides.iter().filter(|side| side.copies() > 0)
    }

    /// The sides that can show, from the lowest worth up.
    pub fn by_worth(&self) -> impl Iterator<Item = &Side> {
        let mut order: Vec<(i32, i32)> = self.sides.iter().map(Side::worth).zip(0..).collect();
        order.sort_unstable();
        let sides = order.into_iter().map(|(_, place)| &self.sides[place as usize]);
        sides.filter(|side| side.copies() > 0)
    }

    /// Whether two sides have the same worth exactly when they have the same text.
    pub fn worths_tell_texts(&self) -> bool {
        let agree = |a: &Side, b: &Side| (a.worth() == b.worth()) == (a.text() == b.text());
        self.present().all(|a| self.present().all(|b| agree(a, b)))
    }

    /// What two dice share if they are equal once their copies are written out.
    fn runs(&self) -> Vec<(impl Eq + Hash, u32)> {
        let mut runs: Vec<(_, u32)> = Vec::new();
        for side in self.present() {
            let look = (side.text(), side.value(), side.colour());
            match runs.last_mut() {
                Some((last, copies)) if *last == look => *copies += side.copies(),
                _ => runs.push((look, side.copies())),
            }
        }
        runs
    }
}

impl PartialEq for Deck {
    fn eq(&self, other: &Self) -> bool {
        self.runs() == other.runs()
    }
}

impl Eq for Deck {}

impl Hash for Deck {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.runs().hash(state);
    }
}
