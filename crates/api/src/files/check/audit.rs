//! The audit of a file whose sort is known. The command's `verify` and [`check`](super::check) both
//! run it.

use std::io::{Read, Seek, Write};
use std::ops::ControlFlow;

use evenhand_ledger::{self as ledger, Standing};
use evenhand_records::text::{ReadError, decoded, read_text};
use evenhand_records::{calls, rolls};
use evenhand_vectors as vectors;
use serde::Serialize;

const VECTORS_LIMIT_MIB: usize = 32;

/// Which audit to run, with what was declared outside the file.
#[derive(Debug)]
pub enum Audit {
    /// That of an export of rolls.
    Rolls(rolls::AuditOptions),
    /// That of a log of calls, or of a saved circle.
    Calls {
        /// The seed, the roster and the rest, as far as they are known.
        declared: Box<calls::Declaration>,
        /// The call with which the log starts.
        from: u64,
    },
    /// That of a ledger, against a published hash if there is one.
    Ledger(Option<ledger::Hash>),
    /// That of a port's vectors.
    Vectors,
}

/// The sort of a file, and the findings of its audit as the command's `--json` has them.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "sort", content = "report", rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Report {
    /// An export of rolls.
    Rolls(Box<rolls::Verdict>),
    /// A log of calls.
    Calls(Box<calls::Verdict>),
    /// A saved circle.
    Circle(Box<calls::Verdict>),
    /// A ledger.
    Ledger(
        #[cfg_attr(feature = "schema", schemars(with = "ledger::Verdict"))]
        Box<ledger::LazyVerdict>,
    ),
    /// A ledger as it was posted, with prose around its lines.
    #[serde(rename = "ledger")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Post(Box<ledger::Verdict>),
    /// A port's vectors.
    Vectors(vectors::Report),
}

/// A verdict in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Outcome {
    /// The file agrees with a seed or a hash that was declared outside it.
    Ok,
    /// The file agrees with itself.
    Consistent,
    /// Nothing in the file is false, but no seed or hash covers some of it. This is no pass.
    Unconfirmed,
    /// A ledger has no fault, but some of its asks lack a share.
    Waiting,
    /// The file does not pass.
    Differs,
}

impl Audit {
    /// Audits a file. Calls that must wait for their session are kept in `spool`, and `signatures` is
    /// told how far a ledger's have been checked.
    ///
    /// The error is [`Error`](crate::Error), or a type of the host's that keeps each reader's own.
    pub fn run<E>(
        self,
        file: impl Read,
        spool: impl Read + Write + Seek,
        signatures: impl FnMut(ledger::Progress) -> ControlFlow<()>,
    ) -> Result<Report, E>
    where
        E: From<ReadError> + From<rolls::AuditError> + From<calls::Error>,
        E: From<ledger::Error> + From<vectors::FileError>,
    {
        Ok(match self {
            Self::Rolls(options) => Report::Rolls(rolls::audit(file, &options)?.into()),
            Self::Calls { declared, from } => {
                Report::Calls(calls::verify_with_spool(file, *declared, from, spool)?.into())
            }
            Self::Ledger(published) => {
                let text = read_text(file, ledger::limits::TEXT_MIB)?;
                Report::Ledger(ledger::verify_lazily(text, published, signatures)?.into())
            }
            Self::Vectors => {
                // `decoded` refuses a key, which a difference would quote.
                let text = read_text(decoded(file), VECTORS_LIMIT_MIB)?;
                Report::Vectors(vectors::check(&text)?)
            }
        })
    }
}

impl Report {
    /// The findings in a word.
    pub fn outcome(&self) -> Outcome {
        let of = |passes, is_declared| match (passes, is_declared) {
            (true, true) => Outcome::Ok,
            (true, false) => Outcome::Consistent,
            (false, _) => Outcome::Differs,
        };
        match self {
            Self::Rolls(it) if !it.ok && !it.is_refuted() => Outcome::Unconfirmed,
            Self::Rolls(it) => of(it.ok, !it.consistency_only),
            Self::Calls(it) | Self::Circle(it) => of(it.ok, it.is_seed_declared()),
            Self::Ledger(it) => it.standing().into(),
            Self::Post(it) => it.standing().into(),
            Self::Vectors(it) => of(it.ok(), true),
        }
    }
}

impl Outcome {
    /// Whether all of the file was checked, and agrees.
    pub fn passes(self) -> bool {
        matches!(self, Self::Ok | Self::Consistent)
    }
}

impl From<Standing> for Outcome {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::Ok => Self::Ok,
            Standing::Consistent => Self::Consistent,
            Standing::Unconfirmed => Self::Unconfirmed,
            Standing::Waiting => Self::Waiting,
            Standing::NotVerified => Self::Differs,
        }
    }
}
