//! The options that declare a session, which `call` and `verify calls` share.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use evenhand_caller::{Change, Format, Session};

use super::roster;
use crate::input;

pub const SESSION_LIMIT_MIB: usize = 64;

#[derive(Debug, clap::Args)]
pub struct SessionArgs {
    /// The roster, in order
    #[arg(long, value_name = "A,B,C,D", value_delimiter = ',', allow_hyphen_values = true)]
    players: Option<Vec<String>>,
    /// A file with the roster, a name a line
    #[arg(long, value_name = "FILE", conflicts_with = "players")]
    roster: Option<PathBuf>,
    /// From 0 to 4294967295; a negative 32-bit number means the same bits
    #[arg(short, long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// Who calls: the players in turn, the device, or nobody [default: relay]
    #[arg(long, ignore_case = true, value_parser = format())]
    format: Option<Format>,
    /// The length of a turn in a relay [default: one call for each other player]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    calls_per_caller: Option<u64>,
    /// A session file, which holds all of the above and the roster changes
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["players", "roster", "format", "calls_per_caller"])]
    session: Option<PathBuf>,
}

fn seed(text: &str) -> Result<u32, &'static str> {
    let seed = text.parse().or_else(|_| text.parse().map(i32::cast_unsigned));
    seed.map_err(|_| "a seed is a whole number from -2147483648 to 4294967295")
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
        self.roster.iter().chain(&self.session).any(|path| input::is_stdin(path))
    }

    /// Reads the files that the options name.
    pub fn read(self) -> Result<Declaration> {
        let players = match (&self.players, &self.roster, &self.session) {
            (Some(names), ..) => Players::Roster(roster::from_list(names)?),
            (_, Some(path), _) => Players::Roster(roster::from_file(path)?),
            (.., Some(path)) => Players::Session(read_session(path)?),
            _ => Players::Unknown,
        };
        let Self { seed, format, calls_per_caller, .. } = self;
        Ok(Declaration { players, seed, format, calls_per_caller })
    }
}

fn read_session(path: &Path) -> Result<Session<String>> {
    let text = input::read_to_string(path, SESSION_LIMIT_MIB as u64)?;
    let session = serde_json::from_str(&text).map_err(anyhow::Error::from).and_then(playable);
    session.with_context(|| format!("{} is not a usable session", input::name(path)))
}

/// What the command line says of a session, which may be only a part.
#[derive(Debug)]
pub struct Declaration {
    players: Players,
    seed: Option<u32>,
    format: Option<Format>,
    calls_per_caller: Option<u64>,
}

#[derive(Debug)]
enum Players {
    Unknown,
    Roster(Vec<String>),
    Session(Session<String>),
}

impl Declaration {
    pub fn has_players(&self) -> bool {
        !matches!(self.players, Players::Unknown)
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some() || matches!(self.players, Players::Session(_))
    }

    /// Takes from a log's own session what the command line leaves out. A roster on the command
    /// line stands for the whole game, so that a log cannot excuse itself with a change or an
    /// override that nobody declared.
    pub fn complete_from(&mut self, logged: &Session<String>) -> Result<()> {
        if !self.has_seed() {
            self.seed = Some(logged.seed());
        }
        if !self.has_players() {
            let format = self.format.take().unwrap_or(logged.format());
            let mut session = Session::new(logged.players().to_vec(), format, logged.seed())?;
            for change in logged.changes() {
                session.push_change(change.after(), change.players().to_vec())?;
            }
            if format == logged.format() {
                self.calls_per_caller = self.calls_per_caller.or(logged.calls_per_caller());
            }
            self.players = Players::Session(playable(session).context("the log's session")?);
        }
        Ok(())
    }

    /// The session, with the seed of `missing_seed` if none was declared.
    pub fn into_session(
        self,
        missing_seed: impl FnOnce() -> Result<u32>,
    ) -> Result<Session<String>> {
        let session = match self.players {
            Players::Unknown => bail!("no players: pass --players, --roster or --session"),
            Players::Roster(players) => {
                let seed = self.seed.map_or_else(missing_seed, Ok)?;
                playable(Session::new(players, self.format.unwrap_or_default(), seed)?)?
            }
            Players::Session(session) => match self.seed {
                Some(seed) => session.with_seed(seed),
                None => session,
            },
        };
        match self.calls_per_caller {
            Some(calls) => session.with_calls_per_caller(calls).context("--calls-per-caller"),
            None => Ok(session),
        }
    }
}

/// The starting roster, and then that of each change.
pub fn rosters(session: &Session<String>) -> impl Iterator<Item = &[String]> {
    iter::once(session.players()).chain(session.changes().iter().map(Change::players))
}

fn playable(session: Session<String>) -> Result<Session<String>> {
    let (format, players) = (session.format(), session.players().len());
    let floor = format.floor().unwrap_or(0);
    ensure!(
        players >= floor,
        "the roster is below the floor: the {format} format needs at least {floor} players, and it \
         has {players}"
    );
    for (change, names) in rosters(&session).enumerate() {
        for (place, name) in (1..).zip(names) {
            roster::check_name(name).with_context(|| match change {
                0 => format!("place {place}"),
                _ => format!("change {change}, place {place}"),
            })?;
        }
    }
    Ok(session)
}
