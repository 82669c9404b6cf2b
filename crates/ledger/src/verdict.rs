//! What a check of a ledger found.

mod lazy;
mod text;

use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;

pub use self::lazy::{Lazy, LazyVerdict};
use crate::bls::unwatched;
use crate::error::error;
use crate::transcript::{Chain, read_until_fault};
use crate::{Draw, Entry, Error, ErrorKind, Hash, Ledger, Opening, Progress};

/// What [`verify`] found. If a line is in error, the rest describes the lines before it.
///
/// It displays as a report that starts with its [`Standing`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LedgerReport"))]
pub struct Verdict<Draws = Vec<Draw>, Asks = Vec<Entry>> {
    /// No line is in error, no share is missing, and any published hash that was given covers every draw.
    pub ok: bool,
    /// How many draws were recomputed.
    pub checked: usize,
    /// The first line in error, or else the lack of the published hash.
    pub first_difference: Option<Error>,
    /// The hash of the last ask, or of the opening. There is none if the opening is in error.
    pub head: Option<Hash>,
    /// The results of the answered asks.
    pub draws: Draws,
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
    pub asks: Asks,
    /// The first line of the report.
    pub summary: String,
    /// Sentences on who owes a share, what the hash vouches for, whom the reader must still trust,
    /// and what no ledger proves.
    pub notes: Vec<String>,
}

/// A [`Verdict`] in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing {
    /// Every share is there and right, and the published hash covers every draw.
    Ok,
    /// Every share is there and right, but no published hash was given.
    Consistent,
    /// Every share is there and right, but there are draws after the ask that has the published
    /// hash. Their asks could have been chosen for their results, so this is no pass.
    Unconfirmed,
    /// Nothing is wrong, but a share is missing.
    Waiting,
    /// A line is in error, or the ledger lacks the published hash.
    NotVerified,
}

/// The shares that one signer has not given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Owed {
    /// The keeper's name, or `None` for the beacon.
    pub keeper: Option<String>,
    /// The numbers of the asks.
    pub asks: Vec<u64>,
    /// Those of them that were skipped: the signer has signed a later ask.
    pub skipped: Vec<u64>,
}

/// Checks every line of a ledger, and recomputes every result. `published` is a hash taken from the
/// place where the asks were published, which the ledger must have. It covers its ask and all
/// earlier ones, so give the latest.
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
/// The text is empty, holds a secret key or is past a limit, so that nothing can be said of it. A line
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
    progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Verdict, Error> {
    let (chain, fault) = check(text, progress)?;
    Ok(Verdict::with_every_result(chain.as_ref(), fault, published))
}

/// As [`verify_with`], for a verdict that is only going to be written out. On a long ledger it takes
/// a fraction of the memory. Pass the text as a `String`, and it is freed as soon as it is read.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let raffle = r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}
///                 {"ask": 1, "by": "Ana", "round": 123, "roll": "2d6"}"#;
/// let verdict = evenhand_ledger::verify_lazily(raffle, None, |_| ControlFlow::Continue(()))?;
/// assert!(verdict.to_string().contains("ask 1 by Ana: 2d6"));
/// # Ok::<(), evenhand_ledger::Error>(())
/// ```
///
/// # Errors
///
/// Those of `verify_with`.
pub fn verify_lazily(
    text: impl AsRef<str>,
    published: Option<Hash>,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<LazyVerdict, Error> {
    let (chain, fault) = check(text, progress)?;
    let chain = chain.map(Arc::new);
    let draws = Lazy { chain: chain.clone(), item: Draw::new };
    let asks = Lazy { chain: chain.clone(), item: Entry::with_result };
    Ok(Verdict::new(chain.as_deref(), fault, published, draws, asks))
}

/// The lines that are right, if the opening is, and the error in the next line, if there is one.
fn check(
    text: impl AsRef<str>,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<(Option<Chain>, Option<Error>), Error> {
    let as_finding = |fault: Error| match fault.kind() {
        ErrorKind::Unreadable | ErrorKind::Limit | ErrorKind::Stopped => Err(fault),
        _ => Ok(fault),
    };
    let (mut chain, fault) = match read_until_fault(text.as_ref()) {
        Ok((chain, fault)) => (chain, fault.map(as_finding).transpose()?),
        Err(fault) => return Ok((None, Some(as_finding(fault)?))),
    };
    drop(text);
    let wrong_share = chain.check_signatures(0, &mut progress).err().map(as_finding).transpose()?;
    Ok((Some(chain), wrong_share.or(fault)))
}

impl Ledger {
    /// What [`verify`] says of this ledger's text, without checking it again. Its first note is
    /// what was [left out](Self::left_out) of the latest post, if anything was.
    pub fn verdict(&self, published: Option<Hash>) -> Verdict {
        let mut verdict = Verdict::with_every_result(Some(&self.chain), None, published);
        verdict.notes.splice(..0, self.left_out().map(str::to_owned));
        verdict
    }
}

impl Verdict {
    fn with_every_result(
        chain: Option<&Chain>,
        fault: Option<Error>,
        published: Option<Hash>,
    ) -> Self {
        let (mut draws, mut asks) = (Vec::new(), Vec::new());
        if let Some(chain) = chain {
            for number in 1..=chain.ask_count() {
                let draw = Draw::new(chain, number);
                asks.extend(Entry::new(chain, number, draw.as_ref()));
                draws.extend(draw);
            }
        }
        Self::new(chain, fault, published, draws, asks)
    }
}

impl<Draws, Asks> Verdict<Draws, Asks> {
    fn new(
        chain: Option<&Chain>,
        fault: Option<Error>,
        published: Option<Hash>,
        draws: Draws,
        asks: Asks,
    ) -> Self {
        let (mut checked, mut waiting, mut owed, mut vouched) = (0, Vec::new(), Vec::new(), None);
        if let Some(chain) = chain {
            waiting.extend((1..=chain.ask_count()).filter(|&number| chain.is_waiting(number)));
            checked = chain.asks().len() - waiting.len();
            owed.extend((0..chain.signer_count()).filter_map(|signer| Owed::by(signer, chain)));
            vouched = (0..=chain.ask_count()).find(|&number| chain.hash(number) == published);
        }
        let lacking = published.filter(|_| vouched.is_none()).map(|hash| {
            error!(NotIncluded, "neither the opening nor any ask has the published hash {hash}")
        });
        let mut verdict = Self {
            ok: false,
            checked,
            first_difference: fault.or(lacking),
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
        verdict.ok = matches!(verdict.standing(), Standing::Ok | Standing::Consistent);
        (verdict.summary, verdict.notes) = (text::summary(&verdict), text::notes(&verdict));
        verdict
    }

    /// The verdict in a word.
    pub fn standing(&self) -> Standing {
        match self.vouched {
            _ if self.first_difference.is_some() => Standing::NotVerified,
            _ if !self.waiting.is_empty() => Standing::Waiting,
            None => Standing::Consistent,
            Some(ask) if ask < self.last_ask() => Standing::Unconfirmed,
            Some(_) => Standing::Ok,
        }
    }

    fn last_ask(&self) -> u64 {
        (self.checked + self.waiting.len()) as u64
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
