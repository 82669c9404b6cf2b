//! The checks on questions about pools (`docs/rules.md` and `docs/pools.md`, "Questions").

use alloc::boxed::Box;

use super::Checker;
use crate::error::{Checked, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Expr, Number, Shape, TypedCount, TypedQuestion};
use crate::thrown::Sides;
use crate::tree::{Comparison, Deck, Node, Question, Test, symbols};

const TIES: &str = "a keep or a drop goes by worth, so ties would decide which texts are left";

pub(super) enum Asking {
    Question(Question),
    /// A count by a value that reads the result of a `let`.
    By(Comparison, Node),
}

impl Checker<'_> {
    /// As [`value`](Self::value), but a group that keeps one member stays a group.
    pub(super) fn value_or_group(&mut self, expr: &Expr) -> Checked<Node> {
        match &expr.shape {
            Shape::Brackets(inner) => self.value_or_group(inner),
            Shape::Name { name, depth } => {
                self.name((name, *depth, expr.span), Self::value_or_group)
            }
            Shape::Group(group) => self.group(group, expr.span, true),
            _ => self.value(expr),
        }
    }

    /// What the question at `span` is asked about.
    fn pool(&mut self, typed: &Expr, span: Span) -> Checked<Node> {
        let node = match self.thrown_pool(typed).and_then(|kept| kept.dice.as_ref()) {
            Some(dice) => self.typed_in_pool(dice, span)?,
            None => self.value_or_group(typed)?,
        };
        let reason = "a pool is one kind of dice, a group, or the name that a let gave to one";
        let pool = self.tree.pool(&node).ok_or_else(|| Problem::Pool.at(span, reason))?;
        self.count_repeated(pool.sizes().1);
        if let Node::Name(name) = node {
            self.tree.bindings[name].is_asked = true;
        }
        Ok(node)
    }

    pub(super) fn beats(&mut self, typed: &[Expr; 2], span: Span) -> Checked<Node> {
        let pools =
            Node::Beats(Box::new([self.pool(&typed[0], span)?, self.pool(&typed[1], span)?]));
        match typed.iter().all(|pool| self.thrown_pool(pool).is_some()) {
            true => self.whole_constant(&pools, Problem::Pool, span).map(Node::Number),
            false => Ok(pools),
        }
    }

    /// A question about one pool. If that was thrown by an earlier roll, it is just its answer.
    pub(super) fn query(&mut self, typed: &Expr, pool: &Expr) -> Checked<Node> {
        // The question is checked only once, or each count inside a count would double the work.
        let (pool, asking) = if let Some(kept) = self.thrown_pool(pool) {
            let asking = self.asking(typed, &kept.sides)?;
            if let Asking::Question(question) = &asking
                && let Some(answer) = kept.answer(question)
            {
                return Ok(Node::Number(answer));
            }
            (self.pool(pool, typed.span)?, asking)
        } else {
            let pool = self.pool(pool, typed.span)?;
            let sides = self.tree.asked(&pool).into();
            (pool, self.asking(typed, &sides)?)
        };
        Ok(match asking {
            Asking::Question(question) => Node::Query(question, Box::new(pool)),
            Asking::By(comparison, value) => Node::CountBy(comparison, Box::new([pool, value])),
        })
    }

    /// What is asked of one pool, which has these sides.
    pub(super) fn asking(&mut self, typed: &Expr, sides: &Sides) -> Checked<Asking> {
        let span = typed.span;
        let question = match &typed.shape {
            Shape::Count(count) => return self.count(count, sides, span),
            Shape::Query(question, _) => question,
            _ => unreachable!("only these ask about one pool"),
        };
        Ok(Asking::Question(match *question {
            TypedQuestion::CountText { ref text, is_equal } => sides.count(text, is_equal, span)?,
            TypedQuestion::Highest(k) => Question::Highest(self.rank(k, span)?),
            TypedQuestion::Lowest(k) => Question::Lowest(self.rank(k, span)?),
            TypedQuestion::Matches(k) => {
                let is_decided =
                    !sides.has_keep || sides.deck.as_deref().is_none_or(Deck::worths_tell_texts);
                Problem::Pool.unless(is_decided, span, TIES)?;
                Question::Matches(self.rank(k, span)?)
            }
            TypedQuestion::Run => Question::Run,
        }))
    }

    fn count(&mut self, typed: &TypedCount, sides: &Sides, span: Span) -> Checked<Asking> {
        let &TypedCount { comparison, ref text, operands: [_, ref value] } = typed;
        // The text of a side is never a value, even if it looks like one.
        let is_equal = comparison == Comparison::Equal;
        if (is_equal || comparison == Comparison::NotEqual) && sides.has_symbol(text) {
            return sides.count(text, is_equal, span).map(Asking::Question);
        }
        let value = self.worked_out(value, Problem::Pool, span)?;
        if let Node::Number(number) = value {
            self.limits.admit(Limit::Number, number.unsigned_abs(), Problem::Pool, span)?;
            return Ok(Asking::Question(Question::Count(Test::new(comparison, number))));
        }
        let reason = "the test of a count throws no dice, so name them with a let first";
        Problem::Pool.unless(!value.has(&|node| matches!(node, Node::Kind(..))), span, reason)?;
        self.bounds(&value)?;
        let reason = "the test of a count needs a whole number, so round with floor, ceil or round";
        Problem::Fraction.unless(value.is_whole(), span, reason)?;
        Ok(Asking::By(comparison, value))
    }

    fn rank(&mut self, k: Number, span: Span) -> Checked<u32> {
        let k = self.number(k, Problem::Pool, span)?;
        self.limits.admit(Limit::Number, k.unsigned_abs(), Problem::Pool, span)?;
        Problem::Pool.unless(k >= 1, span, "dice and groups are numbered from 1").map(|()| k as u32)
    }
}

impl Sides {
    /// A side with no copies counts too, so that a sweep can start from none.
    fn has_symbol(&self, text: &str) -> bool {
        self.deck.iter().flat_map(|deck| &deck.sides).any(|side| side.count(text) > 0)
    }

    /// The question of how often a symbol shows or, if not `is_equal`, how many dice lack it.
    fn count(&self, text: &str, is_equal: bool, span: Span) -> Checked<Question> {
        let holds = |condition, reason| Problem::Pool.unless(condition, span, reason);
        holds(
            self.deck.is_none() || symbols(text).count() == 1,
            "a count takes one symbol at a time",
        )?;
        holds(self.has_symbol(text), "the test needs a number, or the text of one of the sides")?;
        holds(!self.has_keep, TIES)?;
        Ok(if is_equal { Question::CountText } else { Question::CountOtherText }(text.into()))
    }
}
