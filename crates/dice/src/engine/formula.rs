//! Works a tree out from left to right, throwing each kind as it is reached.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::kind::{self, Pool};
use super::{Event, Source};
use crate::tree::{Fraction, Kind, Node, Step, Tree};

/// Throws a roll, and gives its total.
pub(crate) fn throw<'a>(tree: &'a Tree, source: &mut impl Source<'a>) -> i64 {
    let mut throwing = Throwing { tree, source, names: SmallVec::new(), pools: Vec::new() };
    for binding in &tree.bindings {
        let result = throwing.value(&binding.value).floor();
        throwing.source.watch(Event::Let(result));
        throwing.names.push(result);
    }
    throwing.value(&tree.root).floor()
}

struct Throwing<'a, 's, S> {
    tree: &'a Tree,
    source: &'s mut S,
    /// The results of the `let`s so far.
    names: SmallVec<[i64; 4]>,
    /// The kept dice of each kind so far that a question is asked about.
    pools: Vec<(usize, Pool)>,
}

impl<'a, S: Source<'a>> Throwing<'a, '_, S> {
    fn value(&mut self, node: &'a Node) -> Fraction {
        match node {
            &Node::Number(number) => number.into(),
            &Node::Name(name) => self.names[name].into(),
            &Node::Kind(index, None) => self.kind(index, &self.tree.kinds[index]).into(),
            &Node::Kind(index, Some(ref count)) => {
                let count = self.value(count).floor() as u32;
                self.kind(index, &self.tree.kinds[index].with_count(count)).into()
            }
            Node::Unary(function, operand) => function.apply(self.value(operand)),
            Node::Chain(first, steps) => {
                let mut value = self.value(first);
                for step in steps {
                    match step {
                        Step::Apply(operator, right) => {
                            value = operator.apply(value, self.value(right));
                        }
                        Step::Label(label) => {
                            let total = value.floor();
                            self.source.watch(Event::Term { product: node, label, total });
                        }
                    }
                }
                value
            }
            Node::List(operator, operands) => {
                let first = self.value(&operands[0]);
                operands[1..]
                    .iter()
                    .fold(first, |left, right| operator.apply(left, self.value(right)))
            }
            Node::If(operands) => {
                let [condition, then, otherwise] = &**operands;
                let arm = if self.value(condition).floor() == 0 { otherwise } else { then };
                self.source.watch(Event::Arm(arm));
                self.value(arm)
            }
            Node::Query(question, pool) => {
                self.value(pool);
                let thrown =
                    self.pools.iter().find(|(kind, _)| Some(*kind) == self.tree.pool(pool));
                let (kind, dice) = thrown.expect("a pool is thrown before it is asked about");
                question.answer(&self.tree.kinds[*kind], dice).into()
            }
        }
    }

    fn kind(&mut self, index: usize, kind: &Kind) -> i64 {
        let is_asked_about = self.tree.pools.contains(&index);
        let total = if kind::adds_its_faces(kind) && !is_asked_about {
            kind::sum_of_faces(kind, self.source)
        } else {
            let pool = kind::kept_dice(kind, self.source);
            let total = kind::total(kind, &pool);
            if is_asked_about {
                self.pools.push((index, pool));
            }
            total
        };
        self.source.watch(Event::Kind { index, count: kind.count, total });
        total
    }
}
