//! Where the engine's faces come from.

use core::slice;

use evenhand_prng::rand_core::Rng;
use smallvec::SmallVec;

use super::thrower::Thrower;

/// Every face of a roll, in the order thrown.
pub(crate) type Faces = SmallVec<[i32; 16]>;

/// Gives faces from a stream of type `R`.
pub(crate) trait Source<R: ?Sized> {
    fn face(&mut self, stream: &mut R, die: &mut impl Thrower) -> i32;

    #[inline(always)]
    fn faces(
        &mut self,
        stream: &mut R,
        die: &mut impl Thrower,
        count: u32,
        mut each: impl FnMut(i32),
    ) {
        for _ in 0..count {
            each(self.face(stream, die));
        }
    }
}

/// Draws from a generator, and keeps nothing.
pub(crate) struct Drawing;

impl<R: Rng + ?Sized> Source<R> for Drawing {
    #[inline(always)]
    fn face(&mut self, rng: &mut R, die: &mut impl Thrower) -> i32 {
        die.throw(rng)
    }
}

/// Draws from a generator, but not for the dice that are held.
pub(crate) struct Holding<'a>(pub slice::Iter<'a, Option<i32>>);

impl<R: Rng + ?Sized> Source<R> for Holding<'_> {
    #[inline]
    fn face(&mut self, rng: &mut R, die: &mut impl Thrower) -> i32 {
        self.0.next().copied().flatten().unwrap_or_else(|| die.throw(rng))
    }
}

/// Keeps every face that another source gives.
pub(crate) struct Recording<'a, S> {
    pub source: S,
    pub faces: &'a mut Faces,
}

impl<S: Source<R>, R: ?Sized> Source<R> for Recording<'_, S> {
    #[inline(always)]
    fn face(&mut self, stream: &mut R, die: &mut impl Thrower) -> i32 {
        let face = self.source.face(stream, die);
        self.faces.push(face);
        face
    }

    #[inline(always)]
    fn faces(
        &mut self,
        stream: &mut R,
        die: &mut impl Thrower,
        count: u32,
        mut each: impl FnMut(i32),
    ) {
        self.faces.extend((0..count).map(|_| {
            let face = self.source.face(stream, die);
            each(face);
            face
        }));
    }
}

/// Reads the faces of a whole record again.
pub(crate) struct Replaying;

impl Source<slice::Iter<'_, i32>> for Replaying {
    #[inline]
    fn face(&mut self, record: &mut slice::Iter<'_, i32>, _: &mut impl Thrower) -> i32 {
        *record.next().expect("a record has a face for every throw")
    }
}
