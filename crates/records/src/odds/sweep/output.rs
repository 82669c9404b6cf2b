//! A sweep as text, CSV and SVG.

use std::fmt;
use std::io::{self, Write};

use super::{Figure, Sweep, SweepColumn};
use crate::odds::chart::{NARROW_WIDTH, Plot, Series, Style, USUAL_WIDTH, Unit};
use crate::odds::columns::{row, short_name, write_columns, write_table};
use crate::odds::notes::named_notes;
use crate::odds::number::Decimal;
use crate::odds::{Error, MOST_ROLLS};
use crate::text::{Destination, printable};

impl Sweep {
    /// Writes a row for each value, under the value's name and a heading for each column.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_csv(&self, out: impl Write, destination: Destination) -> io::Result<()> {
        let headings =
            self.columns.iter().map(|it| format!("{}: {}", it.notation, self.heading(it)));
        let cell =
            |it: &Figure| it.value.map_or_else(|| it.text.clone(), |it| Decimal(it).to_string());
        let rows = self.rows(&self.columns, cell);
        write_table(out, &row(&*self.down.name, headings), rows, destination)
    }

    /// Checks that a grid of so many rolls has few enough lines for a [`chart`](Self::chart),
    /// before any odds are worked out.
    ///
    /// # Errors
    ///
    /// It would have more than [`MOST_ROLLS`].
    pub fn check_lines(&self, rolls: usize) -> Result<(), Error> {
        let lines =
            self.columns.len().max(rolls.saturating_mul(self.questions.len() * self.width()));
        if self.across.is_some() && lines > MOST_ROLLS {
            Err(Error::SweepLines(lines))
        } else {
            Ok(())
        }
    }

    /// An SVG [`chart`](crate::odds::chart()) with a line for each column. It breaks where a value is
    /// refused.
    ///
    /// # Errors
    ///
    /// There are no columns, or more than [`MOST_ROLLS`].
    pub fn chart(&self) -> Result<String, Error> {
        self.chart_of_width(USUAL_WIDTH)
    }

    /// The same [`chart`](Self::chart), laid out for a phone.
    ///
    /// # Errors
    ///
    /// As for [`chart`](Self::chart).
    pub fn narrow_chart(&self) -> Result<String, Error> {
        self.chart_of_width(NARROW_WIDTH)
    }

    fn chart_of_width(&self, width: f64) -> Result<String, Error> {
        self.check_lines(0)?;
        if !(1..=MOST_ROLLS).contains(&self.columns.len()) {
            return Err(Error::Rolls(self.columns.len()));
        }
        let series = self.columns.iter().map(|column| {
            let figures = self.down.values.iter().zip(&column.figures);
            Series {
                name: column.notation.clone(),
                note: short_name(&self.heading(column)),
                points: figures.filter_map(|(&x, y)| Some((x, y.value?))).collect(),
            }
        });
        let (y_title, unit) = match self.columns.iter().any(SweepColumn::is_mean) {
            true => ("Mean", Unit::Number),
            false => ("Chance", Unit::Chance),
        };
        let plot = Plot {
            width,
            title: format!("{y_title} for each value of {}", short_name(&self.down.name)),
            x_title: self.down.name.clone(),
            y_title,
            unit,
            style: Style::LinesWithBreaks,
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

    /// Such as `at least 1`, or in a grid `at least 1, hand=7`.
    fn heading(&self, column: &SweepColumn) -> String {
        let place = self.place_across(column).map(|place| format!(", {place}"));
        marked(column.asked() + &place.unwrap_or_default(), column)
    }

    fn place_across(&self, column: &SweepColumn) -> Option<String> {
        Some(format!("{}={}", self.across.as_ref()?.name, column.across?))
    }

    fn rows(
        &self,
        columns: &[SweepColumn],
        cell: fn(&Figure) -> String,
    ) -> impl Iterator<Item = Vec<String>> {
        self.down.values.iter().enumerate().map(move |(place, value)| {
            let figures = columns.iter().map(|column| column.figures.get(place).map(cell));
            row(value.to_string(), figures.map(Option::unwrap_or_default))
        })
    }
}

impl SweepColumn {
    fn asked(&self) -> String {
        let question = self.question.map(|question| question.to_string());
        self.outcome.clone().or(question).unwrap_or_else(|| "mean".to_owned())
    }

    fn is_mean(&self) -> bool {
        self.question.is_none() && self.outcome.is_none()
    }
}

fn marked(heading: String, column: &SweepColumn) -> String {
    if column.exact { heading } else { format!("{heading} (approximate)") }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, text) = (short_name(&self.down.name), |figure: &Figure| figure.text.clone());
        if self.across.is_none() {
            let mut table = vec![
                row("", self.columns.iter().map(|column| short_name(&column.notation))),
                row(name, self.columns.iter().map(|column| short_name(&self.heading(column)))),
            ];
            table.extend(self.rows(&self.columns, text));
            write_columns(f, &table, 0)?;
        } else {
            for (index, grid) in self.columns.chunks(self.width()).enumerate() {
                let gap = if index > 0 { "\n" } else { "" };
                writeln!(
                    f,
                    "{gap}{}: {}",
                    printable(&grid[0].notation),
                    printable(&grid[0].asked())
                )?;
                let heading =
                    |it| marked(short_name(&self.place_across(it).unwrap_or_default()), it);
                let mut table = vec![row(&*name, grid.iter().map(heading))];
                table.extend(self.rows(grid, text));
                write_columns(f, &table, 0)?;
            }
        }
        self.notes().iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}
