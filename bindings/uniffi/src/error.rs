//! The shared error, as the cases that Swift throws and that Kotlin makes its exceptions from.

use evenhand_api::{Error as ThrownError, ErrorKind};

use crate::types::Count;

// An error that UniFFI generates has its fields' dump for a message. Behind a custom type, each
// language gives it the real one.
uniffi::custom_type!(
    /// What evenhand throws.
    ThrownError, EvenhandError, {
        remote,
        lower: |error| error.into(),
        try_lift: |error| Err(uniffi::deps::anyhow::anyhow!("an error is never an argument: {error:?}")),
    }
);

/// Why something was refused. Whatever was refused has changed nothing.
#[derive(Debug, uniffi::Enum)]
pub enum EvenhandError {
    /// The text is not dice notation, breaks one of its rules, or passes a limit.
    Notation { refusal: NotationRefusal },
    /// A hold does not fit its dice.
    Hold { message: String },
    /// Even approximate odds would take too long or too much memory. The dice can still be thrown.
    Odds { message: String },
    /// A session, a roster or a seek cannot be used.
    Circle { message: String },
    /// Another argument is of the wrong shape or size.
    Argument { message: String },
    /// The system has no working random generator.
    System { message: String },
}

/// The particulars of refused notation.
#[derive(Debug, uniffi::Record)]
pub struct NotationRefusal {
    /// The part at fault and the reason, in one line.
    message: String,
    /// Korokoro's name for the problem, such as `keep`.
    problem: String,
    /// The text at fault.
    part: String,
    /// Where that text starts, in UTF-16 code units.
    start: Count,
    /// Where it ends. This equals `start` where something is missing.
    end: Count,
    /// Advice, where the intent is plain.
    hint: Option<String>,
    /// The whole texts that the hint suggests instead.
    suggestions: Vec<String>,
}

impl From<ThrownError> for EvenhandError {
    fn from(ThrownError { kind, message, notation, .. }: ThrownError) -> Self {
        match (notation, kind) {
            (Some(refusal), _) => Self::Notation {
                refusal: NotationRefusal {
                    message,
                    problem: refusal.problem.to_owned(),
                    part: refusal.part,
                    start: refusal.span.start,
                    end: refusal.span.end,
                    hint: refusal.hint,
                    suggestions: refusal.suggestions,
                },
            },
            (None, ErrorKind::Hold) => Self::Hold { message },
            (None, ErrorKind::Odds) => Self::Odds { message },
            (None, ErrorKind::Circle) => Self::Circle { message },
            (None, ErrorKind::System) => Self::System { message },
            (None, _) => Self::Argument { message },
        }
    }
}
