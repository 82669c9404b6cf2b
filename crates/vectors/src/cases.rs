//! The serde types of the cases. Each reads a case's inputs, works out its results, and writes the
//! whole case back. Generating keeps that text, and checking compares it with the file.

mod bag;
mod input;
mod notation;
mod odds;
mod roll;
mod sequence;
mod stream;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::Presence::{Added, Required, Separate};
use self::input::Whole;
use crate::Bug;
use crate::Layer::{self, Bag, Circle, Notation, Pick, Roll, SeedHash, Shuffle, Stream};
use crate::budget::{Budget, ITEM};
use crate::json::{Fields, MAX_ITEMS, Node, shortened, without_position};
use crate::port::Port;

pub(crate) static RANDOM: Kind = Kind::of::<stream::Random>(
    &[SeedHash, Stream, Pick],
    &[("state", Added), ("uint32", Separate), ("below", Separate)],
)
.with_stages(&[("state", SeedHash), ("uint32", Stream)]);
pub(crate) static GENERATOR: Kind =
    Kind::of::<stream::Generator>(&[Stream], &[("uint32", Separate), ("doubles", Added)])
        .with_stages(&[("uint32", Stream)]);
pub(crate) static SHUFFLE: Kind =
    Kind::of::<bag::Shuffle>(&[Stream, Shuffle], &[("output", Required)]);
pub(crate) static BAG: Kind =
    Kind::of::<bag::Turns>(&[Stream, Shuffle, Bag], &[("turns", Required)]);
pub(crate) static SECOND_STREAM: Kind =
    Kind::of::<stream::SecondStream>(&[Stream, Circle], &[("secondStreamSeed", Required)]);
pub(crate) static SEQUENCE: Kind =
    Kind::of::<sequence::Sequence>(&[Stream, Shuffle, Bag, Circle], &[("calls", Required)]);
pub(crate) static READ: Kind = Kind::of::<notation::Read<true>>(&[Notation], WRITTEN);
pub(crate) static REFUSAL: Kind = Kind::of::<notation::Refusal<true>>(&[Notation], BLAME);
pub(crate) static EVERYDAY_READ: Kind = Kind::of::<notation::Read<false>>(&[Notation], WRITTEN);
pub(crate) static EVERYDAY_REFUSAL: Kind = Kind::of::<notation::Refusal<false>>(&[Notation], BLAME);
pub(crate) static ROLL: Kind = Kind::of::<roll::Roll>(
    DICE,
    &[
        ("faces", Separate),
        ("kept", Separate),
        ("total", Separate),
        ("dice", Separate),
        ("terms", Separate),
    ],
);
pub(crate) static SET: Kind = Kind::of::<roll::Set>(
    DICE,
    &[("rolls", Separate), ("sum", Separate), ("highest", Separate), ("lowest", Separate)],
);
pub(crate) static HOLD: Kind =
    Kind::of::<roll::Hold>(DICE, &[("first", Required), ("second", Required)]);
pub(crate) static ODDS: Kind = Kind::of::<odds::Odds>(
    &[Layer::Odds],
    &[
        ("min", Separate),
        ("max", Separate),
        ("outcomes", Required),
        ("counts", Required),
        ("probabilities", Separate),
    ],
);

const MAX_FIELDS: usize = 64;

const DICE: &[Layer] = &[SeedHash, Stream, Pick, Roll];
const WRITTEN: Results = &[("written", Required)];
const BLAME: Results = &[("problem", Separate), ("part", Separate)];

/// The key of each result that a case can have.
type Results = &'static [(&'static str, Presence)];

/// Whether a file must give a result that we work out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    /// A port that is not yet whole may leave it out, if it gives another. The report says so.
    Separate,
    /// It is our addition to the published shape, so any port may leave it out.
    Added,
}

trait Case: Serialize + DeserializeOwned {
    /// Fills in the results, or says why the inputs have none.
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String>;
}

/// One sort of case.
pub(crate) struct Kind {
    /// The layers that its results pass through. The last is its own.
    layers: &'static [Layer],
    results: Results,
    /// Results that come before the rest and can be judged alone, each with its layer.
    stages: &'static [(&'static str, Layer)],
    solve: fn(&Job<'_, '_>) -> Result<String, String>,
}

/// A step in judging a case. Each early result is one, and all the other fields are the last.
pub(crate) struct Stage {
    /// How many stages come before it.
    pub place: usize,
    pub layer: Layer,
    pub is_last: bool,
}

impl Kind {
    const fn of<C: Case>(layers: &'static [Layer], results: Results) -> Self {
        Self { layers, results, stages: &[], solve: solve::<C> }
    }

    const fn with_stages(self, stages: &'static [(&'static str, Layer)]) -> Self {
        Self { stages, ..self }
    }

    pub fn layer(&self) -> Layer {
        self.layers[self.layers.len() - 1]
    }

    pub fn results(&self) -> impl Iterator<Item = &'static str> {
        self.results.iter().map(|&(key, _)| key)
    }

    /// Whether a file must give this field, or `None` if it is no result.
    pub fn presence(&self, key: &str) -> Option<Presence> {
        self.results.iter().find(|(name, _)| *name == key).map(|&(_, presence)| presence)
    }

    /// The stage at which a field is judged.
    pub fn stage(&self, key: &str) -> Stage {
        match self.stages.iter().position(|(name, _)| *name == key) {
            Some(place) => Stage { place, layer: self.stages[place].1, is_last: false },
            None => Stage { place: self.stages.len(), layer: self.layer(), is_last: true },
        }
    }

    /// The bugs that could change its results, highest layer first.
    pub fn suspects(&self) -> impl Iterator<Item = Bug> {
        let layers = self.layers.iter().rev();
        layers.flat_map(|&layer| Bug::ALL.iter().copied().filter(move |bug| bug.layer() == layer))
    }

    /// The whole case as compact JSON, or why it cannot be recomputed.
    pub fn solve(&self, job: &Job<'_, '_>) -> Result<String, String> {
        (self.solve)(job)
    }
}

fn solve<C: Case>(job: &Job<'_, '_>) -> Result<String, String> {
    if !job.node.is_object() {
        return Err(format!("a case is an object, and this is {}", job.node.excerpt()));
    }
    if job.fields.0.len() > MAX_FIELDS {
        return Err(format!("it has more than the limit of {MAX_FIELDS} fields"));
    }
    job.budget.spend(job.node.raw().len() as u64, 2)?;
    let mut reader = serde_json::Deserializer::from_str(job.node.raw());
    let mut case: C = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let (path, reason) = (error.path().to_string(), without_position(error.inner()));
        shortened(&if path == "." { reason } else { format!("{path}: {reason}") }, 200)
    })?;
    case.solve(job)?;
    job.budget.write(&case)
}

/// One case to solve.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a, 'file> {
    node: Node<'file>,
    /// What the file says. It decides the length and form of a result, never its value.
    pub fields: &'a Fields<'file>,
    /// A port to use in place of our own crates.
    pub port: Option<Port>,
    budget: &'a Budget,
    /// No list need be longer than this, to show that the file's is too short.
    most_items: usize,
}

impl<'a, 'file> Job<'a, 'file> {
    /// For a case that holds its results.
    pub fn checking(node: Node<'file>, fields: &'a Fields<'file>, budget: &'a Budget) -> Self {
        Self { node, fields, port: None, budget, most_items: node.raw().len().min(MAX_ITEMS + 1) }
    }

    /// For a case that has only inputs.
    pub fn generating(node: Node<'file>, fields: &'a Fields<'file>, budget: &'a Budget) -> Self {
        Self { most_items: MAX_ITEMS, ..Self::checking(node, fields, budget) }
    }

    pub fn with_port(self, port: Option<Port>) -> Self {
        Self { port, ..self }
    }

    fn has(&self, bug: Bug) -> bool {
        self.port.is_some_and(|port| port.has(bug))
    }

    /// A word as the port writes it down.
    fn listed(&self, word: u32) -> i64 {
        let is_signed = self.port.is_some_and(Port::signs_its_output);
        if is_signed { word.cast_signed().into() } else { word.into() }
    }

    /// Pays for a list of `count` items, or else of as many as the file lists. That is at least
    /// one, so that an empty list passes only where there is nothing to list.
    fn length(&self, count: Option<Whole>, listed: usize) -> Result<usize, String> {
        let length = match count {
            Some(count) => count.within("count", 1..=u64::MAX)?,
            None => listed.max(1) as u64,
        };
        self.pay_for_items(length)
    }

    fn pay_for_items(&self, wanted: u64) -> Result<usize, String> {
        let length = wanted.min(self.most_items as u64);
        self.budget.spend(length, ITEM)?;
        Ok(length as usize)
    }
}
