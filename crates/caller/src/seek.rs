//! Reaching an index without making the calls before it. Replay defines the answer
//! (`docs/caller-algorithm.md`, Seeking).
//!
//! mulberry32 is a counter and a round of m seats takes m − 1 draws, so the shuffle of any round is
//! one jump away. What remains is whether that round was rotated, and who was calling.

use crate::roster::Seat;
use crate::seat_bag::SeatBag;
use crate::seat_circle::SeatCircle;
use crate::{Error, Session};

/// The most calls that one seek replays where it cannot jump.
///
/// That happens only in [`Relay`](crate::Format::Relay): under an override that is not a multiple of
/// the number of receivers, and after a roster change until a turn and a round end together. A turn
/// longer than four rounds counts as four, since the rest of it is jumped.
pub const MAX_REPLAY: u64 = 250_000_000;

/// Dealing this many rounds costs about as much as a jump.
const ROUNDS_PER_JUMP: u64 = 4;

/// What replaying one turn takes from a seek's budget, in calls.
fn cost_of_turn(calls: u64, pool: u64) -> u64 {
    calls.min(ROUNDS_PER_JUMP * pool)
}

impl<P> Session<P> {
    /// A lower bound on the calls that a seek must replay because of the override, so that a
    /// hopeless seek is refused at once. `changes_made` counts the changes made by call `from`.
    pub(crate) fn least_replay(&self, changes_made: usize, mut from: u64, to: u64) -> u64 {
        let Some(calls_per_turn) = self.calls_per_caller else { return 0 };
        let stops = self.changes[changes_made..].iter().map(|change| change.after);
        let mut replay = 0;
        for (made, stop) in (changes_made..).zip(stops.take_while(|&stop| stop < to).chain([to])) {
            let players = self.roster_after(made).len();
            if stop > from && !self.format.has_calls_among(players) {
                break;
            }
            let pool = players.saturating_sub(1) as u64;
            if !calls_per_turn.is_multiple_of(pool) {
                // The turn that is under way at `from` is not charged to the budget.
                let turns = ((stop - from) / calls_per_turn).saturating_sub(1);
                replay += turns * cost_of_turn(calls_per_turn, pool);
            }
            from = stop;
        }
        replay
    }
}

impl SeatBag {
    /// Leaves the bag as `count` takes would. The pool must not be empty.
    #[inline]
    pub(crate) fn skip(&mut self, mut count: u64) {
        let pool = self.pool() as u64;
        if count > ROUNDS_PER_JUMP * pool {
            let queued = self.queue().count() as u64;
            self.take_many(queued);
            count -= queued;
            // `skip_rounds` needs an empty queue, with no seat struck out. It also relies on every
            // round of a pool of one or two being the same, which holds after one whole round.
            if pool <= 2 || !self.is_dealt_out() {
                self.take_many(pool);
                count -= pool;
            }
            let excluded = self.excluded;
            self.skip_rounds(count / pool, |_| excluded);
            count %= pool;
        }
        self.take_many(count);
    }

    /// Once a round is dealt out, skips at least one whole round. Rounds are numbered from 0.
    fn skip_rounds(&mut self, rounds: u64, excluded_in: impl Fn(u64) -> Seat) {
        let draws = self.pool() as u64 - 1;
        if self.pool() > 2 {
            self.last = self.last_of_round(rounds - 1, excluded_in);
        }
        self.rng.jump(rounds * draws);
    }

    /// The seat that closes a later round.
    ///
    /// A round is rotated if its shuffle starts with the last seat of the round before. That seat
    /// is the front of the earlier shuffle if it was rotated too, and else its back. So the question
    /// passes back a round at a time, until a shuffle starts with neither.
    fn last_of_round(&mut self, mut round: u64, excluded_in: impl Fn(u64) -> Seat) -> Seat {
        let (draws, last_dealt) = (self.pool() as u64 - 1, self.last);
        let mut ends_of = |round: u64| {
            let mut rng = self.rng.clone();
            rng.jump(round * draws);
            self.shuffle_round(excluded_in(round), &mut rng)
        };
        let (front, back) = ends_of(round);
        let (mut opener, mut answer_is_inverted) = (front, false);
        let is_rotated = loop {
            if round == 0 {
                break opener == last_dealt;
            }
            round -= 1;
            let (earlier_front, earlier_back) = ends_of(round);
            if opener != earlier_front && opener != earlier_back {
                break false;
            }
            answer_is_inverted ^= opener == earlier_back;
            opener = earlier_front;
        };
        if is_rotated != answer_is_inverted { front } else { back }
    }
}

impl SeatCircle {
    /// Leaves the circle as dealing up to `target` would, and takes the calls replayed from `budget`.
    pub(crate) fn seek(&mut self, target: u64, budget: &mut u64) -> Result<(), Error> {
        if target < self.index {
            return Err(Error::SeekBackwards { from: self.index, to: target });
        }
        if target == self.index {
            return Ok(());
        }
        if !self.has_calls {
            return Err(Error::CallsEnd { after: self.index });
        }
        let rest_of_turn = self.calls_per_turn.saturating_sub(self.calls_this_turn());
        let turns =
            (target - self.index).saturating_sub(rest_of_turn).div_ceil(self.calls_per_turn);
        let affordable_turns = *budget / self.cost_of_turn();
        if turns <= affordable_turns {
            return self.advance(target, budget);
        }
        if self.expected_turns_to_jump(rest_of_turn).is_none_or(|turns| turns > affordable_turns) {
            return Err(Error::SeekTooFar);
        }
        // The wait for a jump is a matter of chance, so the budget may still run out.
        let mut trial = self.clone();
        trial.advance(target, budget)?;
        *self = trial;
        Ok(())
    }

    fn cost_of_turn(&self) -> u64 {
        cost_of_turn(self.calls_per_turn, self.receivers.pool() as u64)
    }

    fn turns_are_whole_rounds(&self) -> bool {
        self.calls_per_turn.is_multiple_of(self.receivers.pool() as u64)
    }

    /// About how many turns pass before one ends with the queue empty, if one is bound to.
    ///
    /// Turns of whole rounds leave as many seats queued as they found, less the new caller if
    /// queued. With r of n seats queued that takes n / r turns, so all r go in about n ln r.
    fn expected_turns_to_jump(&self, rest_of_turn: u64) -> Option<u64> {
        let pool = self.receivers.pool() as u64;
        let queued_now = self.receivers.queue().count() as u64;
        let queued = queued_now
            .checked_sub(rest_of_turn)
            .unwrap_or_else(|| (pool - (rest_of_turn - queued_now) % pool) % pool);
        let turns = queued.checked_ilog2().map_or(0, |log| pool * (1 + u64::from(log) * 2 / 3));
        self.turns_are_whole_rounds().then_some(turns)
    }

    fn advance(&mut self, target: u64, budget: &mut u64) -> Result<(), Error> {
        let (can_jump, cost_of_turn) = (self.turns_are_whole_rounds(), self.cost_of_turn());
        while self.index < target {
            let distance = target - self.index;
            if self.turn_is_over() {
                let is_in_step = can_jump && self.receivers.is_dealt_out();
                if is_in_step && distance / self.calls_per_turn > ROUNDS_PER_JUMP {
                    self.skip_turns(distance / self.calls_per_turn);
                    continue;
                }
                if !is_in_step {
                    *budget = budget.checked_sub(cost_of_turn).ok_or(Error::SeekTooFar)?;
                }
                self.start_turn();
            }
            let calls = distance.min(self.calls_per_turn - self.calls_this_turn());
            self.receivers.skip(calls);
            self.index += calls;
        }
        Ok(())
    }

    /// From the end of both a turn and a round, skips turns that are whole rounds.
    fn skip_turns(&mut self, turns: u64) {
        let rounds_per_turn = self.calls_per_turn / self.receivers.pool() as u64;
        self.receivers.skip_rounds(turns * rounds_per_turn, |round| {
            let mut callers = self.callers.clone();
            callers.skip(round / rounds_per_turn + 1);
            callers.last
        });
        self.callers.skip(turns);
        self.receivers.excluded = self.callers.last;
        self.index += turns * self.calls_per_turn;
        self.turn_start = self.index - self.calls_per_turn;
    }
}

#[cfg(test)]
mod tests {
    use crate::{Error, Format, Game, Session};

    /// A relay of five that grows by one player at each of these indexes.
    fn game(calls_per_caller: Option<u64>, joins: &[u64]) -> Game<u32> {
        let mut session = Session::new((0..5).collect(), Format::Relay, 7).unwrap();
        session.calls_per_caller = calls_per_caller;
        for (players, &after) in (6..).zip(joins) {
            session.push_change(after, (0..players).collect()).unwrap();
        }
        Game::new(session)
    }

    fn cost(start: &Game<u32>, index: u64) -> u64 {
        let mut budget = u64::MAX;
        start.clone().seek_within(index, &mut budget).unwrap();
        u64::MAX - budget
    }

    #[test]
    fn only_turns_out_of_step_are_paid_for() {
        for (start, index, expected, foreseen) in [
            (game(None, &[]), 1 << 40, 0, 0),
            (game(Some(8), &[]), 1 << 40, 0, 0),
            (game(Some(3), &[]), 300, 297, 297),
            (game(Some(101), &[]), 1010, 9 * 16, 9 * 16),
            (game(Some(7), &[70, 700]), 140, 133, 126),
        ] {
            assert_eq!(cost(&start, index), expected);
            assert_eq!(start.session().least_replay(0, 0, index), foreseen);
        }
    }

    #[test]
    fn a_budget_that_runs_out_changes_nothing() {
        for (start, index) in
            [(game(Some(3), &[]), 300), (game(Some(7), &[70]), 140), (game(None, &[2]), 1 << 40)]
        {
            let cost = cost(&start, index);
            for mut budget in 0..cost {
                let mut game = start.clone();
                assert_eq!(game.seek_within(index, &mut budget), Err(Error::SeekTooFar));
                assert_eq!(game, start);
            }
            assert_eq!(start.clone().seek_within(index, &mut (cost + 50)), Ok(()));
        }
    }

    #[test]
    fn the_wait_for_a_jump_is_estimated_from_the_queue() {
        let mut seat_circle =
            crate::Circle::new((0..101).collect(), Format::Relay, 7).unwrap().seat_circle;
        for (rest_of_turn, turns) in
            [(100, 0), (99, 100), (92, 300), (0, 500), (199, 100), (200, 0)]
        {
            assert_eq!(
                seat_circle.expected_turns_to_jump(rest_of_turn),
                Some(turns),
                "{rest_of_turn}"
            );
        }
        seat_circle.set_override(7).unwrap();
        assert_eq!(seat_circle.expected_turns_to_jump(0), None);
    }
}
