//! The options that declare a session, which `call`, `circle new` and `verify calls` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use evenhand_caller::{Format, Session};
use evenhand_records::calls::{Declaration, Error, ErrorKind, Name, Players, parse_seed};

use crate::input;
use crate::roster::RosterArgs;

#[derive(Debug, clap::Args)]
pub struct SessionArgs {
    #[command(flatten)]
    roster: RosterArgs,
    /// From 0 to 4294967295; a negative 32-bit number means the same bits
    #[arg(short, long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// Who calls: the players in turn, the device, or nobody [default: relay]
    #[arg(long, ignore_case = true, value_parser = format())]
    format: Option<Format>,
    /// The length of a turn in a relay [default: one call for each other player]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    calls_per_caller: Option<u64>,
    /// A session file, a JSON log or a saved circle, for all of the above and the roster changes
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["players", "roster", "column", "tickets", "skip", "keep", "format", "calls_per_caller"])]
    session: Option<PathBuf>,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["relay", "call", "free"]).try_map(|name| name.parse::<Format>())
}

pub fn call_number(text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("calls are numbered from 1 to {}", u64::MAX))
}

impl SessionArgs {
    pub fn reads_stdin(&self) -> bool {
        self.roster.reads_stdin() || self.session.as_deref().is_some_and(input::is_stdin)
    }

    /// Forgets the session file if it is this very file, which cannot vouch for itself.
    pub fn forget_session_at(&mut self, file: &Path) {
        self.session.take_if(|session| same_file::is_same_file(session, file).unwrap_or(false));
    }

    /// Reads the files that the options name.
    pub fn read(self) -> Result<Declaration> {
        let players = match &self.session {
            Some(path) => Some(read_session(path)?),
            None => self.roster.read_names()?.map(Players::Roster),
        };
        let Self { seed, format, calls_per_caller, .. } = self;
        Ok(Declaration { players, seed, format, calls_per_caller })
    }

    /// The session, and whether its seed was drawn from the system because none was given.
    pub fn read_or_draw_seed(self) -> Result<(Session<Name>, bool)> {
        let mut declared = self.read()?;
        let is_drawn = !declared.has_seed();
        if is_drawn {
            declared.seed = Some(getrandom::u32().context("the system gave no seed; pass --seed")?);
        }
        Ok((declared.into_session().map_err(with_options)?, is_drawn))
    }
}

fn read_session(path: &Path) -> Result<Players> {
    Players::read(input::open_bytes(path)?)
        .with_context(|| format!("{} is not a usable session", input::name(path)))
}

/// The error, with the options that would mend it.
pub fn with_options(error: Error) -> anyhow::Error {
    option_error(&error).unwrap_or_else(|| error.into())
}

/// The error in terms of the options, if it lies in them and not in a file.
pub fn option_error(error: &Error) -> Option<anyhow::Error> {
    Some(match error.kind() {
        ErrorKind::NoPlayers => anyhow!("{error}: pass --players, --roster or --session"),
        ErrorKind::NoSeed => anyhow!("{error}: pass the one declared before play, with --seed"),
        ErrorKind::Override(_) => anyhow!("--calls-per-caller: {error}"),
        ErrorKind::Start { from, .. } => anyhow!("--from {from}: {error}"),
        _ => return None,
    })
}
