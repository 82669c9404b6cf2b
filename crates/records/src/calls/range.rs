//! A stretch of a session's calls, and writing it as a log.

use std::io::{self, Write};
use std::iter;

use evenhand_caller::{Call, Game, OwnedCall, Session};
use serde::Serialize;

use super::names::to_cell;
use super::{ErrorKind, Name, Result};
use crate::text::{Destination, Streamed, TableWriter, streamed, write_json};

/// Some of a session's calls. They are made as they are taken, so there may be any number.
///
/// ```
/// use evenhand_caller::{Format, Session};
/// use evenhand_records::calls::{CallRange, Name};
/// use evenhand_records::text::Destination;
///
/// let session = Session::new(["A", "B", "C", "D"].map(Name::from).into(), Format::Relay, 0)?;
/// let mut log = Vec::new();
/// CallRange::new(session, 4, 1)?.write_csv(&mut log, Destination::File)?;
/// assert_eq!(log, b"index,caller,receiver,round_start\r\n4,D,B,true\r\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CallRange {
    game: Game<Name>,
    left: u64,
    is_cut_short: bool,
}

impl CallRange {
    /// The `count` calls from call `from`, or as many as the session has. The first call is 1.
    ///
    /// # Errors
    ///
    /// Call `from` is too far to reach.
    pub fn new(session: Session<Name>, from: u64, count: u64) -> Result<Self> {
        let after = from.saturating_sub(1);
        let left = count.min(session.calls_end_after().unwrap_or(u64::MAX).saturating_sub(after));
        let mut game = Game::new(session);
        if left > 0 {
            game.seek(after).map_err(|cause| ErrorKind::Start { from, cause })?;
        }
        Ok(Self { game, left, is_cut_short: left < count })
    }

    /// Makes the next call, if any is left.
    #[inline]
    pub fn next_call(&mut self) -> Option<Call<'_, Name>> {
        self.left = self.left.checked_sub(1)?;
        self.game.next_call()
    }

    /// The index of the last call, if there is any.
    pub fn last_index(&self) -> u64 {
        self.game.index() + self.left
    }

    /// If there are fewer calls than were asked for, a sentence that says why.
    pub fn why_cut_short(&self) -> Option<String> {
        let (session, format) = (self.game.session(), self.game.session().format());
        self.is_cut_short.then(|| match (format.floor(), session.calls_end_after()) {
            (None, _) => format!("the {format} format has no calls"),
            (Some(floor), Some(last)) => format!(
                "the calls end after call {last}, where a change leaves the roster below the floor \
                 of the {format} format, which is {floor} players"
            ),
            (Some(_), None) => format!("the calls end after call {}, the highest index", u64::MAX),
        })
    }

    /// Writes the calls that are left as a table of `index,caller,receiver,round_start`.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_csv(&mut self, out: impl Write, destination: Destination) -> io::Result<()> {
        let mut table = CallTable::new(out, destination)?;
        while let Some(call) = self.next_call() {
            table.row(call)?;
        }
        table.0.flush()
    }

    /// Writes the session and the calls that are left as `{"session", "calls"}`.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_json(&mut self, mut out: impl Write) -> io::Result<()> {
        let session = self.game.session().clone();
        let calls = streamed(iter::from_fn(|| self.next_call().map(Call::into_owned)));
        write_json(&mut out, &JsonLog { session, calls })
    }
}

/// A CSV log.
pub(super) struct CallTable<W: Write>(pub(super) TableWriter<W>);

impl<W: Write> CallTable<W> {
    pub(super) fn new(out: W, destination: Destination) -> io::Result<Self> {
        TableWriter::new(out, &["index", "caller", "receiver", "round_start"], destination)
            .map(Self)
    }

    pub(super) fn row(&mut self, call: Call<'_, Name>) -> io::Result<()> {
        let caller = to_cell(call.caller().map_or("", |name| name));
        let round_start = if call.round_start() { "true" } else { "false" };
        let mut digits = itoa::Buffer::new();
        self.0.row(&[digits.format(call.index()), &caller, &to_cell(call.receiver()), round_start])
    }
}

#[derive(Serialize)]
struct JsonLog<'a> {
    session: Session<Name>,
    calls: Streamed<'a, OwnedCall<Name>>,
}
