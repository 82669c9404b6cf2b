//! Cases of the caller's shuffle and bag.

use evenhand_caller::Bag;
use evenhand_prng::{Mulberry32, shuffle};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::input::{Players, Whole, WordSeed};
use super::{Case, Job};
use crate::json::Node;
use crate::port::{self, Id};

/// Steps for naming and seating one player.
pub(super) const PLAYER: u64 = 200;

/// A `shuffle_` case of sey's.
#[derive(Serialize, Deserialize)]
pub(super) struct Shuffle {
    seed: WordSeed,
    input: Vec<Box<RawValue>>,
    #[serde(skip_deserializing)]
    output: Vec<Box<RawValue>>,
}

impl Case for Shuffle {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let is_scalar = |item: &RawValue| Node::trusted(item.get()).is_scalar();
        if self.input.is_empty() || !self.input.iter().all(|item| is_scalar(item)) {
            return Err("input must list at least one item, and only strings or numbers".into());
        }
        self.output = self.input.clone();
        match job.port {
            Some(port) => port.shuffle(&mut self.output, &mut self.seed.bits()),
            None => shuffle(&mut self.output, &mut Mulberry32::new(self.seed.bits())),
        }
        Ok(())
    }
}

/// A `turns_` case of B-Called's, with either `roster` and `count`, or `steps`.
#[derive(Serialize, Deserialize)]
pub(super) struct Turns {
    seed: WordSeed,
    #[serde(skip_serializing_if = "Option::is_none")]
    roster: Option<Players>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
    #[serde(skip_deserializing)]
    turns: Vec<Turn>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with `setMembers` or `take`")]
struct Step {
    #[serde(skip_serializing_if = "Option::is_none")]
    set_members: Option<Players>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take: Option<Whole>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    id: Id,
    round_start: bool,
}

impl Case for Turns {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let steps: Vec<_> = match (&self.roster, self.count, &self.steps) {
            (Some(roster), Some(count), None) => vec![(Some(roster), None), (None, Some(count))],
            (None, None, Some(steps)) => {
                steps.iter().map(|step| (step.set_members.as_ref(), step.take)).collect()
            }
            _ => return Err("a bag case has either `roster` and `count`, or `steps`".into()),
        };
        let mut ours = Bag::new(Vec::new(), self.seed.bits()).map_err(|error| error.to_string())?;
        let mut theirs = job.port.map(|port| port::Bag::new(port, self.seed.bits()));
        for step in steps {
            match step {
                (Some(members), None) => {
                    job.budget.spend(members.len(), PLAYER)?;
                    match &mut theirs {
                        Some(bag) => bag.set_members(members.ids()),
                        None => ours.set_members(members.ids()).map_err(|e| e.to_string())?,
                    }
                }
                (None, Some(takes)) => {
                    let room = job.most_items - self.turns.len();
                    let takes = takes.within("the number of takes", 0..=u64::MAX)?;
                    for _ in 0..job.pay_for_items(takes.min(room as u64))? {
                        let turn = match &mut theirs {
                            Some(bag) => bag.take(),
                            None => ours.take().map(|t| (t.member().clone(), t.round_start())),
                        };
                        let (id, round_start) = turn.ok_or("it takes from an empty bag")?;
                        self.turns.push(Turn { id, round_start });
                    }
                }
                _ => return Err("a step has either `setMembers` or `take`".into()),
            }
        }
        if self.turns.is_empty() { Err("it takes nothing from the bag".into()) } else { Ok(()) }
    }
}
