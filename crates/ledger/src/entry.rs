//! An ask in words.

use std::fmt;

use evenhand_caller::Raffle;
use evenhand_dice::printable;
use serde::Serialize;

use crate::transcript::Chain;
use crate::wording::{listed, name};
use crate::{Draw, Entrant, Hash, Outcome, Request, Round, winner_lines};

/// An ask as a person reads it: what a keeper is about to sign, or what came of it. It displays as
/// one or more lines that are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entry {
    /// The number of the ask.
    pub ask: u64,
    /// Who is said to have asked.
    pub by: String,
    /// What was asked for.
    pub what: String,
    /// A raffle's prizes, in the order drawn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prizes: Vec<String>,
    /// Everyone in a raffle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entrants: Vec<Entrant>,
    /// The hash of the ask.
    pub hash: Hash,
    /// Its round, in a ledger with the beacon.
    pub beacon: Option<Round>,
    /// The result, if there is one.
    pub result: Option<String>,
    /// Whose shares are missing, if any are: "Bo and the beacon".
    pub waits_for: Option<String>,
    #[serde(skip)]
    awaits_round: bool,
}

impl Entry {
    pub(crate) fn with_result(chain: &Chain, number: u64) -> Option<Self> {
        Self::new(chain, number, Draw::new(chain, number).as_ref())
    }

    pub(crate) fn new(chain: &Chain, number: u64, draw: Option<&Draw>) -> Option<Self> {
        let (ask, signatures) = (chain.ask(number)?, chain.signatures(number));
        let missing: Vec<_> =
            (0..signatures.len()).filter(|&it| signatures[it].is_none()).collect();
        let names = missing.iter().map(|&signer| chain.opening().signer_name(signer));
        let (prizes, entrants) = match &ask.request {
            Request::Raffle { names, tickets, prizes } => {
                let raffle = Raffle::new(names, Some(tickets)).expect("the request was checked");
                (prizes.clone(), Entrant::all_of(&raffle))
            }
            _ => (Vec::new(), Vec::new()),
        };
        let result = draw.map(|draw| match &draw.outcome {
            Outcome::Winners(winners) => winner_lines(winners, &prizes).join("\n"),
            outcome => outcome.to_string(),
        });
        Some(Self {
            ask: number,
            by: ask.by.clone(),
            what: ask.request.to_string(),
            prizes,
            entrants,
            hash: chain.hash(number)?,
            beacon: ask.round,
            result,
            waits_for: (!missing.is_empty()).then(|| listed(names)),
            awaits_round: missing.contains(&chain.opening().keepers.len()),
        })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The text of a single roll starts with its notation, so it can stand in for the request.
        let (headline, result) = match self.result.as_deref().unwrap_or_default() {
            roll if roll.starts_with(&self.what) && !roll.contains('\n') => (roll, ""),
            result => (self.what.as_str(), result),
        };
        write!(f, "ask {} by {}: {headline}", self.ask, name(&self.by))?;
        if let Some(round) = self.beacon {
            write!(f, "\n  {round}")?;
            if self.awaits_round {
                write!(f, ", served at {}", round.url())?;
            }
        }
        if !self.entrants.is_empty() {
            f.write_str("\n  tickets, and the chance of the first prize:")?;
            self.entrants.iter().try_for_each(|entrant| write!(f, "\n    {entrant}"))?;
        }
        // A result names the prizes itself.
        if self.result.is_none() {
            for (place, prize) in (1..).zip(&self.prizes).filter(|(_, prize)| !prize.is_empty()) {
                write!(f, "\n  prize {place}: {}", printable(prize))?;
            }
        }
        result.lines().try_for_each(|line| write!(f, "\n  {line}"))?;
        self.waits_for.iter().try_for_each(|signers| write!(f, "\n  waiting for {signers}"))
    }
}
