//! One case against its recomputed twin.

use std::ptr;

use crate::Layer;
use crate::cases::{self, Job, Kind, Presence};
use crate::compare::compare;
use crate::json::{Fields, Node, shortened};

/// Fields that say nothing of the results. sey's circle takes a `mode` and a `level`.
const ANNOTATIONS: [&str; 8] =
    ["id", "flags", "comment", "note", "name", "description", "mode", "level"];
/// Inputs that hold no results, and whose items may carry remarks.
const SCRIPTS: [&str; 2] = ["steps", "changes"];
/// Inputs that may be left out or null.
const OPTIONAL_INPUTS: [&str; 8] =
    ["format", "callsPerCaller", "changes", "from", "count", "roundStarts", "roster", "steps"];

#[derive(Default)]
pub(super) struct Verdict<'a> {
    /// The layers that were found right, before any fault.
    pub agreeing: Vec<Layer>,
    pub fault: Option<Fault<'a>>,
    /// Fields that were not compared, each with the reason.
    pub unchecked: Vec<(String, &'static str)>,
}

pub(super) struct Fault<'a> {
    /// How many of the kind's stages come before it, or `None` if nothing was compared.
    pub stage: Option<usize>,
    pub layer: Layer,
    pub detail: String,
    pub found: Option<Node<'a>>,
}

pub(super) fn judge<'a>(kind: &Kind, job: &Job<'_, 'a>) -> Verdict<'a> {
    let mut verdict = Verdict::default();
    verdict.fault = match kind.solve(job) {
        Ok(solved) => verdict.compare(kind, &Node::trusted(&solved).fields(), job.fields).err(),
        Err(reason) => {
            Some(Fault::unreadable(kind, format!("cannot be recomputed: {reason}"), None))
        }
    };
    if let Some(fault) = &verdict.fault {
        verdict.agreeing.retain(|&layer| layer < fault.layer);
    }
    verdict
}

impl<'a> Fault<'a> {
    fn unreadable(kind: &Kind, detail: String, found: Option<Node<'a>>) -> Self {
        Self { stage: None, layer: kind.layer(), detail, found }
    }
}

impl<'a> Verdict<'a> {
    fn compare(
        &mut self,
        kind: &Kind,
        expected: &Fields<'_>,
        found: &Fields<'a>,
    ) -> Result<(), Fault<'a>> {
        let same = |key: &str, expected, found| {
            let Some(mismatch) = compare(key, expected, found) else { return Ok(()) };
            let stage = kind.stage(key);
            Err(Fault {
                stage: Some(stage.place),
                layer: stage.layer,
                detail: mismatch.to_string(),
                found: mismatch.found,
            })
        };
        let given = || kind.results().filter(|key| expected.has(key) && found.has(key));
        let mut left_out = Vec::new();
        for (key, value) in expected.iter().filter(|(key, _)| !SCRIPTS.contains(key)) {
            match (found.get(key), kind.presence(key)) {
                (None, Some(Presence::Added)) => {}
                // A case with no result at all would pass without a check.
                (None, Some(Presence::Separate)) if given().next().is_some() => left_out.push(key),
                (found, _) => {
                    same(key, Some(value), found)?;
                    let stage = kind.stage(key);
                    self.agreeing.extend((!stage.is_last).then_some(stage.layer));
                }
            }
        }
        for (key, value) in found.iter() {
            let is_unset = value.raw() == "null" && OPTIONAL_INPUTS.contains(&key);
            if expected.has(key) || ANNOTATIONS.contains(&key) || is_unset {
                continue;
            }
            if ptr::eq(kind, &cases::GENERATOR) && could_be_doubles(value) {
                same(key, expected.get("doubles"), Some(value))?;
            } else if let Some(meant) = misspelling(key, kind, found) {
                let detail = format!("{key}: this case has no such field; is it {meant}?");
                same(key, None, Some(value).filter(|_| key == meant))?;
                return Err(Fault::unreadable(kind, detail, Some(value)));
            } else {
                self.unchecked.push((shortened(key, 80), "an unknown field"));
            }
        }
        if left_out.is_empty() || given().any(|key| kind.stage(key).is_last) {
            self.agreeing.push(kind.layer());
        }
        let missing = left_out.into_iter().map(|key| (key.to_owned(), "left out of some cases"));
        self.unchecked.extend(missing);
        self.agreeing.dedup();
        Ok(())
    }
}

/// We do not know the key of the doubles in sey's file, so any list that is not of texts is taken.
fn could_be_doubles(value: Node<'_>) -> bool {
    let items = value.items();
    let is_text = |item: &Node<'_>| item.string().is_some_and(|text| text.parse::<f64>().is_err());
    value.is_array() && (items.is_empty() || !items.iter().all(is_text))
}

/// The optional input or the result that an unknown key was meant to be.
fn misspelling(key: &str, kind: &Kind, found: &Fields<'_>) -> Option<&'static str> {
    let typed = Some(key).filter(|key| key.len() < 32)?.to_lowercase().replace(['_', '-'], "");
    let names = OPTIONAL_INPUTS.into_iter().chain(kind.results());
    let near = names.filter_map(|name| {
        let most_slips = 1 + name.len() / 8;
        let could_be = typed.chars().count().abs_diff(name.len()) <= most_slips
            && (name == key || !found.has(name));
        let slips = could_be.then(|| strsim::osa_distance(&typed, &name.to_lowercase()))?;
        (slips <= most_slips).then_some((slips, name))
    });
    near.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}
