//! Shuffles and picks. They work on places in a list, so that the items stay in their own language.

use evenhand_prng::rand_core::Rng;
use evenhand_prng::{Picker, shuffle, weighted_pick};

use crate::{BatchLimit, ErrorKind, Result};

const SHUFFLED: BatchLimit = BatchLimit { most: 100_000_000, unit: "items" };

/// The places of a list of `count` items, in a shuffled order.
pub fn shuffled<R: Rng + ?Sized>(count: usize, rng: &mut R) -> Result<Vec<u32>> {
    let mut places = Vec::from_iter(0..SHUFFLED.admit(count as u64)? as u32);
    shuffle(&mut places, rng);
    Ok(places)
}

/// A place in a list of `count` items, which are equally likely unless they have `weights`.
pub fn pick<R: Rng + ?Sized>(count: usize, weights: Option<&[u32]>, rng: &mut R) -> Result<usize> {
    let refusal = |reason: &str| ErrorKind::Argument.because(reason);
    let Some(weights) = weights else {
        let picker = Picker::new(count as u64);
        return Ok(
            picker.ok_or_else(|| refusal("a pick needs 1 to 2^32 items"))?.pick(rng) as usize
        );
    };
    if weights.len() != count {
        let given = weights.len();
        return Err(refusal(&format!("give a weight for each item: {count}, and not {given}")));
    }
    weighted_pick(weights, rng).ok_or_else(|| refusal("the weights must add up to 1 to 2^32"))
}
