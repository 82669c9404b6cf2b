//! The only code that turns a stream into faces, and faces into a total (`docs/dice-algorithm.md`).
//! Rolling, totalling, holding and reading a record back differ only in their [`Source`].

mod formula;
mod kind;
mod thrower;

pub(crate) use self::formula::{constant, kept, throw};
pub(crate) use self::kind::{Outcome, settle};
pub(crate) use self::thrower::Thrower;
use crate::tree::{Group, Node};

/// Where the faces of a roll come from. It may also watch how the roll is decided.
pub(crate) trait Source<'a> {
    /// The next face, which is one of this die's.
    fn face(&mut self, die: &mut Thrower) -> i32;

    /// The next so many faces. The caller takes them all.
    #[inline]
    fn faces(&mut self, die: &mut Thrower, count: u32) -> impl Iterator<Item = i32> {
        (0..count).map(|_| self.face(die))
    }

    fn watch(&mut self, _: Event<'a, '_>) {}
}

impl<F: FnMut(&mut Thrower) -> i32> Source<'_> for F {
    #[inline(always)]
    fn face(&mut self, die: &mut Thrower) -> i32 {
        self(die)
    }
}

/// Something that has just been decided.
pub(crate) enum Event<'a, 'e> {
    /// The kind with this index was thrown, with so many dice.
    Kind { index: usize, count: u32, total: i64 },
    /// The next `let` came to this.
    Let(i64),
    /// A label was reached in this product.
    Term { product: &'a Node, label: &'a str, total: i64 },
    /// An `if` chose this arm.
    Arm(&'a Node),
    /// A member of a group is about to be thrown.
    Member,
    /// The latest members were those of this group, and came to these totals.
    Group(&'a Group, &'e [i64]),
}
