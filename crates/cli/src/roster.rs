//! The options that give a list of people, which every command that takes one shares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::ArgGroup;
use evenhand_records::calls::roster_of;
use evenhand_records::lists::{Error, ErrorKind, Options, Remedy, Tickets, names_of, read_list};
use evenhand_records::text::LineSet;

use crate::{input, terminal};

#[derive(Debug, clap::Args)]
#[command(group(ArgGroup::new("names")))]
pub struct RosterArgs {
    /// The names, in order
    #[arg(long, value_name = "A,B,C,D", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(group = "names", conflicts_with_all = ["column", "tickets", "skip", "keep"])]
    players: Option<Vec<String>>,
    /// A file with a name on each line, or a table with a heading over the names; - for standard input
    #[arg(long, value_name = "FILE", group = "names")]
    roster: Option<PathBuf>,
    /// The roster's column of names, by its heading or number; repeat it to join columns
    #[arg(long, value_name = "HEADING", requires = "roster")]
    column: Vec<String>,
    /// The roster's column of tickets, or none; whoever has 0 is left out [default in a draw: tickets or entries]
    #[arg(long, value_name = "HEADING", requires = "roster")]
    tickets: Option<String>,
    /// Lines of the roster to leave out, such as 2-3,9
    #[arg(long, value_name = "LINES", requires = "roster")]
    skip: Vec<LineSet>,
    /// Lines of the roster that are people, though they look like a heading, a title or a total
    #[arg(long, value_name = "LINES", requires = "roster")]
    keep: Vec<LineSet>,
}

pub struct Entrants {
    pub names: Vec<String>,
    pub tickets: Option<Vec<u64>>,
}

impl RosterArgs {
    pub fn reads_stdin(&self) -> bool {
        self.roster.as_deref().is_some_and(input::is_stdin)
    }

    /// The people for a draw, if any were given.
    pub fn read(&self) -> Result<Option<Entrants>> {
        let Some(names) = &self.players else { return self.read_roster(Tickets::Usual) };
        Ok(Some(Entrants { names: names_of(names).context("--players")?, tickets: None }))
    }

    /// The people for a circle. Their turns are equal, so tickets are read only on request.
    pub fn read_names(&self) -> Result<Option<Vec<String>>> {
        if let Some(names) = &self.players {
            // A game's ids may differ only in letter case, and its logs must still verify.
            let roster = roster_of(names).context("--players")?;
            if let Err(lookalike) = names_of(names) {
                terminal::note(format_args!("--players: {lookalike}; they count as two players"));
            }
            return Ok(Some(roster));
        }
        let entrants = self.read_roster(Tickets::Ignored)?;
        if entrants.as_ref().is_some_and(|entrants| entrants.tickets.is_some()) {
            terminal::note("tickets give no extra turns in a circle");
        }
        Ok(entrants.map(|entrants| entrants.names))
    }

    fn read_roster(&self, tickets: Tickets) -> Result<Option<Entrants>> {
        let options = Options {
            columns: self.column.clone(),
            tickets: self.tickets.clone().map_or(tickets, Tickets::Column),
            skip: self.skip.iter().collect(),
            keep: self.keep.iter().collect(),
        };
        self.roster.as_deref().map(|path| read_file(path, &options)).transpose()
    }
}

fn read_file(path: &Path, options: &Options) -> Result<Entrants> {
    let list = read_list(input::open_bytes(path)?, options);
    let list = list.map_err(with_remedy).with_context(|| input::name(path))?;
    terminal::note(format_args!("{}: {}", input::name(path), list.account));
    Ok(Entrants { names: list.names, tickets: list.tickets })
}

fn with_remedy(error: Error) -> anyhow::Error {
    let is_repeat = matches!(error.kind(), ErrorKind::RepeatedName { .. });
    let advice = match error.remedy() {
        None => return error.into(),
        Some(Remedy::Column) => {
            "pass --column with the names' heading or number, and repeat it to join columns"
                .to_owned()
        }
        Some(Remedy::Tickets) => "pass --tickets with their heading, or --tickets none".to_owned(),
        Some(Remedy::Skip(lines)) => format!("mend it, or leave it out with --skip {lines}"),
        Some(Remedy::SkipOrKeep(lines)) => {
            format!("leave it out with --skip {lines}, or take it as a person with --keep {lines}")
        }
        Some(Remedy::SkipOrColumn(lines)) if is_repeat => {
            format!(
                "merge the rows, leave one out with --skip {lines}, or tell namesakes apart by joining two columns with --column"
            )
        }
        Some(Remedy::SkipOrColumn(lines)) => {
            format!(
                "leave it out with --skip {lines}, or choose the columns of names with --column"
            )
        }
        Some(Remedy::Heading { above, line }) => {
            format!("leave them out with --skip {above}, or take it as a person with --keep {line}")
        }
    };
    anyhow!("{error}; {advice}")
}
