//! The wrong ports' generators, pick and shuffle.

use std::convert::Infallible;

use evenhand_prng::Sfc32;
use evenhand_prng::rand_core::{Rng, TryRng, utils};

use super::{Port, SHIFT_SETS};
use crate::Bug;

const WORDS: u64 = 1 << 32;

impl Port {
    /// A right shift. Each `site`, from 0 to 2, can be wrong on its own.
    fn shift(self, site: u8, word: u32, places: u32) -> u32 {
        let signed_sites = SHIFT_SETS - self.variant % SHIFT_SETS;
        if self.has(Bug::SignedShift) && signed_sites >> site & 1 == 1 {
            (word.cast_signed() >> places).cast_unsigned()
        } else {
            word >> places
        }
    }

    /// A word as a JavaScript number: signed after a bitwise operator, unless `>>> 0` follows.
    fn double(self, word: u32) -> f64 {
        if self.variant == 0 { word.cast_signed().into() } else { word.into() }
    }

    fn multiply(self, word: u32, factor: u32, factor_as_double: f64) -> u32 {
        if self.has(Bug::FloatMultiply) {
            (self.double(word) * factor_as_double) as i128 as u32
        } else {
            word.wrapping_mul(factor)
        }
    }

    pub fn hash(self, seed: &[u16]) -> [u32; 4] {
        let units: Vec<u32> = match self.bug {
            Some(Bug::Utf8Seed) => String::from_utf16_lossy(seed).bytes().map(u32::from).collect(),
            Some(Bug::CodePointSeed) => char::decode_utf16(seed.iter().copied())
                .map(|c| c.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from))
                .collect(),
            _ => seed.iter().copied().map(u32::from).collect(),
        };
        let mut h = [1_779_033_703, 3_144_134_277, 1_013_904_242, 2_773_480_762];
        let factors: [u32; 4] = [597_399_067, 2_869_860_233, 951_274_213, 2_716_044_179];
        let times = |word, i: usize| self.multiply(word, factors[i], factors[i].into());
        for unit in units {
            (0..4).for_each(|i| h[i] = h[(i + 1) % 4] ^ times(h[i] ^ unit, i));
        }
        for (i, places) in [18, 22, 17, 19].into_iter().enumerate() {
            h[i] = times(h[(i + 2) % 4] ^ self.shift(1, h[i], places), i);
        }
        let all = h[0] ^ h[1] ^ h[2] ^ h[3];
        let mask = if self.has(Bug::NewerCyrb128) { all } else { h[0] };
        [all, h[1] ^ mask, h[2] ^ mask, h[3] ^ mask]
    }

    fn sfc32(self, state: &mut [u32; 4]) -> u32 {
        let [a, b, c, d] = *state;
        let counter = if self.has(Bug::CounterBumpedLate) { d } else { d.wrapping_add(1) };
        let word = a.wrapping_add(b).wrapping_add(counter);
        let rotated = c << 21 | self.shift(2, c, 11);
        let mixed = b ^ self.shift(0, b, 9);
        *state = [mixed, c.wrapping_add(c << 3), rotated.wrapping_add(word), d.wrapping_add(1)];
        word
    }

    pub fn pick(self, n: u64, stream: &mut DiceStream) -> u32 {
        let limit = WORDS - WORDS % n + u64::from(self.has(Bug::LimitAccepted));
        loop {
            let word = u64::from(stream.next_u32());
            if self.has(Bug::ScaledPick) {
                return (word * n / WORDS) as u32;
            }
            if word < limit || self.has(Bug::NoRejection) {
                return (word % n) as u32;
            }
        }
    }

    pub fn mulberry32(self, state: &mut u32) -> u32 {
        *state = state.wrapping_add(0x6D2B_79F5);
        let times = |word, factor| self.multiply(word, factor, self.double(factor));
        let or = |word: u32, bits: u32| {
            let adds = self.has(Bug::PlusForOr) && (self.variant == 0 || bits == 61);
            if adds { word.wrapping_add(bits) } else { word | bits }
        };
        let t = times(*state ^ self.shift(0, *state, 15), or(*state, 1));
        let t = t.wrapping_add(times(t ^ self.shift(1, t, 7), or(t, 61))) ^ t;
        t ^ self.shift(2, t, 14)
    }

    pub fn shuffle<T>(self, items: &mut [T], state: &mut u32) {
        let mut below = |n: usize| {
            let (word, n) = (u64::from(self.mulberry32(state)), n as u64);
            (if self.has(Bug::ModuloShuffle) { word % n } else { word * n / WORDS }) as usize
        };
        let n = items.len();
        match (self.bug, self.variant) {
            (Some(Bug::AscendingShuffle), 0) => (1..n).for_each(|i| items.swap(i, below(i + 1))),
            (Some(Bug::AscendingShuffle), 1) => (0..n).for_each(|i| items.swap(i, below(i + 1))),
            (Some(Bug::AscendingShuffle), variant) => {
                let end = n.saturating_sub(usize::from(variant == 2));
                (0..end).for_each(|i| items.swap(i, i + below(n - i)));
            }
            (Some(Bug::NeverInPlace), _) => (1..n).rev().for_each(|i| items.swap(i, below(i))),
            (Some(Bug::ShuffleToZero), _) => (0..n).rev().for_each(|i| items.swap(i, below(i + 1))),
            _ => (1..n).rev().for_each(|i| items.swap(i, below(i + 1))),
        }
    }
}

/// The stream of a text seed: ours, or a port's.
#[derive(Clone)]
pub(crate) enum DiceStream {
    Ours(Sfc32),
    Ported(Port, [u32; 4]),
}

impl DiceStream {
    pub fn new(seed: &[u16], port: Option<Port>) -> Self {
        let Some(port) = port else { return Self::Ours(Sfc32::from_utf16(seed.iter().copied())) };
        let discards = match port.bug {
            Some(Bug::NoDiscards) => 0,
            Some(Bug::Discards12) => 12,
            Some(Bug::Discards16) => 16,
            _ => 15,
        };
        let mut state = port.hash(seed);
        for _ in 0..discards {
            port.sfc32(&mut state);
        }
        Self::Ported(port, state)
    }
}

impl TryRng for DiceStream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(match self {
            Self::Ours(rng) => rng.next_u32(),
            Self::Ported(port, state) => port.sfc32(state),
        })
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
