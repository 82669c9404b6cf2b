//! The odds of a roll, and what can be asked of them.

use std::sync::Arc;

use evenhand_dice::{Dice, Ratio};
use evenhand_records::odds::{
    self, Answer, Chance, Comparison, Format, Measure, Outline, Question, Report, Request, Row,
    Summary,
};
use evenhand_records::text::shortened;
use serde::Serialize;

use crate::allowance::OddsProgress;
use crate::{Allowance, ErrorKind, Result};

/// The odds of a roll: exact if its allowance pays for that, and otherwise approximate. A clone
/// shares them.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use evenhand_api::{Allowance, Odds};
///
/// let go_on = &mut |_| ControlFlow::Continue(());
/// let odds = Odds::work_out(&"4d6dl1".parse()?, Allowance::default(), go_on)?;
/// assert_eq!(odds.chances(15).at_least.fraction.as_deref(), Some("25/108"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Odds {
    answer: Arc<Answer>,
    allowance: Allowance,
    /// The place among the answer's distributions of the side that is counted, if one is.
    side: Option<usize>,
}

/// The odds of a roll's total, or of how many dice show one side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Distribution {
    /// The range, the mean and the spread.
    #[serde(flatten)]
    pub summary: Summary,
    /// The side that is counted, if one is.
    pub side: Option<String>,
    /// The likeliest totals, in ascending order.
    pub most_likely: Vec<i64>,
    /// In ascending order. If they are fewer than the possible totals, they are the likeliest.
    pub rows: Vec<Row>,
}

/// The odds of a roll, written out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Odds"))]
pub struct OddsTable {
    /// The odds of the total.
    #[serde(flatten)]
    pub total: Distribution,
    /// For dice that show only words, the odds of each count of each side. Otherwise it is empty.
    pub sides: Vec<Distribution>,
}

/// A chance, with its fraction.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ExactChance {
    /// As a number, and as a percentage.
    #[serde(flatten)]
    pub chance: Chance,
    /// In lowest terms, such as `25/108`. Approximate odds have none.
    pub fraction: Option<String>,
}

/// The three chances of one total.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chances {
    /// The chance of this total.
    pub exactly: ExactChance,
    /// The chance of this total or a greater one.
    pub at_least: ExactChance,
    /// The chance of this total or a lesser one.
    pub at_most: ExactChance,
}

/// The exact answer to a question, unless the odds are approximate.
pub fn ratio(odds: &odds::Distribution, Question { measure, total }: Question) -> Option<Ratio> {
    odds.exact().map(|odds| match measure {
        Measure::Exactly => odds.chance(total),
        Measure::AtLeast => odds.at_least(total),
        Measure::AtMost => odds.at_most(total),
    })
}

/// The least total such that `numerator` in `denominator` rolls, or more, are at or below it.
pub fn quantile(odds: &odds::Distribution, numerator: u64, denominator: u64) -> Result<i64> {
    let total = odds.quantile(numerator, denominator);
    total.ok_or_else(|| ErrorKind::Argument.because("a share of the rolls is from 0 to 1"))
}

impl Distribution {
    /// The odds written out, with a row for each of the likeliest totals, up to `rows` of them.
    pub(crate) fn of(odds: &odds::Distribution, rows: usize) -> Self {
        Self {
            summary: odds.summary(),
            side: odds.side().map(str::to_owned),
            most_likely: odds.most_likely(),
            rows: odds.likeliest_rows(rows),
        }
    }
}

impl Odds {
    /// Works out the odds of a roll. `progress` is told the share that is done, and can stop the work.
    pub fn work_out(dice: &Dice, allowance: Allowance, progress: OddsProgress<'_>) -> Result<Self> {
        match Answer::work_out(dice, &mut allowance.budget(progress)) {
            Ok(answer) => Ok(Self { answer: answer.into(), allowance, side: None }),
            Err(error) => {
                Err(ErrorKind::Odds
                    .because(format_args!("{}: {error}", shortened(&dice.to_string()))))
            }
        }
    }

    /// The odds of the whole roll, and of each side.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The same odds under another name, for tables and charts.
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        Self { answer: self.answer().clone().named(name).into(), ..*self }
    }

    /// What the work was allowed.
    pub fn allowance(&self) -> Allowance {
        self.allowance
    }

    /// For one of [`sides`](Self::sides), its place among them.
    pub fn side(&self) -> Option<usize> {
        self.side
    }

    /// For dice that show only words, the odds of how many show each side.
    pub fn sides(&self) -> impl Iterator<Item = Self> {
        let all = self.answer.distributions().iter().enumerate();
        all.filter(|(_, odds)| odds.side().is_some())
            .map(|(place, _)| Self { side: Some(place), ..self.clone() })
    }

    /// The odds of the total or, for one of [`sides`](Self::sides), of its count.
    pub fn distribution(&self) -> &odds::Distribution {
        self.side.map_or(self.answer.total(), |side| &self.answer.distributions()[side])
    }

    /// The exact answer to a question, unless the odds are approximate.
    pub fn ratio(&self, question: Question) -> Option<Ratio> {
        ratio(self.distribution(), question)
    }

    /// The answer to a question.
    pub fn chance(&self, question: Question) -> ExactChance {
        match self.ratio(question) {
            Some(ratio) => ExactChance { fraction: Some(ratio.to_string()), chance: ratio.into() },
            None => ExactChance { fraction: None, chance: self.distribution().chance(question) },
        }
    }

    /// The three chances of one total.
    pub fn chances(&self, total: i64) -> Chances {
        let [exactly, at_least, at_most] = [Measure::Exactly, Measure::AtLeast, Measure::AtMost]
            .map(|measure| self.chance(Question { measure, total }));
        Chances { exactly, at_least, at_most }
    }

    /// The least total such that `numerator` in `denominator` rolls, or more, are at or below it.
    pub fn quantile(&self, numerator: u64, denominator: u64) -> Result<i64> {
        quantile(self.distribution(), numerator, denominator)
    }

    /// The odds written out, with a row for each of the likeliest totals, up to `rows` of them.
    pub fn table(&self, rows: usize) -> Result<OddsTable> {
        // Making the report refuses rows that would take too long to word.
        self.report(Request { rows, cumulative: true, ..Request::new(Format::Text) })?;
        let sides = self.sides().map(|side| Distribution::of(side.distribution(), rows)).collect();
        Ok(OddsTable { total: Distribution::of(self.distribution(), rows), sides })
    }

    /// The table that the command prints.
    pub fn text(&self) -> Result<String> {
        Ok(self.report(Request::new(Format::Text))?.to_string())
    }

    fn report(&self, request: Request) -> Result<Report> {
        let request = Request { steps: self.allowance.steps(), ..request };
        Ok(Report::new(self.answer().clone(), &request)?)
    }

    /// Rolls side by side, and how often each beats each other.
    pub fn compare(rolls: &[Self], measure: Measure, rows: usize) -> Result<Comparison> {
        let (answers, steps) = Self::answers(rolls)?;
        Ok(Comparison::new(&answers, measure, rows, steps)?)
    }

    /// A short comparison with a ranking, in which the `asked` total has a row.
    pub fn outline(rolls: &[Self], measure: Measure, asked: Option<i64>) -> Result<Outline> {
        let (answers, steps) = Self::answers(rolls)?;
        Ok(Outline::new(&answers, measure, asked, steps)?)
    }

    /// One SVG chart of several rolls. A `narrow` one is for a phone.
    pub fn chart(rolls: &[Self], measure: Measure, narrow: bool) -> Result<String> {
        let draw = if narrow { odds::narrow_chart } else { odds::chart };
        Ok(draw(&Self::answers(rolls)?.0, measure)?)
    }

    /// The answers of whole rolls, and the most steps that any of them was allowed.
    pub(crate) fn answers(rolls: &[Self]) -> Result<(Vec<Answer>, u64)> {
        if rolls.iter().any(|odds| odds.side.is_some()) {
            let reason = "give the odds of the whole roll, not those of one side";
            return Err(ErrorKind::Argument.because(reason));
        }
        let steps = rolls.iter().map(|odds| odds.allowance.steps()).max().unwrap_or(0);
        Ok((rolls.iter().map(|odds| odds.answer().clone()).collect(), steps))
    }
}
