//! Which player a log means by a name.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use evenhand_caller::Session;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::commands::call::declaration::rosters;
use crate::commands::call::roster::{composed, csv_cell};

use crate::terminal::quoted;

type Spelling = fn(&str) -> Cow<'_, str>;

/// From the strictest to the loosest. The first under which a name is known decides.
const SPELLINGS: [Spelling; 3] = [|name| Cow::Borrowed(name), tidied, folded];

/// Without stray spaces, and with accents composed.
fn tidied(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.contains(char::is_whitespace) {
        composed(&name.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned().into()
    } else {
        composed(name)
    }
}

/// Also in one letter case, and without the quotes that CSV leaves on a cell after a space.
fn folded(name: &str) -> Cow<'_, str> {
    let name = tidied(name.trim().trim_matches('"'));
    if name.is_ascii() {
        return name.to_ascii_lowercase().into();
    }
    // Through the capitals, ß meets ss and ς meets σ.
    let name = name.to_lowercase().to_uppercase().to_lowercase().replace('’', "'");
    composed(&name).into_owned().into()
}

/// Names in the order of a spreadsheet, which looks past letter case and accents.
pub fn sort_key(name: &str) -> String {
    folded(name).nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// The player with a spelling, and another if it is ambiguous.
type Matches<'s> = (&'s str, Option<&'s str>);

pub struct Names<'s> {
    session: &'s Session<String>,
    is_csv: bool,
    /// One for each of [`SPELLINGS`], built when a name first needs it.
    tables: [OnceCell<HashMap<Box<str>, Matches<'s>>>; SPELLINGS.len()],
}

impl<'s> Names<'s> {
    pub fn new(session: &'s Session<String>, is_csv: bool) -> Self {
        Self { session, is_csv, tables: Default::default() }
    }

    /// The player as the roster spells them, or `None` for an unknown name.
    pub fn player(&self, name: &str) -> Result<Option<&'s str>> {
        for (table, spell) in self.tables.iter().zip(SPELLINGS) {
            match table.get_or_init(|| self.table(spell)).get(&*spell(name)) {
                None => {}
                Some(&(player, None)) => return Ok(Some(player)),
                Some(&(one, Some(other))) => bail!(
                    "the name {} is ambiguous: it could be {} or {}",
                    quoted(name),
                    quoted(one),
                    quoted(other)
                ),
            }
        }
        Ok(None)
    }

    fn table(&self, spell: Spelling) -> HashMap<Box<str>, Matches<'s>> {
        let mut table = HashMap::<_, Matches<'_>>::with_capacity(self.session.players().len());
        let cells =
            rosters(self.session).flatten().filter(|_| self.is_csv).map(|player| csv_cell(player));
        let escaped_names: HashSet<_> =
            cells.filter(|cell| matches!(cell, Cow::Owned(_))).collect();
        for player in rosters(self.session).flatten() {
            // A spreadsheet may keep the apostrophe that we put before a formula, or drop it.
            let escaped = Some(csv_cell(player)).filter(|cell| self.is_csv && cell != player);
            for written in escaped
                .as_deref()
                .into_iter()
                .chain(Some(player.as_str()).filter(|&name| !escaped_names.contains(name)))
            {
                let matches = table.entry(spell(written).into()).or_insert((player, None));
                if matches.0 != player {
                    matches.1 = Some(player);
                }
            }
        }
        table
    }
}
