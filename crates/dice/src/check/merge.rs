//! Like kinds merge in a roll that only adds (`docs/dice-algorithm.md`, "Merging").

use core::mem::replace;

use smallvec::{SmallVec, smallvec};

use super::Checker;
use crate::error::Problem;
use crate::tree::{Binary, Kind, Node, Step, Unary};

/// A flag for each kind.
type Flags = SmallVec<[bool; 16]>;

impl Checker<'_> {
    /// Finds whether the roll only adds. If so, and its bonus is small, merges its like kinds.
    pub(super) fn merge_kinds(&mut self) {
        self.tree.constant = constant(&self.tree.root, 1);
        let Some(bonus) = self.tree.bonus() else { return };
        let kinds = &self.tree.kinds;
        let has_like = |later| kinds[..later].iter().any(|kind| are_alike(kind, &kinds[later]));
        if !self.tree.has_term_labels
            && is_plain(&self.tree.root)
            && !(1..kinds.len()).any(has_like)
        {
            return;
        }
        let merged = self.merge_into_earliest();
        let root = replace(&mut self.tree.root, Node::Number(0));
        self.tree.root = if self.tree.has_term_labels {
            without(root, &merged).expect("the first kind is never merged away")
        } else {
            plain(self.tree.kinds.len(), bonus)
        };
    }

    /// Merges each unlabelled kind into the earliest unlabelled one like it, and says which are gone.
    fn merge_into_earliest(&mut self) -> Flags {
        let mut labelled: Flags = smallvec![false; self.tree.kinds.len()];
        let mut merged = labelled.clone();
        if self.tree.has_term_labels {
            mark_labelled(&self.tree.root, false, &mut labelled);
        }
        let kinds = &mut self.tree.kinds;
        for later in (1..kinds.len()).filter(|&later| !labelled[later]) {
            let is_like =
                |&early: &usize| !labelled[early] && are_alike(&kinds[early], &kinds[later]);
            let Some(earlier) = (0..later).find(is_like) else { continue };
            kinds[earlier].count += kinds[later].count;
            merged[later] = true;
        }
        if let Some(&(_, span)) = self.unique.iter().find(|&&(kind, _)| merged[kind]) {
            let reason =
                "this would merge with the same unique dice before it, which is another roll";
            self.deferred.get_or_insert(Problem::Unique.at(span, reason));
        }
        let mut is_merged = merged.iter();
        kinds.retain(|_| is_merged.next() == Some(&false));
        merged
    }
}

/// What the numbers of a value come to, if it has this `sign` in a roll that only adds its kinds.
fn constant(node: &Node, sign: i64) -> Option<i64> {
    match node {
        Node::Number(number) => Some(sign * number),
        Node::Kind(_, None) if sign > 0 => Some(0),
        Node::Unary(Unary::Negate, operand) => constant(operand, -sign),
        Node::Chain(first, steps) => {
            let term = |step: &Step<_, _>| match step {
                Step::Apply(Binary::Add, right) => constant(right, sign),
                Step::Apply(Binary::Subtract, right) => constant(right, -sign),
                Step::Apply(..) => None,
                Step::Label(_) => Some(0),
            };
            Some(constant(first, sign)? + steps.iter().map(term).sum::<Option<i64>>()?)
        }
        _ => None,
    }
}

fn are_alike(a: &Kind, b: &Kind) -> bool {
    a.sides == b.sides && a.rules == b.rules && a.die == b.die && !a.rules.drops()
}

fn mark_labelled(node: &Node, is_under_label: bool, labelled: &mut Flags) {
    if let Node::Kind(kind, _) = *node {
        labelled[kind] = is_under_label;
    }
    for operand in node.operands() {
        mark_labelled(operand, is_under_label || node.is_labelled(), labelled);
    }
}

/// So many kinds added up, and then any bonus.
fn plain(kinds: usize, bonus: i32) -> Node {
    let sign = if bonus < 0 { Binary::Subtract } else { Binary::Add };
    let bonus = (bonus != 0).then(|| Step::Apply(sign, Node::Number(bonus.abs().into())));
    let later_kinds = (1..kinds).map(|kind| Step::Apply(Binary::Add, Node::Kind(kind, None)));
    later_kinds.chain(bonus).fold(Node::Kind(0, None), Node::then)
}

/// Whether a sum is as [`plain`] would make it already.
fn is_plain(sum: &Node) -> bool {
    let mut terms = sum.operands().skip_while(|term| matches!(term, Node::Kind(..)));
    match sum {
        Node::Chain(..) => {
            matches!([terms.next(), terms.next()], [None | Some(Node::Number(1..)), None])
        }
        _ => matches!(sum, Node::Kind(..)),
    }
}

/// What is left of a sum without the merged kinds, and without the signs that joined them to it.
fn without(node: Node, merged: &[bool]) -> Option<Node> {
    match node {
        Node::Kind(kind, _) => {
            let index = merged[..kind].iter().filter(|&&is_merged| !is_merged).count();
            (!merged[kind]).then_some(Node::Kind(index, None))
        }
        Node::Unary(function, operand) => Some(without(*operand, merged)?.through(function)),
        Node::Chain(first, steps) => {
            steps.into_iter().fold(without(*first, merged), |left, step| {
                let Step::Apply(sign, right) = step else { return Some(left?.then(step)) };
                match (left, without(right, merged)) {
                    (Some(left), Some(right)) => Some(left.then(Step::Apply(sign, right))),
                    (None, Some(right)) if sign == Binary::Subtract => {
                        Some(right.through(Unary::Negate))
                    }
                    (left, right) => left.or(right),
                }
            })
        }
        _ => Some(node),
    }
}
