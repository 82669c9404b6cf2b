//! One call as a log has it.

use std::borrow::Cow;

use evenhand_caller::OwnedCall;
use serde::Serialize;

use crate::calls::Name;

/// One call as a log has it, with its names as they are written. What it leaves out is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LoggedCall"))]
pub struct Record<'a> {
    /// Which call it says it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    /// Who called. `Some(None)` says that the device did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<Option<Cow<'a, str>>>,
    /// Who was called. It is empty if a row has no receiver.
    pub receiver: Cow<'a, str>,
    /// Whether the call opened a round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_start: Option<bool>,
    /// Whether a saved circle passed the call over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed_over: Option<bool>,
}

impl<'a> Record<'a> {
    pub(super) fn of(call: &'a OwnedCall<Name>) -> Self {
        Self {
            index: Some(call.index),
            caller: Some(call.caller.as_deref().map(Cow::Borrowed)),
            receiver: Cow::Borrowed(&call.receiver),
            round_start: Some(call.round_start),
            passed_over: None,
        }
    }

    pub(super) fn to_static(&self) -> Record<'static> {
        let own = |name: &Cow<'_, str>| Cow::Owned(name.to_string());
        let Self { index, ref caller, ref receiver, round_start, passed_over } = *self;
        let caller = caller.as_ref().map(|caller| caller.as_ref().map(own));
        Record { index, caller, receiver: own(receiver), round_start, passed_over }
    }
}
