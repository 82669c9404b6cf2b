//! Following a seed's stream through a file, and explaining where the file leaves it.
//!
//! One roll proves little: a d20 agrees with any stream one time in twenty. So several courses
//! through the stream are followed at once. The straight one is what the seed gives. Each of the
//! others departs from it in some way, and is dropped at the first roll that it does not give.
//! A course's evidence is how unlikely its agreement so far would be by chance, in bits, less a
//! charge for the number of such courses that were tried.

use std::rc::Rc;

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Roll, Sfc32};

use super::claim::Attempt;

/// One in 200. It is enough for a course that holds to the end of the file.
const LIKELY_BITS: f64 = 7.6;
/// One in a million. It is enough whatever comes after.
const CERTAIN_BITS: f64 = 20.0;
/// The charge for a departure that can happen in only a few ways.
const SMALL_CHARGE_BITS: f64 = 2.0;

/// How many numbers of a stream may have been used before a file starts.
const MOST_DRAWS_BEFORE: u32 = 100_000;
/// How many may be missing in the middle of a file.
const MOST_DRAWS_MISSING: u32 = 1_000;
/// How many of a seed's first rolls are kept, in case they agree only by luck.
const MOST_OPENING_ROLLS: usize = 32;
/// How many courses of each seed are followed without charge to the [`Budget`].
const FREE_COURSES: usize = 8;

/// The work that a whole audit may spend on explanations, counted roughly in faces. It bounds their
/// time and their memory. The straight course never depends on it.
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(4_000_000)
    }
}

impl Budget {
    const PER_ROLL: usize = 8;

    fn has_room(&self) -> bool {
        self.0 > 0
    }

    fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work + Self::PER_ROLL);
    }
}

/// How a course first leaves the straight one.
#[derive(Clone, PartialEq)]
pub enum Departure {
    None,
    /// The stream starts again at the roll with this place in the file.
    Restart(u64),
    LateStart,
    MissingRolls,
    ChangedRoll,
    AddedRoll,
    OtherSeed(Rc<str>),
}

#[derive(Clone)]
pub struct Course {
    pub stream: Sfc32,
    pub departure: Departure,
    pub restarts: u64,
    /// The rolls of a late start that ended too soon to be told from luck.
    pub unplaced: u64,
    evidence: f64,
}

impl Course {
    fn new(stream: Sfc32, departure: Departure, evidence: f64) -> Self {
        Self { stream, departure, restarts: 0, unplaced: 0, evidence }
    }

    /// Whether an honest program can write this course, as Korokoro's tray does.
    pub fn is_honest(&self) -> bool {
        matches!(self.departure, Departure::None | Departure::Restart(_) | Departure::LateStart)
    }

    pub fn is_likely(&self) -> bool {
        self.evidence >= LIKELY_BITS
    }

    pub fn is_certain(&self) -> bool {
        self.evidence >= CERTAIN_BITS
    }

    /// Whether the rolls so far pass on this course.
    fn is_accepted(&self, allow_restarts: bool) -> bool {
        match self.departure {
            Departure::None => true,
            Departure::Restart(_) => allow_restarts,
            Departure::LateStart => allow_restarts && self.is_certain(),
            _ => false,
        }
    }
}

/// What became of one roll.
pub struct Step {
    /// The roll with the file's faces, if any course gives them.
    pub agreeing: Option<Roll>,
    /// What the roll should have been, if it is the one that ends the last accepted course.
    pub expected: Option<Roll>,
}

/// The courses that give all of one seed's rolls so far.
pub struct Courses {
    start: Sfc32,
    courses: Vec<Course>,
    allow_restarts: bool,
    rolls: u64,
    /// The seed's rolls so far, while they are few enough to agree with it by luck.
    opening: Option<Vec<Roll>>,
    opening_evidence: f64,
}

impl Courses {
    pub fn new(start: Sfc32, allow_restarts: bool) -> Self {
        let courses = vec![Course::new(start.clone(), Departure::None, f64::INFINITY)];
        let opening = Some(Vec::new());
        Self { start, courses, allow_restarts, rolls: 0, opening, opening_evidence: 0.0 }
    }

    /// Goes on from this place in the stream, which the seed's earlier rolls have reached.
    pub fn resume(&mut self, stream: Sfc32) {
        (self.courses[0].stream, self.rolls, self.opening) = (stream, 1, None);
    }

    pub fn is_empty(&self) -> bool {
        self.courses.is_empty()
    }

    /// Whether the seed has not yet shown that it is the right one.
    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    pub fn has_accepted(&self) -> bool {
        self.courses.iter().any(|course| course.is_accepted(self.allow_restarts))
    }

    /// The course with the most evidence, of those that `is_wanted`.
    pub fn best(&self, is_wanted: impl Fn(&Course) -> bool) -> Option<&Course> {
        let wanted = self.courses.iter().filter(|course| is_wanted(course));
        wanted.reduce(|best, course| if course.evidence > best.evidence { course } else { best })
    }

    /// Takes the seed's next roll, which has this `place` in the file. `other_seeds` gives the seeds
    /// to try if this one fails from its start.
    pub fn follow(
        &mut self,
        attempt: &Attempt<'_>,
        place: u64,
        other_seeds: impl FnOnce() -> Vec<String>,
        budget: &mut Budget,
    ) -> Step {
        let accepted = self.best(|course| course.is_accepted(self.allow_restarts));
        let stream_before = accepted.map(|course| course.stream.clone());
        self.courses.extend(self.restarted(place, attempt.claim.starts_run));
        self.rolls += 1;

        let (mut agreeing, mut index) = (None, 0);
        self.courses.retain_mut(|course| {
            index += 1;
            let is_free = index <= FREE_COURSES;
            if !is_free && !budget.has_room() {
                return false;
            }
            let roll = attempt.throw(&mut course.stream);
            if !is_free {
                budget.spend(roll.faces().len());
            }
            attempt.claim.has_faces_of(&roll).then(|| agreeing = Some(roll)).is_some()
        });

        let is_straight =
            self.courses.first().is_some_and(|first| first.departure == Departure::None);
        if !is_straight && let Some(opening) = self.opening.take() {
            let mut search = Search { earlier: &opening, attempt, agreeing: &mut agreeing, budget };
            let late = skipping(self.start.clone(), MOST_DRAWS_BEFORE, Departure::LateStart);
            let found = search.keep_agreeing(respelled(other_seeds()).chain(late));
            let earned = self.opening_evidence;
            self.courses.extend(
                found.map(|course| Course { evidence: course.evidence + earned, ..course }),
            );
        }
        let lost = stream_before.filter(|_| !self.has_accepted());
        if let Some(stream) = lost.clone().filter(|_| self.rolls > 1) {
            let mut search = Search { earlier: &[], attempt, agreeing: &mut agreeing, budget };
            let gaps = skipping(stream, MOST_DRAWS_MISSING, Departure::MissingRolls);
            self.courses.extend(search.keep_agreeing(gaps));
        }
        if let Some(roll) = &agreeing {
            self.credit(roll, attempt.claim.notation.len(), budget);
        }
        let expected = lost.map(|before| self.suspect_the_roll(attempt, before));
        Step { agreeing, expected }
    }

    /// The best honest course so far, with the stream started again for the next roll.
    fn restarted(&self, place: u64, starts_run: bool) -> Option<Course> {
        let parent = self.best(Course::is_honest).filter(|_| self.rolls > 0)?;
        let mut course = match parent.departure {
            Departure::None => {
                // Every run starts its stream afresh, so there a restart needs no more evidence.
                let evidence = if starts_run { LIKELY_BITS } else { 0.0 };
                Course::new(self.start.clone(), Departure::Restart(place), evidence)
            }
            _ => {
                let evidence = parent.evidence - SMALL_CHARGE_BITS;
                Course { stream: self.start.clone(), evidence, ..parent.clone() }
            }
        };
        if parent.departure == Departure::LateStart && parent.restarts == 0 && !parent.is_likely() {
            course.unplaced = self.rolls;
        }
        course.restarts += 1;
        Some(course)
    }

    /// Adds a roll that they all give to the evidence of the courses.
    fn credit(&mut self, roll: &Roll, notation_bytes: usize, budget: &mut Budget) {
        let is_settled = matches!(&*self.courses, [only] if only.departure == Departure::None);
        if is_settled && self.opening.is_none() {
            return;
        }
        let bits = surprise(roll);
        self.courses.iter_mut().for_each(|course| course.evidence += bits);
        self.opening_evidence += bits;
        if let Some(opening) = &mut self.opening {
            // A roll holds its dice, whose memory grows with their notation.
            budget.spend(roll.faces().len() + 4 * notation_bytes);
            opening.push(roll.clone());
            let is_over =
                self.opening_evidence >= CERTAIN_BITS || opening.len() > MOST_OPENING_ROLLS;
            if is_over || !budget.has_room() {
                self.opening = None;
            }
        }
    }

    /// Adds the courses on which this roll alone is wrong, and gives what it should have been.
    fn suspect_the_roll(&mut self, attempt: &Attempt<'_>, before: Sfc32) -> Roll {
        let mut after = before.clone();
        let expected = attempt.throw(&mut after);
        self.courses.push(Course::new(after, Departure::ChangedRoll, -SMALL_CHARGE_BITS));
        self.courses.push(Course::new(before, Departure::AddedRoll, -SMALL_CHARGE_BITS));
        expected
    }

    /// Keeps the honest courses on which the seed's `roll`, counted from 1, is not written off as
    /// too short to place. If there are none, it says so and changes nothing.
    pub fn rely_on(&mut self, roll: u64) -> bool {
        let can = self.best(|course| course.is_honest() && course.unplaced < roll).is_some();
        if can {
            self.courses.retain(|course| course.unplaced < roll);
        }
        can
    }

    /// Drops the courses that only served to explain a difference.
    pub fn drop_explanations(&mut self) {
        self.courses.retain(Course::is_honest);
    }
}

/// Tries new courses on some earlier rolls and then on the present one.
struct Search<'a> {
    earlier: &'a [Roll],
    attempt: &'a Attempt<'a>,
    agreeing: &'a mut Option<Roll>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    fn keep_agreeing(
        &mut self,
        courses: impl Iterator<Item = Course>,
    ) -> impl Iterator<Item = Course> {
        let tried = courses.map_while(|mut course| {
            self.budget.has_room().then(|| self.agrees(&mut course.stream).then_some(course))
        });
        tried.flatten()
    }

    fn agrees(&mut self, stream: &mut Sfc32) -> bool {
        for earlier in self.earlier {
            self.budget.spend(earlier.faces().len());
            let again = match earlier.held().and_then(|mask| earlier.hold(mask).ok()) {
                Some(hold) => hold.roll(stream),
                None => earlier.dice().roll(stream),
            };
            if !again.faces().eq(earlier.faces()) {
                return false;
            }
        }
        let roll = self.attempt.throw(stream);
        self.budget.spend(roll.faces().len());
        self.attempt.claim.has_faces_of(&roll).then(|| *self.agreeing = Some(roll)).is_some()
    }
}

/// A course for each number of draws that may have been skipped. The charges grow with that number,
/// so that together the courses have no better odds of agreeing by luck than one course alone.
fn skipping(mut stream: Sfc32, most: u32, departure: Departure) -> impl Iterator<Item = Course> {
    let sum_of_shares = f64::from(most).ln() + 1.0;
    (1..=most).map(move |skipped| {
        stream.next_u32();
        let charge = (f64::from(skipped) * sum_of_shares).log2();
        Course::new(stream.clone(), departure.clone(), -charge)
    })
}

fn respelled(seeds: Vec<String>) -> impl Iterator<Item = Course> {
    let charge = (seeds.len() as f64).log2();
    seeds.into_iter().map(move |seed| {
        Course::new(Sfc32::from_text(&seed), Departure::OtherSeed(seed.into()), -charge)
    })
}

/// How unlikely the faces that a roll threw are, in bits.
fn surprise(roll: &Roll) -> f64 {
    let is_held = |die| roll.held().is_some_and(|mask| mask[die]);
    let bits = roll.throws().filter(|throw| !is_held(throw.die())).map(|throw| {
        let kind = &roll.dice().kinds()[throw.kind()];
        match kind.weights().zip(kind.weights()) {
            Some((all, mut each)) => {
                let weight = each.nth(throw.face() as usize - 1).unwrap_or(1);
                (all.map(f64::from).sum::<f64>() / f64::from(weight)).log2()
            }
            // A unique die picks among the faces that the others have left, at worst this few.
            None if kind.is_unique() => f64::from(kind.sides() - kind.count() + 1).log2(),
            None => f64::from(kind.sides()).log2(),
        }
    });
    bits.sum()
}
