//! Works a tree out from left to right, throwing each kind as it is reached.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::kind::{Pool, throw_kind};
use super::{Event, Source};
use crate::tree::{Fraction, Kind, Node, Step, Tree};

/// Throws a roll, and gives its total.
#[inline]
pub(crate) fn throw<'a>(tree: &'a Tree, source: &mut impl Source<'a>) -> i64 {
    match tree.constant {
        // Most rolls only add, and then the shape of their sum makes no difference.
        Some(constant) if !tree.has_term_labels => {
            let kinds = tree.kinds.iter().enumerate();
            kinds.fold(constant, |sum, (index, kind)| sum + throw_kind(index, kind, None, source))
        }
        _ => work_out(tree, source),
    }
}

fn work_out<'a>(tree: &'a Tree, source: &mut impl Source<'a>) -> i64 {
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
        let pool = self.tree.pools.contains(&index).then(|| {
            self.pools.push((index, Pool::new()));
            self.pools.last_mut().map(|(_, pool)| pool)
        });
        throw_kind(index, kind, pool.flatten(), self.source)
    }
}
