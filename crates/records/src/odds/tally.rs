//! Results that were really thrown, counted and set beside the odds.

mod account;
mod counter;
mod doubt;
mod error;
mod json;
mod list;
mod possible;
mod reader;
mod skip;
mod table;
mod test;
mod text;

use std::io::{self, Read, Write};

use serde::Serialize;

pub use self::account::TallyAccount;
use self::counter::Counter;
pub use self::error::{TallyCause, TallyError};
use self::possible::Possible;
pub use self::test::Verdict;
use self::test::{Group, LEAST_EXPECTED, Test};
use super::Answer;
use super::columns::write_table;
use super::number::Decimal;
use crate::text::{Destination, LineSet, column_key};

/// Up to this many possible results each have a row. More share about this many rows.
const MOST_ROWS: usize = 100;

/// How often each result of a roll came up, and whether that is what its odds would give.
///
/// It is displayed as a table and a verdict. Its fields start with those of Korokoro's `test`.
///
/// ```
/// use evenhand_records::odds::{Answer, Tally, Verdict};
///
/// let answer = Answer::work_out(&"1d2".parse()?, &mut Default::default())?;
/// let tally = Tally::read(&answer, &b"1 2 2 1 1, 2 1 1 1 2"[..], None)?;
/// assert_eq!((tally.counts, tally.verdict), (vec![6, 4], Verdict::Fair));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tally {
    /// How often each of the [`results`](Self::results) came up.
    pub counts: Vec<u64>,
    /// How many results were counted.
    pub rolls: u64,
    /// The fewest results that can be tested.
    pub minimum: u64,
    /// Pearson's chi-square, unless the results are too few.
    pub statistic: Option<f64>,
    /// How often dice that follow the odds give this statistic or a greater one. It is not the
    /// chance that these dice are fair.
    pub p: Option<f64>,
    /// Whether `p` is exact, as it is for two groups, rather than the chi-square's estimate.
    pub exact: bool,
    /// What `p` comes to.
    pub verdict: Verdict,
    /// One less than the number of groups that were tested.
    pub degrees_of_freedom: Option<usize>,
    /// The written form of one roll.
    pub notation: String,
    /// The totals from the least to the greatest, or the texts of the sides.
    pub results: Vec<String>,
    /// The count that the odds expect of each result.
    pub expected: Vec<f64>,
    /// The counts in at most about a hundred rows, to be shown.
    pub rows: Vec<TallyRow>,
    /// The result, or the pooled results, furthest from the expected count for its size. There is
    /// none if the results are too few, or if none strays.
    pub strays_most: Option<TallyRow>,
    /// The verdict in plain words, such as `600 results of 1d6: nothing to see. The die looks fair.`
    pub summary: String,
    /// What the verdict means, and which result strays most.
    pub explanation: String,
    /// What in the file was not counted, and how the results were grouped.
    pub notes: Vec<String>,
    /// What was read, from where, and what was left out.
    pub account: TallyAccount,
}

/// What the user says about a file of results, to overrule the usual rules.
///
/// ```
/// use evenhand_records::odds::{Answer, Tally, TallyOptions};
///
/// let answer = Answer::work_out(&"1d2".parse()?, &mut Default::default())?;
/// let options =
///     TallyOptions { counts: Some("Total".into()), skip: "4".parse()?, ..Default::default() };
/// let tally = Tally::read_with(&answer, &b"Number,Total\n1,7\n2,5\nSum,12"[..], &options)?;
/// assert_eq!((tally.counts, &*tally.account.left_out[0].text), (vec![7, 5], "Sum,12"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TallyOptions {
    /// The columns of results, by heading or else by letter. `all` says that the file is a list.
    pub columns: Vec<String>,
    /// The column of counts, named in the same way, or `none`. For a table on its side, it is the
    /// label or the line of the row of counts.
    pub counts: Option<String>,
    /// The lines to leave out.
    pub skip: LineSet,
}

impl TallyOptions {
    fn named_counts(&self) -> Option<&str> {
        self.counts.as_deref().filter(|name| column_key(name) != "none")
    }

    /// Every column that the user named.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(String::as_str).chain(self.named_counts())
    }
}

/// One result, or several neighbours, in a [`Tally`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TallyRow {
    /// Such as `7`, `20 to 198` or `Yes`.
    pub label: String,
    /// How often it came up.
    pub count: u64,
    /// The count that the odds expect.
    pub expected: f64,
    /// The same with at most two decimals.
    pub expected_text: String,
}

impl Tally {
    /// Counts the results in a file, of any length, and tests them.
    ///
    /// The file is a list, a table or JSON. `column` names the column of a table that holds the
    /// results, where its heading is not a usual one.
    ///
    /// # Errors
    ///
    /// The file cannot be read with certainty, or holds a result that the roll cannot give; or the
    /// roll has nothing to test.
    pub fn read(
        answer: &Answer,
        file: impl Read,
        column: Option<&str>,
    ) -> Result<Self, TallyError> {
        let columns = Vec::from_iter(column.map(str::to_owned));
        Self::read_with(answer, file, &TallyOptions { columns, ..TallyOptions::default() })
    }

    /// As [`read`](Self::read), with all that the user can say about the file.
    ///
    /// # Errors
    ///
    /// As for `read`.
    pub fn read_with(
        answer: &Answer,
        mut file: impl Read,
        options: &TallyOptions,
    ) -> Result<Self, TallyError> {
        let mut counter = Counter::new(answer)?;
        counter.read(&mut file, options)?;
        let mut notes = counter.account.notes();
        let Counter { possible, counts, .. } = &counter;
        let Possible { totals, chances, listed, .. } = possible;
        let rolls = counts.iter().sum();
        let expected: Vec<_> = chances.iter().map(|chance| chance * rolls as f64).collect();
        let minimum = test::minimum(chances);
        let test =
            (rolls >= minimum).then(|| Test::new(counts, &expected, possible.variance_share));
        let test = test.as_ref();
        if let Some(groups) = test.map(|test| test.groups).filter(|&it| it < counts.len()) {
            notes.push(format!(
                "For the test, rare results were pooled with their neighbours into {groups} groups."
            ));
        }
        if test.is_some() && possible.variance_share < 1.0 {
            notes.push(
                "The test takes the results as whole hands, in which no card comes twice.".into(),
            );
        }

        let least_in_row = match counts.len() {
            ..=MOST_ROWS => 0.0,
            _ => LEAST_EXPECTED.max(rolls as f64 / MOST_ROWS as f64),
        };
        let row_of = |Group { places, count, expected }| {
            let [first, last] =
                [places.start, places.end - 1].map(|place| possible.label(totals[place]));
            let label = if places.len() == 1 { first } else { format!("{first} to {last}") };
            TallyRow::new(label, count, expected)
        };
        let rows = Group::all(counts, &expected, least_in_row).into_iter().map(row_of);
        let strays_most = test.and_then(|test| test.furthest.clone()).map(row_of);

        let places = listed.iter().map(|&total| possible.place(total));
        let (verdict, p) = (test.map_or(Verdict::TooFew, Test::verdict), test.map(|test| test.p));
        Ok(Self {
            counts: places.clone().map(|place| place.map_or(0, |place| counts[place])).collect(),
            rolls,
            minimum,
            statistic: test.map(|test| test.statistic),
            p,
            exact: test.is_some_and(|test| test.is_exact),
            verdict,
            degrees_of_freedom: test.map(|test| test.groups - 1),
            notation: answer.total().name().to_owned(),
            results: listed.iter().map(|&total| possible.label(total)).collect(),
            expected: places.map(|place| place.map_or(0.0, |place| expected[place])).collect(),
            rows: rows.collect(),
            summary: text::summary(rolls, answer, verdict),
            explanation: text::explanation(test, strays_most.as_ref(), minimum),
            strays_most,
            notes,
            account: counter.account,
        })
    }

    /// Writes a row for each result, with its count and the count that is expected.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_csv(&self, out: impl Write, destination: Destination) -> io::Result<()> {
        let rows = self.results.iter().zip(&self.counts).zip(&self.expected);
        let rows = rows.map(|((result, count), &expected)| {
            vec![result.clone(), count.to_string(), Decimal(expected).to_string()]
        });
        write_table(out, &["result", "count", "expected"], rows, destination)
    }
}
