//! Korokoro's `spec`: a roll as data, which its tray shows in place of the notation. An export
//! writes it and the audit compares it, both from here.

mod math;

use evenhand_dice::{Comparison, Dice, Explode, Keep, Kind, Side, Sort, Test};
use serde::Serialize;

pub use self::math::Math;

/// Korokoro takes more dice than this only if every kind [`is_plain`].
const MOST_DICE_OF_ANY_KIND: u32 = 10;

/// Whether the dice are fair, are summed or keep one, and have no other modifier but marks or a sort.
fn is_plain(kind: &Kind) -> bool {
    matches!(kind.keep(), Keep::All | Keep::Highest(1) | Keep::Lowest(1))
        && kind.weights().is_none()
        && kind.custom_sides().is_none()
        && kind.reroll().or(kind.success()).or(kind.failure()).is_none()
        && kind.min_worth().or(kind.max_worth()).is_none()
        && kind.explosion().is_none()
        && !kind.is_unique()
}

#[derive(Serialize)]
pub struct Spec<'a> {
    #[serde(flatten)]
    first: KindSpec<'a>,
    modifier: i32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    more: Vec<KindSpec<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    times: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    math: Option<Math>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

impl<'a> Spec<'a> {
    /// The spec that an export gives a roll. Korokoro's tray drops a roll that has none, and can
    /// read only the strict notation, in which up to 100 dice are allowed if they are plain.
    pub fn exported(dice: &'a Dice) -> Option<Self> {
        let kinds = dice.kinds();
        let are_few = kinds.iter().map(Kind::count).sum::<u32>() <= MOST_DICE_OF_ANY_KIND;
        let is_imported =
            (are_few || kinds.iter().all(is_plain)) && dice.is_strict_with_many_dice();
        is_imported.then(|| Self::of(dice))?
    }

    /// The spec of a roll, unless it has something for which a spec has no field.
    fn of(dice: &'a Dice) -> Option<Self> {
        let mut kinds = dice.kinds().iter().map(KindSpec::of);
        Some(Self {
            first: kinds.next()??,
            more: kinds.collect::<Option<_>>()?,
            modifier: dice.bonus().unwrap_or(0),
            times: Some(dice.times()).filter(|&times| times > 1),
            math: if dice.bonus().is_some() { None } else { Some(Math::of(dice)?) },
            label: dice.label(),
        })
    }

    /// The spec with its arithmetic in the shape of `math`, if that is written as this roll is.
    /// Korokoro keeps the shape that was typed, which the notation does not always show.
    pub fn shaped_like(dice: &'a Dice, math: Option<Math>) -> Option<Self> {
        let spec = Self::of(dice)?;
        let is_same = |math: &Math| Math::of(dice).is_some_and(|own| own.is_written_as(math));
        Some(match math.filter(is_same) {
            Some(math) => Self { modifier: 0, math: Some(math), ..spec },
            None => spec,
        })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KindSpec<'a> {
    count: u32,
    sides: Sides,
    keep: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    keep_count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explode: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explode_when: Option<TestSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explode_kind: Option<&'static str>,
    #[serde(flatten)]
    reroll: Option<Reroll>,
    #[serde(skip_serializing_if = "Option::is_none")]
    floor: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ceiling: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    success: Option<TestSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<TestSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    critical: Option<TestSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fumble: Option<TestSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sort: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    faces: Option<Vec<SideSpec<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<u32>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Sides {
    Number(u32),
    Fate(char),
}

/// A reroll of the lowest faces gives the highest of them. Any other gives its test.
#[derive(Serialize)]
enum Reroll {
    #[serde(rename = "reroll")]
    OnceUpTo(i32),
    #[serde(rename = "rerollUntil")]
    AgainUpTo(i32),
    #[serde(rename = "rerollWhen")]
    Once(TestSpec),
    #[serde(rename = "rerollUntilWhen")]
    Again(TestSpec),
}

#[derive(Serialize)]
struct TestSpec {
    op: &'static str,
    n: i32,
}

#[derive(Serialize)]
struct SideSpec<'a> {
    label: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'a str>,
}

impl From<Test> for TestSpec {
    fn from(test: Test) -> Self {
        Self { op: test.comparison().spelling(), n: test.number() }
    }
}

impl<'a> From<&'a Side> for SideSpec<'a> {
    fn from(side: &'a Side) -> Self {
        Self { label: side.text(), value: side.value(), colour: side.colour() }
    }
}

impl<'a> KindSpec<'a> {
    fn of(kind: &'a Kind) -> Option<Self> {
        let (keep, kept) = match kind.keep() {
            Keep::All => ("all", 1),
            Keep::Highest(kept) => ("highest", kept),
            Keep::Lowest(kept) => ("lowest", kept),
            Keep::AllBut { .. } => return None,
        };
        let (how, explodes_on) = kind.explosion().unzip();
        let explode_kind = match how {
            None | Some(Explode::Plain) => None,
            Some(Explode::Compound) => Some("compound"),
            Some(Explode::Penetrating) => Some("penetrating"),
            Some(Explode::CompoundPenetrating) => Some("compound-penetrating"),
            Some(_) => return None,
        };
        let highest_face = Test::equal_to(kind.sides().into());
        Some(Self {
            count: kind.count(),
            sides: if kind.is_fate() { Sides::Fate('F') } else { Sides::Number(kind.sides()) },
            keep,
            keep_count: (kept > 1).then_some(kept),
            explode: how.map(|_| true),
            explode_when: explodes_on.filter(|&test| test != highest_face).map(TestSpec::from),
            explode_kind,
            reroll: kind.reroll().map(|test| match (test.comparison(), kind.rerolls_once()) {
                (Comparison::AtMost, true) => Reroll::OnceUpTo(test.number()),
                (Comparison::AtMost, false) => Reroll::AgainUpTo(test.number()),
                (_, true) => Reroll::Once(test.into()),
                (_, false) => Reroll::Again(test.into()),
            }),
            floor: kind.min_worth(),
            ceiling: kind.max_worth(),
            success: kind.success().map(TestSpec::from),
            failure: kind.failure().map(TestSpec::from),
            critical: kind.critical().map(TestSpec::from),
            fumble: kind.fumble().map(TestSpec::from),
            sort: kind.sort().map(|sort| match sort {
                Sort::Ascending => "ascending",
                Sort::Descending => "descending",
            }),
            unique: kind.is_unique().then_some(true),
            faces: kind.custom_sides().map(|sides| sides.iter().map(SideSpec::from).collect()),
            weights: kind.weights().map(Iterator::collect),
        })
    }
}
