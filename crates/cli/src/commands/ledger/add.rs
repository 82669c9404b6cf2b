//! `evenhand ledger add`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use evenhand_ledger::{Key, Ledger, limits};
use evenhand_records::text::counted;

use super::files::Files;
use super::report::Report;
use super::{advised, key, progress};
use crate::commands::Outcome;
use crate::output::Output;
use crate::store::{self, Access};
use crate::{input, terminal};

const EXAMPLES: &str = "\
Paste the whole post or email: prose, > marks, wrapped lines and lines that you already have do no
harm. If any line is in error, nothing is added. A whole thread goes oldest post first: where two
asks in it have one number, the first stands.

Examples:
  evenhand ledger add game.jsonl post.txt
  evenhand ledger add game.jsonl post.txt --key bo.key";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your copy of the ledger. It is made if it does not exist and the post has the opening
    file: PathBuf,
    /// The post; - for standard input
    #[arg(default_value = "-")]
    post: PathBuf,
    /// Then sign every ask that lacks this key's share, as `answer` does
    #[arg(short, long, value_name = "KEYFILE")]
    key: Option<PathBuf>,
    /// Take out your asks that crossed with the post's, which was published first. The other keepers
    /// may have seen the result of one that you signed. Asking again then gives them another chance,
    /// with no trace in the ledger
    #[arg(long)]
    abandon: bool,
    /// Print one JSON document
    #[arg(short, long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let post = input::read_to_string(&args.post, limits::TEXT_MIB)?;
    let refused = || format!("nothing was added from {}", input::name(&args.post));
    let is_new = !args.file.exists();
    if is_new {
        args.start_copy(&post)
            .with_context(|| format!("cannot start {} from the post", args.file.display()))?;
    }

    let mut files = Files::open(&args.file, args.key.as_deref())?;
    let (mut added, dropped, abandoned);
    if args.abandon {
        (added, dropped) =
            files.ledger.add_over_crossed_with(&post, progress::bar()).with_context(refused)?;
        abandoned = files.abandon()?;
    } else {
        added =
            files.ledger.add_with(&post, progress::bar()).map_err(advised).with_context(refused)?;
        (dropped, abandoned) = (Vec::new(), None);
    }
    let shares = files.save_and_sign()?;
    files.ledger.left_out().into_iter().for_each(terminal::note);
    for ask in &dropped {
        terminal::note(format_args!("took out ask {}: {}", ask.number, ask.request));
    }
    if abandoned.is_some() || !dropped.is_empty() {
        terminal::note(format_args!("tell the others. {}", Key::COST_OF_ABANDONING));
    }

    let headline = match added.lines.len() {
        _ if is_new => format!("Started a copy of {}", files.ledger.opening()),
        0 => "The ledger already has every line.".to_owned(),
        count => format!("Added {}.", counted(count as u64, "line")),
    };
    added.extend(shares.clone());
    let report = Report::new(&files.ledger, &added.asks, shares.lines);
    drop(files);
    report.print(Some(&headline), args.json, out)
}

impl Args {
    /// Writes the post's opening. The whole post and the key are tried first, so that a refusal
    /// leaves no file behind.
    fn start_copy(&self, post: &str) -> Result<()> {
        let whole = Ledger::from_post_with(post, progress::bar())?;
        if let Some(path) = &self.key {
            let mut key = key::open(path)?;
            if self.abandon {
                key.abandon(&whole)?;
            }
            key.due(&whole).map_err(advised)?;
        }
        let opening = Ledger::new(whole.opening().clone())?;
        store::create(&self.file, opening.text().as_bytes(), Access::Usual)
    }
}
