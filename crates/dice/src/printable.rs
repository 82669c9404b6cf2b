//! Users' text on a terminal: it is shown, never obeyed.

use alloc::borrow::Cow;
use alloc::string::String;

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
