//! A tree spelled out in reading order, with nothing simplified and no more brackets than it needs.

use core::fmt;
use core::mem::replace;
use core::ptr;

use super::{brackets, spelled};
use crate::tree::{Group, Node, NodeStep, Precedence, Question, Spelling, Step, Test, Tree, Unary};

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

/// Gives `emit` the tokens of a tree. Given the `arms` that a roll chose, in that order, it spells
/// the roll as it fell: without the other arms, and with each repeat of a member.
pub(crate) fn spell<'a>(
    tree: &'a Tree,
    spelling: Spelling,
    arms: Option<&[&Node]>,
    emit: &mut dyn FnMut(Token<'a>) -> fmt::Result,
) -> fmt::Result {
    let guards_tests =
        spelling == Spelling::Everyday && tree.kinds.iter().any(|kind| kind.success().is_some());
    let mut speller = Speller { tree, arms, emit, guards_tests, guarded: None };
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
    /// The chosen arms that are still to come.
    arms: Option<&'f [&'f Node]>,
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
            // Among other terms, the test of a group could look like a comparison.
            _ if matches!(node, Node::Group(group) if group.rules.success.is_some()) => {
                self.bracketed(node)
            }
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
            Node::List(operator, operands) => self.call(operator.spelling(), operands),
            Node::If(operands) => self.choice(operands),
            Node::Group(group) => self.group(group),
            Node::Beats(pools) => self.call("beats", &pools[..]),
            Node::CountBy(comparison, operands) => {
                self.text("count")?;
                self.text("(")?;
                self.value(&operands[0])?;
                self.text(",")?;
                self.text(comparison.spelling())?;
                let value = &operands[1];
                self.operand(value, Precedence::Comparison, value.precedence() < Precedence::Sum)?;
                self.text(")")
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

    fn call(&mut self, name: &'static str, arguments: &'a [Node]) -> fmt::Result {
        self.text(name)?;
        for (index, argument) in arguments.iter().enumerate() {
            self.text(if index == 0 { "(" } else { "," })?;
            self.value(argument)?;
        }
        self.text(")")
    }

    fn choice(&mut self, [condition, arms @ ..]: &'a [Node; 3]) -> fmt::Result {
        self.text("if")?;
        self.text("(")?;
        self.value(condition)?;
        let chosen = self.arms.as_mut().and_then(|arms| arms.split_off_first());
        for arm in arms {
            self.text(",")?;
            let is_shown = chosen.is_none_or(|&chosen| ptr::eq(chosen, arm));
            if is_shown { self.value(arm) } else { self.token(Token::Skipped) }?;
        }
        self.text(")")
    }

    fn group(&mut self, group: &'a Group) -> fmt::Result {
        self.text("{")?;
        let mut separator = None;
        for (member, &times) in group.members.iter().zip(&group.times) {
            let (written, copies) = if self.arms.is_some() { (None, times) } else { (times, None) };
            for _ in 0..copies.unwrap_or(1) {
                separator.replace(",").into_iter().try_for_each(|comma| self.text(comma))?;
                if let Some(times) = written {
                    self.token(Token::Number(times.into()))?;
                    self.text("#")?;
                }
                self.value(member)?;
            }
        }
        self.text("}")?;
        let keeps = spelled(group.keep()).map(|(name, dice)| Some((name, dice?.into())));
        let test = group.rules.success.map(Test::as_modifier);
        for (name, number) in keeps.into_iter().chain([test]).flatten() {
            self.text(name)?;
            self.token(Token::Number(number))?;
        }
        Ok(())
    }

    /// What follows the pool.
    fn question(&mut self, question: &'a Question) -> fmt::Result {
        let tokens: &[_] = match question {
            &Question::Count(test) => {
                let (comparison, number) = test.within_limit();
                &[Token::Text(","), Token::Text(comparison.spelling()), Token::Number(number)]
            }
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
