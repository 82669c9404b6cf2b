//! Why results could not be tallied, and where.

use std::io;

use crate::text::{Placed, ReadCause, ReadError, quoted, quoted_list, shortened};

/// A fault in the results, with its line. The host adds the file's name.
pub type TallyError = Placed<TallyCause>;

/// What keeps results from being tallied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TallyCause {
    /// The file cannot be read as text, as a table or as JSON.
    #[error("{0}")]
    Read(ReadCause),
    /// The roll has one possible result.
    #[error("this roll always gives the same result, so there is nothing to test")]
    OneResult,
    /// The roll has several kinds of dice that show only words.
    #[error("these dice have different sides, so tally one kind at a time")]
    MixedDice,
    /// The roll comes to words by way of a group, an `if` or a rolled count.
    #[error(
        "this roll gives words and no total, so tally one kind of its dice, or a count of a side"
    )]
    WordsUnderRule,
    /// The file has nothing to count.
    #[error("found no results")]
    NoResults,
    /// A total that the roll cannot give.
    #[error("result {place} is {total}, which {} cannot give", shortened(.notation))]
    Impossible {
        /// Its place among the results, from 1.
        place: u64,
        /// The total.
        total: i64,
        /// The roll.
        notation: String,
    },
    /// This text stands where a result should.
    #[error("{} is not a result of this roll", quoted(.0))]
    NotAResult(String),
    /// This line could be one number, or several.
    #[error(
        "{} could be one result or several; write one result without separators, or say \
         that all numbers are results",
        quoted(.0)
    )]
    OneOrSeveral(String),
    /// The file is a table, and these headings leave in doubt which column has the results.
    #[error("this is a table, and any of {} could hold the results", quoted_list(.0))]
    WhichColumn(Vec<String>),
    /// The file has no header, and its first numbers are in order, as throws are not.
    #[error(
        "the first column is in order, so it may number the rows, or name results beside their \
         counts; name the columns by letter, or say that all numbers are results"
    )]
    NumberedRows,
    /// The column under this heading is in order, or names each result once, beside other numbers.
    #[error(
        "the column {} is in order or names each result once, as throws seldom do; name the \
         column of counts, or else the column of results",
        quoted(.0)
    )]
    CountsUp(String),
    /// The column under this heading stands beside one that names most results once each.
    #[error(
        "the column {} stands beside a list of the results; say whether it holds counts or results",
        quoted(.0)
    )]
    ResultsOrCounts(String),
    /// A row of headings stands above numbers that are not known to be one row of counts.
    #[error(
        "this row looks like the headings of a table on its side; name the one row below that has \
         a count for each, leave this row out, or say that all numbers are results"
    )]
    Sideways,
    /// Columns are named by letter, and a row lacks the first row's number of cells, which is this.
    #[error("this row does not have {0} cells as the first does, so its columns are in doubt")]
    Ragged(usize),
    /// A line stands below the counts of a table on its side.
    #[error("a table on its side ends with its one row of counts, and this line is below that")]
    BelowCounts,
    /// A Markdown fence, or other text, stands above JSON.
    #[error("JSON starts below this line; leave out any Markdown fence or text around it")]
    AboveJson,
    /// This line was to be left out, but the file ends before it.
    #[error("there is no line {0} to leave out")]
    NoSuchLine(u64),
    /// A row has this cell where the header has no column.
    #[error("{} stands under no heading", quoted(.0))]
    NoHeading(String),
    /// A table of counts gives this result twice.
    #[error("{} has a second count; name the column of counts, or say that there is none", quoted(.0))]
    CountedTwice(String),
    /// A table of counts has this count, with no result beside it.
    #[error("the count {} has no result beside it", quoted(.0))]
    CountAlone(String),
    /// An export holds none of the roll, but holds this one.
    #[error("found only other rolls, such as {}, or rolls with held dice", quoted(.0))]
    OtherRolls(String),
    /// The counts add up to more than 2^53.
    #[error("the counts add up to more than the limit of 2^53")]
    TooMany,
}

impl TallyCause {
    pub(super) fn on_line(self, line: u64) -> TallyError {
        Placed::on_line(line, self)
    }
}

impl From<ReadError> for TallyError {
    fn from(error: ReadError) -> Self {
        error.map(TallyCause::Read)
    }
}

impl From<io::Error> for TallyError {
    fn from(error: io::Error) -> Self {
        ReadError::from(error).into()
    }
}
