//! `evenhand verify rolls`: its arguments, and the advice that names them.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use evenhand_api::{Audit, Report};
use evenhand_records::rolls::{AuditOptions, Cause, NoteKind, SeedChoice, Verdict};
use evenhand_records::text::write_json;

use crate::output::Output;
use crate::terminal;

const EXAMPLES: &str = "\
Rolls with the same seed are thrown again, in the file's order, from one stream. Pass the seed that
was declared before play: a check against the file's own shows only that it is consistent. Labels,
times and the choice of notation are never proved.

Examples:
  evenhand verify rolls rolls.csv --seed table
  evenhand verify rolls tray.json --only-seed table --allow-restarts
  evenhand roll 6#4d6dl1 --seed table --json | evenhand verify rolls -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The export, as JSON, JSON Lines or CSV, from evenhand or Korokoro; - for standard input
    file: PathBuf,
    /// The seed that was declared before play
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Check only the rolls that the file gives under this seed
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "seed")]
    only_seed: Option<String>,
    /// Accept a seed that restarts or starts late, though that replays known dice
    #[arg(long)]
    allow_restarts: bool,
    /// Accept held faces that the same dice did not last show
    #[arg(long)]
    trust_holds: bool,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Report> {
    let seed = args.seed.map(SeedChoice::Declared).or(args.only_seed.map(SeedChoice::Only));
    let options = AuditOptions {
        seed: seed.unwrap_or_default(),
        trust_holds: args.trust_holds,
        allow_restarts: args.allow_restarts,
    };
    let report = super::audit(Audit::Rolls(options.clone()), &args.file)?;
    let Report::Rolls(verdict) = &report else {
        unreachable!("an audit reports on its own sort of file")
    };
    if args.json {
        advice(verdict, &options).for_each(terminal::note);
        write_json(out, &verdict)?;
    } else {
        writeln!(out, "{verdict}")?;
        advice(verdict, &options).try_for_each(|advice| writeln!(out, "hint: {advice}"))?;
    }
    Ok(report)
}

/// What the user can do about a verdict.
fn advice(verdict: &Verdict, options: &AuditOptions) -> impl Iterator<Item = &'static str> {
    let has_note = |kind| verdict.notes.iter().any(|note| note.kind == kind);
    let has_cause = |cause| {
        let of_seeds = verdict.seeds.iter().flat_map(|seed| &seed.difference);
        of_seeds.chain(&verdict.first_unseeded).any(|difference| difference.cause == cause)
    };
    let has_breaks = has_cause(Cause::Restart)
        || has_cause(Cause::LateStart)
        || has_note(NoteKind::MayRestart)
        || verdict.seeds.iter().any(|seed| seed.restarts > 0 || seed.starts_late);
    let is_mixed =
        verdict.seed_count + u64::from(verdict.unseeded > 0) > 1 || has_note(NoteKind::OtherSeed);
    let needs_seed = has_note(NoteKind::SeedFromFile)
        || has_note(NoteKind::SeedMayBeRewritten)
        || has_cause(Cause::SeedInDoubt)
        || has_cause(Cause::OtherSeed) && verdict.consistency_only;
    [
        (needs_seed && !is_mixed, "pass the seed that was declared before play, with --seed"),
        (
            is_mixed && (!verdict.ok || verdict.consistency_only),
            "to check the rolls of one declared seed alone, pass it with --only-seed",
        ),
        (
            has_breaks && !options.allow_restarts,
            "--allow-restarts accepts restarts and late starts, though they replay known dice",
        ),
        (has_cause(Cause::UnprovedHold), "--trust-holds takes held faces on trust"),
    ]
    .into_iter()
    .filter_map(|(applies, advice)| applies.then_some(advice))
}
