//! `evenhand roll`: its arguments, and the loop that answers each input.

mod job;
mod lines;
mod printer;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use evenhand_dice::{Sfc32, SystemRng};
use evenhand_tables::Book;

use self::job::{Request, Stream};
use self::lines::Lines;
use self::printer::Printer;
use crate::book::BookArgs;
use crate::commands::Outcome;
use crate::input;
use crate::notation::{NotationArgs, unshield};
use crate::output::{FormatArgs, Output};

const DEFAULT_INPUT: &str = "2d6";
pub const MOST_TIMES: i64 = 1_000_000_000;

const EXAMPLES: &str = "\
Examples:
  evenhand roll 2d20kh1+5 --seed table
  evenhand roll '6#4d6dl1 # abilities'
  evenhand roll '3d6[fire] + 1d4[piercing]' --json
  evenhand roll '1d20+@str >= 15' --set str=3
  evenhand roll --message 'I attack [[1d20+5 adv]] for [[1d8+3]]' --markdown
  evenhand roll 5d6 --hold 6,_,_,4,_
  evenhand roll 3d6 --times 1000000 --totals";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rolls to throw, in order [default: 2d6]
    #[arg(value_name = "NOTATION", value_parser = unshield)]
    inputs: Vec<String>,
    /// Throw from this seed, so that anyone can recompute the rolls. Whoever knows it can also
    /// foresee them: for play where nobody may, use `evenhand ledger` [default: the system's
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
    /// Read each input as a chat message: rolls in [[ ]] or parted by ;, and words as labels
    #[arg(short, long, conflicts_with_all = ["times", "hold", "strict"])]
    message: bool,
    /// Let a message play the tables of this book, named in double square brackets
    #[arg(long, value_name = "FILE", requires = "message")]
    book: Option<PathBuf>,
    #[command(flatten)]
    book_format: BookArgs,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    format: FormatArgs,
    /// Print a JSON document on one line for each input, as soon as it is read
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    jsonl: bool,
    /// Print only each total, one a line
    #[arg(long, conflicts_with_all = ["json", "csv", "jsonl"])]
    totals: bool,
    /// Print Markdown for a chat service
    #[arg(long, conflicts_with_all = ["json", "csv", "jsonl", "totals"])]
    markdown: bool,
    /// The most characters in the Markdown of one roll, set or message
    #[arg(long, value_name = "N", default_value_t = 2000, requires = "markdown")]
    max_length: usize,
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
    let is_book_piped = args.book.as_deref().is_some_and(input::is_stdin);
    ensure!(
        !(is_book_piped && args.stdin),
        "standard input cannot hold both the book and the messages"
    );
    let book = args.book.as_deref().map(|path| args.book_format.read(path)).transpose()?;
    match &args.seed {
        Some(seed) => throw(&args, book.as_ref(), &mut Sfc32::from_text(seed), out),
        None => throw(&args, book.as_ref(), &mut SystemRng::new()?, out),
    }
}

fn throw(
    args: &Args,
    book: Option<&Book>,
    rng: &mut impl Stream,
    out: &mut Output,
) -> Result<Outcome> {
    let mut printer = Printer::new(args, out)?;
    let default = (args.inputs.is_empty() && !args.stdin).then_some(DEFAULT_INPUT);
    for input in args.inputs.iter().map(String::as_str).chain(default) {
        match Request::read(input, args, book, rng) {
            Ok(request) => printer.answer(&request, rng)?,
            Err(refusal) => printer.refuse(&refusal, None)?,
        }
        printer.end_input()?;
    }
    if args.stdin {
        throw_lines(args, book, rng, &mut printer)?;
    }
    Ok(printer.finish()?)
}

/// Output is flushed before each wait for a line, so that a program can send a roll and read its
/// answer.
fn throw_lines(
    args: &Args,
    book: Option<&Book>,
    rng: &mut impl Stream,
    printer: &mut Printer<'_>,
) -> Result<()> {
    const UNREADABLE: &str = "cannot read standard input";
    printer.flush()?;
    let mut lines = Lines::from_stdin().context(UNREADABLE)?;
    loop {
        if !lines.has_line_ready() {
            printer.flush()?;
        }
        let Some((number, line)) = lines.next().context(UNREADABLE)? else { return Ok(()) };
        if line != Ok("") {
            match line.and_then(|input| Request::read(input, args, book, rng)) {
                Ok(request) => printer.answer(&request, rng)?,
                Err(refusal) => printer.refuse(&refusal, Some(number))?,
            }
        }
        printer.end_input()?;
    }
}
