//! The hash of a list of texts (`docs/ledger.md`, Hashes).

use std::fmt::{Display, Write};

use sha2::{Digest, Sha256};

use crate::hex::spelled_in_hex;

/// The hash of an opening or an ask, or the seed of a draw. As text it is 64 lower-case
/// hexadecimal digits.
///
/// ```
/// use evenhand_ledger::Hash;
///
/// assert!("ab".repeat(32).parse::<Hash>().is_ok());
/// assert!("AB".repeat(32).parse::<Hash>().is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", inline))]
pub struct Hash(pub(crate) [u8; 32]);

spelled_in_hex!(Hash, 32, "a hash");

impl Hash {
    /// The plain SHA-256 of the parts, one after another.
    pub(crate) fn of_bytes(parts: &[&[u8]]) -> Self {
        Self(parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize().into())
    }
}

/// Works out `H(t1, …, tn)`, a text at a time.
pub(crate) struct Hasher {
    digest: Sha256,
    text: String,
    length: String,
}

impl Hasher {
    pub fn new(first: &str) -> Self {
        let text = String::with_capacity(128);
        Self { digest: Sha256::new(), text, length: String::new() }.with(first)
    }

    pub fn with(mut self, value: impl Display) -> Self {
        self.text.clear();
        self.length.clear();
        write!(self.text, "{value}")
            .and_then(|()| write!(self.length, "{}", self.text.len()))
            .expect("a string takes any text");
        for part in [&self.length, ":", &self.text, ","] {
            self.digest.update(part);
        }
        self
    }

    /// `None` is hashed as a text of no length.
    pub fn with_optional(self, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(value),
            None => self.with(""),
        }
    }

    pub fn with_each(self, values: impl IntoIterator<Item = impl Display>) -> Self {
        values.into_iter().fold(self, Self::with)
    }

    pub fn finish(self) -> Hash {
        Hash(self.digest.finalize().into())
    }
}
