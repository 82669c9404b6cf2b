//! `evenhand roll`: its arguments, and its text output.

mod export;
mod jobs;
mod lines;
mod totals;

use std::fmt::Write as _;
use std::io::Write;

use anyhow::{Result, ensure};
use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Sfc32, Summary, SystemRng};

pub use self::export::FORMAT as EXPORT_FORMAT;
use self::jobs::{Job, Jobs};
use crate::commands::Outcome;
use crate::notation::{NotationArgs, unshield};
use crate::output::{FormatArgs, Output, OutputFormat};

const MOST_TIMES: i64 = 1_000_000_000;

const EXAMPLES: &str = "\
Examples:
  evenhand roll 2d20kh1+5 --seed table
  evenhand roll '6#4d6dl1 # abilities'
  evenhand roll '3d6[fire] + 1d4[piercing]' --json
  evenhand roll 5d6 --hold 6,_,_,4,_
  evenhand roll 3d6 --times 1000000 --totals";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rolls to throw, in order [default: 2d6]
    #[arg(value_name = "NOTATION", value_parser = unshield)]
    inputs: Vec<String>,
    /// Throw from this seed, so that anyone can recompute the rolls [default: the system's
    /// cryptographic generator]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Throw each roll N times, in place of its own n#
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_TIMES))]
    times: Option<u32>,
    /// After the arguments, take one roll from each line of standard input
    #[arg(long)]
    stdin: bool,
    /// For each die, the face that it keeps, or _ to throw it
    #[arg(long, value_name = "FACES", value_parser = held_faces, allow_hyphen_values = true, conflicts_with = "stdin")]
    hold: Option<HeldFaces>,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    format: FormatArgs,
    /// Print only each total, one a line
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    totals: bool,
    /// Print no bold, as when `NO_COLOR` is set
    #[arg(long, alias = "no-colour")]
    no_color: bool,
}

#[derive(Clone, Debug)]
struct HeldFaces(Vec<Option<i32>>);

fn held_faces(list: &str) -> Result<HeldFaces, String> {
    let entry = |entry: &str| match entry.trim() {
        "_" => Ok(None),
        face => face.parse().map(Some).map_err(|_| format!("{face:?} is neither a face nor _")),
    };
    list.split(',').map(entry).collect::<Result<_, _>>().map(HeldFaces)
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    if args.no_color {
        out.drop_colour();
    }
    ensure!(args.hold.is_none() || args.inputs.len() <= 1, "--hold takes one roll");
    match &args.seed {
        Some(seed) => throw(&args, &mut Sfc32::from_text(seed), out),
        None => throw(&args, &mut SystemRng::new()?, out),
    }
}

fn throw(args: &Args, rng: &mut impl Rng, out: &mut Output) -> Result<Outcome> {
    let mut jobs = Jobs::new(args)?;
    match args.format.format() {
        OutputFormat::Json => export::write_json(&mut jobs, args.seed.as_deref(), rng, out)?,
        OutputFormat::Csv => export::write_csv(&mut jobs, args.seed.as_deref(), rng, out)?,
        OutputFormat::Text => {
            let mut text = TextWriter::new(out);
            while let Some(job) = jobs.next(|| out.flush())? {
                if args.totals {
                    totals::write(&job, rng, out)?
                } else {
                    text.write(&job, rng, out)?
                }
            }
        }
    }
    Ok(jobs.refusals.outcome())
}

struct TextWriter {
    bold: [String; 2],
    line: String,
}

impl TextWriter {
    fn new(out: &Output) -> Self {
        Self { bold: out.bold_codes(), line: String::new() }
    }

    fn write(&mut self, job: &Job, rng: &mut impl Rng, out: &mut Output) -> Result<()> {
        let mut summary: Option<Summary> = None;
        for _ in 0..job.times {
            let roll = job.roll(rng);
            self.line.clear();
            writeln!(self.line, "{}", roll.emphasised(&self.bold[0], &self.bold[1]))?;
            out.write_all(self.line.as_bytes())?;
            match &mut summary {
                Some(summary) => summary.add(roll.total()),
                None => summary = Some(Summary::new(roll.total())),
            }
        }
        if let Some(set) = summary.filter(|_| job.times > 1 && !job.dice.is_words_only()) {
            writeln!(
                out,
                "  sum {} · highest {} · lowest {}",
                set.sum(),
                set.highest(),
                set.lowest()
            )?;
        }
        Ok(())
    }
}
