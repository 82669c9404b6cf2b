//! The contract's bag (`docs/caller-algorithm.md`, The bag), over seats instead of ids.

use alloc::vec::Vec;
use core::mem;

use evenhand_prng::{Mulberry32, scaled_pick, shuffle};

use crate::roster::{MAX_PLAYERS, NOBODY, Seat, SeatMoves};

/// Deals the seats below `seats`, less the excluded one, in shuffled rounds.
#[derive(Clone, Debug)]
pub(crate) struct SeatBag {
    pub(crate) rng: Mulberry32,
    /// The seat dealt last, which must not open the next round.
    pub(crate) last: Seat,
    /// Whether the round has been shuffled and nobody has been dealt from it yet.
    pub(crate) fresh: bool,
    /// The seat that is left out of every round: in a relay, the caller's.
    pub(crate) excluded: Seat,
    seats: u32,
    /// The queue is `order[next..end]`, less the seats struck out. One spare place lets the queue
    /// rotate without moving.
    order: Vec<Seat>,
    next: usize,
    end: usize,
    /// The seats that became the caller's while queued. They are marked and later stepped over,
    /// since taking one out of a long queue would be slow.
    struck: Vec<bool>,
    any_struck: bool,
}

impl SeatBag {
    /// A bag of no seats.
    pub(crate) fn new(rng: Mulberry32) -> Self {
        Self {
            rng,
            last: NOBODY,
            fresh: false,
            excluded: NOBODY,
            seats: 0,
            order: Vec::new(),
            next: 0,
            end: 0,
            struck: Vec::new(),
            any_struck: false,
        }
    }

    /// How many seats a round has.
    #[inline]
    pub(crate) fn pool(&self) -> usize {
        self.seats as usize - usize::from(self.excluded != NOBODY)
    }

    pub(crate) fn queue(&self) -> impl Iterator<Item = Seat> {
        self.order[self.next..self.end].iter().copied().filter(|&seat| !self.struck[seat as usize])
    }

    /// Whether nothing is left of the round, not even a seat struck out.
    #[inline]
    pub(crate) fn is_dealt_out(&self) -> bool {
        self.next == self.end
    }

    /// Sets the number of seats, and a queue of distinct seats below that number.
    pub(crate) fn set_queue(&mut self, seats: u32, queue: Vec<Seat>) {
        (self.seats, self.next, self.end) = (seats, 0, queue.len());
        self.order = queue;
        self.order.resize(seats as usize + 1, NOBODY);
        self.struck = alloc::vec![false; seats as usize];
        self.any_struck = false;
    }

    /// The contract's `setMembers`, for a new roster less the `excluded` seat of that roster.
    pub(crate) fn set_members(&mut self, moves: &SeatMoves, excluded: Seat) {
        let moved = self.queue().map(|seat| moves.new_seat(seat));
        let queue = moved.filter(|&seat| seat < moves.present && seat != excluded).collect();
        self.set_queue(moves.present, queue);
        self.last = moves.new_seat(self.last);
        self.excluded = excluded;
        if self.is_dealt_out() && self.pool() > 0 {
            self.refill();
        }
    }

    /// The contract's `setMembers`, for the same roster less another seat. A [`take`](Self::take)
    /// must follow at once, since the refill of an emptied queue is left to it.
    #[inline]
    pub(crate) fn exclude(&mut self, seat: Seat) {
        self.excluded = seat;
        if !self.is_dealt_out() {
            self.struck[seat as usize] = true;
            self.any_struck = true;
        }
    }

    /// The next seat, and whether it opens a round. The pool must not be empty.
    #[inline]
    pub(crate) fn take(&mut self) -> (Seat, bool) {
        if self.any_struck {
            self.pass_struck_seats();
        }
        if self.is_dealt_out() {
            self.refill();
        }
        self.last = self.order[self.next];
        self.next += 1;
        (self.last, mem::take(&mut self.fresh))
    }

    /// Leaves the bag as `count` takes would, shuffling every round on the way.
    #[inline]
    pub(crate) fn take_many(&mut self, mut count: u64) {
        while count > 0 {
            self.take();
            // The rest of a queue with no seat struck out can be passed in one step.
            let more =
                if self.any_struck { 0 } else { (count - 1).min((self.end - self.next) as u64) };
            self.next += more as usize;
            self.last = self.order[self.next - 1];
            count -= 1 + more;
        }
    }

    fn pass_struck_seats(&mut self) {
        while self.next < self.end && self.struck[self.order[self.next] as usize] {
            self.next += 1;
        }
    }

    fn refill(&mut self) {
        if mem::take(&mut self.any_struck) {
            self.struck.fill(false);
        }
        let pool = self.pool();
        let mut rng = self.rng.clone();
        let (first, _) = self.shuffle_round(self.excluded, &mut rng);
        self.rng = rng;
        // If the round would open with the seat dealt last, that seat goes to the back. It is always
        // copied there, and the queue then starts one place later or not. A branch would be slower,
        // since the processor cannot predict it.
        self.order[pool] = first;
        self.next = usize::from(first == self.last);
        self.end = self.next + pool;
        self.fresh = true;
    }

    /// Shuffles a round in the place of the queue, and gives its two ends, before any rotation.
    // Always inlined: in a small circle, the call would cost as much as the shuffle.
    #[inline(always)]
    pub(crate) fn shuffle_round(&mut self, excluded: Seat, rng: &mut Mulberry32) -> (Seat, Seat) {
        match self.pool() {
            3 => look_up_round::<3>(&mut self.order, excluded, rng),
            4 => look_up_round::<4>(&mut self.order, excluded, rng),
            // No pool is larger than MAX_PLAYERS. Saying so lets the compiler drop the shuffle's
            // slow path for huge lists.
            pool => shuffle_seats(&mut self.order[..pool.min(MAX_PLAYERS)], excluded, rng),
        }
    }
}

#[inline(always)]
fn shuffle_seats(round: &mut [Seat], excluded: Seat, rng: &mut Mulberry32) -> (Seat, Seat) {
    for (place, seat) in round.iter_mut().enumerate() {
        *seat = seat_at(place as Seat, excluded);
    }
    shuffle(round, rng);
    (round[0], round[round.len() - 1])
}

/// The shuffle of four places for each run of picks, which are below 4, below 3 and below 2.
const SMALL_SHUFFLES: [[[[Seat; 4]; 2]; 3]; 4] = {
    let mut table = [[[[0, 1, 2, 3]; 2]; 3]; 4];
    let mut run = 0;
    while run < 24 {
        let picks = [run / 6, run / 2 % 3, run % 2];
        let places = &mut table[picks[0]][picks[1]][picks[2]];
        places.swap(3, picks[0]);
        places.swap(2, picks[1]);
        places.swap(1, picks[2]);
        run += 1;
    }
    table
};

/// Shuffles three or four seats. The smallest circles shuffle most often, and looking their round
/// up takes much less work than exchanging seats.
#[inline(always)]
fn look_up_round<const POOL: usize>(
    order: &mut [Seat],
    excluded: Seat,
    rng: &mut Mulberry32,
) -> (Seat, Seat) {
    // With three seats the fourth place, which is the queue's spare one, stays where it is.
    let first_pick = if POOL == 4 { scaled_pick(4, rng) } else { 3 };
    let places = SMALL_SHUFFLES[first_pick][scaled_pick(3, rng)][scaled_pick(2, rng)];
    let round = places.map(|place| seat_at(place, excluded));
    order[..4].copy_from_slice(&round);
    (round[0], round[POOL - 1])
}

/// The seat at a place in the list of all seats but the excluded one.
#[inline(always)]
fn seat_at(place: Seat, excluded: Seat) -> Seat {
    place + Seat::from(place >= excluded)
}
