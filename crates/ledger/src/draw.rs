//! From a seed to a result (`docs/ledger.md`, Draws).

use std::fmt;

use evenhand_caller::{Raffle, Session};
use evenhand_dice::{Roll, Set, printable};
use evenhand_prng::Sfc32;
use serde::{Serialize, Serializer};

use crate::ask::stored_dice;
use crate::transcript::Chain;
use crate::{Hash, Request};

/// An answered ask. It is serialised as `{ask, hash, seed}` with one of `rolls`, `winners` and
/// `session`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Draw {
    /// The number of the ask.
    pub ask: u64,
    /// The hash of the ask.
    pub hash: Hash,
    /// As text, the seed from which any implementation of the dice gives the same roll.
    pub seed: Hash,
    /// What was drawn.
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// What was drawn. It displays as one or more lines that are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Drawn"))]
pub enum Outcome {
    /// One roll, or as many as its `n#` asks for. Each is serialised as `{faces, total}`.
    Rolls(
        #[serde(serialize_with = "faces_and_totals")]
        #[cfg_attr(feature = "schema", schemars(with = "Vec<DrawnRoll>"))]
        Set,
    ),
    /// The winners of a lot or a raffle, in the order drawn.
    Winners(Vec<String>),
    /// A circle's session.
    Session(Session<String>),
}

impl Draw {
    pub(crate) fn new(chain: &Chain, ask: u64) -> Option<Self> {
        let seed = chain.seed(ask)?;
        let mut stream = Sfc32::from_text(&seed.to_string());
        let outcome = match &chain.ask(ask)?.request {
            Request::Roll(text) => {
                let dice = stored_dice(text).expect("the roll was checked");
                Outcome::Rolls(dice.roll_set(&mut stream))
            }
            Request::Lot { names, take } => winners(names, None, *take, &mut stream),
            Request::Raffle { names, tickets, prizes } => {
                winners(names, Some(tickets), prizes.len() as u64, &mut stream)
            }
            Request::Circle { players, format } => {
                let seed = u32::from_be_bytes(std::array::from_fn(|index| seed.0[index]));
                let session = Session::new(players.clone(), *format, seed);
                Outcome::Session(session.expect("the roster was checked"))
            }
        };
        Some(Self { ask, hash: chain.hash(ask)?, seed, outcome })
    }
}

fn winners(names: &[String], tickets: Option<&[u64]>, take: u64, stream: &mut Sfc32) -> Outcome {
    let winners = Raffle::new(names, tickets).and_then(|raffle| raffle.winners(take, stream));
    Outcome::Winners(winners.expect("the request was checked").into_iter().cloned().collect())
}

/// A line for each winner, with the prize at the same place if it has a name. Each is safe to print.
///
/// ```
/// let lines = evenhand_ledger::winner_lines(&["Cy", "Di"], &["Kite".into()]);
/// assert_eq!(lines, ["winner 1 (Kite): Cy", "winner 2: Di"]);
/// ```
pub fn winner_lines(winners: &[impl AsRef<str>], prizes: &[String]) -> Vec<String> {
    let line = |(place, name): (usize, &str)| {
        let prize = prizes.get(place).filter(|prize| !prize.is_empty());
        let prize = prize.map(|prize| format!(" ({})", printable(prize))).unwrap_or_default();
        format!("winner {}{prize}: {}", place + 1, printable(name))
    };
    winners.iter().map(AsRef::as_ref).enumerate().map(line).collect()
}

/// A roll that a ledger drew.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct DrawnRoll {
    faces: Vec<i32>,
    total: i64,
}

fn faces_and_totals<S: Serializer>(set: &Set, serializer: S) -> Result<S::Ok, S::Error> {
    let rolls = set.rolls().iter();
    serializer
        .collect_seq(rolls.map(|it| DrawnRoll { faces: it.faces().collect(), total: it.total() }))
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = match self {
            Self::Rolls(set) => {
                let rolls = set.rolls();
                let has_sum = rolls.len() > 1 && !rolls.iter().all(Roll::is_words);
                let sum = has_sum.then(|| format!("sum {}", set.summary().sum()));
                rolls.iter().map(ToString::to_string).chain(sum).collect()
            }
            Self::Winners(names) => winner_lines(names, &[]),
            Self::Session(session) => vec![format!("seed {}", session.seed())],
        };
        f.write_str(&lines.join("\n"))
    }
}
