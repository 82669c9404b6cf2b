//! Dice built in code. The builders make the syntax tree that the parser makes, for the same checks.

mod group;
mod kind;
mod rework;
mod rule;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{Add, Div, Mul, Neg, Sub};

pub use self::group::GroupBuilder;
pub use self::kind::KindBuilder;
use crate::check::{Values, check};
use crate::dice::Dice;
use crate::error::{NotationError, Problem, Span};
use crate::limits::{Limit, Limits};
use crate::read::{NO_VALUES, reads_back};
use crate::syntax::{Expr, Head, Shape, Syntax, TypedStep};
use crate::tree::{Binary, Spelling, Step, Unary};

/// No text within the limits makes a deeper tree, and a much deeper one would overflow the stack.
const DEEPEST: usize = 500;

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
    around: Around,
    body: Expr,
}

/// What a builder holds besides its body.
#[derive(Clone, Debug, Default)]
struct Around {
    head: Head,
    /// How deep the tree of the body is.
    depth: usize,
}

impl Around {
    /// Takes in what another operand holds, and gives its body. The earlier `n#` and label stand.
    fn absorb(&mut self, operand: DiceBuilder) -> Expr {
        let Self { head: Head { times, labels, lets }, depth } = operand.around;
        self.head.times = self.head.times.or(times);
        if self.head.labels.is_empty() {
            self.head.labels = labels;
        }
        self.head.lets.extend(lets);
        self.depth = self.depth.max(depth);
        operand.body
    }

    /// A builder whose body is one level above the operands that were taken in.
    fn over(mut self, mut shape: Shape) -> DiceBuilder {
        self.depth += 1;
        if self.depth > DEEPEST {
            let fault = Limits::EVERYDAY.refusal(Limit::Depth, Problem::Math, Span::NOWHERE);
            (shape, self.depth) = (Shape::Fault(Vec::new(), fault), 1);
        }
        DiceBuilder { around: self, body: shape.at(Span::NOWHERE) }
    }
}

impl From<i64> for DiceBuilder {
    fn from(number: i64) -> Self {
        Around::default().over(Shape::Number(number))
    }
}

impl DiceBuilder {
    fn apply(self, function: Unary) -> Self {
        self.around.over(Shape::Unary(function, Box::new(self.body)))
    }

    fn join(mut self, operator: Binary, right: Self) -> Self {
        let is_deeper = right.around.depth >= self.around.depth;
        let step = Step::Apply(operator, self.around.absorb(right));
        self.then(step, is_deeper)
    }

    /// Adds a step. It makes the tree deeper if it starts a new chain, or if its operand `is_deeper`.
    fn then(self, step: TypedStep, is_deeper: bool) -> Self {
        let Self { mut around, body } = self;
        if !is_deeper && matches!(&body.shape, Shape::Chain(_, steps) if step.continues(steps)) {
            around.depth -= 1;
        }
        around.over(body.then(step).shape)
    }

    /// `floor(…)`
    pub fn floor(self) -> Self {
        self.apply(Unary::Floor)
    }

    /// `ceil(…)`
    pub fn ceil(self) -> Self {
        self.apply(Unary::Ceil)
    }

    /// `round(…)`
    pub fn round(self) -> Self {
        self.apply(Unary::Round)
    }

    /// `abs(…)`
    pub fn abs(self) -> Self {
        self.apply(Unary::Abs)
    }

    /// `mod(…,divisor)`, the remainder that has the sign of the divisor.
    pub fn modulo(self, divisor: impl Into<Self>) -> Self {
        self.list(Binary::Mod, [divisor.into()])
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
        self.list(Binary::Max, others)
    }

    /// `min(…,a,b,…)`, with any number of other arguments.
    pub fn min_of(self, others: impl IntoIterator<Item = Self>) -> Self {
        self.list(Binary::Min, others)
    }

    fn list(self, operator: Binary, others: impl IntoIterator<Item = Self>) -> Self {
        let mut around = Around::default();
        let operands = [self].into_iter().chain(others).map(|operand| around.absorb(operand));
        let list = Shape::List(operator, operands.collect(), Span::NOWHERE);
        around.over(list)
    }

    /// `…[label]`: makes a labelled term of what has been built so far.
    pub fn term_label(self, label: impl Into<String>) -> Self {
        self.then(Step::Label((label.into(), Span::NOWHERE)), false)
    }

    /// `# label`, for the whole roll. Where two operands both have one, the left one's stands.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.around.head.labels = [(label.into(), Span::NOWHERE)].into();
        self
    }

    /// `n#`, for the whole roll. Where two operands both have one, the left one's stands.
    pub fn times(mut self, times: u32) -> Self {
        self.around.head.times = Some((times.into(), Span::NOWHERE));
        self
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
        let (head, body) = (self.around.head.clone(), self.body.clone());
        let syntax =
            Syntax { head, body, span: Span::NOWHERE, free_names: Vec::new(), fault: None };
        let roll = check(&syntax, "", values, limits, Spelling::Everyday)?;
        reads_back(&roll, Span::NOWHERE, limits).map(|()| Dice(roll))
    }
}

macro_rules! operators {
    ($builder:ty) => {
        operators!($builder: Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

        impl Neg for $builder {
            type Output = DiceBuilder;

            fn neg(self) -> DiceBuilder {
                DiceBuilder::from(self).apply(Unary::Negate)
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
operators!(GroupBuilder);
operators!(KindBuilder);
