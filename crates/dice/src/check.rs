//! Checks what was typed, puts in the given values, and builds the tree. Nothing after this needs
//! to know a limit or a notation.

mod die;
mod estimate;
mod group;
mod judged;
mod kind;
mod merge;
mod modifier;
mod names;
mod question;
mod results;
mod rule;
mod strict;
mod values;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use smallvec::SmallVec;

pub(crate) use self::results::{resolve_question, work_out};
pub use self::values::Values;
use crate::error::{Checked, NotationError, Problem, Span};
use crate::formula::Names;
use crate::limits::{Limit, Limits};
use crate::syntax::{Expr, Head, NUMBER_AS_LABEL, Shape, Syntax, TypedStep};
use crate::text::is_space;
use crate::tree::{Binary, Node, Spelling, Step, Tree, Unary};

/// A roll being checked, from left to right.
struct Checker<'a> {
    /// What the spans point into: the roll, or a given value. It is empty for dice built in code.
    text: &'a str,
    body: Span,
    limits: &'a Limits,
    values: &'a Values,
    /// For a formula, the numbers and the earlier results that hide those values.
    names: Option<&'a dyn Names>,
    /// The roll so far. Its root is set last.
    tree: Tree,
    /// How often one roll throws the value that is being checked.
    repeats: u32,
    /// The names whose given values are being checked, from the outermost in.
    open_values: Vec<&'a str>,
    /// How often a given value has been put in.
    uses: u64,
    /// The most dice that the kinds so far can ask for.
    dice: u64,
    /// For each `let`, where its name stands, until that is used.
    unused: Vec<Option<Span>>,
    /// The index of each kind of unique dice, and where it stands.
    unique: Vec<(usize, Span)>,
    /// A refusal that Korokoro lacks. It waits, so that any refusal of Korokoro's own comes first.
    deferred: Option<NotationError>,
}

/// Checks the syntax that was read from `text`.
pub(crate) fn check(
    syntax: &Syntax,
    text: &str,
    values: &Values,
    limits: &Limits,
    spelling: Spelling,
) -> Checked<Arc<Tree>> {
    let mut checker = Checker::new((text, syntax.span), values, limits, spelling);
    checker.head(&syntax.head)?;
    checker.tree.root = checker.value(&syntax.body)?;
    checker.finish(&syntax.head)
}

impl<'a> Checker<'a> {
    #[inline]
    fn new(
        (text, body): (&'a str, Span),
        values: &'a Values,
        limits: &'a Limits,
        spelling: Spelling,
    ) -> Self {
        let tree = Tree {
            bindings: Vec::new(),
            root: Node::Number(0),
            kinds: SmallVec::new(),
            repeated_steps: 0,
            constant: None,
            has_term_labels: false,
            times: 1,
            label: None,
            spelling,
        };
        Self {
            text,
            body,
            limits,
            values,
            names: None,
            tree,
            repeats: 1,
            open_values: Vec::new(),
            uses: 0,
            dice: 0,
            unused: Vec::new(),
            unique: Vec::new(),
            deferred: None,
        }
    }

    #[inline]
    fn finish(mut self, head: &Head) -> Checked<Arc<Tree>> {
        self.whole_roll(head)?;
        match self.deferred {
            Some(refusal) => Err(refusal),
            None => Ok(Arc::new(self.tree)),
        }
    }

    fn head(&mut self, head: &Head) -> Checked {
        if let Some((times, span)) = head.times {
            Problem::Times.unless(times > 0, span, "a roll is thrown at least once")?;
            self.limits.admit(Limit::Times, times as u64, Problem::Times, span)?;
            self.tree.times = times as u32;
        }
        for &(ref typed, span) in &head.labels {
            let label = self.label(typed, span)?;
            let earlier = self.tree.label.replace(label);
            Problem::Label.unless(earlier.is_none(), span, "the roll already has a label")?;
        }
        head.lets.iter().try_for_each(|binding| self.bind(binding))
    }

    fn value(&mut self, expr: &Expr) -> Checked<Node> {
        let span = expr.span;
        self.count_repeated(1);
        match &expr.shape {
            &Shape::Number(number) => {
                self.limits.admit(Limit::Number, number.unsigned_abs(), Problem::Math, span)?;
                Ok(Node::Number(number))
            }
            Shape::Kind(kind) => self.kind(kind, span),
            Shape::Name { name, depth } => self.name((name, *depth, span), Self::value),
            Shape::Brackets(inner) => self.value(inner),
            Shape::Unary(Unary::Not, operand) => Ok(self.condition(operand)?.through(Unary::Not)),
            Shape::Unary(function, operand) => Ok(self.value(operand)?.through(*function)),
            Shape::Chain(first, steps) => self.chain(first, steps),
            Shape::List(operator, operands, blamed) => {
                let operands = self.values(operands)?;
                self.list(*operator, operands, *blamed)
            }
            Shape::Group(group) => self.group(group, span, false),
            Shape::If(operands) => {
                let condition = self.condition(&operands[0])?;
                let (then, otherwise) = (self.value(&operands[1])?, self.value(&operands[2])?);
                Ok(Node::If(Box::new([condition, then, otherwise])))
            }
            Shape::Query(_, pool) => self.query(expr, pool),
            Shape::Count(count) => self.query(expr, &count.operands[0]),
            Shape::Beats(pools) => self.beats(pools, span),
            Shape::Fault(read, fault) => self.values(read).and(Err(fault.clone())),
        }
    }

    fn values(&mut self, list: &[Expr]) -> Checked<Vec<Node>> {
        list.iter().map(|expr| self.value(expr)).collect()
    }

    fn chain(&mut self, first: &Expr, steps: &[TypedStep]) -> Checked<Node> {
        let joins_conditions = matches!(steps[0], Step::Apply(Binary::And | Binary::Or, _));
        let operand = if joins_conditions { Self::condition } else { Self::value };
        let mut chain = operand(self, first)?;
        for step in steps {
            let step = match step {
                Step::Apply(operator, right) => Step::Apply(*operator, operand(self, right)?),
                Step::Label((typed, span)) => Step::Label(self.term_label(&chain, typed, *span)?),
            };
            chain = chain.then(step);
        }
        Ok(chain)
    }

    fn list(&self, operator: Binary, operands: Vec<Node>, blamed: Span) -> Checked<Node> {
        let most = self.caps().arguments;
        if !(2..=most).contains(&operands.len()) {
            let reason = format!("max, min and groups take from 2 arguments to a limit of {most}");
            return Err(Problem::Math.at(blamed, reason));
        }
        Ok(Node::List(operator, operands))
    }

    fn term_label(&mut self, term: &Node, typed: &str, span: Span) -> Checked<String> {
        let label = self.label(typed, span)?;
        let reason = "a labelled term needs a whole subtotal, so round it before the label";
        Problem::Fraction.unless(term.is_whole(), span, reason)?;
        self.tree.has_term_labels = true;
        Ok(label)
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

    /// The checks on the roll as a whole.
    fn whole_roll(&mut self, head: &Head) -> Checked {
        let has_dice = !self.tree.kinds.is_empty();
        Problem::Shape.unless(has_dice, self.body, "there are no dice to throw")?;
        if let Some(&name) = self.unused.iter().flatten().next() {
            return Err(Problem::Name.at(name, "this name is never used"));
        }
        let unasked = self.tree.bindings.iter_mut().filter(|binding| !binding.is_asked);
        unasked.for_each(|binding| group::simplify_unasked(&mut binding.value));
        self.merge_kinds();
        if self.tree.bonus().is_none() || self.tree.has_term_labels {
            self.check_formula()?;
        }
        let Some((times @ 2.., span)) = head.times else { return Ok(()) };
        let throws = (self.tree.expected_throws() * times as f64) as u64;
        self.limits.admit(Limit::SetThrows, throws, Problem::Times, span)
    }
}
