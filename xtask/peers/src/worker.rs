//! Entrants in other languages.
//!
//! A worker is a program that reads requests, one a line: a count, a tab, and the name of some work.
//! It does the work so many times, and answers with the nanoseconds that this took, on a line. So
//! every language is timed by the one method of `race.rs`.

use std::cell::{LazyCell, RefCell};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::race::Entrant;
use crate::{javascript, odds, python, uniffi};

/// Every worker. Building a package takes a while, so each starts only when a row needs it. One
/// that is `None` lacks a tool or a build, and has said so.
pub struct Workers {
    pub javascript: LazyCell<Option<Worker>>,
    pub page: LazyCell<Option<Worker>>,
    pub python: LazyCell<Worker>,
    pub icepool: LazyCell<Worker>,
    pub kotlin: LazyCell<Option<Worker>>,
    pub swift: LazyCell<Option<Worker>>,
}

impl Workers {
    pub fn new() -> Self {
        Self {
            javascript: LazyCell::new(|| javascript::start("worker.js")),
            page: LazyCell::new(|| javascript::start("page.js")),
            python: LazyCell::new(python::start),
            icepool: LazyCell::new(odds::start_icepool),
            kotlin: LazyCell::new(|| uniffi::start("kotlin", "kotlinc", "Worker.kt")),
            swift: LazyCell::new(|| uniffi::start("swift", "swift", "worker.swift")),
        }
    }
}

/// Runs a command that must succeed, and gives its standard output.
pub fn run(command: &mut Command) -> String {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into(),
        _ => panic!("{command:?} failed"),
    }
}

pub struct Worker(RefCell<(Child, BufReader<ChildStdout>)>);

impl Worker {
    pub fn start(command: &mut Command) -> Self {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let answers = BufReader::new(child.stdout.take().expect("the output is piped"));
        Self(RefCell::new((child, answers)))
    }

    pub fn entrant(&self, name: &'static str, work: impl Into<String>) -> Entrant<'_> {
        let work = work.into();
        Entrant::self_timed(name, move |times| {
            let (child, answers) = &mut *self.0.borrow_mut();
            let (requests, mut answer) =
                (child.stdin.as_mut().expect("it is piped"), String::new());
            let asked = writeln!(requests, "{times}\t{work}");
            asked.and_then(|()| answers.read_line(&mut answer)).expect("the worker is running");
            let nanoseconds = answer.trim().parse();
            Duration::from_nanos(nanoseconds.unwrap_or_else(|_| panic!("{work} gave {answer:?}")))
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes the worker's input first, which ends it.
        let _ = self.0.get_mut().0.wait();
    }
}
