//! What a check of a ledger found.

mod text;

use std::ops::ControlFlow;

use serde::Serialize;

use crate::bls::unwatched;
use crate::error::error;
use crate::transcript::Chain;
use crate::{Draw, Entry, Error, ErrorKind, Hash, Ledger, Opening, Progress, Transcript};

/// What [`verify`] found. If a line is in error, the rest describes the lines before it.
///
/// It displays as a report that starts with `ok` if it passed and a published hash was compared,
/// `consistent` if it passed without one, and otherwise `waiting` or `not verified`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    /// No line is in error, no share is missing, and the ledger has the published hash if one was given.
    pub ok: bool,
    /// How many draws were recomputed.
    pub checked: usize,
    /// The first line in error, or else the lack of the published hash.
    pub first_difference: Option<Error>,
    /// The hash of the last ask, or of the opening. There is none if the opening is in error.
    pub head: Option<Hash>,
    /// The results of the answered asks.
    pub draws: Vec<Draw>,
    /// The numbers of the other asks.
    pub waiting: Vec<u64>,
    /// Each signer who owes a share.
    pub owed: Vec<Owed>,
    /// No published hash was given, so nothing ties the ledger to what the players saw.
    pub consistency_only: bool,
    /// The number of the ask that has the published hash, or 0 for the opening.
    pub vouched: Option<u64>,
    /// The title and the signers.
    pub opening: Option<Opening>,
    /// Every ask in words.
    pub asks: Vec<Entry>,
    /// The first line of the report.
    pub summary: String,
    /// Sentences on who owes a share, what the hash vouches for, whom the reader must still trust,
    /// and what no ledger proves.
    pub notes: Vec<String>,
}

/// The shares that one signer has not given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Owed {
    /// The keeper's name, or `None` for the beacon.
    pub keeper: Option<String>,
    /// The numbers of the asks.
    pub asks: Vec<u64>,
    /// Those of them that were skipped: the signer has signed a later ask.
    pub skipped: Vec<u64>,
}

/// Checks every line of a ledger, and recomputes every result. `published` is a hash taken from the
/// place where the asks were published, which the ledger must have.
///
/// ```
/// let raffle = r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}
///                 {"ask": 1, "by": "Ana", "round": 123, "roll": "2d6"}"#;
/// let verdict = evenhand_ledger::verify(raffle, None)?;
/// assert!(!verdict.ok);
/// assert_eq!(verdict.notes[0], "The beacon's share is missing for ask 1.");
/// # Ok::<(), evenhand_ledger::Error>(())
/// ```
///
/// # Errors
///
/// The text is empty, is a secret key or is past a limit, so that nothing can be said of it. A line
/// in error is a verdict, and not an error.
pub fn verify(text: &str, published: Option<Hash>) -> Result<Verdict, Error> {
    verify_with(text, published, unwatched)
}

/// As [`verify`], but it tells `progress` now and then how far it has come, and stops if told to.
///
/// # Errors
///
/// Those of `verify`, or it was stopped.
pub fn verify_with(
    text: &str,
    published: Option<Hash>,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Verdict, Error> {
    let as_finding = |fault: Error| match fault.kind() {
        ErrorKind::Unreadable | ErrorKind::Limit | ErrorKind::Stopped => Err(fault),
        _ => Ok(fault),
    };
    let (mut chain, fault) = match Transcript::read_until_fault(text) {
        Ok((transcript, fault)) => (transcript.chain, fault.map(as_finding).transpose()?),
        Err(fault) => return Ok(Verdict::new(None, Some(as_finding(fault)?), published)),
    };
    let wrong_share = chain.check_signatures(0, &mut progress).err().map(as_finding).transpose()?;
    Ok(Verdict::new(Some(&chain), wrong_share.or(fault), published))
}

impl Ledger {
    /// What [`verify`] says of this ledger's text, without checking it again.
    pub fn verdict(&self, published: Option<Hash>) -> Verdict {
        Verdict::new(Some(&self.chain), None, published)
    }
}

impl Verdict {
    fn new(chain: Option<&Chain>, fault: Option<Error>, published: Option<Hash>) -> Self {
        let (mut draws, mut waiting, mut asks) = (Vec::new(), Vec::new(), Vec::new());
        let (mut owed, mut vouched) = (Vec::new(), None);
        if let Some(chain) = chain {
            for number in 1..=chain.ask_count() {
                let draw = Draw::new(chain, number);
                asks.extend(Entry::new(chain, number, draw.as_ref()));
                match draw {
                    Some(draw) => draws.push(draw),
                    None => waiting.push(number),
                }
            }
            owed.extend((0..chain.signer_count()).filter_map(|signer| Owed::by(signer, chain)));
            vouched = (0..=chain.ask_count()).find(|&number| chain.hash(number) == published);
        }
        let lacking = published.filter(|_| vouched.is_none()).map(|hash| {
            error!(NotIncluded, "neither the opening nor any ask has the published hash {hash}")
        });
        let first_difference = fault.or(lacking);
        let mut verdict = Self {
            ok: first_difference.is_none() && waiting.is_empty(),
            checked: draws.len(),
            first_difference,
            head: chain.map(Chain::head),
            draws,
            waiting,
            owed,
            consistency_only: published.is_none(),
            vouched,
            opening: chain.map(|chain| chain.opening().clone()),
            asks,
            summary: String::new(),
            notes: Vec::new(),
        };
        (verdict.summary, verdict.notes) = (text::summary(&verdict), text::notes(&verdict));
        verdict
    }
}

impl Owed {
    fn by(signer: usize, chain: &Chain) -> Option<Self> {
        let asks = Some(chain.owed_by(signer)).filter(|asks| !asks.is_empty())?;
        let last_signed =
            (1..=chain.ask_count()).rfind(|&ask| chain.signatures(ask)[signer].is_some());
        let skipped = asks.iter().copied().filter(|&ask| Some(ask) < last_signed).collect();
        let keeper = chain.opening().keepers.get(signer).map(|keeper| keeper.name.clone());
        Some(Self { keeper, asks, skipped })
    }
}
