//! The mean or a chance, for each value of one given name, or for each pair of values of two.

mod output;

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::columns::short_name;
use super::notes::NOTABLE_CAP;
use super::{Distribution, Error, Question};
use crate::text::printable;

/// The most causes of refusal that the notes give for one roll.
const MOST_NAMED_CAUSES: usize = 5;

/// How rolls fare as one given value changes, or two. It is displayed as a table, or as a grid for
/// each roll and question.
///
/// ```
/// use evenhand_dice::{Dice, Limits, Values};
/// use evenhand_records::odds::{Answer, Question, Sweep};
///
/// let sweep = Sweep::new("bonus", 0..=2, &[Question::at_least(15)])?;
/// let mut grid = sweep.across("dice", 1..=2)?;
/// grid.add("(@dice)d20kh1+@bonus", |given| {
///     let values = Values::from_iter(given.iter().copied());
///     let dice = Dice::parse_with("(@dice)d20kh1+@bonus", &values, &Limits::EVERYDAY).unwrap();
///     Answer::work_out(&dice, &mut Default::default())
/// })?;
/// assert_eq!(grid.columns[0].figures[2].text, "40%");
/// assert_eq!(grid.columns[1].figures[2].text, "64%");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The name whose values have a row each.
    #[serde(flatten)]
    pub down: SweptName,
    /// In a grid, the name whose values have a column each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub across: Option<SweptName>,
    /// A column for each roll and question. In a grid each has a run of them, one for each value
    /// of `across`.
    pub columns: Vec<SweepColumn>,
    /// `None` asks for the mean.
    #[serde(skip)]
    questions: Vec<Option<Question>>,
}

/// A name that changes in a [`Sweep`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SweptName {
    /// The name, without its `@`.
    pub name: String,
    /// Its values, in ascending order.
    pub values: Vec<i64>,
}

/// One roll's answers to one question in a [`Sweep`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SweepColumn {
    /// The roll as it was typed, with its names.
    pub notation: String,
    /// What was asked, or `None` for the mean.
    pub question: Option<Question>,
    /// In a grid, the value of the second name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub across: Option<i64>,
    /// Whether every figure is exact.
    pub exact: bool,
    /// The [notes](Distribution::notes) at the value where the cap on extra dice matters most, and
    /// why any values were refused. Only a roll's first column has them.
    pub notes: Vec<String>,
    /// The answer for each value.
    pub figures: Vec<Figure>,
}

/// A mean or a chance, for a program and for a person.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figure {
    /// The nearest double. There is none where the roll is refused, or has no such side.
    pub value: Option<f64>,
    /// A number with at most two decimals, a percentage, `refused`, or nothing.
    pub text: String,
    /// Why the roll is refused here, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// The figures for one side of a roll, or for its total.
struct Counted {
    side: Option<String>,
    /// By the place of a cell: whether its odds are exact, and its figure for each question.
    cells: HashMap<usize, (bool, Vec<Figure>)>,
}

impl Sweep {
    /// The most values of one name.
    pub const MOST_VALUES: u64 = 1000;
    /// The most pairs of values in a grid.
    pub const MOST_PAIRS: usize = 10_000;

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
        let questions = if questions.is_empty() {
            vec![None]
        } else {
            questions.iter().copied().map(Some).collect()
        };
        let down = SweptName::new(name, values)?;
        Ok(Self { down, across: None, columns: Vec::new(), questions })
    }

    /// Starts a grid with no rolls, from this sweep's name and questions and a second name.
    ///
    /// # Errors
    ///
    /// The range is empty or has too many values, or the two make too many pairs.
    pub fn across(self, name: &str, values: RangeInclusive<i64>) -> Result<Self, Error> {
        let across = SweptName::new(name, values)?;
        match self.down.values.len() * across.values.len() {
            pairs if pairs > Self::MOST_PAIRS => Err(Error::SweepPairs(pairs)),
            _ => Ok(Self { across: Some(across), columns: Vec::new(), ..self }),
        }
    }

    /// Adds a roll, or anything else that has odds. `odds_for` is given each name with its value,
    /// for one cell at a time, and gives an [`Answer`](super::Answer) or other distributions. Where
    /// it fails, the cell is shown as refused, with the error as its cause.
    ///
    /// # Errors
    ///
    /// The first of `odds_for`, if it fails in every cell. Nothing is then added.
    pub fn add<A: AsRef<[Distribution]>, E: Display>(
        &mut self,
        notation: &str,
        mut odds_for: impl FnMut(&[(&str, i64)]) -> Result<A, E>,
    ) -> Result<(), E> {
        let cells = self.cells();
        let (mut counted, mut place_of_side) = (Vec::new(), HashMap::new());
        let (mut causes, mut first_error) = (vec![None; cells.len()], None);
        let (mut greatest_chance_of_cap, mut notes) = (None, Vec::new());
        for (cell, given) in cells.iter().enumerate() {
            let answer = match odds_for(given) {
                Ok(answer) => answer,
                Err(error) => {
                    causes[cell] = Some(error.to_string());
                    first_error.get_or_insert(error);
                    continue;
                }
            };
            for odds in answer.as_ref() {
                if greatest_chance_of_cap < Some(odds.chance_of_cap) {
                    greatest_chance_of_cap = Some(odds.chance_of_cap);
                    notes = odds.notes.clone();
                    if odds.chance_of_cap >= NOTABLE_CAP {
                        notes.push(format!(
                            "The cap is reached most often {}.",
                            Self::place_of(given)
                        ));
                    }
                }
                // The sides of a roll can change with the values, so each is known by its text.
                let place = *place_of_side.entry(odds.side.clone()).or_insert_with(|| {
                    counted.push(Counted { side: odds.side.clone(), cells: HashMap::new() });
                    counted.len() - 1
                });
                let figures = self.questions.iter().map(|&it| Figure::of(odds, it)).collect();
                counted[place].cells.insert(cell, (odds.exact().is_some(), figures));
            }
        }
        if let (Some(error), []) = (first_error, &counted[..]) {
            return Err(error);
        }
        notes.extend(notes_on_refusals(&cells, &causes));
        let columns = counted.iter().flat_map(|it| self.columns_of(notation, it, &causes));
        let mut columns = Vec::from_iter(columns);
        // Each question and each side has a column, and the notes are said once.
        if let Some(first) = columns.first_mut() {
            first.notes = notes;
        }
        self.columns.append(&mut columns);
        Ok(())
    }

    /// A cell in words, such as `where lands is 20 and hand is 7`.
    pub fn place_of(given: &[(&str, i64)]) -> String {
        let each = given.iter().map(|(name, value)| format!("{} is {value}", short_name(name)));
        format!("where {}", Vec::from_iter(each).join(" and "))
    }

    /// The names with their values in each cell, row by row.
    fn cells(&self) -> Vec<Vec<(&str, i64)>> {
        let Some(across) = &self.across else {
            return self.down.given().map(|down| vec![down]).collect();
        };
        self.down.given().flat_map(|down| across.given().map(move |it| vec![down, it])).collect()
    }

    /// How many cells a row has, for one roll and question.
    fn width(&self) -> usize {
        self.across.as_ref().map_or(1, |across| across.values.len())
    }

    fn columns_of(
        &self,
        notation: &str,
        counted: &Counted,
        causes: &[Option<String>],
    ) -> Vec<SweepColumn> {
        let side = counted.side.as_ref().map(|side| format!("{side} in ")).unwrap_or_default();
        let mut columns = Vec::new();
        for (asked, &question) in self.questions.iter().enumerate() {
            for column in 0..self.width() {
                let cells = (column..causes.len()).step_by(self.width());
                let figure = |cell| match counted.cells.get(&cell) {
                    Some((_, figures)) => figures[asked].clone(),
                    None => causes[cell].clone().map(Figure::refused).unwrap_or_default(),
                };
                columns.push(SweepColumn {
                    notation: format!("{side}{notation}"),
                    question,
                    across: self.across.as_ref().map(|across| across.values[column]),
                    exact: cells.clone().filter_map(|it| counted.cells.get(&it)).all(|it| it.0),
                    notes: Vec::new(),
                    figures: cells.map(figure).collect(),
                });
            }
        }
        columns
    }
}

impl SweptName {
    fn new(name: &str, values: RangeInclusive<i64>) -> Result<Self, Error> {
        if values.is_empty() || values.end().abs_diff(*values.start()) >= Sweep::MOST_VALUES {
            return Err(Error::SweepRange);
        }
        Ok(Self { name: name.to_owned(), values: values.collect() })
    }

    fn given(&self) -> impl Iterator<Item = (&str, i64)> {
        self.values.iter().map(|&value| (&*self.name, value))
    }
}

impl Figure {
    fn of(odds: &Distribution, question: Option<Question>) -> Self {
        let (value, text) = match question.map(|question| odds.chance(question)) {
            Some(chance) => (chance.probability, chance.percentage),
            None => {
                let summary = odds.summary();
                (summary.expected, summary.expected_text)
            }
        };
        Self { value: Some(value), text, cause: None }
    }

    fn refused(cause: String) -> Self {
        Self { value: None, text: "refused".to_owned(), cause: Some(cause) }
    }
}

/// A note for each of the first few causes, with the first cell that it refused.
fn notes_on_refusals(cells: &[Vec<(&str, i64)>], causes: &[Option<String>]) -> Vec<String> {
    let (mut named, mut unnamed) = (Vec::<(&String, String, usize)>::new(), 0);
    for (given, cause) in cells.iter().zip(causes) {
        let Some(cause) = cause else { continue };
        match named.iter().position(|known| known.0 == cause) {
            Some(known) => named[known].2 += 1,
            None if named.len() < MOST_NAMED_CAUSES => {
                named.push((cause, Sweep::place_of(given), 0))
            }
            None => unnamed += 1,
        }
    }
    let notes = named.into_iter().map(|(cause, place, more)| {
        let more = if more > 0 { format!(", and in {more} more") } else { String::new() };
        format!("Refused {place}{more}: {}", printable(cause))
    });
    notes
        .chain((unnamed > 0).then(|| format!("Refused in {unnamed} more, for other causes.")))
        .collect()
}
