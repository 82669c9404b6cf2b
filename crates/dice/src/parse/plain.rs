//! Korokoro reads a body as a plain roll first, with refusals of its own, and tries a formula only
//! if the text looks like one (its dice behaviour, sections 4.1 and 4.3).

use alloc::vec::Vec;

use super::cursor::{Cursor, END};
use super::kind::{opens_kind, read_kind_after};
use crate::check::{Draft, LARGEST_BONUS};
use crate::error::Checked;
use crate::formula::Binary;
use crate::{Limit, Limits, NotationError, Problem};

pub(super) fn read(mut cursor: Cursor, draft: &mut Draft) -> Checked {
    read_kind(&mut cursor, draft)?;
    while cursor.attempt(|ahead| (ahead.take("+") && opens_kind(*ahead)).then_some(())).is_some() {
        let start = draft.position();
        read_kind(&mut cursor, draft)?;
        draft.push_binary(Binary::Add, start);
    }
    if cursor.is_blank() {
        return Ok(());
    }
    let remainder = cursor.rest_span();
    let sign = [("+", Binary::Add), ("-", Binary::Subtract)]
        .into_iter()
        .find(|(sign, _)| cursor.take(sign));
    let (Some((_, operator)), Some(bonus), true) = (sign, cursor.number(), cursor.is_blank())
    else {
        return Err(
            Problem::Shape.at(remainder, "expected a modifier, more dice, a bonus or the end")
        );
    };
    Problem::Bonus.unless(bonus <= LARGEST_BONUS.into(), remainder, "a bonus has a limit of 99")?;
    let start = draft.position();
    draft.push_number(bonus, remainder)?;
    draft.push_binary(operator, start);
    Ok(())
}

fn read_kind(cursor: &mut Cursor, draft: &mut Draft) -> Checked {
    *cursor = cursor.past_spaces();
    let start = *cursor;
    let is_kind = read_kind_after(cursor.number(), start.at(), cursor, draft)?;
    Problem::Shape.unless(is_kind, start.rest_span(), "expected dice, such as 2d6")
}

/// Where the text is no formula, the everyday notation names a problem as strict would.
#[cold]
pub(super) fn rename_problem(error: NotationError, body: Cursor, limits: &Limits) -> NotationError {
    if error.kind() != Problem::Math || looks_like_formula(body) {
        return error;
    }
    let is_bonus = error.limit() == Some(Limit::Number)
        && read(body, &mut Draft::new(limits)).is_err_and(|plain| plain.kind() == Problem::Bonus);
    error.with_kind(if is_bonus { Problem::Bonus } else { Problem::Shape })
}

pub(super) fn looks_like_formula(body: Cursor) -> bool {
    let outline = outline(body);
    let has_pattern_at = |start: usize| match outline[start..] {
        [b'*' | b'/' | b'(' | b')' | b'{', ..] | [b'+' | b'-', b'0', b'+' | b'-', ..] => true,
        [b'0', b'+' | b'-', ..] => start == 0,
        [b'0', b'x', b'0' | b'd', ..] => true,
        [b'-', b'0', b'd', die, ..] | [b'-', b'd', die, ..] => {
            matches!(die, b'0' | b'%' | b'f' | b'[')
        }
        _ => false,
    };
    (0..outline.len()).any(has_pattern_at)
}

/// The symbols with no spaces or loadings, and with `0` for each number or list of custom sides.
fn outline(mut cursor: Cursor) -> Vec<u8> {
    let mut outline = Vec::new();
    loop {
        cursor = cursor.past_spaces();
        match (cursor.symbol(), &outline[..]) {
            (END, _) => return outline,
            (b'[', [.., b'd']) if cursor.enclosed().is_some() => outline.push(b'0'),
            (b'{', [.., b'd', b'0']) if cursor.enclosed().is_some() => {}
            _ if cursor.number().is_some() => outline.push(b'0'),
            (symbol, _) => {
                outline.push(symbol);
                cursor.advance();
            }
        }
    }
}
