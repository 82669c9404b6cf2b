//! The odds of tables: one by one, side by side, or over a range of values.

use std::io::Write;

use anyhow::{Result, anyhow, ensure};
use evenhand_dice::Values;
use evenhand_records::odds::{self, Comparison, Format, Measure, NamedOdds, Sweep};
use evenhand_records::text::quoted;
use evenhand_tables::Error;

use super::{Args, Chosen};
use crate::commands::odds::sweep;
use crate::output::{Output, OutputFormat};
use crate::refusals::{Refusal, Refusals};

pub fn write(
    args: &Args,
    chosen: &[Chosen],
    refusals: &mut Refusals,
    out: &mut Output,
) -> Result<()> {
    let mut asker = Asker { args, is_found: vec![false; args.outcome.len()] };
    let Some(mut sweep) = sweep::asked_by(&args.ask, &args.given, chosen.len())? else {
        let games = chosen.iter().map(|table| asker.odds(table, args.given.values()));
        let games =
            Vec::from_iter(games.filter_map(|it| it.map_err(|it| refusals.report(*it)).ok()));
        if !games.is_empty() {
            asker.refuse_unknown_outcomes()?;
        }
        return write_games(args, &games, refusals, out);
    };
    for table in chosen {
        asker.add(table, &mut sweep, refusals)?;
    }
    if !sweep.columns.is_empty() {
        asker.refuse_unknown_outcomes()?;
    }
    if args.ask.svg && sweep.columns.len() > odds::MOST_ROLLS {
        let (most, lines) = (odds::MOST_ROLLS, sweep.columns.len());
        anyhow::bail!(
            "a chart has at most {most} lines, and these are {lines}; choose with --outcome, or shorten a second range"
        );
    }
    sweep::write(&sweep, &args.ask, args.format.format(), refusals, out)
}

struct Asker<'a> {
    args: &'a Args,
    /// For each `--outcome`, whether any game has had it.
    is_found: Vec<bool>,
}

impl Asker<'_> {
    fn odds(&mut self, table: &Chosen, values: &Values) -> Result<NamedOdds, Box<Refusal>> {
        let args = self.args;
        let odds = args.ask.budget.spend(|budget| {
            let odds = table.game(args, values)?.odds(budget)?;
            let outcomes = odds.outcomes().iter().map(|it| (it.text.clone(), it.chance.clone()));
            let is_text = args.format.format() == OutputFormat::Text && !args.ask.svg;
            let name = if is_text { table.title(args) } else { table.name.clone() };
            let mut named = NamedOdds::new(&name, outcomes, odds.steps().clone(), odds.numbers());
            for (text, is_found) in args.outcome.iter().zip(&mut self.is_found) {
                *is_found |= named.add_outcome(text);
            }
            for &steps in &args.within {
                named.add_within(steps, odds.within(steps, budget)?);
            }
            Ok(named)
        });
        let odds = odds.map_err(|error: Error| table.refusal(args, &error))?;
        let admitted = odds.admit(&args.ask.questions());
        admitted.map_err(|error| {
            Refusal::of_input(&table.name, "odds", format_args!("{error}; ask with --outcome"))
        })?;
        Ok(odds)
    }

    fn add(&mut self, table: &Chosen, sweep: &mut Sweep, refusals: &mut Refusals) -> Result<()> {
        let mut cells = sweep::Cells::new(self.args.given.values());
        let added = sweep.add_named(&table.name, |given| {
            cells.work_out(given, |values| self.odds(table, values)).map_err(|cause| anyhow!(cause))
        });
        match added.as_ref().map_err(anyhow::Error::downcast_ref::<odds::Error>) {
            Err(Some(error)) => Err(anyhow!("{}: {error} with --outcome", quoted(&table.name))),
            _ => {
                cells.report(&table.name, added.is_ok(), refusals);
                Ok(())
            }
        }
    }

    /// A misspelt outcome would otherwise pass for an impossible one.
    fn refuse_unknown_outcomes(&self) -> Result<()> {
        self.args.outcome.iter().zip(&self.is_found).try_for_each(|(text, &is_found)| {
            ensure!(is_found, "no play ends in {}; --odds alone shows the outcomes", quoted(text));
            Ok(())
        })
    }
}

fn write_games(
    args: &Args,
    games: &[NamedOdds],
    refusals: &Refusals,
    out: &mut Output,
) -> Result<()> {
    let (ask, destination) = (&args.ask, out.destination());
    let request = ask.request(args.format.format());
    let has_only_numbers = games.iter().all(|game| game.numbers().is_some());
    if ask.measure() != Measure::Exactly && !has_only_numbers {
        anyhow::bail!("--cumulative: {}", odds::Error::NotNumbers);
    }
    match request.format {
        Format::Json => {
            NamedOdds::write_json(out, games, &request, refusals.errors().unwrap_or_default())?
        }
        _ if games.is_empty() => {}
        Format::Csv => NamedOdds::write_csv(out, games, &request, destination)?,
        Format::Text if ask.svg => {
            ask.admit_chart()?;
            write!(out, "{}", NamedOdds::chart(games, ask.measure(), false)?)?;
        }
        Format::Text
            if ask.compare
                && has_only_numbers
                && args.outcome.is_empty()
                && args.within.is_empty() =>
        {
            let comparison = Comparison::new(games, ask.measure(), request.rows, request.steps);
            write!(out, "{}", comparison.map_err(|error| anyhow!(ask.budget.explain(error)))?)?;
        }
        Format::Text if ask.compare => write!(out, "{}", NamedOdds::compare(games, request.rows)?)?,
        Format::Text => {
            for (index, game) in games.iter().enumerate() {
                write!(out, "{}{}", if index > 0 { "\n" } else { "" }, game.text(&request)?)?;
            }
        }
    }
    Ok(())
}
