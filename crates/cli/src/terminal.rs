//! Users' text on a terminal: it is shown, never obeyed.

use std::fmt::Display;
use std::io::{self, Write};

pub use evenhand_dice::printable;

const SHOWN_CHARACTERS: usize = 60;

/// Writes a message, of one line or several, to standard error.
pub fn note(message: impl Display) {
    write_lines(&format!("evenhand: {message}"));
}

pub fn write_lines(lines: &str) {
    let text: String = lines.split('\n').map(|line| printable(line) + "\n").collect();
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
