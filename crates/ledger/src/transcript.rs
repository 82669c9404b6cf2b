//! A ledger's text, checked in all but its signatures.

mod chain;

use serde::Serialize;

pub(crate) use self::chain::Chain;
use crate::bls::unwatched;
use crate::error::{ensure, error};
use crate::line::{self, Line};
use crate::{Ask, Entry, Error, Hash, Opening, Request, Timing, limits, refuse_secret};

/// How many of the latest shares [`Transcript::read`] checks.
const LATEST_SHARES: usize = 32;

/// The lines of a ledger, not all of whose signatures need have been checked. It has no results.
///
/// An ask does not depend on any signature, so this is the quick way to add one to a long ledger.
/// Every [`Ledger`](crate::Ledger) is a transcript too.
///
/// ```
/// use evenhand_ledger::{Request, Round, Timing, Transcript};
///
/// let mut raffle =
///     Transcript::read(r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}"#)?;
/// let lot = Request::Lot { names: vec!["Cy".into(), "Di".into()], take: 1 };
/// let now = 1_800_000_000;
/// let timing = Timing { now, round: Some(Round::first_after(now + 3600)?) };
/// let added = raffle.ask("Ana", [lot], Some(timing))?;
/// assert!(raffle.post(&added.lines).ends_with(&format!("Hash of ask 1: {}\n", raffle.head())));
/// # Ok::<(), evenhand_ledger::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Transcript {
    pub(crate) chain: Chain,
    text: String,
    /// See [`Ledger::left_out`](crate::Ledger::left_out).
    pub(crate) left_out: Option<String>,
}

/// What a call added to a ledger. Lines that it already had are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Added {
    /// The new lines, without their line ends.
    pub lines: Vec<String>,
    /// The numbers of the asks that those lines are or sign, in order and each once.
    pub asks: Vec<u64>,
}

impl Added {
    /// Takes in what a later call added.
    pub fn extend(&mut self, later: Self) {
        self.lines.extend(later.lines);
        self.asks.extend(later.asks);
        self.order_asks();
    }

    fn order_asks(&mut self) {
        self.asks.sort_unstable();
        self.asks.dedup();
    }
}

fn check_size(bytes: usize) -> Result<(), Error> {
    let most = limits::TEXT_MIB;
    ensure!(bytes <= most << 20, Limit, "the text is longer than the limit of {most} MiB");
    Ok(())
}

/// Refuses a ledger or a post that is too long or holds a key, before any of it is read.
pub(crate) fn admit(text: &str) -> Result<(), Error> {
    check_size(text.len())?;
    line::numbered(text)
        .try_for_each(|(number, line)| refuse_secret(line).map_err(|fault| fault.on_line(number)))
}

/// The lines before the first that breaks a rule, and its error. It fails if there is no opening.
pub(crate) fn read_until_fault(text: &str) -> Result<(Chain, Option<Error>), Error> {
    admit(text)?;
    let mut chain = None::<Chain>;
    let outcome = line::numbered(text).try_for_each(|(number, line)| {
        let mut take = || {
            match (Line::read(line)?, &mut chain) {
                (None, _) => {}
                (Some(line), Some(chain)) => _ = chain.push(line, Some(number))?,
                (Some(Line::Opening(opening)), None) => chain = Some(Chain::new(opening)?),
                (Some(_), None) => return Err(error!(Rule, "the opening must come first")),
            }
            Ok(())
        };
        take().map_err(|fault: Error| fault.on_line(number))
    });
    match (chain, outcome.err()) {
        (Some(chain), fault) => Ok((chain, fault)),
        (None, fault) => Err(fault.unwrap_or_else(|| error!(Unreadable, "the ledger is empty"))),
    }
}

impl Transcript {
    /// Reads a ledger, and checks every rule, but only the signatures of its latest 32 shares. A
    /// keeper's share among those is enough to show an edit of the opening or of any earlier ask.
    ///
    /// # Errors
    ///
    /// A line is found to be in error.
    pub fn read(text: &str) -> Result<Self, Error> {
        let (mut chain, fault) = read_until_fault(text)?;
        let skipped = chain.share_count().saturating_sub(LATEST_SHARES);
        chain.check_signatures(skipped, &mut unwatched)?;
        fault.map_or_else(|| Ok(Self::of(chain, text)), Err)
    }

    /// Keeps a chain with the text that it was read from.
    pub(crate) fn of(chain: Chain, text: &str) -> Self {
        Self { chain, text: text.to_owned(), left_out: None }
    }

    pub(crate) fn new(opening: Opening) -> Result<Self, Error> {
        let line = Line::Opening(opening.clone()).to_string();
        refuse_secret(&line)?;
        let mut transcript = Self::of(Chain::new(opening)?, "");
        transcript.append(&line)?;
        Ok(transcript)
    }

    /// The text to store: what was read, as it was, and then each line that was added.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The opening.
    pub fn opening(&self) -> &Opening {
        self.chain.opening()
    }

    /// The asks, in order.
    pub fn asks(&self) -> impl ExactSizeIterator<Item = &Ask> + DoubleEndedIterator {
        self.chain.asks()
    }

    /// The hash of an ask, or of the opening for 0.
    pub fn hash(&self, ask: u64) -> Option<Hash> {
        self.chain.hash(ask)
    }

    /// The hash of the last ask, or of the opening if there is none. It vouches for them all.
    pub fn head(&self) -> Hash {
        self.chain.head()
    }

    /// An ask in words, without its result.
    pub fn entry_without_result(&self, ask: u64) -> Option<Entry> {
        Entry::new(&self.chain, ask, None)
    }

    /// The lines of the asks from this number on, each with its shares. From 0 they are the whole
    /// ledger, with its opening.
    pub fn lines_from(&self, ask: u64) -> Vec<String> {
        self.chain.lines_from(ask).map(|line| line.to_string()).collect()
    }

    /// Adds an ask for each request. Only a ledger with the beacon needs a `timing`.
    ///
    /// # Errors
    ///
    /// A request breaks a rule or a limit. Or the round is missing, is past, is before the last
    /// ask's, or is less than a minute away in a ledger with no keepers. Nothing is then added.
    pub fn ask(
        &mut self,
        by: &str,
        requests: impl IntoIterator<Item = Request>,
        timing: Option<Timing>,
    ) -> Result<Added, Error> {
        let round = if self.opening().beacon {
            let timing = timing.ok_or_else(|| error!(Time, "an ask of the beacon needs a time"))?;
            let previous = self.asks().next_back().and_then(|ask| ask.round);
            Some(timing.choose(!self.opening().keepers.is_empty(), previous)?)
        } else {
            timing.and_then(|timing| timing.round)
        };
        let asks = (self.chain.ask_count() + 1..)
            .zip(requests)
            .map(|(number, request)| Line::Ask(Ask { number, by: by.to_owned(), round, request }));
        self.all_or_nothing(|transcript| transcript.push_all(asks.map(|ask| (None, ask))))
    }

    /// Adds lines, each with the line of a post that an error is to name.
    pub(crate) fn push_all(
        &mut self,
        lines: impl IntoIterator<Item = (Option<usize>, Line)>,
    ) -> Result<Added, Error> {
        let mut added = Added::default();
        for (origin, line) in lines {
            let (text, ask) = (line.to_string(), line.ask_number());
            let push = || {
                refuse_secret(&text)?;
                if self.chain.push(line, origin)? {
                    self.append(&text)?;
                    added.lines.push(text);
                    added.asks.push(ask);
                }
                Ok(())
            };
            push().map_err(|fault: Error| fault.on_line(origin))?;
        }
        added.order_asks();
        Ok(added)
    }

    fn append(&mut self, line: &str) -> Result<(), Error> {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.text.extend([line, "\n"]);
        check_size(self.text.len())
    }

    /// Takes back whatever `work` added, if it fails.
    pub(crate) fn all_or_nothing<T, E>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let (asks, shares) = (self.chain.ask_count(), self.chain.share_count());
        let bytes = self.text.len();
        work(self).inspect_err(|_| {
            self.chain.truncate(asks, shares);
            self.text.truncate(bytes);
        })
    }
}
