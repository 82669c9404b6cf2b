//! What every JSON document about odds has around its body.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

const FORMAT: u64 = 1;

/// Writes `{"format": 1, name: body, "errors": errors}`, less `errors` if there are none. The name
/// is `comparison`, `sweep` or, for a [`Tally`](super::Tally), `test`.
///
/// # Errors
///
/// Those of the writer.
pub fn write_document(
    out: &mut impl Write,
    name: &str,
    body: &impl Serialize,
    errors: &[impl Serialize],
) -> io::Result<()> {
    write_with_errors(out, name, body, &RefCell::new(errors.iter().collect()))
}

/// Likewise for a body that is produced as it is written, and may add to the errors meanwhile.
pub(super) fn write_with_errors<E: Serialize>(
    out: &mut impl Write,
    name: &str,
    body: impl Serialize,
    errors: &RefCell<Vec<E>>,
) -> io::Result<()> {
    crate::text::write_json(out, &Document { format: FORMAT, body: [(name, body)].into(), errors })
}

#[derive(Serialize)]
struct Document<'a, B, E> {
    format: u64,
    /// One entry, since its name differs from one document to another.
    #[serde(flatten)]
    body: BTreeMap<&'a str, B>,
    #[serde(skip_serializing_if = "are_none")]
    errors: &'a RefCell<Vec<E>>,
}

fn are_none<E>(errors: &RefCell<Vec<E>>) -> bool {
    errors.borrow().is_empty()
}
