//! Plays, each printed as soon as it is made.

use std::io::{self, Write};

use anyhow::{Result, bail};
use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Sfc32, SystemRng};
use evenhand_records::rolls::{PlayExport, RollOfPlay};
use evenhand_records::text::printable;
use evenhand_tables::Play;

use super::{Args, Chosen};
use crate::commands::odds::sweep::ranges;
use crate::output::{Output, OutputFormat};
use crate::refusals::{Refusal, Refusals};

pub fn write(
    args: &Args,
    chosen: &[Chosen],
    refusals: &mut Refusals,
    out: &mut Output,
) -> Result<()> {
    if let Some((name, _)) = ranges(&args.given)?.first() {
        bail!("--set {name}: a range is for --odds, and a play takes one value");
    }
    let (seed, destination) = (args.seed.as_deref(), out.destination());
    let rng: &mut dyn Rng = match seed {
        Some(seed) => &mut Sfc32::from_text(seed),
        None => &mut SystemRng::new()?,
    };
    let mut export = match args.format.format() {
        OutputFormat::Json => PlayExport::json(out, seed)?,
        OutputFormat::Csv => PlayExport::csv(out, seed, destination)?,
        OutputFormat::Text => {
            let refusal = play_all(args, chosen, rng, &mut |play| write_text(args, play, out))?;
            out.flush()?;
            refusal.into_iter().for_each(|refusal| refusals.report(refusal));
            return Ok(());
        }
    };
    let refusal = play_all(args, chosen, rng, &mut |play| {
        let rolls = play.rolls().iter().map(|played| RollOfPlay {
            table: &play.steps()[played.step].table,
            name: played.name.as_deref(),
            roll: &played.roll,
        });
        export.write(play.table(), play.text(), rolls)
    })?;
    export.finish(refusal.as_slice())?;
    refusal.into_iter().for_each(|refusal| refusals.report(refusal));
    Ok(())
}

/// Stops at the first refusal, and gives it. A refused play has taken dice that are not shown, so
/// nobody could check a play that came after it.
fn play_all(
    args: &Args,
    chosen: &[Chosen],
    rng: &mut dyn Rng,
    write: &mut dyn FnMut(&Play) -> io::Result<()>,
) -> io::Result<Option<Refusal>> {
    for table in chosen {
        let game = match table.game(args, args.given.values()) {
            Ok(game) => game,
            Err(error) => return Ok(Some(table.refusal(args, &error))),
        };
        for _ in 0..args.times.unwrap_or(1) {
            match game.play(rng) {
                Ok(play) => write(&play)?,
                Err(error) => return Ok(Some(table.refusal(args, &error))),
            }
        }
    }
    Ok(None)
}

fn write_text(args: &Args, play: &Play, out: &mut Output) -> io::Result<()> {
    if args.markdown {
        writeln!(out, "{}", play.markdown(args.max_length))
    } else if args.texts {
        writeln!(out, "{}", printable(play.text()))
    } else if args.formulas {
        writeln!(out, "{play:#}")
    } else {
        writeln!(out, "{play}")
    }
}
