//! A short cut for the commonest texts, such as `2d20kh1+5` and `1d8+2d6`, which need no syntax tree.
//!
//! It takes only what both notations read alike, with nothing to merge and nothing to refuse. For any
//! other text it gives up, and the parser reads that from the start.

use evenhand_prng::Picker;

use crate::limits::{Limit, Limits};
use crate::tree::{Kind, LARGEST_BONUS, Parts, Rules, Stored, Test};

const MOST_KINDS: usize = 4;
const MOST_DIGITS: usize = 7;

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
    let (mut rest, mut terms, mut found) = (text.as_bytes(), [Term::default(); MOST_KINDS], 0);
    let (mut sign, mut dice) = (1, 0);
    let bonus = loop {
        let number = take_number(&mut rest)?;
        let term = match rest.split_off_first() {
            Some(b'd') if sign > 0 => take_term(number, &mut rest, limits)?,
            None if found > 0 && u64::from(number) <= LARGEST_BONUS => break sign * number as i32,
            _ => return None,
        };
        if terms[..found].iter().any(|earlier| earlier.sides == term.sides) {
            return None;
        }
        *terms.get_mut(found)? = term;
        (found, dice) = (found + 1, dice + term.count);
        sign = match rest.split_off_first() {
            None => break 0,
            Some(b'+') => 1,
            Some(b'-') => -1,
            Some(_) => return None,
        };
    };
    let fits = dice <= limits.get(Limit::Dice)
        && found as u32 <= limits.get(Limit::Kinds)
        && bonus.unsigned_abs() <= limits.get(Limit::Number);
    fits.then(|| match terms[..found] {
        [ref term] => Stored::in_place(term.kind(), bonus),
        ref terms => several(terms, bonus),
    })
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
    #[inline(always)]
    fn kind(&self) -> Kind {
        let Self { count, sides, drop_lowest, drop_highest, explodes } = *self;
        let explosion = explodes.then(|| Test::equal_to(sides.into()));
        let rules = Rules { explosion, drop_lowest, drop_highest, ..Rules::NONE };
        let picker = Picker::new(sides.into()).expect("a die has a side");
        let mut kind = Kind { count, sides, picker, rules, ..Kind::BLANK };
        kind.find_shortcut();
        kind
    }
}

fn several(terms: &[Term], bonus: i32) -> Stored {
    let mut parts = Parts::new();
    terms.iter().for_each(|term| parts.kinds.push(term.kind()));
    parts.store(Some(bonus))
}
