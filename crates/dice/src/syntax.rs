//! The syntax tree: a roll as it was typed or built, with spans, before anything is checked.
//!
//! A text that cannot be read to its end still gives a tree, with a [`Shape::Fault`] where the parser
//! stopped. The checks go through the tree from left to right, so the first thing wrong is refused.

mod call;
mod changes;
mod cursor;
mod die;
pub(crate) mod doubt;
mod expression;
mod group;
pub(crate) mod hint;
mod kind;
mod lookahead;
pub(crate) mod message;
mod parser;
mod plain;
mod rule;
mod typed_kind;
mod wrapping;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

pub(crate) use self::group::TypedGroup;
pub(crate) use self::lookahead::is_name;
use self::parser::Parser;
pub(crate) use self::plain::rename_problem;
pub(crate) use self::typed_kind::{DieList, Modifier, Size, TypedDie, TypedKind, TypedSide};
pub(crate) use self::wrapping::NUMBER_AS_LABEL;
use crate::check::Values;
use crate::error::{Checked, NotationError, Span};
use crate::limits::Limits;
use crate::tree::{Binary, Comparison, Step, Test, Unary};

/// A whole roll.
#[derive(Clone, Debug)]
pub(crate) struct Syntax {
    pub head: Head,
    pub body: Expr,
    /// The text less its repeats and its label.
    pub span: Span,
    /// Each use of a name that no `let` has bound.
    pub free_names: Vec<Span>,
    /// Why the parser stopped early, if it did.
    pub fault: Option<NotationError>,
}

/// What a roll has besides its body.
#[derive(Clone, Debug, Default)]
pub(crate) struct Head {
    /// The `n` of `n#`.
    pub times: Option<(i64, Span)>,
    /// The labels of the whole roll, as typed. The checks allow one.
    pub labels: Vec<(String, Span)>,
    pub lets: Vec<Let>,
}

#[derive(Clone, Debug)]
pub(crate) struct Let {
    pub name: String,
    /// Where the name stands.
    pub span: Span,
    pub value: Expr,
}

/// A value, and the text that it takes.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Number(i64),
    Kind(Box<TypedKind>),
    /// A use of a name, inside so many brackets.
    Name {
        name: String,
        depth: u32,
    },
    Brackets(Box<Expr>),
    Unary(Unary, Box<Expr>),
    /// One or more steps of one precedence, taken from the left.
    Chain(Box<Expr>, Vec<TypedStep>),
    /// A function of several values, and the place to blame if their number is wrong.
    List(Binary, Vec<Expr>, Span),
    Group(Box<TypedGroup>),
    If(Box<[Expr; 3]>),
    Query(TypedQuestion, Box<Expr>),
    Count(Box<TypedCount>),
    Beats(Box<[Expr; 2]>),
    /// The parser stopped here, after it had read these parts of something unfinished.
    Fault(Vec<Expr>, NotationError),
}

/// A label comes with the place where it stands.
pub(crate) type TypedStep = Step<Expr, (String, Span)>;

/// The number of a modifier, of a question, or of copies or repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Typed(i64),
    /// Where its name stands, and inside how many brackets.
    Given(Span, u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypedTest(pub Comparison, pub Number);

impl From<Test> for TypedTest {
    fn from(test: Test) -> Self {
        let (comparison, number) = test.within_limit();
        Self(comparison, Number::Typed(number))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum TypedQuestion {
    CountText { text: String, is_equal: bool },
    Highest(Number),
    Lowest(Number),
    Matches(Number),
    Run,
}

/// A `count` whose test reads as a value.
#[derive(Clone, Debug)]
pub(crate) struct TypedCount {
    pub comparison: Comparison,
    /// The pool, and the value.
    pub operands: [Expr; 2],
    /// The value as it was typed, in case that is the text of a side. It is empty for a number.
    pub text: String,
}

/// Says whether a name has a value, which decides whether a `-` is part of it.
pub(crate) type IsGiven<'a> = &'a dyn Fn(&str) -> bool;

impl Syntax {
    /// Reads a whole roll, whose length has been checked.
    pub fn of(text: &str, limits: &Limits, is_given: IsGiven) -> Self {
        let mut parser = Parser::new(text, limits, is_given);
        let body = parser.roll();
        parser.into_syntax(body)
    }

    /// Reads the value of a name that is used inside `depth` brackets.
    pub fn of_value(text: &str, values: &Values, limits: &Limits, depth: u32) -> Checked<Self> {
        let is_given = |name: &str| values.get(name).is_some();
        let mut parser = Parser::new(text, limits, &is_given);
        parser.depth = depth;
        let value = parser.nested(Span::NOWHERE, Parser::value);
        let value = parser.finish(value);
        let mut syntax = parser.into_syntax(value);
        syntax.fault.take().map_or(Ok(syntax), Err)
    }

    /// The values of the `let`s, and then the body.
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        self.head.lets.iter().map(|binding| &binding.value).chain([&self.body])
    }

    /// Each kind, with its span.
    pub fn kinds(&self) -> Vec<(&TypedKind, Span)> {
        let (mut kinds, mut waiting) = (Vec::new(), Vec::from_iter(self.values()));
        while let Some(expr) = waiting.pop() {
            if let Shape::Kind(kind) = &expr.shape {
                kinds.push((&**kind, expr.span));
            }
            waiting.extend(expr.operands());
        }
        kinds
    }
}

impl Shape {
    pub fn at(self, span: Span) -> Expr {
        Expr { shape: self, span }
    }
}

impl Expr {
    /// Joins another value to this one by an operator.
    pub fn join(self, operator: Binary, right: Self) -> Self {
        self.then(Step::Apply(operator, right))
    }

    /// This value, and then one more step.
    pub fn then(mut self, step: TypedStep) -> Self {
        let (Step::Apply(_, Self { span: end, .. }) | Step::Label((_, end))) = step;
        let span = self.span.to(end);
        match &mut self.shape {
            Shape::Chain(_, steps) if step.continues(steps) => {
                steps.push(step);
                self.shape.at(span)
            }
            _ => Shape::Chain(Box::new(self), vec![step]).at(span),
        }
    }

    /// The values straight under this one, from left to right.
    pub fn operands(&self) -> SmallVec<[&Self; 4]> {
        match &self.shape {
            Shape::Number(_) | Shape::Name { .. } => SmallVec::new(),
            Shape::Kind(kind) => kind.operands().collect(),
            Shape::Brackets(inner) | Shape::Unary(_, inner) | Shape::Query(_, inner) => {
                smallvec![&**inner]
            }
            Shape::Chain(first, steps) => {
                [&**first].into_iter().chain(steps.iter().filter_map(Step::operand)).collect()
            }
            Shape::List(_, operands, _) | Shape::Fault(operands, _) => operands.iter().collect(),
            Shape::If(operands) => operands.iter().collect(),
            Shape::Group(group) => group.members.iter().collect(),
            Shape::Count(count) => count.operands.iter().collect(),
            Shape::Beats(pools) => pools.iter().collect(),
        }
    }

    pub fn without_brackets(&self) -> &Self {
        if let Shape::Brackets(inner) = &self.shape { inner.without_brackets() } else { self }
    }

    /// The modifiers of a kind or a group. Any other value has none.
    pub fn modifiers(&self) -> &[(Modifier, Span)] {
        match &self.shape {
            Shape::Kind(kind) => &kind.modifiers,
            Shape::Group(group) => &group.modifiers,
            _ => &[],
        }
    }

    /// Gives `change` each kind in this value.
    pub fn change_kinds(&mut self, change: &dyn Fn(&mut TypedKind)) {
        let visit = |operand: &mut Self| operand.change_kinds(change);
        match &mut self.shape {
            Shape::Number(_) | Shape::Name { .. } => {}
            Shape::Kind(kind) => {
                change(kind);
                if let Size::Worked(count) = &mut kind.count {
                    visit(count);
                }
            }
            Shape::Brackets(inner) | Shape::Unary(_, inner) | Shape::Query(_, inner) => {
                visit(inner)
            }
            Shape::Chain(first, steps) => {
                visit(first);
                for step in steps {
                    if let Step::Apply(_, operand) = step {
                        visit(operand);
                    }
                }
            }
            Shape::List(_, operands, _) | Shape::Fault(operands, _) => {
                operands.iter_mut().for_each(visit)
            }
            Shape::If(operands) => operands.iter_mut().for_each(visit),
            Shape::Group(group) => group.members.iter_mut().for_each(visit),
            Shape::Count(count) => count.operands.iter_mut().for_each(visit),
            Shape::Beats(pools) => pools.iter_mut().for_each(visit),
        }
    }
}

/// The name that stands at a span, without its `@`.
pub(crate) fn name_at(text: &str, span: Span) -> &str {
    let mut characters = text[span.range()].chars();
    characters.next();
    characters.as_str()
}
