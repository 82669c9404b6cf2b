//! A seed's rolls around its first wrong faces. A file is read only once, so they are kept for the
//! search for a cause.

use std::collections::VecDeque;

use evenhand_dice::Sfc32;

use super::claim::Attempt;

/// The most that is kept from before the wrong faces. Those rolls may have agreed only by luck.
const MOST_ROLLS_BEFORE: usize = 32;
const MOST_BYTES_BEFORE: usize = 32 << 10;

/// The most rolls in a trail. Korokoro's tray holds 500.
const MOST_ROLLS: usize = 2_000;

/// The most memory for the rolls from the wrong faces on, for all seeds together.
pub const MOST_BYTES_AFTER: usize = 32 << 20;

pub struct Step {
    pub attempt: Attempt,
    /// The roll's place in the file, from 1.
    pub number: u64,
    pub starts_run: bool,
}

/// The first roll whose faces are wrong.
pub struct Failure {
    /// Its index among the steps.
    pub index: usize,
    /// Where the stream stood before it.
    pub place: Sfc32,
    /// The seed that the file gives for it, if another was declared.
    pub other_seed: Option<String>,
}

#[derive(Default)]
pub struct Trail {
    pub steps: VecDeque<Step>,
    pub failure: Option<Failure>,
    /// Whether the seed has rolls before the steps, and after them.
    pub has_earlier_rolls: bool,
    pub has_later_rolls: bool,
    bytes: usize,
}

impl Trail {
    /// Takes the seed's next roll, which is `None` if it cannot be thrown. `room` is what is left of
    /// [`MOST_BYTES_AFTER`].
    pub fn add(&mut self, step: Option<Step>, room: &mut usize) {
        let Some(step) = step.filter(|_| !self.has_later_rolls) else {
            self.has_later_rolls = true;
            return;
        };
        let bytes = step.attempt.bytes();
        if self.failure.is_none() {
            self.bytes += bytes;
            self.steps.push_back(step);
            while (self.steps.len() > MOST_ROLLS_BEFORE || self.bytes > MOST_BYTES_BEFORE)
                && let Some(oldest) = self.steps.pop_front()
            {
                self.bytes -= oldest.attempt.bytes();
                self.has_earlier_rolls = true;
            }
        } else if self.steps.len() < MOST_ROLLS && bytes <= *room {
            *room -= bytes;
            self.steps.push_back(step);
        } else {
            self.has_later_rolls = true;
        }
    }
}
