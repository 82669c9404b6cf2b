//! The exact odds of each outcome of a game (`docs/tables.md`, "Odds").
//!
//! A state is a table with the values that a play carries there. `graph` finds every state that a
//! play can reach, and where each leads; `throws` gives it the ways in which a table's dice can fall.
//! `solve` then finds how often a play visits each state, on average, and so how often it ends there.

mod graph;
mod share;
mod solve;
mod throws;

use std::collections::{BTreeMap, BTreeSet};

use evenhand_dice::{BigUint, Budget, Odds, Ratio};

use self::graph::{Graph, Target};
use self::share::{Meter, Share};
use crate::error::Result;
use crate::game::Game;

/// The largest outcome that counts as a number, which is the largest total of a roll.
const LARGEST_NUMBER: u64 = 1 << 53;

/// The exact odds of a [`Game`].
///
/// ```
/// let book = evenhand_tables::Book::from_list("[[1d4]]\n[[Again]]", "Again")?;
/// let odds = book.first().game()?.odds(&mut Default::default())?;
/// assert_eq!(odds.chance("3").to_string(), "1/4");
/// assert_eq!(odds.steps().to_f64(), 2.0);
/// assert_eq!(odds.numbers().unwrap().mean().to_string(), "5/2");
/// assert_eq!(odds.within(2, &mut Default::default())?.to_string(), "3/4");
/// # Ok::<(), evenhand_tables::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outcomes {
    outcomes: Vec<Outcome>,
    steps: Ratio,
    graph: Graph,
}

/// One way for a play to end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The entry, with whatever needs no dice filled in.
    pub text: String,
    /// It is above zero. The chances of one game's outcomes all have the same denominator.
    pub chance: Ratio,
}

impl Game {
    /// The exact odds of each outcome.
    ///
    /// # Errors
    ///
    /// A play could be refused or might never end, or the work would pass what is left of the budget.
    pub fn odds(&self, budget: &mut Budget<'_>) -> Result<Outcomes> {
        let meter = &mut Meter::new(budget);
        let (graph, states, texts) = Graph::of(self, meter)?;
        let (ends, steps) = solve::solve(&graph, meter, &|state| self.never_ends(&states[state]))?;
        let (counts, all) = Share::over_one_denominator(ends, meter)?;
        // Whoever shows a chance will put it in lowest terms.
        meter.charge_products(50 * counts.len(), &all, &all)?;
        let mut outcomes = Vec::from_iter(texts.into_iter().zip(counts));
        outcomes.sort_by(|a, b| a.0.1.cmp(&b.0.1));
        let outcome = |((text, _), count)| Outcome { text, chance: Ratio::new(count, all.clone()) };
        meter.hold(outcomes.len() as u64 * all.bits() / 4)?;
        Ok(Outcomes {
            outcomes: outcomes.into_iter().map(outcome).collect(),
            steps: steps.into(),
            graph,
        })
    }
}

impl Outcomes {
    /// Each outcome, in the order of the tables as they are reached and then of their rows.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The chance of the outcome with just this text.
    pub fn chance(&self, text: &str) -> Ratio {
        let outcome = self.outcomes.iter().find(|outcome| outcome.text == text);
        outcome.map_or_else(|| Share::none().into(), |outcome| outcome.chance.clone())
    }

    /// The mean number of tables that a play visits by go-tos, the first included.
    pub fn steps(&self) -> &Ratio {
        &self.steps
    }

    /// The same as ordinary odds, if all the outcomes are different whole numbers.
    pub fn numbers(&self) -> Option<Odds> {
        let count = |Outcome { text, chance }: &Outcome| -> Option<(i64, BigUint)> {
            let number = text.parse().ok().filter(|n: &i64| n.unsigned_abs() <= LARGEST_NUMBER)?;
            Some((number, chance.numerator().magnitude().clone()))
        };
        let counts = self.outcomes.iter().map(count).collect::<Option<Vec<_>>>()?;
        // `007` and `+7` are two outcomes, which numbers would not tell apart.
        let different = BTreeSet::from_iter(counts.iter().map(|&(number, _)| number)).len();
        if different == counts.len() { Odds::of_counts(counts) } else { None }
    }

    /// The chance that a play ends within so many steps.
    ///
    /// # Errors
    ///
    /// The work would pass what is left of the budget.
    pub fn within(&self, steps: u64, budget: &mut Budget<'_>) -> Result<Ratio> {
        let (meter, mut ended) = (&mut Meter::new(budget), Share::none());
        let mut current = BTreeMap::from([(0, Share::all())]);
        for _ in 0..steps {
            let states = std::mem::take(&mut current);
            if states.is_empty() {
                break;
            }
            for (state, share) in states {
                let node = &self.graph.nodes[state];
                for (target, count) in &node.targets {
                    let sum = match *target {
                        Target::State(next) => current.entry(next).or_insert_with(Share::none),
                        Target::Outcome(_) => &mut ended,
                    };
                    sum.add(share.times(count, &node.all, meter)?, meter)?;
                }
            }
            meter.afford(current.values().map(Share::bytes).sum())?;
        }
        Ok(ended.into())
    }
}
