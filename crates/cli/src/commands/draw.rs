//! `evenhand draw`: winners, prizes or teams from a list, with no ledger.

use std::io::Write;

use anyhow::{Context, Result};
use evenhand_api::{DrawnNames, Stream};
use evenhand_caller::Raffle;
use evenhand_ledger::{Entrant, winner_lines};
use evenhand_records::text::{printable, write_json};
use serde::Serialize;

use crate::commands::Outcome;
use crate::drawing::DrawingArgs;
use crate::output::Output;
use crate::roster::{Entrants, RosterArgs};

const EXAMPLES: &str = "\
With nothing else asked for, there is one winner. For a draw that others need not take on trust,
use `evenhand ledger`.

Examples:
  evenhand draw --players Ana,Bo,Cy,Di --take 2
  evenhand draw --roster sold.csv --prize Kite --prize Mug --chances
  evenhand draw --roster class.csv --size 4 --seed Monday";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_group("names", |names| names.required(true)))]
pub struct Args {
    #[command(flatten)]
    roster: RosterArgs,
    #[command(flatten)]
    drawing: DrawingArgs,
    /// Draw from this seed, so that anyone can recompute the draw. Whoever chooses it can try
    /// others first [default: the system's cryptographic generator]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Also list everyone's tickets and chance of the first prize
    #[arg(long, conflicts_with_all = ["teams", "size"])]
    chances: bool,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

#[derive(Debug, Serialize)]
struct Report {
    format: u8,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    winners: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prizes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    teams: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entrants: Vec<Entrant>,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let Entrants { names, tickets } =
        args.roster.read()?.context("--roster or --players is needed")?;
    let entrants = if args.chances {
        Entrant::all_of(&Raffle::new(&names, tickets.as_deref())?)
    } else {
        Vec::new()
    };
    let mut stream = match &args.seed {
        Some(seed) => Stream::seeded(seed),
        None => Stream::system()?,
    };
    let DrawnNames { winners, teams } =
        args.drawing.with(tickets).draw_from_list(&names, &mut stream)?;
    let report = Report { format: 1, winners, prizes: args.drawing.prizes, teams, entrants };
    if args.json {
        write_json(out, &report)?;
    } else {
        report.write_text(out)?;
    }
    Ok(Outcome::Done)
}

impl Report {
    fn write_text(&self, out: &mut Output) -> Result<()> {
        if !self.entrants.is_empty() {
            writeln!(out, "tickets, and the chance of the first prize:")?;
            self.entrants.iter().try_for_each(|entrant| writeln!(out, "  {entrant}"))?;
        }
        for line in winner_lines(&self.winners, &self.prizes) {
            writeln!(out, "{line}")?;
        }
        // A name may hold a comma, so each has a line of its own.
        for (number, team) in (1..).zip(&self.teams) {
            writeln!(out, "Team {number}")?;
            team.iter().try_for_each(|name| writeln!(out, "  {}", printable(name)))?;
        }
        Ok(())
    }
}
