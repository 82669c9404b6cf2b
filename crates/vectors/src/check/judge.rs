//! One case against its recomputed twin.

use std::ptr;

use crate::Layer;
use crate::cases::{self, Job, Kind};
use crate::compare::compare;
use crate::json::{Fields, Node, shortened};

/// Fields that say nothing of the results. sey's circle takes a `mode` and a `level`.
const ANNOTATIONS: [&str; 8] =
    ["id", "flags", "comment", "note", "name", "description", "mode", "level"];
/// Our additions to the published shapes, which a port may leave out.
const ADDED_RESULTS: [&str; 2] = ["state", "doubles"];
/// Results of cases that have several. A port that is not yet whole may give only some of them.
const SEPARATE_RESULTS: [&str; 16] = [
    "uint32",
    "below",
    "problem",
    "part",
    "faces",
    "kept",
    "total",
    "dice",
    "terms",
    "rolls",
    "sum",
    "highest",
    "lowest",
    "min",
    "max",
    "probabilities",
];
/// Inputs that hold no results, and whose items may carry remarks.
const SCRIPTS: [&str; 2] = ["steps", "changes"];
/// These may be left out or null.
const OPTIONAL_INPUTS: [&str; 8] =
    ["format", "callsPerCaller", "changes", "from", "count", "roundStarts", "roster", "steps"];
const OPTIONAL_RESULTS: [&str; 5] = ["state", "terms", "outcomes", "counts", "probabilities"];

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
            let stage = kind.stages.iter().position(|(name, _)| *name == key);
            Err(Fault {
                stage: stage.or(Some(kind.stages.len())),
                layer: stage.map_or(kind.layer(), |stage| kind.stages[stage].1),
                detail: mismatch.to_string(),
                found: mismatch.found,
            })
        };
        let is_result = |key: &&str| {
            SEPARATE_RESULTS.contains(key) || ADDED_RESULTS.contains(key) || *key == "counts"
        };
        let given: Vec<_> = expected
            .iter()
            .map(|(key, _)| key)
            .filter(is_result)
            .filter(|key| found.has(key))
            .collect();
        let mut left_out = Vec::new();
        for (key, value) in expected.iter().filter(|(key, _)| !SCRIPTS.contains(key)) {
            match found.get(key) {
                None if ADDED_RESULTS.contains(&key) => {}
                // A case with no result at all would pass without a check.
                None if SEPARATE_RESULTS.contains(&key) && !given.is_empty() => left_out.push(key),
                found => {
                    same(key, Some(value), found)?;
                    self.agreeing.extend(kind.stage(key));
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
            } else if let Some(meant) = misspelling(key, found, &left_out) {
                let detail = format!("{key}: this case has no such field; is it {meant}?");
                same(key, None, Some(value).filter(|_| key == meant))?;
                return Err(Fault::unreadable(kind, detail, Some(value)));
            } else {
                self.unchecked.push((shortened(key, 80), "an unknown field"));
            }
        }
        if left_out.is_empty() || given.iter().any(|key| kind.stage(key).is_none()) {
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

/// The optional or left-out field that an unknown key was meant to be.
fn misspelling<'k>(key: &str, found: &Fields<'_>, left_out: &[&'k str]) -> Option<&'k str> {
    let typed = Some(key).filter(|key| key.len() < 32)?.to_lowercase().replace(['_', '-'], "");
    let distance = |name: &&str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    let names = OPTIONAL_INPUTS.iter().chain(&OPTIONAL_RESULTS).chain(left_out);
    let nearest = names.copied().min_by_key(distance)?;
    let is_near = distance(&nearest) <= 1 + nearest.len() / 8;
    (is_near && (key == nearest || !found.has(nearest))).then_some(nearest)
}
