//! Works a tree out from left to right, throwing each kind as it is reached.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::kind::Pool;
use crate::tree::{Fraction, Kind, Node, NodeId, Tree};

/// Throws the kind with this index and gives its total. If it is given a pool, it fills that too.
type ThrowKind<'a> = dyn FnMut(usize, &Kind, Option<&mut Pool>) -> i64 + 'a;

/// The value of each node, rounded down, or `None` in an arm that was not taken.
type NodeValues = [Option<i64>];

/// The total of a roll. If there are `values`, each node's own is noted there.
pub(crate) fn evaluate(
    tree: Tree,
    throw_kind: &mut ThrowKind,
    values: Option<&mut NodeValues>,
) -> i64 {
    let mut evaluation = Evaluation { tree, throw_kind, values, named: Vec::new() };
    for binding in &tree.tables.bindings {
        let mut pool = Pool::new();
        let total = if binding.is_queried {
            evaluation.pool(binding.value, &mut pool)
        } else {
            evaluation.value(binding.value).floor()
        };
        evaluation.named.push((total, pool));
    }
    evaluation.value(tree.root()).floor()
}

struct Evaluation<'a, 'b> {
    tree: Tree<'a>,
    throw_kind: &'a mut ThrowKind<'b>,
    values: Option<&'a mut NodeValues>,
    /// The result of each `let` so far, with its dice if a query looks at them.
    named: Vec<(i64, Pool)>,
}

impl Evaluation<'_, '_> {
    fn value(&mut self, mut id: NodeId) -> Fraction {
        // A long sum is a tree that leans far to the left, so left operands are reached by a loop.
        let tree = self.tree;
        let mut waiting = SmallVec::<[u16; 8]>::new();
        let mut value = loop {
            let whole = match tree.node(id) {
                Node::Number(number) => number.into(),
                Node::Kind(kind) => (self.throw_kind)(kind.into(), tree.kind(kind), None),
                Node::Name(name) => self.named[usize::from(name)].0,
                Node::RolledKind(_) | Node::Query(_) | Node::If | Node::List(..) => {
                    break self.value_of_call(id);
                }
                Node::Unary(_) | Node::Label(_) => {
                    waiting.push(id as u16);
                    id -= 1;
                    continue;
                }
                Node::Binary(_) => {
                    waiting.push(id as u16);
                    id = tree.start(id - 1) - 1;
                    continue;
                }
            };
            break whole.into();
        };
        self.note(id, value);
        for id in waiting.iter().rev().map(|&id| usize::from(id)) {
            if let Node::Binary(operator) = tree.node(id) {
                value = operator.apply(value, self.value(id - 1));
            } else if let Node::Unary(function) = tree.node(id) {
                value = function.apply(value);
            }
            self.note(id, value);
        }
        value
    }

    /// The value of a node whose operands stand in brackets of its own.
    #[inline(never)]
    fn value_of_call(&mut self, id: NodeId) -> Fraction {
        let tree = self.tree;
        match tree.node(id) {
            Node::If => {
                let [condition, then, otherwise] = tree.operands(id);
                let holds = self.value(condition).floor() == 1;
                self.value(if holds { then } else { otherwise })
            }
            Node::List(operator, _) => {
                let values = tree.operand_list(id).into_iter().map(|operand| self.value(operand));
                values
                    .reduce(|left, right| operator.apply(left, right))
                    .expect("a list has operands")
            }
            Node::Query(question) => {
                let kind = tree.kind(tree.pool(id - 1).expect("a query has a pool"));
                let mut thrown = Pool::new();
                let pool = if let Node::Name(name) = tree.node(id - 1) {
                    &self.named[usize::from(name)].1
                } else {
                    self.pool(id - 1, &mut thrown);
                    &thrown
                };
                tree.question(question).answer(kind, pool).into()
            }
            Node::RolledKind(kind) => self.rolled_kind(id, kind, None).into(),
            Node::Kind(_)
            | Node::Number(_)
            | Node::Name(_)
            | Node::Unary(_)
            | Node::Binary(_)
            | Node::Label(_) => unreachable!("these are not calls"),
        }
    }

    fn rolled_kind(&mut self, id: NodeId, kind: u16, pool: Option<&mut Pool>) -> i64 {
        let count = self.value(id - 1).floor() as u32;
        (self.throw_kind)(kind.into(), &self.tree.kind(kind).with_count(count), pool)
    }

    /// Throws a node that is a kind, keeps its dice in `pool`, and gives its total.
    fn pool(&mut self, id: NodeId, pool: &mut Pool) -> i64 {
        let index = self.tree.pool(id).expect("only a kind is a pool");
        let kind = self.tree.kind(index);
        let total = match kind.rolled {
            Some(_) => self.rolled_kind(id, index, Some(pool)),
            None => (self.throw_kind)(index.into(), kind, Some(pool)),
        };
        self.note(id, total.into());
        total
    }

    #[inline]
    fn note(&mut self, id: NodeId, value: Fraction) {
        if let Some(values) = &mut self.values {
            values[id] = Some(value.floor());
        }
    }
}
