//! The range rules against the contracts' formulas, written out plainly.

use std::convert::Infallible;

use evenhand_prng::rand_core::TryRng;
use evenhand_prng::{Mulberry32, Picker, scaled_pick, shuffle, weighted_pick};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WORDS: u64 = 1 << 32;

/// Hands out these words, last first.
struct Script(Vec<u32>);

impl TryRng for Script {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.pop().unwrap())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        unreachable!("picks take 32-bit words")
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!("picks take 32-bit words")
    }
}

#[track_caller]
fn check_pick(n: u64, word: u32) {
    let limit = WORDS - WORDS % n;
    for word in [word, 0, (limit - 1) as u32, limit as u32, u32::MAX] {
        let mut script = Script(vec![0, word]);
        let pick = u64::from(Picker::new(n).unwrap().pick(&mut script));
        let expected = if u64::from(word) < limit { (u64::from(word) % n, 1) } else { (0, 0) };
        assert_eq!((pick, script.0.len()), expected, "{word} below {n}");
    }
}

#[test]
fn picks_at_the_edges() {
    for n in (1..=1000).chain([WORDS / 2 - 1, WORDS / 2, WORDS / 2 + 1, WORDS - 1, WORDS]) {
        check_pick(n, 123_456_789);
    }
    assert_eq!([0, WORDS + 1, u64::MAX].map(Picker::new), [None; 3]);
}

#[test]
fn a_large_scale_rounds_as_a_double_does() {
    // The exact product is just below a whole number, and a double rounds it up.
    let (word, bound) = (4_294_785_079, 2_097_785);
    let exact = (u64::from(word) * bound as u64) >> 32;
    assert_eq!(scaled_pick(bound, &mut Script(vec![word])) as u64, exact + 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn picks_reject_and_take_the_remainder(n in 1..=WORDS, shift in 0..32u32, word: u32) {
        check_pick((n >> shift).max(1), word);
    }

    #[test]
    fn scaled_picks_are_the_contracts(bound: u32, shift in 0..32u32, word: u32) {
        let bound = bound >> shift;
        let expected = (f64::from(word) / WORDS as f64 * f64::from(bound)).floor();
        prop_assert_eq!(scaled_pick(bound as usize, &mut Script(vec![word])), expected as usize);
    }

    #[test]
    fn shuffles_descend(seed: u32, length in 0..40usize) {
        check_shuffle(seed, length);
    }
}

#[test]
fn a_huge_shuffle_descends_too() {
    check_shuffle(1, (1 << 21) + 5);
}

fn check_shuffle(seed: u32, length: usize) {
    let (mut found, mut rng): (Vec<_>, _) = ((0..length).collect(), Mulberry32::new(seed));
    let (mut expected, mut twin) = (found.clone(), rng.clone());
    shuffle(&mut found, &mut rng);
    for i in (1..length).rev() {
        expected.swap(i, (twin.next_f64() * (i + 1) as f64) as usize);
    }
    assert!((found, rng) == (expected, twin), "{length} items, seed {seed}");
}

#[test]
fn a_weighted_pick_is_one_pick_below_the_reduced_sum() {
    let place = |weights: &[u32], word| weighted_pick(weights, &mut Script(vec![word]));
    // These reduce to 1, 0, 2 and 3.
    let places = Vec::from_iter((0..7).map(|word| place(&[2, 0, 4, 6], word).unwrap()));
    assert_eq!(places, [0, 2, 2, 3, 3, 3, 0]);
    assert_eq!(place(&[u32::MAX, 1], u32::MAX), Some(1));
    for refused in [&[][..], &[0, 0], &[u32::MAX, 2]] {
        assert_eq!(weighted_pick(refused, &mut Script(Vec::new())), None);
    }
}
