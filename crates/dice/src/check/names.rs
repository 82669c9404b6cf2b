//! What a name stands for: the result of a `let`, or a given value (`docs/rules.md`, "Given values").

use alloc::format;

use super::Checker;
use crate::error::{Checked, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Expr, Modifier, Number, Shape, Syntax, name_at};
use crate::text::printable;
use crate::tree::Unary;

impl Checker<'_> {
    /// The index of the `let` with this name.
    pub(super) fn binding(&self, name: &str) -> Option<usize> {
        self.tree.bindings.iter().position(|binding| binding.name == name)
    }

    /// The syntax of the value of a name that is used at `span`, inside `depth` brackets.
    pub(super) fn given(&self, name: &str, depth: u32, span: Span) -> Checked<Syntax> {
        let no_value =
            || Problem::Name.at(span, format!("no value is given for @{}", printable(name)));
        let text = self.values.get(name).ok_or_else(no_value)?;
        self.limits.admit(Limit::Length, text.chars().count() as u64, Problem::Shape, span)?;
        let syntax = Syntax::of_value(text, self.limits, depth)
            .map_err(|error| error.in_value(text, span))?;
        if !syntax.free_names.is_empty() {
            return Err(Problem::Name.at(span, "a value cannot name another").in_value(text, span));
        }
        Ok(syntax)
    }

    /// The number of a question or a modifier. Anything but a given whole number is this `problem`.
    pub(super) fn number(&self, number: Number, problem: Problem, span: Span) -> Checked<i64> {
        let (name, name_span) = match number {
            Number::Typed(number) => return Ok(number),
            Number::Given(name) => (name_at(self.text, name), name),
        };
        let reason = "this takes a fixed number, and a let's result is thrown";
        problem.unless(self.binding(name).is_none(), span, reason)?;
        let reason = "this takes a whole number, and the name's value is not one";
        whole_number(&self.given(name, 0, name_span)?.body).ok_or_else(|| problem.at(span, reason))
    }

    /// Likewise for a modifier, whose number cannot be typed with a sign.
    pub(super) fn number_of_modifier(
        &self,
        modifier: &Modifier,
        number: Number,
        span: Span,
    ) -> Checked<i64> {
        if let Number::Typed(number) = number {
            return Ok(number);
        }
        let is_bare_test = matches!(modifier, Modifier::Success(_));
        let problem = if is_bare_test { Problem::Successes } else { Problem::Name };
        let number = self.number(number, problem, span)?;
        problem.unless(number >= 0, span, "a modifier's number cannot be negative").map(|()| number)
    }
}

/// A value that is just a number, with any signs and brackets.
fn whole_number(value: &Expr) -> Option<i64> {
    match &value.shape {
        Shape::Number(number) => Some(*number),
        Shape::Brackets(inner) => whole_number(inner),
        Shape::Unary(Unary::Negate, inner) => whole_number(inner).map(|number| -number),
        _ => None,
    }
}
