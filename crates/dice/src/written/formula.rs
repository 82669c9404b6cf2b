//! A tree spelled out in reading order, with nothing simplified and no more brackets than it needs.

use core::fmt;

use smallvec::SmallVec;

use crate::tree::{Binary, Kind, Node, NodeId, Precedence, Question, Tree, Unary};

/// A piece of a roll's body. The written form and the text of a roll show them each in its own way.
#[derive(Clone, Copy)]
pub(crate) enum Token<'a> {
    /// Signs, brackets and the names of functions.
    Text(&'static str),
    Number(i64),
    /// The kind with this index, at this node. A rolled count has come just before.
    Kind(u16, NodeId),
    /// The `let` with this index, where it is bound or used.
    Name(u16),
    Label(&'a str),
    SideText(&'a str),
    /// An arm that is left out.
    Skipped,
}

enum Step<'a> {
    Token(Token<'a>),
    Node(NodeId),
}

/// Gives `emit` the tokens of a tree, leaving out the arms that are not `is_shown`. The `guarded`
/// kinds are put in brackets.
pub(crate) fn spell<'a>(
    tree: Tree<'a>,
    guarded: &[NodeId],
    is_shown: &dyn Fn(NodeId) -> bool,
    emit: &mut dyn FnMut(Token<'a>) -> fmt::Result,
) -> fmt::Result {
    // A long sum is a deep tree, so the steps to come wait in a list, the next one last.
    let mut speller = Speller { tree, steps: SmallVec::new() };
    for (index, binding) in tree.tables.bindings.iter().enumerate() {
        speller.text("let ").token(Token::Name(index as u16)).text("=");
        speller.operand(binding.value, false).text("; ");
    }
    speller.operand(tree.root(), false);
    speller.steps.reverse();
    while let Some(step) = speller.steps.pop() {
        match step {
            Step::Token(token) => emit(token)?,
            Step::Node(id) => {
                let first = speller.steps.len();
                if guarded.contains(&id) {
                    speller.text("(").node(id, is_shown).text(")");
                } else {
                    speller.node(id, is_shown);
                }
                speller.steps[first..].reverse();
            }
        }
    }
    Ok(())
}

struct Speller<'a> {
    tree: Tree<'a>,
    steps: SmallVec<[Step<'a>; 16]>,
}

impl<'a> Speller<'a> {
    fn token(&mut self, token: Token<'a>) -> &mut Self {
        self.steps.push(Step::Token(token));
        self
    }

    fn text(&mut self, text: &'static str) -> &mut Self {
        self.token(Token::Text(text))
    }

    fn operand(&mut self, id: NodeId, is_bracketed: bool) -> &mut Self {
        if is_bracketed {
            return self.text("(").operand(id, false).text(")");
        }
        self.steps.push(Step::Node(id));
        self
    }

    /// Lists the steps of one node, in reading order.
    fn node(&mut self, id: NodeId, is_shown: &dyn Fn(NodeId) -> bool) -> &mut Self {
        let tree = self.tree;
        match tree.node(id) {
            Node::Kind(kind) => self.token(Token::Kind(kind, id)),
            Node::RolledKind(kind) => self.operand(id - 1, true).token(Token::Kind(kind, id)),
            Node::Number(number) => self.token(Token::Number(number.into())),
            Node::Name(name) => self.token(Token::Name(name)),
            Node::Unary(function) => {
                self.text(function.spelling()).operand(id - 1, brackets_last(tree, id))
            }
            Node::Label(label) => self
                .operand(id - 1, brackets_first(tree, id))
                .token(Token::Label(tree.label(label))),
            Node::Binary(operator) => {
                let [left, right] = tree.operands(id);
                self.operand(left, brackets_first(tree, id));
                if operator.precedence() < Precedence::Comparison {
                    self.text(" ").text(operator.spelling()).text(" ");
                } else {
                    self.text(operator.spelling());
                }
                self.operand(right, brackets_last(tree, id))
            }
            Node::List(operator, _) => self.text(operator.spelling()).arguments(id, is_shown),
            Node::If => self.text("if").arguments(id, is_shown),
            Node::Query(question) => {
                let question = tree.question(question);
                self.text(question.spelling()).text("(").operand(id - 1, false);
                self.question(question).text(")")
            }
        }
    }

    fn arguments(&mut self, id: NodeId, is_shown: &dyn Fn(NodeId) -> bool) -> &mut Self {
        for (index, argument) in self.tree.operand_list(id).into_iter().enumerate() {
            self.text(if index == 0 { "(" } else { "," });
            if is_shown(argument) {
                self.operand(argument, false)
            } else {
                self.token(Token::Skipped)
            };
        }
        self.text(")")
    }

    /// What follows the pool.
    fn question(&mut self, question: &'a Question) -> &mut Self {
        match question {
            Question::Count(test) => {
                self.text(",").text(test.comparison().spelling());
                self.token(Token::Number(test.number().into()))
            }
            Question::CountText(text) => self.text(",=").token(Token::SideText(text)),
            Question::CountOtherText(text) => self.text(",<>").token(Token::SideText(text)),
            Question::Highest(1) | Question::Lowest(1) | Question::Matches(1) | Question::Run => {
                self
            }
            &(Question::Highest(k) | Question::Lowest(k) | Question::Matches(k)) => {
                self.text(",").token(Token::Number(k.into()))
            }
        }
    }
}

fn precedence(node: Node) -> Precedence {
    match node {
        Node::Binary(operator) => operator.precedence(),
        Node::Unary(Unary::Negate) => Precedence::Sum,
        Node::Label(_) => Precedence::Product,
        Node::Kind(_)
        | Node::RolledKind(_)
        | Node::Number(_)
        | Node::Unary(_)
        | Node::List(..)
        | Node::If
        | Node::Name(_)
        | Node::Query(_) => Precedence::Operand,
    }
}

/// Whether the operand that opens an operator or a labelled term is in brackets.
pub(super) fn brackets_first(tree: Tree, id: NodeId) -> bool {
    let first = tree.first_operand(id);
    let node = tree.node(first);
    let has_several_terms =
        precedence(node) <= Precedence::Sum && node != Node::Unary(Unary::Negate);
    match tree.node(id) {
        Node::Label(_) => has_several_terms || matches!(node, Node::Label(_)),
        // A test straight after a kind would be that kind's own.
        Node::Binary(Binary::Compare(_)) => has_several_terms || last_kind(tree, first).is_some(),
        outer => precedence(node) < precedence(outer),
    }
}

/// Whether the operand that ends an operator or a function of one value is in brackets.
pub(super) fn brackets_last(tree: Tree, id: NodeId) -> bool {
    let (last, inner) = (id - 1, precedence(tree.node(id - 1)));
    let Node::Binary(operator) = tree.node(id) else {
        return tree.node(id) != Node::Unary(Unary::Negate) || inner != Precedence::Operand;
    };
    let outer = operator.precedence();
    inner < outer
        || (inner == outer && !operator.regroups())
        || opens_with_minus(tree, last)
        // Without brackets, the label would cover the factors before it too.
        || (outer == Precedence::Product && tree.leading_labels(last).next().is_some())
        // Without brackets, this would look like a chain of comparisons.
        || (outer == Precedence::Comparison && last_kind(tree, last).and_then(Kind::success).is_some())
}

fn opens_with_minus(tree: Tree, mut id: NodeId) -> bool {
    while matches!(tree.node(id), Node::Binary(_) | Node::Label(_)) && !brackets_first(tree, id) {
        id = tree.first_operand(id);
    }
    matches!(tree.node(id), Node::Number(..0) | Node::Unary(Unary::Negate))
}

/// The kind that the text of a node ends in, if it ends in one.
fn last_kind(tree: Tree<'_>, mut id: NodeId) -> Option<&Kind> {
    while matches!(tree.node(id), Node::Binary(_) | Node::Unary(_)) && !brackets_last(tree, id) {
        id -= 1;
    }
    match tree.node(id) {
        Node::Kind(kind) | Node::RolledKind(kind) => Some(tree.kind(kind)),
        _ => None,
    }
}
