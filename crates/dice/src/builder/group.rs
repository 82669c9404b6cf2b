//! One group, built in code.

use alloc::boxed::Box;

use super::kind::typed;
use super::{Around, DiceBuilder};
use crate::dice::Dice;
use crate::error::{NotationError, Span};
use crate::syntax::{Modifier, Shape, TypedGroup};
use crate::tree::{End, Test};

/// A pool whose dice are the totals of its members, such as `{d6,2#d8}kh2`, put together in code.
///
/// ```
/// use evenhand_dice::{GroupBuilder, KindBuilder};
///
/// let die = |sides| KindBuilder::numbered(1, sides);
/// let best_two = GroupBuilder::new().member(die(6)).repeated(2, die(8)).keep_highest(2);
/// assert_eq!(best_two.build()?.to_string(), "{1d6,2#1d8}kh2");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GroupBuilder {
    around: Around,
    group: TypedGroup,
}

impl From<GroupBuilder> for DiceBuilder {
    fn from(GroupBuilder { around, group }: GroupBuilder) -> Self {
        around.over(Shape::Group(Box::new(group)))
    }
}

impl GroupBuilder {
    /// A group with no members yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(super) fn push(mut self, times: Option<u32>, member: DiceBuilder) -> Self {
        self.group.members.push(self.around.absorb(member));
        self.group.times.push(times.map(typed));
        self
    }

    pub(super) fn with(mut self, modifier: Modifier) -> Self {
        self.group.modifiers.push((modifier, Span::NOWHERE));
        self
    }

    /// Adds a member.
    pub fn member(self, member: impl Into<DiceBuilder>) -> Self {
        self.push(None, member.into())
    }

    /// `n#…`: adds a member that is thrown so many times.
    pub fn repeated(self, times: u32, member: impl Into<DiceBuilder>) -> Self {
        self.push(Some(times), member.into())
    }

    /// `kh`
    pub fn keep_highest(self, members: u32) -> Self {
        self.with(Modifier::Keep(End::Highest, typed(members)))
    }

    /// `kl`
    pub fn keep_lowest(self, members: u32) -> Self {
        self.with(Modifier::Keep(End::Lowest, typed(members)))
    }

    /// `dh`
    pub fn drop_highest(self, members: u32) -> Self {
        self.with(Modifier::Drop(End::Highest, typed(members)))
    }

    /// `dl`
    pub fn drop_lowest(self, members: u32) -> Self {
        self.with(Modifier::Drop(End::Lowest, typed(members)))
    }

    /// A bare test: the group scores 1 for each kept member that meets it.
    pub fn count_successes(self, test: Test) -> Self {
        self.with(Modifier::Success(test.into()))
    }

    /// Checks a roll of just this group, as [`DiceBuilder::build`] does.
    ///
    /// # Errors
    ///
    /// The everyday notation would refuse the same roll.
    pub fn build(&self) -> Result<Dice, NotationError> {
        DiceBuilder::from(self.clone()).build()
    }
}
