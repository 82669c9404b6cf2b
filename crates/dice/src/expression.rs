//! A read-only view of a roll's formula, for programs that draw it or store it in their own way.

use alloc::vec::Vec;
use core::fmt;

use crate::dice::Dice;
use crate::tree::{Binary, Comparison, Keep, Node, Question, Step, Test, Tree, Unary};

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
    tree: &'a Tree,
    node: &'a Node,
    /// How many steps at the end of a chain are no part of it. The left of `a+b+c` is `a+b`.
    left_out: usize,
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
    /// `max`, `min` or `mod`, with its arguments.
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
    /// A group such as `{d6,2#d8}kh2`. One that is only a `max` or a `min` is a `List`.
    Group {
        /// Each member, after how often it is thrown.
        members: Vec<(u32, Expression<'a>)>,
        /// Which members count.
        keep: Keep,
        /// The bare test, by which it counts successes.
        success: Option<Test>,
    },
    /// A question about a pool, which is a kind, a group or a name.
    Query(&'a Question, Expression<'a>),
    /// `count(pool,>value)`, where the value reads the result of a `let`.
    CountBy {
        /// The dice that are counted.
        pool: Expression<'a>,
        /// How each is compared.
        comparison: Comparison,
        /// What each is compared with.
        value: Expression<'a>,
    },
    /// `beats(…,…)`, with its two pools.
    Beats(Expression<'a>, Expression<'a>),
}

impl Dice {
    /// The formula that gives the total. For a plain roll it adds the kinds, and then any bonus.
    pub fn formula(&self) -> Expression<'_> {
        Expression::new(self.tree(), &self.tree().root)
    }

    /// The name and the value of each `let`, in the order thrown.
    pub fn bindings(&self) -> impl ExactSizeIterator<Item = (&str, Expression<'_>)> {
        let tree = self.tree();
        let bindings = tree.bindings.iter();
        bindings.map(move |binding| (binding.name.as_str(), Expression::new(tree, &binding.value)))
    }
}

impl<'a> Expression<'a> {
    fn new(tree: &'a Tree, node: &'a Node) -> Self {
        Self { tree, node, left_out: 0 }
    }

    /// What it is.
    pub fn form(self) -> Form<'a> {
        let part = |node| Self::new(self.tree, node);
        match self.node {
            &Node::Number(number) => Form::Number(number),
            &Node::Name(name) => Form::Name(&self.tree.bindings[name].name),
            &Node::Kind(kind, None) => Form::Kind(kind),
            Node::Kind(kind, Some(count)) => Form::RolledKind { kind: *kind, count: part(count) },
            Node::Unary(function, operand) => Form::Unary(*function, part(operand)),
            Node::Chain(first, steps) => {
                let left = Self { left_out: self.left_out + 1, ..self };
                match steps.iter().nth_back(self.left_out) {
                    Some(Step::Apply(operator, right)) => {
                        Form::Binary(*operator, left, part(right))
                    }
                    Some(Step::Label(label)) => Form::Label(label, left),
                    None => part(first).form(),
                }
            }
            Node::List(operator, list) => Form::List(*operator, list.iter().map(part).collect()),
            Node::If(operands) => {
                let [condition, then, otherwise] = operands.each_ref().map(part);
                Form::If { condition, then, otherwise }
            }
            Node::Group(group) => Form::Group {
                members: group.repeats().map(|(member, times)| (times, part(member))).collect(),
                keep: group.keep(),
                success: group.rules.success,
            },
            Node::Query(question, pool) => Form::Query(question, part(pool)),
            &Node::CountBy(comparison, ref operands) => {
                Form::CountBy { pool: part(&operands[0]), comparison, value: part(&operands[1]) }
            }
            Node::Beats(pools) => Form::Beats(part(&pools[0]), part(&pools[1])),
        }
    }
}

impl fmt::Debug for Expression<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.form().fmt(f)
    }
}
