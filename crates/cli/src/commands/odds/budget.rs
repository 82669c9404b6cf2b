//! `--budget` and `--memory`: the work that they allow, its progress, and advice on raising them.

use std::time::{Duration, Instant};

use evenhand_api::Allowance;
use evenhand_dice::{Budget, Dice};
use evenhand_records::odds::{Answer, Cost, Error, Request};
use evenhand_records::text::printable;

use crate::refusals::Refusal;
use crate::terminal;

const MEGABYTE: u64 = 1_000_000;
/// Progress is shown only once the work has taken this long.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub struct BudgetArgs {
    /// The work allowed for each answer, counted in steps of which a billion take about a second
    #[arg(long, value_name = "SECONDS", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// The memory allowed for each answer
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

    /// Does some work within the budget, and shows its progress.
    pub fn spend<T>(&self, work: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        let (start, mut shown) = (Instant::now(), None);
        let percentage = || terminal::progress_bar("working out the odds: {percent}%", 100);
        let mut show = |share: f64| {
            if start.elapsed() > PATIENCE {
                shown.get_or_insert_with(percentage).set_position((share * 100.0) as u64);
            }
        };
        work(&mut Budget::new(self.steps(), self.allowance().bytes()).with_progress(&mut show))
    }

    /// Works out the odds, and tells if they are approximate. `request` is how they will be
    /// written, which any advice must allow for.
    pub fn answer(
        &self,
        input: &str,
        dice: &Dice,
        request: Option<&Request>,
    ) -> Result<Answer, Box<Refusal>> {
        let answer = self.spend(|budget| Answer::work_out(dice, budget));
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
