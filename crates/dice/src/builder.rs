//! Dice built in code. The builders only note what was asked for; the parser's checks judge it.

mod kind;

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Add, Div, Mul, Neg, Sub};

pub use self::kind::{Explode, KindBuilder};
use crate::check::{self, Draft, Wrapping};
use crate::error::Span;
use crate::formula::{Binary, Unary};
use crate::{Dice, Limits, NotationError};

const NOWHERE: Span = Span::NOWHERE;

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
    /// In postfix order.
    steps: Vec<Step>,
    times: Option<u32>,
    label: Option<String>,
}

#[derive(Clone, Debug)]
enum Step {
    Kind(KindBuilder),
    Number(i64),
    Unary(Unary),
    Binary(Binary),
    Label(String),
}

impl From<KindBuilder> for DiceBuilder {
    fn from(kind: KindBuilder) -> Self {
        Self { steps: vec![Step::Kind(kind)], times: None, label: None }
    }
}

impl From<i64> for DiceBuilder {
    fn from(number: i64) -> Self {
        Self { steps: vec![Step::Number(number)], times: None, label: None }
    }
}

impl DiceBuilder {
    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    fn join(mut self, operator: Binary, right: Self) -> Self {
        self.steps.extend(right.steps);
        Self {
            times: self.times.or(right.times),
            label: self.label.or(right.label),
            steps: self.steps,
        }
        .then(Step::Binary(operator))
    }

    /// `floor(…)`
    pub fn floor(self) -> Self {
        self.then(Step::Unary(Unary::Floor))
    }

    /// `ceil(…)`
    pub fn ceil(self) -> Self {
        self.then(Step::Unary(Unary::Ceil))
    }

    /// `round(…)`
    pub fn round(self) -> Self {
        self.then(Step::Unary(Unary::Round))
    }

    /// `abs(…)`
    pub fn abs(self) -> Self {
        self.then(Step::Unary(Unary::Abs))
    }

    /// `max(…,other)`
    pub fn max(self, other: impl Into<Self>) -> Self {
        self.join(Binary::Max, other.into())
    }

    /// `min(…,other)`
    pub fn min(self, other: impl Into<Self>) -> Self {
        self.join(Binary::Min, other.into())
    }

    /// `…[label]`: makes a labelled term of what has been built so far.
    pub fn term_label(self, label: impl Into<String>) -> Self {
        self.then(Step::Label(label.into()))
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
        let times = check::times(self.times.unwrap_or(1).into(), NOWHERE, limits)?;
        let label =
            self.label.as_deref().map(|label| check::label(label, NOWHERE, limits)).transpose()?;
        let mut draft = Draft::new(limits);
        let mut operand_starts = Vec::new();
        for step in &self.steps {
            if let Step::Kind(_) | Step::Number(_) = step {
                operand_starts.push(draft.position());
            }
            match step {
                Step::Kind(kind) => kind.push_onto(&mut draft)?,
                Step::Number(number) => {
                    draft.push_number(number.unsigned_abs(), NOWHERE)?;
                    if *number < 0 {
                        draft.push_unary(Unary::Negate);
                    }
                }
                Step::Unary(function) => draft.push_unary(*function),
                Step::Binary(operator) => {
                    draft.push_binary(*operator, operand_starts.pop().unwrap_or(0))
                }
                Step::Label(label) => {
                    draft.push_label(check::label(label, NOWHERE, limits)?, NOWHERE)
                }
            }
        }
        let dice = draft.finish(Wrapping { times, times_span: NOWHERE, label, body: NOWHERE })?;
        check::reads_back(&dice, NOWHERE, limits).map(|()| dice)
    }
}

macro_rules! operators {
    ($builder:ty) => {
        operators!($builder: Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

        impl Neg for $builder {
            type Output = DiceBuilder;

            fn neg(self) -> DiceBuilder {
                DiceBuilder::from(self).then(Step::Unary(Unary::Negate))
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
