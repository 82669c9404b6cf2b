//! The questions that a roll can ask about a pool (`docs/rules.md`, "Questions about a pool").

use alloc::string::String;

use super::pool::Shown;
use super::side::symbols;
use super::test::Test;

/// A question about the kept dice of a kind or a group. Where there is no k-th, the answer is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// `count(P,>=5)`: how many dice have a worth that meets the test.
    Count(Test),
    /// `count(P,=Hit)`: how often the custom dice show this symbol.
    CountText(String),
    /// `count(P,<>Hit)`: how many custom dice do not show this symbol.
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

    /// The answer for the kept dice of a pool, which are sorted.
    pub(crate) fn answer(&self, dice: &[Shown<'_>]) -> i64 {
        let worth = |die: Option<&Shown<'_>>| die.map_or(0, |die| die.worth);
        let showing =
            |symbol| dice.iter().map(move |die| symbols(die.text).filter(move |&s| s == symbol));
        match *self {
            Self::Count(test) => {
                dice.iter().filter(|die| test.matches_total(die.worth)).count() as i64
            }
            Self::CountText(ref symbol) => showing(symbol).flatten().count() as i64,
            Self::CountOtherText(ref symbol) => {
                showing(symbol).map(Iterator::count).filter(|&count| count == 0).count() as i64
            }
            Self::Highest(k) => worth(dice.iter().nth_back(k as usize - 1)),
            Self::Lowest(k) => worth(dice.get(k as usize - 1)),
            Self::Matches(k) => {
                let dice = Shown::sorted(dice.iter().map(|die| die.likeness()));
                let sizes = dice.chunk_by(|a, b| a == b).map(|alike| (alike.len() as i64).into());
                worth(Shown::sorted(sizes).iter().nth_back(k as usize - 1))
            }
            Self::Run => {
                let runs = dice.chunk_by(|a, b| b.worth <= a.worth + 1);
                runs.map(|run| worth(run.last()) - run[0].worth + 1).max().unwrap_or(0)
            }
        }
    }
}
