//! Modifiers that the wider rules of the everyday notation would let in, but whose writer may well
//! have meant something else. Strict refuses each of them on other grounds.

use super::cursor::Cursor;
use super::kind::test;
use crate::check::Modifier;
use crate::error::Checked;
use crate::kind::{Die, Kind};
use crate::{Limit, Limits, Problem};

const USUAL_SIDES: [u64; 7] = [4, 6, 8, 10, 12, 20, 100];

/// Checks the modifier that follows `before`, after any spaces, and ends at `after`.
#[inline]
pub(super) fn check(modifier: Modifier, kind: &Kind, before: Cursor, after: Cursor) -> Checked {
    let first = before.past_spaces();
    let is_one_letter = first.next().at() == after.at();
    let mut ahead = after;
    let (problem, reason) = match modifier {
        _ if first.is_strict() => return Ok(()),
        Modifier::Keep(..) | Modifier::Drop(..) if is_one_letter && test(&mut ahead).is_some() => (
            Problem::Successes,
            "other rollers keep or drop by this test; to count, give a number of dice first",
        ),
        Modifier::Drop(_, dropped)
            if first.at() > before.at()
                && first.next().symbol().is_ascii_digit()
                && USUAL_SIDES.contains(&dropped)
                && kind.count > Limits::STRICT.get(Limit::Dice) =>
        {
            (Problem::Shape, "this could be a drop, or another die")
        }
        Modifier::Reroll { test: None, .. }
            if kind.die == Die::Fate && ahead.take_adjacent(b'-') && ahead.number() == Some(1) =>
        {
            (Problem::Reroll, "this could reroll the face −1, or subtract 1; that face is <0")
        }
        _ => return Ok(()),
    };
    Err(problem.at(ahead.span_from(first.at()), reason))
}

/// Whether letters that run on from a bare modifier are a word, such as the `SR15` of `1d20 SR15`.
/// After a space they are, unless they plainly go on to a keep or a drop, as `rkh3` does.
pub(super) fn is_in_word(after_modifier: Cursor) -> bool {
    let mut ahead = after_modifier;
    let is_keep = ["kh", "kl", "dh", "dl"].into_iter().any(|keep| ahead.take(keep));
    let mut before = core::iter::successors(Some(after_modifier), Cursor::previous);
    let opening = before.find(|place| !place.symbol().is_ascii_lowercase());
    opening.is_some_and(|place| place.symbol() == super::cursor::SPACE)
        && !(is_keep && ahead.symbol().is_ascii_digit())
}
