//! What a saved circle tells of itself, with public fields.

use evenhand_caller::{OwnedCall, Session};
use evenhand_records::calls::{self, Name, SavedCircle, Standing};
use serde::Serialize;

/// What one `next` did. See [`calls::Step`] for each field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Step {
    pub date: Option<String>,
    pub away: Vec<Name>,
    pub calls: Vec<OwnedCall<Name>>,
    pub passed_over: Vec<OwnedCall<Name>>,
}

impl From<&calls::Step> for Step {
    fn from(step: &calls::Step) -> Self {
        Self {
            date: step.date().map(str::to_owned),
            away: step.away().to_vec(),
            calls: step.calls().cloned().collect(),
            passed_over: step.passed_over().cloned().collect(),
        }
    }
}

/// Where a saved circle stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CircleState {
    /// All that decides its calls.
    pub session: Session<Name>,
    /// Its roster, and everyone's turns.
    #[serde(flatten)]
    pub standing: Standing,
    /// Each `next` so far.
    pub steps: Vec<Step>,
    /// Whether there is anything to undo.
    pub can_undo: bool,
}

impl CircleState {
    /// The state of a circle.
    pub fn of(circle: &SavedCircle) -> Self {
        Self {
            session: circle.session().clone(),
            standing: circle.standing(),
            steps: circle.steps().iter().map(Step::from).collect(),
            can_undo: circle.can_undo(),
        }
    }
}
