//! One kind, built in code.

use alloc::vec::Vec;

use super::{DiceBuilder, NOWHERE};
use crate::check::{self, Draft, End, KindDraft, Modifier};
use crate::error::Checked;
use crate::kind::Die;
use crate::{Dice, NotationError, Side, Sort, Test};

/// One dice term with its modifiers, such as `4d6kh3`, put together in code.
///
/// ```
/// use evenhand_dice::{KindBuilder, Test};
///
/// let ability = KindBuilder::numbered(4, 6).reroll_once(Test::equal_to(1)).keep_highest(3);
/// assert_eq!(ability.build()?.to_string(), "4d6ro<2kh3");
/// assert_eq!((ability + 2).build()?.to_string(), "4d6ro<2kh3+2");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct KindBuilder {
    count: u32,
    die: AskedDie,
    modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug)]
enum AskedDie {
    Numbered(u32),
    Fate,
    Loaded(Vec<u32>),
    Custom(Vec<Side>),
}

/// The four ways to explode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Explode {
    /// `!`: a matching face brings an extra die.
    Plain,
    /// `!!`: the whole chain is judged, and kept, as one die.
    Compound,
    /// `!p`: every extra die is worth 1 less.
    Penetrating,
    /// `!!p`: both.
    CompoundPenetrating,
}

impl KindBuilder {
    fn new(count: u32, die: AskedDie) -> Self {
        Self { count, die, modifiers: Vec::new() }
    }

    fn with(mut self, modifier: Modifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Fair dice with the faces 1 to `sides`.
    pub fn numbered(count: u32, sides: u32) -> Self {
        Self::new(count, AskedDie::Numbered(sides))
    }

    /// Dice with the faces −1, 0 and 1.
    pub fn fate(count: u32) -> Self {
        Self::new(count, AskedDie::Fate)
    }

    /// Numbered dice with a weight for each face, from face 1 up.
    pub fn loaded(count: u32, weights: impl IntoIterator<Item = u32>) -> Self {
        Self::new(count, AskedDie::Loaded(weights.into_iter().collect()))
    }

    /// Dice with sides of your own.
    pub fn custom(count: u32, sides: impl IntoIterator<Item = Side>) -> Self {
        Self::new(count, AskedDie::Custom(sides.into_iter().collect()))
    }

    /// `r`
    pub fn reroll(self, test: Test) -> Self {
        self.with(Modifier::Reroll { once: false, test: Some(test) })
    }

    /// `ro`
    pub fn reroll_once(self, test: Test) -> Self {
        self.with(Modifier::Reroll { once: true, test: Some(test) })
    }

    /// `!`, `!!`, `!p` or `!!p`
    pub fn explode(self, how: Explode, test: Test) -> Self {
        let compounds = matches!(how, Explode::Compound | Explode::CompoundPenetrating);
        let penetrates = matches!(how, Explode::Penetrating | Explode::CompoundPenetrating);
        self.with(Modifier::Explosion { compounds, penetrates, test: Some(test) })
    }

    /// `kh`
    pub fn keep_highest(self, dice: u32) -> Self {
        self.with(Modifier::Keep(End::Highest, dice.into()))
    }

    /// `kl`
    pub fn keep_lowest(self, dice: u32) -> Self {
        self.with(Modifier::Keep(End::Lowest, dice.into()))
    }

    /// `dh`
    pub fn drop_highest(self, dice: u32) -> Self {
        self.with(Modifier::Drop(End::Highest, dice.into()))
    }

    /// `dl`
    pub fn drop_lowest(self, dice: u32) -> Self {
        self.with(Modifier::Drop(End::Lowest, dice.into()))
    }

    /// `min`: no die is worth less than this.
    pub fn min_worth(self, worth: u32) -> Self {
        self.with(Modifier::Floor(worth.into()))
    }

    /// `max`: no die is worth more than this.
    pub fn max_worth(self, worth: u32) -> Self {
        self.with(Modifier::Ceiling(worth.into()))
    }

    /// A bare test: the kind scores 1 for each die that meets it.
    pub fn count_successes(self, test: Test) -> Self {
        self.with(Modifier::Success(test))
    }

    /// `f`
    pub fn count_failures(self, test: Test) -> Self {
        self.with(Modifier::Failure(test))
    }

    /// `cs`
    pub fn mark_successes(self, test: Test) -> Self {
        self.with(Modifier::Critical(Some(test)))
    }

    /// `cf`
    pub fn mark_failures(self, test: Test) -> Self {
        self.with(Modifier::Fumble(Some(test)))
    }

    /// `sa` or `sd`
    pub fn sort(self, sort: Sort) -> Self {
        self.with(Modifier::Sort(sort))
    }

    /// `u`
    pub fn unique(self) -> Self {
        self.with(Modifier::Unique { once: false })
    }

    /// Checks a roll of just this kind, as [`DiceBuilder::build`] does.
    ///
    /// # Errors
    ///
    /// The everyday notation would refuse the same roll.
    pub fn build(&self) -> Result<Dice, NotationError> {
        DiceBuilder::from(self.clone()).build()
    }

    pub(super) fn push_onto(&self, draft: &mut Draft) -> Checked {
        let limits = draft.limits;
        let count = KindDraft::count(self.count.into(), NOWHERE, limits)?;
        let (sides, die) = match &self.die {
            AskedDie::Numbered(sides) => {
                (check::numbered_die((*sides).into(), NOWHERE, limits)?, Die::Numbered)
            }
            AskedDie::Fate => (3, Die::Fate),
            AskedDie::Loaded(weights) => {
                let sides = check::numbered_die(weights.len() as u64, NOWHERE, limits)?;
                let named: Vec<_> =
                    (1..).zip(weights.iter().map(|&weight| weight.into())).collect();
                (sides, check::loaded_die(sides, &named, NOWHERE)?)
            }
            AskedDie::Custom(sides) => {
                (sides.len() as u32, check::custom_die(sides.clone(), NOWHERE, limits)?)
            }
        };
        draft.start_kind(count, sides, die);
        self.modifiers.iter().try_for_each(|&modifier| draft.kind.apply(modifier, NOWHERE))?;
        draft.push_kind(NOWHERE)
    }
}
