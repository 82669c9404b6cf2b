//! A short cut for the commonest texts, which need no syntax tree: a sum such as `2d20kh1+5` or
//! `d8 + 2d6`, and a multiple of one such as `(2d6+3)*2`. The multiple is for WebAssembly, where the
//! parser is built for size and takes three times as long.
//!
//! It takes only what has nothing to merge and nothing to refuse. For any other text it gives up, and
//! the parser reads that from the start.

use alloc::sync::Arc;

use crate::limits::{Limit, Limits};
use crate::tree::{Binary, Kind, LARGEST_BONUS, Node, Parts, Rules, Stored, Sum, Test};

const MOST_KINDS: usize = 4;
const MOST_DIGITS: usize = 7;
/// The most dice, with the most sides and extra dice, stay within ±2^53 when multiplied by this.
const LARGEST_FACTOR: u32 = 9999;

/// Numbered dice that may keep some, or explode on their highest face.
#[derive(Clone, Copy, Default)]
struct Term {
    count: u32,
    sides: u32,
    drop_lowest: u32,
    drop_highest: u32,
    explodes: bool,
}

#[inline]
pub(crate) fn read(text: &str, limits: &Limits) -> Option<Stored> {
    let mut rest = text.as_bytes();
    let is_bracketed = take(&mut rest, b'(');
    let (mut terms, mut found, mut dice) = ([Term::default(); MOST_KINDS], 0, 0);
    let mut sign = 1;
    let bonus = loop {
        let number = if let [b'd', ..] = rest { 1 } else { take_number(&mut rest)? };
        if !take(&mut rest, b'd') {
            // A formula keeps a `+0` as it was typed.
            let is_bonus = found > 0 && (1..=LARGEST_BONUS).contains(&number.into());
            break is_bonus.then_some(sign * number as i32)?;
        }
        (sign > 0).then_some(())?;
        let term = take_term(number, &mut rest, limits)?;
        if terms[..found].iter().any(|earlier| earlier.sides == term.sides) {
            return None;
        }
        *terms.get_mut(found)? = term;
        (found, dice) = (found + 1, dice + term.count);
        (sign, rest) = match rest {
            [b'+', after @ ..] | [b' ', b'+', b' ', after @ ..] => (1, after),
            [b'-', after @ ..] | [b' ', b'-', b' ', after @ ..] => (-1, after),
            _ => break 0,
        };
    };
    let factor = if is_bracketed { Some(read_factor(rest, limits)?) } else { None };
    let fits = (is_bracketed || rest.is_empty())
        && dice <= limits.get(Limit::Dice)
        && found as u32 <= limits.get(Limit::Kinds)
        && bonus.unsigned_abs() <= limits.get(Limit::Number);
    match (&terms[..found], factor) {
        _ if !fits => None,
        ([term], None) => {
            let mut kind = Kind::BLANK;
            term.fill(&mut kind);
            Some(Stored::InPlace { kind, bonus: bonus.into() })
        }
        (terms, factor) => Some(Stored::Shared(shared(terms, bonus, factor))),
    }
}

/// Reads the `)*2` that ends a multiple. The strict notation has more limits on formulas.
fn read_factor(rest: &[u8], limits: &Limits) -> Option<i32> {
    let mut rest = rest.strip_prefix(b")*")?;
    let factor = take_number(&mut rest)?;
    let fits = factor <= LARGEST_FACTOR.min(limits.get(Limit::Number))
        && limits.get(Limit::Depth) > 0
        && !limits.strict;
    (fits && rest.is_empty()).then_some(factor as i32)
}

#[inline(always)]
fn take(rest: &mut &[u8], byte: u8) -> bool {
    let is_here = matches!(rest, [first, ..] if *first == byte);
    if is_here {
        *rest = &rest[1..];
    }
    is_here
}

/// Takes what follows the `d`.
#[inline(always)]
fn take_term(count: u32, rest: &mut &[u8], limits: &Limits) -> Option<Term> {
    let mut term = Term { count, sides: take_number(rest)?, ..Term::default() };
    match *rest {
        [b'!', after @ ..] if term.sides <= limits.most_special_sides() => {
            (term.explodes, *rest) = (true, after)
        }
        [b'k', end @ (b'h' | b'l'), after @ ..] => {
            *rest = after;
            let kept = take_number(rest).filter(|kept| (1..count).contains(kept))?;
            *if *end == b'h' { &mut term.drop_lowest } else { &mut term.drop_highest } =
                count - kept;
        }
        _ => {}
    }
    (count > 0 && (2..=limits.get(Limit::Sides)).contains(&term.sides)).then_some(term)
}

#[inline(always)]
fn take_number(rest: &mut &[u8]) -> Option<u32> {
    let (mut number, mut digits) = (0, 0);
    while let [digit @ b'0'..=b'9', after @ ..] = *rest {
        (digits < MOST_DIGITS).then_some(())?;
        (number, digits, *rest) = (10 * number + u32::from(digit - b'0'), digits + 1, after);
    }
    (digits > 0).then_some(number)
}

impl Term {
    /// Fills in a blank kind where it lies, since moving one that was just written is slow.
    #[inline(always)]
    fn fill(&self, kind: &mut Kind) {
        let Self { count, sides, drop_lowest, drop_highest, explodes } = *self;
        let explosion = explodes.then(|| Test::equal_to(sides.into()));
        kind.rules = Rules { explosion, drop_lowest, drop_highest, ..Rules::NONE };
        kind.count = count;
        kind.set_sides(sides);
        kind.find_shortcut();
    }
}

// The npm package compiles this crate for size, and only the code that calls it for speed.
#[cfg_attr(target_family = "wasm", inline)]
#[cfg_attr(not(target_family = "wasm"), inline(never))]
fn shared(terms: &[Term], bonus: i32, factor: Option<i32>) -> Arc<Parts> {
    let mut shared = Arc::default();
    let parts = Parts::of_new(&mut shared);
    for term in terms {
        term.fill(parts.add_blank_kind());
    }
    parts.make_plain(bonus);
    let mut sum = Sum::with_bonus(bonus.into());
    if let Some(factor) = factor {
        parts.push(Node::Number(factor));
        parts.push(Node::Binary(Binary::Multiply));
        sum = Sum { factor: factor.into(), constant: (factor * bonus).into(), only_adds: false };
    }
    parts.sum = Some(sum);
    shared
}
