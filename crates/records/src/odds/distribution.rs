//! The odds of one number, exact or approximate, behind one set of questions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use evenhand_dice::{ApproximateOdds, BigUint, Odds, Ratio};
use serde::Serialize;

use super::number::in_units;
use super::{Chance, Measure, Question};

/// The odds of a roll's total, or of how many dice show one side. An [`Answer`](super::Answer)
/// holds them.
///
/// ```
/// use evenhand_records::odds::{Answer, Question};
///
/// let answer = Answer::work_out(&"2d6".parse()?, &mut Default::default())?;
/// let totals = &answer.distributions()[0];
/// assert_eq!(totals.chance(Question::at_least(10)).percentage, "16.7%");
/// assert_eq!(totals.rows().nth(1).unwrap().at_most.percentage, "8.33%");
/// assert_eq!(totals.luck(9).text, "72.2% of rolls are lower, and 16.7% are higher");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distribution {
    pub(super) name: String,
    pub(super) side: Option<String>,
    pub(super) notes: Vec<String>,
    /// How often a die reaches the cap on extra dice.
    pub(super) chance_of_cap: f64,
    pub(super) source: Arc<Source>,
    /// The sum of the weights.
    pub(super) whole: BigUint,
}

#[derive(Debug)]
pub(super) enum Source {
    Exact(Odds),
    Approximate(ApproximateOdds),
}

/// A possible total with its three chances.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Row {
    /// The total.
    pub total: i64,
    /// The chance of this total.
    pub exactly: Chance,
    /// The chance of this total or a greater one.
    pub at_least: Chance,
    /// The chance of this total or a lesser one.
    pub at_most: Chance,
}

/// Where one total stands among all that could have been thrown.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Luck {
    /// The chance of a lower total.
    pub lower: Chance,
    /// The chance of the same total.
    pub same: Chance,
    /// The chance of a higher total.
    pub higher: Chance,
    /// The same in words.
    pub text: String,
}

impl Source {
    /// Each possible total with a whole weight above zero. Approximate chances become weights too,
    /// so that sums of them lose no digits, and what is possible never looks impossible.
    fn weights(&self) -> Box<dyn ExactSizeIterator<Item = (i64, BigUint)> + '_> {
        match self {
            Self::Exact(odds) => Box::new(odds.counts()),
            Self::Approximate(odds) => {
                Box::new(odds.probabilities().map(|(total, share)| (total, in_units(share) + 1u32)))
            }
        }
    }
}

impl Distribution {
    pub(super) fn new(name: String, source: Source) -> Self {
        let whole = match &source {
            Source::Exact(odds) => odds.outcomes().clone(),
            Source::Approximate(_) => source.weights().map(|(_, weight)| weight).sum(),
        };
        Self {
            name,
            side: None,
            notes: Vec::new(),
            chance_of_cap: 0.0,
            source: Arc::new(source),
            whole,
        }
    }

    /// The written form of one roll, with no `n#`. The count of a side has a name such as
    /// `Yes in 2d[Yes,No]`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text of the side that is counted, if one is.
    pub fn side(&self) -> Option<&str> {
        self.side.as_deref()
    }

    /// What must be said beside these odds, a sentence each: that they are of one roll of a set, or
    /// that the cap on extra dice is often reached.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The exact odds, unless they cost too much.
    pub fn exact(&self) -> Option<&Odds> {
        match &*self.source {
            Source::Exact(odds) => Some(odds),
            Source::Approximate(_) => None,
        }
    }

    /// The least and the greatest total.
    pub fn range(&self) -> RangeInclusive<i64> {
        match &*self.source {
            Source::Exact(odds) => odds.range(),
            Source::Approximate(odds) => odds.range(),
        }
    }

    /// The chance of 1, if the only other total is 0, as it is for a rule that holds or fails.
    pub fn chance_of_yes(&self) -> Option<Chance> {
        (self.range() == (0..=1)).then(|| self.chance(Question::exactly(1)))
    }

    /// The totals that can be thrown, in ascending order.
    pub fn totals(&self) -> impl ExactSizeIterator<Item = i64> {
        self.weights().map(|(total, _)| total)
    }

    /// Each total that can be thrown, in ascending order, with its chance as a double.
    pub fn probabilities(&self) -> Box<dyn ExactSizeIterator<Item = (i64, f64)> + '_> {
        match &*self.source {
            Source::Exact(odds) => Box::new(odds.probabilities()),
            Source::Approximate(odds) => Box::new(odds.probabilities()),
        }
    }

    /// The answer to one question.
    pub fn chance(&self, question: Question) -> Chance {
        self.ratio(question).into()
    }

    /// A row for every total that can be thrown, in ascending order.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.rows_at(self.totals())
    }

    /// The rows of the likeliest totals, in ascending order. Ties favour the lower total.
    pub fn likeliest_rows(&self, most: usize) -> Vec<Row> {
        let mut totals = self.likeliest(most);
        totals.sort_unstable();
        self.rows_at(totals.into_iter()).collect()
    }

    /// How lucky a total was. Whether high is good is for the game to say.
    pub fn luck(&self, total: i64) -> Luck {
        let Split { below, at } = self.splitter()(total);
        let above = &self.whole - &below - &at;
        let [is_lowest, is_highest] = [&below, &above].map(|weight| *weight == BigUint::ZERO);
        let is_possible = at != BigUint::ZERO;
        let [lower, same, higher] = [below, at, above].map(|part| Chance::from(self.share(part)));
        let text = match (is_lowest, is_highest) {
            _ if !is_possible => "this total cannot be thrown".to_owned(),
            (true, true) => "the only possible total".to_owned(),
            (true, false) => format!("the lowest possible total, in {} of rolls", same.percentage),
            (false, true) => format!("the highest possible total, in {} of rolls", same.percentage),
            (false, false) => {
                let (lower, higher) = (&lower.percentage, &higher.percentage);
                format!("{lower} of rolls are lower, and {higher} are higher")
            }
        };
        Luck { lower, same, higher, text }
    }

    pub(super) fn weights(&self) -> impl ExactSizeIterator<Item = (i64, BigUint)> {
        self.source.weights()
    }

    /// How many integers lie in the range, possible or not.
    pub(super) fn width(&self) -> u64 {
        let range = self.range();
        range.end().abs_diff(*range.start()) + 1
    }

    /// The length of a weight in 64-bit words, which decides what arithmetic on it costs.
    pub(super) fn words(&self) -> u64 {
        self.whole.bits().div_ceil(64)
    }

    pub(super) fn share(&self, weight: BigUint) -> Ratio {
        Ratio::new(weight, self.whole.clone())
    }

    pub(super) fn ratio(&self, Question { measure, total }: Question) -> Ratio {
        self.measured(measure, &self.splitter()(total))
    }

    /// One chance of each of these totals, which must ascend.
    pub(super) fn ratios(
        &self,
        measure: Measure,
        totals: impl Iterator<Item = i64>,
    ) -> impl Iterator<Item = Ratio> {
        totals.map(self.splitter()).map(move |split| self.measured(measure, &split))
    }

    pub(super) fn measured(&self, measure: Measure, Split { below, at }: &Split) -> Ratio {
        self.share(match measure {
            Measure::Exactly => at.clone(),
            Measure::AtLeast => &self.whole - below,
            Measure::AtMost => below + at,
        })
    }

    /// Splits the weights at each total that it is given. It passes over them once, so the totals
    /// must ascend.
    pub(super) fn splitter(&self) -> impl FnMut(i64) -> Split {
        let (mut weights, mut below) = (self.weights().peekable(), BigUint::ZERO);
        move |total| {
            while let Some((_, weight)) = weights.next_if(|next| next.0 < total) {
                below += weight;
            }
            let at = weights.peek().filter(|next| next.0 == total).map(|next| next.1.clone());
            Split { below: below.clone(), at: at.unwrap_or_default() }
        }
    }

    fn rows_at(&self, totals: impl Iterator<Item = i64>) -> impl Iterator<Item = Row> {
        let mut split_at = self.splitter();
        totals.map(move |total| {
            let split = split_at(total);
            let [exactly, at_least, at_most] =
                Measure::ALL.map(|measure| self.measured(measure, &split).into());
            Row { total, exactly, at_least, at_most }
        })
    }

    /// The likeliest totals, likeliest first.
    pub(super) fn likeliest(&self, most: usize) -> Vec<i64> {
        match &*self.source {
            Source::Exact(odds) => heaviest(odds.counts(), most),
            Source::Approximate(odds) => {
                // The last 16 bits are noise, which must not break the ties between totals.
                let rank = |chance: f64| (chance.to_bits() + (1 << 15)) >> 16;
                heaviest(odds.probabilities().map(|(total, chance)| (total, rank(chance))), most)
            }
        }
    }
}

/// The weight of the totals below one total, and the weight of that total.
pub(super) struct Split {
    pub below: BigUint,
    pub at: BigUint,
}

fn heaviest<T: Ord>(totals: impl Iterator<Item = (i64, T)>, most: usize) -> Vec<i64> {
    let mut best = BinaryHeap::new();
    for (total, weight) in totals {
        let entry = (Reverse(weight), total);
        if best.len() < most {
            best.push(entry);
        } else if let Some(mut worst) = best.peek_mut().filter(|worst| entry < **worst) {
            *worst = entry;
        }
    }
    best.into_sorted_vec().into_iter().map(|(_, total)| total).collect()
}
