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
        // Read backwards, an operator comes just before its right operand. `factor` is what that
        // operand is multiplied by in the total, and the left operand's waits until it is finished.
        let (mut factor, mut waiting) = (1i64, SmallVec::<[i64; 8]>::new());
        let (mut factor_of_kinds, mut constant, mut multiplies) = (None, 0i64, false);
        for (id, entry) in self.entries.iter().enumerate().rev() {
            match entry.node {
                Node::Label(_) => {}
                Node::Unary(Unary::Negate) => factor = factor.wrapping_neg(),
                Node::Binary(Binary::Add) => waiting.push(factor),
                Node::Binary(Binary::Subtract) => {
                    waiting.push(factor);
                    factor = factor.wrapping_neg();
                }
                Node::Binary(Binary::Multiply) => {
                    // The number scales the other operand, and adds nothing of its own.
                    let (left, right) = match self.operands(id).map(|operand| self.node(operand)) {
                        [_, Node::Number(number)] => (factor.wrapping_mul(number.into()), 0),
                        [Node::Number(number), _] => (0, factor.wrapping_mul(number.into())),
                        _ => return None,
                    };
                    waiting.push(left);
                    (factor, multiplies) = (right, true);
                }
                Node::Number(number) => {
                    constant = constant.wrapping_add(factor.wrapping_mul(number.into()));
                    factor = waiting.pop().unwrap_or(1);
                }
                Node::Kind(_) if *factor_of_kinds.get_or_insert(factor) == factor => {
                    factor = waiting.pop().unwrap_or(1);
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
