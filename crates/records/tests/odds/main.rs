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

/// Every public type can be sent to another thread, or this does not compile.
const _: () = {
    use evenhand_records::odds::*;
    use evenhand_records::text::{self, Sheet, TableWriter};
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Answer, Chance, Measure, Question, Distribution, Luck, Row, Summary)>();
    crosses_threads::<(Comparison, ComparisonRow, Contest, Figure, Sweep, SweepColumn)>();
    crosses_threads::<(Cost, Error, Format, Report, Request)>();
    crosses_threads::<(Tally, TallyCause, TallyError, TallyRow, Verdict)>();
    crosses_threads::<(text::ReadError, text::ReadCause, text::Row, text::LineCounter)>();
    crosses_threads::<(Sheet<&[u8]>, TableWriter<Vec<u8>>, text::Destination)>();
};

/// Works out a roll for each cell of a sweep.
fn given(
    notation: &str,
) -> impl Fn(&[(&str, i64)]) -> Result<Answer, evenhand_dice::NotationError> {
    use evenhand_dice::{Dice, Limits};
    move |given| {
        let dice = Dice::parse_with(notation, &given.iter().copied().collect(), &Limits::EVERYDAY)?;
        Ok(Answer::work_out(&dice, &mut Default::default()).unwrap())
    }
}
