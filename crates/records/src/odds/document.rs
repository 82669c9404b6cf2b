//! What every JSON document about odds has around its body.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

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
    Document { name, body, errors: &RefCell::new(errors.iter().collect()) }.write(out)
}

pub(super) struct Document<'a, B, E> {
    pub name: &'a str,
    pub body: B,
    /// A body that is produced as it is written may add to these.
    pub errors: &'a RefCell<Vec<E>>,
}

impl<B: Serialize, E: Serialize> Document<'_, B, E> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        crate::text::write_json(out, self)
    }
}

impl<B: Serialize, E: Serialize> Serialize for Document<'_, B, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut document = serializer.serialize_map(None)?;
        document.serialize_entry("format", &FORMAT)?;
        document.serialize_entry(self.name, &self.body)?;
        if !self.errors.borrow().is_empty() {
            document.serialize_entry("errors", self.errors)?;
        }
        document.end()
    }
}
