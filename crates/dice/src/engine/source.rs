//! Where the engine's faces come from.

use core::slice;

use evenhand_prng::rand_core::Rng;

use super::faces::Faces;
use super::thrower::Thrower;
use crate::kind::Kind;

/// Gives faces from a stream of type `R`.
pub(crate) trait Source<R: ?Sized> {
    fn face(&mut self, die: &mut impl Thrower, stream: &mut R) -> i32;

    /// One face for each of a kind's dice.
    #[inline(always)]
    fn faces(
        &mut self,
        kind: &Kind,
        die: &mut impl Thrower,
        stream: &mut R,
        mut each: impl FnMut(i32),
    ) {
        for _ in 0..kind.count {
            each(self.face(die, stream));
        }
    }
}

/// Draws from a generator, and keeps nothing.
pub(crate) struct Drawing;

impl<R: Rng + ?Sized> Source<R> for Drawing {
    #[inline(always)]
    fn face(&mut self, die: &mut impl Thrower, rng: &mut R) -> i32 {
        die.throw(rng)
    }
}

/// Draws from a generator, but not for the dice that are held.
pub(crate) struct Holding<'a>(pub slice::Iter<'a, Option<i32>>);

impl<R: Rng + ?Sized> Source<R> for Holding<'_> {
    #[inline]
    fn face(&mut self, die: &mut impl Thrower, rng: &mut R) -> i32 {
        self.0.next().copied().flatten().unwrap_or_else(|| die.throw(rng))
    }
}

/// Keeps every face that another source gives.
pub(crate) struct Recording<S> {
    pub source: S,
    pub faces: Faces,
}

impl<S: Source<R>, R: ?Sized> Source<R> for Recording<S> {
    #[inline(always)]
    fn face(&mut self, die: &mut impl Thrower, stream: &mut R) -> i32 {
        let face = self.source.face(die, stream);
        self.faces.push(face);
        face
    }

    #[inline(always)]
    fn faces(
        &mut self,
        kind: &Kind,
        die: &mut impl Thrower,
        stream: &mut R,
        mut each: impl FnMut(i32),
    ) {
        self.faces.extend(
            kind.count as usize,
            kind.sides,
            #[inline(always)]
            || {
                let face = self.source.face(die, stream);
                each(face);
                face
            },
        );
    }
}

/// Reads the faces of a whole record again.
pub(crate) struct Replaying;

impl<I: Iterator<Item = i32>> Source<I> for Replaying {
    #[inline]
    fn face(&mut self, _: &mut impl Thrower, record: &mut I) -> i32 {
        record.next().expect("a record has a face for every throw")
    }
}
