//! The ways in which the `let`s of one table can fall.
//!
//! A `let` is *thrown* if it has dice, or reads one that is. The others follow from the state,
//! which is the table and the values carried there. A *way* is one result for each thrown `let`.
//!
//! Two shortcuts keep the work small. Both look at *parts*: the largest pieces of a formula that can
//! be worked out from the names known so far, such as `@a > 3` in `if(@a > 3, @b, 1d6)`.
//!
//! - Two ways are merged if each part of a later formula that reads only thrown names comes to the
//!   same in both. If `@a > 3` is all that is read of a `1d6`, its six ways become two.
//! - Two states share their ways if each part of the thrown `let`s and of the questions that reads no
//!   thrown name comes to the same in both. So `(min(3,@armies))d6` is worked out three times in all.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use evenhand_dice::{BigUint, Formula, Needs, Thrown, Worked};

use super::share::{Meter, Share};
use crate::error::Result;
use crate::scope::{Scope, Visit};
use crate::table::{Let, ROLL, find, work};

/// What it takes to work out a formula of a few terms.
pub(super) const FORMULA_STEPS: u64 = 350;

/// How many of the `let`s a formula can see, and the formula.
type Placed = (usize, Formula);

/// A place for the result of each `let`.
type Results = Vec<Option<Thrown>>;

pub(super) struct Way {
    /// The result of each thrown `let`. It also stands for the ways that were merged into it.
    pub results: Results,
    pub share: Share,
}

pub(super) struct Throws<'a> {
    visit: Visit<'a>,
    is_thrown: Vec<bool>,
    /// The parts by which the ways depend on the state.
    of_state: Vec<Placed>,
    /// For each thrown `let`, the parts that tell ways apart once it is thrown.
    of_ways: Vec<Vec<Placed>>,
    known: HashMap<Vec<Worked>, Rc<[Way]>>,
}

impl<'a> Throws<'a> {
    pub fn new(visit: Visit<'a>, meter: &mut Meter<'_, '_>) -> Result<Self> {
        let (lets, mut is_thrown) = (visit.lets, Vec::<bool>::new());
        for (place, Let { formula, .. }) in lets.iter().enumerate() {
            // A value of the caller's may have dice.
            let reads_dice = |name| {
                find(&lets[..place], name)
                    .map_or(visit.values.get(name).is_some(), |it| is_thrown[it])
            };
            is_thrown.push(formula.has_dice() || formula.names().any(reads_dice));
        }
        let thrown =
            |seen: usize, name: &str| find(&lets[..seen], name).filter(|&it| is_thrown[it]);
        let formulas = Vec::from_iter(visit.body.formulas(lets));
        meter.charge(
            FORMULA_STEPS * work(formulas.iter().map(|it| it.1)) * (1 + lets.len() as u64),
        )?;

        // What is asked of a pool decides what is kept of it, so questions count wherever they stand.
        let deciding = formulas.iter().flat_map(|&(seen, formula)| match is_thrown.get(seen) {
            Some(true) => vec![(seen, formula.clone())],
            _ => formula.questions().into_iter().map(|question| (seen, question)).collect(),
        });
        let of_state = parts(deciding, |seen, name| thrown(seen, name).is_none());
        let of_ways = (0..lets.len()).map(|place| {
            let later =
                formulas.iter().filter(|it| it.0 > place).map(|&(seen, it)| (seen, it.clone()));
            parts(later, |seen, name| thrown(seen, name).is_some_and(|it| it <= place))
        });
        Ok(Self { visit, of_state, of_ways: of_ways.collect(), is_thrown, known: HashMap::new() })
    }

    /// The results that follow from a state, and the ways in which the others can fall.
    pub fn in_state(
        &mut self,
        carried: &[(&'a str, i64)],
        meter: &mut Meter<'_, '_>,
    ) -> Result<(Results, Rc<[Way]>)> {
        let (visit, mut results) = (self.visit, Vec::new());
        let lets = visit.lets.iter().map(|it| &it.formula);
        meter.charge(FORMULA_STEPS * work(lets.chain(self.of_state.iter().map(|it| &it.1))))?;
        for (Let { formula, line, .. }, is_thrown) in visit.lets.iter().zip(&self.is_thrown) {
            let scope = Scope { visit, carried, results: &results };
            results.push((!is_thrown).then(|| scope.value(formula, *line)).transpose()?);
        }
        let look = look(&self.of_state, Scope { visit, carried, results: &results });
        if let Some(ways) = look.as_ref().and_then(|look| self.known.get(look)) {
            return Ok((results, ways.clone()));
        }
        let mut ways = vec![Way { results: results.clone(), share: Share::all() }];
        for place in (0..results.len()).filter(|&place| self.is_thrown[place]) {
            ways = self.throw(place, &ways, carried, meter)?;
        }
        meter.hold(ways.len() as u64 * self.way_bytes())?;
        let ways = Rc::<[Way]>::from(ways);
        self.known.extend(look.map(|look| (look, ways.clone())));
        Ok((results, ways))
    }

    /// Puts the thrown results of a way among those of a state.
    pub fn put(&self, way: &Way, results: &mut [Option<Thrown>]) {
        for place in (0..results.len()).filter(|&place| self.is_thrown[place]) {
            results[place].clone_from(&way.results[place]);
        }
    }

    fn way_bytes(&self) -> u64 {
        200 + 100 * self.visit.lets.len() as u64
    }

    /// Throws one more `let` in each way, and merges the ways that can no longer be told apart.
    fn throw(
        &self,
        place: usize,
        ways: &[Way],
        carried: &[(&'a str, i64)],
        meter: &mut Meter<'_, '_>,
    ) -> Result<Vec<Way>> {
        let (visit, parts) = (self.visit, &self.of_ways[place]);
        let (mut next, mut places) = (Vec::<Way>::new(), HashMap::new());
        let steps = 200 + FORMULA_STEPS * work(parts.iter().map(|it| &it.1));
        for way in ways {
            let mut results = way.results.clone();
            let outcomes =
                self.outcomes(place, Scope { visit, carried, results: &results }, meter)?;
            let all = outcomes.iter().map(|(_, count)| count).sum();
            meter.charge(outcomes.len() as u64 * steps)?;
            for (outcome, count) in outcomes {
                results[place] = Some(outcome);
                let scope = Scope { visit, carried, results: &results };
                let row = scope.roll().and_then(|total| visit.body.rules.keys.row_of(total));
                let share = way.share.times(&count, &all, meter)?;
                match look(parts, scope)
                    .map(|look| *places.entry((row, look)).or_insert(next.len()))
                {
                    Some(same) if same < next.len() => next[same].share.add(share, meter)?,
                    _ => next.push(Way { results: results.clone(), share }),
                }
                meter.afford(next.len() as u64 * (self.way_bytes() + 48 * parts.len() as u64))?;
            }
        }
        Ok(next)
    }

    /// What one `let` can come to in one way.
    fn outcomes(
        &self,
        place: usize,
        scope: Scope<'a, '_>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Vec<(Thrown, BigUint)>> {
        let (Visit { lets, body, .. }, bound) = (self.visit, &self.visit.lets[place]);
        meter.charge(FORMULA_STEPS * (2 + work([&bound.formula])))?;
        let dice = match scope.after(place).work_out(&bound.formula, bound.line)? {
            Worked::Value(value) => return Ok(vec![(value, 1_u8.into())]),
            Worked::Dice(dice) => dice,
        };
        let mut needs = Needs::default();
        needs.total = &*bound.name == ROLL && !body.rules.keys.ranges.is_empty();
        if self.visit.is_asked(&bound.name) {
            for (seen, formula) in body.formulas(lets).skip(place + 1) {
                meter.charge(FORMULA_STEPS * work([formula]))?;
                let is_known = |name: &str| {
                    find(&lets[..seen], name).is_none_or(|it| scope.results[it].is_some())
                };
                formula.add_needs((&bound.name, &dice), &scope.after(seen), &is_known, &mut needs);
            }
        }
        dice.results(&needs, meter.budget).map_err(|error| scope.blame(error, bound.line))
    }
}

/// The different parts of some formulas that read only the names that `is_known`.
fn parts(
    formulas: impl Iterator<Item = Placed>,
    is_known: impl Fn(usize, &str) -> bool,
) -> Vec<Placed> {
    let (mut parts, mut listed) = (Vec::new(), HashSet::new());
    for (seen, formula) in formulas {
        let own = formula.parts(&|name| is_known(seen, name)).into_iter();
        parts.extend(
            own.filter(|part| listed.insert((seen, part.clone()))).map(|part| (seen, part)),
        );
    }
    parts
}

/// What some parts come to. It is `None` if any is refused, and then nothing is merged or shared.
fn look(parts: &[Placed], scope: Scope<'_, '_>) -> Option<Vec<Worked>> {
    parts.iter().map(|(seen, part)| part.work_out(&scope.after(*seen)).ok()).collect()
}
