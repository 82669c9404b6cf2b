//! Answers about odds, and tallies.

mod answers;
mod charts;
mod tallies;

use evenhand_dice::Budget;
use evenhand_records::odds::Answer;

fn answer(notation: &str) -> Answer {
    Answer::work_out(&notation.parse().unwrap(), &mut Budget::default()).unwrap()
}

/// Approximate odds, of a roll whose exact ones take more than a megabyte.
fn approximate(notation: &str) -> Answer {
    let mut budget = Budget::new(Budget::STEPS, 1_000_000);
    let answer = Answer::work_out(&notation.parse().unwrap(), &mut budget).unwrap();
    assert!(answer.cost_of_exact().is_some(), "{notation} is exact");
    answer
}
