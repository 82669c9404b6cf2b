//! Reading a ledger or a key, and adding to a ledger.

use evenhand_ledger::limits::TEXT_MIB;
use evenhand_ledger::{
    Added, Entry, Format, Hash, Key, Ledger, Opening, Request, Round, Timing, refuse_secret,
};
use evenhand_records::text::read_text;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use crate::{Drawing, ErrorKind, Indexes, Progress, Reading, Result, ledger_progress};

/// The limit on the file of a key or of a beacon's round.
const SMALL_FILE_MIB: usize = 1;

/// What a call added to a ledger. Lines that it already had are left out.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Addition {
    /// The lines, and the asks that they are or sign.
    #[serde(flatten)]
    pub added: Added,
    /// The text to publish: the lines, and the hash that vouches for them.
    pub post: String,
    /// What was left out of a post, if anything was. Show it to the user.
    pub left_out: Option<String>,
}

impl Addition {
    /// The addition that has just been made to a ledger.
    pub fn to(ledger: &Ledger, added: Added) -> Self {
        Self { post: ledger.post(&added.lines), added, left_out: None }
    }

    fn of_post(ledger: &Ledger, added: Added) -> Self {
        Self { left_out: ledger.left_out().map(str::to_owned), ..Self::to(ledger, added) }
    }
}

/// Where a ledger stands.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LedgerState {
    /// Its title, and who signs its asks.
    pub opening: Opening,
    /// The hash of the opening.
    pub id: Hash,
    /// The hash of the last ask, or of the opening.
    pub head: Hash,
    /// How many asks there are.
    pub length: usize,
    /// The rounds of the beacon that asks are waiting for.
    pub rounds_awaited: Vec<Round>,
    /// What was left out of the latest post, if anything was. Show it to the user.
    pub left_out: Option<String>,
}

impl LedgerState {
    /// The state of a ledger.
    pub fn of(ledger: &Ledger) -> Self {
        Self {
            opening: ledger.opening().clone(),
            id: ledger.hash(0).unwrap_or_else(|| ledger.head()),
            head: ledger.head(),
            length: ledger.asks().len(),
            rounds_awaited: ledger.rounds_awaited(),
            left_out: ledger.left_out().map(str::to_owned),
        }
    }
}

/// What is to be drawn. Give one of `roll`, `lot`, `raffle` and `circle`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Request"))]
pub struct Asked {
    /// A roll, as it was typed.
    pub roll: Option<String>,
    /// The names from which to draw winners.
    pub lot: Option<Vec<String>>,
    /// The names from which to draw winners, prizes or teams.
    pub raffle: Option<Vec<String>>,
    /// The tickets of each name in a raffle, if not one each.
    pub tickets: Option<Vec<u64>>,
    /// How many winners a lot or a raffle has. 1 if nothing else is asked for.
    pub take: Option<u64>,
    /// The prizes of a raffle, in the order drawn.
    pub prizes: Option<Vec<String>>,
    /// How many teams a raffle makes.
    pub teams: Option<u64>,
    /// Has a raffle make the fewest teams of at most this size.
    pub size: Option<u64>,
    /// The players of a circle, whose seed is to be drawn.
    pub circle: Option<Vec<String>>,
    /// The format of a circle. `relay` if left out.
    pub format: Option<Format>,
}

impl Asked {
    /// The request, as a ledger holds it. The span of a refusal is in `indexes`.
    pub fn request(self, indexes: Indexes) -> Result<Request> {
        let Self { roll, lot, raffle, tickets, take, prizes, teams, size, circle, format } = self;
        let drawing = Drawing { tickets, take, prizes, teams, size };
        let has_no_drawing = drawing == Drawing::default();
        let has_only_take = drawing == Drawing { take, ..Drawing::default() };
        match (roll, lot, raffle, circle, format) {
            (Some(text), None, None, None, None) if has_no_drawing => {
                // A refusal of notation would quote a key that was pasted by mistake.
                refuse_secret(&text)?;
                Ok(Request::roll(&Reading::default().dice(&text, indexes)?))
            }
            (None, Some(names), None, None, None) if has_only_take => {
                Ok(Request::Lot { names, take: take.unwrap_or(1) })
            }
            (None, None, Some(names), None, None) => drawing.request(&names),
            (None, None, None, Some(players), format) if has_no_drawing => {
                Ok(Request::Circle { players, format: format.unwrap_or_default() })
            }
            _ => Err(ErrorKind::Argument.because(
                "a request is one roll, lot, raffle or circle, and only a raffle has tickets, prizes or teams",
            )),
        }
    }
}

/// Reads and checks a ledger's file. Signatures that `key` has seen are not checked again.
pub fn read_ledger(file: &[u8], key: Option<&Key>, progress: Progress<'_>) -> Result<Ledger> {
    Ok(Ledger::read_with(&read_text(file, TEXT_MIB)?, key, ledger_progress(progress))?)
}

/// Starts a copy of a ledger from a post that has its opening.
pub fn join_ledger(post: &str, progress: Progress<'_>) -> Result<Ledger> {
    Ok(Ledger::from_post_with(post, ledger_progress(progress))?)
}

/// Adds asks. `round` is the beacon's round that is to sign, and `now` is in milliseconds since 1970.
pub fn ask(
    ledger: &mut Ledger,
    by: &str,
    requests: Vec<Request>,
    round: Option<u64>,
    now: i64,
) -> Result<Addition> {
    let round = round.map(Round::new).transpose()?;
    let timing = Timing { now: now.saturating_add(999).div_euclid(1000), round };
    let added = ledger.ask(by, requests, Some(timing))?;
    Ok(Addition::to(ledger, added))
}

/// Adds the lines that stand in somebody's post.
pub fn add_post(ledger: &mut Ledger, post: &str, progress: Progress<'_>) -> Result<Addition> {
    let added = ledger.add_with(post, ledger_progress(progress))?;
    Ok(Addition::of_post(ledger, added))
}

/// As [`add_post`], but the post's asks replace those that they crossed, which are given in words.
pub fn add_over_crossed(
    ledger: &mut Ledger,
    post: &str,
    progress: Progress<'_>,
) -> Result<(Addition, Vec<String>)> {
    let (added, removed) = ledger.add_over_crossed_with(post, ledger_progress(progress))?;
    let removed = removed.iter().map(|ask| ask.request.to_string()).collect();
    Ok((Addition::of_post(ledger, added), removed))
}

/// Adds the beacon's shares, from the file that a round's address serves.
pub fn add_round(ledger: &mut Ledger, file: &[u8]) -> Result<Addition> {
    let added = ledger.add_round(&read_text(file, SMALL_FILE_MIB)?)?;
    Ok(Addition::to(ledger, added))
}

/// Reads a key's file.
pub fn read_key(file: &[u8]) -> Result<Key> {
    Ok(Key::from_stored(&Zeroizing::new(read_text(file, SMALL_FILE_MIB)?))?)
}

/// The asks that a key would sign.
pub fn due(ledger: &Ledger, key: &Key) -> Result<Vec<Entry>> {
    Ok(key.due(ledger)?.into_iter().filter_map(|ask| ledger.entry(ask)).collect())
}

/// The first round of the beacon after a time in milliseconds since 1970.
pub fn round_after(time: i64) -> Result<Round> {
    Ok(Round::first_after(time.div_euclid(1000))?)
}
