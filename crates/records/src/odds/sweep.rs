//! The mean or a chance, for each value of one given name, or for each pair of values of two.

mod output;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::num::ParseIntError;
use std::ops::RangeInclusive;

use evenhand_dice::Ratio;
use serde::Serialize;

use super::columns::short_name;
use super::notes::NOTABLE_CAP;
use super::{Chance, Distribution, Error, NamedOdds, Question};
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
    /// For a table or a game, what this is the chance of. It stands in place of a question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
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

/// What some figures are about.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    /// A total, or the count of this side.
    Number(Option<String>),
    /// An outcome, or something asked of a game. It has one figure, which is its chance.
    Outcome(String),
}

/// Whether some odds are exact, and their figure for each question.
type Cell = (bool, Vec<Figure>);

/// The figures for one subject, by the place of each cell.
struct Counted {
    subject: Subject,
    cells: HashMap<usize, Cell>,
}

impl Sweep {
    /// The most values of one name.
    pub const MOST_VALUES: u64 = 1000;
    /// The most pairs of values in a grid.
    pub const MOST_PAIRS: usize = 10_000;
    /// The most different outcomes of one table or game.
    pub const MOST_OUTCOMES: usize = 100;

    /// The range that a given value such as `10..20` stands for, or `None` for any other value.
    ///
    /// # Errors
    ///
    /// It starts as a range, and does not end with a whole number.
    pub fn range_in(value: &str) -> Option<Result<RangeInclusive<i64>, ParseIntError>> {
        let (low, high) = value.split_once("..")?;
        let low = low.trim().parse().ok()?;
        Some(high.trim().parse().map(|high| low..=high))
    }

    /// The range that may have been meant by a value such as `10-20`, which is a subtraction.
    pub fn range_resembled_by(value: &str) -> Option<RangeInclusive<i64>> {
        ["-", "–", "—", "−", "to", "…", "..."].into_iter().find_map(|mark| {
            let (low, high) = value.rsplit_once(mark)?;
            let (low, high) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
            (low < high).then_some(low..=high)
        })
    }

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
        let (questions, first) = (self.questions.clone(), self.columns.len());
        let (mut greatest_chance_of_cap, mut notes) = (None, Vec::new());
        self.add_figures(notation, |given| {
            let answer = odds_for(given)?;
            let readings = answer.as_ref().iter().map(|odds| {
                if greatest_chance_of_cap < Some(odds.chance_of_cap) {
                    greatest_chance_of_cap = Some(odds.chance_of_cap);
                    notes = odds.notes.clone();
                    if odds.chance_of_cap >= NOTABLE_CAP {
                        let place = Self::place_of(given);
                        notes.push(format!("The cap is reached most often {place}."));
                    }
                }
                let figures = questions.iter().map(|&it| Figure::of(odds, it)).collect();
                (Subject::Number(odds.side.clone()), (odds.exact().is_some(), figures))
            });
            Ok(readings.collect())
        })?;
        if let Some(first) = self.columns.get_mut(first) {
            first.notes.splice(..0, notes);
        }
        Ok(())
    }

    /// Adds a table or a game, with a column for each thing that was asked. If nothing was,
    /// it has one for each outcome, or the mean if those are numbers.
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add).
    pub fn add_named<E: Display + From<Error>>(
        &mut self,
        name: &str,
        mut odds_for: impl FnMut(&[(&str, i64)]) -> Result<NamedOdds, E>,
    ) -> Result<(), E> {
        let questions = Vec::from_iter(self.questions.iter().flatten().copied());
        let (mut texts, columns) = (HashSet::new(), self.columns.len());
        let added = self.add_figures(name, |given| {
            let admit = |texts: &HashSet<_>| match texts.len() > Self::MOST_OUTCOMES {
                true => Err(Error::SweepOutcomes),
                false => Ok(()),
            };
            admit(&texts)?;
            let odds = odds_for(given)?;
            if let (Some(numbers), []) = (odds.shown_numbers(), &questions[..]) {
                return Ok(vec![(Subject::Number(None), (true, vec![Figure::of(numbers, None)]))]);
            }
            let shown = odds.shown(&questions)?;
            texts.extend(shown.iter().map(|(text, _)| text.clone()));
            admit(&texts)?;
            let reading = |(text, chance)| {
                (Subject::Outcome(text), (true, vec![Figure::of_chance(Chance::from(chance))]))
            };
            Ok(shown.into_iter().map(reading).collect())
        });
        if texts.len() > Self::MOST_OUTCOMES {
            self.columns.truncate(columns);
            return Err(Error::SweepOutcomes.into());
        }
        added
    }

    fn add_figures<E: Display>(
        &mut self,
        notation: &str,
        mut figures_for: impl FnMut(&[(&str, i64)]) -> Result<Vec<(Subject, Cell)>, E>,
    ) -> Result<(), E> {
        let cells = self.cells();
        let (mut counted, mut places) = (Vec::new(), HashMap::new());
        let (mut causes, mut first_error) = (vec![None; cells.len()], None);
        for (cell, given) in cells.iter().enumerate() {
            let readings = figures_for(given).unwrap_or_else(|error| {
                causes[cell] = Some(error.to_string());
                first_error.get_or_insert(error);
                Vec::new()
            });
            for (subject, figures) in readings {
                // Sides and outcomes can change with the values, so each is known by its text.
                let place = *places.entry(subject.clone()).or_insert_with(|| {
                    counted.push(Counted { subject, cells: HashMap::new() });
                    counted.len() - 1
                });
                counted[place].cells.insert(cell, figures);
            }
        }
        if let (Some(error), []) = (first_error, &counted[..]) {
            return Err(error);
        }
        // An outcome that a cell lacks cannot happen there, unless the cell gives only a mean.
        let totals = places.get(&Subject::Number(None)).map(|&place| &counted[place].cells);
        let lacking = |subject: &Subject, cell: usize| match (&causes[cell], subject) {
            (Some(cause), _) => Figure::refused(cause.clone()),
            (None, Subject::Outcome(_)) if !totals.is_some_and(|it| it.contains_key(&cell)) => {
                Figure::of_chance(Ratio::new(0, 1u32.into()).into())
            }
            _ => Figure::default(),
        };
        let columns = counted.iter().flat_map(|it| self.columns_of(notation, it, &lacking));
        let mut columns = Vec::from_iter(columns);
        // Each question and each side has a column, and the notes are said once.
        if let Some(first) = columns.first_mut() {
            first.notes = notes_on_refusals(&cells, &causes);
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
        lacking: &dyn Fn(&Subject, usize) -> Figure,
    ) -> Vec<SweepColumn> {
        let (notation, outcome, questions) = match &counted.subject {
            Subject::Number(None) => (notation.into(), None, &self.questions[..]),
            Subject::Number(Some(it)) => (format!("{it} in {notation}"), None, &self.questions[..]),
            Subject::Outcome(text) => (notation.into(), Some(text), &[None][..]),
        };
        let mut columns = Vec::new();
        for (asked, &question) in questions.iter().enumerate() {
            for column in 0..self.width() {
                let cells = (column..self.down.values.len() * self.width()).step_by(self.width());
                let figure = |cell| match counted.cells.get(&cell) {
                    Some((_, figures)) => figures[asked].clone(),
                    None => lacking(&counted.subject, cell),
                };
                columns.push(SweepColumn {
                    notation: notation.clone(),
                    question,
                    outcome: outcome.cloned(),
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
        if let Some(question) = question {
            return Self::of_chance(odds.chance(question));
        }
        let summary = odds.summary();
        Self { value: Some(summary.expected), text: summary.expected_text, cause: None }
    }

    fn of_chance(chance: Chance) -> Self {
        Self { value: Some(chance.probability), text: chance.percentage, cause: None }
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
