//! Users' text, lists and counts inside a message.

use super::printable;

const SHOWN_CHARACTERS: usize = 60;
const SHOWN_ITEMS: usize = 20;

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

/// A count with its noun, such as `1 roll` or `2 rolls`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Items in a sentence. Past the first twenty they are only counted.
///
/// ```
/// use evenhand_records::text::listed;
///
/// assert_eq!(listed(["a", "b", "c"].iter()), "a, b and c");
/// assert!(listed(1..26).ends_with("19, 20 and 5 more"));
/// ```
pub fn listed(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = (items.len() > SHOWN_ITEMS).then(|| format!("{} more", items.len() - SHOWN_ITEMS));
    let mut shown: Vec<_> =
        items.take(SHOWN_ITEMS).map(|item| item.to_string()).chain(more).collect();
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// The [`listed`] texts, each [`quoted`].
pub(crate) fn quoted_list(texts: &[String]) -> String {
    listed(texts.iter().map(|text| quoted(text)))
}
