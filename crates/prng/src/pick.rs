//! The two range rules, which must never be mixed up: Korokoro rejects and then takes a remainder,
//! while sey scales a double.

use rand_core::Rng;

const WORDS: u64 = 1 << 32;

/// Up to this bound, a word times the bound fits the 53 bits of a double.
const EXACT_SCALE: usize = 1 << 21;

/// Korokoro's fair pick below `n` (`docs/dice-algorithm.md`), prepared once for many picks.
///
/// Words of the last, incomplete run of `n` are rejected, and the pick is the first other word
/// modulo `n`.
///
/// ```
/// use evenhand_prng::{Picker, Sfc32};
///
/// let d20 = Picker::new(20).expect("20 is from 1 to 2^32");
/// // This seed's first word is rejected. A plain modulo would give 10.
/// assert_eq!(d20.pick(&mut Sfc32::from_text("r127798510")) + 1, 6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picker {
    /// 2^64 / n rounded up, modulo 2^64.
    reciprocal: u64,
    highest_pick: u32,
    highest_accepted_word: u32,
}

impl Picker {
    /// Prepares picks below `n`, or gives `None` unless `n` is from 1 to 2^32.
    #[inline]
    pub const fn new(n: u64) -> Option<Self> {
        if n == 0 || n > WORDS {
            return None;
        }
        let mut picker = Self {
            reciprocal: (u64::MAX / n).wrapping_add(1),
            highest_pick: (n - 1) as u32,
            highest_accepted_word: u32::MAX,
        };
        picker.highest_accepted_word -= picker.remainder((WORDS - n) as u32);
        Some(picker)
    }

    /// Draws a number from 0 to `n` − 1. It takes at least one word, even when `n` is 1.
    #[inline(always)]
    pub fn pick<R: Rng + ?Sized>(&self, rng: &mut R) -> u32 {
        // The first draw stands outside the loop, so that the common path has no inner loop. A call
        // left in the rare path would keep the generator out of registers in both, and unlike
        // `next_u32` this method is ours to inline.
        let Ok(mut word) = rng.try_next_u32();
        while word > self.highest_accepted_word {
            mark_as_rare();
            Ok(word) = rng.try_next_u32();
        }
        self.remainder(word)
    }

    /// `word % n` with no division: the fraction of `word / n`, scaled back up by `n`.
    #[inline]
    const fn remainder(&self, word: u32) -> u32 {
        // In WebAssembly a product of 128 bits is a call, which costs more than a division.
        if cfg!(target_family = "wasm") && self.highest_pick < u32::MAX {
            return word % (self.highest_pick + 1);
        }
        let fraction = self.reciprocal.wrapping_mul(word as u64);
        let n = self.highest_pick as u64 + 1;
        ((fraction as u128 * n as u128) >> 64) as u32
    }
}

/// Picks a place in `weights`, each as often as its weight says, by the rule of a loaded die.
///
/// The weights are divided by their greatest common divisor, and one fair pick is made below their
/// sum. The result is the first place at which their running sum is more than that pick. If the sum
/// is 0 or above 2^32, it is `None` and nothing is drawn.
///
/// ```
/// use evenhand_prng::{Sfc32, weighted_pick};
///
/// let place = weighted_pick(&[70, 25, 5], &mut Sfc32::from_text("table")).unwrap();
/// assert_eq!(["copper", "silver", "gold"][place], "silver");
/// ```
pub fn weighted_pick<R: Rng + ?Sized>(weights: &[u32], rng: &mut R) -> Option<usize> {
    let divisor = weights.iter().copied().fold(0, greatest_common_divisor).max(1);
    let mut reduced = weights.iter().map(|weight| u64::from(weight / divisor));
    let sum = reduced.clone().try_fold(0, u64::checked_add)?;
    let pick = u64::from(Picker::new(sum)?.pick(rng));
    let mut running_sum = 0;
    reduced.position(|weight| {
        running_sum += weight;
        running_sum > pick
    })
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[inline]
pub(crate) fn unit_interval(word: u32) -> f64 {
    f64::from(word) / WORDS as f64
}

/// Does nothing, but tells the optimiser that the path which calls it is seldom taken.
#[cold]
#[inline(always)]
const fn mark_as_rare() {}

/// sey's `floor(rng() * bound)` (`docs/caller-algorithm.md`). It takes exactly one word, and
/// gives 0 for a bound of 0.
///
/// ```
/// use evenhand_prng::{Mulberry32, scaled_pick};
///
/// assert_eq!(scaled_pick(10, &mut Mulberry32::new(42)), 6);
/// ```
#[inline]
pub fn scaled_pick<R: Rng + ?Sized>(bound: usize, rng: &mut R) -> usize {
    let word = rng.next_u32();
    if bound <= EXACT_SCALE {
        ((u64::from(word) * bound as u64) >> 32) as usize
    } else {
        // The contract's product is rounded here, at times up to the next whole number.
        (unit_interval(word) * bound as f64) as usize
    }
}

/// sey's descending Fisher-Yates shuffle (`docs/caller-algorithm.md`). It takes one word for
/// each item after the first.
///
/// ```
/// use evenhand_prng::{Mulberry32, shuffle};
///
/// let mut seats = [1, 2, 3, 4];
/// shuffle(&mut seats, &mut Mulberry32::new(0));
/// assert_eq!(seats, [4, 3, 1, 2]);
/// ```
#[inline(always)]
pub fn shuffle<T, R: Rng + ?Sized>(items: &mut [T], rng: &mut R) {
    for last in (1..items.len()).rev() {
        items.swap(last, scaled_pick(last + 1, rng));
    }
}
