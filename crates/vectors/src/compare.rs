//! The first place where two JSON values differ.

use std::fmt;

use crate::json::{Node, shortened};

/// Some JSON libraries lose a double's last bits. Two words' doubles are far further apart.
const LAST_BITS: f64 = 1e-15;

/// A value that differs. A side that lacks it is `None`.
pub(crate) struct Mismatch<'a> {
    pub field: String,
    pub expected: Option<String>,
    pub found: Option<Node<'a>>,
}

impl fmt::Display for Mismatch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = self.found.map(Node::excerpt);
        let [expected, found] = [&self.expected, &found].map(|v| v.as_deref().unwrap_or("nothing"));
        write!(f, "{}: expected {expected}, found {found}", self.field)
    }
}

/// Compares one field. Numbers and strings are equal by value, and keys may be in any order.
pub(crate) fn compare<'a>(
    key: &str,
    expected: Option<Node<'_>>,
    found: Option<Node<'a>>,
) -> Option<Mismatch<'a>> {
    let mut mismatch = compare_values(expected, found)?;
    mismatch.field.insert_str(0, &shortened(key, 80));
    Some(mismatch)
}

fn compare_values<'a>(expected: Option<Node<'_>>, found: Option<Node<'a>>) -> Option<Mismatch<'a>> {
    match (expected, found) {
        (None, None) => None,
        (Some(a), Some(b)) if a.raw() == b.raw() || are_equal_scalars(a, b) => None,
        (Some(a), Some(b)) if a.is_array() && b.is_array() => {
            let (a, b) = (a.items(), b.items());
            (0..a.len().max(b.len())).find_map(|index| {
                let mut mismatch = compare_values(a.get(index).copied(), b.get(index).copied())?;
                mismatch.field.insert_str(0, &format!("[{index}]"));
                Some(mismatch)
            })
        }
        (Some(a), Some(b)) if a.is_object() && b.is_object() => {
            let (a, b) = (a.fields(), b.fields());
            let shared = a.iter().map(|(key, node)| (key, Some(node), b.get(key)));
            let added = b.iter().filter(|(key, _)| !a.has(key));
            let mut all = shared.chain(added.map(|(key, node)| (key, None, Some(node))));
            let mut mismatch = all.find_map(|(key, a, b)| compare(key, a, b))?;
            mismatch.field.insert(0, '.');
            Some(mismatch)
        }
        _ => Some(Mismatch { field: String::new(), expected: expected.map(Node::excerpt), found }),
    }
}

fn are_equal_scalars(a: Node<'_>, b: Node<'_>) -> bool {
    if a.is_string() {
        return a.code_units() == b.code_units();
    }
    let is_close = |(a, b): (f64, f64)| (a - b).abs() <= LAST_BITS * a.abs();
    a.whole() == b.whole() && a.number().zip(b.number()).is_some_and(is_close)
}
