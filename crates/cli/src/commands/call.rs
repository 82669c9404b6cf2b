//! `evenhand call`.

pub mod declaration;
pub mod roster;

use std::cell::RefCell;
use std::io::Write;

use anyhow::{Context, Result};
use evenhand_caller::{Call, Game, Session};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use self::declaration::{SessionArgs, call_number};
use crate::commands::Outcome;
use crate::json::write_document;
use crate::output::{FormatArgs, Output, OutputFormat};
use crate::table::TableWriter;
use crate::terminal::{note, printable};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("seed", |seed| seed.conflicts_with("session")))]
pub struct Args {
    #[command(flatten)]
    session: SessionArgs,
    /// The first call to show
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = call_number)]
    #[arg(allow_negative_numbers = true)]
    from: u64,
    /// How many calls to show
    #[arg(long, value_name = "N", default_value_t = 24, allow_negative_numbers = true)]
    count: u64,
    #[command(flatten)]
    output: FormatArgs,
}

const EXAMPLES: &str = "\
Without --seed, one is drawn from the system and printed.

Examples:
  evenhand call --players A,B,C,D --seed 0 --count 6
  evenhand call --roster class.txt --format call --csv > log.csv
  evenhand call --session game.json --from 1000000000000 --count 3";

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let mut drawn_seed = None;
    let session = args.session.read()?.into_session(|| {
        Ok(*drawn_seed.insert(getrandom::u32().context("the system gave no seed; pass --seed")?))
    })?;
    let format = args.output.format();
    if let Some(seed) = drawn_seed {
        announce(seed, format, out)?;
    }

    let last = session.calls_end_after().unwrap_or(u64::MAX);
    let after = args.from - 1;
    let count = args.count.min(last.saturating_sub(after));
    let mut game = Game::new(session);
    if count > 0 {
        game.seek(after).with_context(|| format!("--from {}", args.from))?;
    }
    let mut calls = Calls { game: &mut game, left: count };
    match format {
        OutputFormat::Text => write_text(&mut calls, out)?,
        OutputFormat::Csv => write_csv(&mut calls, out)?,
        OutputFormat::Json => {
            let session = &calls.game.session().clone();
            write_document(out, &Document { session, calls: RefCell::new(calls) })?;
        }
    }
    if count < args.count {
        out.flush()?;
        note(why_calls_end(game.session()));
    }
    Ok(Outcome::Done)
}

/// Text carries its seed. Whoever sends the output elsewhere is told the seed too.
fn announce(seed: u32, format: OutputFormat, out: &mut Output) -> Result<()> {
    if format == OutputFormat::Text {
        writeln!(out, "seed {seed}")?;
    }
    if format != OutputFormat::Text || !out.is_terminal() {
        note(format_args!("drew the seed {seed}; pass --seed {seed} to get these calls again"));
    }
    Ok(())
}

fn why_calls_end(session: &Session<String>) -> String {
    let format = session.format();
    match (format.floor(), session.calls_end_after()) {
        (None, _) => format!("the {format} format has no calls"),
        (Some(floor), Some(last)) => format!(
            "the calls end after call {last}, where a change leaves the roster below the floor of \
             the {format} format, which is {floor} players"
        ),
        (Some(_), None) => format!("the calls end after call {}, the highest index", u64::MAX),
    }
}

/// The calls still to show, which are made as they are written.
struct Calls<'a> {
    game: &'a mut Game<String>,
    left: u64,
}

impl Calls<'_> {
    fn next(&mut self) -> Option<Call<'_, String>> {
        self.left = self.left.checked_sub(1)?;
        self.game.next_call()
    }
}

fn write_text(calls: &mut Calls<'_>, out: &mut Output) -> Result<()> {
    let mut digits = itoa::Buffer::new();
    let width = digits.format(calls.game.index() + calls.left).len();
    let [bold, plain] = out.bold_codes();
    while let Some(call) = calls.next() {
        let index = digits.format(call.index());
        let padding = &"                    "[..width - index.len()];
        let caller = printable(call.caller().map_or(DEVICE, String::as_str));
        let receiver = printable(call.receiver());
        let end = if call.round_start() { "  (new round)\n" } else { "\n" };
        for part in [padding, index, "  ", &caller, " calls ", &bold, &receiver, &plain, end] {
            out.write_all(part.as_bytes())?;
        }
    }
    Ok(())
}

/// How text names the caller where no player calls.
pub const DEVICE: &str = "the device";

fn write_csv(calls: &mut Calls<'_>, out: &mut Output) -> Result<()> {
    let mut table = TableWriter::new(out, &["index", "caller", "receiver", "round_start"])?;
    let mut digits = itoa::Buffer::new();
    while let Some(call) = calls.next() {
        let [caller, receiver] =
            [call.caller().map_or("", String::as_str), call.receiver()].map(roster::csv_cell);
        let round_start = if call.round_start() { "true" } else { "false" };
        table.row(&[digits.format(call.index()), &caller, &receiver, round_start])?;
    }
    Ok(table.flush()?)
}

#[derive(Serialize)]
struct Document<'a> {
    session: &'a Session<String>,
    #[serde(serialize_with = "serialize_calls")]
    calls: RefCell<Calls<'a>>,
}

fn serialize_calls<S: Serializer>(calls: &RefCell<Calls<'_>>, to: S) -> Result<S::Ok, S::Error> {
    let (mut calls, mut list) = (calls.borrow_mut(), to.serialize_seq(None)?);
    while let Some(call) = calls.next() {
        list.serialize_element(&call)?;
    }
    list.end()
}
