//! From the checked tree to the values that the odds work on.

use alloc::vec;
use alloc::vec::Vec;

use super::meter::choose;
use super::value::{Form, Reading, Value};
use crate::tree::{Kind, Node, NodeId, Tree};

/// The values of a roll's names, and its total. `kinds` stand in for the tree's own.
///
/// A name that is read once and reads no other is only a part of the roll that was written early,
/// so it is put where it is read and has no value here. That is not done to those that are `wanted`.
pub(super) fn lower<'a>(
    tree: Tree<'a>,
    kinds: &'a [Kind],
    wanted: &[usize],
) -> (Vec<Option<Value<'a>>>, Value<'a>) {
    let mut lowering = Lowering { tree, kinds, values: Vec::new(), reads: Vec::new() };
    if !tree.tables.bindings.is_empty() {
        lowering.reads = vec![0; tree.tables.bindings.len()];
        let names = tree.entries.iter().filter_map(|entry| match entry.node {
            Node::Name(name) => Some(usize::from(name)),
            _ => None,
        });
        names.chain(wanted.iter().copied()).for_each(|name| lowering.reads[name] += 1);
    }
    for binding in &tree.tables.bindings {
        let value = lowering.value(binding.value, None);
        lowering.values.push(Some(value));
    }
    let total = lowering.value(tree.root(), None);
    (lowering.values, total)
}

struct Lowering<'a> {
    tree: Tree<'a>,
    kinds: &'a [Kind],
    values: Vec<Option<Value<'a>>>,
    /// How often each name is read.
    reads: Vec<u32>,
}

impl<'a> Lowering<'a> {
    fn value(&mut self, id: NodeId, reading: Reading<'a>) -> Value<'a> {
        let tree = self.tree;
        let mut operand = |id| self.value(id, None);
        match tree.node(id) {
            Node::Number(number) => Form::Number(number.into()).into(),
            Node::Kind(kind) => Form::Dice(&self.kinds[usize::from(kind)], reading).into(),
            Node::RolledKind(kind) => {
                let operands = vec![operand(id - 1)];
                Value { form: Form::Dice(&self.kinds[usize::from(kind)], reading), operands }
            }
            Node::Label(_) => operand(id - 1),
            Node::Unary(function) => operand(id - 1).through(function),
            Node::Binary(_) => {
                let (mut first, mut rest) = (id, Vec::new());
                while let Node::Binary(operator) = tree.node(first) {
                    let [left, right] = tree.operands(first);
                    rest.push((operator, right));
                    first = left;
                }
                let first = operand(first);
                rest.into_iter().rfold(first, |left, (op, right)| left.with(op, operand(right)))
            }
            Node::List(operator, _) => {
                let operands = tree.operand_list(id).into_iter().map(operand);
                operands.reduce(|left, right| left.with(operator, right)).expect("it has operands")
            }
            Node::If => {
                Value { form: Form::If, operands: tree.operands::<3>(id).map(operand).into() }
            }
            Node::Query(question) => self.value(id - 1, Some(tree.question(question))),
            Node::Name(name) => self.name(name.into(), reading),
        }
    }

    fn name(&mut self, name: usize, reading: Reading<'a>) -> Value<'a> {
        let is_read_once = self.reads[name] == 1;
        match self.values[name].take_if(|value| is_read_once && !value.has_names() && choose(true))
        {
            Some(Value { form: Form::Dice(kind, None), operands }) => {
                Value { form: Form::Dice(kind, reading), operands }
            }
            Some(value) => value,
            None => Form::Name(name, reading).into(),
        }
    }
}
