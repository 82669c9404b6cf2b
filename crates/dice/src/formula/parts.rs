//! What a formula reads of its names. Odds that follow several rolls use it to tell which results
//! can be merged, since nothing later tells them apart.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::{Formula, Names, Parsed};
use crate::check::resolve_question;
use crate::dice::Dice;
use crate::error::Span;
use crate::syntax::{Expr, Head, Shape, Syntax, name_at};
use crate::thrown::Sides;
use crate::tree::{Binary, Precedence, Question, Step, Unary};

/// What some formulas need to know of one roll, from [`Formula::add_needs`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// Whether its total is read.
    pub total: bool,
    pub(crate) questions: Vec<Question>,
    /// Whether a question is asked that is not known yet, so that each die is needed.
    pub(crate) dice: bool,
}

type IsKnown<'a> = &'a dyn Fn(&str) -> bool;

impl Formula {
    /// Its largest parts that have no dice, and have names that are all known. Whenever these come
    /// to the same, and so do its other names, the formula does too.
    pub fn parts(&self, is_known: IsKnown<'_>) -> Vec<Self> {
        let mut parts = Vec::new();
        self.0.syntax.values().for_each(|value| self.add_parts(value, false, is_known, &mut parts));
        parts
    }

    fn add_parts(&self, expr: &Expr, is_asked: bool, is_known: IsKnown<'_>, parts: &mut Vec<Self>) {
        let names = self.names_within(expr.span);
        if names.is_empty() {
            return;
        }
        if self.is_part(expr, is_known) {
            return parts.push(self.part(expr.clone(), is_asked && bare_name(expr).is_some()));
        }
        if let Some(regrouped) = self.with_known_start(expr, is_known) {
            return self.add_parts(&regrouped, is_asked, is_known, parts);
        }
        let operands = expr.operands();
        for (place, operand) in operands.iter().enumerate() {
            self.add_parts(operand, place < pools_of(expr), is_known, parts);
        }
        // A name can also stand for a number, as that of a modifier does.
        for span in
            names.into_iter().filter(|&name| !operands.iter().any(|it| holds(it.span, name)))
        {
            let name = name_at(&self.0.text, span);
            if is_known(name) {
                parts.push(self.part(Shape::Name { name: name.into(), depth: 0 }.at(span), false));
            }
        }
    }

    /// Whether a value can be worked out by itself. A quotient cannot, since it may not be whole.
    fn is_part(&self, expr: &Expr, is_known: IsKnown<'_>) -> bool {
        let names = self.names_within(expr.span);
        let is_bound =
            |expr: &Expr| matches!(expr.shape, Shape::Name { .. }) && !names.contains(&expr.span);
        names.iter().all(|&name| is_known(name_at(&self.0.text, name)))
            && !has(expr, &|it| matches!(it.shape, Shape::Kind(_)) || is_bound(it))
            && !is_quotient(expr)
    }

    /// `@a+@b+@c` as `(@a+@b)+@c`, if only its start is known, so that the start can be one part.
    fn with_known_start(&self, expr: &Expr, is_known: IsKnown<'_>) -> Option<Expr> {
        let Shape::Chain(first, steps) = &expr.shape else { return None };
        let is_part = |operand: &&Expr| self.is_part(operand, is_known);
        let operands = steps.iter().map_while(|step| step.operand().filter(is_part));
        let (place, last) = operands.enumerate().last()?;
        let (known, later) = steps.split_at(place + 1);
        let start = Shape::Chain(first.clone(), known.to_vec()).at(first.span.to(last.span));
        (!later.is_empty() && is_part(&&**first) && is_part(&&start))
            .then(|| Shape::Chain(start.into(), later.to_vec()).at(expr.span))
    }

    /// Its questions about pools that have names.
    pub fn questions(&self) -> Vec<Self> {
        let (mut questions, mut waiting) = (Vec::new(), Vec::from_iter(self.0.syntax.values()));
        while let Some(expr) = waiting.pop() {
            let operands = expr.operands();
            if operands.iter().take(pools_of(expr)).any(|pool| bare_name(pool).is_some()) {
                questions.push(self.part(expr.clone(), false));
            }
            waiting.extend(operands);
        }
        questions
    }

    /// Adds what it needs to know of `dice`, which are about to be thrown and given this name.
    /// `is_known` says which other names already stand for what they then will.
    pub fn add_needs(
        &self,
        (name, dice): (&str, &Dice),
        names: &dyn Names,
        is_known: IsKnown<'_>,
        needs: &mut Needs,
    ) {
        let mut as_number = self.names().filter(|&used| used == name).count();
        let sides = dice.tree().pool(&dice.tree().root).map(Sides::from).unwrap_or_default();
        // A `let` of its own may have the same name.
        let is_it = |pool: &&Expr| {
            bare_name(pool) == Some(name) && !self.names_within(pool.span).is_empty()
        };
        for question in if as_number > 0 { self.questions() } else { vec![] } {
            let expr = &question.0.syntax.body;
            let asked = expr.operands().into_iter().take(pools_of(expr)).filter(is_it).count();
            if asked == 0 {
                continue;
            }
            as_number -= asked;
            let unknown = question.names().filter(|&used| used == name || !is_known(used)).count();
            let is_settled =
                pools_of(expr) == 1 && unknown == 1 && self.0.syntax.head.lets.is_empty();
            match is_settled.then(|| resolve_question(expr, &self.0.text, &sides, names)).flatten()
            {
                Some(question) if needs.questions.contains(&question) => {}
                Some(question) => needs.questions.push(question),
                None => needs.dice = true,
            }
        }
        needs.total |= as_number > 0;
    }

    fn names_within(&self, span: Span) -> Vec<Span> {
        self.0.syntax.free_names.iter().copied().filter(|&name| holds(span, name)).collect()
    }

    fn part(&self, body: Expr, is_asked: bool) -> Self {
        let (span, free_names) = (body.span, self.names_within(body.span));
        let syntax = Syntax { head: Head::default(), body, span, free_names, fault: None };
        Self(Arc::new(Parsed { text: self.0.text.clone(), syntax, is_asked, fixed: None }))
    }
}

fn holds(outer: Span, inner: Span) -> bool {
    outer.range().start <= inner.range().start && inner.range().end <= outer.range().end
}

/// How many of its first operands are pools that it asks about.
fn pools_of(expr: &Expr) -> usize {
    match expr.shape {
        Shape::Query(..) | Shape::Count(_) => 1,
        Shape::Beats(_) => 2,
        _ => 0,
    }
}

fn has(expr: &Expr, test: &dyn Fn(&Expr) -> bool) -> bool {
    test(expr) || expr.operands().into_iter().any(|operand| has(operand, test))
}

pub(super) fn has_dice(expr: &Expr) -> bool {
    has(expr, &|it| matches!(it.shape, Shape::Kind(_)))
}

pub(super) fn bare_name(expr: &Expr) -> Option<&str> {
    match &expr.without_brackets().shape {
        Shape::Name { name, .. } => Some(name),
        _ => None,
    }
}

pub(super) fn is_comparison(expr: &Expr) -> bool {
    match &expr.without_brackets().shape {
        Shape::Chain(_, steps) => steps[0].precedence() <= Precedence::Comparison,
        shape => matches!(shape, Shape::Unary(Unary::Not, _)),
    }
}

fn is_quotient(expr: &Expr) -> bool {
    let divides = |step: &Step<_, _>| matches!(step, Step::Apply(Binary::Divide, _));
    matches!(&expr.without_brackets().shape, Shape::Chain(_, steps) if steps.iter().any(divides))
}
