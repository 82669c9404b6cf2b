//! Operands that read names.
//!
//! Operands are independent unless they share a name. Then each result of that name is fixed in
//! turn, for those operands alone, and the branches are mixed. What does not depend on every fixed
//! name would come up again, so it is remembered.

use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::{Evaluator, Key, Operand, Operands, joiner};
use crate::odds::meter::Metered;
use crate::odds::mixture::Mixture;
use crate::odds::name_set::NameSet;
use crate::odds::names::Names;
use crate::odds::price::Price;
use crate::odds::table::{self, Table, Value};
use crate::odds::weight::Weight;
use crate::odds::work::{Part, Term, Values};
use crate::tree::{Binary, Fraction, Node, Unary};

/// Steps to set up the work on some operands, or to look their result up.
const SETUP_STEPS: f64 = 100.0;
/// The room for one remembered result, beside its table and its key.
const REMEMBERED_BYTES: f64 = 400.0;
/// So many results of a name are worked out at once, which keeps their values in the cache.
const BATCH: usize = 64;

impl<'a, W: Weight> Evaluator<'a, '_, W> {
    fn names(&mut self) -> &mut Names<'a> {
        self.names.as_mut().expect("the roll has a name")
    }

    fn read_by(&mut self, operands: &[Operand]) -> NameSet {
        let names = self.names();
        operands.iter().fold(NameSet::EMPTY, |all, operand| all | names.read_by(operand.id))
    }

    /// What settled operands come to, for each of some results of a name if one is given.
    fn values(
        &mut self,
        operands: &[Operand],
        varying: Option<u16>,
        results: &[(i64, W)],
    ) -> Metered<&[Fraction]> {
        let tree = self.tree;
        let nodes = operands.iter().enumerate().flat_map(|(index, &Operand { operator, id })| {
            let joining = match index {
                0 => (operator == Binary::Subtract).then_some(Node::Unary(Unary::Negate)),
                _ => Some(Node::Binary(operator)),
            };
            let own = (tree.start(id)..id + 1).map(move |id| (id, tree.node(id)));
            own.chain(joining.map(|node| (id, node)))
        });
        let names = self.names.as_mut().expect("the roll has a name");
        names.values(nodes, (varying, results), &mut self.work.meter)
    }

    /// Operands that share no open name with the rest of the branch.
    pub(super) fn together(&mut self, operands: &[Operand]) -> Metered<Term<W>> {
        let reads = self.read_by(operands);
        if self.names().settle(reads) {
            return Ok(Term::Constant(self.values(operands, None, &[(0, W::of(1))])?[0]));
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
        self.work.meter.charge(Price::steps(SETUP_STEPS))?;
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
    pub(super) fn dependent(&mut self, operands: &[Operand]) -> Metered<Term<W>> {
        let names = self.names.as_ref().expect("the roll has a name");
        let reads: SmallVec<[NameSet; 4]> = operands.iter().map(|o| names.read_by(o.id)).collect();
        let Some(name) = names.shared(&reads, &mut self.work.meter)? else {
            return self.independent(operands, None);
        };
        if let Some(operator) = joiner(operands[operands.len() - 1].operator)
            && !reads.iter().all(|reads| reads.meets(NameSet::only(name)))
        {
            let linked = names.linked_to(name, &reads);
            let is_linked = |o: &Operand| names.open_behind(names.read_by(o.id)).meets(linked);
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
    pub(super) fn for_each_result(&mut self, name: u16, operands: &[Operand]) -> Metered<Term<W>> {
        let (results, fixed) = (self.results_of(name)?, self.names().fixed);
        let (bits, mut bytes) = (results.outline.bits, results.bytes());
        let (results, mut mixture) = (results.values.whole(), Mixture::new(bits));
        if let Some(other) = self.only_other_name(name, operands) {
            // Every branch would go through the results of the other name, so they are found once.
            let others = self.results_of(other)?;
            (mixture, bytes) = (Mixture::new(bits + others.outline.bits), bytes + others.bytes());
            let others = others.values.whole();
            self.for_each_choice(&results, &mut |this, result, weight| {
                this.names().fix(name, result);
                this.add_values(&mut mixture, (other, &others, weight), operands)
            })?;
        } else {
            self.add_results(&mut mixture, (name, results), operands)?;
        }
        self.names().fixed = fixed;
        self.work.meter.held_bytes -= bytes;
        Ok(Term::Part(mixture.finish(self.work)))
    }

    /// The one name that is left open once `name` is fixed, if several operands all read it and
    /// its value depends on no open name.
    fn only_other_name(&mut self, name: u16, operands: &[Operand]) -> Option<u16> {
        let (reads, tree) = (self.read_by(operands), self.tree);
        let names = self.names();
        let open = reads - names.fixed - NameSet::only(name);
        open.last().filter(|&other| {
            open == NameSet::only(other)
                && operands.len() > 1
                && operands.iter().all(|operand| names.read_by(operand.id).meets(open))
                && names.open_behind(names.read_by(tree.binding(other).value)).is_empty()
        })
    }

    /// Adds what the operands come to for some results of their only open name. Each result's
    /// weight is multiplied by `factor`.
    fn add_values(
        &mut self,
        mixture: &mut Mixture<W>,
        (name, results, factor): (u16, &[(i64, W)], &W),
        operands: &[Operand],
    ) -> Metered<()> {
        for mut batch in results.chunks(BATCH) {
            mixture.reserve(batch.len() as f64, &mut self.work.meter)?;
            let values = self.values(operands, Some(name), batch)?;
            for equal in values.chunk_by(|a, b| a.order(b).is_eq()) {
                let entries = batch.split_off(..equal.len()).expect("each result has a value");
                mixture.add_value(equal[0], &table::weight(entries).times(factor));
            }
        }
        Ok(())
    }

    /// Adds the branches for some results of a name, taking together as many as it can.
    fn add_results(
        &mut self,
        mixture: &mut Mixture<W>,
        (name, results): (u16, Table<i64, W>),
        operands: &[Operand],
    ) -> Metered<()> {
        let Some(&(any_result, _)) = results.first() else { return Ok(()) };
        let reads = self.read_by(operands);
        self.names().fix(name, any_result);
        if !self.names().fixed_behind(reads).meets(NameSet::only(name)) {
            return mixture.add(self.together(operands)?, &table::weight(&results), self.work);
        }
        if self.names().settle(reads) {
            return self.add_values(mixture, (name, &results, &W::of(1)), operands);
        }
        // An `if` parts the results between its arms, which may not read the name at all.
        if let [Operand { operator: Binary::Add, id }] = *operands
            && self.tree.node(id) == Node::If
            && let [condition, when_true, when_false] = self.tree.operands(id).map(Operand::alone)
            && let reads = self.read_by(&condition)
            && self.names().settle(reads)
        {
            let mut holds = Vec::with_capacity(results.len());
            for batch in results.chunks(BATCH) {
                let values = self.values(&condition, Some(name), batch)?;
                holds.extend(values.iter().map(|value| value.numerator != 0));
            }
            let (mut results, mut holds) = (results, holds.into_iter());
            let chosen = results.extract_if(.., |_| holds.next() == Some(true)).collect();
            self.add_results(mixture, (name, chosen), &when_true)?;
            return self.add_results(mixture, (name, results), &when_false);
        }
        self.add_branches(mixture, &results, &mut |this, result| {
            this.names().fix(name, result);
            this.together(operands)
        })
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
            let asked = this.names().names[usize::from(name)].clone();
            let (outcomes, bits) = this.pool(binding.value, &asked.questions, asked.wants_total)?;
            this.work.meter.hold(Price::memory(2.0 * size_of_val(&outcomes.rows[..]) as f64))?;
            let starts = (this.names().rows.len() as i64..).step_by(outcomes.width);
            this.names().rows.extend(outcomes.rows);
            let table = starts.zip(outcomes.weights).collect();
            Ok(Term::Part(this.work.adopt(Values::Whole(table), bits)))
        })?;
        self.work.finish(term)
    }
}
