//! Which of a header's columns hold the names and the tickets.

use super::names::folded;
use super::words::Holds::{
    self, FamilyName, GivenName, Handle, Name, Person, SecondFamilyName, SomeName, WholeName,
};
use super::words::{holds, speaks_of_family_names, speaks_of_tickets};
use super::{ErrorKind, Options, Tickets};
use crate::text::column_key;

/// Where the names may be. The first of these that the header has in full is taken.
const CHOICES: [&[Holds]; 13] = [
    &[WholeName],
    &[GivenName, FamilyName, SecondFamilyName],
    &[GivenName, FamilyName],
    &[Name, FamilyName, SecondFamilyName],
    &[Name, FamilyName],
    &[GivenName, Name],
    &[Name],
    &[Person],
    &[GivenName],
    &[FamilyName],
    &[SecondFamilyName],
    &[Handle],
    &[SomeName],
];

/// The columns that are read, by their places from 0.
#[derive(Default)]
pub(super) struct Columns {
    pub names: Vec<usize>,
    /// Whether the first two of `names` are a given and a family name, which everyone has.
    pub has_two_parts: bool,
    /// Whether one of those is headed only `Name`, and so may hold the whole name already.
    pub may_overlap: bool,
    pub tickets: Option<usize>,
}

impl Columns {
    pub fn choose(headings: &[String], options: &Options) -> Result<Self, ErrorKind> {
        let mut columns = if options.columns.is_empty() {
            Self::by_words(headings)?
        } else {
            let names = options.columns.iter().map(|wanted| {
                the_one(headings, wanted, ErrorKind::TwoNameColumns)?.ok_or_else(|| {
                    ErrorKind::NoSuchColumn { heading: wanted.clone(), found: headings.into() }
                })
            });
            Self { names: names.collect::<Result<_, _>>()?, ..Self::default() }
        };
        columns.tickets = match &options.tickets {
            Tickets::Ignored => None,
            Tickets::Usual => columns.usual_tickets(headings)?,
            Tickets::Column(wanted) => {
                match the_one(headings, wanted, ErrorKind::TwoTicketColumns)? {
                    None if !wanted.eq_ignore_ascii_case("none") => {
                        let (heading, found) = (wanted.clone(), headings.into());
                        return Err(ErrorKind::NoTicketColumn { heading, found });
                    }
                    place => place,
                }
            }
        };
        Ok(columns)
    }

    fn by_words(headings: &[String]) -> Result<Self, ErrorKind> {
        let held = Vec::from_iter(headings.iter().map(|heading| holds(heading)));
        let has_all = |parts: &[Holds]| parts.iter().all(|&part| held.contains(&Some(part)));
        // Beside a given and a family name, a column headed `Name` can only hold the whole name.
        let choice = if has_all(&[Name, GivenName, FamilyName]) && !has_all(&[WholeName]) {
            &[Name]
        } else {
            CHOICES.into_iter().find(|parts| has_all(parts)).unwrap_or_default()
        };
        let mut names = Vec::new();
        for &part in choice {
            let places = (0..held.len()).filter(|&place| held[place] == Some(part));
            names.extend(at_most_one(headings, places, ErrorKind::TwoNameColumns)?);
        }
        // A heading such as `Surname on passport` is not understood, but must not be passed over.
        if matches!(choice, [GivenName] | [Name]) && !has_all(&[FamilyName]) {
            let others = (0..held.len()).filter(|&place| {
                !names.contains(&place) && speaks_of_family_names(&headings[place])
            });
            at_most_one(headings, names.iter().copied().chain(others), ErrorKind::TwoNameColumns)?;
        }
        let has_two_parts = names.len() > 1;
        Ok(Self { names, has_two_parts, may_overlap: choice.contains(&Name), tickets: None })
    }

    fn usual_tickets(&self, headings: &[String]) -> Result<Option<usize>, ErrorKind> {
        let is_free = |place: &usize| !self.names.contains(place);
        let usual = headed(headings, "tickets").chain(headed(headings, "entries")).filter(is_free);
        let usual = at_most_one(headings, usual, ErrorKind::TwoTicketColumns)?;
        // Passing over `Tickets bought` would give everyone one chance.
        let mut others = (0..headings.len()).filter(is_free).map(|place| &headings[place]);
        match others.find(|heading| speaks_of_tickets(heading)) {
            Some(heading) if usual.is_none() => Err(ErrorKind::MaybeTickets(heading.clone())),
            _ => Ok(usual),
        }
    }
}

/// The number of a column, from 1. A greater number, such as a year, is a heading.
pub(super) fn column_number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|number| (1..1000).contains(number))
}

/// The places of the columns with this heading.
pub(super) fn headed(headings: &[String], heading: &str) -> impl Iterator<Item = usize> {
    let key = |text: &str| column_key(&folded(text));
    let wanted = key(heading);
    (0..headings.len()).filter(move |&place| key(&headings[place]) == wanted)
}

type Clash = fn(String, String) -> ErrorKind;

/// The column that the user means by a number or a heading.
fn the_one(headings: &[String], wanted: &str, clash: Clash) -> Result<Option<usize>, ErrorKind> {
    match column_number(wanted) {
        Some(number) => Ok((number <= headings.len()).then_some(number - 1)),
        None => at_most_one(headings, headed(headings, wanted), clash),
    }
}

fn at_most_one(
    headings: &[String],
    mut places: impl Iterator<Item = usize>,
    clash: Clash,
) -> Result<Option<usize>, ErrorKind> {
    match (places.next(), places.next()) {
        (Some(one), Some(other)) => Err(clash(headings[one].clone(), headings[other].clone())),
        (one, _) => Ok(one),
    }
}
