//! `evenhand call`.

pub mod chart;
pub mod declaration;

use std::io::Write;

use anyhow::Result;
use evenhand_records::calls::{CallRange, DEVICE};
use evenhand_records::text::printable;

use self::declaration::{SessionArgs, call_number, with_options};
use crate::commands::Outcome;
use crate::output::{FormatArgs, Output, OutputFormat};
use crate::terminal::note;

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
    let (session, is_drawn) = args.session.read_or_draw_seed()?;
    let (format, destination) = (args.output.format(), out.destination());
    if is_drawn {
        announce(session.seed(), format, out)?;
    }
    let mut calls = CallRange::new(session, args.from, args.count).map_err(with_options)?;
    match format {
        OutputFormat::Text => write_text(&mut calls, out)?,
        OutputFormat::Csv => calls.write_csv(&mut *out, destination)?,
        OutputFormat::Json => calls.write_json(&mut *out)?,
    }
    if let Some(reason) = calls.why_cut_short() {
        out.flush()?;
        note(reason);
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

fn write_text(calls: &mut CallRange, out: &mut Output) -> Result<()> {
    let mut digits = itoa::Buffer::new();
    let width = digits.format(calls.last_index()).len();
    let [bold, plain] = out.bold_codes();
    while let Some(call) = calls.next_call() {
        let index = digits.format(call.index());
        let padding = &"                    "[..width - index.len()];
        let caller = printable(call.caller().map_or(DEVICE, |name| name));
        let receiver = printable(call.receiver());
        let end = if call.round_start() { "  (new round)\n" } else { "\n" };
        for part in [padding, index, "  ", &caller, " calls ", &bold, &receiver, &plain, end] {
            out.write_all(part.as_bytes())?;
        }
    }
    Ok(())
}
