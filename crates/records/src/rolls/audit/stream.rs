//! Where a seed's stream stands, as the rolls of a file are thrown from it.

use evenhand_dice::{Roll, Sfc32};

use super::claim::Attempt;

/// Few rolls agree by luck for long, so only dice such as `d1` ever leave this many ways open.
const MOST_WAYS: usize = 64;

/// There is one way through a stream, unless it may restart. A file does not say where it did, so
/// then every way is followed until a roll rules it out.
pub struct Stream {
    /// The oldest comes first, and so has the fewest restarts. There is always one.
    ways: Vec<Way>,
}

struct Way {
    place: Sfc32,
    restarts: u64,
}

impl Stream {
    pub fn at(place: Sfc32) -> Self {
        Self { ways: vec![Way { place, restarts: 0 }] }
    }

    /// Where the next roll is expected to come from.
    pub fn place(&self) -> &Sfc32 {
        &self.ways[0].place
    }

    /// The fewest restarts that give the rolls so far.
    pub fn restarts(&self) -> u64 {
        self.ways[0].restarts
    }

    pub fn ways(&self) -> usize {
        self.ways.len()
    }

    /// Lets the next roll come from the seed's `start` too.
    pub fn allow_restart(&mut self, start: &Sfc32) {
        if self.ways.len() == MOST_WAYS {
            self.ways.remove(MOST_WAYS / 2);
        }
        self.ways.push(Way { place: start.clone(), restarts: self.restarts() + 1 });
    }

    /// Throws the next roll, if any way gives its faces. Otherwise only the oldest way is left, unmoved.
    pub fn throw(&mut self, attempt: &Attempt) -> Option<Roll> {
        let (first, mut agreeing) = (self.place().clone(), None);
        let restarts = self.restarts();
        self.ways.retain_mut(|way| {
            let roll = attempt.throw(&mut way.place);
            attempt.has_faces_of(&roll).then(|| agreeing = Some(roll)).is_some()
        });
        if self.ways.is_empty() {
            self.ways.push(Way { place: first, restarts });
        }
        agreeing
    }
}
