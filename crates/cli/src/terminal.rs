//! Users' text on a terminal: it is shown, never obeyed.

use std::fmt::Display;
use std::io::{self, Write};

use evenhand_records::text::printable;

/// Writes a message, of one line or several, to standard error.
pub fn note(message: impl Display) {
    write_lines(&format!("evenhand: {message}"));
}

pub fn write_lines(lines: &str) {
    let text: String = lines.split('\n').map(|line| printable(line) + "\n").collect();
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}
