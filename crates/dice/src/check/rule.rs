//! The checks on `let`s and conditions (`docs/rules.md`).

use super::Checker;
use crate::error::{Checked, Problem};
use crate::syntax::{Expr, Let, is_name};
use crate::tree::{Binding, Node, Tree};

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
        let reason = "this is a number, where a condition that is true or false is needed";
        Problem::Condition.unless(is_condition(&self.tree, &value), typed.span, reason)?;
        Ok(value)
    }
}

fn is_condition<'a>(tree: &'a Tree, mut node: &'a Node) -> bool {
    while let Node::Name(name) = *node {
        node = &tree.bindings[name].value;
    }
    let Some(pool) = tree.pool(node) else { return node.is_condition() };
    pool.sizes() == (1, 1) && pool.rules().success.is_some() && pool.rules().failure.is_none()
}
