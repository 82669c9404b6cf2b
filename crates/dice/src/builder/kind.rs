//! One kind, built in code.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::DiceBuilder;
use crate::dice::Dice;
use crate::error::{NotationError, Span};
use crate::syntax::{Item, LongItem, Modifier, Number, Size, TypedDie};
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
    count: u32,
    /// These take the place of the numbers, where they are given.
    count_formula: Option<Box<DiceBuilder>>,
    sides_formula: Option<Box<DiceBuilder>>,
    die: TypedDie,
    /// The weights of a loaded die, or the sides of a custom one.
    list: Option<LongItem>,
    modifiers: Vec<Modifier>,
}

impl From<KindBuilder> for DiceBuilder {
    fn from(kind: KindBuilder) -> Self {
        let KindBuilder { count, count_formula, sides_formula, die, list, modifiers } = kind;
        let count =
            if count_formula.is_some() { Size::Operand } else { Size::Number(count.into()) };
        let operands = [count_formula, sides_formula].into_iter().flatten().map(|formula| *formula);
        let dice = operands.fold(Self::empty(), Self::followed_by);
        let dice = dice.then(Item::Dice { count, count_span: Span::NOWHERE, die });
        let dice = list.into_iter().fold(dice, Self::then_long);
        modifiers.into_iter().map(Item::Modifier).fold(dice, Self::then).then(Item::EndOfKind)
    }
}

fn typed(number: u32) -> Number {
    Number::Typed(number.into())
}

impl KindBuilder {
    fn new(count: u32, die: TypedDie) -> Self {
        Self {
            count,
            count_formula: None,
            sides_formula: None,
            die,
            list: None,
            modifiers: Vec::new(),
        }
    }

    fn with(mut self, modifier: Modifier) -> Self {
        self.modifiers.push(modifier);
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
        Self { list: Some(LongItem::Weights(weights)), ..Self::new(count, die) }
    }

    /// Dice with sides of your own.
    pub fn custom(count: u32, sides: impl IntoIterator<Item = Side>) -> Self {
        Self {
            list: Some(LongItem::Sides(sides.into_iter().collect())),
            ..Self::new(count, TypedDie::Custom)
        }
    }

    /// `…d(sides)`: fair dice whose sides are worked out from numbers and given names.
    pub fn with_sides(count: u32, sides: impl Into<DiceBuilder>) -> Self {
        Self {
            sides_formula: Some(Box::new(sides.into())),
            ..Self::new(count, TypedDie::Numbered(Size::Operand))
        }
    }

    /// `(count)d…`: replaces the count with one that is worked out or, if it has dice, rolled.
    pub fn with_count(self, count: impl Into<DiceBuilder>) -> Self {
        Self { count_formula: Some(Box::new(count.into())), ..self }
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
        self.with(Modifier::Drop { end: End::Highest, number: typed(dice), looks_like_die: false })
    }

    /// `dl`
    pub fn drop_lowest(self, dice: u32) -> Self {
        self.with(Modifier::Drop { end: End::Lowest, number: typed(dice), looks_like_die: false })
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
