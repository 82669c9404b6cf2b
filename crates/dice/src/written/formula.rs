//! A formula written from its tree, with nothing simplified and no more brackets than it needs.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::write_number;
use crate::formula::{Binary, Formula, Node, Unary};

/// Writes a formula, with `write_kind` for each kind. Labels are left out if `labels` is empty.
pub(crate) fn write_formula<W: Write>(
    out: &mut W,
    formula: &Formula,
    labels: &[String],
    mut write_kind: impl FnMut(&mut W, usize) -> fmt::Result,
) -> fmt::Result {
    // A long sum is a deep tree, so what is still to be written waits here and not on the stack.
    let mut pending = Vec::with_capacity(16);
    pending.push(Piece::Node(formula.nodes.len() - 1));
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Text(text) => out.write_str(text)?,
            Piece::Node(index) => match formula.nodes[index] {
                Node::Kind(kind) => write_kind(out, kind as usize)?,
                Node::Number(number) => write_number(out, number)?,
                _ => {
                    let first = pending.len();
                    Tree(formula).spell(index, labels, &mut pending);
                    pending[first..].reverse();
                }
            },
        }
    }
    Ok(())
}

enum Piece<'a> {
    Text(&'a str),
    Node(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Sum,
    Product,
    Operand,
}

struct Tree<'a>(&'a Formula);

impl Tree<'_> {
    /// Lists the pieces of an operator, a call or a label, in reading order.
    fn spell<'a>(&self, index: usize, labels: &'a [String], pieces: &mut Vec<Piece<'a>>) {
        let last = index - 1;
        match (self.0.nodes[index], self.0.left_operand(index)) {
            _ if self.is_negation(index) => {
                pieces.push(Piece::Text("-"));
                operand(pieces, last, self.precedence(last) != Precedence::Operand);
            }
            (Node::Unary(function), _) => {
                pieces.push(Piece::Text(function.spelling()));
                operand(pieces, last, true);
            }
            (Node::Label(label), _) => {
                operand(pieces, last, self.brackets_labelled(last));
                if let Some(label) = labels.get(label as usize) {
                    pieces.extend(["[", label, "]"].map(Piece::Text));
                }
            }
            (
                Node::Binary {
                    operator: operator @ (Binary::Max | Binary::Min),
                    continues_list,
                    ..
                },
                Some(left),
            ) => {
                let [name, open, close] =
                    if continues_list { [""; 3] } else { [operator.spelling(), "(", ")"] };
                pieces.extend([name, open].map(Piece::Text));
                pieces.extend([
                    Piece::Node(left),
                    Piece::Text(","),
                    Piece::Node(last),
                    Piece::Text(close),
                ]);
            }
            (Node::Binary { operator, .. }, Some(left)) => {
                operand(pieces, left, self.precedence(left) < self.precedence(index));
                pieces.push(Piece::Text(operator.spelling()));
                operand(pieces, last, self.brackets_right_operand(index, operator));
            }
            _ => unreachable!("kinds and numbers are written directly"),
        }
    }

    fn brackets_right_operand(&self, index: usize, operator: Binary) -> bool {
        let (right, outer) = (index - 1, self.precedence(index));
        self.precedence(right) < outer
            || (self.precedence(right) == outer && matches!(operator, Binary::Subtract | Binary::Divide))
            || self.opens_with_minus(right)
            // Without brackets, the label would cover the factors before it too.
            || (outer == Precedence::Product && self.0.leading_labels(right).next().is_some())
    }

    /// A typed `0-x` is the same as `-x`.
    fn is_negation(&self, index: usize) -> bool {
        match (self.0.nodes[index], self.0.left_operand(index)) {
            (Node::Binary { operator: Binary::Subtract, .. }, Some(left)) => {
                self.0.nodes[left] == Node::Number(0)
            }
            (node, _) => node == Node::Unary(Unary::Negate),
        }
    }

    fn precedence(&self, index: usize) -> Precedence {
        match self.0.nodes[index] {
            Node::Unary(Unary::Negate)
            | Node::Binary { operator: Binary::Add | Binary::Subtract, .. } => Precedence::Sum,
            Node::Label(_) | Node::Binary { operator: Binary::Multiply | Binary::Divide, .. } => {
                Precedence::Product
            }
            _ => Precedence::Operand,
        }
    }

    fn opens_with_minus(&self, mut index: usize) -> bool {
        while !self.is_negation(index) {
            let precedence = self.precedence(index);
            if precedence == Precedence::Operand {
                return matches!(self.0.nodes[index], Node::Number(..0));
            }
            let is_label = matches!(self.0.nodes[index], Node::Label(_));
            let first = self.0.left_operand(index).unwrap_or(index - 1);
            let is_bracketed = if is_label {
                self.brackets_labelled(first)
            } else {
                self.precedence(first) < precedence
            };
            if is_bracketed {
                return false;
            }
            index = first;
        }
        true
    }

    fn brackets_labelled(&self, index: usize) -> bool {
        let is_sum = self.precedence(index) == Precedence::Sum && !self.is_negation(index);
        is_sum || matches!(self.0.nodes[index], Node::Label(_))
    }
}

fn operand(pieces: &mut Vec<Piece<'_>>, index: usize, is_bracketed: bool) {
    if is_bracketed {
        pieces.extend([Piece::Text("("), Piece::Node(index), Piece::Text(")")]);
    } else {
        pieces.push(Piece::Node(index));
    }
}
