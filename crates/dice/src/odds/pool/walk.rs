//! Carrying the weights of the states from each face to the next.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::Outcomes;
use super::states::{MOVE_BYTES, Move, SORTS, States};
use super::ways::{Share, Ways};
use crate::odds::die::most_throws;
use crate::odds::meter::{Meter, Metered};
use crate::odds::price::Price;
use crate::odds::series;
use crate::odds::weight::Weight;

/// Steps to follow a move, beside its products.
const MOVE_STEPS: f64 = 8.0;
/// The room for a state beside its numbers and weights: three words in each of three lists, which
/// grow by doubling.
const STATE_BYTES: f64 = 144.0;
/// Steps for each number of a state, to work out a move and to look its state up.
const NUMBER_STEPS: f64 = 8.0;

/// The weights of one state: a series over its totals, or just one weight if no total is wanted.
struct Totals<W> {
    first: i64,
    weights: SmallVec<[W; 1]>,
}

impl<W: Weight> Totals<W> {
    fn none() -> Self {
        Self { first: 0, weights: SmallVec::new() }
    }

    /// Adds a multiple of a series that starts at `first`. `slot` is the price of room for a weight.
    #[inline(always)]
    fn add(
        &mut self,
        (first, series, factor): (i64, &[W], &W),
        slot: Price,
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
        slot: Price,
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
        series::add_multiple(&mut self.weights[(first - self.first) as usize..], series, factor);
        Ok(())
    }

    /// Makes it `len` long, with so many of the new places in front.
    fn widen(
        &mut self,
        in_front: usize,
        len: usize,
        slot: Price,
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
            meter.charge(Price::steps(len as f64))?;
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
    /// The price of room for one weight.
    slot: Price,
    /// Totals are negated if the walk descends, so that series mostly grow at their end.
    sign: i64,
    /// The memory that the meter holds for the states.
    held_bytes: f64,
}

impl<'a, W: Weight> Walk<'a, W> {
    pub fn new(states: States<'a>, bits: f64) -> Self {
        let (current, next, finished) = (Vec::new(), Vec::new(), Vec::new());
        let (slot, sign) =
            (W::ARITHMETIC.sums(1.0, bits), if states.is_descending { -1 } else { 1 });
        Self { states, bits, current, next, finished, slot, sign, held_bytes: 0.0 }
    }

    /// The memory of the states, with so many more. Longer series pay for their own.
    #[inline]
    fn bytes(&self, more: usize) -> f64 {
        let states = (self.states.unfinished.len() + self.finished.len() / 2 + more) as f64;
        self.states.bytes() + (STATE_BYTES + 4.0 * self.slot.bytes) * states
    }

    /// Pays to find so many states.
    fn pay_for_states(&mut self, states: usize, meter: &mut Meter<'_>) -> Metered<()> {
        let numbers = (states * self.states.unfinished.width) as f64;
        let bytes = self.bytes(states) + 8.0 * numbers + MOVE_BYTES * states as f64;
        let growth = (bytes - self.held_bytes).max(0.0);
        self.held_bytes += growth;
        meter.hold(Price::steps(NUMBER_STEPS * numbers) + Price::memory(growth))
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

    /// Walks through the faces, which have these weights in ascending order.
    pub fn run(mut self, mut weights: Vec<W>, meter: &mut Meter<'_>) -> Metered<Outcomes<W>> {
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
        let mut pace = meter.start_pace(shares.len());
        for (index, (share, later)) in shares.into_iter().rev().enumerate() {
            to_come[self.states.faces[index].sort] = later.clone();
            self.states.turn_to(index, later.faces == 0);
            ways.turn_to(share, later, meter);
            let outcome = self.pass_face(index, &mut ways, &to_come, meter);
            meter.keep_pace(&mut pace, outcome)?;
        }
        self.into_outcomes(meter)
    }

    /// Moves the weight of every state past the face with this index.
    fn pass_face(
        &mut self,
        index: usize,
        ways: &mut Ways<W>,
        to_come: &[Share<W>; SORTS],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.charge(Price::steps(self.current.len() as f64))?;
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
        let len = self.current[state].weights.len();
        let each =
            MOVE_STEPS + len as f64 * W::ARITHMETIC.product(self.bits / 2.0, self.bits / 4.0);
        meter.charge(Price::steps(moves.len() as f64 * each))?;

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

    fn into_outcomes(self, meter: &mut Meter<'_>) -> Metered<Outcomes<W>> {
        let width = self.states.outcomes.width;
        let len: usize = self.finished.iter().map(|totals| totals.weights.len()).sum();
        let lists = Price::memory(8.0 * (len * width) as f64)
            + W::ARITHMETIC.entries(2.0 * len as f64, true);
        meter.charge(lists)?;
        let (mut rows, mut weights) = (Vec::with_capacity(len * width), Vec::with_capacity(len));
        for (outcome, totals) in self.finished.into_iter().enumerate() {
            let row = self.states.outcomes.get(outcome);
            for (total, weight) in (totals.first..).zip(totals.weights) {
                if !weight.is_nothing() {
                    rows.push(row[0] + self.sign * total);
                    rows.extend_from_slice(&row[1..]);
                    weights.push(weight);
                }
            }
        }
        Ok(Outcomes { rows, width, weights })
    }
}
