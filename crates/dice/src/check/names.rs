//! What a name stands for: the result of a `let`, or a given value (`docs/rules.md`, "Given values").

use alloc::format;
use alloc::string::String;
use core::mem::replace;

use super::Checker;
use super::estimate::LARGEST_TOTAL;
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Expr, Modifier, Number, Shape, Syntax, name_at};
use crate::text::printable;
use crate::tree::Node;

impl Checker<'_> {
    /// The index of the `let` with this name. A given value sees only other given values.
    pub(super) fn binding(&self, name: &str) -> Option<usize> {
        let binding = self.tree.bindings.iter().position(|binding| binding.name == name);
        binding.filter(|_| self.open_values.is_empty())
    }

    /// A use of a `let`'s result, or else the given value, as if it were typed here in brackets.
    /// `check` is what a value goes through.
    pub(super) fn name(
        &mut self,
        (name, depth, span): (&str, u32, Span),
        check: fn(&mut Self, &Expr) -> Checked<Node>,
    ) -> Checked<Node> {
        if let Some(binding) = self.binding(name) {
            self.unused[binding] = None;
            return Ok(Node::Name(binding));
        }
        if let Some(number) = self.typed_in(name) {
            let is_within = (-LARGEST_TOTAL..=LARGEST_TOTAL).contains(&number);
            Problem::Math.unless(is_within, span, "this number is past the limit of 2^53")?;
            return Ok(Node::Number(number));
        }
        let no_value =
            || Problem::Name.at(span, format!("no value is given for @{}", printable(name)));
        let (name, text) = self.values.entry(name).ok_or_else(no_value)?;
        self.refuse_circle(name, span)?;
        // Each value is typed in with two brackets, so this stops values that multiply each other.
        self.uses += 1;
        self.limits.admit(Limit::Length, 2 * self.uses, Problem::Shape, span)?;
        self.limits.admit(Limit::Length, text.chars().count() as u64, Problem::Shape, span)?;

        let in_value = |error: NotationError| error.in_value(text, span);
        let syntax = Syntax::of_value(text, self.values, self.limits, depth).map_err(in_value)?;
        let (unique, deferred) = (self.unique.len(), self.deferred.take());
        let outer_text = replace(&mut self.text, text);
        self.open_values.push(name);
        let value = check(self, &syntax.body);
        self.open_values.pop();
        self.text = outer_text;
        // What is refused later is blamed on the name, since the value is no part of the text.
        self.unique[unique..].iter_mut().for_each(|kind| kind.1 = span);
        self.deferred = deferred.or(self.deferred.take().map(in_value));
        value.map_err(in_value)
    }

    fn refuse_circle(&self, name: &str, span: Span) -> Checked {
        let Some(start) = self.open_values.iter().position(|&open| open == name) else {
            return Ok(());
        };
        let named = self.open_values[start..].iter().map(|name| format!("@{name} uses "));
        let circle = named.collect::<String>();
        Err(Problem::Name.at(span, format!("the values go round in a circle: {circle}@{name}")))
    }

    /// A value that is worked out to a whole number if it has no dice and no `let` name.
    pub(super) fn worked_out(
        &mut self,
        typed: &Expr,
        problem: Problem,
        span: Span,
    ) -> Checked<Node> {
        let had_term_labels = self.tree.has_term_labels;
        let value = self.value(typed)?;
        if value.has(&|node| matches!(node, Node::Kind(..) | Node::Name(_))) {
            return Ok(value);
        }
        // Any labels in it go with it.
        self.tree.has_term_labels = had_term_labels;
        self.whole_constant(&value, problem, span).map(Node::Number)
    }

    /// The value of a node with no dice and no `let` name, which is this `problem` unless it is whole.
    pub(super) fn whole_constant(&self, node: &Node, problem: Problem, span: Span) -> Checked<i64> {
        let value = self.constant(node)?;
        let reason = "this is not a whole number, so round it with floor, ceil or round";
        problem.unless(value.floor() == value.ceil(), span, reason).map(|()| value.floor())
    }

    /// A number that is typed or given. A name that is anything else is this `problem`.
    pub(super) fn number(&mut self, number: Number, problem: Problem, span: Span) -> Checked<i64> {
        let name = match number {
            Number::Typed(number) => return Ok(number),
            Number::Given(name, depth) => {
                Shape::Name { name: name_at(self.text, name).into(), depth }.at(name)
            }
        };
        let reason = match self.worked_out(&name, problem, span)? {
            Node::Number(number) => return Ok(number),
            Node::Name(_) => "this takes a fixed number, and a let's result is thrown",
            _ => "this takes a whole number, and the name's value is not one",
        };
        Err(problem.at(span, reason))
    }

    /// The number of a modifier, or 0 if it has none. A given one cannot be negative, since the
    /// written form has no sign there.
    pub(super) fn number_of_modifier(&mut self, modifier: Modifier, span: Span) -> Checked<i64> {
        let number = modifier.number().unwrap_or(Number::Typed(0));
        if let Number::Typed(number) = number {
            return Ok(number);
        }
        let is_bare_test = matches!(modifier, Modifier::Success(_));
        let problem = if is_bare_test { Problem::Successes } else { Problem::Name };
        let number = self.number(number, problem, span)?;
        problem.unless(number >= 0, span, "a modifier's number cannot be negative").map(|()| number)
    }
}
