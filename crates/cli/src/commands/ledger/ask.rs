//! `evenhand ledger ask`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use evenhand_ledger::{Format, Request, Transcript};

use super::advised;
use super::files::{Files, LedgerFile};
use super::report::Report;
use super::time::TimeArgs;
use crate::commands::Outcome;
use crate::drawing::DrawingArgs;
use crate::notation::{NotationArgs, unshield};
use crate::output::{Output, OutputFormat};
use crate::refusals::Refusals;
use crate::roster::{Entrants, RosterArgs};
use crate::terminal;

const EXAMPLES: &str = "\
Publish what it prints. If any request is refused, none is added.

Examples:
  evenhand ledger ask game.jsonl --key ana.key '1d20+5 # attack' '2d6+3 # damage'
  evenhand ledger ask raffle.jsonl --by Ana --roster names.txt --take 3 --at 2030-05-01T18:00Z
  evenhand ledger ask raffle.jsonl --by Ana --roster sold.csv --prize Kite --prize Mug --in 2h
  evenhand ledger ask game.jsonl --key ana.key --players Ana,Bo,Cy,Di --circle relay";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_group("names", |names| names.requires("sort")))]
#[command(mut_group("sort", |sort| sort.requires("names").arg("circle")))]
pub struct Args {
    /// The ledger
    file: PathBuf,
    /// The rolls, each an ask of its own
    #[arg(value_name = "NOTATION", value_parser = unshield, required_unless_present = "names")]
    rolls: Vec<String>,
    /// Who asks [default: the key's keeper]
    #[arg(long, value_name = "NAME", required_unless_present = "key")]
    by: Option<String>,
    /// Also sign these asks, and any others that are due
    #[arg(short, long, value_name = "KEYFILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    roster: RosterArgs,
    #[command(flatten)]
    drawing: DrawingArgs,
    /// Ask for a circle of the names, in the format relay or call
    #[arg(long, value_name = "FORMAT", value_parser = circle_format)]
    circle: Option<Format>,
    #[command(flatten)]
    time: TimeArgs,
    #[command(flatten)]
    notation: NotationArgs,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

fn circle_format(text: &str) -> Result<Format> {
    let format = text.parse::<Format>().ok().filter(|format| format.floor().is_some());
    format.context("the format must be relay or call")
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let (mut requests, mut refusals) = (Vec::new(), Refusals::new(OutputFormat::Text));
    for text in &args.rolls {
        match args.notation.parse(text) {
            Ok(dice) => requests.push(Request::roll(&dice)),
            Err(refusal) => refusals.report(*refusal),
        }
    }
    if refusals.outcome() == Outcome::Refused {
        return Ok(Outcome::Refused);
    }
    if let Some(format) = args.circle {
        let players = args.roster.read_names()?.unwrap_or_default();
        requests.push(Request::Circle { players, format });
    } else if let Some(Entrants { names, tickets }) = args.roster.read()? {
        requests.push(args.drawing.with(tickets).request_from_list(names)?);
    }
    let report = match &args.key {
        Some(key) => args.ask_and_sign(requests, key)?,
        None => args.ask(requests)?,
    };
    report.print(None, args.json, out)
}

impl Args {
    /// With nothing to sign and no result to show, the older signatures need no check.
    fn ask(&self, requests: Vec<Request>) -> Result<Report> {
        let by = self.by.as_deref().context("--by is needed")?;
        let mut file = LedgerFile::open(&self.file)?;
        let transcript = Transcript::read(file.text());
        let mut transcript = transcript.with_context(|| self.file.display().to_string())?;
        let added = transcript.ask(by, requests, Some(self.time.timing()?)).map_err(advised)?;
        file.save(transcript.text())?;
        Ok(Report::of_new_asks(&transcript, &added.asks, added.lines))
    }

    fn ask_and_sign(&self, requests: Vec<Request>, key: &Path) -> Result<Report> {
        let mut files = Files::open(&self.file, Some(key))?;
        let key = files.key().expect("a key was opened");
        let by = self.by.as_deref().unwrap_or(key.name_in(&files.ledger)?).to_owned();
        let mut lines = if key.was_interrupted(&files.ledger, &by, &requests) {
            terminal::note(
                "an earlier run asked for this and was cut short, so that is finished now",
            );
            let first = files.ledger.asks().len() - requests.len() + 1;
            files.ledger.lines_from(first as u64)
        } else {
            files.ledger.ask(&by, requests, Some(self.time.timing()?)).map_err(advised)?.lines
        };
        let shares = files.save_and_sign()?;
        lines.extend(shares.lines);
        Ok(Report::new(&files.ledger, &shares.asks, lines))
    }
}
