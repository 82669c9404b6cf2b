//! Users' text inside a message.

use super::printable;

const SHOWN_CHARACTERS: usize = 60;

/// A user's text, safe and short enough for one line.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into_owned(),
    }
}

/// The [`shortened`] text between quotation marks.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}
