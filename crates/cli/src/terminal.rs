//! Users' text on a terminal: it is shown, never obeyed.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

/// Whether a terminal would act on a character: a control, or a change of text direction.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with each control character spelled out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            spelled.extend(c.escape_default());
        } else {
            spelled.push(c);
        }
    }
    Cow::Owned(spelled)
}

/// Writes a message, of one line or several, to standard error.
pub fn note(message: impl Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.split('\n').map(printable).collect();
    let text = format!("evenhand: {}\n", lines.join("\n"));
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}
