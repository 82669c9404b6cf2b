//! How a roll was decided, found by throwing it again with its own faces.

use alloc::vec::Vec;
use core::{ptr, slice};

use smallvec::{SmallVec, smallvec};

use super::{Roll, Term};
use crate::engine::{self, Event, Source, Thrower};
use crate::tree::{Binary, Node, Precedence, Step, Tree, Unary};

pub(super) struct Replay<'a> {
    faces: slice::Iter<'a, i32>,
    /// The products that have a minus sign before them.
    subtracted: Vec<&'a Node>,
    /// The arms that were chosen.
    arms: Vec<&'a Node>,
    /// For each kind, how it fell, or `None` in an arm that was not taken.
    pub kinds: SmallVec<[Option<Thrown>; 4]>,
    /// The result of each `let`.
    pub names: Vec<i64>,
    pub terms: Vec<Term<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Thrown {
    pub count: u32,
    pub total: i64,
}

impl Roll {
    pub(super) fn replay(&self) -> Replay<'_> {
        let tree = self.dice.tree();
        let mut replay = Replay {
            faces: self.faces.iter(),
            subtracted: if tree.has_term_labels { subtracted(tree) } else { Vec::new() },
            arms: Vec::new(),
            kinds: smallvec![None; tree.kinds.len()],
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

    fn watch(&mut self, event: Event<'a>) {
        match event {
            Event::Kind { index, count, total } => {
                self.kinds[index] = Some(Thrown { count, total })
            }
            Event::Let(result) => self.names.push(result),
            Event::Term { product, label, total } => {
                let total = if is_among(product, &self.subtracted) { -total } else { total };
                self.terms.push(Term { label, total });
            }
            Event::Arm(arm) => self.arms.push(arm),
        }
    }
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
