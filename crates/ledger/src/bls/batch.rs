//! Many signatures checked at once.
//!
//! A signature is right if its pairing with the generator equals its message's pairing with the
//! key. A batch adds those equations up, each times a weight of 128 bits, and so needs just one
//! pairing for each key. The weights come from a hash of the whole batch, so a forger cannot make
//! two errors cancel. Each signature is still proved to be in the subgroup by itself.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::thread;

use bls12_381::{G1Affine, G1Projective, G2Affine, G2Prepared, Gt, multi_miller_loop};
use sha2::{Digest, Sha256};

use super::{Signature, on_curve};
use crate::error::ensure;
use crate::{Error, Hash};

/// A larger batch is little faster for each signature, and makes progress coarse.
const LARGEST_BATCH: usize = 1024;

/// In a smaller batch the pairings cost more than the signatures.
const SMALLEST_BATCH: usize = 16;

/// How far the check of a ledger's signatures has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The signatures that have been checked.
    pub done: usize,
    /// The signatures that there are to check.
    pub total: usize,
}

/// Is told of the progress now and then, and may stop the check.
pub type Watcher<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Lets a check run to its end.
pub fn unwatched(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// That `signature` is a signature on `message`, by the key at place `signer`.
pub struct Claim {
    pub signer: usize,
    pub message: Hash,
    pub signature: Signature,
}

/// The place of the first claim that is false. It fails only if `progress` stops it.
pub fn first_false(
    claims: &[Claim],
    keys: &[G2Affine],
    progress: Watcher<'_>,
) -> Result<Option<usize>, Error> {
    let total = claims.len();
    let threads = if cfg!(feature = "threads") && total > SMALLEST_BATCH {
        thread::available_parallelism().map_or(1, usize::from)
    } else {
        1
    };
    let waves = total.div_ceil(threads * LARGEST_BATCH).max(1);
    let batch_size = total.div_ceil(waves * threads).max(SMALLEST_BATCH);
    let mut done = 0;
    for wave in claims.chunks(batch_size * threads) {
        ensure!(progress(Progress { done, total }).is_continue(), Stopped, "the check was stopped");
        if let Some(place) = check_side_by_side(wave, batch_size, keys) {
            return Ok(Some(done + place));
        }
        done += wave.len();
    }
    Ok(None)
}

/// Checks the first batch on this thread, and each of the others on one of its own.
fn check_side_by_side(claims: &[Claim], batch_size: usize, keys: &[G2Affine]) -> Option<usize> {
    let (first, rest) = claims.split_at(batch_size.min(claims.len()));
    if !cfg!(feature = "threads") || rest.is_empty() {
        return check_batch(claims, keys);
    }
    let check_rest = || Some(first.len() + check_side_by_side(rest, batch_size, keys)?);
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, check_rest);
        check_batch(first, keys).or_else(|| match other {
            Ok(other) => other.join().expect("a check does not panic"),
            Err(_no_thread) => check_rest(),
        })
    })
}

/// A claim as points on the curve.
struct Equation {
    signer: usize,
    message: G1Projective,
    signature: G1Projective,
    weight: u128,
}

fn check_batch(claims: &[Claim], keys: &[G2Affine]) -> Option<usize> {
    let mut messages = HashMap::new();
    let equations = claims.iter().zip(weights(claims, keys)).map_while(|(claim, weight)| {
        let signature = claim.signature.point()?.into();
        let message = *messages.entry(claim.message).or_insert_with(|| on_curve(claim.message));
        Some(Equation { signer: claim.signer, message, signature, weight })
    });
    let equations: Vec<_> = equations.collect();
    let first_invalid_point = (equations.len() < claims.len()).then_some(equations.len());
    first_unequal(&equations, keys).or(first_invalid_point)
}

fn weights(claims: &[Claim], keys: &[G2Affine]) -> impl Iterator<Item = u128> {
    let mut batch = Sha256::new_with_prefix("evenhand batch");
    for Claim { signer, message, signature } in claims {
        batch.update(keys[*signer].to_compressed());
        batch.update(message.0);
        batch.update(signature.0);
    }
    let batch = batch.finalize();
    (0_u64..).map(move |place| {
        let Hash(bytes) = Hash::of_bytes(&[&batch, &place.to_be_bytes()]);
        u128::from_be_bytes(std::array::from_fn(|index| bytes[index]))
    })
}

/// Finds it by halving.
fn first_unequal(equations: &[Equation], keys: &[G2Affine]) -> Option<usize> {
    if all_hold(equations, keys) {
        return None;
    }
    let mut suspects = 0..equations.len();
    while suspects.len() > 1 {
        let middle = suspects.start.midpoint(suspects.end);
        if all_hold(&equations[suspects.start..middle], keys) {
            suspects.start = middle;
        } else {
            suspects.end = middle;
        }
    }
    Some(suspects.start)
}

fn all_hold(equations: &[Equation], keys: &[G2Affine]) -> bool {
    let mut signatures = Vec::with_capacity(equations.len());
    let mut messages = BTreeMap::<_, Vec<_>>::new();
    for Equation { signer, message, signature, weight } in equations {
        signatures.push((*weight, signature));
        messages.entry(*signer).or_default().push((*weight, message));
    }
    let pairs: Vec<(G1Affine, G2Prepared)> = messages
        .iter()
        .map(|(&signer, terms)| (weighted_sum(terms).clear_cofactor(), keys[signer]))
        .chain([(-weighted_sum(&signatures), G2Affine::generator())])
        .map(|(sum, key)| (sum.into(), key.into()))
        .collect();
    let pairs: Vec<_> = pairs.iter().map(|(sum, key)| (sum, key)).collect();
    multi_miller_loop(&pairs).final_exponentiation() == Gt::identity()
}

/// The sum of each point times its weight, by Pippenger's method, which bls12_381 lacks. The
/// weights are read a digit at a time, and the points with the same digit are added up first.
fn weighted_sum(terms: &[(u128, &G1Projective)]) -> G1Projective {
    let digit_bits = (terms.len().max(1).ilog2() * 3 / 4).max(1);
    let mut sum = G1Projective::identity();
    for place in (0..u128::BITS.div_ceil(digit_bits)).rev() {
        let mut by_digit = vec![G1Projective::identity(); 1 << digit_bits];
        for &(weight, point) in terms {
            by_digit[(weight >> (place * digit_bits)) as usize % (1 << digit_bits)] += point;
        }
        for _ in 0..digit_bits {
            sum = sum.double();
        }
        // The points of digit d are in the running total for its last d steps.
        let mut running = G1Projective::identity();
        for points in by_digit[1..].iter().rev() {
            running += points;
            sum += running;
        }
    }
    sum
}

#[cfg(test)]
mod tests {
    use bls12_381::Scalar;

    use super::*;
    use crate::PublicKey;

    fn signed(count: usize) -> (Vec<Claim>, [G2Affine; 2]) {
        let secrets = [Scalar::from(5), Scalar::from(7)];
        let claims = (0..count).map(|place| {
            let (signer, message) = (place % 2, Hash::of_bytes(&[&(place / 2).to_be_bytes()]));
            Claim { signer, message, signature: Signature::on(message, &secrets[signer]) }
        });
        (claims.collect(), secrets.map(|secret| PublicKey::of(&secret).point().unwrap()))
    }

    fn shift(claim: &mut Claim, by: G1Projective) {
        let point = G1Affine::from(claim.signature.point().unwrap() + by);
        claim.signature = Signature(point.to_compressed());
    }

    #[test]
    fn a_weighted_sum_is_the_sum_of_the_products() {
        for count in [0, 1, 3, 20, 130] {
            let (claims, keys) = signed(count);
            let points: Vec<_> = claims.iter().map(|claim| on_curve(claim.message)).collect();
            let weights = [u128::MAX, 0].into_iter().chain(weights(&claims, &keys));
            let terms: Vec<_> = weights.zip(&points).collect();
            let products = terms.iter().map(|&(weight, point)| {
                point * Scalar::from_raw([weight as u64, (weight >> 64) as u64, 0, 0])
            });
            assert_eq!(weighted_sum(&terms), products.sum(), "{count} points");
        }
    }

    #[test]
    fn every_weight_depends_on_every_signature() {
        let (mut claims, keys) = signed(4);
        let before: Vec<_> = weights(&claims, &keys).take(4).collect();
        shift(&mut claims[3], G1Projective::generator());
        assert!(weights(&claims, &keys).take(4).all(|weight| !before.contains(&weight)));
        assert!(before.iter().any(|weight| weight.leading_zeros() == 0));
    }

    #[test]
    fn the_first_of_two_errors_that_cancel_is_found_in_any_batch() {
        let (claims, keys) = signed(40);
        assert_eq!(check_side_by_side(&claims, 16, &keys), None);
        for (first, second) in [(0, 2), (14, 15), (15, 16), (16, 39), (33, 35), (38, 39)] {
            let (mut claims, _) = signed(40);
            shift(&mut claims[first], G1Projective::generator());
            shift(&mut claims[second], -G1Projective::generator());
            assert_eq!(check_side_by_side(&claims, 16, &keys), Some(first));
            claims[second].signature = Signature([0; 48]);
            assert_eq!(check_side_by_side(&claims, 16, &keys), Some(first));
        }
    }
}
