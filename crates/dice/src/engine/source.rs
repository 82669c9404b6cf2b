//! Where the engine's faces come from.

use evenhand_prng::rand_core::Rng;

use super::faces::Faces;
use super::thrower::{Fair, Thrower};
use crate::tree::Kind;

/// Gives faces from a stream of type `R`.
pub(crate) trait Source<R: ?Sized> {
    /// Whether a face costs nothing but its draw, so that throwing many in one go saves no work.
    const ONLY_DRAWS: bool = false;

    fn face(&mut self, die: &mut impl Thrower, stream: &mut R) -> i32;

    /// So many faces of a fair kind's die.
    #[inline(always)]
    fn faces(&mut self, kind: &Kind, count: u32, stream: &mut R, mut each: impl FnMut(i32)) {
        let mut die = Fair::new(kind);
        for _ in 0..count {
            each(self.face(&mut die, stream));
        }
    }
}

/// Draws from a generator, and keeps nothing.
pub(crate) struct Drawing;

impl<R: Rng + ?Sized> Source<R> for Drawing {
    const ONLY_DRAWS: bool = true;

    #[inline(always)]
    fn face(&mut self, die: &mut impl Thrower, rng: &mut R) -> i32 {
        die.throw(rng)
    }
}

/// Draws from a generator, and keeps every face.
pub(crate) struct Recording(pub Faces);

impl<R: Rng + ?Sized> Source<R> for Recording {
    #[inline(always)]
    fn face(&mut self, die: &mut impl Thrower, rng: &mut R) -> i32 {
        let face = die.throw(rng);
        self.0.push(face);
        face
    }

    #[inline(always)]
    fn faces(&mut self, kind: &Kind, count: u32, rng: &mut R, mut each: impl FnMut(i32)) {
        let mut die = Fair::new(kind);
        self.0.extend(
            count as usize,
            kind.sides,
            #[inline(always)]
            || {
                let face = die.throw(rng);
                each(face);
                face
            },
        );
    }
}

/// Draws from a generator, and hands every face to a function.
pub(crate) struct Reporting<F>(pub F);

impl<R: Rng + ?Sized, F: FnMut(i32)> Source<R> for Reporting<F> {
    #[inline(always)]
    fn face(&mut self, die: &mut impl Thrower, rng: &mut R) -> i32 {
        let face = die.throw(rng);
        self.0(face);
        face
    }
}

/// Reads the faces of a record again. The stream is those that are still to come.
pub(crate) struct Replaying;

impl Source<&[i32]> for Replaying {
    #[inline]
    fn face(&mut self, _: &mut impl Thrower, record: &mut &[i32]) -> i32 {
        *record.split_off_first().expect("a record has a face for every throw")
    }
}
