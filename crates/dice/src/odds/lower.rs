//! From the checked tree to the values that the odds work on.

use alloc::vec;
use alloc::vec::Vec;

use super::meter::choose;
use super::value::{Form, Reading, Value};
use crate::tree::{Kind, Node, Step, Tree};

/// A value of more operations keeps its name, so that values put inside each other stay shallow.
const LARGEST_MOVED: usize = 64;

/// The values of a roll's names, and its total. `kinds` stand in for the tree's own.
///
/// A name that is read once and reads no other is only a part of the roll that was written early,
/// so it is put where it is read and has no value here. That is not done to those that are `wanted`.
pub(super) fn lower<'a>(
    tree: &'a Tree,
    kinds: &'a [Kind],
    wanted: &[usize],
) -> (Vec<Option<Value<'a>>>, Value<'a>) {
    let mut lowering = Lowering { kinds, values: Vec::new(), reads: vec![0; tree.bindings.len()] };
    tree.visit(|node| {
        if let Node::Name(name) = *node {
            lowering.reads[name] += 1;
        }
    });
    wanted.iter().for_each(|&name| lowering.reads[name] += 1);
    for binding in &tree.bindings {
        let value = lowering.value(&binding.value, None);
        lowering.values.push(Some(value));
    }
    let total = lowering.value(&tree.root, None);
    (lowering.values, total)
}

struct Lowering<'a> {
    kinds: &'a [Kind],
    values: Vec<Option<Value<'a>>>,
    /// How often each name is read.
    reads: Vec<u32>,
}

impl<'a> Lowering<'a> {
    fn value(&mut self, node: &'a Node, reading: Reading<'a>) -> Value<'a> {
        let kinds = self.kinds;
        let mut operand = |node| self.value(node, None);
        match node {
            &Node::Number(number) => Form::Number(number).into(),
            &Node::Kind(kind, _) => {
                let operands = node.operands().map(operand).collect();
                Value { form: Form::Dice(&kinds[kind], reading), operands }
            }
            Node::Unary(function, inner) => operand(inner).through(*function),
            Node::Chain(first, steps) => {
                steps.iter().fold(operand(first), |left, step| match step {
                    Step::Apply(operator, right) => left.with(*operator, operand(right)),
                    Step::Label(_) => left,
                })
            }
            Node::List(operator, list) => {
                let operands = list.iter().map(operand);
                operands.reduce(|left, right| left.with(*operator, right)).expect("it has operands")
            }
            Node::If(_) => {
                Value { form: Form::If, operands: node.operands().map(operand).collect() }
            }
            Node::Query(question, pool) => self.value(pool, Some(question)),
            &Node::Name(name) => self.name(name, reading),
        }
    }

    fn name(&mut self, name: usize, reading: Reading<'a>) -> Value<'a> {
        let is_read_once = self.reads[name] == 1;
        let can_move = |value: &mut Value<'_>| !value.has_names() && value.size() <= LARGEST_MOVED;
        match self.values[name].take_if(|value| is_read_once && can_move(value) && choose(true)) {
            Some(Value { form: Form::Dice(kind, None), operands }) => {
                Value { form: Form::Dice(kind, reading), operands }
            }
            Some(value) => value,
            None => Form::Name(name, reading).into(),
        }
    }
}
