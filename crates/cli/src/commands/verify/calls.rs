//! `evenhand verify calls`.

mod csv_log;
mod json_log;
mod log;
mod names;
mod verdict;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use evenhand_caller::{Audit, Format, Session};

use self::log::{Flow, Log};
use self::names::Names;
use self::verdict::{Found, Verdict};
use crate::commands::Outcome;
use crate::commands::call::declaration::{SessionArgs, call_number};
use crate::input;
use crate::output::{FormatArgs, Output};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The log: CSV with a `receiver` column, or what `call --json` printed; - for standard input
    file: PathBuf,
    #[command(flatten)]
    session: SessionArgs,
    /// The call with which the log starts
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = call_number)]
    #[arg(allow_negative_numbers = true)]
    from: u64,
    #[command(flatten)]
    output: FormatArgs,
}

const EXAMPLES: &str = "\
Pass the seed and the roster that were declared before play. A JSON log holds its own, but a check
against those shows only that the log is consistent with itself.

Examples:
  evenhand verify calls log.csv --players A,B,C,D --seed 0
  evenhand verify calls log.csv --session game.json --from 101
  evenhand verify calls calls.json --seed 7 --json";

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    ensure!(
        !(input::is_stdin(&args.file) && args.session.reads_stdin()),
        "only one file can be standard input"
    );
    let file_name = || input::name(&args.file);
    let mut declaration = args.session.read()?;
    let (has_seed, has_players) = (declaration.has_seed(), declaration.has_players());
    let source = input::open(&args.file)?;
    let mut log = Log::open(source, !(has_seed && has_players)).with_context(file_name)?;
    if let Some(logged) = log.session() {
        declaration.complete_from(logged).with_context(file_name)?;
    }
    let session = declaration
        .into_session(|| Err(anyhow!("no seed: pass the one declared before play, with --seed")))?;

    let mut audit =
        Audit::new(&session, args.from - 1).with_context(|| format!("--from {}", args.from))?;
    audit.also_try_sorting_by(|name| names::sort_key(name));
    let found = check_log(&mut log, &session, &mut audit).with_context(file_name)?;
    let report = audit.finish();

    let mut notes = Vec::from_iter(log.session().and_then(|logged| disagreement(logged, &session)));
    notes.extend(log.unchecked_callers().filter(|_| session.format() == Format::Relay));
    if !has_seed {
        notes.push(SEED_FROM_LOG.to_owned());
    } else if !has_players {
        notes.push(ROSTER_FROM_LOG.to_owned());
    }
    let verdict = Verdict { report, found, notes, from: args.from, consistency_only: !has_seed };
    verdict.write(args.output.format(), out)?;
    Ok(if verdict.is_ok() { Outcome::Done } else { Outcome::Refused })
}

const SEED_FROM_LOG: &str = "the seed comes from the log itself, so this shows consistency and no \
    more; pass the seed that was declared before play, with --seed";

const ROSTER_FROM_LOG: &str = "the roster, and any change or override, comes from the log itself; \
    pass those that were declared, with --players, --roster or --session";

/// Feeds the log to the audit, and gives the first record that differs.
fn check_log(
    log: &mut Log,
    session: &Session<String>,
    audit: &mut Audit<'_, String>,
) -> Result<Option<Found>> {
    let names = Names::new(session, log.is_csv());
    let mut found = None;
    let reading = log.read(|line, record| {
        let entry = record.entry(&names).with_context(|| format!("line {line}"))?;
        if !audit.check(entry) && found.is_none() {
            let unknown_name = record.unknown_name(&names);
            found = Some(Found { line, unknown_name, record: record.into_owned() });
        }
        Ok(if audit.wants_more() { Flow::Continue } else { Flow::Stop })
    });
    // Past a difference, a fault in the file only cuts the search for its cause short.
    if found.is_none() {
        reading?;
    }
    Ok(found)
}

fn disagreement(logged: &Session<String>, used: &Session<String>) -> Option<String> {
    let parts = [
        (logged.seed() != used.seed(), format!("seed ({})", logged.seed())),
        (logged.format() != used.format(), format!("format ({})", logged.format())),
        (logged.players() != used.players(), "roster".to_owned()),
        (logged.calls_per_caller() != used.calls_per_caller(), "calls per caller".to_owned()),
        (logged.changes() != used.changes(), "roster changes".to_owned()),
    ];
    let differing: Vec<_> =
        parts.into_iter().filter_map(|(differs, part)| differs.then_some(part)).collect();
    (!differing.is_empty()).then(|| {
        format!(
            "the log's own session differs in its {}; the command line wins",
            differing.join(", ")
        )
    })
}
