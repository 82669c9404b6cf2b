//! sey's stream: "The generator" in `docs/caller-algorithm.md`.

use core::convert::Infallible;

use rand_core::{SeedableRng, TryRng, utils};

use crate::pick::unit_interval;

const INCREMENT: u32 = 0x6D2B_79F5;

/// The mulberry32 generator, from which every call is drawn. Its period is 2^32.
///
/// With the `serde` feature it is stored as `{"state"}`.
///
/// ```
/// use evenhand_prng::Mulberry32;
///
/// let mut stepped = Mulberry32::new(42);
/// assert_eq!(stepped.next_f64(), 0.6011037519201636);
///
/// let mut jumped = Mulberry32::new(42);
/// jumped.jump(1);
/// assert_eq!(jumped, stepped);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Mulberry32 {
    state: u32,
}

impl Mulberry32 {
    /// The contract's `seededRng(seed)`.
    pub const fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// The counter, from which [`new`](Self::new) resumes.
    pub const fn state(&self) -> u32 {
        self.state
    }

    /// The contract's `rng()`: the next word over 2^32, which a double holds exactly.
    #[inline]
    pub fn next_f64(&mut self) -> f64 {
        unit_interval(self.step())
    }

    /// Skips `draws` words in constant time.
    #[inline]
    pub const fn jump(&mut self, draws: u64) {
        // The period is 2^32, so only the low half of the count matters.
        self.state = self.state.wrapping_add(INCREMENT.wrapping_mul(draws as u32));
    }

    // Always inlined, so that the bulk fill compiles it for each vector width.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> u32 {
        self.state = self.state.wrapping_add(INCREMENT);
        let a = self.state;
        let t = (a ^ (a >> 15)).wrapping_mul(a | 1);
        let t = t.wrapping_add((t ^ (t >> 7)).wrapping_mul(t | 61)) ^ t;
        t ^ (t >> 14)
    }
}

impl TryRng for Mulberry32 {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.step())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        crate::fill::fill(self, bytes);
        Ok(())
    }
}

impl SeedableRng for Mulberry32 {
    type Seed = [u8; 4];

    /// [`Mulberry32::new`] of one little-endian word.
    fn from_seed(seed: [u8; 4]) -> Self {
        Self::new(u32::from_le_bytes(seed))
    }

    /// A seed below 2^32 is the contract's seed of that number. A wider one is folded to
    /// `low ^ (high * 0x9E3779B9)`, so that every bit counts and equal halves do not cancel.
    fn seed_from_u64(seed: u64) -> Self {
        let (low, high) = (seed as u32, (seed >> 32) as u32);
        Self::new(low ^ high.wrapping_mul(0x9E37_79B9))
    }
}
