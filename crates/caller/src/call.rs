//! One call, as the circle hands it out.

/// One call, which borrows its ids from the roster.
///
/// With the `serde` feature it is written as `{"index", "caller", "receiver", "roundStart"}`.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
pub struct Call<'a, P> {
    pub(crate) index: u64,
    pub(crate) caller: Option<&'a P>,
    pub(crate) receiver: &'a P,
    pub(crate) round_start: bool,
}

impl<'a, P> Call<'a, P> {
    /// Which call this is. The first is 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The player who calls, or `None` where the device does.
    pub fn caller(&self) -> Option<&'a P> {
        self.caller
    }

    /// The player who is called.
    pub fn receiver(&self) -> &'a P {
        self.receiver
    }

    /// Whether the receiver is the first of a newly shuffled round.
    pub fn round_start(&self) -> bool {
        self.round_start
    }
}

impl<P: Clone> Call<'_, P> {
    /// The call with its ids cloned, so that it can be kept while the circle plays on.
    pub fn into_owned(self) -> OwnedCall<P> {
        let Self { index, caller, receiver, round_start } = self;
        OwnedCall { index, caller: caller.cloned(), receiver: receiver.clone(), round_start }
    }
}

// Deriving these would ask for `P: Copy`.
impl<P> Clone for Call<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Call<'_, P> {}

/// One call, which owns its ids.
///
/// With the `serde` feature it reads what a [`Call`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Call", rename_all = "camelCase"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OwnedCall<P> {
    /// Which call this is. The first is 1.
    pub index: u64,
    /// The player who calls, or `None` where the device does.
    pub caller: Option<P>,
    /// The player who is called.
    pub receiver: P,
    /// Whether the receiver is the first of a newly shuffled round.
    pub round_start: bool,
}

impl<P> OwnedCall<P> {
    /// The same call, with its ids borrowed.
    pub fn as_call(&self) -> Call<'_, P> {
        let Self { index, ref caller, ref receiver, round_start } = *self;
        Call { index, caller: caller.as_ref(), receiver, round_start }
    }
}
