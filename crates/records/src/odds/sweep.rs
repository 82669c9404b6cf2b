//! The mean or a chance, for each of a range of given values.

use std::fmt;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::chart::{Plot, Series, Style, USUAL_WIDTH, Unit};
use super::columns::{row, short_name, write_columns, write_table};
use super::notes::{NOTABLE_CAP, named_notes};
use super::number::Decimal;
use super::{Answer, Distribution, Error, MOST_ROLLS, Question};
use crate::text::Destination;

/// How rolls fare as one given value changes. It is displayed as a table.
///
/// ```
/// use evenhand_records::odds::{Answer, Question, Sweep};
///
/// let mut sweep = Sweep::new("bonus", 0..=2, &[Question::at_least(15)])?;
/// sweep.add("1d20+@bonus", |bonus| {
///     Answer::work_out(&format!("1d20+{bonus}").parse().unwrap(), &mut Default::default())
/// })?;
/// assert_eq!(sweep.columns[0].figures[2].text, "40%");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The name of the value, without its `@`.
    pub name: String,
    /// The values, in ascending order.
    pub values: Vec<i64>,
    /// A column for each roll and question.
    pub columns: Vec<SweepColumn>,
    /// `None` asks for the mean.
    #[serde(skip)]
    questions: Vec<Option<Question>>,
}

/// One roll's answers to one question in a [`Sweep`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SweepColumn {
    /// The roll as it was typed, with its names.
    pub notation: String,
    /// What was asked, or `None` for the mean.
    pub question: Option<Question>,
    /// Whether every figure is exact.
    pub exact: bool,
    /// The [notes](Distribution::notes) at the value where the cap on extra dice matters most.
    /// Only a roll's first column has them.
    pub notes: Vec<String>,
    /// The answer for each value.
    pub figures: Vec<Figure>,
}

/// A mean or a chance, for a program and for a person.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// The nearest double.
    pub value: f64,
    /// A number with at most two decimals, or a percentage.
    pub text: String,
}

impl Sweep {
    /// The most values in a sweep.
    pub const MOST_VALUES: u64 = 1000;

    /// Starts a sweep with no rolls. With no questions, it gives the mean.
    ///
    /// # Errors
    ///
    /// The range is empty, or has too many values.
    pub fn new(
        name: &str,
        values: RangeInclusive<i64>,
        questions: &[Question],
    ) -> Result<Self, Error> {
        if values.is_empty() || values.end().abs_diff(*values.start()) >= Self::MOST_VALUES {
            return Err(Error::SweepRange);
        }
        let questions = if questions.is_empty() {
            vec![None]
        } else {
            questions.iter().copied().map(Some).collect()
        };
        Ok(Self { name: name.to_owned(), values: values.collect(), columns: Vec::new(), questions })
    }

    /// Adds a roll, whose odds `answer_for` works out for one value at a time.
    ///
    /// # Errors
    ///
    /// The first of `answer_for`. Nothing is then added.
    pub fn add<E>(
        &mut self,
        notation: &str,
        mut answer_for: impl FnMut(i64) -> Result<Answer, E>,
    ) -> Result<(), E> {
        let mut columns: Vec<SweepColumn> = Vec::new();
        let (mut greatest_chance_of_cap, mut notes) = (None, Vec::new());
        for &value in &self.values {
            let answer = answer_for(value)?;
            let chance_of_cap = answer.dice().chance_of_cap();
            if greatest_chance_of_cap < Some(chance_of_cap) {
                greatest_chance_of_cap = Some(chance_of_cap);
                notes = answer.total().notes().to_vec();
                if chance_of_cap >= NOTABLE_CAP {
                    let name = short_name(&self.name);
                    notes.push(format!("The cap is reached most often where {name} is {value}."));
                }
            }
            let cases = answer
                .distributions()
                .iter()
                .flat_map(|odds| self.questions.iter().map(move |&question| (odds, question)));
            for (place, (odds, question)) in cases.enumerate() {
                if place == columns.len() {
                    let side = odds.side().map(|side| format!("{side} in "));
                    let notation = side.unwrap_or_default() + notation;
                    columns.push(SweepColumn {
                        notation,
                        question,
                        exact: true,
                        notes: Vec::new(),
                        figures: Vec::new(),
                    });
                }
                columns[place].exact &= odds.exact().is_some();
                columns[place].figures.push(Figure::of(odds, question));
            }
        }
        // Each question and each side has a column, and the notes are said once.
        if let Some(first) = columns.first_mut() {
            first.notes = notes;
        }
        self.columns.append(&mut columns);
        Ok(())
    }

    /// Writes a row for each value, under the value's name and a heading for each column.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_csv(&self, out: impl Write, destination: Destination) -> io::Result<()> {
        let headings = self.columns.iter().map(|it| format!("{}: {}", it.notation, it.heading()));
        let rows = self.rows(|figure| Decimal(figure.value).to_string());
        write_table(out, &row(&*self.name, headings), rows, destination)
    }

    /// An SVG [`chart`](super::chart()) with a line for each column.
    ///
    /// # Errors
    ///
    /// There are no columns, or more than [`MOST_ROLLS`].
    pub fn chart(&self) -> Result<String, Error> {
        if !(1..=MOST_ROLLS).contains(&self.columns.len()) {
            return Err(Error::Rolls(self.columns.len()));
        }
        let series = self.columns.iter().map(|column| Series {
            name: column.notation.clone(),
            note: column.heading(),
            points: self.values.iter().zip(&column.figures).map(|(&x, y)| (x, y.value)).collect(),
        });
        let (y_title, unit) = match self.columns[0].question {
            Some(_) => ("Chance", Unit::Chance),
            None => ("Mean", Unit::Number),
        };
        let plot = Plot {
            width: USUAL_WIDTH,
            title: format!("{y_title} for each value of {}", short_name(&self.name)),
            x_title: self.name.clone(),
            y_title,
            unit,
            style: Style::Lines,
            categories: Vec::new(),
            series: series.collect(),
            footnotes: self.notes(),
        };
        Ok(plot.to_string())
    }

    /// The notes of all the columns, each after its roll. CSV has no place for them.
    pub fn notes(&self) -> Vec<String> {
        named_notes(self.columns.iter().map(|column| (&*column.notation, &*column.notes)))
    }

    fn rows(&self, cell: fn(&Figure) -> String) -> impl Iterator<Item = Vec<String>> {
        self.values.iter().enumerate().map(move |(place, value)| {
            let figures = self.columns.iter().map(|column| column.figures.get(place).map(cell));
            row(value.to_string(), figures.map(Option::unwrap_or_default))
        })
    }
}

impl SweepColumn {
    fn heading(&self) -> String {
        let asked = self.question.map_or("mean".to_owned(), |question| question.to_string());
        if self.exact { asked } else { format!("{asked} (approximate)") }
    }
}

impl Figure {
    fn of(odds: &Distribution, question: Option<Question>) -> Self {
        match question.map(|question| odds.chance(question)) {
            Some(chance) => Self { value: chance.probability, text: chance.percentage },
            None => {
                let summary = odds.summary();
                Self { value: summary.expected, text: summary.expected_text }
            }
        }
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = vec![
            row("", self.columns.iter().map(|column| short_name(&column.notation))),
            row(short_name(&self.name), self.columns.iter().map(SweepColumn::heading)),
        ];
        table.extend(self.rows(|figure| figure.text.clone()));
        write_columns(f, &table, 0)?;
        self.notes().iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}
