//! One kind, built in code.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Around, DiceBuilder};
use crate::dice::Dice;
use crate::error::{NotationError, Span};
use crate::syntax::{DieList, Modifier, Number, Shape, Size, TypedDie, TypedKind};
use crate::tree::{End, Explode, Side, Sort, Test};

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
    kind: TypedKind,
    /// These take the place of the kind's numbers, where they are given.
    count: Option<Box<DiceBuilder>>,
    sides: Option<Box<DiceBuilder>>,
}

impl From<KindBuilder> for DiceBuilder {
    fn from(KindBuilder { mut kind, count, sides }: KindBuilder) -> Self {
        let mut around = Around::default();
        if let Some(count) = count {
            kind.count = Size::Worked(Box::new(around.absorb(*count)));
        }
        if let Some(sides) = sides {
            kind.die = TypedDie::Numbered(Size::Worked(Box::new(around.absorb(*sides))));
        }
        around.over(Shape::Kind(Box::new(kind)))
    }
}

pub(super) fn typed(number: u32) -> Number {
    Number::Typed(number.into())
}

impl KindBuilder {
    fn new(count: u32, die: TypedDie) -> Self {
        Self { kind: TypedKind::new(Size::Number(count.into()), die), count: None, sides: None }
    }

    fn with_list(mut self, list: DieList) -> Self {
        self.kind.list = Some((list, Span::NOWHERE));
        self
    }

    pub(super) fn with(mut self, modifier: Modifier) -> Self {
        self.kind.modifiers.push((modifier, Span::NOWHERE));
        self
    }

    /// Fair dice with the faces 1 to `sides`.
    pub fn numbered(count: u32, sides: u32) -> Self {
        Self::new(count, TypedDie::Numbered(Size::Number(sides.into())))
    }

    /// Dice with the faces −1, 0 and 1.
    pub fn fate(count: u32) -> Self {
        Self::new(count, TypedDie::Fate)
    }

    /// Numbered dice with a weight for each face, from face 1 up.
    pub fn loaded(count: u32, weights: impl IntoIterator<Item = u32>) -> Self {
        let weights: Vec<_> = (1..).zip(weights.into_iter().map(i64::from)).collect();
        let die = TypedDie::Numbered(Size::Number(weights.len() as i64));
        Self::new(count, die).with_list(DieList::Weights(weights))
    }

    /// Dice with sides of your own.
    pub fn custom(count: u32, sides: impl IntoIterator<Item = Side>) -> Self {
        let sides = sides.into_iter().map(|side| (side, None)).collect();
        Self::new(count, TypedDie::Custom).with_list(DieList::Sides(sides))
    }

    /// `…d(sides)`: fair dice whose sides are worked out from numbers and given names.
    pub fn with_sides(count: u32, sides: impl Into<DiceBuilder>) -> Self {
        Self { sides: Some(Box::new(sides.into())), ..Self::numbered(count, 0) }
    }

    /// `(count)d…`: replaces the count with one that is worked out or, if it has dice, rolled.
    pub fn with_count(self, count: impl Into<DiceBuilder>) -> Self {
        Self { count: Some(Box::new(count.into())), ..self }
    }

    /// `r`
    pub fn reroll(self, test: Test) -> Self {
        self.with(Modifier::Reroll { once: false, test: Some(test.into()) })
    }

    /// `ro`
    pub fn reroll_once(self, test: Test) -> Self {
        self.with(Modifier::Reroll { once: true, test: Some(test.into()) })
    }

    /// `!`, `!!`, `!p` or `!!p`
    pub fn explode(self, how: Explode, test: Test) -> Self {
        self.with(Modifier::Explosion(how, Some(test.into())))
    }

    /// `kh`
    pub fn keep_highest(self, dice: u32) -> Self {
        self.with(Modifier::Keep(End::Highest, typed(dice)))
    }

    /// `kl`
    pub fn keep_lowest(self, dice: u32) -> Self {
        self.with(Modifier::Keep(End::Lowest, typed(dice)))
    }

    /// `dh`
    pub fn drop_highest(self, dice: u32) -> Self {
        self.with(Modifier::Drop(End::Highest, typed(dice)))
    }

    /// `dl`
    pub fn drop_lowest(self, dice: u32) -> Self {
        self.with(Modifier::Drop(End::Lowest, typed(dice)))
    }

    /// `min`: no die is worth less than this.
    pub fn min_worth(self, worth: u32) -> Self {
        self.with(Modifier::Floor(typed(worth)))
    }

    /// `max`: no die is worth more than this.
    pub fn max_worth(self, worth: u32) -> Self {
        self.with(Modifier::Ceiling(typed(worth)))
    }

    /// A bare test: the kind scores 1 for each die that meets it.
    pub fn count_successes(self, test: Test) -> Self {
        self.with(Modifier::Success(test.into()))
    }

    /// `f`
    pub fn count_failures(self, test: Test) -> Self {
        self.with(Modifier::Failure(test.into()))
    }

    /// `cs`
    pub fn mark_successes(self, test: Test) -> Self {
        self.with(Modifier::Critical(Some(test.into())))
    }

    /// `cf`
    pub fn mark_failures(self, test: Test) -> Self {
        self.with(Modifier::Fumble(Some(test.into())))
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
}
