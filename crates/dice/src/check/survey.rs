//! What is noted of each node as it is added, which spares most formulas further walks of the tree.

use super::estimate::LARGEST_TOTAL;
use crate::tree::{Binary, Entry, MOST_EXTRA_DICE, Node, Parts};

/// Nodes that are later merged or worked out stay noted, so this can only err on the high side.
#[derive(Default)]
pub(super) struct Survey {
    /// The sum of the sizes of the dice, the numbers and the names.
    sizes: u64,
    products: u32,
    /// Divisions, other than those by a number that are rounded at once.
    other_divisions: u32,
    pub has_if: bool,
}

impl Survey {
    /// Notes a node that is about to be added to `parts`.
    #[inline(always)]
    pub fn note(&mut self, node: Node, parts: &Parts) {
        match node {
            Node::Number(number) => self.add_size(number.unsigned_abs().into()),
            Node::Kind(kind) | Node::RolledKind(kind) => {
                self.add_size(parts.kinds[usize::from(kind)].magnitude_bound());
            }
            Node::Name(name) => {
                let (low, high) = parts.tree().binding(name).bounds.ends();
                self.add_size(low.unsigned_abs().max(high.unsigned_abs()));
            }
            // An answer is the amount of a die, or a number of throws.
            Node::Query(question) => {
                let pool = parts.tree().kind(parts.tables().pools[usize::from(question)]);
                let throws = pool.count * (1 + MOST_EXTRA_DICE);
                self.add_size(pool.magnitude_bound() + u64::from(throws));
            }
            Node::Binary(Binary::Multiply) => self.products += 1,
            Node::Binary(Binary::Divide) => self.other_divisions += 1,
            Node::Unary(function)
                if function.rounds() && ends_in_division_by_number(&parts.entries) =>
            {
                self.other_divisions -= 1;
            }
            Node::If => self.has_if = true,
            Node::Binary(_) | Node::Unary(_) | Node::List(..) | Node::Label(_) => {}
        }
    }

    /// Each size counts for one more, since a comparison of zeros can be worth 1.
    #[inline(always)]
    fn add_size(&mut self, size: u64) {
        self.sizes = self.sizes.saturating_add(size + 1);
    }

    /// Whether the formula is sure to pass the everyday estimate. With no product, no value exceeds
    /// the sum of the sizes. Each product can multiply that bound by the same sum once more.
    #[inline]
    pub fn is_plainly_small(&self) -> bool {
        self.other_divisions == 0
            && (self.sizes.ilog2() + 1) * (self.products + 1) <= LARGEST_TOTAL.ilog2()
    }
}

fn ends_in_division_by_number(entries: &[Entry]) -> bool {
    let [.., divisor, last] = entries else { return false };
    matches!((divisor.node, last.node), (Node::Number(n), Node::Binary(Binary::Divide)) if n != 0)
}
