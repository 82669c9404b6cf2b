//! What stands around the body: a chat command, `[[…]]`, the `n#` and the label (Korokoro's dice
//! behaviour, section 4.1).

use alloc::string::String;

use super::cursor::{Cursor, END};
use super::expression::opens_operand;
use crate::check::{self, Wrapping};
use crate::error::{Checked, Span};
use crate::{Limits, Problem};

/// The bytes without which a text is all body.
const COULD_WRAP: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'#' | b'/' | b'[' | 0x80..);
        byte += 1;
    }
    table
};

/// Takes what wraps the body out of `wrapping`, which starts as the bare text.
#[inline(always)]
pub(super) fn read(text: &str, wrapping: &mut Wrapping, limits: &Limits) -> Checked {
    // A chat command opens with `/`, or with `!` after any spaces.
    if text.bytes().any(|byte| COULD_WRAP[usize::from(byte)])
        || matches!(text.as_bytes(), [..=b'!', ..])
    {
        return unwrap(Cursor::over(&text, 0..text.len(), limits), wrapping, limits);
    }
    Ok(())
}

fn unwrap(mut cursor: Cursor, wrapping: &mut Wrapping, limits: &Limits) -> Checked {
    let mut after_inline_roll = None;
    if !limits.strict {
        skip_chat_command(&mut cursor);
        after_inline_roll = enter_inline_roll(&mut cursor);
        if after_inline_roll.is_some() {
            skip_chat_command(&mut cursor);
        }
    }

    let start = cursor.at();
    if let Some(times) = cursor.attempt(|ahead| ahead.number().filter(|_| ahead.take("#"))) {
        wrapping.times_span = cursor.span_from(start);
        wrapping.times = check::times(times, wrapping.times_span, limits)?;
    }

    wrapping.label = bracketed_label(&mut cursor, limits)?.map(|(label, _)| label);
    // In `[STR]+1d20` the brackets hold a term that was never filled in, and not a label.
    let adds_to_label =
        wrapping.label.is_some() && !limits.strict && cursor.past_spaces().symbol() == b'+';
    Problem::Shape.unless(!adds_to_label, cursor.rest_span(), "nothing can be added to a label")?;
    let marker = find_label_marker(cursor);
    wrapping.body = Span::new(cursor.at(), marker.at());
    trailing_label(marker, &mut wrapping.label, limits)?;
    if let Some(rest) = after_inline_roll.map(Cursor::past_spaces) {
        let is_label = find_label_marker(rest).at() == rest.at();
        Problem::Shape.unless(
            is_label,
            rest.rest_span(),
            "only a label can follow an inline roll",
        )?;
        trailing_label(rest, &mut wrapping.label, limits)?;
    }
    Ok(())
}

fn skip_chat_command(cursor: &mut Cursor) {
    let _ = ["/roll", "!roll", "/r", "!r"].into_iter().any(|command| cursor.take(command));
}

/// Narrows the cursor to the inside of `[[…]]`, and gives what follows.
fn enter_inline_roll<'a>(cursor: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    let mut inside = *cursor;
    if !inside.take("[[") {
        return None;
    }
    let mut places =
        inside.rest().char_indices().rev().map(|(offset, _)| inside.moved_to(inside.at() + offset));
    let closer = places.find(|place| place.symbol() == b']' && place.next().symbol() == b']')?;
    *cursor = inside.ending_at(closer.at());
    Some(closer.next().next())
}

/// Takes a `[label]`, if one comes next.
pub(super) fn bracketed_label(
    cursor: &mut Cursor,
    limits: &Limits,
) -> Checked<Option<(String, Span)>> {
    let opener = cursor.past_spaces();
    let Some(typed) = cursor.attempt(|ahead| (ahead.symbol() == b'[').then(|| ahead.enclosed())?)
    else {
        return Ok(None);
    };
    let span = cursor.span_from(opener.at());
    Ok(Some((label(opener, typed, span, limits)?, span)))
}

fn label(opener: Cursor, typed: &str, span: Span, limits: &Limits) -> Checked<String> {
    let mut number = opener.over_piece(&typed);
    let is_wide_number = opener.is_wide() && number.number().is_some() && number.is_blank();
    Problem::Label.unless(!is_wide_number, span, check::NUMBER_AS_LABEL)?;
    check::label(typed, span, limits)
}

/// The first `#` or `//` outside all brackets and braces, or the end.
fn find_label_marker(mut cursor: Cursor) -> Cursor {
    let mut braces = 0u32;
    loop {
        match cursor.symbol() {
            END => return cursor,
            b'#' if braces == 0 => return cursor,
            b'/' if braces == 0 && opens_comment(cursor) => return cursor,
            b'[' => match cursor.enclosed() {
                Some(_) => continue,
                None => return cursor.moved_to(cursor.end()),
            },
            b'{' => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            _ => {}
        }
        cursor.advance();
    }
}

/// Other rollers divide with `//`, so it is a comment only where no divisor could follow.
fn opens_comment(mut cursor: Cursor) -> bool {
    !cursor.is_strict() && cursor.take("//") && !opens_operand(cursor)
}

fn trailing_label(marker: Cursor, slot: &mut Option<String>, limits: &Limits) -> Checked {
    let text = match marker.symbol() {
        END => return Ok(()),
        b'#' => marker.next(),
        _ => marker.next().next(),
    };
    let found = label(marker, text.rest(), marker.rest_span(), limits)?;
    Problem::Label.unless(
        slot.replace(found).is_none(),
        marker.rest_span(),
        "the roll already has a label",
    )
}
