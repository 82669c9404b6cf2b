//! The questions that a roll can ask about a pool (`docs/rules.md`, "Questions about a pool").

use alloc::string::String;
use alloc::vec::Vec;

use super::kind::Kind;
use super::test::Test;

/// A question about the kept dice of one kind. Where there is no k-th, the answer is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// `count(P,>=5)`: how many dice have a worth that meets the test.
    Count(Test),
    /// `count(P,=Hit)`: how many custom dice show this text.
    CountText(String),
    /// `count(P,<>Hit)`: how many custom dice show any other text.
    CountOtherText(String),
    /// `highest(P,k)`: the worth of the k-th highest die, from 1.
    Highest(u32),
    /// `lowest(P,k)`: the worth of the k-th lowest die, from 1.
    Lowest(u32),
    /// `matches(P,k)`: how many dice are alike in the k-th biggest such group. The biggest is 1.
    Matches(u32),
    /// `run(P)`: the most worths that follow one another with no gap, as in a straight.
    Run,
}

impl Question {
    /// The name of its function.
    pub fn spelling(&self) -> &'static str {
        match self {
            Self::Count(_) | Self::CountText(_) | Self::CountOtherText(_) => "count",
            Self::Highest(_) => "highest",
            Self::Lowest(_) => "lowest",
            Self::Matches(_) => "matches",
            Self::Run => "run",
        }
    }

    /// The answer for the kept dice of `kind`: the faces of custom dice, and the worths of others.
    pub(crate) fn answer(&self, kind: &Kind, dice: &[i32]) -> i64 {
        let worth = |&die: &i32| kind.side(die).map_or(die, |side| side.worth());
        let shows = |die: i32, text: &str| kind.side(die).is_some_and(|side| side.text() == text);
        let count = |counts: &dyn Fn(i32) -> bool| dice.iter().filter(|&&die| counts(die)).count();
        let kth_last = |values: &[i32], k: u32| values.iter().nth_back(k as usize - 1).copied();
        match self {
            Self::Count(test) => count(&|die| test.matches(worth(&die))) as i64,
            Self::CountText(text) => count(&|die| shows(die, text)) as i64,
            Self::CountOtherText(text) => count(&|die| !shows(die, text)) as i64,
            Self::Highest(k) => kth_last(&sorted(dice.iter().map(worth)), *k).unwrap_or(0).into(),
            Self::Lowest(k) => {
                sorted(dice.iter().map(worth)).get(*k as usize - 1).map_or(0, |&die| die.into())
            }
            Self::Matches(k) => {
                let dice = sorted(dice.iter().map(|&die| kind.first_face_like(die)));
                let groups = sorted(dice.chunk_by(|a, b| a == b).map(|group| group.len() as i32));
                kth_last(&groups, *k).unwrap_or(0).into()
            }
            Self::Run => {
                let worths = sorted(dice.iter().map(worth));
                let runs = worths.chunk_by(|a, b| *b <= a + 1);
                runs.map(|run| run[run.len() - 1] - run[0] + 1).max().unwrap_or(0).into()
            }
        }
    }
}

fn sorted(values: impl Iterator<Item = i32>) -> Vec<i32> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values
}
