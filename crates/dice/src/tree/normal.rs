//! The normal form, by which rolls are compared.
//!
//! A tree keeps the shape that was typed, because Korokoro's written form shows it. But the written
//! form does not always read back as that shape: `a+(b+c)` loses its brackets, and `0-5` becomes the
//! number −5. Both shapes have the same normal form.

use alloc::vec::Vec;

use super::operator::{Binary, Unary};
use super::{Entry, Node};

/// The normal form, or `None` if the entries are in it already.
#[inline]
pub(super) fn normalise(entries: &[Entry]) -> Option<Vec<Entry>> {
    let changes = |pair: &[Entry]| match (&pair[0].node, &pair[1].node) {
        (Node::Number(_), Node::Unary(Unary::Negate)) => true,
        (right @ Node::Binary(_), Node::Binary(operator)) => joins(*operator, *right),
        _ => false,
    };
    entries.windows(2).any(changes).then(|| rebuilt(entries))
}

#[inline(never)]
fn rebuilt(entries: &[Entry]) -> Vec<Entry> {
    let mut normal = Vec::with_capacity(entries.len());
    entries.iter().for_each(|entry| push(&mut normal, entry.node));
    normal
}

/// Whether `a operator (right)` is written with no brackets.
#[inline]
fn joins(operator: Binary, right: Node) -> bool {
    matches!(right, Node::Binary(inner) if inner.precedence() == operator.precedence())
        && operator.regroups()
}

/// Adds a node whose operands are in normal form.
fn push(normal: &mut Vec<Entry>, node: Node) {
    let end = normal.len();
    let before = |normal: &[Entry], id: usize| id - usize::from(normal[id].size);
    match (normal.last().map(|last| last.node), node) {
        (Some(Node::Number(number)), Node::Unary(Unary::Negate)) => {
            normal[end - 1].node = Node::Number(-number);
        }
        (_, Node::Binary(Binary::Subtract))
            if normal[before(normal, end - 1)].node == Node::Number(0) =>
        {
            normal.remove(before(normal, end - 1));
            push(normal, Node::Unary(Unary::Negate));
        }
        (_, Node::Binary(operator)) => {
            // The left operand becomes the first of the chain on the right, if that is one.
            let growth = normal[before(normal, end - 1)].size + 1;
            let mut first = end - 1;
            while joins(operator, normal[first].node) {
                normal[first].size += growth;
                first = before(normal, first - 1);
            }
            normal.insert(first + 1, Entry { node, size: normal[first].size + growth });
        }
        _ => normal.push(Entry::after(normal, node)),
    }
}
