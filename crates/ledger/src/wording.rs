//! Pieces of messages.

use std::fmt::Display;

use evenhand_dice::printable;

const LISTED: usize = 20;

/// The start of a user's text, safe to print.
pub fn clipped(text: &str, most_characters: usize) -> String {
    let start: String = text.chars().take(most_characters).collect();
    format!("{}{}", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// A name, safe and short enough for a sentence.
pub fn name(name: &str) -> String {
    clipped(name, 100)
}

/// "1 draw" or "2 draws".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "A, B and C". A long list ends with how many more there are.
pub fn listed(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    let more = items.len().saturating_sub(LISTED);
    let mut items: Vec<_> = items.take(LISTED).map(|item| item.to_string()).collect();
    if more > 0 {
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// "ask 1" or "asks 1 and 2".
pub fn asks(numbers: &[u64]) -> String {
    format!("{} {}", if numbers.len() == 1 { "ask" } else { "asks" }, listed(numbers.iter()))
}
