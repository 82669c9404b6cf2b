//! Carrying the weights of the states from each face to the next.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::states::{Move, SORTS, States};
use super::ways::{Share, Ways};
use crate::odds::cost::Cost;
use crate::odds::die::most_throws;
use crate::odds::meter::{Meter, Metered};
use crate::odds::rows::Rows;
use crate::odds::series;
use crate::odds::weight::Weight;

/// The weights of one state: a series over its totals, or just one weight if no total is wanted.
struct Totals<W> {
    first: i64,
    weights: SmallVec<[W; 1]>,
}

impl<W: Weight> Totals<W> {
    fn none() -> Self {
        Self { first: 0, weights: SmallVec::new() }
    }

    /// Adds a multiple of a series that starts at `first`. `slot` is the cost of room for a weight.
    #[inline]
    fn add(
        &mut self,
        (first, series, factor): (i64, &[W], &W),
        slot: Cost,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        // Where no total is wanted, every series is one weight.
        match (&mut self.weights[..], series) {
            ([sum], [weight]) if self.first == first => sum.add_product(weight, factor),
            ([], [weight]) => {
                self.first = first;
                self.weights.push(weight.times(factor));
            }
            _ => return self.add_series((first, series, factor), slot, meter),
        }
        Ok(())
    }

    fn add_series(
        &mut self,
        (first, series, factor): (i64, &[W], &W),
        slot: Cost,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        if self.weights.is_empty() {
            self.first = first;
        }
        let end = self.first + self.weights.len() as i64;
        if first < self.first || first + series.len() as i64 > end {
            let in_front = (self.first - first).max(0) as usize;
            let len = in_front + (end.max(first + series.len() as i64) - self.first) as usize;
            self.widen(in_front, len, slot, meter)?;
        }
        let sums = &mut self.weights[(first - self.first) as usize..];
        series::add_multiple(sums, series, factor, meter)
    }

    /// Makes it `len` long, with so many of the new places in front.
    fn widen(
        &mut self,
        in_front: usize,
        len: usize,
        slot: Cost,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (old_len, capacity) = (self.weights.len(), self.weights.capacity());
        if len > capacity {
            let room = len.max(2 * old_len);
            meter.hold(slot * (room - capacity) as f64)?;
            self.weights.grow(room);
        }
        self.weights.resize(len, W::of(0));
        if in_front > 0 {
            meter.charge(Cost::steps(len as f64))?;
            self.weights[..in_front + old_len].rotate_right(in_front);
            self.first -= in_front as i64;
        }
        Ok(())
    }
}

pub(super) struct Walk<'a, W> {
    states: States<'a>,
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
    pub fn new(states: States<'a>, bits: f64) -> Self {
        let (current, next, finished) = (Vec::new(), Vec::new(), Vec::new());
        let (slot, sign) = (series::cost::<W>(1, bits), if states.is_descending { -1 } else { 1 });
        Self { states, bits, current, next, finished, slot, sign, held_bytes: 0.0 }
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

    /// Adds a way to start, with so many dice of each sort, and so many to drop at each end.
    pub fn start(
        &mut self,
        left: [u32; SORTS],
        drops: (u32, u32),
        weight: &W,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.pay_for_states(1, meter)?;
        if let Some(state) = self.states.start(left, drops) {
            self.current.resize_with(self.states.unfinished.len(), Totals::none);
            self.current[state].add(
                (0, core::slice::from_ref(weight), &W::of(1)),
                self.slot,
                meter,
            )?;
        }
        Ok(())
    }

    /// Walks through the faces, which have these weights in ascending order. The rows have the
    /// answers to the questions, and the total in the column `total_at`.
    pub fn run(
        mut self,
        mut weights: Vec<W>,
        total_at: Option<usize>,
        meter: &mut Meter<'_>,
    ) -> Metered<Rows<W>> {
        if self.states.is_descending {
            weights.reverse();
        }
        // For each sort the faces to come, and for each face the later ones of its sort.
        let mut to_come: [_; SORTS] = core::array::from_fn(|_| Share::none());
        let mut shares = Vec::with_capacity(weights.len());
        for (face, weight) in self.states.faces.iter().zip(weights).rev() {
            let share = Share { weight, faces: face.faces };
            let later = to_come[face.sort].clone();
            to_come[face.sort].add(&share);
            shares.push((share, later));
        }

        let kind = self.states.kind;
        let dice = if kind.rules.judges_each_throw() {
            kind.count * most_throws(kind)
        } else {
            kind.count
        };
        let mut ways = Ways::new(kind.rules.unique, self.bits / f64::from(dice.max(1)));
        meter.each(shares.into_iter().rev().enumerate(), |meter, (index, (share, later))| {
            to_come[self.states.faces[index].sort] = later.clone();
            self.states.turn_to(index, later.faces == 0);
            ways.turn_to(share, later, meter);
            self.pass_face(index, &mut ways, &to_come, meter)
        })?;
        self.into_rows(total_at, meter)
    }

    /// Moves the weight of every state past the face with this index.
    fn pass_face(
        &mut self,
        index: usize,
        ways: &mut Ways<W>,
        to_come: &[Share<W>; SORTS],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.charge(Cost::steps(self.current.len() as f64))?;
        self.next.resize_with(self.states.unfinished.len(), Totals::none);
        for state in 0..self.current.len() {
            if !self.current[state].weights.is_empty() {
                self.follow_moves((state, index), ways, to_come, meter)?;
            }
        }
        core::mem::swap(&mut self.current, &mut self.next);
        Ok(())
    }

    /// Moves all the weight out of a state, at the face with this index.
    #[inline]
    fn follow_moves(
        &mut self,
        (state, index): (usize, usize),
        ways: &mut Ways<W>,
        to_come: &[Share<W>; SORTS],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let moves = match self.states.known_moves(state) {
            Some(moves) => moves,
            None => {
                self.pay_for_states(self.states.choices(state).len(), meter)?;
                let moves = self.states.find_moves(state);
                self.finished.resize_with(self.states.outcomes.len(), Totals::none);
                self.next.resize_with(self.states.unfinished.len(), Totals::none);
                moves
            }
        };
        let products = Cost::products::<W>(moves.len(), self.bits / 2.0, self.bits / 4.0);
        meter.charge(products + Cost::values(2 * moves.len(), true))?;

        let (face, left) = (self.states.faces[index], self.states.left(state));
        let value = if self.states.holds_total { 0 } else { self.sign * i64::from(face.value) };
        let Totals { first, weights } = &mut self.current[state];
        let (moves, dice) = (&self.states.moves[moves], left[face.sort] as u32);
        // Only the last move can finish, or take all the dice at the last face of their sort.
        let is_tail = |last: &&Move| last.finishes || to_come[face.sort].faces == 0;
        let tail = moves.last().filter(is_tail);
        let exact = &moves[..moves.len() - usize::from(tail.is_some())];
        if !exact.is_empty() {
            let row = ways.row(dice, exact.len() as u32, meter)?;
            for (step, factor) in exact.iter().zip(row) {
                let first = *first + value * i64::from(step.kept);
                self.next[step.to as usize].add((first, weights, factor), self.slot, meter)?;
            }
        }
        if let Some(step) = tail {
            let mut factor = ways.at_least(dice, step.showing, meter)?.clone();
            let others =
                left.iter().zip(to_come).enumerate().filter(|&(sort, _)| sort != face.sort);
            for (_, (&dice, share)) in others.filter(|_| step.finishes) {
                factor = factor.times(&ways.within(share, dice as u32));
            }
            let targets = if step.finishes { &mut self.finished } else { &mut self.next };
            let first = *first + value * i64::from(step.kept);
            targets[step.to as usize].add((first, weights, &factor), self.slot, meter)?;
        }
        weights.clear();
        Ok(())
    }

    fn into_rows(self, total_at: Option<usize>, meter: &mut Meter<'_>) -> Metered<Rows<W>> {
        let width = self.states.outcomes.width - 1 + usize::from(total_at.is_some());
        let len: usize = self.finished.iter().map(|totals| totals.weights.len()).sum();
        meter.hold(Rows::<W>::cost(len, width, 0.0) * 0.5)?;
        let (mut cells, mut weights) = (Vec::with_capacity(len * width), Vec::with_capacity(len));
        for (outcome, totals) in self.finished.into_iter().enumerate() {
            let (held_total, answers) = self.states.outcomes.get(outcome).split_at(1);
            let (before, after) = answers.split_at(total_at.unwrap_or(0));
            for (total, weight) in (totals.first..).zip(totals.weights) {
                if !weight.is_nothing() {
                    cells.extend(before);
                    cells.extend(total_at.map(|_| held_total[0] + self.sign * total));
                    cells.extend(after);
                    weights.push(weight);
                }
            }
        }
        Ok(Rows { width, cells, weights })
    }
}
