//! `evenhand circle`.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use evenhand_api::written;
use evenhand_caller::OwnedCall;
use evenhand_records::calls::{Error, ErrorKind, Name, SavedCircle, Step, Undone};
use evenhand_records::lists::split_names;
use evenhand_records::text::{listed, printable, quoted, shortened, write_json};
use serde::Serialize;

use crate::commands::Outcome;
use crate::commands::call::chart;
use crate::commands::call::declaration::SessionArgs;
use crate::input;
use crate::output::{FormatArgs, Output, OutputFormat};
use crate::store::{self, Access, Locked};
use crate::terminal::note;

#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Command {
    /// Start a circle in a new file
    #[command(mut_arg("seed", |seed| seed.conflicts_with("session")))]
    New {
        /// The file to make; one that exists is never overwritten
        file: PathBuf,
        #[command(flatten)]
        session: SessionArgs,
        #[command(flatten)]
        output: FormatArgs,
    },
    /// Make the next call
    Next {
        #[command(flatten)]
        common: Common,
        /// How many calls to make
        #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
        count: u64,
        /// Somebody who is away, and whose calls are passed over this time; may be repeated, or be Bo,Cy
        #[arg(long, value_name = "NAME")]
        away: Vec<String>,
        /// The date to record [default: today]
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<String>,
    },
    /// Add players, from the next round on
    Join(ChangeArgs),
    /// Take players out for good; for a day's absence, use `next --away`
    Leave(ChangeArgs),
    /// Take back the last next, join or leave
    Undo(Common),
    /// Show everyone's turns so far, and who was passed over
    Show(Common),
}

#[derive(Debug, clap::Args)]
pub struct Common {
    /// The circle's file
    file: PathBuf,
    #[command(flatten)]
    output: FormatArgs,
}

#[derive(Debug, clap::Args)]
pub struct ChangeArgs {
    #[command(flatten)]
    common: Common,
    /// The players, as separate arguments or as Gus,Hal
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
}

const EXAMPLES: &str = "\
Examples:
  evenhand circle new class.json --roster class.csv --format call
  evenhand circle next class.json --count 3 --away Bo
  evenhand circle show class.json";

pub fn run(command: Command, out: &mut Output) -> Result<Outcome> {
    match command {
        Command::New { file, session, output } => {
            let circle = SavedCircle::new(session.read_or_draw_seed()?.0)?;
            store::create(&file, written(|out| circle.write(out)).as_bytes(), Access::Usual)?;
            let (format, seed) = (circle.session().format(), circle.session().seed());
            let done = format!("started a circle in the {format} format, with the seed {seed}");
            report(&circle, &done, output.format(), out)?;
        }
        Command::Next { common, count, away, date } => {
            let date = date.unwrap_or_else(|| jiff::ZonedDateTime::now().date().to_string());
            let (_, step) = update(&common.file, |circle| {
                circle.next(count, &one_by_one(&away, circle), Some(&date)).cloned()
            })?;
            write_step(&step, common.output.format(), out)?;
        }
        Command::Join(ChangeArgs { common, names }) => {
            let (circle, names) = update(&common.file, |circle| {
                let names = one_by_one(&names, circle);
                circle.join(&names).map(|()| names)
            })?;
            for name in names.iter().filter(|name| name.contains(',')) {
                note(format_args!(
                    "{} is one player; for several, put no space after the comma",
                    quoted(name)
                ));
            }
            report(
                &circle,
                &format!("{} joined", list_names(&names)),
                common.output.format(),
                out,
            )?;
        }
        Command::Leave(ChangeArgs { common, names }) => {
            let (circle, names) = update(&common.file, |circle| {
                let names = one_by_one(&names, circle);
                circle.leave(&names).map(|()| names)
            })?;
            report(&circle, &format!("{} left", list_names(&names)), common.output.format(), out)?;
        }
        Command::Undo(Common { file, output }) => {
            let (circle, undone) = update(&file, SavedCircle::undo)?;
            report(&circle, &describe_undone(&undone), output.format(), out)?;
        }
        Command::Show(Common { file, output }) => {
            show(&read(input::open_bytes(&file)?, &file)?, output.format(), out)?;
        }
    }
    Ok(Outcome::Done)
}

/// The names in arguments such as `Gus,Hal`. A player whose own name has such a comma stays whole.
fn one_by_one<'a>(arguments: &'a [String], circle: &SavedCircle) -> Vec<&'a str> {
    let is_player =
        |text: &str| text.contains(',') && circle.players().iter().any(|name| **name == *text);
    let names = |text: &'a String| if is_player(text) { vec![&**text] } else { split_names(text) };
    arguments.iter().flat_map(names).collect()
}

/// Changes the circle in a file. The file is locked throughout, and is saved before anything is
/// printed, so a name that was shown is never called again by accident.
fn update<T>(
    path: &Path,
    change: impl FnOnce(&mut SavedCircle) -> Result<T, Error>,
) -> Result<(SavedCircle, T)> {
    let mut file = Locked::open(path, Access::Usual)?;
    let mut circle = read(file.file(), path)?;
    let result = change(&mut circle).map_err(|error| with_like_names(error, &circle))?;
    file.replace(written(|out| circle.write(out)).as_bytes())?;
    Ok((circle, result))
}

fn read(source: impl Read, path: &Path) -> Result<SavedCircle> {
    SavedCircle::read(source).with_context(|| format!("{}, read as a circle", input::name(path)))
}

/// The likeliest slip is to give only a part of a name.
fn with_like_names(error: Error, circle: &SavedCircle) -> anyhow::Error {
    let ErrorKind::NotInRoster(typed) = error.kind() else { return error.into() };
    let typed = typed.to_lowercase();
    let mut like = circle.players().to_vec();
    like.retain(|name| name.to_lowercase().contains(&typed));
    if like.is_empty() {
        return anyhow!("{error}; `circle show` lists the names");
    }
    anyhow!("{error}, which has {}; give the whole name", list_names(&like))
}

fn write_step(step: &Step, format: OutputFormat, out: &mut Output) -> Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        calls: Vec<&'a OwnedCall<Name>>,
    }
    let (bold, destination) = (out.bold(), out.destination());
    chart::absence_lines(&step.absences()).for_each(note);
    match format {
        OutputFormat::Text => {
            for call in step.calls() {
                if let Some(caller) = &call.caller {
                    write!(out, "{} calls ", printable(caller))?;
                }
                writeln!(out, "{bold}{}{bold:#}", printable(&call.receiver))?;
            }
        }
        OutputFormat::Csv => step.write_csv(out, destination)?,
        OutputFormat::Json => write_json(out, &Document { calls: step.calls().collect() })?,
    }
    Ok(())
}

/// Says what was done. A program that asks for JSON or CSV gets the circle as it now stands.
fn report(circle: &SavedCircle, done: &str, format: OutputFormat, out: &mut Output) -> Result<()> {
    if format == OutputFormat::Text {
        return Ok(writeln!(out, "{done}; the roster has {} players", circle.players().len())?);
    }
    note(done);
    show(circle, format, out)
}

fn describe_undone(undone: &Undone) -> String {
    match undone {
        Undone::Step(step) => {
            let receivers: Vec<_> = step.calls().map(|call| &*call.receiver).collect();
            let calls = if receivers.len() == 1 { "call" } else { "calls" };
            format!("took back the {calls} to {}", list_names(&receivers))
        }
        Undone::Change { joined, left } if left.is_empty() => {
            format!("took back that {} joined", list_names(joined))
        }
        Undone::Change { left, .. } => format!("took back that {} left", list_names(left)),
    }
}

fn list_names(names: &[impl AsRef<str>]) -> String {
    listed(names.iter().map(|name| shortened(name.as_ref())))
}

fn show(circle: &SavedCircle, format: OutputFormat, out: &mut Output) -> Result<()> {
    let standing = circle.standing();
    match format {
        OutputFormat::Text => {
            writeln!(
                out,
                "players: {}; calls made: {}",
                standing.roster.len(),
                standing.calls_made
            )?;
            if !standing.departed.is_empty() {
                writeln!(out, "left: {}", list_names(&standing.departed))?;
            }
            chart::absence_lines(&standing.absences)
                .try_for_each(|line| writeln!(out, "{line}"))?;
            chart::write_text(&standing.players, out)?;
        }
        OutputFormat::Csv => chart::write_csv(&standing.players, out)?,
        OutputFormat::Json => write_json(out, &standing)?,
    }
    Ok(())
}
