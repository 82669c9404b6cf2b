//! A report that outlives its session.

use alloc::vec::Vec;

use super::{Cause, Difference, Field, Report, Tally};
use crate::{Call, OwnedCall};

/// A [`Report`] that owns its ids, so that it can be returned, stored or sent to another thread.
///
/// ```
/// use evenhand_caller::{Audit, Entry, Error, Format, OwnedReport, Session};
///
/// fn audit(log: &[char]) -> Result<OwnedReport<char>, Error> {
///     let session = Session::new(vec!['A', 'B', 'C', 'D'], Format::Relay, 0)?;
///     let mut audit = Audit::new(&session, 0)?;
///     for receiver in log {
///         audit.check(Entry::new(receiver));
///     }
///     Ok(audit.finish().into_owned())
/// }
///
/// assert_eq!(audit(&['B', 'D', 'A'])?.checked(), 3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnedReport<P> {
    checked: u64,
    first_difference: Option<OwnedDifference<P>>,
    tallies: Vec<OwnedTally<P>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct OwnedDifference<P> {
    index: u64,
    expected: Option<OwnedCall<P>>,
    field: Option<Field>,
    cause: Option<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct OwnedTally<P> {
    player: P,
    as_caller: u64,
    as_receiver: u64,
    longest_wait: u64,
}

impl<P: Clone> Report<'_, P> {
    /// The same report with its ids cloned, so that it no longer borrows the session.
    pub fn into_owned(self) -> OwnedReport<P> {
        let difference = |Difference { index, expected, field, cause }| OwnedDifference {
            index,
            expected: expected.map(Call::into_owned),
            field,
            cause,
        };
        let tally = |Tally { player, as_caller, as_receiver, longest_wait }| OwnedTally {
            player: P::clone(player),
            as_caller,
            as_receiver,
            longest_wait,
        };
        OwnedReport {
            checked: self.checked,
            first_difference: self.first_difference.map(difference),
            tallies: self.tallies.into_iter().map(tally).collect(),
        }
    }
}

impl<P> OwnedReport<P> {
    /// As [`Report::checked`].
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// As [`Report::first_difference`].
    pub fn first_difference(&self) -> Option<Difference<'_, P>> {
        let &OwnedDifference { index, ref expected, field, cause } =
            self.first_difference.as_ref()?;
        Some(Difference {
            index,
            expected: expected.as_ref().map(OwnedCall::as_call),
            field,
            cause,
        })
    }

    /// As [`Report::tallies`].
    pub fn tallies(&self) -> impl ExactSizeIterator<Item = Tally<'_, P>> {
        self.tallies.iter().map(
            |&OwnedTally { ref player, as_caller, as_receiver, longest_wait }| Tally {
                player,
                as_caller,
                as_receiver,
                longest_wait,
            },
        )
    }
}
