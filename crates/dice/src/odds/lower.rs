//! From the checked tree to the values that the odds work on.

mod pools;

use alloc::vec;
use alloc::vec::Vec;

pub(super) use self::pools::guess_range;
use super::meter::{Meter, Metered, choose};
use super::reading::{Ask, Reading};
use super::value::{Form, Value};
use crate::tree::{Kind, Node, Step, Tree};

/// A value of more operations keeps its name, so that values put inside each other stay shallow.
const LARGEST_MOVED: usize = 64;

/// A roll in the form that the odds work on.
pub(super) struct Lowered<'a> {
    /// The value of each name that is thrown by itself. The roll's own names come first.
    pub values: Vec<Option<Value<'a>>>,
    pub total: Value<'a>,
    /// `count_by` adds names that guess a value before it is thrown. For each, this is the condition
    /// that the guess was right.
    pub guesses: Vec<Value<'a>>,
    /// What is read for each of the names that were wanted.
    pub wanted: Vec<Value<'a>>,
}

/// `kinds` stand in for the tree's own.
///
/// A name that is read once and reads no other is only a part of the roll that was written early,
/// so it is put where it is read and has no value here. That is not done to those that are `wanted`.
pub(super) fn lower<'a>(
    tree: &'a Tree,
    kinds: &'a [Kind],
    wanted: &[usize],
    meter: &mut Meter<'_>,
) -> Metered<Lowered<'a>> {
    let mut reads = vec![0; tree.bindings.len()];
    tree.values().for_each(|value| count_reads(value, 1, &mut reads));
    wanted.iter().for_each(|&name| reads[name] += 2);
    let (values, guesses) = (Vec::from_iter(reads.iter().map(|_| None)), Vec::new());
    let homes = pools::homes(tree, &mut reads);
    let mut lowering =
        Lowering { tree, kinds, values, reads, homes, guesses, repeats: false, meter };
    for name in 0..tree.bindings.len() {
        lowering.bind(name)?;
    }
    let total = lowering.value(&tree.root)?;
    let wanted = wanted.iter().map(|&name| lowering.name(name)).collect();
    Ok(Lowered { values: lowering.values, total, guesses: lowering.guesses, wanted })
}

/// A roll that is one pool, and has no names.
pub(super) fn lower_pool<'a>(tree: &'a Tree, meter: &mut Meter<'_>) -> Metered<Value<'a>> {
    let (values, reads, homes, guesses) = Default::default();
    Lowering { tree, kinds: &tree.kinds, values, reads, homes, guesses, repeats: false, meter }
        .pool(&tree.root)
}

/// A name in a member that is repeated counts as read twice.
fn count_reads(node: &Node, each: u32, reads: &mut [u32]) {
    match node {
        &Node::Name(name) => reads[name] += each,
        Node::Group(group) => {
            for (member, times) in group.repeats() {
                count_reads(member, if times > 1 { 2 } else { each }, reads);
            }
        }
        _ => node.operands().for_each(|operand| count_reads(operand, each, reads)),
    }
}

struct Lowering<'a, 'm, 'b> {
    tree: &'a Tree,
    kinds: &'a [Kind],
    values: Vec<Option<Value<'a>>>,
    /// How often each name is read.
    reads: Vec<u32>,
    /// For each name, the name whose value throws it, and its place among the pools of that value.
    homes: Vec<(usize, usize)>,
    guesses: Vec<Value<'a>>,
    /// Whether what is being lowered is in a member that is repeated.
    repeats: bool,
    meter: &'m mut Meter<'b>,
}

impl<'a> Lowering<'a, '_, '_> {
    fn bind(&mut self, name: usize) -> Metered<()> {
        let (binding, (home, _)) = (&self.tree.bindings[name], self.homes[name]);
        let value = match binding.is_asked {
            true => self.pool(&binding.value)?,
            false => self.value(&binding.value)?,
        };
        match &mut self.values[home] {
            Some(earlier) => self.homes[name].1 = earlier.add_pool(value),
            empty => *empty = Some(value),
        }
        Ok(())
    }

    fn value(&mut self, node: &'a Node) -> Metered<Value<'a>> {
        Ok(match node {
            &Node::Number(number) => Form::Number(number).into(),
            &Node::Name(name) => self.name(name),
            &Node::Kind(kind, _) => {
                Value { form: Form::Dice(&self.kinds[kind]), operands: self.operands(node)? }
            }
            Node::Unary(function, inner) => self.value(inner)?.through(*function),
            Node::Chain(first, steps) => {
                steps.iter().try_fold(self.value(first)?, |left, step| match step {
                    Step::Apply(operator, right) => Ok(left.with(*operator, self.value(right)?)),
                    Step::Label(_) => Ok(left),
                })?
            }
            Node::List(operator, _) => {
                let operands = self.operands(node)?.into_iter();
                operands.reduce(|left, right| left.with(*operator, right)).expect("it has operands")
            }
            Node::If(_) => Value { form: Form::If, operands: self.operands(node)? },
            Node::Group(_) => self.pool(node)?,
            Node::Query(question, pool) => self.query(pool, question.into())?,
            Node::CountBy(comparison, operands) => self.count_by(*comparison, operands)?,
            Node::Beats(pools) => self.beats(pools)?,
        })
    }

    fn operands(&mut self, node: &'a Node) -> Metered<Vec<Value<'a>>> {
        node.operands().map(|operand| self.value(operand)).collect()
    }

    /// The total of a name.
    fn name(&mut self, name: usize) -> Value<'a> {
        self.moved(name, false).unwrap_or_else(|| self.read(name, Ask::Total))
    }

    /// Takes the value of a name, if that can be put where it is read. One that reads names is better
    /// thrown early, unless it `is_compared` with something that comes later.
    fn moved(&mut self, name: usize, is_compared: bool) -> Option<Value<'a>> {
        let is_read_once = self.reads[name] == 1;
        let can_move = |value: &mut Value<'_>| {
            (is_compared || !value.has_names()) && value.size() <= LARGEST_MOVED
        };
        self.values[name].take_if(|value| is_read_once && can_move(value) && choose(true))
    }

    /// Reads something of a name that stays where it is.
    fn read(&self, name: usize, ask: Ask) -> Value<'a> {
        let (home, pool) = self.homes[name];
        Form::Name(home, Reading { pool, ask }).into()
    }
}
