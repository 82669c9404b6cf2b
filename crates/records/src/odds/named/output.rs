//! Named outcomes as text, CSV, JSON and SVG.

use std::collections::HashMap;
use std::fmt::{self, Formatter};
use std::io::{self, Write};

use evenhand_dice::Ratio;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{NamedOdds, Share, keep_likeliest, lowest_terms};
use crate::odds::chart::{
    NARROW_WIDTH, Plot, SHORT_RANGE, Series, Style, USUAL_WIDTH, Unit, plot_of_totals,
};
use crate::odds::columns::{row, short_name, write_columns, write_table};
use crate::odds::comparison::side_by_side;
use crate::odds::document::{Fields, write_fields};
use crate::odds::number::{Decimal, percentage, with_commas};
use crate::odds::report::text::{detail, write_rows, write_sides};
use crate::odds::{Chance, Distribution, Error, MOST_ROLLS, Measure, Request, Row, Summary};
use crate::text::{Destination, counted, printable};

/// Texts up to this wide stand before their bars. Longer ones follow their chances, with no bar.
const WIDEST_LABEL: usize = 40;
/// The most characters of a text below a chart.
const LONGEST_CATEGORY: usize = 22;
/// A longer fraction is left to JSON and CSV.
const LONGEST_FRACTION: usize = 60;

/// An outcome, with its chance in each of several games that has it.
type Shared = (String, Vec<Option<Ratio>>);

impl NamedOdds {
    /// The odds as text, with a bar for each outcome.
    ///
    /// # Errors
    ///
    /// As for [`admit`](Self::admit).
    pub fn text(&self, request: &Request) -> Result<String, Error> {
        let answers = self.answers(&request.questions)?;
        Ok(fmt::from_fn(|f| self.write_text(f, &answers, request)).to_string())
    }

    fn write_text(
        &self,
        f: &mut Formatter<'_>,
        answers: &[Share],
        request: &Request,
    ) -> fmt::Result {
        writeln!(f, "{}", printable(&self.name))?;
        for (asked, chance) in answers {
            let fraction =
                Some(chance.reduced()).filter(|it| it.to_string().len() <= LONGEST_FRACTION);
            writeln!(f, "  {}: {}{}", label(asked), percentage(chance), detail(chance, fraction))?;
        }
        match &self.numbers {
            _ if !answers.is_empty() => return Ok(()),
            Some(numbers) => {
                writeln!(f, "  {}", numbers.summary())?;
                write_rows(f, numbers, request)?;
            }
            None => self.write_outcomes(f, request.rows)?,
        }
        if self.has_go_tos() {
            writeln!(f, "  A play takes {} steps on average.", with_commas(&self.steps))?;
        }
        Ok(())
    }

    fn has_go_tos(&self) -> bool {
        self.steps.numerator().magnitude() != self.steps.denominator()
    }

    fn write_outcomes(&self, f: &mut Formatter<'_>, most: usize) -> fmt::Result {
        let mut rows = Vec::from_iter(&self.outcomes);
        let left_out = keep_likeliest(&mut rows, most, |row| row.1.to_f64());
        let labels = Vec::from_iter(rows.iter().map(|row| label(&row.0)));
        let chances = rows.iter().map(|row| Chance::from(row.1.clone()));
        let rows = Vec::from_iter(labels.iter().map(String::as_str).zip(chances));
        if labels.iter().all(|label| label.width() <= WIDEST_LABEL) {
            write_sides(f, &rows)?;
        } else {
            rows.iter().try_for_each(|(text, it)| writeln!(f, "  {:>7}  {text}", it.percentage))?;
        }
        let Some((_, next)) = left_out.first() else { return Ok(()) };
        let (more, bound) = (counted(left_out.len() as u64, "more outcome"), percentage(next));
        writeln!(f, "  … and {more}, each {} or less", bound.trim_start_matches('<'))
    }

    /// Several games side by side as text, with a row for each of the `most` likeliest outcomes.
    /// Equal texts share a row.
    ///
    /// # Errors
    ///
    /// There are no games, or more than [`MOST_ROLLS`].
    pub fn compare(games: &[Self], most: usize) -> Result<String, Error> {
        let (rows, left_out) = Self::shared_rows(games, most)?;
        let mut table = vec![row("", games.iter().map(|game| short_name(&game.name)))];
        table.extend(rows.iter().map(|(text, chances)| {
            let chances = chances.iter().map(|it| it.as_ref().map_or("0%".into(), percentage));
            row(short_name(&label(text)), chances)
        }));
        if games.iter().any(Self::has_go_tos) {
            let steps = row("mean steps", games.iter().map(|game| with_commas(&game.steps)));
            table.extend([Vec::new(), steps]);
        }
        let note = left_out.map(|note| format!("  {note}\n")).unwrap_or_default();
        Ok(format!("{}{note}", fmt::from_fn(|f| write_columns(f, &table, 1))))
    }

    /// The likeliest outcomes of some games, and a note on any others.
    fn shared_rows(games: &[Self], most: usize) -> Result<(Vec<Shared>, Option<String>), Error> {
        if !(1..=MOST_ROLLS).contains(&games.len()) {
            return Err(Error::Rolls(games.len()));
        }
        let (mut rows, mut places) = (Vec::<Shared>::new(), HashMap::new());
        for (column, game) in games.iter().enumerate() {
            for (text, chance) in game.shown(&[])? {
                let place = *places.entry(text.clone()).or_insert_with(|| {
                    rows.push((text, vec![None; games.len()]));
                    rows.len() - 1
                });
                rows[place].1[column] = Some(chance);
            }
        }
        let weight = |row: &Shared| row.1.iter().flatten().map(Ratio::to_f64).fold(0.0, f64::max);
        let more = keep_likeliest(&mut rows, most, weight).len() as u64;
        let note = format!("Not shown: {}, and none is likelier", counted(more, "more outcome"));
        Ok((rows, (more > 0).then_some(note)))
    }

    /// One SVG [`chart`](crate::odds::chart()) of some games. A `narrow` one is for a phone.
    ///
    /// # Errors
    ///
    /// There are no games or too many, or the measure adds up outcomes that are not numbers.
    pub fn chart(games: &[Self], measure: Measure, narrow: bool) -> Result<String, Error> {
        let plot = match games.iter().all(|game| game.shown_numbers().is_some()) {
            true => plot_of_totals(&side_by_side(games)?, measure, "Result", "result"),
            false if measure == Measure::Exactly => Self::plot(games)?,
            false => return Err(Error::NotNumbers),
        };
        Ok(Plot { width: if narrow { NARROW_WIDTH } else { USUAL_WIDTH }, ..plot }.to_string())
    }

    fn plot(games: &[Self]) -> Result<Plot, Error> {
        let (rows, left_out) = Self::shared_rows(games, SHORT_RANGE as usize)?;
        let series = games.iter().enumerate().map(|(column, game)| {
            let chances = rows.iter().map(|row| row.1[column].as_ref().map_or(0.0, Ratio::to_f64));
            let steps = game.has_go_tos().then(|| format!("{} steps", with_commas(&game.steps)));
            Series {
                name: game.name.clone(),
                note: steps.map(|steps| steps + " on average").unwrap_or_default(),
                points: (0..).zip(chances).collect(),
            }
        });
        let chances = (0..games.len()).flat_map(|it| rows.iter().map(move |row| &row.1[it]));
        let category = |(text, _): &Shared| match text.char_indices().nth(LONGEST_CATEGORY) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => label(text),
        };
        Ok(Plot {
            width: USUAL_WIDTH,
            title: "Chance of each outcome".to_owned(),
            x_title: "Outcome".to_owned(),
            y_title: "Chance",
            unit: Unit::Chance,
            style: Style::Bars(
                chances.map(|it| it.as_ref().map_or("0%".into(), percentage)).collect(),
            ),
            categories: rows.iter().map(category).collect(),
            series: series.collect(),
            footnotes: left_out.into_iter().collect(),
        })
    }

    /// Writes a row for each outcome of each game. Cumulative chances are blank for one that is no number.
    ///
    /// # Errors
    ///
    /// Those of the writer, and as for [`admit`](Self::admit).
    pub fn write_csv(
        out: impl Write,
        games: &[Self],
        request: &Request,
        destination: Destination,
    ) -> io::Result<()> {
        let mut header = vec!["table", "outcome", "chance", "numerator", "denominator"];
        header.extend(request.measures()[1..].iter().map(|measure| measure.column()));
        let mut rows = Vec::new();
        for game in games {
            let sums = game.shown_numbers().filter(|_| request.cumulative);
            let sums = sums.into_iter().flat_map(Distribution::rows).map(|row| {
                (
                    row.total,
                    [row.at_least, row.at_most].map(|it| Decimal(it.probability).to_string()),
                )
            });
            let sums = HashMap::<i64, _>::from_iter(sums);
            for (text, chance) in game.shown(&request.questions).map_err(io::Error::other)? {
                let (exact, sums) =
                    (chance.reduced(), text.parse().ok().and_then(|it| sums.get(&it)));
                let mut cells = vec![game.name.clone(), text, Decimal(chance.to_f64()).to_string()];
                cells.extend([exact.numerator().to_string(), exact.denominator().to_string()]);
                cells.extend(sums.into_iter().flatten().cloned());
                cells.resize(header.len(), String::new());
                rows.push(cells);
            }
        }
        write_table(out, &header, rows.into_iter(), destination)
    }

    /// Writes `{format, table, outcomes, steps}` for one game. Several, or one beside `errors`, are
    /// listed under `odds`.
    ///
    /// # Errors
    ///
    /// As for [`write_csv`](Self::write_csv).
    pub fn write_json(
        out: &mut impl Write,
        games: &[Self],
        request: &Request,
        errors: &[impl Serialize],
    ) -> io::Result<()> {
        let entries = games.iter().map(|game| Entry::of(game, request));
        let entries = entries.collect::<Result<Vec<_>, _>>().map_err(io::Error::other)?;
        match (&entries[..], errors) {
            ([only], []) => write_fields(out, only, errors),
            _ => write_fields(out, &Fields::from([("odds", entries)]), errors),
        }
    }
}

fn label(text: &str) -> String {
    if text.is_empty() { "(nothing)".into() } else { printable(text).into() }
}

#[derive(Serialize)]
struct Entry<'a> {
    table: &'a str,
    outcomes: Vec<Stated>,
    steps: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    answers: Vec<Stated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cumulative: Option<Vec<Row>>,
}

#[derive(Serialize)]
struct Stated {
    text: String,
    chance: String,
    probability: Decimal,
}

impl<'a> Entry<'a> {
    fn of(game: &'a NamedOdds, request: &Request) -> Result<Self, Error> {
        let stated = |(text, chance): &Share| Stated {
            text: text.clone(),
            chance: lowest_terms(chance),
            probability: Decimal(chance.to_f64()),
        };
        Ok(Self {
            table: &game.name,
            outcomes: game.outcomes.iter().map(stated).collect(),
            steps: lowest_terms(&game.steps),
            answers: game.answers(&request.questions)?.iter().map(stated).collect(),
            numbers: game.numbers().map(Distribution::summary),
            cumulative: game.numbers().filter(|_| request.cumulative).map(|it| it.rows().collect()),
        })
    }
}
