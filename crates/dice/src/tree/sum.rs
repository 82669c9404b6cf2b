//! Rolls that add up their kinds. Most do, and their totals need no walk of the tree.

use smallvec::SmallVec;

use super::operator::{Binary, Unary};
use super::{Entry, Node, Tree};

/// A plain roll's bonus stays within this in both notations. Past it the roll is a formula, whose
/// kinds never merge, so a wider bonus would change the dice of rolls that strict reads.
pub(crate) const LARGEST_BONUS: u64 = 99;

/// A roll whose total is `factor` times the sum of its kinds, plus `constant`. For `(2d6+3)*2` these
/// are 2 and 6.
///
/// The arithmetic wraps around. A checked roll's total fits 64 bits, so it still comes out exactly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sum {
    pub factor: i64,
    pub constant: i64,
    /// Whether the roll has no `*`, and every kind has a plus sign.
    pub only_adds: bool,
}

impl Sum {
    #[inline(always)]
    pub fn with_bonus(bonus: i64) -> Self {
        Self { factor: 1, constant: bonus, only_adds: true }
    }

    #[inline(always)]
    pub fn total(self, sum_of_kinds: i64) -> i64 {
        sum_of_kinds.wrapping_mul(self.factor).wrapping_add(self.constant)
    }

    /// The bonus of a roll that only adds, if it is small enough for a plain roll.
    #[inline(always)]
    pub fn bonus(self) -> Option<i32> {
        let is_bonus = self.only_adds && self.constant.unsigned_abs() <= LARGEST_BONUS;
        is_bonus.then_some(self.constant as i32)
    }
}

impl Tree<'_> {
    /// The roll as a sum, if it is one. Labels make no difference.
    #[inline]
    pub fn sum(self) -> Option<Sum> {
        match self.entries {
            [Entry { node: Node::Kind(_), .. }] => return Some(Sum::with_bonus(0)),
            _ if !self.tables.bindings.is_empty() => return None,
            _ => {}
        }
        // What each node is multiplied by in the total. Read backwards, a node comes before its
        // operands, and passes its factor on to them.
        let mut factors = SmallVec::<[i64; 8]>::from_elem(1, self.entries.len());
        let factors = &mut factors[..self.entries.len()];
        let (mut factor_of_kinds, mut constant, mut multiplies) = (None, 0i64, false);
        for id in (0..self.entries.len()).rev() {
            let factor = factors[id];
            let times = |number: i32| factor.wrapping_mul(number.into());
            match self.entries[id].node {
                Node::Number(number) => constant = constant.wrapping_add(times(number)),
                Node::Kind(_) if *factor_of_kinds.get_or_insert(factor) == factor => {}
                Node::Label(_) => factors[id - 1] = factor,
                Node::Unary(Unary::Negate) => factors[id - 1] = times(-1),
                Node::Binary(operator) => {
                    let (left, right) = (self.start(id - 1) - 1, id - 1);
                    multiplies |= matches!(operator, Binary::Multiply);
                    (factors[left], factors[right]) =
                        match (self.node(left), operator, self.node(right)) {
                            (_, Binary::Add, _) => (factor, factor),
                            (_, Binary::Subtract, _) => (factor, times(-1)),
                            // The number scales the other operand, and adds nothing of its own.
                            (_, Binary::Multiply, Node::Number(number)) => (times(number), 0),
                            (Node::Number(number), Binary::Multiply, _) => (0, times(number)),
                            _ => return None,
                        };
                }
                _ => return None,
            }
        }
        factor_of_kinds.map(|factor| Sum {
            factor,
            constant,
            only_adds: factor == 1 && !multiplies,
        })
    }
}
