//! A read-only view of a roll's formula, for programs that draw it or store it in their own way.

use alloc::vec::Vec;
use core::fmt;

use crate::dice::Dice;
use crate::tree::{Binary, Node, NodeId, Question, Tree, Unary};

/// One part of a roll's formula, in the shape that it was typed.
///
/// ```
/// use evenhand_dice::{Binary, Dice, Form};
///
/// let dice: Dice = "2d6*10".parse()?;
/// let Form::Binary(Binary::Multiply, left, right) = dice.formula().form() else { panic!() };
/// assert!(matches!((left.form(), right.form()), (Form::Kind(0), Form::Number(10))));
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Expression<'a> {
    tree: Tree<'a>,
    id: NodeId,
}

/// What an [`Expression`] is, with its operands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form<'a> {
    /// The total of the kind with this index in [`Dice::kinds`].
    Kind(usize),
    /// The total of a kind whose count is rolled.
    RolledKind {
        /// Its index in [`Dice::kinds`].
        kind: usize,
        /// The number of dice.
        count: Expression<'a>,
    },
    /// A whole number.
    Number(i64),
    /// A negation, or a function of one value.
    Unary(Unary, Expression<'a>),
    /// An operator, with its left and its right operand.
    Binary(Binary, Expression<'a>, Expression<'a>),
    /// `max` or `min`, with its arguments.
    List(Binary, Vec<Expression<'a>>),
    /// A labelled term.
    Label(&'a str, Expression<'a>),
    /// `if(condition,then,otherwise)`
    If {
        /// What decides.
        condition: Expression<'a>,
        /// The arm for when the condition holds.
        then: Expression<'a>,
        /// The arm for when it does not.
        otherwise: Expression<'a>,
    },
    /// The result of the `let` with this name.
    Name(&'a str),
    /// A question about a pool, which is a kind or a name.
    Query(&'a Question, Expression<'a>),
}

impl Dice {
    /// The formula that gives the total. For a plain roll it adds the kinds, and then any bonus.
    pub fn formula(&self) -> Expression<'_> {
        Expression { tree: self.tree(), id: self.tree().root() }
    }

    /// The name and the value of each `let`, in the order thrown.
    pub fn bindings(&self) -> impl ExactSizeIterator<Item = (&str, Expression<'_>)> {
        let tree = self.tree();
        let bindings = tree.tables.bindings.iter();
        bindings.map(move |binding| (binding.name.as_str(), Expression { tree, id: binding.value }))
    }
}

impl<'a> Expression<'a> {
    /// What it is.
    pub fn form(self) -> Form<'a> {
        let Self { tree, id } = self;
        let at = |id| Self { tree, id };
        match tree.node(id) {
            Node::Kind(kind) => Form::Kind(kind.into()),
            Node::RolledKind(kind) => Form::RolledKind { kind: kind.into(), count: at(id - 1) },
            Node::Number(number) => Form::Number(number.into()),
            Node::Unary(function) => Form::Unary(function, at(id - 1)),
            Node::Binary(operator) => {
                Form::Binary(operator, at(tree.first_operand(id)), at(id - 1))
            }
            Node::List(operator, _) => {
                Form::List(operator, tree.operand_list(id).into_iter().map(at).collect())
            }
            Node::Label(label) => Form::Label(tree.label(label), at(id - 1)),
            Node::If => {
                let [condition, then, otherwise] = tree.operands(id).map(at);
                Form::If { condition, then, otherwise }
            }
            Node::Name(name) => Form::Name(&tree.binding(name).name),
            Node::Query(question) => Form::Query(tree.question(question), at(id - 1)),
        }
    }
}

impl fmt::Debug for Expression<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.form().fmt(f)
    }
}
