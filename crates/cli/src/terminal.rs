//! Messages and progress on standard error. A user's text there is shown, never obeyed.

use std::fmt::Display;
use std::io::{self, Write};

use evenhand_records::text::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes a message, of one line or several, to standard error.
pub fn note(message: impl Display) {
    write_lines(&format!("evenhand: {message}"));
}

pub fn write_lines(lines: &str) {
    let text: String = lines.split('\n').map(|line| printable(line) + "\n").collect();
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Progress on standard error, if that is a terminal. It goes when this is dropped.
pub fn progress_bar(template: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
