//! A ledger in which every line has been checked.

use std::ops::{ControlFlow, Deref};

use crate::beacon::Served;
use crate::bls::{Watcher, unwatched};
use crate::error::ensure;
use crate::line::{Line, Signer};
use crate::transcript::read_until_fault;
use crate::wording::listed;
use crate::{
    Added, Draw, Entry, Error, Key, Opening, Progress, Request, Round, Timing, Transcript,
};

/// A ledger with no line in error. Only new lines are checked when they are added, so a program can
/// keep one in memory for as long as play goes on.
///
/// It dereferences to its [`Transcript`], which has the text, the asks and their hashes.
///
/// ```
/// use evenhand_ledger::Ledger;
///
/// let mut raffle = Ledger::read(
///     r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}
///        {"ask": 1, "by": "Ana", "round": 123, "lot": ["Cy", "Di", "Ed"], "take": 1}"#,
/// )?;
/// assert_eq!(raffle.draw(1), None);
/// raffle.add_round(concat!(
///     r#"{"round": 123, "signature": "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486"#,
///     r#"d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92"}"#,
/// ))?;
/// assert!(raffle.draw(1).is_some());
/// # Ok::<(), evenhand_ledger::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ledger(pub(crate) Transcript);

impl Deref for Ledger {
    type Target = Transcript;

    fn deref(&self) -> &Transcript {
        &self.0
    }
}

impl Ledger {
    /// A ledger with no asks yet.
    ///
    /// # Errors
    ///
    /// Nobody signs, two keepers have the same name or key, or a key is not valid.
    pub fn new(opening: Opening) -> Result<Self, Error> {
        Transcript::new(opening).map(Self)
    }

    /// Reads a ledger, and checks every line.
    ///
    /// # Errors
    ///
    /// The first line that is in error, or past a limit.
    pub fn read(text: &str) -> Result<Self, Error> {
        Self::read_with(text, None, unwatched)
    }

    /// The same, but it tells `progress` now and then how far it has come, and stops if told to.
    ///
    /// A key remembers a hash of the shares that the ledger had when it last signed. If the ledger
    /// still starts with exactly those, on the same asks, their signatures are not checked again.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), or it was stopped.
    pub fn read_with(
        text: &str,
        key: Option<&Key>,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        let (mut chain, fault) = read_until_fault(text)?;
        let skipped = key.map_or(0, |key| key.shares_checked_in(&chain));
        chain.check_signatures(skipped, &mut progress)?;
        fault.map_or_else(|| Ok(Self(Transcript::of(chain, text))), Err)
    }

    /// Adds an ask for each request, as [`Transcript::ask`] does.
    ///
    /// # Errors
    ///
    /// As there.
    pub fn ask(
        &mut self,
        by: &str,
        requests: impl IntoIterator<Item = Request>,
        timing: Option<Timing>,
    ) -> Result<Added, Error> {
        self.0.ask(by, requests, timing)
    }

    /// Adds the beacon's share to each ask that waits for a round. `served` is the round's JSON, as
    /// it is served at its [`url`](Round::url).
    ///
    /// # Errors
    ///
    /// The text is not a round, no ask names that round, or the signature is not the beacon's.
    pub fn add_round(&mut self, served: &str) -> Result<Added, Error> {
        ensure!(self.opening().beacon, Rule, "this ledger does not use the beacon");
        let Served { round: number, signature } = Served::read(served)?;
        let round = Round::new(number)?;
        let asks = self.asks().filter(|ask| ask.round == Some(round));
        let share = |ask| (None, Line::Share { ask, signer: Signer::Beacon(round), signature });
        let shares: Vec<_> = asks.map(|ask| share(ask.number)).collect();
        ensure!(!shares.is_empty(), Rule, "no ask names round {number}{}", self.what_is_awaited());
        self.0.all_or_nothing(|transcript| transcript.push_checked(shares, &mut unwatched))
    }

    fn what_is_awaited(&self) -> String {
        match &self.rounds_awaited()[..] {
            [] => String::new(),
            rounds => {
                format!("; the ledger waits for {}", listed(rounds.iter().map(|it| it.number())))
            }
        }
    }

    /// The rounds of the beacon that some ask still waits for, in order.
    pub fn rounds_awaited(&self) -> Vec<Round> {
        let lacks_last_share = |ask| self.chain.signatures(ask).last() == Some(&None);
        let waiting = self.asks().filter(|ask| lacks_last_share(ask.number));
        let mut rounds: Vec<_> = waiting.filter_map(|ask| ask.round).collect();
        rounds.dedup();
        rounds
    }

    /// The result of an ask, if it has every share.
    pub fn draw(&self, ask: u64) -> Option<Draw> {
        Draw::new(&self.chain, ask)
    }

    /// An ask in words, with its result or whom it waits for.
    pub fn entry(&self, ask: u64) -> Option<Entry> {
        Entry::with_result(&self.chain, ask)
    }
}

impl Transcript {
    /// Adds lines from outside, and checks the signatures of the new ones.
    pub(crate) fn push_checked(
        &mut self,
        lines: impl IntoIterator<Item = (Option<usize>, Line)>,
        progress: Watcher<'_>,
    ) -> Result<Added, Error> {
        let skipped = self.chain.share_count();
        let added = self.push_all(lines)?;
        self.chain.check_signatures(skipped, progress)?;
        Ok(added)
    }
}
