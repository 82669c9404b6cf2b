//! What every roll becomes once it is checked, be it a plain one, a formula or a rule.
//!
//! Nodes are stored in postfix order, which is also the order of throwing. The values of the `let`s
//! come first, each a tree of its own, and the roll's result is the last node. Nothing here knows
//! which notation was read, or within which limits.

mod bounds;
mod fraction;
mod kind;
mod normal;
mod operator;
mod question;
mod rules;
mod side;
mod step;
mod storage;
mod sum;
mod test;
mod value_set;

use alloc::string::String;
use alloc::vec::Vec;
use core::convert::Infallible;
use core::iter::successors;

use smallvec::SmallVec;

pub(crate) use self::bounds::Interval;
pub(crate) use self::fraction::Fraction;
pub(crate) use self::kind::{Die, End, RolledCount, Shortcut};
pub use self::kind::{Keep, Kind};
pub(crate) use self::operator::Precedence;
pub use self::operator::{Binary, Comparison, Unary};
pub use self::question::Question;
#[cfg(feature = "serde")]
pub(crate) use self::rules::MOST_REROLLS;
pub use self::rules::{Explode, Sort};
pub(crate) use self::rules::{MOST_EXTRA_DICE, Rules, meets};
pub use self::side::Side;
pub(crate) use self::step::Step;
pub(crate) use self::storage::{Parts, Stored};
pub(crate) use self::sum::{LARGEST_BONUS, Sum};
pub use self::test::Test;
pub(crate) use self::value_set::ValueSet;

/// The place of a node in its tree.
pub(crate) type NodeId = usize;

/// One step of a roll. Its operands stand just before it; [`Tree::operands`] finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// The total of the kind with this index. Each kind appears once, in the order written.
    Kind(u16),
    /// Likewise for a kind whose count is rolled. The one operand is the count.
    RolledKind(u16),
    Number(i32),
    Unary(Unary),
    /// Both operands are always thrown. The operator is never `Max` or `Min`.
    Binary(Binary),
    /// `Max` or `Min` over so many operands, which are at least two.
    List(Binary, u16),
    /// The one operand, which is whole, under the label with this index.
    Label(u16),
    /// A condition, the arm for 1 and the arm for 0. Only the chosen arm is thrown.
    If,
    /// The result of the `let` with this index.
    Name(u16),
    /// The answer to the question with this index. The one operand is the pool: a `Kind`, a
    /// `RolledKind`, or a `Name` whose value is one of those.
    Query(u16),
}

impl Node {
    /// How many operands it takes.
    #[inline]
    pub fn arity(self) -> usize {
        match self {
            Self::Kind(_) | Self::Number(_) | Self::Name(_) => 0,
            Self::RolledKind(_) | Self::Unary(_) | Self::Label(_) | Self::Query(_) => 1,
            Self::Binary(_) => 2,
            Self::If => 3,
            Self::List(_, operands) => operands.into(),
        }
    }

    /// Whether it is more than arithmetic on dice and numbers.
    pub fn is_rule(self) -> bool {
        match self {
            Self::Kind(_) | Self::Number(_) | Self::Unary(_) | Self::List(..) | Self::Label(_) => {
                false
            }
            Self::Binary(operator) => operator.is_condition(),
            Self::RolledKind(_) | Self::If | Self::Name(_) | Self::Query(_) => true,
        }
    }
}

/// A node, and how many places it takes together with its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub node: Node,
    pub size: u16,
}

impl Entry {
    /// The entry for a node whose operands are the last of `entries`.
    #[inline(always)]
    pub fn after(entries: &[Self], node: Node) -> Self {
        let mut start = entries.len();
        for _ in 0..node.arity() {
            start -= usize::from(entries[start - 1].size);
        }
        Self { node, size: (entries.len() - start + 1) as u16 }
    }
}

/// One `let`.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub name: String,
    /// The last node of its value, which is whole.
    pub value: NodeId,
    pub bounds: Interval,
    /// Whether a query looks at its dice.
    pub is_queried: bool,
}

/// Where the engine goes after a node. It is only an `if` that makes it leave out any.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Turn {
    Ahead,
    /// The node ends a condition. The first arm comes next, and the second starts at `otherwise`.
    Choose {
        otherwise: u16,
    },
    /// The node ends the first arm of the `if` at `end`.
    Leave {
        end: u16,
    },
}

/// What nodes refer to by index, apart from kinds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    /// The labels of terms.
    pub labels: Vec<String>,
    pub bindings: Vec<Binding>,
    pub questions: Vec<Question>,
    /// The index of the kind that each question is about.
    pub pools: Vec<u16>,
    /// One for each node, or none if the roll has no `if`.
    pub turns: Vec<Turn>,
}

/// A checked roll, borrowed from wherever it is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree<'a> {
    pub entries: &'a [Entry],
    pub kinds: &'a [Kind],
    pub tables: &'a Tables,
}

impl<'a> Tree<'a> {
    /// The node that gives the roll's total.
    #[inline]
    pub fn root(self) -> NodeId {
        self.entries.len() - 1
    }

    #[inline]
    pub fn node(self, id: NodeId) -> Node {
        self.entries[id].node
    }

    /// Where the nodes under `id` start. They run from there up to `id` itself.
    #[inline]
    pub fn start(self, id: NodeId) -> NodeId {
        id + 1 - usize::from(self.entries[id].size)
    }

    /// The operands of a node that takes `N`, from left to right.
    #[inline]
    pub fn operands<const N: usize>(self, id: NodeId) -> [NodeId; N] {
        let mut operands = [0; N];
        self.find_operands(id, &mut operands);
        operands
    }

    /// The first operand of a node that takes one or two.
    #[inline]
    pub fn first_operand(self, id: NodeId) -> NodeId {
        if self.node(id).arity() == 1 { id - 1 } else { self.start(id - 1) - 1 }
    }

    /// The operands of any node, from left to right.
    pub fn operand_list(self, id: NodeId) -> SmallVec<[NodeId; 4]> {
        let mut operands = SmallVec::from_elem(0, self.node(id).arity());
        self.find_operands(id, &mut operands);
        operands
    }

    #[inline]
    fn find_operands(self, id: NodeId, operands: &mut [NodeId]) {
        debug_assert_eq!(self.node(id).arity(), operands.len());
        let mut next = id;
        for operand in operands.iter_mut().rev() {
            *operand = next - 1;
            next = self.start(*operand);
        }
    }

    #[inline]
    pub fn kind(self, index: u16) -> &'a Kind {
        &self.kinds[usize::from(index)]
    }

    pub fn label(self, index: u16) -> &'a str {
        &self.tables.labels[usize::from(index)]
    }

    pub fn binding(self, index: u16) -> &'a Binding {
        &self.tables.bindings[usize::from(index)]
    }

    pub fn question(self, index: u16) -> &'a Question {
        &self.tables.questions[usize::from(index)]
    }

    /// The index of the kind that a node is, or is the name of.
    pub fn pool(self, id: NodeId) -> Option<u16> {
        let id = if let Node::Name(name) = self.node(id) { self.binding(name).value } else { id };
        match self.node(id) {
            Node::Kind(kind) | Node::RolledKind(kind) => Some(kind),
            _ => None,
        }
    }

    /// The labels that reach back to the start of the term that ends at `id`.
    pub fn leading_labels(self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let factors = successors(Some(id), move |&id| {
            let is_in_term = matches!(
                self.node(id),
                Node::Label(_) | Node::Binary(Binary::Multiply | Binary::Divide)
            );
            is_in_term.then(|| self.first_operand(id))
        });
        factors.filter(move |&id| matches!(self.node(id), Node::Label(_)))
    }

    /// About how many throws the roll takes, erring high.
    pub fn expected_throws(self) -> f64 {
        self.kinds.iter().map(Kind::expected_throws).sum()
    }

    /// Whether the roll has a `let`, an `if`, a condition, a query or a rolled count.
    pub fn has_rules(self) -> bool {
        self.entries.iter().any(|entry| entry.node.is_rule())
    }

    /// Works out the node `id` from its leaves up, left before right, and stops at the first error.
    /// `visit` is given each node with the results of its operands. Both arms of an `if` are
    /// visited, and the value behind a name is not.
    pub fn try_fold<T, E>(
        self,
        id: NodeId,
        mut visit: impl FnMut(NodeId, &[T]) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut results = Vec::new();
        for id in self.start(id)..=id {
            let first = results.len() - self.node(id).arity();
            let result = visit(id, &results[first..])?;
            results.truncate(first);
            results.push(result);
        }
        Ok(results.pop().expect("a node has a result"))
    }

    /// [`try_fold`](Self::try_fold) for work that cannot fail.
    pub fn fold<T>(self, id: NodeId, mut visit: impl FnMut(NodeId, &[T]) -> T) -> T {
        let Ok(result) = self.try_fold(id, |id, operands| Ok::<T, Infallible>(visit(id, operands)));
        result
    }
}
