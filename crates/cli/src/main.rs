//! The `evenhand` command: arguments and exit codes.

mod book;
mod commands;
mod drawing;
mod input;
mod notation;
mod output;
mod refusals;
mod roster;
mod store;
mod terminal;

use std::env::args_os;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use evenhand_ledger::refuse_secret;

use crate::commands::{Outcome, call, circle, draw, ledger, odds, roll, table, tally, verify};
use crate::output::Output;

/// Fair chance that anyone can recompute: seeded dice, exact odds, equal turns and audits
#[derive(Debug, Parser)]
#[command(name = "evenhand", version, args_override_self = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  evenhand roll 2d20kh1+5 --seed table
  evenhand odds 4d6dl1 --at-least 15
  evenhand table campaign.md Treasure
  evenhand game craps --odds
  evenhand call --players A,B,C,D --seed 0 --count 6
  evenhand circle next class.json --away Bo
  evenhand draw --roster sold.csv --prize Kite --prize Mug
  evenhand ledger ask game.jsonl --by Ana 1d20+5 --key ana.key
  evenhand verify calls log.csv --players A,B,C,D --seed 0

Exit codes:
  0  done; for verify, everything was recomputed and agrees
  1  something was refused; for verify, something differs or cannot be recomputed
  2  the command, or a file that it names, cannot be used";

#[derive(Debug, Subcommand)]
enum Command {
    /// Throw dice
    Roll(roll::Args),
    /// Work out the exact odds of a roll
    Odds(odds::Args),
    /// Roll on a table of your own, or work out its odds
    Table(table::TableArgs),
    /// Play a built-in game, or work out its odds
    Game(table::GameArgs),
    /// Count real results, and test them against the odds
    Tally(tally::Args),
    /// List who calls whom, so that everyone gets equal turns
    Call(call::Args),
    /// Call a few names at a time, from a file that keeps the place
    #[command(subcommand)]
    Circle(circle::Command),
    /// Draw winners, prizes or teams from a list
    Draw(draw::Args),
    /// Make draws that nobody can choose or foresee, and anyone can check at once
    #[command(subcommand, after_help = ledger::EXAMPLES)]
    Ledger(ledger::Command),
    /// Recompute a log of calls, an export of rolls, a ledger or a port's vectors
    #[command(subcommand)]
    Verify(verify::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(evenhand completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    // Any argument may be repeated in a result or an error.
    let refuse_key = |argument: OsString| refuse_secret(&argument.to_string_lossy());
    if let Err(error) = args_os().try_for_each(refuse_key) {
        terminal::note(format_args!("an argument: {error}"));
        return ExitCode::from(2);
    }
    let command = match Cli::try_parse_from(notation::shield_minus_signs(args_os(), Cli::command)) {
        Ok(cli) => cli.command,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            // clap quotes arguments as they are, control characters and all.
            terminal::write_lines(error.render().to_string().trim_end());
            return ExitCode::from(2);
        }
    };
    let mut out = Output::stdout();
    let outcome = run(command, &mut out);
    out.outlive_reader();
    let flushed = out.flush();
    match outcome.and_then(|outcome| Ok(flushed.map(|()| outcome)?)) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Refused) => ExitCode::from(1),
        Err(_) if out.reader_left() => ExitCode::SUCCESS,
        Err(error) => {
            terminal::note(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command, out: &mut Output) -> Result<Outcome> {
    match command {
        Command::Roll(args) => roll::run(args, out),
        Command::Odds(args) => odds::run(args, out),
        Command::Table(args) => table::run_table(args, out),
        Command::Game(args) => table::run_game(args, out),
        Command::Tally(args) => tally::run(args, out),
        Command::Call(args) => call::run(args, out),
        Command::Circle(command) => circle::run(command, out),
        Command::Draw(args) => draw::run(args, out),
        Command::Ledger(command) => ledger::run(command, out),
        Command::Verify(command) => verify::run(command, out),
        Command::Completions { shell } => Ok(completions(shell, out).map(|()| Outcome::Done)?),
    }
}

fn completions(shell: clap_complete::Shell, out: &mut Output) -> io::Result<()> {
    // clap_complete panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "evenhand", &mut script);
    out.write_all(&script)
}
