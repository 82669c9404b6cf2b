//! What can be said of dice before they are thrown.

use evenhand_dice::{Dice, Kind};
use serde::Serialize;

use crate::Side;

/// Facts about a [`Dice`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DiceInfo {
    /// The written form.
    pub notation: String,
    /// No total is lower.
    pub min: i64,
    /// No total is higher.
    pub max: i64,
    /// The `n` of `n#`, or 1.
    pub times: u32,
    /// The label of the whole roll.
    pub label: Option<String>,
    /// Whether dice of this roll can be held for another throw.
    pub holdable: bool,
    /// Whether the total is a number of successes.
    pub counts_successes: bool,
    /// Whether no die has values, so that the total means nothing.
    pub words_only: bool,
    /// Whether any die is loaded.
    pub loaded: bool,
    /// Whether the strict notation reads the written form, and so Korokoro does.
    pub strict: bool,
    /// The kinds of dice, after merging, in the order written.
    pub kinds: Vec<KindInfo>,
}

/// Facts about one kind of dice, such as the `2d6` of `2d6+1d8`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Kind"))]
pub struct KindInfo {
    /// The written form.
    pub notation: String,
    /// How many dice there are. If the count is rolled, the most that there can be.
    pub count: u32,
    /// How many sides each has.
    pub sides: u32,
    /// Whether they are Fate dice.
    pub fate: bool,
    /// The sides, if they are custom dice.
    pub custom_sides: Option<Vec<Side>>,
}

impl From<&Kind> for KindInfo {
    fn from(kind: &Kind) -> Self {
        Self {
            notation: kind.to_string(),
            count: kind.count(),
            sides: kind.sides(),
            fate: kind.is_fate(),
            custom_sides: kind.custom_sides().map(|sides| sides.iter().map(Side::from).collect()),
        }
    }
}

impl DiceInfo {
    /// The facts about these dice.
    pub fn of(dice: &Dice) -> Self {
        let (min, max) = dice.range().into_inner();
        Self {
            notation: dice.to_string(),
            min,
            max,
            times: dice.times(),
            label: dice.label().map(str::to_owned),
            holdable: dice.is_holdable(),
            counts_successes: dice.counts_successes(),
            words_only: dice.is_words_only(),
            loaded: dice.is_loaded(),
            strict: dice.is_strict(),
            kinds: dice.kinds().iter().map(KindInfo::from).collect(),
        }
    }
}
