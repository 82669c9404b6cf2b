//! The checks on `let`s and conditions (`docs/rules.md`).

use super::Checker;
use crate::error::{Checked, Problem};
use crate::syntax::{Expr, Let, is_name};
use crate::tree::{Binary, Binding, Comparison, Node, Step};

impl Checker<'_> {
    pub(super) fn bind(&mut self, Let { name, span, value }: &Let) -> Checked {
        let value = self.value_or_group(value)?;
        let holds = |condition, reason| Problem::Name.unless(condition, *span, reason);
        holds(is_name(name) && !name.contains('-'), "a let's name has letters, digits, _ and .")?;
        holds(self.binding(name).is_none(), "an earlier let has this name")?;
        holds(self.values.get(name).is_none(), "this name is also given a value")?;
        let bounds = self.bounds(&value)?;
        let reason = "the value of a let must be whole, so round it with floor, ceil or round";
        Problem::Fraction.unless(value.is_whole(), *span, reason)?;
        self.tree.bindings.push(Binding { name: name.clone(), value, bounds, is_asked: false });
        self.unused.push(Some(*span));
        Ok(())
    }

    /// A value that must be a condition.
    pub(super) fn condition(&mut self, typed: &Expr) -> Checked<Node> {
        let value = self.value(typed)?;
        if self.is_thrown_condition(typed) {
            // A number is no condition, so one that stands for a condition is written `1=1` or `0=1`.
            return Ok(value.then(Step::Apply(Binary::Compare(Comparison::Equal), Node::Number(1))));
        }
        let reason = "this is a number, where a condition that is true or false is needed";
        Problem::Condition.unless(self.tree.is_condition(&value), typed.span, reason)?;
        Ok(value)
    }
}
