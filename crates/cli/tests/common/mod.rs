//! Runs the built command as a user would.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::Write;
use std::process::{Command, Output, Stdio};

/// How a run ended, and what it printed. It is displayed in a form fit for a snapshot.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self}"))
    }

    /// Checks that the command printed no result and named the cause. `case` labels a failure.
    #[track_caller]
    pub fn assert_refused(&self, code: i32, cause: &str, case: impl std::fmt::Debug) {
        assert_eq!((self.code, self.stdout.as_str()), (code, ""), "{case:?}: {self}");
        assert!(self.stderr.contains(cause), "{case:?}: {self}");
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().expect("no signal ends the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            // A line on usage has the name of the program's file, which differs on Windows.
            stderr: String::from_utf8(output.stderr).unwrap().replace("evenhand.exe", "evenhand"),
        }
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}[exit {}]", self.stdout, self.stderr, self.code)
    }
}

/// Runs `evenhand` with these arguments and this standard input.
pub fn evenhand(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    evenhand_with_files(args, stdin, &[])
}

/// The same, in a scratch folder that holds these files, each a name and its contents.
pub fn evenhand_with_files(args: &[&str], stdin: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    let mut child = command(args).current_dir(&folder).spawn().unwrap();
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
    std::thread::scope(|scope| {
        // The command may rightly stop reading before the end.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap().into()
    })
}

/// The command with all three streams piped, for tests that drive the pipes themselves.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_evenhand"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
