//! What stands around the body: a chat command, `[[…]]`, the `n#` and the label
//! (`docs/notation.md`, "Repeats and labels").

use alloc::string::String;

use super::cursor::{Cursor, END};
use super::lookahead::opens_operand;
use super::parser::Parser;
use crate::error::{Checked, Problem, Span};

pub(crate) const NUMBER_AS_LABEL: &str = "a label cannot be just a number";

impl Parser<'_> {
    /// Reads whatever wraps the body, and leaves the cursor over the body alone.
    pub(super) fn read_wrapping(&mut self) -> Checked {
        let mut after_inline_roll = None;
        if !self.cursor.is_strict() {
            skip_chat_command(&mut self.cursor);
            after_inline_roll = enter_inline_roll(&mut self.cursor);
            if after_inline_roll.is_some() {
                skip_chat_command(&mut self.cursor);
            }
        }

        let start = self.cursor.at();
        let times = take_times(&mut self.cursor);
        self.head.times = times.map(|times| (times, self.cursor.span_from(start)));

        let label = self.bracketed_label()?;
        let has_label = label.is_some();
        self.head.labels.extend(label);
        let body = self.cursor;
        // In `[STR]+1d20` the brackets hold a term that was never filled in, and not a label.
        let adds_to_label = has_label && !body.is_strict() && body.past_spaces().symbol() == b'+';
        Problem::Shape.unless(
            !adds_to_label,
            body.rest_span(),
            "nothing can be added to a label",
        )?;
        let marker = find_label_marker(body);
        self.cursor = body.ending_at(marker.at());
        self.body = self.cursor.rest_span();
        self.trailing_label(marker)?;
        if let Some(rest) = after_inline_roll.map(Cursor::past_spaces) {
            let is_label = find_label_marker(rest).at() == rest.at();
            let reason = "only a label can follow an inline roll";
            Problem::Shape.unless(is_label, rest.rest_span(), reason)?;
            self.trailing_label(rest)?;
        }
        Ok(())
    }

    /// Takes a `[label]`, if one comes next.
    pub(super) fn bracketed_label(&mut self) -> Checked<Option<(String, Span)>> {
        let opener = self.cursor.past_spaces();
        let typed = self.cursor.take_enclosed(b'[');
        typed.map(|typed| label(opener, typed, self.cursor.span_from(opener.at()))).transpose()
    }

    fn trailing_label(&mut self, marker: Cursor) -> Checked {
        let text = match marker.symbol() {
            END => return Ok(()),
            b'#' => marker.next(),
            _ => marker.next().next(),
        };
        self.head.labels.push(label(marker, text.rest(), marker.rest_span())?);
        Ok(())
    }
}

/// A label as it was typed. After a full-width opener, full-width digits are a number too.
fn label(opener: Cursor, typed: &str, span: Span) -> Checked<(String, Span)> {
    let mut number = opener.over_piece(typed);
    let is_wide_number = opener.is_wide() && number.number().is_some() && number.is_blank();
    Problem::Label.unless(!is_wide_number, span, NUMBER_AS_LABEL)?;
    Ok((typed.into(), span))
}

pub(super) fn skip_chat_command(cursor: &mut Cursor) {
    if matches!(cursor.past_spaces().symbol(), b'/' | b'!') {
        let _ = ["/roll", "!roll", "/r", "!r"].into_iter().any(|command| cursor.take(command));
    }
}

/// Takes an `n#`, and gives the n.
pub(super) fn take_times(cursor: &mut Cursor) -> Option<i64> {
    cursor.attempt(|ahead| ahead.number().filter(|_| ahead.take("#")))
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

/// The first `#` or `//` outside all brackets and braces, or the end.
pub(super) fn find_label_marker(mut cursor: Cursor) -> Cursor {
    // Most texts have nothing that could be one.
    if cursor.rest().bytes().all(|byte| !matches!(byte, b'#' | b'/' | 0x80..)) {
        return cursor.moved_to(cursor.end());
    }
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
