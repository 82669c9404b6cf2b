//! The checks that turn parts, whether parsed or built in code, into a [`Dice`].

mod die;
mod estimate;
mod kind;
mod sum;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use smallvec::SmallVec;

pub(crate) use self::die::{custom_die, loaded_die, numbered_die};
pub(crate) use self::kind::{End, KindDraft, Modifier};
use crate::dice::Extras;
use crate::error::{Checked, Span};
use crate::formula::{Binary, Formula, Node, Nodes, Unary};
use crate::kind::Kind;
use crate::parse::is_space;
use crate::{Dice, Limit, Limits, NotationError, Problem};

/// A plain roll's bonus stays within this in both notations. Past it the roll is a formula, whose
/// kinds never merge, so a wider bonus would change the dice of rolls that strict reads.
pub(crate) const LARGEST_BONUS: u32 = 99;

/// A roll being put together, in postfix order.
pub(crate) struct Draft<'a> {
    pub limits: &'a Limits,
    kinds: SmallVec<[Kind; 4]>,
    kind_spans: SmallVec<[Span; 4]>,
    dice_count: u64,
    nodes: Nodes,
    labels: Vec<String>,
    label_spans: Vec<Span>,
    /// A refusal that Korokoro lacks. It waits, so that any refusal of Korokoro's own comes first.
    deferred: Option<NotationError>,
}

/// What stands around the body of a roll.
pub(crate) struct Wrapping {
    pub times: u32,
    pub times_span: Span,
    pub label: Option<String>,
    pub body: Span,
}

impl<'a> Draft<'a> {
    #[inline]
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            kinds: SmallVec::new(),
            kind_spans: SmallVec::new(),
            dice_count: 0,
            nodes: Nodes::new(),
            labels: Vec::new(),
            label_spans: Vec::new(),
            deferred: None,
        }
    }

    /// Where the next operand will start.
    #[inline]
    pub fn position(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn push_kind(&mut self, mut kind: KindDraft, span: Span) -> Checked {
        kind.check(&mut self.deferred)?;
        let index = self.kinds.len();
        self.dice_count += u64::from(kind.kind.count);
        self.limits.admit(Limit::Dice, self.dice_count, Problem::Count, span)?;
        self.limits.admit(Limit::Kinds, index as u64 + 1, Problem::Kinds, span)?;
        self.kinds.push(kind.kind);
        self.kind_spans.push(span);
        self.nodes.push(Node::Kind(index as u32));
        Ok(())
    }

    #[inline]
    pub fn push_number(&mut self, magnitude: u64, span: Span) -> Checked {
        self.limits.admit(Limit::Number, magnitude, Problem::Math, span)?;
        self.nodes.push(Node::Number(magnitude as i32));
        Ok(())
    }

    #[inline]
    pub fn push_unary(&mut self, function: Unary) {
        push_unary(&mut self.nodes, function);
    }

    /// Joins the last two operands, of which the second starts at `right_start`.
    #[inline]
    pub fn push_binary(&mut self, operator: Binary, right_start: usize) {
        push_binary(&mut self.nodes, operator, false, right_start);
    }

    /// Joins the operands that start at `starts` with `max` or `min`.
    pub fn push_extreme(&mut self, operator: Binary, starts: &[usize], span: Span) -> Checked {
        let most = self.limits.most_arguments();
        if !(2..=most).contains(&starts.len()) {
            let reason = format!("max, min and groups take from 2 arguments to a limit of {most}");
            return Err(Problem::Math.at(span, reason));
        }
        for (index, &start) in starts.iter().enumerate().skip(1).rev() {
            push_binary(&mut self.nodes, operator, index > 1, start);
        }
        Ok(())
    }

    /// Labels the last operand.
    pub fn push_label(&mut self, label: String, span: Span) {
        self.nodes.push(Node::Label(self.labels.len() as u32));
        self.labels.push(label);
        self.label_spans.push(span);
    }

    /// The checks on the roll as a whole (Korokoro's dice behaviour, the end of section 5).
    #[inline]
    pub fn finish(&mut self, wrapping: Wrapping) -> Checked<Dice> {
        let Wrapping { times, times_span, label, body } = wrapping;
        Problem::Shape.unless(!self.kinds.is_empty(), body, "there are no dice to throw")?;
        let constant = sum::constant(&self.nodes);
        let bonus = constant.filter(|bonus| bonus.unsigned_abs() <= LARGEST_BONUS.into());
        if bonus.is_some() && self.kinds.len() > 1 {
            self.merge_kinds();
        }
        let (bonus, formula) = match bonus {
            Some(bonus) if self.labels.is_empty() => (bonus as i32, None),
            _ => (0, Some(self.formula(body, constant.is_some(), bonus.is_some())?)),
        };
        self.limits.admit(
            Limit::SetDice,
            self.dice_count * u64::from(times),
            Problem::Times,
            times_span,
        )?;
        if let Some(refusal) = self.deferred.take() {
            return Err(refusal);
        }
        let kinds = if self.kinds.len() > 1 { self.kinds.to_vec() } else { Vec::new() };
        let has_extras = !kinds.is_empty() || formula.is_some() || label.is_some();
        let extras = has_extras.then(|| Arc::new(Extras { kinds, formula, label }));
        Ok(Dice { first_kind: self.kinds[0].clone(), bonus, times, extras })
    }

    fn formula(
        &mut self,
        body: Span,
        only_adds: bool,
        is_labelled_plain: bool,
    ) -> Checked<Formula> {
        estimate::check(self, body)?;
        let (nodes, labels) = (core::mem::take(&mut self.nodes), core::mem::take(&mut self.labels));
        Ok(Formula { nodes, labels, only_adds, is_labelled_plain })
    }
}

/// Negating a number gives a negative number, and no node.
#[inline]
fn push_unary(nodes: &mut Nodes, function: Unary) {
    match (function, nodes.last_mut()) {
        (Unary::Negate, Some(Node::Number(number))) => *number = -*number,
        _ => nodes.push(Node::Unary(function)),
    }
}

#[inline]
fn push_binary(nodes: &mut Nodes, operator: Binary, continues_list: bool, right_start: usize) {
    let right_size = (nodes.len() - right_start) as u32;
    nodes.push(Node::Binary { operator, continues_list, right_size });
}

/// Bounds on the total of a checked roll.
pub(crate) fn range(dice: &Dice) -> (i64, i64) {
    if let Some(formula) = dice.formula() {
        return estimate::range(&formula.nodes, dice.kinds());
    }
    let bonus = i64::from(dice.bonus);
    let ranges = dice.kinds().iter().map(Kind::range);
    ranges.fold((bonus, bonus), |(low, high), (least, greatest)| (low + least, high + greatest))
}

pub(crate) fn times(times: u64, span: Span, limits: &Limits) -> Checked<u32> {
    Problem::Times.unless(times > 0, span, "a roll is thrown at least once")?;
    limits.admit(Limit::Times, times, Problem::Times, span)?;
    Ok(times as u32)
}

/// A label as it is stored: trimmed, and with single spaces.
pub(crate) fn label(typed: &str, span: Span, limits: &Limits) -> Checked<String> {
    let words: Vec<_> = typed.split(is_space).filter(|word| !word.is_empty()).collect();
    let label = words.join(" ");
    let holds = |condition, reason| Problem::Label.unless(condition, span, reason);
    holds(!label.is_empty(), "the label is empty")?;
    holds(!label.bytes().all(|byte| byte.is_ascii_digit()), NUMBER_AS_LABEL)?;
    let is_reserved = |c: char| c.is_ascii_control() || "#[]{}".contains(c);
    holds(!label.contains(is_reserved), "a label cannot hold # [ ] { } or a control character")?;
    limits.admit(Limit::LabelLength, label.chars().count() as u64, Problem::Label, span)?;
    Ok(label)
}

pub(crate) const NUMBER_AS_LABEL: &str = "a label cannot be just a number";

/// The written form can be longer or deeper than what was given, and must still read back.
pub(crate) fn reads_back(dice: &Dice, span: Span, limits: &Limits) -> Checked {
    let reread = crate::parse::read(&dice.to_string(), limits);
    reread.map(drop).map_err(|error| error.of_written_form(span))
}
