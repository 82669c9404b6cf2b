//! Rolls that only add, and the merging of their kinds (Korokoro's dice behaviour, 5 and 6).

use smallvec::SmallVec;

use super::{Draft, push_binary, push_unary};
use crate::Problem;
use crate::formula::{Binary, Node, Nodes, Step, Unary, fold};

/// What the numbers net to, if the tree has only `+` and `-` and every kind ends up positive.
#[inline]
pub(super) fn constant(nodes: &[Node]) -> Option<i64> {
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
        let is_labelled = self.labelled_kinds();
        let kinds = &mut self.kinds[..];
        let mut is_merged = SmallVec::<[bool; 16]>::from_elem(false, kinds.len());
        for later in (1..kinds.len()).filter(|&later| !is_labelled[later]) {
            let is_like = |&earlier: &usize| {
                !is_labelled[earlier] && kinds[earlier].merges_with(&kinds[later])
            };
            let Some(earlier) = (0..later).find(is_like) else { continue };
            kinds[earlier].count += kinds[later].count;
            is_merged[later] = true;
            if kinds[later].rules.unique {
                let reason =
                    "this would merge with the same unique dice before it, which is another roll";
                self.deferred
                    .get_or_insert_with(|| Problem::Unique.at(self.kind_spans[later], reason));
            }
        }
        if is_merged.contains(&true) {
            self.nodes = without_kinds(&self.nodes, &is_merged);
            let mut flags = is_merged.iter();
            self.kinds.retain(|_| flags.next() == Some(&false));
        }
    }

    fn labelled_kinds(&self) -> SmallVec<[bool; 16]> {
        let mut is_labelled = SmallVec::from_elem(false, self.kinds.len());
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
                    is_labelled[first..seen].fill(true);
                    first
                }
            });
        }
        is_labelled
    }
}

/// A sum with some of its kinds taken out.
fn without_kinds(sum: &[Node], is_removed: &[bool]) -> Nodes {
    let mut nodes = Nodes::new();
    let mut kinds = 0;
    // Each node gives where what is left of it starts, if anything is.
    fold(sum, |step: Step<Option<usize>>| {
        let here = Some(nodes.len());
        match step {
            Step::Kind(index) if is_removed[index] => None,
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
