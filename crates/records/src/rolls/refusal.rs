//! An input that was refused, as data.

use std::fmt::{self, Display};

use evenhand_dice::NotationError;
use serde::Serialize;

use crate::text::printable;

/// Why an input was not thrown or answered. It is serialised as an entry of an export's `errors`,
/// and displayed as a message for people, with a caret under the part where there is one.
///
/// ```
/// use evenhand_dice::Dice;
/// use evenhand_records::rolls::Refusal;
///
/// let refusal = Refusal::of_notation("2d6k3", &"2d6k3".parse::<Dice>().unwrap_err());
/// assert_eq!((refusal.problem, &refusal.input[refusal.start..refusal.end]), ("keep", "k3"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Refusal {
    /// The text as it was given.
    pub input: String,
    /// The name of a [`Problem`](evenhand_dice::Problem), or of what else failed, such as `hold`.
    pub problem: &'static str,
    /// The part of the input that is to blame.
    pub part: String,
    /// The part and the reason, on one line.
    pub message: String,
    /// Where the part starts in `input`, in bytes.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// What was probably meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip)]
    annotated: String,
}

impl Refusal {
    /// The refusal of some notation.
    pub fn of_notation(input: &str, error: &NotationError) -> Self {
        Self {
            input: input.to_owned(),
            problem: error.kind().name(),
            part: error.part().to_owned(),
            message: error.to_string(),
            start: error.span().start,
            end: error.span().end,
            hint: error.hint().map(str::to_owned),
            annotated: error.annotated().to_string(),
        }
    }

    /// A refusal of an input as a whole: its hold or its odds, say.
    pub fn of_input(input: &str, problem: &'static str, reason: impl Display) -> Self {
        Self::with_message(input, problem, format!("“{}”: {reason}", printable(input)))
    }

    /// A refusal of a whole input, with a `message` that is shown as it is and so must be printable.
    pub fn with_message(input: &str, problem: &'static str, message: String) -> Self {
        Self {
            input: input.to_owned(),
            problem,
            part: input.to_owned(),
            annotated: message.clone(),
            message,
            start: 0,
            end: input.len(),
            hint: None,
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.annotated)
    }
}

impl std::error::Error for Refusal {}
