//! Markdown within a length, in which only our own marks have any effect.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use crate::text::{printable, units};

/// It takes no room, and keeps a chat service from seeing a mention or a link.
const ZERO_WIDTH_SPACE: char = '\u{200B}';

/// Each write adds all of its text or, if there is no room for that, fails and adds none.
pub(super) struct Writer {
    pub markdown: String,
    /// The UTF-16 units that are left.
    pub room: usize,
}

impl Writer {
    pub fn new(room: usize) -> Self {
        Self { markdown: String::new(), room }
    }

    /// Adds text that is Markdown already.
    pub fn raw(&mut self, markdown: &str) -> fmt::Result {
        self.room = self.room.checked_sub(units(markdown)).ok_or(fmt::Error)?;
        self.markdown.push_str(markdown);
        Ok(())
    }

    /// Adds text that is shown as it is.
    pub fn text(&mut self, text: impl Display) -> fmt::Result {
        let opens_line = self.markdown.is_empty() || self.markdown.ends_with('\n');
        self.raw(&escaped(&text.to_string(), opens_line))
    }

    /// Adds text between two of a mark, such as `**`.
    pub fn marked(&mut self, mark: &str, text: impl Display) -> fmt::Result {
        // A mark between a letter and a sign, as in `a**-1**`, would be shown and not obeyed.
        let is_touching = self.markdown.ends_with(|c: char| c.is_alphanumeric() || c == '*');
        let space = if is_touching { " " } else { "" };
        self.raw(&format!("{space}{mark}{}{mark}", escaped(&text.to_string(), false)))
    }
}

fn escaped(text: &str, opens_line: bool) -> String {
    // Spaces at the start of a line would make code of it.
    let text = printable(if opens_line { text.trim_start_matches(' ') } else { text });
    // At the start of a line a sign, or a number and a stop, would also make a list or a heading.
    let list_mark = text.find(|c: char| !c.is_ascii_digit()).filter(|_| opens_line);
    let mut markdown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let is_list_mark = Some(at) == list_mark && if at == 0 { "-+=:" } else { ".)" }.contains(c);
        if r"\*_~`|[]<>#&$^".contains(c) || is_list_mark {
            markdown.push('\\');
        }
        markdown.push(c);
        let could_link = match c {
            '@' => true,
            '<' => rest.starts_with(|next: char| !next.is_ascii_digit() && !"=> ".contains(next)),
            ':' => rest.starts_with(|next: char| next == '/' || next.is_alphabetic()),
            '.' => rest.starts_with(char::is_alphabetic) || text[..at].ends_with("www"),
            _ => false,
        };
        if could_link {
            markdown.push(ZERO_WIDTH_SPACE);
        }
    }
    markdown
}
