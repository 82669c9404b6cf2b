//! Where the engine's faces come from.

use evenhand_prng::rand_core::Rng;
use smallvec::SmallVec;

use super::thrower::{Fair, Thrower};

/// Every face of a roll, in the order thrown.
pub(crate) type Faces = SmallVec<[i32; 12]>;

/// Gives faces from a stream of type `R`.
pub(crate) trait Source<R: ?Sized> {
    fn face(&mut self, die: &mut impl Thrower, stream: &mut R) -> i32;

    /// So many faces of a fair die.
    #[inline(always)]
    fn faces(&mut self, count: u32, mut die: Fair, stream: &mut R, mut each: impl FnMut(i32)) {
        for _ in 0..count {
            each(self.face(&mut die, stream));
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

/// Draws from a generator, and keeps every face.
pub(crate) struct Recording<'a>(pub &'a mut Faces);

impl<R: Rng + ?Sized> Source<R> for Recording<'_> {
    #[inline(always)]
    fn face(&mut self, die: &mut impl Thrower, rng: &mut R) -> i32 {
        let face = die.throw(rng);
        self.0.push(face);
        face
    }

    #[inline(always)]
    fn faces(&mut self, count: u32, mut die: Fair, rng: &mut R, mut each: impl FnMut(i32)) {
        self.0.extend((0..count).map(|_| die.throw(rng)).inspect(|&face| each(face)));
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
