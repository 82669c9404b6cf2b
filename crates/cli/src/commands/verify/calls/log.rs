//! A log of calls in either form, and one record of it.

use std::borrow::Cow;
use std::io::BufRead;

use anyhow::{Context, Result, bail};
use evenhand_caller::{Entry, Session};
use serde::{Deserialize, Serialize};

use super::csv_log::CsvLog;
use super::json_log::JsonLog;
use super::names::Names;
use crate::input;
use crate::input::json_stream::stated;

pub const RECORD_LIMIT_MIB: usize = 1;

/// Whether to read another record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Stop,
}

pub enum Log {
    Csv(Box<CsvLog>),
    Json(Box<JsonLog>),
}

impl Log {
    /// Reads up to the first record. With `needs_session`, a JSON log's is found wherever it is.
    pub fn open(source: impl BufRead + 'static, needs_session: bool) -> Result<Self> {
        Ok(match input::peek(source)? {
            (Some(b'{'), source) => {
                Self::Json(JsonLog::open(Box::new(source), needs_session)?.into())
            }
            (None, _) => bail!("the log is empty"),
            (_, source) => {
                let log = CsvLog::open(Box::new(source));
                Self::Csv(log.context("read as CSV, since it does not start with `{`")?.into())
            }
        })
    }

    pub fn is_csv(&self) -> bool {
        matches!(self, Self::Csv(_))
    }

    /// A note, if the callers may stand in a column that is not read.
    pub fn unchecked_callers(&self) -> Option<String> {
        match self {
            Self::Csv(log) => log.unchecked_callers(),
            Self::Json(_) => None,
        }
    }

    /// The log's own session, if one has been read.
    pub fn session(&self) -> Option<&Session<String>> {
        match self {
            Self::Csv(_) => None,
            Self::Json(log) => log.session(),
        }
    }

    /// Hands over each record with its line.
    pub fn read(&mut self, take: impl FnMut(u64, Record<'_>) -> Result<Flow>) -> Result<()> {
        match self {
            Self::Csv(log) => log.read(take),
            Self::Json(log) => log.read(take),
        }
    }
}

/// One call as the log has it. What it leaves out is `None`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a call")]
pub struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    /// `Some(None)` says that the device called.
    #[serde(alias = "Caller")]
    #[serde(borrow, default, deserialize_with = "stated", skip_serializing_if = "Option::is_none")]
    pub caller: Option<Option<Name<'a>>>,
    #[serde(borrow, alias = "Receiver")]
    pub receiver: Name<'a>,
    #[serde(alias = "round_start", skip_serializing_if = "Option::is_none")]
    pub round_start: Option<bool>,
}

/// serde borrows a `Cow` only where it is a whole field.
#[derive(Debug, Serialize, Deserialize)]
pub struct Name<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl Record<'_> {
    /// The record with each name as the roster spells it. An unknown name stays as it is.
    pub fn entry<'a>(&'a self, names: &'a Names<'_>) -> Result<Entry<&'a str>> {
        let spell = |name: &'a Name<'_>| anyhow::Ok(names.player(&name.0)?.unwrap_or(&name.0));
        let mut entry = Entry::new(spell(&self.receiver)?);
        if let Some(caller) = &self.caller {
            entry = entry.with_caller(caller.as_ref().map(spell).transpose()?);
        }
        if let Some(index) = self.index {
            entry = entry.with_index(index);
        }
        if let Some(round_start) = self.round_start {
            entry = entry.with_round_start(round_start);
        }
        Ok(entry)
    }

    pub fn unknown_name(&self, names: &Names<'_>) -> Option<String> {
        let mut stated = [&self.receiver].into_iter().chain(self.caller.iter().flatten());
        stated
            .find(|name| matches!(names.player(&name.0), Ok(None)))
            .map(|name| name.0.trim().to_owned())
    }

    pub fn into_owned(self) -> Record<'static> {
        let own = |name: Name<'_>| Name(Cow::Owned(name.0.into_owned()));
        let Self { index, caller, receiver, round_start } = self;
        Record {
            index,
            caller: caller.map(|caller| caller.map(own)),
            receiver: own(receiver),
            round_start,
        }
    }
}
