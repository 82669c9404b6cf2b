//! The checks on questions about pools (`docs/rules.md` and `docs/pools.md`, "Questions").

use alloc::boxed::Box;

use super::Checker;
use crate::error::{Checked, Problem, Span};
use crate::limits::Limit;
use crate::syntax::{Expr, Number, Shape, TypedCount, TypedQuestion};
use crate::tree::{Comparison, Deck, Node, Pool, Question, Test, symbols};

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
    pub(super) fn pool(&mut self, typed: &Expr, span: Span) -> Checked<Node> {
        let node = self.value_or_group(typed)?;
        let reason = "a pool is one kind of dice, a group, or the name that a let gave to one";
        let pool = self.tree.pool(&node).ok_or_else(|| Problem::Pool.at(span, reason))?;
        self.count_repeated(pool.sizes().1);
        if let Node::Name(name) = node {
            self.tree.bindings[name].is_asked = true;
        }
        Ok(node)
    }

    pub(super) fn query(
        &mut self,
        typed: &TypedQuestion,
        pool: &Expr,
        span: Span,
    ) -> Checked<Node> {
        let pool = self.pool(pool, span)?;
        let question = match *typed {
            TypedQuestion::CountText { ref text, is_equal } => {
                self.count_of_symbol(&pool, (text, is_equal), span)?
            }
            TypedQuestion::Highest(k) => Question::Highest(self.rank(k, span)?),
            TypedQuestion::Lowest(k) => Question::Lowest(self.rank(k, span)?),
            TypedQuestion::Matches(k) => {
                let is_decided =
                    !self.has_keep(&pool) || self.deck(&pool).is_none_or(Deck::worths_tell_texts);
                Problem::Pool.unless(is_decided, span, TIES)?;
                Question::Matches(self.rank(k, span)?)
            }
            TypedQuestion::Run => Question::Run,
        };
        Ok(Node::Query(question, Box::new(pool)))
    }

    pub(super) fn count(&mut self, typed: &TypedCount, span: Span) -> Checked<Node> {
        let &TypedCount { comparison, ref text, operands: [ref pool, ref value] } = typed;
        let pool = self.pool(pool, span)?;
        // The text of a side is never a value, even if it looks like one.
        let is_equal = comparison == Comparison::Equal;
        if (is_equal || comparison == Comparison::NotEqual) && self.has_symbol(&pool, text) {
            let question = self.count_of_symbol(&pool, (text, is_equal), span)?;
            return Ok(Node::Query(question, Box::new(pool)));
        }
        let value = self.worked_out(value, Problem::Pool, span)?;
        if let Node::Number(number) = value {
            self.limits.admit(Limit::Number, number.unsigned_abs(), Problem::Pool, span)?;
            return Ok(Node::Query(Question::Count(Test::new(comparison, number)), Box::new(pool)));
        }
        let reason = "the test of a count throws no dice, so name them with a let first";
        Problem::Pool.unless(!value.has(&|node| matches!(node, Node::Kind(..))), span, reason)?;
        self.bounds(&value)?;
        let reason = "the test of a count needs a whole number, so round with floor, ceil or round";
        Problem::Fraction.unless(value.is_whole(), span, reason)?;
        Ok(Node::CountBy(comparison, Box::new([pool, value])))
    }

    fn count_of_symbol(
        &self,
        pool: &Node,
        (text, is_equal): (&str, bool),
        span: Span,
    ) -> Checked<Question> {
        let holds = |condition, reason| Problem::Pool.unless(condition, span, reason);
        let has_several = symbols(text).count() > 1 && self.deck(pool).is_some();
        holds(!has_several, "a count takes one symbol at a time")?;
        holds(
            self.has_symbol(pool, text),
            "the test needs a number, or the text of one of the sides",
        )?;
        holds(!self.has_keep(pool), TIES)?;
        Ok(if is_equal {
            Question::CountText(text.into())
        } else {
            Question::CountOtherText(text.into())
        })
    }

    fn rank(&mut self, k: Number, span: Span) -> Checked<u32> {
        let k = self.number(k, Problem::Pool, span)?;
        self.limits.admit(Limit::Number, k.unsigned_abs(), Problem::Pool, span)?;
        Problem::Pool.unless(k >= 1, span, "dice and groups are numbered from 1").map(|()| k as u32)
    }

    fn deck<'a>(&'a self, pool: &'a Node) -> Option<&'a Deck> {
        match self.tree.asked(pool) {
            Pool::Kind(kind) => kind.deck(),
            Pool::Group(_) => None,
        }
    }

    /// A side with no copies counts too, so that a sweep can start from none.
    fn has_symbol(&self, pool: &Node, text: &str) -> bool {
        self.deck(pool).is_some_and(|deck| deck.sides.iter().any(|side| side.count(text) > 0))
    }

    fn has_keep(&self, pool: &Node) -> bool {
        self.tree.asked(pool).rules().drops()
    }
}

const TIES: &str = "a keep or a drop goes by worth, so ties would decide which texts are left";
