//! Names as people and spreadsheets write them, and which player each one means.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;

use evenhand_caller::Session;
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{ErrorKind, Limit, MAX_NAME_BYTES, Name, Result};
use crate::lists::{Options, Tickets, distinct_names, read_list};
use crate::text::{escape_cell, refuse_key};

/// A roster from players' ids, each without the spaces around it. A game may have both `Al` and `AL`,
/// which [`names_of`](crate::lists::names_of) would take for one person.
///
/// # Errors
///
/// A name is empty, too long or there twice, or there are too many.
pub fn roster_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<String>> {
    Ok(distinct_names(names, |name| composed(name).into_owned())?)
}

/// The names in a class list. For a file that a person made, use [`read_list`] and show its account.
///
/// # Errors
///
/// As for [`read_list`].
pub fn read_roster(source: impl Read) -> Result<Vec<String>> {
    let options = Options { tickets: Tickets::Ignored, ..Options::default() };
    Ok(read_list(source, &options)?.names)
}

/// Refuses a name that no log could hold.
pub(super) fn check_name(name: &str) -> Result<(), ErrorKind> {
    refuse_key(name)?;
    if name.trim().is_empty() {
        Err(ErrorKind::EmptyName)
    } else if name.len() > MAX_NAME_BYTES {
        Err(Limit::Name.into())
    } else {
        Ok(())
    }
}

/// The names of one file, each stored once however many rosters and calls have it.
#[derive(Default)]
pub(super) struct NamePool(HashSet<Name>);

impl NamePool {
    pub(super) fn share(&mut self, name: &str) -> Name {
        self.0.get(name).cloned().unwrap_or_else(|| {
            let name = Name::from(name);
            self.0.insert(name.clone());
            name
        })
    }
}

/// The name with its accents composed.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { Cow::Borrowed(name) } else { name.nfc().collect() }
}

/// A name as a CSV cell. One that already looks escaped is escaped again, so that `=Di` and `'=Di`
/// stay two players.
pub(super) fn to_cell(name: &str) -> Cow<'_, str> {
    match escape_cell(name.trim_start_matches('\'')) {
        Cow::Owned(_) => Cow::Owned(format!("'{name}")),
        Cow::Borrowed(_) => Cow::Borrowed(name),
    }
}

/// The name that [`to_cell`] would have escaped to give this cell, if there is one.
pub(crate) fn from_escaped_cell(cell: &str) -> Option<&str> {
    cell.strip_prefix('\'').filter(|name| to_cell(name) == cell)
}

/// Names in the order of a spreadsheet, which looks past letter case and accents.
pub(super) fn sort_key(name: &str) -> String {
    folded(name).nfd().filter(|&c| !is_combining_mark(c)).collect()
}

type Spelling = fn(&str) -> Cow<'_, str>;

/// From the strictest to the loosest. The first under which a name is known decides.
const LOOSE_SPELLINGS: [Spelling; 3] = [tidied, folded, without_idle_zeros];

/// Without stray spaces, and with accents composed.
fn tidied(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.contains(char::is_whitespace) {
        composed(&name.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned().into()
    } else {
        composed(name)
    }
}

/// Also in one letter case, and without the quotation marks that CSV leaves on a cell after a
/// space, or the apostrophe that keeps a cell as text.
fn folded(name: &str) -> Cow<'_, str> {
    let name = tidied(name.trim().trim_matches('"').trim_start_matches('\''));
    if name.is_ascii() {
        return name.to_ascii_lowercase().into();
    }
    // Through the capitals, ß meets ss and ς meets σ.
    let name = name.to_lowercase().to_uppercase().to_lowercase().replace('’', "'");
    composed(&name).into_owned().into()
}

/// A spreadsheet takes the name `01` for a number, and saves it as `1` or `1.0`.
fn without_idle_zeros(name: &str) -> Cow<'_, str> {
    let number = name.trim().trim_start_matches(['\'', '+']);
    let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
    if whole.is_empty() || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
    {
        return name.into();
    }
    format!("0{}.{}", whole.trim_start_matches('0'), fraction.trim_end_matches('0')).into()
}

/// Finds the player that a written name means.
#[derive(Debug)]
pub(super) struct PlayerFinder<'s> {
    /// Each player once, sorted.
    players: Vec<&'s Name>,
    /// For each loose spelling, every player's hash under it and their place in `players`, sorted.
    /// A table is built when a name first needs it. It holds hashes because a million names, spelled
    /// three more ways, would take too much memory.
    tables: [OnceCell<Vec<(u32, u32)>>; LOOSE_SPELLINGS.len()],
    hasher: RandomState,
}

impl<'s> PlayerFinder<'s> {
    pub(super) fn in_roster(roster: &'s [Name]) -> Self {
        let mut players = Vec::from_iter(roster);
        players.sort_unstable();
        Self::among(players)
    }

    pub(super) fn in_session(session: &'s Session<Name>) -> Self {
        Self::among(session.everyone())
    }

    fn among(players: Vec<&'s Name>) -> Self {
        Self { players, tables: Default::default(), hasher: RandomState::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.players.len()
    }

    /// The player who is spelled just so.
    pub(super) fn exactly(&self, name: &str) -> Option<&'s Name> {
        let place = self.players.binary_search_by(|&player| (**player).cmp(name)).ok()?;
        Some(self.players[place])
    }

    /// The player, or `None` for an unknown name.
    pub(super) fn find(&self, name: &str) -> Result<Option<&'s Name>, ErrorKind> {
        if let Some(player) = self.exactly(name) {
            return Ok(Some(player));
        }
        for (table, spell) in self.tables.iter().zip(LOOSE_SPELLINGS) {
            let (table, spelled) = (table.get_or_init(|| self.table(spell)), spell(name));
            let hash = self.hash(&spelled);
            let mut matches = table[table.partition_point(|&(other, _)| other < hash)..]
                .iter()
                .take_while(|&&(other, _)| other == hash)
                .map(|&(_, place)| self.players[place as usize])
                .filter(|player| spell(player) == spelled);
            match (matches.next(), matches.next()) {
                (None, _) => {}
                (player, None) => return Ok(player),
                (Some(one), Some(other)) => {
                    let [name, one, other] = [name, one, other].map(str::to_owned);
                    return Err(ErrorKind::AmbiguousName { name, one, other });
                }
            }
        }
        Ok(None)
    }

    /// Whether the name means any player, or several.
    pub(super) fn knows(&self, name: &str) -> bool {
        !matches!(self.find(name), Ok(None))
    }

    fn table(&self, spell: Spelling) -> Vec<(u32, u32)> {
        let hashes = self.players.iter().map(|player| self.hash(&spell(player)));
        let mut table: Vec<_> = hashes.zip(0..).collect();
        table.sort_unstable();
        table
    }

    fn hash(&self, spelled: &str) -> u32 {
        self.hasher.hash_one(spelled) as u32
    }
}
