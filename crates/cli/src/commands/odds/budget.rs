//! `--budget` and `--memory`: the work that they allow, its progress, and advice on raising them.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use evenhand_api::Allowance;
use evenhand_dice::{Budget, Dice};
use evenhand_records::odds::{Answer, Cost, Error, Request};
use evenhand_records::text::printable;

use crate::refusals::Refusal;
use crate::terminal;

const MEGABYTE: u64 = 1_000_000;

#[derive(Debug, clap::Args)]
pub struct BudgetArgs {
    /// The work allowed for each roll, counted in steps of which a billion take about a second
    #[arg(long, value_name = "SECONDS", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// The memory allowed for each roll
    #[arg(long, value_name = "MB", default_value_t = (Budget::BYTES / MEGABYTE) as u32, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl BudgetArgs {
    fn allowance(&self) -> Allowance {
        Allowance { seconds: Some(self.budget), megabytes: Some(self.memory) }
    }

    pub fn steps(&self) -> u64 {
        self.allowance().steps()
    }

    /// Works out the odds, and tells if they are approximate. `request` is how they will be
    /// written, which any advice must allow for.
    pub fn answer(
        &self,
        input: &str,
        dice: &Dice,
        request: Option<&Request>,
    ) -> Result<Answer, Box<Refusal>> {
        let mut progress = Progress::new();
        let mut show = |share| progress.show(share);
        let mut budget =
            Budget::new(self.steps(), self.allowance().bytes()).with_progress(&mut show);
        let answer = Answer::work_out(dice, &mut budget);
        progress.clear();

        let with_writing = |cost: Cost| {
            let bytes = cost.bytes.unwrap_or(self.allowance().bytes());
            let writing = request.map(|request| request.steps_at_most(dice, bytes));
            Cost { steps: cost.steps.max(writing.filter(|&steps| steps > self.steps())), ..cost }
        };
        let answer = answer.map_err(|error| match error {
            Error::Work(cost) => self.refusal(input, Error::Work(with_writing(cost))),
            error => self.refusal(input, error),
        })?;
        if let Some(cost) = answer.cost_of_exact() {
            note_approximate(input, &format!("exact ones could take {cost}{}", self.advice(cost)));
        }
        Ok(answer)
    }

    pub fn refusal(&self, input: &str, error: Error) -> Box<Refusal> {
        let reason = format!("{}; the roll can still be thrown", self.explain(error));
        Box::new(Refusal::of_input(input, "odds", reason))
    }

    /// The error, and the options that would mend it.
    pub fn explain(&self, error: Error) -> String {
        format!("{error}{}", error.cost().map(|cost| self.advice(cost)).unwrap_or_default())
    }

    /// The options that pay a cost, in brackets, unless no computer could.
    pub fn advice(&self, cost: Cost) -> String {
        if !cost.is_within_reach() {
            return String::new();
        }
        // Work that is priced as it goes knows only that the budget ran out, not by how much,
        // so a small rise would seldom help.
        let raise = |option, needed: Option<u64>, given: u32| {
            needed.map(|needed| format!(" {option} {}", needed.max(2 * u64::from(given))))
        };
        let budget = raise("--budget", cost.seconds(), self.budget).unwrap_or_default();
        let memory = raise("--memory", cost.megabytes(), self.memory).unwrap_or_default();
        format!(" (try{budget}{memory})")
    }
}

pub fn note_approximate(input: &str, reason: &str) {
    terminal::note(format_args!("“{}”: these odds are approximate: {reason}", printable(input)));
}

/// A percentage on a terminal's standard error, once work has gone on for a while.
struct Progress {
    start: Option<Instant>,
    shown: Option<u8>,
}

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(500);

    fn new() -> Self {
        Self { start: io::stderr().is_terminal().then(Instant::now), shown: None }
    }

    fn show(&mut self, share: f64) {
        let percent = (share * 100.0) as u8;
        if self.shown != Some(percent)
            && self.start.is_some_and(|start| start.elapsed() > Self::PATIENCE)
        {
            self.shown = Some(percent);
            Self::overwrite(&format!("working out the odds: {percent}%"));
        }
    }

    fn clear(&self) {
        if self.shown.is_some() {
            Self::overwrite("");
        }
    }

    fn overwrite(line: &str) {
        // Progress that cannot be shown is no reason to stop the work.
        let _ = io::stderr().write_all(format!("\r{line:26}\r").as_bytes());
    }
}
