//! Requests for draws.

use std::collections::HashSet;
use std::fmt;

use evenhand_caller::{Format, Raffle, Teams};
use evenhand_dice::{Dice, Limits, NotationError, printable};

use crate::error::{ensure, error};
use crate::hash::Hasher;
use crate::wording::{clipped, counted, listed, name};
use crate::{Error, Hash, Round, limits};

/// What is to be drawn. It is checked when it is asked for.
///
/// ```
/// use evenhand_ledger::Request;
///
/// assert_eq!(Request::roll(&"4D6 dl1".parse()?), Request::Roll("4d6kh3".into()));
/// let lot = Request::Lot { names: vec!["Cy".into(), "Di".into(), "Ed".into()], take: 2 };
/// assert_eq!(lot.to_string(), "a lot of 2 from 3 names (Cy, Di and Ed)");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// A roll or a set of rolls, in the written form. For what a person typed, parse a [`Dice`] and
    /// call [`Request::roll`].
    Roll(String),
    /// Some winners from a list.
    Lot {
        /// The entrants, who all differ.
        names: Vec<String>,
        /// How many win: from 1 to the number of names, and at most 10,000.
        take: u64,
    },
    /// A winner for each prize, from a list with tickets. Nobody wins twice.
    Raffle {
        /// The entrants, who all differ.
        names: Vec<String>,
        /// The tickets of each: at least 1, and at most 2^32 in all.
        tickets: Vec<u64>,
        /// In the order drawn: from one to as many as names, and at most 10,000. A prize is any
        /// text, and may repeat.
        prizes: Vec<String>,
    },
    /// The seed of a circle of turns.
    Circle {
        /// The roster, which must meet the format's floor.
        players: Vec<String>,
        /// `Relay` or `Call`.
        format: Format,
    },
}

impl Request {
    /// A request for these dice.
    pub fn roll(dice: &Dice) -> Self {
        // A few rolls are written otherwise when read back: `0-5` as `(-5)`, and that as `-5`.
        let mut text = dice.to_string();
        while let Ok(again) = stored_dice(&text).map(|dice| dice.to_string())
            && again != text
        {
            text = again;
        }
        Self::Roll(text)
    }

    /// A request for `take` winners: a lot, or with `tickets` a raffle whose prizes have no names.
    ///
    /// # Errors
    ///
    /// There are more winners than [`limits::TAKE`].
    pub fn winners(
        names: Vec<String>,
        tickets: Option<Vec<u64>>,
        take: u64,
    ) -> Result<Self, Error> {
        if tickets.is_none() {
            return Ok(Self::Lot { names, take });
        }
        check_take(take)?;
        Ok(Self::prizes(names, tickets, vec![String::new(); take as usize]))
    }

    /// A raffle of these prizes. Without `tickets`, everyone has one.
    pub fn prizes(names: Vec<String>, tickets: Option<Vec<u64>>, prizes: Vec<String>) -> Self {
        Self::Raffle { tickets: tickets.unwrap_or_else(|| vec![1; names.len()]), names, prizes }
    }

    /// A raffle in which everyone has one ticket, and the prizes are `Team 1`, `Team 2` and so on
    /// in turn. From the draw's seed, [`Teams::draw`] gives the same teams.
    ///
    /// # Errors
    ///
    /// The names cannot make such teams, or there are more of them than [`limits::TAKE`].
    pub fn teams(names: Vec<String>, teams: Teams) -> Result<Self, Error> {
        let (people, most) = (names.len(), limits::TAKE);
        ensure!(people as u64 <= most, Rule, "a ledger makes teams of at most {most} names in all");
        let turns = (1..=teams.count(people)?).cycle().take(people);
        Ok(Self::prizes(names, None, turns.map(|team| format!("Team {team}")).collect()))
    }

    /// Checks the request, and gives what it counts towards [`limits::ROLL_SIZE`].
    pub(crate) fn check(&self) -> Result<u64, Error> {
        match self {
            Self::Roll(text) => return check_roll(text),
            Self::Lot { names, take } => {
                check_names(names)?;
                ensure!(!names.is_empty(), Rule, "the lot has no names");
                let most = limits::TAKE.min(names.len() as u64);
                ensure!((1..=most).contains(take), Rule, "this lot takes 1 to {most}, not {take}");
            }
            Self::Raffle { names, tickets, prizes } => {
                check_names(names)?;
                check_take(prizes.len() as u64)?;
                Raffle::new(names, Some(tickets))?.check_prizes(prizes.len() as u64)?;
            }
            Self::Circle { players, format } => {
                check_names(players)?;
                let floor = format.floor().ok_or_else(unknown_format)?;
                ensure!(players.len() >= floor, Rule, "a {format} circle needs {floor} players");
            }
        }
        Ok(0)
    }
}

pub(crate) fn unknown_format() -> Error {
    error!(Rule, "a circle's format is relay or call")
}

/// The dice of an ask. Its text is a written form and not what somebody typed, so it is not doubted.
pub(crate) fn stored_dice(text: &str) -> Result<Dice, NotationError> {
    Dice::parse_stored(text, &Limits::EVERYDAY)
}

fn check_roll(text: &str) -> Result<u64, Error> {
    let dice = stored_dice(text).map_err(|fault| error!(Rule, "the roll is refused: {fault}"))?;
    let written = dice.to_string();
    ensure!(
        written == text,
        Rule,
        "the roll \"{}\" is not in the written form, which is \"{}\"",
        clipped(text, 100),
        clipped(&written, 100)
    );
    let size = dice.expected_throws() as u64 + text.len() as u64;
    Ok(u64::from(dice.times()) * size.max(limits::LEAST_ROLL_SIZE))
}

fn check_take(prizes: u64) -> Result<(), Error> {
    ensure!(prizes <= limits::TAKE, Rule, "a raffle has at most {} prizes", limits::TAKE);
    Ok(())
}

fn check_names(names: &[String]) -> Result<(), Error> {
    let (count, most) = (names.len(), limits::NAMES);
    ensure!(count <= most, Limit, "the list has more than the limit of {most} names");
    let mut seen = HashSet::with_capacity(count);
    match names.iter().find(|name| !seen.insert(*name)) {
        Some(repeated) => Err(error!(Rule, "\"{}\" is in the list twice", name(repeated))),
        None => Ok(()),
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some_of = |names: &[String], noun| {
            format!("{} ({})", counted(names.len(), noun), listed(names.iter().map(|it| name(it))))
        };
        match self {
            Self::Roll(text) => f.write_str(&printable(text)),
            Self::Lot { names, take } => {
                write!(f, "a lot of {take} from {}", some_of(names, "name"))
            }
            Self::Raffle { names, tickets, prizes } => {
                let total = tickets.iter().copied().fold(0, u64::saturating_add);
                let (prizes, names) =
                    (counted(prizes.len(), "prize"), counted(names.len(), "name"));
                write!(f, "a raffle of {prizes} among {names} with {}", counted(total, "ticket"))
            }
            Self::Circle { players, format } => {
                write!(f, "a {format} circle of {}", some_of(players, "player"))
            }
        }
    }
}

/// A request as it stands in a ledger.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ask {
    /// Its number, from 1.
    pub number: u64,
    /// Who asked. This is only a claim.
    pub by: String,
    /// The round that it waits for, in a ledger with the beacon.
    pub round: Option<Round>,
    /// What is to be drawn.
    pub request: Request,
}

impl Ask {
    pub(crate) fn hash_after(&self, previous: Hash) -> Hash {
        let start = Hasher::new("ask")
            .with(previous)
            .with(self.number)
            .with(&self.by)
            .with_optional(self.round.map(Round::number));
        match &self.request {
            Request::Roll(text) => start.with("roll").with(text),
            Request::Lot { names, take } => start.with("lot").with(take).with_each(names),
            Request::Raffle { names, tickets, prizes } => {
                let start = start.with("raffle").with(prizes.len()).with_each(prizes);
                let entrants = names.iter().zip(tickets);
                entrants.fold(start, |hasher, (name, tickets)| hasher.with(name).with(tickets))
            }
            Request::Circle { players, format } => {
                start.with("circle").with(format).with_each(players)
            }
        }
        .finish()
    }
}
