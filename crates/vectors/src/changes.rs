//! How two versions of a vector file differ.

use std::collections::{BTreeMap, VecDeque};
use std::{fmt, iter};

use evenhand_dice::printable;

use crate::FileError;
use crate::compare::compare;
use crate::find::contents;
use crate::json::Node;

/// These describe a case, and are no part of what a port must reproduce.
const DESCRIPTIONS: [&str; 2] = ["flags", "comment"];

/// One case that was added, removed or altered. It displays as its id and what happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    case: String,
    detail: String,
    is_breaking: bool,
}

impl Change {
    /// Whether a published case is gone, or has other inputs or results.
    pub fn is_breaking(&self) -> bool {
        self.is_breaking
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.case), printable(&self.detail))
    }
}

/// Compares a published file with the one that would replace it, pairing cases by id. Cases that
/// share an id are paired in order.
///
/// ```
/// let published = r#"{"rolls": [{"id": "one", "total": 7}]}"#;
/// let changes = evenhand_vectors::changes(published, &published.replace('7', "8"))?;
/// assert_eq!(changes[0].to_string(), "one: total: expected 8, found 7");
/// assert!(changes[0].is_breaking());
/// # Ok::<(), evenhand_vectors::FileError>(())
/// ```
///
/// # Errors
///
/// [`check`](crate::check) would refuse one of the texts.
pub fn changes(published: &str, replacement: &str) -> Result<Vec<Change>, FileError> {
    let (old, new) = (contents(published)?.entries, contents(replacement)?.entries);
    let mut unpaired = BTreeMap::<_, VecDeque<_>>::new();
    for new in new {
        unpaired.entry(new.name()).or_default().push_back(new.node);
    }
    let mut changes = Vec::new();
    for old in old {
        let case = old.name();
        let change = match unpaired.get_mut(&case).and_then(VecDeque::pop_front) {
            Some(new) => alteration(old.node, new),
            None => Some(("is no longer generated".to_owned(), true)),
        };
        changes.extend(change.map(|(detail, is_breaking)| Change { case, detail, is_breaking }));
    }
    let added = |case| Change { case, detail: "is new".to_owned(), is_breaking: false };
    let new_cases = unpaired.into_iter().flat_map(|(case, left)| iter::repeat_n(case, left.len()));
    changes.extend(new_cases.map(added));
    Ok(changes)
}

/// The first field that differs, preferring one that breaks ports, and whether it does.
fn alteration(old: Node<'_>, new: Node<'_>) -> Option<(String, bool)> {
    let (old, new) = (old.fields(), new.fields());
    let mismatches = new.iter().chain(old.iter()).filter_map(|(key, _)| {
        let mismatch = compare(key, new.get(key), old.get(key))?;
        Some((mismatch.to_string(), !DESCRIPTIONS.contains(&key)))
    });
    mismatches.min_by_key(|(_, is_breaking)| !is_breaking)
}
