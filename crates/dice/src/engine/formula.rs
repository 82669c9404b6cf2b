//! Works a tree out from left to right, throwing each kind as it is reached.

use alloc::vec::Vec;
use core::mem::replace;

use smallvec::SmallVec;

use super::kind::Pool;
use crate::tree::{Fraction, Kind, Node, Tree, Turn};

/// Throws the kind with this index and gives its total. If it is given a pool, it fills that too.
type ThrowKind<'a> = dyn FnMut(usize, &Kind, Option<&mut Pool>) -> i64 + 'a;

/// The total of a roll. Unless `values` is empty, each node that is reached notes its value there,
/// rounded down.
pub(crate) fn evaluate(tree: Tree, throw_kind: &mut ThrowKind, values: &mut [Option<i64>]) -> i64 {
    const POSTFIX: &str = "operands come before their operator";
    // The newest value is kept apart, and so in registers. The others wait above one placeholder.
    // Nothing takes the results of the `let`s, so they stay at the bottom, in order.
    let (mut newest, mut waiting) = (Fraction::from(0), SmallVec::<[Fraction; 8]>::new());
    let mut pools: Vec<(u16, Pool)> = Vec::new();
    let notes_or_turns = !(values.is_empty() && tree.tables.turns.is_empty());
    let mut next = 0;
    while let Some(entry) = tree.entries.get(next) {
        let id = next;
        next += 1;
        match entry.node {
            Node::Number(number) => waiting.push(replace(&mut newest, i64::from(number).into())),
            Node::Kind(kind) => {
                waiting.push(newest);
                let pool = pool_for(tree, kind, &mut pools);
                newest = throw_kind(kind.into(), tree.kind(kind), pool).into();
            }
            Node::RolledKind(kind) => {
                let pool = pool_for(tree, kind, &mut pools);
                newest = throw_counted(tree, kind, newest.floor(), pool, throw_kind).into();
            }
            Node::Name(name) => {
                waiting.push(newest);
                newest = waiting[1 + usize::from(name)];
            }
            Node::Unary(function) => newest = function.apply(newest),
            Node::Binary(operator) => {
                newest = operator.apply(waiting.pop().expect(POSTFIX), newest)
            }
            Node::List(operator, operands) => {
                for _ in 1..operands {
                    newest = operator.apply(waiting.pop().expect(POSTFIX), newest);
                }
            }
            Node::Label(_) | Node::If => {}
            Node::Query(question) => newest = answer(tree, question, &pools).into(),
        }
        if !notes_or_turns {
            continue;
        }
        if let Some(value) = values.get_mut(id) {
            *value = Some(newest.floor());
        }
        match tree.tables.turns.get(id) {
            None | Some(Turn::Ahead) => {}
            Some(&Turn::Choose { otherwise }) => {
                if replace(&mut newest, waiting.pop().expect(POSTFIX)).floor() == 0 {
                    next = otherwise.into();
                }
            }
            Some(&Turn::Leave { end }) => next = end.into(),
        }
    }
    newest.floor()
}

/// A new pool for a kind, if a question is asked about it.
#[inline(always)]
fn pool_for<'a>(tree: Tree, kind: u16, pools: &'a mut Vec<(u16, Pool)>) -> Option<&'a mut Pool> {
    tree.tables.pools.iter().find(|&&pool| pool == kind)?;
    pools.push((kind, Pool::new()));
    pools.last_mut().map(|(_, pool)| pool)
}

#[inline(never)]
fn throw_counted(
    tree: Tree,
    kind: u16,
    count: i64,
    pool: Option<&mut Pool>,
    throw_kind: &mut ThrowKind,
) -> i64 {
    throw_kind(kind.into(), &tree.kind(kind).with_count(count as u32), pool)
}

#[inline(never)]
fn answer(tree: Tree, question: u16, pools: &[(u16, Pool)]) -> i64 {
    let kind = tree.tables.pools[usize::from(question)];
    let (_, pool) =
        pools.iter().find(|pool| pool.0 == kind).expect("a pool is thrown before it is asked");
    tree.question(question).answer(tree.kind(kind), pool)
}
