//! A tree spelled out in reading order, with nothing simplified and no more brackets than it needs.

use core::fmt;
use core::mem::replace;

use super::brackets;
use crate::tree::{Node, NodeStep, Precedence, Question, Spelling, Step, Tree, Unary};

/// A piece of a roll's body. The written form and the text of a roll show them each in its own way.
#[derive(Clone, Copy)]
pub(crate) enum Token<'a> {
    /// Signs, brackets and the names of functions.
    Text(&'static str),
    Number(i64),
    /// The kind with this index. A rolled count has come just before.
    Kind(usize),
    /// The `let` with this index, where it is bound or used.
    Name(usize),
    Label(&'a str),
    SideText(&'a str),
    /// An arm that is left out.
    Skipped,
}

/// Gives `emit` the tokens of a tree, leaving out the arms that are not `is_shown`.
pub(crate) fn spell<'a>(
    tree: &'a Tree,
    spelling: Spelling,
    is_shown: &dyn Fn(&Node) -> bool,
    emit: &mut dyn FnMut(Token<'a>) -> fmt::Result,
) -> fmt::Result {
    let guards_tests =
        spelling == Spelling::Everyday && tree.kinds.iter().any(|kind| kind.success().is_some());
    let mut speller = Speller { tree, is_shown, emit, guards_tests, guarded: None };
    for (index, binding) in tree.bindings.iter().enumerate() {
        speller.text("let ")?;
        speller.token(Token::Name(index))?;
        speller.text("=")?;
        speller.value(&binding.value)?;
        speller.text("; ")?;
    }
    speller.value(&tree.root)
}

struct Speller<'a, 'f> {
    tree: &'a Tree,
    is_shown: &'f dyn Fn(&Node) -> bool,
    emit: &'f mut dyn FnMut(Token<'a>) -> fmt::Result,
    /// Whether a test that looks like a comparison is put in brackets with its dice.
    guards_tests: bool,
    /// The kind that needs such brackets, among the terms that are being written.
    guarded: Option<usize>,
}

impl<'a> Speller<'a, '_> {
    fn token(&mut self, token: Token<'a>) -> fmt::Result {
        (self.emit)(token)
    }

    fn text(&mut self, text: &'static str) -> fmt::Result {
        self.token(Token::Text(text))
    }

    /// A value that stands by itself, with no arithmetic straight before or after it.
    fn value(&mut self, value: &'a Node) -> fmt::Result {
        let doubtful = self.guards_tests.then(|| brackets::doubtful_kind(self.tree, value));
        let outer = replace(&mut self.guarded, doubtful.flatten());
        self.node(value)?;
        self.guarded = outer;
        Ok(())
    }

    fn bracketed(&mut self, value: &'a Node) -> fmt::Result {
        self.text("(")?;
        self.value(value)?;
        self.text(")")
    }

    /// An operand of something that binds so tightly.
    fn operand(&mut self, node: &'a Node, outer: Precedence, in_brackets: bool) -> fmt::Result {
        match outer {
            _ if in_brackets => self.bracketed(node),
            Precedence::Or | Precedence::And | Precedence::Comparison => self.value(node),
            Precedence::Sum | Precedence::Product | Precedence::Operand => self.node(node),
        }
    }

    fn node(&mut self, node: &'a Node) -> fmt::Result {
        match node {
            &Node::Number(number) => self.token(Token::Number(number)),
            &Node::Name(name) => self.token(Token::Name(name)),
            &Node::Kind(kind, _) if self.guarded == Some(kind) => self.bracketed(node),
            Node::Kind(kind, count) => {
                count.iter().try_for_each(|count| self.bracketed(count))?;
                self.token(Token::Kind(*kind))
            }
            Node::Unary(function, operand) => {
                self.text(function.spelling())?;
                let in_brackets = *function != Unary::Negate || brackets::around_negated(operand);
                self.operand(operand, Precedence::Sum, in_brackets)
            }
            Node::Chain(first, steps) => {
                self.operand(first, node.precedence(), brackets::around_first(first, &steps[0]))?;
                steps.iter().try_for_each(|step| self.step(step))
            }
            Node::List(operator, operands) => self.call(operator.spelling(), operands, &|_| true),
            Node::If(operands) => {
                let is_shown = self.is_shown;
                self.call("if", &operands[..], &|index| index == 0 || is_shown(&operands[index]))
            }
            Node::Query(question, pool) => {
                self.text(question.spelling())?;
                self.text("(")?;
                self.value(pool)?;
                self.question(question)?;
                self.text(")")
            }
        }
    }

    fn step(&mut self, step: &'a NodeStep) -> fmt::Result {
        let (operator, right) = match step {
            Step::Label(label) => return self.token(Token::Label(label)),
            Step::Apply(operator, right) => (*operator, right),
        };
        if operator.precedence() < Precedence::Comparison {
            [" ", operator.spelling(), " "].into_iter().try_for_each(|text| self.text(text))?;
        } else {
            self.text(operator.spelling())?;
        }
        let in_brackets = brackets::around_right(self.tree, operator, right);
        self.operand(right, operator.precedence(), in_brackets)
    }

    fn call(
        &mut self,
        name: &'static str,
        arguments: &'a [Node],
        is_shown: &dyn Fn(usize) -> bool,
    ) -> fmt::Result {
        self.text(name)?;
        for (index, argument) in arguments.iter().enumerate() {
            self.text(if index == 0 { "(" } else { "," })?;
            if is_shown(index) { self.value(argument) } else { self.token(Token::Skipped) }?;
        }
        self.text(")")
    }

    /// What follows the pool.
    fn question(&mut self, question: &'a Question) -> fmt::Result {
        let tokens: &[_] = match question {
            Question::Count(test) => &[
                Token::Text(","),
                Token::Text(test.comparison().spelling()),
                Token::Number(test.number().into()),
            ],
            Question::CountText(text) => &[Token::Text(",="), Token::SideText(text)],
            Question::CountOtherText(text) => &[Token::Text(",<>"), Token::SideText(text)],
            Question::Highest(1) | Question::Lowest(1) | Question::Matches(1) | Question::Run => {
                &[]
            }
            &(Question::Highest(k) | Question::Lowest(k) | Question::Matches(k)) => {
                &[Token::Text(","), Token::Number(k.into())]
            }
        };
        tokens.iter().try_for_each(|&token| self.token(token))
    }
}
