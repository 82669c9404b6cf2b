//! Rolls that only add, and the merging of their kinds (Korokoro's dice behaviour, 5 and 6).

use smallvec::SmallVec;

use super::{Draft, push_binary, push_unary};

use crate::formula::{Binary, Node, Nodes, Step, Unary, fold};
use crate::{Limit, Limits, Problem};

/// A bit for each kind.
type KindSet = u128;

const _: () = assert!(Limits::EVERYDAY.get(Limit::Kinds) < KindSet::BITS);

fn has(set: KindSet, kind: usize) -> bool {
    set >> kind & 1 == 1
}

/// What the numbers net to, if the tree has only `+` and `-` and every kind ends up positive.
#[inline]
pub(super) fn constant(nodes: &[Node]) -> Option<i64> {
    if let [Node::Kind(_)] = nodes {
        return Some(0);
    }
    // Backwards, an operator comes before its right operand, and its left one waits for its sign.
    let mut waiting_signs = SmallVec::<[i8; 16]>::new();
    let (mut sign, mut constant) = (1, 0);
    for node in nodes.iter().rev() {
        match *node {
            Node::Binary { operator: operator @ (Binary::Add | Binary::Subtract), .. } => {
                waiting_signs.push(sign);
                sign = if operator == Binary::Add { sign } else { -sign };
                continue;
            }
            Node::Unary(Unary::Negate) => {
                sign = -sign;
                continue;
            }
            Node::Label(_) => continue,
            Node::Kind(_) if sign > 0 => {}
            Node::Number(number) => constant += i64::from(sign) * i64::from(number),
            _ => return None,
        }
        sign = waiting_signs.pop().unwrap_or(1);
    }
    Some(constant)
}

impl Draft<'_> {
    /// Merges each unlabelled kind into the earliest unlabelled one like it.
    pub(super) fn merge_kinds(&mut self) {
        let (labelled, mut merged) = (self.labelled_kinds(), 0);
        for later in (1..self.kinds.len()).filter(|&later| !has(labelled, later)) {
            let is_like = |&earlier: &usize| {
                !has(labelled, earlier) && self.kinds[earlier].merges_with(&self.kinds[later])
            };
            let Some(earlier) = (0..later).find(is_like) else { continue };
            self.kinds[earlier].count += self.kinds[later].count;
            merged |= 1 << later;
            if self.kinds[later].rules.unique && self.deferred.is_none() {
                let reason =
                    "this would merge with the same unique dice before it, which is another roll";
                self.deferred =
                    Some(Problem::Unique.at(self.place_of(Node::Kind(later as u32)), reason));
            }
        }
        if merged != 0 {
            self.nodes = without_kinds(&self.nodes, merged);
            let mut indexes = 0..;
            self.kinds.retain(|_| indexes.next().is_some_and(|index| !has(merged, index)));
        }
    }

    fn labelled_kinds(&self) -> KindSet {
        let mut labelled = 0;
        if !self.labels.is_empty() {
            let mut seen = 0;
            // Each node gives the first kind that could lie under it.
            fold(&self.nodes, |step| match step {
                Step::Kind(index) => {
                    seen = index + 1;
                    index
                }
                Step::Number(_) => seen,
                Step::Unary(_, first) | Step::Binary { left: first, .. } => first,
                Step::Label(_, first) => {
                    labelled |= (1 << seen) - (1 << first);
                    first
                }
            });
        }
        labelled
    }
}

/// A sum with some of its kinds taken out.
fn without_kinds(sum: &[Node], removed: KindSet) -> Nodes {
    let mut nodes = Nodes::new();
    let mut kinds = 0;
    // Each node gives where what is left of it starts, if anything is.
    fold(sum, |step: Step<Option<usize>>| {
        let here = Some(nodes.len());
        match step {
            Step::Kind(index) if has(removed, index) => None,
            Step::Kind(_) => {
                nodes.push(Node::Kind(kinds));
                kinds += 1;
                here
            }
            Step::Number(number) => {
                nodes.push(Node::Number(number));
                here
            }
            Step::Label(index, start) => start.inspect(|_| nodes.push(Node::Label(index as u32))),
            Step::Unary(function, start) => start.inspect(|_| push_unary(&mut nodes, function)),
            Step::Binary { operator, left, right, .. } => {
                match (left, right, operator) {
                    (Some(_), Some(right), _) => push_binary(&mut nodes, operator, false, right),
                    (None, Some(_), Binary::Subtract) => push_unary(&mut nodes, Unary::Negate),
                    _ => {}
                }
                left.or(right)
            }
        }
    });
    nodes
}
