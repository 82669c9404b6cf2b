//! Korokoro's stream: "The stream" in `docs/dice-algorithm.md`.

use core::convert::Infallible;

use rand_core::{SeedableRng, TryRng, utils};

use crate::cyrb128_utf16;

const DISCARDED_STEPS: usize = 15;

/// The sfc32 generator, from which every seeded die is drawn.
///
/// With the `serde` feature it is stored as its four words, `{"a", "b", "c", "d"}`.
///
/// ```
/// use evenhand_prng::{Sfc32, rand_core::Rng};
///
/// let mut rng = Sfc32::from_text("table");
/// rng.next_u32();
/// let mut resumed = Sfc32::from_state(rng.state());
/// assert_eq!(resumed.next_u32(), rng.next_u32());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Stored", into = "Stored"))]
pub struct Sfc32 {
    a: u32,
    b: u32,
    c: u32,
    /// The contract's `d` plus one. Counting ahead takes an addition off the path between words.
    next_d: u32,
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Sfc32", deny_unknown_fields)]
struct Stored {
    a: u32,
    b: u32,
    c: u32,
    d: u32,
}

#[cfg(feature = "serde")]
impl From<Stored> for Sfc32 {
    fn from(Stored { a, b, c, d }: Stored) -> Self {
        Self::from_state([a, b, c, d])
    }
}

#[cfg(feature = "serde")]
impl From<Sfc32> for Stored {
    fn from(rng: Sfc32) -> Self {
        let [a, b, c, d] = rng.state();
        Self { a, b, c, d }
    }
}

impl Sfc32 {
    /// The stream of a text seed: [`cyrb128`](crate::cyrb128), then fifteen discarded steps.
    pub fn from_text(seed: &str) -> Self {
        Self::from_utf16(seed.encode_utf16())
    }

    /// [`from_text`](Self::from_text) for raw UTF-16 code units, lone surrogates included.
    pub fn from_utf16(seed: impl IntoIterator<Item = u16>) -> Self {
        let mut rng = Self::from_state(cyrb128_utf16(seed));
        for _ in 0..DISCARDED_STEPS {
            rng.step();
        }
        rng
    }

    /// A generator with exactly the words `[a, b, c, d]`. Nothing is discarded.
    pub const fn from_state([a, b, c, d]: [u32; 4]) -> Self {
        Self { a, b, c, next_d: d.wrapping_add(1) }
    }

    /// The words `[a, b, c, d]`, from which [`from_state`](Self::from_state) resumes.
    pub const fn state(&self) -> [u32; 4] {
        [self.a, self.b, self.c, self.next_d.wrapping_sub(1)]
    }

    #[inline(always)]
    fn step(&mut self) -> u32 {
        let Self { a, b, c, next_d: d } = *self;
        let word = a.wrapping_add(b).wrapping_add(d);
        *self = Self {
            a: b ^ (b >> 9),
            b: c.wrapping_add(c << 3),
            c: c.rotate_left(21).wrapping_add(word),
            next_d: d.wrapping_add(1),
        };
        word
    }
}

impl TryRng for Sfc32 {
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
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl SeedableRng for Sfc32 {
    type Seed = [u8; 16];

    /// [`Sfc32::from_state`] of four little-endian words.
    fn from_seed(seed: [u8; 16]) -> Self {
        Self::from_state(utils::read_words(&seed))
    }
}
