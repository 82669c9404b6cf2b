//! Runs the command inside the fuzzer's process.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::sync::LazyLock;

use clap::Parser;
use tempfile::NamedTempFile;

use crate::check::assert_printable;
use crate::commands::{Outcome, call, roll, verify};
use crate::output::Output;

#[derive(Parser)]
enum Command {
    Roll(roll::Args),
    Call(call::Args),
    #[command(subcommand)]
    Verify(verify::Command),
}

static STDOUT: LazyLock<File> = LazyLock::new(|| {
    let file = tempfile::tempfile().unwrap();
    rustix::stdio::dup2_stdout(&file).unwrap();
    file
});

/// How a command ended that could use its input.
#[derive(Debug)]
pub struct Run {
    /// Whether the exit code would be 0.
    pub is_done: bool,
    pub stdout: String,
}

/// A scratch file for a command to read.
pub struct Input(NamedTempFile);

impl Input {
    pub fn new(contents: impl AsRef<[u8]>) -> Self {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, contents).unwrap();
        Self(file)
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

/// Runs `evenhand` with these arguments, and checks the form of what it prints.
///
/// # Errors
///
/// The message with which the command would exit with 2.
pub fn evenhand(args: &[&str]) -> Result<Run, String> {
    let mut captured = &*STDOUT;
    captured.set_len(0).and_then(|()| captured.rewind()).unwrap();

    let mut out = Output::stdout();
    let outcome = match Command::try_parse_from(["evenhand"].iter().chain(args)).unwrap() {
        Command::Roll(args) => roll::run(args, &mut out),
        Command::Call(args) => call::run(args, &mut out),
        Command::Verify(command) => verify::run(command, &mut out),
    };
    out.flush().unwrap();
    let is_done = outcome.map_err(|error| format!("{error:#}"))? == Outcome::Done;

    let mut stdout = String::new();
    captured.rewind().and_then(|()| captured.read_to_string(&mut stdout)).unwrap();
    if args.contains(&"--json") {
        let document: serde_json::Value = serde_json::from_str(&stdout).unwrap();
        assert!(args[0] != "verify" || document["ok"] == is_done, "{stdout}");
    }
    // A CSV cell holds a name or a seed exactly, whatever is in it.
    if !args.contains(&"--csv") {
        assert_printable(&stdout);
    }
    Ok(Run { is_done, stdout })
}

/// Runs a command for text and for JSON, which must end alike.
pub fn in_text_and_json(args: &[&str]) {
    let is_done = |args: &[&str]| evenhand(args).map(|run| run.is_done);
    assert_eq!(is_done(args), is_done(&[args, &["--json"]].concat()));
}

/// Whatever `call` prints for these options, `verify calls` must accept with the same ones.
pub fn assert_calls_verify(options: &[&str]) {
    for form in ["--csv", "--json"] {
        let Ok(calls) = evenhand(&[&["call", form], options].concat()) else { return };
        let log = Input::new(&calls.stdout);
        let verdict = evenhand(&[&["verify", "calls", log.path()], options].concat());
        assert!(verdict.as_ref().is_ok_and(|run| run.is_done), "{verdict:?} for {calls:?}");
    }
    evenhand(&[&["call"], options].concat()).unwrap();
}
