//! A group such as `{d6,2#d8}kh2`: a pool whose dice are its members' totals (`docs/pools.md`).

use alloc::vec::Vec;
use core::iter::repeat_n;

use super::kind::Keep;
use super::node::Node;
use super::rules::Rules;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Group {
    /// Each is whole.
    pub members: Vec<Node>,
    /// The `n#` of each member.
    pub times: Vec<Option<u32>>,
    /// Its drops and its success test. It has no other rule.
    pub rules: Rules,
    /// Bounds on the total of any member.
    pub worths: (i64, i64),
    /// Bounds on its own total.
    pub range: (i64, i64),
}

impl Group {
    /// Each member, and how often it is thrown.
    pub fn repeats(&self) -> impl Iterator<Item = (&Node, u32)> {
        self.members.iter().zip(self.times.iter().map(|times| times.unwrap_or(1)))
    }

    /// The members in the order thrown, each as often as it is repeated.
    pub fn thrown(&self) -> impl Iterator<Item = &Node> {
        self.repeats().flat_map(|(member, times)| repeat_n(member, times as usize))
    }

    /// How many dice the pool has.
    pub fn count(&self) -> u32 {
        self.repeats().map(|(_, times)| times).sum()
    }

    pub fn kept(&self) -> u32 {
        self.count() - self.rules.drop_lowest - self.rules.drop_highest
    }

    /// Its keep or drop, as it is written.
    pub fn keep(&self) -> Keep {
        Keep::of(&self.rules, self.kept())
    }
}
