//! The distribution of each node of a roll, from those of its operands.
//!
//! Operands are independent unless they share a name. Then each result of that name is fixed in
//! turn, for those operands alone, and the branches are mixed. What does not depend on every fixed
//! name would come up again, so it is remembered.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use super::meter::Metered;
use super::mixture::Mixture;
use super::names::{NameSet, Names};
use super::pool::{self, Outcomes};
use super::price::Price;
use super::weight::Weight;
use super::work::{Part, Term, Values, Work};
use crate::tree::{Binary, Node, NodeId, Question, Tree, Unary};

/// Steps to work out one node whose operands are numbers.
const NUMBER_STEPS: f64 = 6.0;
/// Steps to set up the work on one node under a name, or to look its result up.
const NODE_STEPS: f64 = 100.0;
/// The room for one remembered result, beside its table and its key.
const REMEMBERED_BYTES: f64 = 400.0;

/// A node, with the operator that joins it to those before it. The operator of a first operand
/// counts only if it subtracts.
#[derive(Clone, Copy)]
struct Operand {
    operator: Binary,
    id: NodeId,
}

type Operands = SmallVec<[Operand; 4]>;
/// What was asked, and then the results of the fixed names on which it depends.
type Key = SmallVec<[i64; 6]>;

pub(super) struct Evaluator<'a, 'w, W> {
    tree: Tree<'a>,
    work: &'a mut Work<'w>,
    /// `None` for a roll with no `let`.
    names: Option<Box<Names<'a>>>,
    remembered: BTreeMap<Key, Part<W>>,
}

impl<'a, 'w, W: Weight> Evaluator<'a, 'w, W> {
    #[inline]
    pub fn new(tree: Tree<'a>, work: &'a mut Work<'w>) -> Self {
        let names = (!tree.tables.bindings.is_empty()).then(|| Box::new(Names::of(tree)));
        Self { tree, work, names, remembered: BTreeMap::new() }
    }

    fn names(&mut self) -> &mut Names<'a> {
        self.names.as_mut().expect("the roll has a name")
    }

    pub fn evaluate(&mut self, id: NodeId) -> Metered<Term<W>> {
        match self.names {
            None => self.node(id),
            Some(_) => self.together(&[Operand { operator: Binary::Add, id }]),
        }
    }

    fn distribution(&mut self, id: NodeId) -> Metered<Part<W>> {
        let term = self.evaluate(id)?;
        self.work.finish(term)
    }

    fn node(&mut self, id: NodeId) -> Metered<Term<W>> {
        let tree = self.tree;
        match tree.node(id) {
            Node::Number(number) => Ok(Term::Constant(i64::from(number).into())),
            Node::Kind(kind) => self.work.kind(tree.kind(kind)),
            Node::RolledKind(kind) => {
                let (kind, counts) = (tree.kind(kind), self.distribution(id - 1)?);
                match self.work.die_for_one_series(kind)? {
                    Some(die) => self.work.sum_of_rolled_count(die, counts).map(Term::Part),
                    None => {
                        self.mix(counts, &mut |this, n| this.work.kind(&kind.with_count(n as u32)))
                    }
                }
            }
            Node::Label(_) => self.evaluate(id - 1),
            Node::Unary(function) => {
                let term = match tree.node(id - 1) {
                    Node::Binary(_) if function.rounds() && self.names.is_none() => {
                        self.independent(&self.operands(id - 1), Some(function))?
                    }
                    _ => self.evaluate(id - 1)?,
                };
                self.work.apply(function, term)
            }
            Node::Binary(_) | Node::List(..) if self.names.is_none() => {
                self.independent(&self.operands(id), None)
            }
            Node::Binary(_) | Node::List(..) => self.dependent(&self.operands(id)),
            Node::If => self.conditional(id),
            // An open name is read nowhere else in this branch, so it stands for its value.
            Node::Name(name) => self.evaluate(tree.binding(name).value),
            Node::Query(question) => {
                let (outcomes, bits) = self.pool(id - 1, &[tree.question(question)], false)?;
                Ok(Term::Part(self.work.adopt(Values::Whole(outcomes.column(1)), bits)))
            }
        }
    }

    /// The operands of a list, or of a chain of operators that bind alike. Under names, brackets
    /// are opened where the order makes no difference, so that independent operands can be parted.
    fn operands(&self, id: NodeId) -> Operands {
        let (Node::Binary(operator) | Node::List(operator, _)) = self.tree.node(id) else {
            unreachable!("only these nodes join operands");
        };
        if let Node::List(..) = self.tree.node(id) {
            return self.tree.operand_list(id).iter().map(|&id| Operand { operator, id }).collect();
        }
        let opens_brackets = self.names.is_some() && joiner(operator).is_some();
        let first = joiner(operator).unwrap_or(operator);
        let mut operands = Operands::new();
        let mut waiting: SmallVec<[_; 4]> = smallvec![(Operand { operator: first, id }, true)];
        while let Some((outer, is_open)) = waiting.pop() {
            match self.tree.node(outer.id) {
                Node::Binary(inner) if is_open && inner.precedence() == operator.precedence() => {
                    let [left, right] = self.tree.operands(outer.id);
                    let inner = match (outer.operator, inner) {
                        (Binary::Subtract, Binary::Add) => Binary::Subtract,
                        (Binary::Subtract, Binary::Subtract) => Binary::Add,
                        (_, inner) => inner,
                    };
                    waiting.push((Operand { operator: inner, id: right }, opens_brackets));
                    waiting.push((Operand { id: left, ..outer }, true));
                }
                _ => operands.push(outer),
            }
        }
        operands
    }

    /// Joins operands from left to right. `rounding` may be applied to the result.
    fn independent(&mut self, operands: &[Operand], rounding: Option<Unary>) -> Metered<Term<W>> {
        let mut term = self.evaluate(operands[0].id)?;
        if operands[0].operator == Binary::Subtract {
            term = self.work.apply(Unary::Negate, term)?;
        }
        for (index, operand) in operands.iter().enumerate().skip(1) {
            let terms = (term, self.evaluate(operand.id)?);
            let rounding = rounding.filter(|_| index == operands.len() - 1);
            term = self.work.combine(operand.operator, terms, rounding)?;
        }
        Ok(term)
    }

    /// Mixes a `branch` for each value of `chooser`, by that value's weight.
    fn mix(
        &mut self,
        chooser: Part<W>,
        branch: &mut dyn FnMut(&mut Self, i64) -> Metered<Term<W>>,
    ) -> Metered<Term<W>> {
        let (mut mixture, bytes) = (Mixture::new(chooser.outline.bits), chooser.bytes());
        let (choices, mut pace) = (chooser.values.whole(), self.work.meter.start_pace());
        for (index, (value, weight)) in choices.iter().enumerate() {
            mixture.add(branch(self, *value)?, weight, self.work)?;
            self.work.meter.keep_pace(&mut pace, choices.len() - index - 1)?;
        }
        self.work.meter.held_bytes -= bytes;
        mixture.finish(self.work).map(Term::Part)
    }

    fn conditional(&mut self, id: NodeId) -> Metered<Term<W>> {
        let [condition, when_true, when_false] = self.tree.operands(id);
        if let Some(names) = &self.names {
            // Only one arm is thrown, so what the arms share with each other does not matter.
            let arms = names.read_by(when_true) | names.read_by(when_false);
            if let Some(name) =
                names.shared(&[names.read_by(condition), arms], &mut self.work.meter)?
            {
                return self.for_each_result(name, &[Operand { operator: Binary::Add, id }]);
            }
        }
        let arm = |value| if value == 0 { when_false } else { when_true };
        match self.evaluate(condition)? {
            Term::Constant(value) => self.evaluate(arm(value.floor())),
            term => {
                let conditions = self.work.finish(term)?;
                self.mix(conditions, &mut |this, value| this.evaluate(arm(value)))
            }
        }
    }

    /// The outcomes of a kind or its name, and the logarithm of the sum of their weights.
    fn pool(
        &mut self,
        id: NodeId,
        questions: &[&Question],
        wants_total: bool,
    ) -> Metered<(Outcomes<W>, f64)> {
        let tree = self.tree;
        let id = if let Node::Name(name) = tree.node(id) { tree.binding(name).value } else { id };
        let kind = tree.kind(tree.pool(id).expect("a query has a pool"));
        let counts = match tree.node(id) {
            Node::RolledKind(_) => self.distribution(id - 1)?,
            _ => self.work.finish(Term::Constant(i64::from(kind.count).into()))?,
        };
        let (bits, bytes) = (counts.outline.bits + pool::bits(kind), counts.bytes());
        let meter = &mut self.work.meter;
        let outcomes = pool::outcomes(kind, &counts.values.whole(), questions, wants_total, meter)?;
        meter.held_bytes -= bytes;
        Ok((outcomes, bits))
    }
}

/// What only a roll with names needs.
impl<W: Weight> Evaluator<'_, '_, W> {
    /// Operands that share no open name with the rest of the branch.
    fn together(&mut self, operands: &[Operand]) -> Metered<Term<W>> {
        let (tree, names) = (self.tree, self.names());
        let reads = operands.iter().fold(NameSet::MIN, |all, o| all | names.read_by(o.id));
        if names.settle(reads) {
            let first = names.value(operands[0].id);
            let mut value = if operands[0].operator == Binary::Subtract { -first } else { first };
            for operand in &operands[1..] {
                value = operand.operator.apply(value, names.value(operand.id));
            }
            let nodes: usize = operands.iter().map(|o| o.id + 1 - tree.start(o.id)).sum();
            self.work.meter.charge(Price::steps(nodes as f64 * NUMBER_STEPS))?;
            return Ok(Term::Constant(value));
        }
        let asked =
            operands.iter().map(|o| 2 * o.id as i64 + i64::from(o.operator == Binary::Subtract));
        self.remember(reads, asked, &mut |this| match *operands {
            [Operand { operator, id }] if operator != Binary::Subtract => this.node(id),
            _ => this.dependent(operands),
        })
    }

    /// Does the `work` that reads these names, unless its result is known.
    fn remember(
        &mut self,
        reads: NameSet,
        asked: impl ExactSizeIterator<Item = i64>,
        work: &mut dyn FnMut(&mut Self) -> Metered<Term<W>>,
    ) -> Metered<Term<W>> {
        self.work.meter.charge(Price::steps(NODE_STEPS))?;
        let names = self.names();
        let (fixed, needed) = (names.fixed, names.fixed_behind(reads));
        if needed == fixed {
            return work(self);
        }
        let mut key: Key = smallvec![asked.len() as i64];
        key.extend(asked.chain(names.results(needed)));
        if let Some(part) = self.remembered.get(&key) {
            return self.work.copy(part).map(Term::Part);
        }
        // With the other names put aside, the nodes inside are not all remembered too.
        self.names().fixed = needed;
        let term = work(self)?;
        self.names().fixed = fixed;
        let part = self.work.finish(term)?;
        self.work.meter.hold(Price::memory(REMEMBERED_BYTES + 8.0 * key.len() as f64))?;
        self.remembered.insert(key, self.work.copy(&part)?);
        Ok(Term::Part(part))
    }

    /// Joins operands that may share open names with each other.
    fn dependent(&mut self, operands: &[Operand]) -> Metered<Term<W>> {
        let names = self.names.as_ref().expect("the roll has a name");
        let reads: SmallVec<[NameSet; 4]> = operands.iter().map(|o| names.read_by(o.id)).collect();
        let Some(name) = names.shared(&reads, &mut self.work.meter)? else {
            return self.independent(operands, None);
        };
        if let Some(operator) = joiner(operands[operands.len() - 1].operator) {
            let linked = names.linked_to(name, &reads);
            let is_linked =
                |o: &Operand| !(names.open_behind(names.read_by(o.id)) & linked).is_zero();
            let (linked, others): (Operands, Operands) =
                operands.iter().copied().partition(is_linked);
            if !others.is_empty() {
                let terms = (self.together(&linked)?, self.together(&others)?);
                return self.work.combine(operator, terms, None);
            }
        }
        self.for_each_result(name, operands)
    }

    /// Works the operands out with each result of a name fixed in turn.
    fn for_each_result(&mut self, name: u16, operands: &[Operand]) -> Metered<Term<W>> {
        let results = self.results_of(name)?;
        let fixed = self.names().fixed;
        let term = self.mix(results, &mut |this, result| {
            this.names().fix(name, result);
            this.together(operands)
        });
        self.names().fixed = fixed;
        term
    }

    /// The distribution of a name's total or, if it is queried, of where its row starts.
    fn results_of(&mut self, name: u16) -> Metered<Part<W>> {
        let binding = self.tree.binding(name);
        if !binding.is_queried {
            return self.distribution(binding.value);
        }
        let reads = self.names().read_by(binding.value);
        // The number is negative so that it cannot be taken for an operand.
        let term = self.remember(reads, [-1 - i64::from(name)].into_iter(), &mut |this| {
            let asked = this.names().asked[usize::from(name)].clone();
            let (outcomes, bits) = this.pool(binding.value, &asked.questions, asked.total)?;
            this.work.meter.hold(Price::memory(2.0 * size_of_val(&outcomes.rows[..]) as f64))?;
            let starts = (this.names().rows.len() as i64..).step_by(outcomes.width);
            this.names().rows.extend(outcomes.rows);
            let table = starts.zip(outcomes.weights).collect();
            Ok(Term::Part(this.work.adopt(Values::Whole(table), bits)))
        })?;
        self.work.finish(term)
    }
}

/// The operator that joins two groups of operands, if those of `operator` can be taken in any order.
/// A product cannot: with its zero put last, it could overflow.
fn joiner(operator: Binary) -> Option<Binary> {
    match operator {
        Binary::Add | Binary::Subtract => Some(Binary::Add),
        Binary::Max | Binary::Min | Binary::And | Binary::Or => Some(operator),
        Binary::Multiply | Binary::Divide | Binary::Compare(_) => None,
    }
}
