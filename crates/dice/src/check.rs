//! Checks what was typed, puts in the given values, and builds the tree. Nothing after this needs
//! to know a limit or a notation.

mod die;
mod estimate;
mod judged;
mod kind;
mod merge;
mod modifier;
mod names;
mod rule;
mod values;

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use self::values::Values;
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::{Limit, Limits};
use crate::syntax::{Expr, NUMBER_AS_LABEL, Number, Shape, Syntax};
use crate::text::is_space;
use crate::tree::{Binary, Node, Parts, Step, Stored, Sum, Unary};
use crate::written::Spelling;

/// The size of an entry has 16 bits, and those of a value come on top of the roll's own. Only a
/// builder can come near this.
const MOST_ITEMS: usize = 30_000;

/// A roll being checked, item by item.
struct Checker<'a> {
    /// What the spans point into. It is empty for dice built in code.
    text: &'a str,
    body: Span,
    limits: &'a Limits,
    values: &'a Values,
    parts: &'a mut Parts,
    /// The most dice that the kinds so far can ask for.
    dice: u64,
    /// Where things were typed that can be refused only in the end.
    places: Vec<(Node, Span)>,
    times_span: Span,
    /// A refusal that Korokoro lacks. It waits, so that any refusal of Korokoro's own comes first.
    deferred: Option<NotationError>,
}

/// Checks the syntax that was read from `text`.
#[inline]
pub(crate) fn check(
    syntax: &Syntax,
    text: &str,
    values: &Values,
    limits: &Limits,
    spelling: Spelling,
) -> Checked<Stored> {
    let mut parts = Arc::default();
    Parts::of_new(&mut parts).spelling = spelling;
    fill(Parts::of_new(&mut parts), syntax, text, values, limits)?;
    Ok(parts.in_place().unwrap_or(Stored::Shared(parts)))
}

#[inline(never)]
fn fill(
    parts: &mut Parts,
    syntax: &Syntax,
    text: &str,
    values: &Values,
    limits: &Limits,
) -> Checked {
    let mut checker = Checker {
        text,
        body: syntax.span,
        limits,
        values,
        parts,
        dice: 0,
        places: Vec::new(),
        times_span: Span::NOWHERE,
        deferred: None,
    };
    if let Some((times, span)) = syntax.head.times {
        checker.set_times(times, span)?;
    }
    for (typed, span) in &syntax.head.labels {
        let label = checker.label(typed, *span)?;
        let earlier = checker.parts.extras().label.replace(label);
        Problem::Label.unless(earlier.is_none(), *span, "the roll already has a label")?;
    }
    for binding in &syntax.head.lets {
        checker.add(&binding.value)?;
        checker.bind(&binding.name, binding.span)?;
    }
    checker.add(&syntax.body)?;
    match checker.check_whole()? {
        Some(bonus) => checker.parts.make_plain(bonus),
        None => checker.parts.complete_formula(),
    }
    Ok(())
}

impl Checker<'_> {
    /// Adds a node, whose operands have been added.
    #[inline(always)]
    fn push(&mut self, node: Node) {
        self.parts.push(node);
    }

    fn add(&mut self, expr: &Expr) -> Checked {
        if self.parts.entries.len() > MOST_ITEMS {
            return Err(self.too_many_nodes());
        }
        let span = expr.span;
        match &expr.shape {
            Shape::Number(number) => {
                self.limits.admit(Limit::Number, number.unsigned_abs(), Problem::Math, span)?;
                self.push(Node::Number(*number as i32));
            }
            Shape::Kind(kind) => self.add_kind(kind, span)?,
            Shape::Name { name, depth } => self.add_name(name, *depth, span)?,
            Shape::Brackets(inner) => self.add(inner)?,
            Shape::Unary(function, operand) => {
                self.add(operand)?;
                self.add_unary(*function);
            }
            Shape::Chain(first, steps) => {
                let joins_conditions = matches!(steps[0], Step::Apply(Binary::And | Binary::Or, _));
                let add = if joins_conditions { Self::add_condition } else { Self::add };
                add(self, first)?;
                for step in steps {
                    match step {
                        Step::Apply(operator, operand) => {
                            add(self, operand)?;
                            self.add_binary(*operator);
                        }
                        Step::Label((label, span)) => self.add_label(label, *span)?,
                    }
                    if self.parts.entries.len() > MOST_ITEMS {
                        return Err(self.too_many_nodes());
                    }
                }
            }
            Shape::List(operator, operands, blamed) => {
                operands.iter().try_for_each(|operand| self.add(operand))?;
                self.add_list(*operator, operands.len(), *blamed)?;
            }
            Shape::Group { list, number, wanted, suffix } => {
                self.add(list)?;
                self.require_one_kept(*number, *wanted, *suffix)?;
            }
            Shape::If(operands) => {
                self.add_condition(&operands[0])?;
                operands[1..].iter().try_for_each(|arm| self.add(arm))?;
                self.push(Node::If);
            }
            Shape::Query(question, pool) => {
                self.add(pool)?;
                self.add_query(question, span)?;
            }
            Shape::Fault(read, fault) => {
                read.iter().try_for_each(|part| self.add(part))?;
                return Err(fault.clone());
            }
        }
        Ok(())
    }

    /// Negating a number gives a negative number, and no node.
    #[inline(never)]
    fn add_unary(&mut self, function: Unary) {
        match (function, self.parts.entries.last_mut().map(|entry| &mut entry.node)) {
            (Unary::Negate, Some(Node::Number(number))) => *number = -*number,
            _ => self.push(Node::Unary(function)),
        }
    }

    /// `0-x` is stored as the negation of x, even if x is a number.
    #[inline]
    fn add_binary(&mut self, operator: Binary) {
        if operator == Binary::Subtract {
            let tree = self.parts.tree();
            let left = tree.start(tree.root()) - 1;
            if tree.node(left) == Node::Number(0) {
                self.parts.entries.remove(left);
                return self.push(Node::Unary(Unary::Negate));
            }
        }
        self.push(Node::Binary(operator));
    }

    #[inline(never)]
    fn add_list(&mut self, operator: Binary, operands: usize, span: Span) -> Checked {
        let most = self.limits.most_arguments();
        if !(2..=most).contains(&operands) {
            let reason = format!("max, min and groups take from 2 arguments to a limit of {most}");
            return Err(Problem::Math.at(span, reason));
        }
        self.push(Node::List(operator, operands as u16));
        Ok(())
    }

    #[inline(never)]
    fn require_one_kept(&self, number: Number, wanted: i64, span: Span) -> Checked {
        let number = self.names().number(number, Problem::Name, span)?;
        Problem::Math.unless(number == wanted, span, "a group keeps exactly one of its members")
    }

    fn add_label(&mut self, typed: &str, span: Span) -> Checked {
        let (node, label) =
            (Node::Label(self.parts.tables().labels.len() as u16), self.label(typed, span)?);
        self.parts.extras().tables.labels.push(label);
        self.places.push((node, span));
        self.push(node);
        Ok(())
    }

    /// A label as it is stored: trimmed, and with single spaces.
    fn label(&self, typed: &str, span: Span) -> Checked<String> {
        let mut label = String::with_capacity(typed.len());
        for word in typed.split(is_space).filter(|word| !word.is_empty()) {
            if !label.is_empty() {
                label.push(' ');
            }
            label.push_str(word);
        }
        let holds = |condition, reason| Problem::Label.unless(condition, span, reason);
        holds(!label.is_empty(), "the label is empty")?;
        holds(!label.bytes().all(|byte| byte.is_ascii_digit()), NUMBER_AS_LABEL)?;
        let is_reserved = |c: char| c.is_ascii_control() || "#[]{}".contains(c);
        holds(
            !label.contains(is_reserved),
            "a label cannot hold # [ ] { } or a control character",
        )?;
        self.limits.admit(
            Limit::LabelLength,
            label.chars().count() as u64,
            Problem::Label,
            span,
        )?;
        Ok(label)
    }

    #[inline(never)]
    fn set_times(&mut self, times: i64, span: Span) -> Checked {
        Problem::Times.unless(times > 0, span, "a roll is thrown at least once")?;
        self.limits.admit(Limit::Times, times as u64, Problem::Times, span)?;
        (self.parts.times, self.times_span) = (times as u32, span);
        Ok(())
    }

    fn place_of(&self, node: Node) -> Span {
        self.places.iter().rfind(|place| place.0 == node).map_or(self.body, |place| place.1)
    }

    /// The checks on the roll as a whole. If it is plain, the result is its bonus.
    #[inline]
    fn check_whole(&mut self) -> Checked<Option<i32>> {
        Problem::Shape.unless(
            !self.parts.kinds.is_empty(),
            self.body,
            "there are no dice to throw",
        )?;
        self.parts.sum = self.parts.tree().sum();
        let bonus = self.parts.sum.and_then(Sum::bonus);
        if bonus.is_some() && self.parts.kinds.len() > 1 {
            self.merge_kinds();
        }
        let plain_bonus = bonus.filter(|_| self.parts.tables().labels.is_empty());
        if plain_bonus.is_none() {
            self.require_names_used()?;
            self.check_formula()?;
        }
        let times = self.parts.times;
        if times > 1 {
            let throws = (self.parts.tree().expected_throws() * f64::from(times)) as u64;
            self.limits.admit(Limit::SetThrows, throws, Problem::Times, self.times_span)?;
        }
        self.deferred.take().map_or(Ok(plain_bonus), Err)
    }
}
