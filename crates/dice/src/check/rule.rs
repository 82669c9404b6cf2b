//! The checks on names, conditions and questions (`docs/rules.md`).

use alloc::format;
use alloc::vec::Vec;

use super::Checker;
use crate::error::{Checked, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Item, Number, Syntax, TypedQuestion, TypedTest, is_name, name_at};
use crate::text::printable;
use crate::tree::{Binding, Node, NodeId, Question, Test, Tree, Unary};

impl Checker<'_> {
    fn binding_named(&self, name: &str) -> Option<u16> {
        let mut bindings = self.parts.tables.bindings.iter();
        bindings.position(|binding| binding.name == name).map(|index| index as u16)
    }

    /// A use of a `let`'s result, or else the given value, as if it were typed here in brackets.
    pub(super) fn add_name(&mut self, name: &str, depth: u32, span: Span) -> Checked {
        if let Some(binding) = self.binding_named(name) {
            return self.push(Node::Name(binding));
        }
        let items = self.given_value(name, depth, span)?;
        let value = self.values.get(name).unwrap_or_default();
        self.add_all(&items).map_err(|error| error.in_value(value, span))
    }

    /// The items of a name's value, which all point at the name.
    fn given_value(&self, name: &str, depth: u32, span: Span) -> Checked<Vec<(Item, Span)>> {
        let no_value =
            || Problem::Name.at(span, format!("no value is given for @{}", printable(name)));
        let value = self.values.get(name).ok_or_else(no_value)?;
        self.limits.admit(Limit::Length, value.chars().count() as u64, Problem::Shape, span)?;
        let syntax = Syntax::of_value(value, self.limits, depth)
            .map_err(|error| error.in_value(value, span))?;
        if !syntax.free_names.is_empty() {
            return Err(Problem::Name
                .at(span, "a value cannot name another")
                .in_value(value, span));
        }
        Ok(syntax.items.into_iter().map(|(item, _)| item.moved_to(span)).collect())
    }

    /// The number of a modifier or a question. Anything but a given whole number is this `problem`.
    #[inline]
    pub(super) fn number(&self, number: Number, problem: Problem, span: Span) -> Checked<i64> {
        match number {
            Number::Typed(number) => Ok(number),
            Number::Given(name) => self.given_number(name, problem, span),
        }
    }

    fn given_number(&self, name_span: Span, problem: Problem, span: Span) -> Checked<i64> {
        let name = name_at(self.text, name_span);
        let reason = "this takes a fixed number, and a let's result is thrown";
        problem.unless(self.binding_named(name).is_none(), span, reason)?;
        let is_minus = |(item, _): &(Item, Span)| matches!(item, Item::Unary(Unary::Negate));
        match self.given_value(name, 0, name_span)?[..] {
            [(Item::Number(number), _), ref signs @ ..] if signs.iter().all(is_minus) => {
                Ok(if signs.len() % 2 == 0 { number } else { -number })
            }
            _ => {
                Err(problem.at(span, "this takes a whole number, and the name's value is not one"))
            }
        }
    }

    /// Gives the last operand a name.
    pub(super) fn bind(&mut self, name: &str, span: Span) -> Checked {
        let holds = |condition, reason| Problem::Name.unless(condition, span, reason);
        holds(is_name(name) && !name.contains('-'), "a let's name has letters, digits, _ and .")?;
        holds(self.binding_named(name).is_none(), "an earlier let has this name")?;
        holds(self.values.get(name).is_none(), "this name is also given a value")?;
        let value = self.parts.tree().root();
        let estimate = self.estimate(value)?;
        let reason = "the value of a let must be whole, so round it with floor, ceil or round";
        Problem::Fraction.unless(estimate.is_whole, span, reason)?;
        let bindings = &mut self.parts.tables.bindings;
        self.places.push((Node::Name(bindings.len() as u16), span));
        bindings.push(Binding {
            name: name.into(),
            value,
            bounds: estimate.bounds,
            is_queried: false,
        });
        Ok(())
    }

    #[inline]
    pub(super) fn require_names_used(&self) -> Checked {
        (0..self.parts.tables.bindings.len() as u16).map(Node::Name).try_for_each(|name| {
            let is_used = self.parts.entries.iter().any(|entry| entry.node == name);
            Problem::Name.unless(is_used, self.place_of(name), "this name is never used")
        })
    }

    pub(super) fn require_condition(&self, span: Span) -> Checked {
        let tree = self.parts.tree();
        let reason = "this is a number, where a condition that is true or false is needed";
        Problem::Condition.unless(is_condition(tree, tree.root()), span, reason)
    }

    pub(super) fn add_query(&mut self, typed: &TypedQuestion, span: Span) -> Checked {
        let tree = self.parts.tree();
        let reason = "a pool is one kind of dice, or the name that a let gave to one";
        let pool = tree.kind(tree.pool(tree.root()).ok_or_else(|| Problem::Pool.at(span, reason))?);
        let number = |number| {
            let number = self.number(number, Problem::Pool, span)?;
            self.limits.admit(Limit::Number, number.unsigned_abs(), Problem::Pool, span)?;
            Ok(number)
        };
        let rank = |k| {
            let k = number(k)?;
            Problem::Pool
                .unless(k >= 1, span, "dice and groups are numbered from 1")
                .map(|()| k as u32)
        };
        let question = match *typed {
            TypedQuestion::Count(TypedTest(comparison, n)) => {
                Question::Count(Test::new(comparison, number(n)?))
            }
            TypedQuestion::CountText { ref text, is_equal } => {
                let sides = pool.custom_sides().unwrap_or_default();
                let reason = "the test needs a number, or the text of one of the sides";
                Problem::Pool.unless(sides.iter().any(|side| side.text() == text), span, reason)?;
                (if is_equal { Question::CountText } else { Question::CountOtherText })(
                    text.clone(),
                )
            }
            TypedQuestion::Highest(k) => Question::Highest(rank(k)?),
            TypedQuestion::Lowest(k) => Question::Lowest(rank(k)?),
            TypedQuestion::Matches(k) => Question::Matches(rank(k)?),
            TypedQuestion::Run => Question::Run,
        };
        if let Node::Name(binding) = tree.node(tree.root()) {
            self.parts.tables.bindings[usize::from(binding)].is_queried = true;
        }
        self.parts.tables.questions.push(question);
        self.push(Node::Query(self.parts.tables.questions.len() as u16 - 1))
    }
}

fn is_condition(tree: Tree, mut id: NodeId) -> bool {
    while let Node::Name(name) = tree.node(id) {
        id = tree.binding(name).value;
    }
    match tree.node(id) {
        Node::Binary(operator) => operator.is_condition(),
        Node::Kind(kind) | Node::RolledKind(kind) => {
            let kind = tree.kind(kind);
            (kind.fewest_kept(), kind.kept()) == (1, 1)
                && kind.rules.success.is_some()
                && kind.rules.failure.is_none()
                && !kind.rules.judges_each_throw()
        }
        Node::Number(_)
        | Node::Unary(_)
        | Node::List(..)
        | Node::Label(_)
        | Node::If
        | Node::Name(_)
        | Node::Query(_) => false,
    }
}
