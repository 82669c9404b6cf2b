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
pub(super) const MOVE_STEPS: f64 = 8.0;
/// The room for a state beside its numbers and weights: three words in each of three lists, which
/// grow by doubling.
pub(super) const STATE_BYTES: f64 = 144.0;
/// Steps for each number of a state, to work out a move and to look its state up.
const NUMBER_STEPS: f64 = 8.0;

/// The weights of one state: a series over its totals, or just one weight if no total is wanted.
#[derive(Clone)]
struct Totals<W> {
    first: i64,
    weights: SmallVec<[W; 1]>,
}

impl<W: Weight> Totals<W> {
    fn none() -> Self {
        Self { first: 0, weights: SmallVec::new() }
    }

    /// Adds a multiple of a series that starts at the total `first`. Gives the slots that it
    /// gained.
    #[inline]
    fn add(&mut self, first: i64, series: &[W], factor: &W) -> usize {
        let is_same_span = (self.first, self.weights.len()) == (first, series.len());
        let gained = if is_same_span { 0 } else { self.widen(first, series.len()) };
        series::add_multiple(&mut self.weights[(first - self.first) as usize..], series, factor);
        gained
    }

    fn widen(&mut self, first: i64, len: usize) -> usize {
        let (old_len, old_capacity) = (self.weights.len(), self.weights.capacity());
        let old_first = if old_len == 0 { first } else { self.first };
        self.first = old_first.min(first);
        let end = (old_first + old_len as i64).max(first + len as i64);
        self.weights.resize((end - self.first) as usize, W::of(0));
        let in_front = (old_first - self.first) as usize;
        self.weights[..in_front + old_len].rotate_right(in_front);
        self.weights.capacity() - old_capacity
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
    /// The slots in all those series.
    slots: usize,
}

impl<'a, W: Weight> Walk<'a, W> {
    pub fn new(states: States<'a>, bits: f64) -> Self {
        Self { states, bits, current: Vec::new(), next: Vec::new(), finished: Vec::new(), slots: 0 }
    }

    /// The memory in use, with so many more slots.
    #[inline]
    fn bytes(&self, more_slots: usize) -> f64 {
        let states = (self.states.unfinished.len() + self.finished.len() / 2) as f64;
        let slots = 4.0 * states + (self.slots + more_slots) as f64;
        self.states.bytes() + STATE_BYTES * states + W::ARITHMETIC.sums(slots, self.bits).bytes
    }

    /// Pays to find so many states.
    fn pay_for_states(&self, states: usize, meter: &mut Meter<'_>) -> Metered<()> {
        let numbers = (states * self.states.unfinished.width) as f64;
        let bytes = self.bytes(2 * states) + 8.0 * numbers + MOVE_BYTES * states as f64;
        meter.charge(Price { steps: NUMBER_STEPS * numbers, bytes })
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
            self.current.resize(self.states.unfinished.len(), Totals::none());
            self.current[state].add(0, core::slice::from_ref(weight), &W::of(1));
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
        let (held_bytes, mut pace) = (meter.held_bytes, meter.start_pace());
        for (index, (share, later)) in shares.into_iter().rev().enumerate() {
            to_come[self.states.faces[index].sort] = later.clone();
            self.states.turn_to(index, later.faces == 0);
            ways.turn_to(share, later);
            meter.held_bytes = held_bytes + ways.bytes;
            meter.charge(Price::steps(self.current.len() as f64))?;
            for state in 0..self.current.len() {
                if !self.current[state].weights.is_empty() {
                    self.follow_moves((state, index), &mut ways, &to_come, meter)?;
                }
            }
            core::mem::swap(&mut self.current, &mut self.next);
            meter.keep_pace(&mut pace, self.states.faces.len() - index - 1)?;
        }
        self.into_outcomes(meter)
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
                self.finished.resize(self.states.outcomes.len(), Totals::none());
                moves
            }
        };
        let len = self.current[state].weights.len();
        let each =
            MOVE_STEPS + len as f64 * W::ARITHMETIC.product(self.bits / 2.0, self.bits / 4.0);
        meter.charge(Price {
            steps: moves.len() as f64 * each,
            bytes: self.bytes(moves.len() * len),
        })?;
        self.next.resize(self.states.unfinished.len(), Totals::none());

        let (face, left) = (self.states.faces[index], self.states.left(state));
        let value = if self.states.holds_total { 0 } else { i64::from(face.value) };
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
                self.slots += self.next[step.to as usize].add(first, weights, factor);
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
            self.slots += targets[step.to as usize].add(first, weights, &factor);
        }
        weights.clear();
        Ok(())
    }

    fn into_outcomes(self, meter: &mut Meter<'_>) -> Metered<Outcomes<W>> {
        let width = self.states.outcomes.width;
        let len: usize = self.finished.iter().map(|totals| totals.weights.len()).sum();
        let lists = Price::memory(8.0 * (len * width) as f64)
            + W::ARITHMETIC.entries(2.0 * len as f64, true);
        meter.charge(lists + Price { steps: 0.0, bytes: self.bytes(0) })?;
        let (mut rows, mut weights) = (Vec::with_capacity(len * width), Vec::with_capacity(len));
        for (outcome, totals) in self.finished.into_iter().enumerate() {
            let row = self.states.outcomes.get(outcome);
            for (total, weight) in (totals.first..).zip(totals.weights) {
                if !weight.is_nothing() {
                    rows.push(row[0] + total);
                    rows.extend_from_slice(&row[1..]);
                    weights.push(weight);
                }
            }
        }
        Ok(Outcomes { rows, width, weights })
    }
}
