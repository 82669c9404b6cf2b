//! A comparison that is short enough to take in at once, however large or many the rolls are.

use std::collections::BTreeSet;

use serde::Serialize;

use super::comparison::side_by_side;
use super::{Chance, Comparison, Distribution, Error, Measure};

/// Up to this many totals all get a row.
const MOST_WHOLE_ROWS: usize = 101;
/// Past that, about this many get one.
const SAMPLED_ROWS: u64 = 40;

/// A short [`Comparison`], and a ranking.
///
/// ```
/// use evenhand_dice::Budget;
/// use evenhand_records::odds::{Answer, Measure, Outline};
///
/// let answer = Answer::work_out(&"1d1000".parse()?, &mut Budget::default())?;
/// let outline = Outline::new(&[answer], Measure::AtLeast, Some(7), Budget::STEPS)?;
/// let totals = Vec::from_iter(outline.comparison.rows.iter().map(|row| row.total));
/// assert_eq!((&totals[..4], totals.last()), (&[1, 7, 25, 50][..], Some(&1000)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    /// Where totals are many, its rows part each roll's chance evenly, from the least total to the
    /// greatest. Its contests are those of neighbours in the ranking.
    #[serde(flatten)]
    pub comparison: Comparison,
    /// The places of the rolls, from the highest mean to the lowest.
    pub ranking: Vec<usize>,
    /// Each roll's [chance of yes](Distribution::chance_of_yes), if it has one.
    pub chances_of_yes: Vec<Option<Chance>>,
    /// Whether [every total](Comparison::of_every_total) is sure to fit in the same steps.
    pub fits_in_file: bool,
}

impl Outline {
    /// Outlines these rolls within so many `steps`. The `asked` total always has a row.
    ///
    /// # Errors
    ///
    /// As for [`Comparison::new`].
    pub fn new(
        answers: &[impl AsRef<[Distribution]>],
        measure: Measure,
        asked: Option<i64>,
        steps: u64,
    ) -> Result<Self, Error> {
        let rolls = side_by_side(answers)?;
        let means = Vec::from_iter(rolls.iter().map(|roll| roll.summary().expected));
        let mut ranking = Vec::from_iter(0..rolls.len());
        ranking.sort_by(|&a, &b| means[b].total_cmp(&means[a]));
        let pairs = ranking.windows(2).map(|it| (it[0].min(it[1]), it[0].max(it[1]))).collect();
        let totals = telling_totals(&rolls).into_iter().chain(asked).collect();
        Ok(Self {
            comparison: Comparison::of(answers, measure, totals, pairs, steps)?,
            ranking,
            chances_of_yes: rolls.iter().map(|roll| roll.chance_of_yes()).collect(),
            fits_in_file: most_rows(&rolls).saturating_mul(Comparison::row_steps(&rolls)) <= steps,
        })
    }
}

fn telling_totals(rolls: &[&Distribution]) -> BTreeSet<i64> {
    let first = rolls.iter().flat_map(|roll| roll.totals().take(MOST_WHOLE_ROWS + 1));
    let first = BTreeSet::from_iter(first);
    if first.len() <= MOST_WHOLE_ROWS {
        return first;
    }
    let parts = (SAMPLED_ROWS / rolls.len() as u64).max(4);
    let each = |roll: &&Distribution| {
        let inner = (1..parts).filter_map(|part| roll.quantile(part, parts));
        Vec::from_iter(inner.chain([*roll.range().start(), *roll.range().end()]))
    };
    rolls.iter().flat_map(each).collect()
}

/// The rolls have no more different totals than this.
fn most_rows(rolls: &[&Distribution]) -> u64 {
    let ends = rolls.iter().map(|roll| roll.range().into_inner());
    let (low, high) = ends.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
    let apart: u64 = rolls.iter().map(|roll| roll.totals().len() as u64).sum();
    apart.min(high.abs_diff(low) + 1)
}
