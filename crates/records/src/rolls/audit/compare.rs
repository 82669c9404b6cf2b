//! Comparing a field of an exported roll with what we would write there. Values are opened one
//! level at a time, since a whole tree can take a hundred times the memory of its text.

use std::fmt::{self, Display};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::claim::{Checked, Fault};
use crate::text::{Object, Text, shortened};

/// A value up to this long is shown whole in a mismatch.
const SHOWN_BYTES: usize = 1_000;

/// The value as a `T`, if it is one.
pub fn opened<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// Layout, escapes and the order of fields do not matter, and a field that we would leave out may
/// be `null` or `false`.
pub fn compare(
    path: &dyn Display,
    expected: Option<&RawValue>,
    found: Option<&RawValue>,
) -> Checked {
    let differs = || Err(Fault::wrong_field(path, expected.map(shown), found.map(shown)));
    let (expected, found) = match (expected, found) {
        (Some(expected), Some(found)) if tokens(expected).eq(tokens(found)) => return Ok(()),
        (Some(expected), Some(found)) => (expected, found),
        (None, found) if found.is_none_or(|found| matches!(found.get(), "null" | "false")) => {
            return Ok(());
        }
        _ => return differs(),
    };
    if expected.get().starts_with('[') {
        let [Some(expected), Some(found)] = [expected, found].map(opened::<Vec<&RawValue>>) else {
            return differs();
        };
        (0..expected.len().max(found.len())).try_for_each(|index| {
            let path = format_args!("{path}[{index}]");
            match (expected.get(index).copied(), found.get(index).copied()) {
                (None, extra) => Err(Fault::wrong_field(path, (), extra.map(shown))),
                (expected, found) => compare(&path, expected, found),
            }
        })
    } else if expected.get().starts_with('{') {
        let [Some(expected), Some(found)] = [expected, found].map(opened::<Object<'_>>) else {
            return differs();
        };
        let present = found.0.iter().map(|(name, value)| (name, Some(*value)));
        let missing = expected.0.iter().filter(|(name, _)| found.get(name).is_none());
        present.chain(missing.map(|(name, _)| (name, None))).try_for_each(|(name, value)| {
            let shown_name = fmt::from_fn(|f| f.write_str(&shortened(name)));
            compare(&format_args!("{path}.{shown_name}"), expected.get(name), value)
        })
    } else {
        match [expected, found].map(opened) {
            [Some(Text(expected)), Some(Text(found))] if expected == found => Ok(()),
            _ => differs(),
        }
    }
}

/// The bytes of a value without the spaces that lay it out.
fn tokens(value: &RawValue) -> impl Iterator<Item = u8> {
    let (mut is_in_text, mut is_escaped) = (false, false);
    value.get().bytes().filter(move |&byte| {
        is_in_text ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_in_text || !byte.is_ascii_whitespace()
    })
}

fn shown(value: &RawValue) -> Value {
    let whole = Some(value).filter(|value| value.get().len() <= SHOWN_BYTES);
    whole.and_then(opened).unwrap_or_else(|| shortened(value.get()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_outside_texts_are_layout() {
        for (expected, found, is_same) in [
            (r#"["a b",1]"#, "[\n  \"a b\",\t1 ]", true),
            (r#"["ab"]"#, r#"["a b"]"#, false),
            (r#"["\"ab"]"#, r#"["\"a b"]"#, false),
            (r#"["\\","ab"]"#, r#"["\\","a b"]"#, false),
        ] {
            let [expected, found] = [expected, found].map(|it| serde_json::from_str(it).ok());
            assert_eq!(compare(&"words", expected, found).is_ok(), is_same, "{found:?}");
        }
    }
}
