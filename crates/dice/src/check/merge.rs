//! Like kinds merge in a roll that only adds (`docs/dice-algorithm.md`, "Merging").

use core::mem::take;

use super::Checker;
use crate::error::Problem;
use crate::limits::{Limit, Limits};
use crate::tree::{Binary, Kind, Node, Tree, Unary};

/// A bit for each kind.
type KindSet = u128;

const _: () = assert!(Limits::EVERYDAY.get(Limit::Kinds) < KindSet::BITS);

fn has(set: KindSet, kind: usize) -> bool {
    set >> kind & 1 == 1
}

#[inline]
fn are_alike(a: &Kind, b: &Kind) -> bool {
    a.sides == b.sides && a.rules == b.rules && a.die == b.die && !a.rules.drops()
}

impl Checker<'_> {
    /// Merges each unlabelled kind into the earliest unlabelled one like it.
    pub(super) fn merge_kinds(&mut self) {
        let (labelled, mut merged) = (labelled_kinds(self.parts.tree()), 0);
        for later in (1..self.parts.kinds.len()).filter(|&later| !has(labelled, later)) {
            let kinds = &mut self.parts.kinds;
            let is_like = |&earlier: &usize| {
                !has(labelled, earlier) && are_alike(&kinds[earlier], &kinds[later])
            };
            let Some(earlier) = (0..later).find(is_like) else { continue };
            kinds[earlier].count += kinds[later].count;
            merged |= 1 << later;
            if kinds[later].rules.unique && self.deferred.is_none() {
                let reason =
                    "this would merge with the same unique dice before it, which is another roll";
                self.deferred =
                    Some(Problem::Unique.at(self.place_of(Node::Kind(later as u16)), reason));
            }
        }
        if merged != 0 {
            let mut indexes = 0..;
            self.parts.kinds.retain(|_| indexes.next().is_some_and(|index| !has(merged, index)));
            // A roll with no labels is plain, and its entries are made afresh from its kinds.
            if !self.parts.tables().labels.is_empty() {
                self.remove_entries(merged);
            }
        }
    }

    /// Takes the entries of some kinds out of a sum, together with the signs that join them to it.
    #[inline(never)]
    fn remove_entries(&mut self, removed: KindSet) {
        let entries = take(&mut self.parts.entries);
        let tables = self.parts.tables().clone();
        let sum = Tree { entries: &entries, kinds: &[], tables: &tables };
        let mut kinds_left = 0;
        // The result for each node is whether anything is left of it.
        let add_what_is_left = |id, are_left: &[bool]| {
            match (sum.node(id), are_left) {
                (Node::Kind(kind), _) if has(removed, kind.into()) => return false,
                (Node::Kind(_), _) => {
                    self.parts.push(Node::Kind(kinds_left));
                    kinds_left += 1;
                }
                (_, [false] | [false, false]) => return false,
                (Node::Binary(Binary::Subtract), [false, true]) => self.add_unary(Unary::Negate),
                (_, [false, true] | [true, false]) => {}
                (Node::Binary(operator), _) => self.add_binary(operator),
                (Node::Unary(function), _) => self.add_unary(function),
                (node, _) => self.parts.push(node),
            }
            true
        };
        sum.fold(sum.root(), add_what_is_left);
    }
}

#[inline]
fn labelled_kinds(tree: Tree) -> KindSet {
    let mut labelled = 0;
    if !tree.tables.labels.is_empty() {
        for label in (0..=tree.root()).filter(|&id| matches!(tree.node(id), Node::Label(_))) {
            for entry in &tree.entries[tree.start(label)..label] {
                if let Node::Kind(kind) = entry.node {
                    labelled |= 1 << kind;
                }
            }
        }
    }
    labelled
}
