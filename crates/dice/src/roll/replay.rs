//! How a roll was decided, found by throwing it again with its own faces.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::{ptr, slice};

use smallvec::SmallVec;

use super::{Roll, Term};
use crate::engine::{self, Event, Source, Thrower};
use crate::tree::{Binary, Node, Precedence, Rules, Step, Tree, Unary};

pub(super) struct Replay<'a> {
    faces: slice::Iter<'a, i32>,
    /// The products that have a minus sign before them.
    subtracted: Vec<&'a Node>,
    /// For each member of the groups that are still open, how many kinds were thrown before it.
    members: Vec<usize>,
    /// The arms that were chosen, in that order.
    pub arms: Vec<&'a Node>,
    /// The kinds in the order thrown. One in a group can come several times, and one in an arm never.
    pub thrown: SmallVec<[Thrown; 4]>,
    /// The result of each `let`.
    pub names: Vec<i64>,
    pub terms: Vec<Term<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Thrown {
    pub kind: usize,
    pub count: u32,
    pub total: i64,
    /// How many of the roll's faces come after its own.
    pub later_faces: usize,
    /// Whether it is part of a member that its group left out.
    pub is_dropped: bool,
}

impl Roll {
    pub(super) fn replay(&self) -> Replay<'_> {
        let tree = self.dice.tree();
        let mut replay = Replay {
            faces: self.faces.iter(),
            subtracted: if tree.has_term_labels { subtracted(tree) } else { Vec::new() },
            members: Vec::new(),
            arms: Vec::new(),
            thrown: SmallVec::new(),
            names: Vec::new(),
            terms: Vec::new(),
        };
        engine::throw(tree, &mut replay);
        replay
    }
}

impl Replay<'_> {
    /// Whether this arm of an `if` was thrown.
    pub fn took(&self, arm: &Node) -> bool {
        is_among(arm, &self.arms)
    }
}

impl<'a> Source<'a> for Replay<'a> {
    fn face(&mut self, _: &mut Thrower) -> i32 {
        *self.faces.next().expect("a record has a face for every throw")
    }

    fn watch(&mut self, event: Event<'a, '_>) {
        match event {
            Event::Kind { index: kind, count, total } => {
                let later_faces = self.faces.len();
                self.thrown.push(Thrown { kind, count, total, later_faces, is_dropped: false });
            }
            Event::Let(result) => self.names.push(result),
            Event::Term { product, label, total } => {
                let total = if is_among(product, &self.subtracted) { -total } else { total };
                self.terms.push(Term { label, total });
            }
            Event::Arm(arm) => self.arms.push(arm),
            Event::Member => self.members.push(self.thrown.len()),
            Event::Group(group, totals) => {
                let mut starts = self.members.split_off(self.members.len() - totals.len());
                starts.push(self.thrown.len());
                for member in dropped(totals.iter().copied(), &group.rules) {
                    let kinds = &mut self.thrown[starts[member]..starts[member + 1]];
                    kinds.iter_mut().for_each(|kind| kind.is_dropped = true);
                }
            }
        }
    }
}

/// The places of the dice that some rules drop, given the rank of each. Of equals, the later goes.
pub(super) fn dropped(
    ranks: impl Iterator<Item = i64>,
    rules: &Rules,
) -> impl Iterator<Item = usize> {
    let mut dice = SmallVec::<[_; 8]>::from_iter(ranks.zip((0..).map(Reverse)));
    // The dice to drop are brought to the front: first the lowest, then the highest of the rest.
    let (lowest, highest) = (rules.drop_lowest as usize, rules.drop_highest as usize);
    dice.sort_unstable();
    if highest > 0 {
        dice[lowest..].iter_mut().for_each(|(rank, _)| *rank = -*rank);
        dice[lowest..].sort_unstable();
    }
    dice.into_iter().take(lowest + highest).map(|(_, Reverse(place))| place)
}

/// Nodes are told apart by their place in the tree, since two can be equal.
fn is_among(node: &Node, nodes: &[&Node]) -> bool {
    nodes.iter().any(|&other| ptr::eq(node, other))
}

fn subtracted<'a>(tree: &'a Tree) -> Vec<&'a Node> {
    let mut products = Vec::new();
    let mut subtract = |mut term: &'a Node| {
        // A product that is labelled twice over opens with another product.
        while let Node::Chain(first, _) = term
            && term.precedence() == Precedence::Product
        {
            products.push(term);
            term = first;
        }
    };
    tree.visit(|node| match node {
        Node::Unary(Unary::Negate, term) => subtract(term),
        Node::Chain(_, steps) => {
            for step in steps {
                if let Step::Apply(Binary::Subtract, term) = step {
                    subtract(term);
                }
            }
        }
        _ => {}
    });
    products
}
