//! A log written by `call --json`, with its two fields in either order.

use std::io::{BufWriter, Read, Seek};
use std::mem;

use anyhow::{Context, Result, ensure};
use evenhand_caller::Session;
use serde::de::IgnoredAny;

use super::log::{Flow, RECORD_LIMIT_MIB, Record};
use crate::commands::call::declaration::SESSION_LIMIT_MIB;
use crate::input::json_stream::JsonStream;

/// Calls set aside are kept in memory up to this size, and beyond it in a temporary file.
const SPOOL_MEMORY: usize = 4 << 20;

pub struct JsonLog {
    document: JsonStream<Box<dyn Read>>,
    at_first_field: bool,
    session: Option<Session<String>>,
    /// Lines and records that stood before the session that is needed to check them.
    set_aside: Option<JsonStream<tempfile::SpooledTempFile>>,
}

impl JsonLog {
    pub fn open(source: Box<dyn Read>, needs_session: bool) -> Result<Self> {
        let document = JsonStream::new(source);
        let mut log = Self { document, at_first_field: true, session: None, set_aside: None };
        log.document.expect(b'{')?;
        ensure!(log.read_to_calls()?, "this JSON has no `calls`, so it is not a log of calls");
        if needs_session && log.session.is_none() {
            log.set_calls_aside()?;
        }
        Ok(log)
    }

    pub fn session(&self) -> Option<&Session<String>> {
        self.session.as_ref()
    }

    pub fn read(&mut self, mut take: impl FnMut(u64, Record<'_>) -> Result<Flow>) -> Result<()> {
        let Some(spool) = &mut self.set_aside else { return self.read_calls_and_rest(take) };
        while !spool.is_finished()? {
            let (line, record) = spool.value(RECORD_LIMIT_MIB)?;
            if take(line, record)? == Flow::Stop {
                break;
            }
        }
        Ok(())
    }

    fn set_calls_aside(&mut self) -> Result<()> {
        const FAILED: &str = "cannot keep the calls in a temporary file until the session is read";
        let mut spool = BufWriter::with_capacity(1 << 16, tempfile::spooled_tempfile(SPOOL_MEMORY));
        self.read_calls_and_rest(|line, record| {
            serde_json::to_writer(&mut spool, &(line, record)).context(FAILED)?;
            Ok(Flow::Continue)
        })?;
        spool.rewind().context(FAILED)?;
        self.set_aside = Some(JsonStream::new(spool.into_parts().0));
        Ok(())
    }

    fn read_calls_and_rest(
        &mut self,
        mut take: impl FnMut(u64, Record<'_>) -> Result<Flow>,
    ) -> Result<()> {
        self.document.expect(b'[')?;
        let mut is_first = true;
        while self.document.has_item(mem::take(&mut is_first), b']')? {
            let line = self.document.next_line()?;
            if take(line, self.document.value(RECORD_LIMIT_MIB)?)? == Flow::Stop {
                return Ok(());
            }
        }
        // Calls that a reader would see and we would not must never pass.
        let has_more_calls = self.read_to_calls()?;
        let line = self.document.next_line()?;
        ensure!(!has_more_calls, "line {line}: `calls` is there twice");
        Ok(self.document.expect_end()?)
    }

    /// Reads fields up to the list of calls, and tells whether it came to one.
    fn read_to_calls(&mut self) -> Result<bool> {
        while let Some((line, field)) =
            self.document.next_field(mem::take(&mut self.at_first_field))?
        {
            match field.as_str() {
                "calls" => return Ok(true),
                "session" => {
                    ensure!(self.session.is_none(), "line {line}: `session` is there twice");
                    self.session = self.document.value(SESSION_LIMIT_MIB)?;
                }
                _ => _ = self.document.value::<IgnoredAny>(SESSION_LIMIT_MIB)?,
            }
        }
        Ok(false)
    }
}
