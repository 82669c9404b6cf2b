//! The checks that turn parts, whether parsed or built in code, into a [`Dice`].

mod die;
mod estimate;
mod kind;
mod sum;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem::{replace, take};

pub(crate) use self::die::{custom_die, loaded_die, numbered_die};
pub(crate) use self::kind::{End, KindDraft, Modifier};
use crate::dice::Extras;
use crate::error::{Checked, Span};
use crate::formula::{Binary, Formula, Node, Nodes, Unary};
use crate::kind::{Die, Kind};
use crate::parse::is_space;
use crate::{Dice, Limit, Limits, NotationError, Problem};

/// A plain roll's bonus stays within this in both notations. Past it the roll is a formula, whose
/// kinds never merge, so a wider bonus would change the dice of rolls that strict reads.
pub(crate) const LARGEST_BONUS: u32 = 99;

/// A roll being put together, in postfix order.
pub(crate) struct Draft<'a> {
    pub limits: &'a Limits,
    /// The latest kind. It is read in place, and moves only if another follows.
    pub kind: KindDraft<'a>,
    kind_count: u32,
    /// The kinds before the latest, and in the end all of them, unless there is just one.
    kinds: Vec<Kind>,
    dice_count: u64,
    nodes: Nodes,
    labels: Vec<String>,
    /// Where labels and unique kinds were typed, since they are refused only in the end.
    places: Vec<(Node, Span)>,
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

impl Wrapping {
    #[inline]
    pub fn bare(text: &str) -> Self {
        Self { times: 1, times_span: Span::NOWHERE, label: None, body: Span::new(0, text.len()) }
    }
}

impl<'a> Draft<'a> {
    #[inline(always)]
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            kind: KindDraft::new(limits),
            kind_count: 0,
            kinds: Vec::new(),
            dice_count: 0,
            nodes: Nodes::new(),
            labels: Vec::new(),
            places: Vec::new(),
            deferred: None,
        }
    }

    /// Where the next operand will start.
    #[inline]
    pub fn position(&self) -> usize {
        self.nodes.len()
    }

    /// Makes `self.kind` a new kind, ready for its modifiers. The arguments have been checked.
    #[inline(always)]
    pub fn start_kind(&mut self, count: u32, sides: u32, die: Die) {
        if self.kind_count > 0 {
            self.kinds.push(replace(&mut self.kind, KindDraft::new(self.limits)).kind);
        }
        self.kind.start(count, sides, die);
    }

    /// Checks the kind that was started, and makes it the last operand.
    #[inline(always)]
    pub fn push_kind(&mut self, span: Span) -> Checked {
        self.kind.check(&mut self.deferred)?;
        let node = Node::Kind(self.kind_count);
        self.kind_count += 1;
        self.dice_count += u64::from(self.kind.kind.count);
        self.limits.admit(Limit::Dice, self.dice_count, Problem::Count, span)?;
        self.limits.admit(Limit::Kinds, self.kind_count.into(), Problem::Kinds, span)?;
        if self.kind.kind.rules.unique {
            self.places.push((node, span));
        }
        self.nodes.push(node);
        Ok(())
    }

    fn kinds(&self) -> &[Kind] {
        if self.kinds.is_empty() { core::slice::from_ref(&self.kind.kind) } else { &self.kinds }
    }

    fn place_of(&self, node: Node) -> Span {
        self.places.iter().find(|place| place.0 == node).map_or(Span::NOWHERE, |place| place.1)
    }

    #[inline(always)]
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
        let node = Node::Label(self.labels.len() as u32);
        self.nodes.push(node);
        self.labels.push(label);
        self.places.push((node, span));
    }

    /// The checks on the roll as a whole (Korokoro's dice behaviour, the end of section 5).
    #[inline(always)]
    pub fn finish(&mut self, wrapping: Wrapping) -> Checked<Dice> {
        let Wrapping { times, times_span, label, body } = wrapping;
        Problem::Shape.unless(self.kind_count > 0, body, "there are no dice to throw")?;
        let constant = sum::constant(&self.nodes);
        let bonus = constant.filter(|bonus| bonus.unsigned_abs() <= LARGEST_BONUS.into());
        if self.kind_count > 1 {
            self.kinds.push(self.kind.kind.clone());
            if bonus.is_some() {
                self.merge_kinds();
            }
        }
        let is_formula = bonus.is_none() || !self.labels.is_empty();
        if is_formula {
            estimate::check(self, body)?;
        }
        if times > 1 {
            let throws =
                self.kinds().iter().map(Kind::expected_throws).sum::<f64>() * f64::from(times);
            self.limits.admit(Limit::SetThrows, throws as u64, Problem::Times, times_span)?;
        }
        if let Some(refusal) = self.deferred.take() {
            return Err(refusal);
        }

        let first_kind = self.kinds()[0].clone();
        let extras = (is_formula || label.is_some() || self.kinds.len() > 1).then(|| {
            let formula = is_formula.then(|| Formula {
                nodes: take(&mut self.nodes),
                labels: take(&mut self.labels),
                is_holdable: constant.is_some() && !self.limits.strict,
                is_labelled_plain: bonus.is_some(),
            });
            Arc::new(Extras { kinds: take(&mut self.kinds), formula, label })
        });
        Ok(Dice {
            first_kind,
            bonus: if is_formula { 0 } else { bonus.unwrap_or(0) as i32 },
            times,
            extras,
        })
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
