//! The only code that turns a stream into faces, and faces into a total (`docs/dice-algorithm.md`).
//! Rolling, recording and reading a record back differ only in their [`Source`].
//!
//! The stream is an argument of its own throughout. The compiler then knows that recording a face
//! cannot touch it, and keeps the generator's state in registers.

mod faces;
mod formula;
mod kind;
mod source;
mod thrower;

use alloc::vec::Vec;

use evenhand_prng::rand_core::Rng;

pub(crate) use self::faces::Faces;
pub(crate) use self::formula::evaluate;
pub(crate) use self::kind::{Outcome, kept_ends, settle, throw_kind};
pub(crate) use self::source::{Drawing, Recording, Replaying, Reporting, Source};
use self::thrower::{AnyDie, Thrower};
use crate::tree::{Kind, Parts, Stored};

/// Throws a roll, and gives its total.
#[inline(always)]
pub(crate) fn throw<S: Source<R>, R: ?Sized>(roll: &Stored, source: &mut S, stream: &mut R) -> i64 {
    match roll {
        Stored::InPlace { kind, bonus } => throw_kind(kind, None, source, stream) + bonus,
        Stored::Shared(parts) => throw_tree(parts, source, stream),
    }
}

#[inline(never)]
fn throw_tree<S: Source<R>, R: ?Sized>(parts: &Parts, source: &mut S, stream: &mut R) -> i64 {
    let tree = parts.tree();
    match parts.sum {
        Some(sum) => {
            sum.total(tree.kinds.iter().map(|kind| throw_kind(kind, None, source, stream)).sum())
        }
        None => {
            evaluate(tree, &mut |_, kind, pool| throw_kind(kind, pool, source, stream), &mut [])
        }
    }
}

/// The faces of a hold: for each die, the one that it keeps or else a new one. Dice that can be held
/// take one pick each.
pub(crate) fn throw_unheld<R: Rng + ?Sized>(
    kinds: &[Kind],
    held: &[Option<i32>],
    rng: &mut R,
) -> Vec<i32> {
    let (mut held, mut faces) = (held.iter(), Vec::with_capacity(held.len()));
    for kind in kinds {
        let (mut die, held) = (AnyDie::new(kind), held.by_ref().take(kind.count as usize));
        faces.extend(held.map(|face| face.unwrap_or_else(|| die.throw(rng))));
    }
    faces
}
