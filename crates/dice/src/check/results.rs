//! Typing in the results of earlier rolls, for a [`Formula`](crate::Formula).

use super::Checker;
use super::question::Asking;
use crate::dice::Dice;
use crate::engine;
use crate::error::{Checked, Problem, Span};
use crate::formula::{Names, Worked};
use crate::limits::{Limit, Limits};
use crate::syntax::{Expr, Number, Shape, Syntax, TypedGroup};
use crate::thrown::{Kept, Sides, Thrown};
use crate::tree::{Node, Question, Spelling};

/// As [`check`](super::check), but what has no dice is worked out.
pub(crate) fn work_out(syntax: &Syntax, text: &str, names: &dyn Names) -> Checked<Worked> {
    let mut checker = Checker::with_names(text, syntax.span, names);
    checker.head(&syntax.head)?;
    checker.tree.root = checker.value_or_group(&syntax.body)?;
    let (tree, root) = (&checker.tree, &checker.tree.root);
    if tree.kinds.is_empty() && tree.bindings.is_empty() {
        let total = checker.whole_constant(root, Problem::Fraction, syntax.span)?;
        let is_condition = checker.is_thrown_condition(&syntax.body) || tree.is_condition(root);
        let kept =
            |pool| Kept::of(Sides::from(pool), &engine::kept(tree, &mut [].into_iter())).into();
        return Ok(Worked::Value(Thrown { total, is_condition, pool: tree.pool(root).map(kept) }));
    }
    // What is typed in must be within the limits of what could have been typed.
    let mut largest = 0;
    tree.visit(|node| {
        if let Node::Number(number) = node {
            largest = largest.max(number.unsigned_abs());
        }
    });
    checker.limits.admit(Limit::Number, largest, Problem::Math, syntax.span)?;
    super::group::simplify_unasked(&mut checker.tree.root);
    checker.finish(&syntax.head).map(|tree| Worked::Dice(Dice(tree)))
}

/// The question that is asked of a pool with these sides, if it can be told before any more is thrown.
pub(crate) fn resolve_question(
    typed: &Expr,
    text: &str,
    sides: &Sides,
    names: &dyn Names,
) -> Option<Question> {
    match Checker::with_names(text, typed.span, names).asking(typed, sides) {
        Ok(Asking::Question(question)) => Some(question),
        Ok(Asking::By(..)) | Err(_) => None,
    }
}

impl<'a> Checker<'a> {
    fn with_names(text: &'a str, body: Span, names: &'a dyn Names) -> Self {
        let checker =
            Self::new((text, body), names.values(), &Limits::EVERYDAY, Spelling::Everyday);
        Self { names: Some(names), ..checker }
    }

    /// The earlier result that a name stands for. A given value sees none.
    fn result(&self, name: &str) -> Option<&'a Thrown> {
        let is_free = self.open_values.is_empty() && self.binding(name).is_none();
        self.names.filter(|_| is_free)?.result(name)
    }

    /// The earlier result that a value is the name of.
    fn thrown(&self, typed: &Expr) -> Option<&'a Thrown> {
        let Shape::Name { name, .. } = &typed.without_brackets().shape else { return None };
        self.result(name)
    }

    /// The number that is typed in for a name, unless that has a value to be read.
    pub(super) fn typed_in(&self, name: &str) -> Option<i64> {
        self.result(name).map(Thrown::total).or_else(|| self.names?.number(name))
    }

    pub(super) fn is_thrown_condition(&self, typed: &Expr) -> bool {
        self.thrown(typed).is_some_and(|thrown| thrown.is_condition)
    }

    /// The earlier pool that a value is the name of.
    pub(super) fn thrown_pool(&self, typed: &Expr) -> Option<&'a Kept> {
        self.thrown(typed)?.pool.as_deref()
    }

    /// An earlier pool as a group of numbers, to be compared with something that is still to come.
    pub(super) fn typed_in_pool(
        &mut self,
        dice: &[(i64, impl Sized)],
        span: Span,
    ) -> Checked<Node> {
        let mut group = TypedGroup { after: span, ..TypedGroup::default() };
        let alike = dice.chunk_by(|a, b| a.0 == b.0).map(|alike| (alike.len(), alike[0].0));
        for (times, worth) in alike.chain(dice.is_empty().then_some((0, 0))) {
            group.members.push(Shape::Number(worth).at(span));
            group.times.push(Some(Number::Typed(times as i64)));
        }
        self.group(&group, span, true)
    }
}
