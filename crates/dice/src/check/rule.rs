//! The checks on names, conditions and questions (`docs/rules.md`).

use alloc::boxed::Box;

use super::Checker;
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Expr, Let, Number, TypedQuestion, TypedTest, is_name};
use crate::tree::{Binding, Comparison, Kind, Node, Question, Test, Tree};

impl Checker<'_> {
    /// A use of a `let`'s result, or else the given value, as if it were typed here in brackets.
    pub(super) fn name(&mut self, name: &str, depth: u32, span: Span) -> Checked<Node> {
        if let Some(binding) = self.binding(name) {
            self.unused[binding] = None;
            return Ok(Node::Name(binding));
        }
        let (syntax, values) = (self.given(name, depth, span)?, self.values);
        let in_value = |error: NotationError| error.in_value(values.get(name).unwrap_or(""), span);
        let (unique, deferred) = (self.unique.len(), self.deferred.take());
        let value = self.value(&syntax.body).map_err(in_value)?;
        // What is refused later is blamed on the name, since the value is no part of the text.
        self.unique[unique..].iter_mut().for_each(|kind| kind.1 = span);
        self.deferred = deferred.or(self.deferred.take().map(in_value));
        Ok(value)
    }

    pub(super) fn bind(&mut self, Let { name, span, value }: &Let) -> Checked {
        let value = self.value(value)?;
        let holds = |condition, reason| Problem::Name.unless(condition, *span, reason);
        holds(is_name(name) && !name.contains('-'), "a let's name has letters, digits, _ and .")?;
        holds(self.binding(name).is_none(), "an earlier let has this name")?;
        holds(self.values.get(name).is_none(), "this name is also given a value")?;
        let bounds = self.bounds(&value)?;
        let reason = "the value of a let must be whole, so round it with floor, ceil or round";
        Problem::Fraction.unless(value.is_whole(), *span, reason)?;
        self.tree.bindings.push(Binding { name: name.clone(), value, bounds });
        self.unused.push(Some(*span));
        Ok(())
    }

    /// A value that must be a condition.
    pub(super) fn condition(&mut self, typed: &Expr) -> Checked<Node> {
        let value = self.value(typed)?;
        let reason = "this is a number, where a condition that is true or false is needed";
        Problem::Condition.unless(is_condition(&self.tree, &value), typed.span, reason)?;
        Ok(value)
    }

    pub(super) fn query(
        &mut self,
        typed: &TypedQuestion,
        pool: &Expr,
        span: Span,
    ) -> Checked<Node> {
        let pool = self.value(pool)?;
        let reason = "a pool is one kind of dice, or the name that a let gave to one";
        let kind = self.tree.pool(&pool).ok_or_else(|| Problem::Pool.at(span, reason))?;
        self.tree.pools.push(kind);
        Ok(Node::Query(self.question(typed, &self.tree.kinds[kind], span)?, Box::new(pool)))
    }

    fn question(&self, typed: &TypedQuestion, pool: &Kind, span: Span) -> Checked<Question> {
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
        let sides = pool.custom_sides().unwrap_or_default();
        let is_side = |text: &str| sides.iter().any(|side| side.text() == text);
        let by_text = |text: &str, is_equal| {
            if is_equal {
                Question::CountText(text.into())
            } else {
                Question::CountOtherText(text.into())
            }
        };
        Ok(match *typed {
            // The text of a side is never a name, even if it looks like one.
            TypedQuestion::Count(TypedTest(
                comparison @ (Comparison::Equal | Comparison::NotEqual),
                Number::Given(name),
            )) if is_side(&self.text[name.range()]) => {
                by_text(&self.text[name.range()], comparison == Comparison::Equal)
            }
            TypedQuestion::Count(TypedTest(comparison, n)) => {
                Question::Count(Test::new(comparison, number(n)?))
            }
            TypedQuestion::CountText { ref text, is_equal } => {
                let reason = "the test needs a number, or the text of one of the sides";
                Problem::Pool.unless(is_side(text), span, reason)?;
                by_text(text, is_equal)
            }
            TypedQuestion::Highest(k) => Question::Highest(rank(k)?),
            TypedQuestion::Lowest(k) => Question::Lowest(rank(k)?),
            TypedQuestion::Matches(k) => Question::Matches(rank(k)?),
            TypedQuestion::Run => Question::Run,
        })
    }
}

fn is_condition<'a>(tree: &'a Tree, mut node: &'a Node) -> bool {
    while let Node::Name(name) = *node {
        node = &tree.bindings[name].value;
    }
    let Node::Kind(kind, _) = *node else { return node.is_condition() };
    let kind = &tree.kinds[kind];
    (kind.fewest_kept(), kind.kept()) == (1, 1)
        && kind.rules.success.is_some()
        && kind.rules.failure.is_none()
        && !kind.rules.judges_each_throw()
}
