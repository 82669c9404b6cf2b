//! The lines around a difference, to show it in place.

use evenhand_records::text::{LineCounter, decoded, printable, read_line, skip_line_ends};
use serde::Serialize;

const LINES_BEFORE: u64 = 2;
/// In JSON, a roll or a call starts on the line of its difference and goes on for a few more.
const LINES_AFTER: u64 = 6;
const LINE_CHARACTERS: usize = 200;

/// One line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Line {
    /// Its number, from 1.
    pub line: u64,
    /// Its start, safe to print.
    pub text: String,
}

/// The lines around one line, less those that are empty.
pub fn excerpt(file: &[u8], around: u64) -> Vec<Line> {
    let (mut source, mut lines) = (decoded(file), LineCounter::default());
    let (mut bytes, mut excerpt) = (Vec::new(), Vec::new());
    while skip_line_ends(&mut source, &mut lines).unwrap_or(false)
        && lines.line() <= around + LINES_AFTER
    {
        let line = lines.line();
        bytes.clear();
        if read_line(&mut source, &mut bytes, usize::MAX).is_err() {
            break;
        }
        lines.count(&bytes);
        if line + LINES_BEFORE >= around {
            let whole = String::from_utf8_lossy(&bytes);
            let cut = whole
                .char_indices()
                .nth(LINE_CHARACTERS)
                .map(|(cut, _)| format!("{}…", &whole[..cut]));
            excerpt.push(Line {
                line,
                text: printable(cut.as_deref().unwrap_or(&whole)).into_owned(),
            });
        }
    }
    excerpt
}
