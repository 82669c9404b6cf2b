//! Questions about pools.
//!
//! A pool that is thrown where it is asked about needs only the walk. One that has a name is thrown
//! earlier, when what it is compared with may not be known. The plain way round is to read each of
//! its dice, and to ask about that list. That is right for any question, but the lists are many, so
//! `count` and `beats` each have a quicker way.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::replace;

use super::Lowering;
use crate::odds::cost::Cost;
use crate::odds::meter::{Metered, choose};
use crate::odds::reading::{Ask, Reading};
use crate::odds::value::{Form, Source, Value};
use crate::tree::{Binary, Comparison, Node, Question, Tree};

/// For each name, the earliest name that is thrown together with it. Two named pools that `beats`
/// compares can be thrown together at any time, if neither reads a name. Neither is then moved to
/// where it is read.
pub(super) fn homes(tree: &Tree, reads: &mut [u32]) -> Vec<(usize, usize)> {
    let mut homes = Vec::from_iter((0..tree.bindings.len()).map(|name| (name, 0)));
    let is_free = |name: usize| !tree.bindings[name].value.has(&|it| matches!(it, Node::Name(_)));
    tree.visit(|node| {
        if let Node::Beats(pools) = node
            && let [Node::Name(own), Node::Name(other)] = **pools
            && is_free(own)
            && is_free(other)
            && choose(true)
        {
            let (own_home, other_home) = (homes[own].0, homes[other].0);
            let later = homes.iter_mut().filter(|home| home.0 == own_home.max(other_home));
            later.for_each(|home| home.0 = own_home.min(other_home));
            reads[own] += 1;
            reads[other] += 1;
        }
    });
    homes
}

/// Bounds on the number in a count. Any number past the pool's worths counts as one just past them.
pub(in crate::odds) fn guess_range(tree: &Tree, [pool, value]: &[Node; 2]) -> (i64, i64) {
    let ((lowest, highest), (low, high)) = (tree.asked(pool).worths(), tree.bounds(value).ends());
    (low.clamp(lowest - 1, highest + 1), high.clamp(lowest - 1, highest + 1))
}

/// A pool, or the name of one that is thrown elsewhere.
enum Found<'a> {
    Here(Value<'a>),
    Named(usize),
}

impl<'a> Lowering<'a, '_, '_> {
    /// A kind or a group, of which the total is read.
    pub(super) fn pool(&mut self, node: &'a Node) -> Metered<Value<'a>> {
        let (source, operands) = match node {
            &Node::Kind(kind, _) => (Source::Kind(&self.kinds[kind]), self.operands(node)?),
            Node::Group(group) => {
                let (outer, mut members) = (self.repeats, Vec::new());
                for (member, times) in group.repeats() {
                    self.repeats = outer || times > 1;
                    members.push(self.value(member)?);
                }
                self.repeats = outer;
                (Source::Group(group), members)
            }
            _ => unreachable!("a pool is a kind or a group"),
        };
        Ok(Value::of_pool(source, operands))
    }

    fn find(&mut self, node: &'a Node, is_compared: bool) -> Metered<Found<'a>> {
        let Node::Name(name) = *node else { return self.pool(node).map(Found::Here) };
        Ok(self.moved(name, is_compared).map_or(Found::Named(name), Found::Here))
    }

    /// The pool itself or, for a name, the list of its dice.
    fn here(&mut self, pool: Found<'a>) -> Metered<Value<'a>> {
        let name = match pool {
            Found::Here(pool) => return Ok(pool),
            Found::Named(name) => name,
        };
        let (_, most) = self.tree.asked(&self.tree.bindings[name].value).sizes();
        // Each of these readings will be compared with all the others.
        self.meter.charge(Cost::steps(100.0 * f64::from(most) * f64::from(most)))?;
        let dice = (1..=most.max(1)).map(|k| Ask::Question(Question::Highest(k)));
        let operands = [Ask::SIZE].into_iter().chain(dice).map(|ask| self.read(name, ask));
        Ok(Value::of_pool(Source::List, operands.collect()))
    }

    pub(super) fn query(&mut self, pool: &'a Node, ask: Ask) -> Metered<Value<'a>> {
        Ok(match self.find(pool, false)? {
            Found::Here(pool) => pool.asking(ask),
            Found::Named(name) => self.read(name, ask),
        })
    }

    /// For a named pool, the number is guessed before the pool is thrown, by a fair die of all that
    /// it could be. Only the rows in which the guess proves right are kept at the end. However the
    /// real dice fall, exactly one guess is right, so those rows keep their proportions.
    pub(super) fn count_by(
        &mut self,
        comparison: Comparison,
        operands: &'a [Node; 2],
    ) -> Metered<Value<'a>> {
        let (pool, number) = (self.find(&operands[0], true)?, self.value(&operands[1])?);
        match pool {
            Found::Named(name) if choose(true) => {
                let (low, high) = guess_range(self.tree, operands);
                let index = self.values.len();
                let guess = || Value::from(Form::Name(index, Reading::TOTAL));
                self.values.push(Some(Form::Guess(low, high).into()));
                let number = number.with(Binary::Max, Form::Number(low).into());
                let number = number.with(Binary::Min, Form::Number(high).into());
                self.guesses.push(guess().with(Binary::Compare(Comparison::Equal), number));
                let place = self.home(name).add_operand(guess());
                Ok(self.read(name, Ask::CountBy(comparison, place)))
            }
            _ => {
                let mut pool = self.here(pool)?;
                let place = pool.add_operand(number);
                Ok(pool.asking(Ask::CountBy(comparison, place)))
            }
        }
    }

    pub(super) fn beats(&mut self, [own, other]: &'a [Node; 2]) -> Metered<Value<'a>> {
        let mut pools = [self.find(own, true)?, self.find(other, true)?];
        // A pool that is thrown at most once, and reads no name, can be thrown with a named one.
        if let [Found::Named(name), pool] | [pool, Found::Named(name)] = &mut pools
            && matches!(pool, Found::Here(value) if !value.has_names())
            && !self.repeats
            && choose(true)
            && let Found::Here(value) = replace(pool, Found::Named(self.homes.len()))
        {
            let home = (self.homes[*name].0, self.home(*name).add_pool(value));
            self.homes.push(home);
        }
        if let [Found::Named(own), Found::Named(other)] = pools
            && self.homes[own].0 == self.homes[other].0
        {
            return Ok(self.read(own, Ask::Beats(self.homes[other].1)));
        }
        let [own, other] = pools.map(|pool| self.here(pool));
        let mut both = own?;
        let place = both.add_pool(other?);
        Ok(both.asking(Ask::Beats(place)))
    }

    /// The value that throws a named pool.
    fn home(&mut self, name: usize) -> &mut Value<'a> {
        self.values[self.homes[name].0].as_mut().expect("a name that has not moved has a value")
    }
}

impl<'a> Value<'a> {
    fn of_pool(source: Source<'a>, operands: Vec<Self>) -> Self {
        Self { form: Form::Pools(vec![(source, 0..operands.len())], Reading::TOTAL), operands }
    }

    fn asking(mut self, ask: Ask) -> Self {
        let Form::Pools(_, reading) = &mut self.form else { unreachable!("only pools are asked") };
        reading.ask = ask;
        self
    }

    /// Gives the place of the new operand.
    fn add_operand(&mut self, operand: Self) -> usize {
        self.operands.push(operand);
        self.operands.len() - 1
    }

    /// Throws one more pool together with these, and gives its place.
    pub(super) fn add_pool(&mut self, mut other: Self) -> usize {
        let (Form::Pools(pools, _), Form::Pools(added, _)) = (&mut self.form, other.form) else {
            unreachable!("only pools are thrown together")
        };
        let first = self.operands.len();
        self.operands.append(&mut other.operands);
        pools.push((added[0].0, first..self.operands.len()));
        pools.len() - 1
    }
}
