//! What a kind's modifiers come to (`docs/dice-algorithm.md`, "From faces to a total").

use super::test::Test;

/// How often `r` throws one die again before the face stands.
pub(crate) const MOST_REROLLS: u32 = 10;
/// How many extra dice one original die can bring.
pub(crate) const MOST_EXTRA_DICE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub reroll: Option<Test>,
    pub explosion: Option<Test>,
    /// `min`: the least worth, or `i32::MIN`.
    pub floor: i32,
    /// `max`: the greatest worth, or `i32::MAX`.
    pub ceiling: i32,
    /// Every keep is stored as the dice that it leaves out. At least one die is kept.
    pub drop_lowest: u32,
    pub drop_highest: u32,
    pub success: Option<Test>,
    pub failure: Option<Test>,
    pub critical: Option<Test>,
    pub fumble: Option<Test>,
    pub rerolls_once: bool,
    pub compounds: bool,
    pub penetrates: bool,
    pub unique: bool,
    pub sort: Option<Sort>,
}

impl Rules {
    pub const NONE: Self = Self {
        reroll: None,
        explosion: None,
        floor: i32::MIN,
        ceiling: i32::MAX,
        drop_lowest: 0,
        drop_highest: 0,
        success: None,
        failure: None,
        critical: None,
        fumble: None,
        rerolls_once: false,
        compounds: false,
        penetrates: false,
        unique: false,
        sort: None,
    };

    #[inline]
    pub fn most_rerolls(&self) -> u32 {
        if self.rerolls_once { 1 } else { MOST_REROLLS }
    }

    #[inline]
    pub fn clamps(&self) -> bool {
        (self.floor != i32::MIN) | (self.ceiling != i32::MAX)
    }

    #[inline]
    pub fn drops(&self) -> bool {
        self.drop_lowest | self.drop_highest != 0
    }

    /// Whether each die takes one throw, and is worth its face.
    #[inline]
    pub fn takes_faces_as_thrown(&self) -> bool {
        self.reroll.is_none() && self.explosion.is_none() && !self.clamps()
    }

    /// Whether successes and marks judge each extra die by itself, rather than the whole amount.
    #[inline]
    pub fn judges_each_throw(&self) -> bool {
        self.explosion.is_some() && !self.compounds
    }

    /// The worth of a face of any die but a custom one.
    #[inline]
    pub fn worth(&self, face: i32, is_extra: bool) -> i32 {
        face.max(self.floor).min(self.ceiling) - i32::from(self.penetrates & is_extra)
    }

    /// 1 for a success, otherwise −1 for a failure, otherwise 0.
    #[inline]
    pub fn score(&self, amount: i32) -> i32 {
        let succeeds = meets(self.success, amount);
        i32::from(succeeds) - i32::from(!succeeds & meets(self.failure, amount))
    }

    /// What a kept die adds to its kind's total: its score under a success test, or else its amount.
    #[inline]
    pub fn value_of_die(&self, amount: i32) -> i32 {
        if self.success.is_some() { self.score(amount) } else { amount }
    }

    /// What a kept member adds to the total of a group that has these rules.
    pub fn value_of_member(&self, total: i64) -> i64 {
        self.success.map_or(total, |test| test.matches_total(total).into())
    }
}

#[inline]
pub(crate) fn meets(test: Option<Test>, amount: i32) -> bool {
    test.is_some_and(|test| test.matches(amount))
}

/// The order in which a display may show a kind's dice. Records stay in the order thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// `sa`
    Ascending,
    /// `sd`
    Descending,
}

/// The four ways to explode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Explode {
    /// `!`: a matching face brings an extra die.
    Plain,
    /// `!!`: the whole chain is judged, and kept, as one die.
    Compound,
    /// `!p`: every extra die is worth 1 less.
    Penetrating,
    /// `!!p`: both.
    CompoundPenetrating,
}

impl Explode {
    #[inline]
    pub(crate) fn new(compounds: bool, penetrates: bool) -> Self {
        match (compounds, penetrates) {
            (false, false) => Self::Plain,
            (true, false) => Self::Compound,
            (false, true) => Self::Penetrating,
            (true, true) => Self::CompoundPenetrating,
        }
    }
}
