//! Calls, one at a time and in batches.

use std::collections::HashMap;
use std::iter;

use evenhand_caller::{Game, OwnedCall};

use crate::types::Integers;

pub type Call = OwnedCall<String>;

/// One call.
#[uniffi::remote(Record)]
pub struct Call {
    /// Which call this is. The first is 1.
    pub index: u64,
    /// The player who calls, or none where the device does.
    pub caller: Option<String>,
    /// The player who is called.
    pub receiver: String,
    /// Whether the receiver is the first of a newly shuffled round.
    pub round_start: bool,
}

/// A batch crosses packed, and each language makes its list of calls from that. Reading every id of
/// every call would leave a batch in Swift hardly quicker than single calls.
pub struct Calls(PackedCalls);

uniffi::custom_newtype!(
    /// Calls in the order made.
    Calls, PackedCalls
);

/// How a batch of calls crosses from Rust. An app has no use for it.
#[derive(Debug, uniffi::Record)]
pub struct PackedCalls {
    /// How many calls were made before these.
    after: u64,
    /// Each id in the batch, once.
    ids: Vec<String>,
    /// Three numbers a call: the caller's place in `ids` or −1, the receiver's place, and 1 if the
    /// call starts a round.
    numbers: Integers,
}

impl Calls {
    /// Makes the next `count` calls, or fewer if the calls end.
    pub fn next(game: &mut Game<String>, count: usize) -> Self {
        let (after, mut ids, mut places) = (game.index(), Vec::new(), HashMap::new());
        let mut place = |id: &String| {
            places.get(id).copied().unwrap_or_else(|| {
                let place = ids.len() as i64;
                places.insert(id.clone(), place);
                ids.push(id.clone());
                place
            })
        };
        let calls = iter::from_fn(|| {
            let call = game.next_call()?;
            let caller = call.caller().map_or(-1, &mut place);
            Some([caller, place(call.receiver()), call.round_start().into()])
        });
        let numbers = calls.take(count).flatten().collect();
        Self(PackedCalls { after, ids, numbers })
    }
}
