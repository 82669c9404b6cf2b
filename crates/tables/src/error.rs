//! Why a book, a table, a play or its odds were refused.

use std::fmt;

use evenhand_dice::{NotationError, OddsError, as_markdown, printable};

/// The most characters of a book's text that a message quotes.
const LONGEST_QUOTE: usize = 60;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal, with the table and the line where those are known. It displays as one line, which
/// holds no control character from the book.
///
/// ```
/// let book = evenhand_tables::Book::from_markdown("# Loot\n| d6 | |\n|-|-|\n| 1-5 | Dust |", None)?;
/// let error = book.first().game().unwrap_err();
/// assert_eq!(error.to_string(), "“Loot”, line 2: no row is for a roll of 6");
/// # Ok::<(), evenhand_tables::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Placed>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Placed {
    table: Option<String>,
    line: Option<u64>,
    cause: Cause,
}

/// What is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The book is past a limit of size, or a play past one of work.
    #[error("this is past the limit of {0}")]
    Limit(&'static str),
    /// The text has no table.
    #[error(
        "there is no table here; one needs a row of dashes, such as |---|---|, below its header"
    )]
    NoTables,
    /// Nothing has the name that was asked for.
    #[error("nothing is called {}{}", quoted(.name), suggested(.nearest))]
    UnknownName {
        /// What was asked for.
        name: String,
        /// The names that are most like it.
        nearest: Vec<String>,
    },
    /// The table has no rows, or nothing in them but keys.
    #[error("the table has no entries")]
    NoEntries,
    /// A `[[…]]` goes on past the last column, where Markdown would drop it.
    #[error("this row has more cells than the header; write a | inside a cell as \\|")]
    ExtraCells,
    /// Lines that open with `|` are not in a table, so Markdown would drop them.
    #[error(
        "this row is in no table; a table has no blank line or comment, and below its header a row of dashes with as many cells"
    )]
    StrayRow,
    /// A row of a table with keys has none.
    #[error("each row needs a key such as 3, 1-4, 10+, else or a condition, and {} is not one", quoted(.0))]
    NotAKey(String),
    /// A range ends below its start.
    #[error("the range {} goes down", quoted(.0))]
    Descending(String),
    /// Two rows are for one total.
    #[error("this row and line {other_line} are both for {total}")]
    Overlap {
        /// The least total that they share.
        total: i64,
        /// Where the other row is.
        other_line: u64,
    },
    /// A weight is not a whole number from 0, or all of them are 0.
    #[error("weights are whole numbers that add up to between 1 and 1000000, and {} does not fit", quoted(.0))]
    Weight(String),
    /// The first column is neither keys nor entries, or the roll is named above another column.
    #[error("the rolls belong in the first column, as numbers such as 3 or 1-4")]
    KeysElsewhere,
    /// A later column has keys under a roll of its own.
    #[error("the column {} has a second roll; give each roll a table of its own", quoted(.0))]
    SecondRoll(String),
    /// The rows would be equally likely, though a column seems to say otherwise.
    #[error("the column {} may hold chances; to use them, put it first and head it Weight, or else name the roll above a first column of keys", quoted(.0))]
    UnusedChances(String),
    /// The rows would be equally likely, though they open with the ranges of a roll.
    #[error("{} opens with a range of rolls; put the rolls in a column of their own, in a CSV file or a Markdown table", quoted(.0))]
    KeyInEntry(String),
    /// Nothing says what to throw.
    #[error("nothing says what to roll; name a roll, such as 2d6, above the first column")]
    NoRoll,
    /// A roll in a header or a heading goes on with something that is not notation.
    #[error("the roll in {} has an operator left beside it; write a value as in “d6 + @name”, or a title as in “Weather (d6)”", quoted(.0))]
    LooseOperator(String),
    /// Rows with no keys are not as many as the totals of the roll in their heading.
    #[error("the heading's roll has {totals} totals, but there are {rows} rows")]
    RowCount {
        /// How many totals the roll can come to.
        totals: usize,
        /// How many rows there are.
        rows: usize,
    },
    /// No row is for a result.
    #[error("no row is for {0}")]
    Gap(String),
    /// A line of a dice block is no statement.
    #[error("a dice block has lines such as “given @name = 3” and “let @name = 2d6”, not {}", quoted(.0))]
    Statement(String),
    /// A block has two `let`s or two `given`s of one name, or a reference gives one name twice.
    #[error("@{} is set twice", printable(.0))]
    Twice(String),
    /// A `[[` is left open, and so would swallow the `[[…]]` after it.
    #[error("a bracket is not closed in {}", quoted(.0))]
    Unclosed(String),
    /// Something in `[[…]]` looks like a reference with values, but is not.
    #[error("{} is no table of this book with values, such as [[Name: size = 2]]", quoted(.0))]
    Reference(String),
    /// A reference gives a value that nothing reads.
    #[error("no table of this book uses a value called {}", printable(.0))]
    UnusedValue(String),
    /// A table needs a value that has no default.
    #[error("no value is given for @{}", printable(.0))]
    MissingValue(String),
    /// An entry shows a name that was bound to dice of words, whose total is always 0.
    #[error("{} would show 0, since a name holds a number and not words; write the dice in the entry, or make them a table", quoted(.0))]
    NamedWords(String),
    /// A key or the value of a reference has dice.
    #[error("{} cannot throw dice here; throw them with a let in the dice block", quoted(.0))]
    Dice(String),
    /// A key comes to a number.
    #[error("the key {} is a number, where a condition that is true or false is needed", quoted(.0))]
    NotACondition(String),
    /// A roll or a value is refused.
    #[error("{0}")]
    Notation(NotationError),
    /// Some plays go round for ever. It has the values that they carry here.
    #[error("a play that gets here{0} can never end")]
    NeverEnds(String),
    /// The odds are past the budget, or were cancelled.
    #[error("{0}")]
    Odds(OddsError),
}

impl Error {
    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The name of the table at fault.
    pub fn table(&self) -> Option<&str> {
        self.0.table.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The refusal as Markdown for a chat service, in at most `length` UTF-16 units. What it quotes
    /// stays text. A roll of the caller's own that is refused has its hint below.
    pub fn markdown(&self, length: usize) -> String {
        match self.cause() {
            Cause::Notation(error) if self.table().is_none() => error.markdown(length),
            _ => as_markdown(&self.to_string(), length),
        }
    }

    /// Gives it a line, unless it has one. The caller's own roll is on none, which is written as 0.
    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = self.0.line.or((line > 0).then_some(line));
        self
    }

    /// Gives it a table, unless it has one.
    pub(crate) fn in_table(mut self, name: &str) -> Self {
        self.0.table.get_or_insert_with(|| name.into());
        self
    }
}

impl Cause {
    pub(crate) fn on_line(self, line: u64) -> Error {
        Error::from(self).on_line(line)
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(Placed { table: None, line: None, cause }))
    }
}

impl From<NotationError> for Error {
    fn from(error: NotationError) -> Self {
        Cause::Notation(error).into()
    }
}

impl From<OddsError> for Error {
    fn from(error: OddsError) -> Self {
        Cause::Odds(error).into()
    }
}

impl fmt::Display for Placed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.table.as_deref().map(quoted), self.line) {
            (Some(table), Some(line)) => write!(f, "{table}, line {line}: ")?,
            (Some(table), None) => write!(f, "{table}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for Placed {}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("“{}…”", printable(&text[..cut])),
        None => format!("“{}”", printable(text)),
    }
}

fn suggested(names: &[String]) -> String {
    let names = Vec::from_iter(names.iter().map(|name| quoted(name)));
    if names.is_empty() { String::new() } else { format!("; the nearest: {}", names.join(", ")) }
}
