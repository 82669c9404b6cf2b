//! When two names are one person.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use evenhand_caller::MAX_PLAYERS;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::{Error, ErrorKind, Result};
use crate::calls::MAX_NAME_BYTES;
use crate::text::{LineSet, Place, refuse_key};

/// Names that were typed one by one, each without the spaces around it.
///
/// # Errors
///
/// A name is empty, too long or there twice, or there are too many.
pub fn names_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<String>> {
    distinct_names(names, folded)
}

/// As [`names_of`], but two names are one person only if `spelling` also gives the same for both.
pub(crate) fn distinct_names(
    names: impl IntoIterator<Item = impl AsRef<str>>,
    spelling: fn(&str) -> String,
) -> Result<Vec<String>> {
    let mut people = People::default();
    for (place, name) in (1..).zip(names) {
        let name = name.as_ref().trim();
        let added = refuse_key(name).map_err(ErrorKind::from);
        let added = added.and_then(|()| people.add(place, name.to_owned(), &spelling(name)));
        added.map_err(|kind| Error::at(Place::Name(place), kind))?;
    }
    people.refuse_repeats(Place::Name, &LineSet::default())?;
    Ok(people.names)
}

/// The names in a text such as `Gus,Hal`. A comma with a space after it is part of a name, as in
/// `Ash, Ann`.
pub fn split_names(text: &str) -> Vec<&str> {
    let commas = text.match_indices(',').map(|(at, _)| at);
    let ends = commas.filter(|&at| !text[at + 1..].starts_with(' ')).chain([text.len()]);
    let mut start = 0;
    let names = ends.map(|end| &text[std::mem::replace(&mut start, end + 1)..end]);
    let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
    if names.is_empty() { vec![""] } else { names }
}

/// Names, with their lines or places.
#[derive(Default)]
pub(super) struct People {
    pub names: Vec<String>,
    pub lines: Vec<u64>,
    /// The hash of each folded name, and its index. A million folded names would be slow to keep.
    hashes: Vec<(u64, usize)>,
    hasher: RandomState,
}

impl People {
    pub fn add(&mut self, line: u64, name: String, folded: &str) -> Result<(), ErrorKind> {
        if name.is_empty() {
            return Err(ErrorKind::EmptyName);
        } else if name.len() > MAX_NAME_BYTES {
            return Err(ErrorKind::NameTooLong);
        } else if self.names.len() == MAX_PLAYERS {
            return Err(ErrorKind::TooLong);
        }
        self.hashes.push((self.hasher.hash_one(folded), self.names.len()));
        self.names.push(name);
        self.lines.push(line);
        Ok(())
    }

    /// Refuses anybody who is there twice. A name on a line to `keep` need only be written differently.
    pub fn refuse_repeats(&mut self, place: fn(u64) -> Place, keep: &LineSet) -> Result<()> {
        self.hashes.sort_unstable();
        let mut repeats = Vec::new();
        for alike in self.hashes.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut seen = HashMap::new();
            for &(_, index) in alike {
                let name = &self.names[index];
                let as_folded = *seen.entry((true, folded(name))).or_insert(index);
                let as_written = *seen.entry((false, name.clone())).or_insert(index);
                let first = if keep.contains(self.lines[index]) { as_written } else { as_folded };
                if first != index {
                    repeats.push((index, first));
                }
            }
        }
        let Some(&(second, first)) = repeats.iter().min() else { return Ok(()) };
        let kind = ErrorKind::RepeatedName {
            name: self.names[second].clone(),
            first: place(self.lines[first]),
            lines: repeats.iter().map(|&(index, _)| self.lines[index]).collect(),
        };
        Err(Error::at(place(self.lines[second]), kind))
    }
}

/// The text without the spaces and the invisible marks around it.
pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// A text as it is compared: in one letter case, spacing and Unicode form.
pub(super) fn folded(text: &str) -> String {
    let mut lower = String::with_capacity(text.len());
    let mut rest = text;
    // Unicode's tables are slow, and even a name with an accent is mostly ASCII.
    while !rest.is_empty() {
        let (ascii, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii()).unwrap_or(rest.len()));
        let (others, after) =
            after.split_at(after.find(|c: char| c.is_ascii()).unwrap_or(after.len()));
        lower.push_str(ascii);
        if others.is_empty() {
            break;
        }
        for letter in others.chars().filter(|&c| !is_invisible(c)).nfkd() {
            match letter {
                // These share their capitals with other letters.
                'ß' | 'ẞ' => lower.push_str("ss"),
                'ς' => lower.push('σ'),
                'ı' => lower.push('i'),
                '’' => lower.push('\''),
                _ if letter.is_uppercase() => lower.extend(letter.to_lowercase()),
                _ => lower.push(letter),
            }
        }
        rest = after;
    }
    lower.make_ascii_lowercase();
    // Most names need no more, and a list may have a million.
    if lower
        .split(' ')
        .all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()))
    {
        return lower;
    }
    let mut spaced = String::with_capacity(lower.len());
    for word in lower.split_whitespace() {
        // Chinese, Japanese and Korean, whose letters are wide, are written with or without spaces.
        if !spaced.is_empty() && !word.starts_with(|c: char| c.width() == Some(2)) {
            spaced.push(' ');
        }
        spaced.push_str(word);
    }
    spaced
}

/// Marks that come along when a name is copied from a page, a chat or another file.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}
