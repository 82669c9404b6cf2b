//! Small helpers for text.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;
use core::ops::Range;

/// JavaScript's white space, which unlike Rust's has U+FEFF and lacks U+0085.
pub(crate) const fn is_space(c: char) -> bool {
    c == '\u{FEFF}' || (c.is_whitespace() && c != '\u{85}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The length of a text as JavaScript and chat services count it, in UTF-16 units.
pub(crate) fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The longest opening of a text that takes at most so many UTF-16 units.
pub(crate) fn first_units(text: &str, most: usize) -> &str {
    let mut units = 0;
    let is_past = |c: char| {
        units += c.len_utf16();
        units > most
    };
    &text[..text.find(is_past).unwrap_or(text.len())]
}

/// The text for the greatest of the `sizes` that fits, found by bisection. `attempt` gives `None` for
/// a size that does not fit.
pub(crate) fn longest_that_fits(
    mut sizes: Range<usize>,
    attempt: &dyn Fn(usize) -> Option<String>,
) -> Option<String> {
    let mut best = None;
    while !sizes.is_empty() {
        let size = sizes.start.midpoint(sizes.end);
        match attempt(size) {
            Some(text) => (best, sizes.start) = (Some(text), size + 1),
            None => sizes.end = size,
        }
    }
    best
}

/// Something that displays as `write` writes. It is `fmt::from_fn`, which Rust 1.88 lacks.
pub(crate) fn displayed(
    write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result,
) -> impl fmt::Display {
    struct Displayed<F>(F);

    impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Displayed<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    Displayed(write)
}

/// The text with each control character, and each override or embedding of text direction, spelled out.
///
/// The text of a [`Roll`](crate::Roll) and of an error is already printable. The written form of a
/// [`Dice`](crate::Dice) keeps labels as they are, since it must read back.
///
/// ```
/// assert_eq!(evenhand_dice::printable("\u{1b}[2Jé\n"), r"\u{1b}[2Jé\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_obeyed) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        if is_obeyed(c) {
            spelled.extend(c.escape_default());
        } else {
            spelled.push(c);
        }
    }
    Cow::Owned(spelled)
}

fn is_obeyed(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
