//! One kind as it was typed or built.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Expr, Number, TypedTest};
use crate::error::{NotationError, Span};
use crate::tree::{End, Explode, Side, Sort};

#[derive(Clone, Debug)]
pub(crate) struct TypedKind {
    pub count: Size,
    pub count_span: Span,
    pub die: TypedDie,
    /// From the `d` to the end of the sides.
    pub die_span: Span,
    /// Its span is from the `d` to the end of the list.
    pub list: Option<(DieList, Span)>,
    pub modifiers: Vec<(Modifier, Span)>,
    /// Why the parser stopped inside the kind, if it did.
    pub fault: Option<NotationError>,
}

/// A count, or a number of sides.
#[derive(Clone, Debug)]
pub(crate) enum Size {
    Number(i64),
    /// A name, or a value in brackets.
    Worked(Box<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) enum TypedDie {
    Numbered(Size),
    Fate,
    Custom,
}

#[derive(Clone, Debug)]
pub(crate) enum DieList {
    /// The `(face, weight)` of each face of a loaded die that is given one.
    Weights(Vec<(i64, i64)>),
    Sides(Vec<TypedSide>),
}

/// A side, and its `{n}` if that was typed.
pub(crate) type TypedSide = (Side, Option<Number>);

/// A modifier, with `None` for a test that was left to its default.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Modifier {
    Explosion(Explode, Option<TypedTest>),
    Reroll { once: bool, test: Option<TypedTest> },
    Keep(End, Number),
    Drop(End, Number),
    Floor(Number),
    Ceiling(Number),
    Success(TypedTest),
    Failure(TypedTest),
    Critical(Option<TypedTest>),
    Fumble(Option<TypedTest>),
    Sort(Sort),
    Unique { once: bool },
}

impl TypedKind {
    /// Dice with no list, no modifiers and no place in a text.
    pub fn new(count: Size, die: TypedDie) -> Self {
        let (count_span, die_span) = (Span::NOWHERE, Span::NOWHERE);
        Self { count, count_span, die, die_span, list: None, modifiers: Vec::new(), fault: None }
    }

    /// The count and the sides, where they are worked out.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let sides = match &self.die {
            TypedDie::Numbered(sides) => sides.operand(),
            TypedDie::Fate | TypedDie::Custom => None,
        };
        self.count.operand().into_iter().chain(sides)
    }
}

/// Where the bare test stands, if that is the last modifier.
pub(super) fn final_test(modifiers: &[(Modifier, Span)]) -> Option<Span> {
    match modifiers.last() {
        Some(&(Modifier::Success(_), span)) => Some(span),
        _ => None,
    }
}

impl Size {
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn operand(&self) -> Option<&Expr> {
        match self {
            Self::Number(_) => None,
            Self::Worked(operand) => Some(operand),
        }
    }
}

impl Modifier {
    /// The number that was typed with it.
    pub fn number(self) -> Option<Number> {
        match self {
            Self::Keep(_, n) | Self::Drop(_, n) | Self::Floor(n) | Self::Ceiling(n) => Some(n),
            _ => self.test().map(|test| test.1),
        }
    }

    /// The test that was typed with it.
    pub fn test(self) -> Option<TypedTest> {
        match self {
            Self::Success(test) | Self::Failure(test) => Some(test),
            Self::Explosion(_, test)
            | Self::Reroll { test, .. }
            | Self::Critical(test)
            | Self::Fumble(test) => test,
            Self::Keep(..)
            | Self::Drop(..)
            | Self::Floor(_)
            | Self::Ceiling(_)
            | Self::Sort(_)
            | Self::Unique { .. } => None,
        }
    }
}
