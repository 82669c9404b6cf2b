//! A value of a roll in the form that the odds rework: without labels, and with long sums flat.

use alloc::vec::Vec;
use core::iter::repeat;
use core::mem::replace;
use core::ops::Range;

use super::reading::Reading;
use crate::tree::{Binary, Fraction, Group, Kind, Unary};

/// Where the dice of a pool come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source<'a> {
    /// If its count is rolled, that is its one operand.
    Kind(&'a Kind),
    /// Its members are its operands.
    Group(&'a Group),
    /// Dice that were thrown earlier. The first operand says how many of the others there are.
    List,
}

#[derive(PartialEq)]
pub(super) struct Value<'a> {
    pub form: Form<'a>,
    pub operands: Vec<Self>,
}

#[derive(PartialEq)]
pub(super) enum Form<'a> {
    Number(i64),
    /// A name that has not been thrown yet.
    Name(usize, Reading),
    /// A whole number that is known in each row of the joint table.
    Column(usize),
    /// A part whose distribution is already worked out.
    Shared(usize),
    /// Dice that are thrown here. If their count is rolled, that is the one operand.
    Dice(&'a Kind),
    /// Pools that are thrown here, each with the places of its operands, and what is read of them.
    Pools(Vec<(Source<'a>, Range<usize>)>, Reading),
    /// Any whole number from the first to the second, each as likely as the others.
    Guess(i64, i64),
    Unary(Unary),
    /// `+`, `max`, `min`, `and` or `or`, whose operands may be taken in any order.
    AnyOrder(Binary),
    /// The operators between the operands, which are taken from left to right.
    InOrder(Vec<Binary>),
    /// A condition, the arm for 1 and the arm for 0.
    If,
}

impl<'a> From<Form<'a>> for Value<'a> {
    fn from(form: Form<'a>) -> Self {
        Self { form, operands: Vec::new() }
    }
}

impl<'a> Value<'a> {
    pub fn through(self, function: Unary) -> Self {
        Self { form: Form::Unary(function), operands: alloc::vec![self] }
    }

    /// Applies an operator, making one flat list of operands where it can.
    pub fn with(mut self, operator: Binary, mut right: Self) -> Self {
        let form = match operator {
            Binary::Subtract => return self.with(Binary::Add, right.negated()),
            Binary::Add | Binary::Max | Binary::Min | Binary::And | Binary::Or => {
                Form::AnyOrder(operator)
            }
            // A product keeps its order: with its zero put last, it could overflow.
            _ => Form::InOrder(Vec::new()),
        };
        let continues = match &self.form {
            Form::InOrder(operators) => {
                matches!(form, Form::InOrder(_))
                    && operators[0].precedence() == operator.precedence()
            }
            own => *own == form,
        };
        if !continues {
            let mut operands = Vec::with_capacity(2);
            operands.push(self);
            self = Self { form, operands };
        }
        if let Form::InOrder(operators) = &mut self.form {
            operators.push(operator);
        } else if right.form == self.form {
            self.operands.append(&mut right.operands);
            return self;
        }
        self.operands.push(right);
        self
    }

    fn negated(self) -> Self {
        match self.form {
            Form::Number(number) => Form::Number(-number).into(),
            Form::AnyOrder(Binary::Add) => {
                Self { operands: self.operands.into_iter().map(Self::negated).collect(), ..self }
            }
            _ => self.through(Unary::Negate),
        }
    }

    /// The first form, in this value or under it, of which `test` makes something.
    pub fn find<T>(&self, test: &mut impl FnMut(&Form<'a>) -> Option<T>) -> Option<T> {
        test(&self.form).or_else(|| self.operands.iter().find_map(|operand| operand.find(test)))
    }

    fn has(&self, test: impl Fn(&Form<'a>) -> bool) -> bool {
        self.find(&mut |form| test(form).then_some(())).is_some()
    }

    pub fn has_names(&self) -> bool {
        self.has(|form| matches!(form, Form::Name(..)))
    }

    pub fn has_columns(&self) -> bool {
        self.has(|form| matches!(form, Form::Column(_)))
    }

    pub fn has_dice(&self) -> bool {
        self.has(|form| {
            matches!(form, Form::Dice(_) | Form::Pools(..) | Form::Guess(..) | Form::Shared(_))
        })
    }

    /// Whether it is sure to be whole.
    pub fn is_whole(&self) -> bool {
        match &self.form {
            Form::Unary(function) if function.rounds() => true,
            Form::Dice(_) | Form::Pools(..) => true,
            Form::InOrder(operators) if operators.last().is_some_and(|op| op.is_condition()) => {
                true
            }
            Form::InOrder(operators) if operators.contains(&Binary::Divide) => false,
            _ => self.operands.iter().all(Self::is_whole),
        }
    }

    /// Shows `each` the form of this value, and of every one under it.
    pub fn for_each(&mut self, each: &mut impl FnMut(&mut Form<'a>)) {
        each(&mut self.form);
        self.operands.iter_mut().for_each(|operand| operand.for_each(each));
    }

    /// Puts `take`'s answer in place of each of the largest parts that meet `is_part`. Operands of
    /// one operator are one part together, where their order allows it.
    pub fn take_parts(
        &mut self,
        is_part: &impl Fn(&Self) -> bool,
        take: &mut impl FnMut(Self) -> Form<'a>,
    ) {
        if is_part(self) {
            *self = take(replace(self, Form::Number(0).into())).into();
            return;
        }
        let parts = self.operands.iter().map(is_part);
        let together = match &mut self.form {
            Form::AnyOrder(operator) if parts.clone().filter(|&is_part| is_part).count() > 1 => {
                let operands = self.operands.extract_if(.., |operand| is_part(operand)).collect();
                Some(Self { form: Form::AnyOrder(*operator), operands })
            }
            Form::InOrder(operators) => {
                let whole = operators.iter().take_while(|&&op| op != Binary::Divide).count();
                let len = parts.take(whole + 1).take_while(|&is_part| is_part).count();
                (len > 1).then(|| Self {
                    form: Form::InOrder(operators.drain(..len - 1).collect()),
                    operands: self.operands.drain(..len).collect(),
                })
            }
            _ => None,
        };
        if let Some(together) = together {
            self.operands.insert(0, together);
        }
        self.operands.iter_mut().for_each(|operand| operand.take_parts(is_part, take));
    }

    /// Takes out the terms of a sum that read names, or all of any other value, and leaves
    /// `stand_in` in their place.
    pub fn take_terms_with_names(&mut self, stand_in: Form<'a>) -> Self {
        if self.form != Form::AnyOrder(Binary::Add) {
            return replace(self, stand_in.into());
        }
        let operands = self.operands.extract_if(.., |term| term.has_names()).collect();
        self.operands.push(stand_in.into());
        Self { form: Form::AnyOrder(Binary::Add), operands }
    }

    /// The operator that joins the operand at `index` to those before it.
    pub fn operator(&self, index: usize) -> Binary {
        match &self.form {
            Form::AnyOrder(operator) => *operator,
            Form::InOrder(operators) => operators[index - 1],
            _ => unreachable!("only these forms join their operands"),
        }
    }

    /// What a value with no dice and no names comes to in a row.
    #[inline]
    pub fn in_row(&self, row: &[i64]) -> Fraction {
        match self.form {
            Form::Number(number) => number.into(),
            Form::Column(column) => row[column].into(),
            _ => self.operation_in_row(row),
        }
    }

    fn operation_in_row(&self, row: &[i64]) -> Fraction {
        let (first, later) = self.operands.split_first().expect("it has no dice and no names");
        let first = first.in_row(row);
        let apply =
            |left, (operator, right): (&Binary, &Self)| operator.apply(left, right.in_row(row));
        match &self.form {
            Form::Unary(function) => function.apply(first),
            Form::AnyOrder(operator) => repeat(operator).zip(later).fold(first, apply),
            Form::InOrder(operators) => operators.iter().zip(later).fold(first, apply),
            Form::If => later[usize::from(first.floor() == 0)].in_row(row),
            _ => unreachable!("it has no dice"),
        }
    }

    /// How many operations it has.
    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Self::size).sum::<usize>()
    }
}
