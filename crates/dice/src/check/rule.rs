//! The checks on names, conditions and questions (`docs/rules.md`).

use super::Checker;
use super::names::Names;
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Expr, Number, TypedQuestion, TypedTest, is_name};
use crate::tree::{Binding, Comparison, Node, NodeId, Question, Test, Tree};

impl Checker<'_> {
    pub(super) fn names(&self) -> Names<'_> {
        let Self { text, values, limits, .. } = *self;
        Names { text, values, limits, bindings: &self.parts.tables().bindings }
    }

    /// A use of a `let`'s result, or else the given value, as if it were typed here in brackets.
    pub(super) fn add_name(&mut self, name: &str, depth: u32, span: Span) -> Checked {
        if let Some(binding) = self.names().binding(name) {
            self.push(Node::Name(binding));
            return Ok(());
        }
        let (syntax, values) = (self.names().value(name, depth, span)?, self.values);
        let in_value = |error: NotationError| error.in_value(values.get(name).unwrap_or(""), span);
        let (places, deferred) = (self.places.len(), self.deferred.take());
        self.add(&syntax.body).map_err(in_value)?;
        // What is refused later is blamed on the name, since the value is no part of the text.
        self.places[places..].iter_mut().for_each(|place| place.1 = span);
        self.deferred = deferred.or(self.deferred.take().map(in_value));
        Ok(())
    }

    /// Gives the last operand a name.
    pub(super) fn bind(&mut self, name: &str, span: Span) -> Checked {
        let holds = |condition, reason| Problem::Name.unless(condition, span, reason);
        holds(is_name(name) && !name.contains('-'), "a let's name has letters, digits, _ and .")?;
        holds(self.names().binding(name).is_none(), "an earlier let has this name")?;
        holds(self.values.get(name).is_none(), "this name is also given a value")?;
        let value = self.parts.tree().root();
        let estimate = self.estimate(value)?;
        let reason = "the value of a let must be whole, so round it with floor, ceil or round";
        Problem::Fraction.unless(estimate.is_whole, span, reason)?;
        let bindings = &mut self.parts.extras().tables.bindings;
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
        (0..self.parts.tables().bindings.len() as u16).map(Node::Name).try_for_each(|name| {
            let is_used = self.parts.entries.iter().any(|entry| entry.node == name);
            Problem::Name.unless(is_used, self.place_of(name), "this name is never used")
        })
    }

    #[inline(never)]
    pub(super) fn add_condition(&mut self, condition: &Expr) -> Checked {
        self.add(condition)?;
        let span = condition.span;
        let tree = self.parts.tree();
        let reason = "this is a number, where a condition that is true or false is needed";
        Problem::Condition.unless(is_condition(tree, tree.root()), span, reason)
    }

    pub(super) fn add_query(&mut self, typed: &TypedQuestion, span: Span) -> Checked {
        let tree = self.parts.tree();
        let reason = "a pool is one kind of dice, or the name that a let gave to one";
        let pool = tree.pool(tree.root()).ok_or_else(|| Problem::Pool.at(span, reason))?;
        let number = |number| {
            let number = self.names().number(number, Problem::Pool, span)?;
            self.limits.admit(Limit::Number, number.unsigned_abs(), Problem::Pool, span)?;
            Ok(number)
        };
        let rank = |k| {
            let k = number(k)?;
            Problem::Pool
                .unless(k >= 1, span, "dice and groups are numbered from 1")
                .map(|()| k as u32)
        };
        let sides = tree.kind(pool).custom_sides().unwrap_or_default();
        let is_side = |text: &str| sides.iter().any(|side| side.text() == text);
        let by_text = |text: &str, is_equal| {
            if is_equal {
                Question::CountText(text.into())
            } else {
                Question::CountOtherText(text.into())
            }
        };
        let question = match *typed {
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
        };
        if let Node::Name(binding) = tree.node(tree.root()) {
            self.parts.extras().tables.bindings[usize::from(binding)].is_queried = true;
        }
        self.parts.extras().tables.questions.push(question);
        self.parts.extras().tables.pools.push(pool);
        self.push(Node::Query(self.parts.tables().questions.len() as u16 - 1));
        Ok(())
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
