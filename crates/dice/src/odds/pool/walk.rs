//! Carrying the weights of the states from each face to the next.

use alloc::vec::Vec;

use super::states::{Move, States};
use super::totals::Totals;
use super::ways::{Share, Ways};
use super::{Pool, Start};
use crate::odds::cost::Cost;
use crate::odds::meter::{Meter, Metered};
use crate::odds::rows::Rows;
use crate::odds::series;
use crate::odds::weight::Weight;

pub(super) struct Walk<'a, W> {
    states: States<'a>,
    /// For each source, its latest face and those still to come.
    ways: Vec<Ways<W>>,
    /// The logarithm of the sum of the weights.
    bits: f64,
    /// By state, the weights before this face and after it. By outcome, the weights so far.
    current: Vec<Totals<W>>,
    next: Vec<Totals<W>>,
    finished: Vec<Totals<W>>,
    /// The cost of room for one weight.
    slot: Cost,
    /// Totals are negated if the walk descends, so that series mostly grow at their end.
    sign: i64,
    /// The memory that the meter holds for the states.
    held_bytes: f64,
}

impl<'a, W: Weight> Walk<'a, W> {
    pub fn new(states: States<'a>, pools: &[Pool<'_, W>]) -> Self {
        let mut ways = Vec::with_capacity(states.sources.len());
        for pool in pools {
            ways.extend(pool.die_bits.iter().map(|&bits| Ways::new(pool.is_unique, bits)));
        }
        let bits = pools.iter().map(|pool| pool.bits).sum();
        let (current, next, finished) = (Vec::new(), Vec::new(), Vec::new());
        let (slot, sign) = (series::cost::<W>(1, bits), if states.is_descending { -1 } else { 1 });
        Self { states, ways, bits, current, next, finished, slot, sign, held_bytes: 0.0 }
    }

    /// Pays to find so many more moves, each of which may lead to a new state.
    fn pay_for_states(&mut self, more: usize, meter: &mut Meter<'_>) -> Metered<()> {
        // A state has a place in three lists, which grow by doubling. A longer series pays apart.
        let states = self.current.len() + self.finished.len() + more;
        let bytes =
            self.states.bytes(more) as f64 + (144.0 + 3.0 * self.slot.bytes) * states as f64;
        let growth = (bytes - self.held_bytes).max(0.0);
        self.held_bytes += growth;
        meter.hold(
            Cost::values(2 * more * self.states.unfinished.width, true) + Cost::memory(growth),
        )
    }

    /// Adds a way to start, in which the pools are made up so.
    pub fn start(&mut self, starts: &[&Start<W>], meter: &mut Meter<'_>) -> Metered<()> {
        self.pay_for_states(1, meter)?;
        let mut factor = W::of(1);
        for start in &starts[1..] {
            meter.charge(Cost::products::<W>(2, self.bits / 2.0, self.bits / 2.0))?;
            factor.multiply(&start.weight);
        }
        let (state, weight) = (self.states.start(starts), core::slice::from_ref(&starts[0].weight));
        self.current.resize_with(self.states.unfinished.len(), Totals::none);
        self.current[state].add((0, weight, &factor), self.slot, meter)
    }

    /// Walks through the faces, which have these weights in ascending order.
    pub fn run(mut self, mut weights: Vec<W>, meter: &mut Meter<'_>) -> Metered<Rows<W>> {
        if self.states.is_descending {
            weights.reverse();
        }
        // For each face, the later ones of its source.
        let mut shares = Vec::with_capacity(weights.len());
        for (face, weight) in self.states.faces.iter().zip(weights).rev() {
            let share = Share { weight, faces: face.faces };
            let to_come = &mut self.ways[usize::from(face.source)].later;
            let later = to_come.clone();
            to_come.add(&share);
            shares.push((share, later));
        }
        meter.each(shares.into_iter().rev().enumerate(), |meter, (index, (share, later))| {
            self.states.turn_to(index, later.faces == 0);
            self.ways[usize::from(self.states.faces[index].source)].turn_to(share, later, meter);
            self.pass_face(index, meter)
        })?;
        self.into_rows(meter)
    }

    /// Moves the weight of every state past the face with this index.
    fn pass_face(&mut self, index: usize, meter: &mut Meter<'_>) -> Metered<()> {
        meter.charge(Cost::steps(self.current.len() as f64))?;
        let face = self.states.faces[index];
        let is_in_series =
            self.states.series.is_some_and(|(_, it)| it.pool == usize::from(face.pool));
        let value = if is_in_series { self.sign * face.value } else { 0 };
        self.next.resize_with(self.states.unfinished.len(), Totals::none);
        for state in 0..self.current.len() {
            if !self.current[state].weights.is_empty() {
                self.follow_moves(state, (face.source.into(), value), meter)?;
            }
        }
        core::mem::swap(&mut self.current, &mut self.next);
        Ok(())
    }

    /// Moves all the weight out of a state, at a face of this source that adds `value` to the series.
    #[inline]
    fn follow_moves(
        &mut self,
        state: usize,
        (source, value): (usize, i64),
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let moves = match self.states.known_moves(source, state) {
            Some(moves) => moves,
            None => {
                self.pay_for_states(self.states.choices(source, state).len(), meter)?;
                let moves = self.states.find_moves(source, state);
                self.finished.resize_with(self.states.outcomes.len(), Totals::none);
                self.next.resize_with(self.states.unfinished.len(), Totals::none);
                moves
            }
        };
        let products = Cost::products::<W>(moves.len(), self.bits / 2.0, self.bits / 4.0);
        meter.charge(products + Cost::values(2 * moves.len(), true))?;

        let (sources, left) = (&self.states.sources, self.states.left(state));
        let moves = &sources[source].moves[moves.start as usize..moves.end as usize];
        let (Totals { first, weights }, dice) = (&mut self.current[state], left[source] as u32);
        // Only the last move can close, or take all the dice at the last face of their source.
        let is_tail = |last: &&Move| last.closes || self.ways[source].later.faces == 0;
        let tail = moves.last().filter(is_tail);
        let exact = &moves[..moves.len() - usize::from(tail.is_some())];
        if !exact.is_empty() {
            let row = self.ways[source].row(dice, exact.len() as u32, meter)?;
            for (step, factor) in exact.iter().zip(row) {
                let first = *first + value * i64::from(step.kept);
                self.next[step.to as usize].add((first, weights, factor), self.slot, meter)?;
            }
        }
        if let Some(step) = tail {
            let mut factor = self.ways[source].at_least(dice, step.showing, meter)?.clone();
            // The other dice that no longer matter may show any of their faces still to come.
            for (other, ways) in self.ways.iter().enumerate() {
                let is_over =
                    step.finishes || step.closes && sources[other].pool == sources[source].pool;
                if is_over && other != source && left[other] > 0 {
                    meter.charge(Cost::products::<W>(2, self.bits / 2.0, self.bits / 4.0))?;
                    factor.multiply(&ways.within(&ways.later, left[other] as u32));
                }
            }
            let targets = if step.finishes { &mut self.finished } else { &mut self.next };
            let first = *first + value * i64::from(step.kept);
            targets[step.to as usize].add((first, weights, &factor), self.slot, meter)?;
        }
        weights.clear();
        Ok(())
    }

    fn into_rows(self, meter: &mut Meter<'_>) -> Metered<Rows<W>> {
        let width = self.states.outcomes.width;
        let len: usize = self.finished.iter().map(|totals| totals.weights.len()).sum();
        meter.hold(Rows::<W>::cost(len, width, 0.0) * 0.5)?;
        let (mut cells, mut weights) = (Vec::with_capacity(len * width), Vec::with_capacity(len));
        for (outcome, totals) in self.finished.into_iter().enumerate() {
            for (total, weight) in (totals.first..).zip(totals.weights) {
                if !weight.is_nothing() {
                    cells.extend(self.states.outcomes.get(outcome));
                    if let Some((column, _)) = self.states.series {
                        cells[weights.len() * width + column] = self.sign * total;
                    }
                    weights.push(weight);
                }
            }
        }
        Ok(Rows { width, cells, weights })
    }
}
