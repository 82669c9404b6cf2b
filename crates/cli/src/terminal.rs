//! Users' text on a terminal: it is shown, never obeyed.

use std::fmt::Display;
use std::io::{self, Write};

pub use evenhand_dice::printable;

const SHOWN_CHARACTERS: usize = 60;

/// Writes a message, of one line or several, to standard error.
pub fn note(message: impl Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.split('\n').map(printable).collect();
    let text = format!("evenhand: {}\n", lines.join("\n"));
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A user's text, safe and short enough for one line.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}
