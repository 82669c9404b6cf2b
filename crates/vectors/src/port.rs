//! Deliberately wrong ports: plain, slow renderings of both contracts, with a switch for each bug.
//! They give each case its flags, and name the bug behind a difference.

mod caller;
mod dice;
mod pools;
mod streams;

use std::borrow::Cow;

pub(crate) use self::caller::{Bag, Call, Id};
pub(crate) use self::dice::{PlainRoll, Thrown};
pub(crate) use self::pools::throw_pools;
pub(crate) use self::streams::DiceStream;
use crate::Bug;

/// The sets of one or more of a generator's three shifts.
const SHIFT_SETS: u8 = 7;

/// A port with one bug, or by default with none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Port {
    bug: Option<Bug>,
    /// Which way of making the mistake. The commonest is 0.
    variant: u8,
}

impl Port {
    pub fn with(bug: Bug) -> Self {
        Self { bug: Some(bug), variant: 0 }
    }

    /// Every way that we know of making a mistake.
    pub fn variants(bug: Bug) -> impl Iterator<Item = Self> {
        let variants = match bug {
            Bug::SignedShift => 2 * SHIFT_SETS,
            Bug::AscendingShuffle => 4,
            Bug::SwapNotRotate | Bug::FloatMultiply | Bug::QueueRebuilt | Bug::PlusForOr => 2,
            _ => 1,
        };
        (0..variants).map(move |variant| Self { bug: Some(bug), variant })
    }

    pub fn has(self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    pub fn signs_its_output(self) -> bool {
        self.has(Bug::SignedOutput) || self.has(Bug::SignedShift) && self.variant >= SHIFT_SETS
    }

    /// The text that our parser must be given, to read notation as this port does.
    pub fn misread(self, text: &str) -> Cow<'_, str> {
        match self.bug {
            Some(Bug::LowercasedText) => text.to_lowercase().into(),
            Some(Bug::AsciiSpaceOnly) => {
                let is_space = |c: char| c > '\u{85}' && c.is_whitespace() || c == '\u{FEFF}';
                text.replace(is_space, "\u{FFFD}").into()
            }
            _ => text.into(),
        }
    }
}
