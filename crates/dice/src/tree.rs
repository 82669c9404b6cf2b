//! What every roll becomes once it is checked, be it a plain one, a formula or a rule.
//!
//! Nothing here knows which notation was read, or within which limits.

mod bounds;
mod deck;
mod fraction;
mod group;
mod kind;
mod node;
mod normal;
mod operator;
mod pool;
mod question;
mod rules;
mod side;
mod step;
mod test;
mod value_set;

use alloc::string::String;
use alloc::vec::Vec;
use core::hash::Hash;

use smallvec::SmallVec;

pub(crate) use self::bounds::Interval;
pub(crate) use self::deck::Deck;
pub(crate) use self::fraction::Fraction;
pub(crate) use self::group::Group;
pub(crate) use self::kind::{Die, End, RolledCount};
pub use self::kind::{Keep, Kind};
pub(crate) use self::node::{Node, NodeStep};
pub(crate) use self::operator::Precedence;
pub use self::operator::{Binary, Comparison, Unary};
pub(crate) use self::pool::{Pool, Shown, beats};
pub use self::question::Question;
#[cfg(feature = "serde")]
pub(crate) use self::rules::MOST_REROLLS;
pub use self::rules::{Explode, Sort};
pub(crate) use self::rules::{MOST_EXTRA_DICE, Rules, meets};
pub use self::side::Side;
pub(crate) use self::side::symbols;
pub(crate) use self::step::Step;
pub use self::test::Test;
pub(crate) use self::value_set::ValueSet;

/// A plain roll's bonus stays within this in both notations. Past it the roll is a formula, whose
/// kinds never merge, so a wider bonus would change the dice of rolls that strict reads.
pub(crate) const LARGEST_BONUS: u64 = 99;

/// A checked roll. It is thrown from left to right: the `let`s in order, and then the root.
#[derive(Debug)]
pub(crate) struct Tree {
    pub bindings: Vec<Binding>,
    /// The node that gives the total.
    pub root: Node,
    /// In the order of their `d`s. Each appears in one node.
    pub kinds: SmallVec<[Kind; 2]>,
    /// The work that the `n#` of groups add to one roll, besides their dice.
    pub repeated_steps: u64,
    /// If the roll only adds its kinds and some numbers, what those numbers come to.
    pub constant: Option<i64>,
    pub has_term_labels: bool,
    pub times: u32,
    pub label: Option<String>,
    pub spelling: Spelling,
}

/// One `let`.
#[derive(Debug)]
pub(crate) struct Binding {
    pub name: String,
    /// It is whole.
    pub value: Node,
    pub bounds: Interval,
    /// Whether a question is asked about it, so that it is a pool.
    pub is_asked: bool,
}

/// How a roll is written. It makes no difference to the roll itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `(1d20>=15)+5`, which the everyday notation reads back.
    Everyday,
    /// `1d20>=15+5`, as Korokoro and release 0.1.0 write it.
    Korokoro,
}

impl Tree {
    /// The values of the `let`s, and then the root.
    pub fn values(&self) -> impl Iterator<Item = &Node> {
        self.bindings.iter().map(|binding| &binding.value).chain([&self.root])
    }

    /// Shows `each` every node of the roll.
    pub fn visit<'a>(&'a self, mut each: impl FnMut(&'a Node)) {
        self.values().for_each(|value| value.visit(&mut each));
    }

    /// Whether any node of the roll meets a test.
    pub fn has(&self, test: impl Fn(&Node) -> bool) -> bool {
        self.values().any(|value| value.has(&test))
    }

    /// Whether the roll has a `let`, an `if`, a condition, a question, a group or a rolled count.
    pub fn has_rules(&self) -> bool {
        self.has(Node::is_rule)
    }

    /// The constant of a roll that only adds, if it is small enough for its like kinds to merge.
    pub fn bonus(&self) -> Option<i32> {
        let bonus = self.constant.filter(|constant| constant.unsigned_abs() <= LARGEST_BONUS);
        bonus.map(|bonus| bonus as i32)
    }

    /// The pool that a node is, or is the name of.
    pub fn pool<'a>(&'a self, node: &'a Node) -> Option<Pool<'a>> {
        match if let Node::Name(name) = *node { &self.bindings[name].value } else { node } {
            &Node::Kind(kind, _) => Some(Pool::Kind(&self.kinds[kind])),
            Node::Group(group) => Some(Pool::Group(group)),
            _ => None,
        }
    }

    /// Whether a node is worth 1 or 0 by what it is, or is the name of such a node.
    pub fn is_condition<'a>(&'a self, mut node: &'a Node) -> bool {
        while let Node::Name(name) = *node {
            node = &self.bindings[name].value;
        }
        let Some(pool) = self.pool(node) else { return node.is_condition() };
        pool.sizes() == (1, 1) && pool.rules().success.is_some() && pool.rules().failure.is_none()
    }

    /// What a question is asked about, which is always a pool.
    pub fn asked<'a>(&'a self, node: &'a Node) -> Pool<'a> {
        self.pool(node).expect("a question has a pool")
    }

    /// About how many throws the roll takes, erring high.
    pub fn expected_throws(&self) -> f64 {
        self.kinds.iter().map(Kind::expected_throws).sum::<f64>() + self.repeated_steps as f64
    }

    /// What two rolls have in common exactly when they are the same roll.
    pub fn identity(&self) -> impl Eq + Hash {
        let names: Vec<_> = self.bindings.iter().map(|binding| &binding.name).collect();
        let values: Vec<_> = self.values().map(Node::normal).collect();
        (names, values, &self.kinds, self.times, &self.label)
    }
}
