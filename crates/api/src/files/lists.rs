//! Lists of people and of results, and the options that overrule how they are read.

use std::fmt::Display;

use evenhand_records::lists::{self, Tickets};
use evenhand_records::odds::{self, Tally};
use evenhand_records::text::LineSet;
use serde::{Deserialize, Serialize};

use crate::{ErrorKind, Odds, Progress, Result, Watched};

/// The heading of a column, or those of several. Letter case makes no difference.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "`column` is a heading, or a list of headings")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Headings {
    /// One column.
    One(String),
    /// Several columns, in order.
    Several(Vec<String>),
}

impl From<Headings> for Vec<String> {
    fn from(headings: Headings) -> Self {
        match headings {
            Headings::One(heading) => vec![heading],
            Headings::Several(headings) => headings,
        }
    }
}

/// Lines of a file, counted from 1: a text such as `2-3,9`, or their numbers.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "lines are a text such as \"2-3,9\", or a list of their numbers")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Lines {
    /// As a person types them.
    Typed(String),
    /// One by one.
    Numbers(Vec<u64>),
}

/// The lines that the option of this name was given.
fn line_set(option: &str, lines: Option<Lines>) -> Result<LineSet> {
    let refusal = |why: &dyn Display| ErrorKind::Argument.because(format_args!("{option}: {why}"));
    match lines {
        None => Ok(LineSet::default()),
        Some(Lines::Typed(text)) => text.parse().map_err(|error| refusal(&error)),
        Some(Lines::Numbers(lines)) if lines.contains(&0) => Err(refusal(&"lines count from 1")),
        Some(Lines::Numbers(lines)) => Ok(LineSet::from_iter(lines)),
    }
}

/// What overrules the reading of a list of people.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ListOptions {
    /// The column of names. Several are joined by a space, in the order given.
    pub column: Option<Headings>,
    /// The heading of the tickets. A column headed `tickets` or `entries` is taken without it.
    pub tickets: Option<String>,
    /// Reads no column as tickets, as suits a class. Somebody with 0 then stays in.
    pub ignore_tickets: bool,
    /// The lines to leave out.
    pub skip: Option<Lines>,
    /// The lines that are people, though they look like a heading, a title or a total.
    pub keep: Option<Lines>,
}

/// The people in a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NameList {
    /// In the file's order. No two are the same.
    pub names: Vec<String>,
    /// The tickets of each, if the list has a column of them.
    pub tickets: Option<Vec<u64>>,
    /// The line of each, from 1.
    pub lines: Vec<u64>,
    /// What was read, and what was left out. Show it to the user.
    pub account: ListAccount,
}

/// What was read from a list of people, and every line that was left out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ListAccount {
    /// The particulars.
    #[serde(flatten)]
    pub facts: lists::Account,
    /// The same in words, as the command prints it.
    pub text: String,
}

/// Reads a list of people.
pub fn read_list(file: &[u8], options: ListOptions) -> Result<NameList> {
    let tickets = match (options.tickets, options.ignore_tickets) {
        (None, false) => Tickets::Usual,
        (None, true) => Tickets::Ignored,
        (Some(heading), false) => Tickets::Column(heading),
        (Some(_), true) => {
            let reason = "name the column of tickets or ignore them, not both";
            return Err(ErrorKind::Argument.because(reason));
        }
    };
    let columns = options.column.map(Vec::from).unwrap_or_default();
    let (skip, keep) = (line_set("skip", options.skip)?, line_set("keep", options.keep)?);
    let lists::List { names, tickets, lines, account } =
        lists::read_list(file, &lists::Options { columns, tickets, skip, keep })?;
    let account = ListAccount { text: account.to_string(), facts: account };
    Ok(NameList { names, tickets, lines, account })
}

/// Only the names in a class list, with no account and no tickets.
pub fn read_roster(file: &[u8]) -> Result<Vec<String>> {
    Ok(read_list(file, ListOptions { ignore_tickets: true, ..ListOptions::default() })?.names)
}

/// What overrules the reading of a file of results.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TallyOptions {
    /// The columns of results: headings, letters if there is no header, or `all`.
    pub column: Option<Headings>,
    /// The column or the row that says how often each result came up, or `none`.
    pub counts: Option<String>,
    /// The lines to leave out.
    pub skip: Option<Lines>,
}

impl Odds {
    /// Tests whether a file of real results follows these odds.
    pub fn tally(
        &self,
        file: &[u8],
        options: TallyOptions,
        progress: Progress<'_>,
    ) -> Result<Tally> {
        let options = odds::TallyOptions {
            columns: options.column.map(Vec::from).unwrap_or_default(),
            counts: options.counts,
            skip: line_set("skip", options.skip)?,
        };
        Ok(Tally::read_with(self.answer(), Watched::new(file, progress), &options)?)
    }
}
