//! The brackets that keep a count of successes from looking like a comparison.

use alloc::vec::Vec;

use super::formula::{brackets_first, brackets_last};
use crate::tree::{Kind, Node, NodeId, Rules, Tree, Unary};

/// How a roll is written. It makes no difference to the roll itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `(1d20>=15)+5`, which the everyday notation reads back.
    Everyday,
    /// `1d20>=15+5`, as Korokoro and release 0.1.0 write it.
    Korokoro,
}

/// Whether a bare test that ends a kind could be taken for a comparison of totals. The kind has this
/// `place` among several terms, of which so many are `counts` of successes.
pub(crate) fn looks_like_comparison(place: usize, counts: usize, is_one_die: bool) -> bool {
    // Comparisons do not chain, and several dice that open a sum are plainly a pool with a bonus.
    counts == 1 && (place > 0 || is_one_die)
}

/// The kinds that the everyday spelling puts in brackets.
pub(super) fn guarded(tree: Tree) -> Vec<NodeId> {
    if tree.kinds.iter().all(|kind| kind.success().is_none()) {
        return Vec::new();
    }
    let (mut guarded, mut waiting) = (Vec::new(), Vec::from([tree.root()]));
    waiting.extend(tree.tables.bindings.iter().map(|binding| binding.value));
    while let Some(value) = waiting.pop() {
        let (mut terms, mut rest) = (Vec::new(), Vec::from([(value, false)]));
        while let Some((id, is_bracketed)) = rest.pop() {
            match tree.node(id) {
                _ if is_bracketed => {
                    terms.push(None);
                    waiting.push(id);
                }
                Node::Binary(operator) if !operator.is_condition() => rest.extend([
                    (id - 1, brackets_last(tree, id)),
                    (tree.first_operand(id), brackets_first(tree, id)),
                ]),
                Node::Unary(Unary::Negate) => rest.push((id - 1, brackets_last(tree, id))),
                Node::Label(_) => rest.push((id - 1, brackets_first(tree, id))),
                node => {
                    waiting.extend(tree.operand_list(id));
                    terms.push(match node {
                        Node::Kind(kind) | Node::RolledKind(kind) => Some((id, tree.kind(kind))),
                        _ => None,
                    });
                }
            }
        }
        let kinds = terms.iter().enumerate().filter_map(|(place, term)| Some((place, (*term)?)));
        let mut counts = kinds.filter(|(_, (_, kind))| kind.success().is_some());
        if let Some((place, (id, kind))) = counts.next()
            && terms.len() > 1
            && ends_in_test(kind)
            && looks_like_comparison(
                place,
                1 + counts.count(),
                kind.counts() == (1..=1) && kind.rolled.is_none(),
            )
        {
            guarded.push(id);
        }
    }
    guarded
}

/// A bare test is written first, so it ends a kind only if there is no other modifier.
fn ends_in_test(kind: &Kind) -> bool {
    Rules { success: None, ..kind.rules } == Rules::NONE && kind.keep() == crate::tree::Keep::All
}
