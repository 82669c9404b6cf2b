//! Several rolls side by side.

use std::fmt;
use std::io::{self, Write};

use evenhand_dice::{BigUint, Ratio};
use serde::Serialize;

use super::columns::{row, short_name, write_columns, write_table};
use super::notes::named_notes;
use super::number::Decimal;
use super::{Chance, Distribution, Error, MOST_ROLLS, Measure, Summary};
use crate::text::Destination;

/// Steps to make, keep and show one cell of the table.
const CELL_STEPS: u64 = 1500;
/// Steps to set one total of a roll against another roll, apart from the long arithmetic.
const CONTEST_STEPS: u64 = 100;

/// A table of several rolls, and the chance that each beats each other. It is displayed as text.
///
/// ```
/// use evenhand_dice::Budget;
/// use evenhand_records::odds::{Answer, Comparison, Measure};
///
/// let mut answers = Vec::new();
/// for roll in ["2d6", "1d12"] {
///     answers.push(Answer::work_out(&roll.parse()?, &mut Budget::default())?);
/// }
/// let comparison = Comparison::new(&answers, Measure::AtLeast, 40, Budget::STEPS)?;
/// assert_eq!(comparison.rows[11].chances[1].percentage, "8.33%");
/// assert_eq!(comparison.contests[0].first_wins.percentage, "50%");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Comparison {
    /// The rolls, in the order given. Dice that show only words stand here once for each side.
    pub rolls: Vec<Summary>,
    /// Which chance the rows give.
    pub measure: Measure,
    /// The totals that any of the rolls can throw, in ascending order.
    pub rows: Vec<ComparisonRow>,
    /// Whether some less likely totals have no row.
    pub has_more_rows: bool,
    /// Each pair of rolls, once. Two sides of one roll are not thrown apart, and make no pair.
    pub contests: Vec<Contest>,
}

/// One total in a [`Comparison`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ComparisonRow {
    /// The total.
    pub total: i64,
    /// Its chance for each roll.
    pub chances: Vec<Chance>,
}

/// Two rolls, thrown apart, of which the higher total wins.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Contest {
    /// The place of one roll in [`Comparison::rolls`].
    pub first: usize,
    /// The place of the other, which is later.
    pub second: usize,
    /// The chance that the first is higher.
    pub first_wins: Chance,
    /// The chance of equal totals.
    pub tie: Chance,
    /// The chance that the second is higher.
    pub second_wins: Chance,
}

/// The distributions of these answers, if they are few enough to tell apart.
pub(super) fn side_by_side(
    answers: &[impl AsRef<[Distribution]>],
) -> Result<Vec<&Distribution>, Error> {
    let rolls: Vec<_> = answers.iter().flat_map(AsRef::as_ref).collect();
    if (1..=MOST_ROLLS).contains(&rolls.len()) { Ok(rolls) } else { Err(Error::Rolls(rolls.len())) }
}

impl Comparison {
    /// Gives rows to the `rows_each` likeliest totals of each roll, within so many `steps` of a
    /// [`Budget`](evenhand_dice::Budget).
    ///
    /// # Errors
    ///
    /// There are no rolls or too many, or the table would take more steps.
    pub fn new(
        answers: &[impl AsRef<[Distribution]>],
        measure: Measure,
        rows_each: usize,
        steps: u64,
    ) -> Result<Self, Error> {
        let rolls = side_by_side(answers)?;
        let totals = rolls.iter().flat_map(|roll| roll.likeliest(rows_each)).collect();
        let pairs = (0..rolls.len()).flat_map(|a| (a + 1..rolls.len()).map(move |b| (a, b)));
        Self::of(answers, measure, totals, pairs.collect(), steps)
    }

    /// A row for every total, and no contests. It is what a file holds.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn of_every_total(
        answers: &[impl AsRef<[Distribution]>],
        measure: Measure,
        steps: u64,
    ) -> Result<Self, Error> {
        let totals = side_by_side(answers)?.into_iter().flat_map(Distribution::totals).collect();
        Self::of(answers, measure, totals, Vec::new(), steps)
    }

    /// The steps that one row of these rolls takes.
    pub(super) fn row_steps(rolls: &[&Distribution]) -> u64 {
        rolls.iter().map(|roll| CELL_STEPS + 20 * roll.words()).sum()
    }

    /// Gives rows to these totals, and contests to these pairs of places.
    pub(super) fn of(
        answers: &[impl AsRef<[Distribution]>],
        measure: Measure,
        mut totals: Vec<i64>,
        pairs: Vec<(usize, usize)>,
        steps: u64,
    ) -> Result<Self, Error> {
        let rolls = side_by_side(answers)?;
        totals.sort_unstable();
        totals.dedup();

        let answer_of: Vec<_> = (answers.iter().enumerate())
            .flat_map(|(place, answer)| answer.as_ref().iter().map(move |_| place))
            .collect();
        let pairs = pairs.into_iter().filter(|&(a, b)| answer_of[a] != answer_of[b]);
        let row_steps = Self::row_steps(&rolls);
        let contest_steps = pairs.clone().map(|(a, b)| Contest::steps(rolls[a], rolls[b]));
        let needed = contest_steps.fold(totals.len() as u64 * row_steps, u64::saturating_add);
        Error::unless_within(needed, steps)?;

        let mut columns: Vec<_> =
            rolls.iter().map(|roll| roll.ratios(measure, totals.iter().copied())).collect();
        let rows = totals.iter().map(|&total| {
            let chances = columns.iter_mut().filter_map(Iterator::next).map(Chance::from).collect();
            ComparisonRow { total, chances }
        });
        let has_no_row = |total| totals.binary_search(&total).is_err();
        Ok(Self {
            rolls: rolls.iter().map(|roll| roll.summary()).collect(),
            measure,
            rows: rows.collect(),
            has_more_rows: rolls.iter().any(|roll| roll.totals().any(has_no_row)),
            contests: pairs.map(|(a, b)| Contest::between(&rolls, a, b)).collect(),
        })
    }

    /// Writes the rows: `total`, and then a column for each roll.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_csv(&self, out: impl Write, destination: Destination) -> io::Result<()> {
        let header = row("total", self.rolls.iter().map(|roll| roll.name.clone()));
        let rows = self.rows.iter().map(|ComparisonRow { total, chances }| {
            row(total.to_string(), chances.iter().map(|it| Decimal(it.probability).to_string()))
        });
        write_table(out, &header, rows, destination)
    }
}

impl Contest {
    fn steps(first: &Distribution, second: &Distribution) -> u64 {
        let each = CONTEST_STEPS + 2 * first.words() * second.words();
        each.saturating_mul((first.totals().len() + second.totals().len()) as u64)
    }

    fn between(rolls: &[&Distribution], first: usize, second: usize) -> Self {
        let (mut wins, mut ties) = (BigUint::ZERO, BigUint::ZERO);
        let mut split_second = rolls[second].splitter();
        for (total, weight) in rolls[first].weights() {
            let split = split_second(total);
            wins += &weight * split.below;
            ties += weight * split.at;
        }
        let whole = &rolls[first].whole * &rolls[second].whole;
        let losses = &whole - &wins - &ties;
        let [first_wins, tie, second_wins] =
            [wins, ties, losses].map(|part| Ratio::new(part, whole.clone()).into());
        Self { first, second, first_wins, tie, second_wins }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures =
            |label, figure: fn(&Summary) -> String| row(label, self.rolls.iter().map(figure));
        let mut table = vec![
            figures("", |roll| short_name(&roll.name)),
            figures("range", |roll| format!("{} to {}", roll.min, roll.max)),
            figures("expected", |roll| roll.expected_text.clone()),
            figures("spread", |roll| roll.spread_text.clone()),
        ];
        if self.rolls.iter().any(|roll| !roll.exact) {
            table.push(figures("odds", |it| if it.exact { "exact" } else { "approximate" }.into()));
        }
        table.push(Vec::new());
        table.extend(self.rows.iter().map(|ComparisonRow { total, chances }| {
            let label = format!("{} {total}", self.measure);
            row(label, chances.iter().map(|chance| chance.percentage.clone()))
        }));
        write_columns(f, &table, 1)?;
        if self.has_more_rows {
            writeln!(f, "  … and less likely totals")?;
        }
        for note in named_notes(self.rolls.iter().map(|roll| (&*roll.name, &*roll.notes))) {
            writeln!(f, "  {note}")?;
        }
        if self.contests.is_empty() {
            return Ok(());
        }

        let mut table = vec![["roll", "against", "wins", "ties", "loses"].map(String::from).into()];
        table.extend(self.contests.iter().map(|contest| {
            let names = [contest.first, contest.second].map(|it| short_name(&self.rolls[it].name));
            let chances = [&contest.first_wins, &contest.tie, &contest.second_wins];
            names.into_iter().chain(chances.map(|chance| chance.percentage.clone())).collect()
        }));
        writeln!(f)?;
        write_columns(f, &table, 2)
    }
}
