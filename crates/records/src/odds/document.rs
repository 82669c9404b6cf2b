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

/// Writes a document whose body is produced as it is written, and may add to the errors meanwhile.
pub(super) fn write_with_errors<E: Serialize>(
    out: &mut impl Write,
    name: &str,
    body: impl Serialize,
    errors: &RefCell<Vec<E>>,
) -> io::Result<()> {
    let body = Fields::from([(name, body)]);
    crate::text::write_json(out, &Document { format: FORMAT, body, errors })
}

/// Fields whose names differ from one document to another.
pub(super) type Fields<'a, B> = BTreeMap<&'a str, B>;

/// Writes a document that has the body's own fields.
pub(super) fn write_fields(
    out: &mut impl Write,
    body: &impl Serialize,
    errors: &[impl Serialize],
) -> io::Result<()> {
    let errors = &RefCell::new(errors.iter().collect());
    crate::text::write_json(out, &Document { format: FORMAT, body, errors })
}

#[derive(Serialize)]
struct Document<'a, B, E> {
    format: u64,
    #[serde(flatten)]
    body: B,
    #[serde(skip_serializing_if = "are_none")]
    errors: &'a RefCell<Vec<E>>,
}

fn are_none<E>(errors: &RefCell<Vec<E>>) -> bool {
    errors.borrow().is_empty()
}
