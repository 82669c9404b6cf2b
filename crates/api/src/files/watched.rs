//! Progress through a file that is in memory, or through the signatures of a ledger.

use std::io::{self, Read};
use std::ops::ControlFlow;

/// Is told the share of some work that is done, from 0 to 1, and can stop the work.
pub type Progress<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// Passes on the progress of a ledger's check, as a share.
pub fn ledger_progress(
    progress: Progress<'_>,
) -> impl FnMut(evenhand_ledger::Progress) -> ControlFlow<()> {
    |at| progress(at.done as f64 / at.total.max(1) as f64)
}

/// Bytes that report how far they have been read. Reading fails once it is told to stop.
#[allow(missing_debug_implementations)]
pub struct Watched<'a> {
    unread: &'a [u8],
    length: usize,
    progress: Progress<'a>,
}

impl<'a> Watched<'a> {
    /// Starts at the first byte.
    pub fn new(bytes: &'a [u8], progress: Progress<'a>) -> Self {
        Self { unread: bytes, length: bytes.len(), progress }
    }
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let share = 1.0 - self.unread.len() as f64 / self.length.max(1) as f64;
        match (self.progress)(share) {
            ControlFlow::Continue(()) => self.unread.read(buffer),
            ControlFlow::Break(()) => Err(io::Error::other("the work was stopped")),
        }
    }
}
