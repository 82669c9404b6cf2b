//! Dice built in code. The builders make the syntax tree that the parser makes, for the same checks.

mod kind;
mod rework;
mod rule;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{Add, Div, Mul, Neg, Sub};

pub use self::kind::KindBuilder;
use crate::check::{Values, check};
use crate::dice::Dice;
use crate::error::{NotationError, Span};
use crate::limits::Limits;
use crate::read::{NO_VALUES, reads_back};
use crate::syntax::{Item, LongItem, Syntax};
use crate::tree::{Binary, Unary};

/// A roll put together in code, from kinds and numbers with `+`, `-`, `*` and `/`.
///
/// ```
/// use evenhand_dice::{DiceBuilder, KindBuilder};
///
/// let damage = DiceBuilder::from(KindBuilder::numbered(8, 6)).term_label("fire") + 3;
/// let dice = (damage / 2).floor().label("resisted").build()?;
/// assert_eq!(dice.to_string(), "floor((8d6[fire]+3)/2) # resisted");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct DiceBuilder {
    /// The `let`s, each of them a value and then its name.
    bindings: Syntax,
    body: Syntax,
    times: Option<u32>,
    label: Option<String>,
}

impl From<i64> for DiceBuilder {
    fn from(number: i64) -> Self {
        Self::empty().then(Item::Number(number))
    }
}

impl DiceBuilder {
    fn empty() -> Self {
        Self { bindings: Syntax::default(), body: Syntax::default(), times: None, label: None }
    }

    fn then(mut self, item: Item) -> Self {
        self.body.items.push((item, Span::NOWHERE));
        self
    }

    fn then_long(mut self, item: LongItem) -> Self {
        self.body.push_long(item, Span::NOWHERE);
        self
    }

    /// Puts another operand after this one.
    fn followed_by(mut self, next: Self) -> Self {
        self.bindings.append(next.bindings);
        self.body.append(next.body);
        Self { times: self.times.or(next.times), label: self.label.or(next.label), ..self }
    }

    fn join(self, operator: Binary, right: Self) -> Self {
        self.followed_by(right).then(Item::Binary(operator))
    }

    /// `floor(…)`
    pub fn floor(self) -> Self {
        self.then(Item::Unary(Unary::Floor))
    }

    /// `ceil(…)`
    pub fn ceil(self) -> Self {
        self.then(Item::Unary(Unary::Ceil))
    }

    /// `round(…)`
    pub fn round(self) -> Self {
        self.then(Item::Unary(Unary::Round))
    }

    /// `abs(…)`
    pub fn abs(self) -> Self {
        self.then(Item::Unary(Unary::Abs))
    }

    /// `max(…,other)`
    pub fn max(self, other: impl Into<Self>) -> Self {
        self.max_of([other.into()])
    }

    /// `min(…,other)`
    pub fn min(self, other: impl Into<Self>) -> Self {
        self.min_of([other.into()])
    }

    /// `max(…,a,b,…)`, with any number of other arguments.
    pub fn max_of(self, others: impl IntoIterator<Item = Self>) -> Self {
        self.list(Binary::Max, others.into_iter().collect())
    }

    /// `min(…,a,b,…)`, with any number of other arguments.
    pub fn min_of(self, others: impl IntoIterator<Item = Self>) -> Self {
        self.list(Binary::Min, others.into_iter().collect())
    }

    fn list(self, operator: Binary, others: Vec<Self>) -> Self {
        let list = Item::List(operator, 1 + others.len());
        others.into_iter().fold(self, Self::followed_by).then(list)
    }

    /// `…[label]`: makes a labelled term of what has been built so far.
    pub fn term_label(self, label: impl Into<String>) -> Self {
        self.then_long(LongItem::Label(label.into()))
    }

    /// `# label`, for the whole roll. Where two operands both have one, the left one's stands.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// `n#`, for the whole roll. Where two operands both have one, the left one's stands.
    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }

    /// Checks the roll within [`Limits::EVERYDAY`].
    ///
    /// # Errors
    ///
    /// The everyday notation would refuse the same roll.
    pub fn build(&self) -> Result<Dice, NotationError> {
        self.build_within(&Limits::EVERYDAY)
    }

    /// Checks the roll within limits of your own.
    ///
    /// # Errors
    ///
    /// [`Dice::parse_within`] would refuse the same roll.
    pub fn build_within(&self, limits: &Limits) -> Result<Dice, NotationError> {
        self.build_with(&NO_VALUES, limits)
    }

    /// Checks the roll, with values for its names.
    ///
    /// # Errors
    ///
    /// [`Dice::parse_with`] would refuse the same roll.
    pub fn build_with(&self, values: &Values, limits: &Limits) -> Result<Dice, NotationError> {
        let mut syntax = Syntax::default();
        syntax.items.extend(self.times.map(|times| (Item::Times(times.into()), Span::NOWHERE)));
        if let Some(label) = &self.label {
            syntax.push_long(LongItem::RollLabel(label.clone()), Span::NOWHERE);
        }
        syntax.append(self.bindings.clone());
        syntax.append(self.body.clone());
        let roll = check(&syntax, "", values, limits)?;
        reads_back(&roll, Span::NOWHERE, limits).map(|()| Dice(roll))
    }
}

macro_rules! operators {
    ($builder:ty) => {
        operators!($builder: Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

        impl Neg for $builder {
            type Output = DiceBuilder;

            fn neg(self) -> DiceBuilder {
                DiceBuilder::from(self).then(Item::Unary(Unary::Negate))
            }
        }
    };
    ($builder:ty: $($trait:ident $method:ident $operator:ident),*) => {$(
        impl<T: Into<DiceBuilder>> $trait<T> for $builder {
            type Output = DiceBuilder;

            fn $method(self, right: T) -> DiceBuilder {
                DiceBuilder::from(self).join(Binary::$operator, right.into())
            }
        }
    )*};
}

operators!(DiceBuilder);
operators!(KindBuilder);
