//! A kind: one dice term with its modifiers, such as `4d6kh3`, after it has passed every check.
//!
//! Three numbers belong to a die. The *face* is the side that came up, and the *worth* is how much
//! that side counts. The *amount* adds up an original die and its explosions.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use evenhand_prng::Picker;

use super::deck::Deck;
use super::rules::{Explode, Rules, Sort};
use super::side::Side;
use super::test::Test;

/// One dice term with its modifiers, such as `4d6kh3`, from [`Dice::kinds`](crate::Dice::kinds).
///
/// ```
/// use evenhand_dice::{Dice, Keep};
///
/// let dice: Dice = "4d6dl1+1d20".parse()?;
/// let [ability, d20] = dice.kinds() else { panic!("there are two kinds") };
/// assert_eq!((ability.count(), ability.sides(), ability.keep()), (4, 6, Keep::Highest(3)));
/// assert_eq!(d20.sides(), 20);
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    /// Where the count is rolled, this is the greatest, and the drops in the rules go with it.
    pub(crate) count: u32,
    pub(crate) rolled: Option<RolledCount>,
    /// How often one roll throws the kind, which is more than once under the `n#` of a group.
    pub(crate) repeats: u32,
    /// The number of faces.
    pub(crate) sides: u32,
    pub(crate) die: Die,
    /// Picks below the number of faces or, for a loaded die, below the sum of the weights.
    pub(crate) picker: Picker,
    pub(crate) rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Die {
    Numbered,
    /// The faces −1, 0 and 1.
    Fate,
    /// The running sums of the reduced weights, from face 1 up.
    Loaded(Arc<Vec<u32>>),
    Custom(Arc<Deck>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RolledCount {
    pub fewest: u32,
    /// A keep holds the number kept the same whatever the count, and a drop the number dropped.
    pub keeps: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    Highest,
    Lowest,
}

/// Which of a kind's dice count toward its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keep {
    /// Every die.
    All,
    /// So many of the highest.
    Highest(u32),
    /// So many of the lowest.
    Lowest(u32),
    /// All but these. It is a drop at both ends, or any drop on a rolled count.
    AllBut {
        /// How many of the lowest are dropped.
        lowest: u32,
        /// How many of the highest are dropped.
        highest: u32,
    },
}

impl Keep {
    /// How the drops in some rules are written, if they leave so many dice of a fixed count.
    pub(crate) fn of(rules: &Rules, kept: u32) -> Self {
        match (rules.drop_lowest, rules.drop_highest) {
            (0, 0) => Self::All,
            (_, 0) => Self::Highest(kept),
            (0, _) => Self::Lowest(kept),
            (lowest, highest) => Self::AllBut { lowest, highest },
        }
    }
}

impl Kind {
    /// The number of dice or, where that is rolled, the most that it can be.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Bounds on the number of dice. They differ only where it is rolled.
    pub fn counts(&self) -> RangeInclusive<u32> {
        self.fewest()..=self.count
    }

    /// The number of sides: 3 for a Fate die, and for a custom die all the copies that it lists.
    pub fn sides(&self) -> u32 {
        self.sides
    }

    /// Whether these are Fate dice, with the faces −1, 0 and 1.
    #[inline]
    pub fn is_fate(&self) -> bool {
        matches!(self.die, Die::Fate)
    }

    /// For a loaded die, the reduced weight of each face from 1 up.
    pub fn weights(&self) -> Option<impl Iterator<Item = u32>> {
        let weights = (1..=self.highest_face()).map(|face| self.weight(face));
        matches!(self.die, Die::Loaded(_)).then_some(weights)
    }

    /// For a custom die, its sides as they are written, each with [its copies](Side::copies).
    #[inline]
    pub fn custom_sides(&self) -> Option<&[Side]> {
        self.deck().map(|deck| &deck.sides[..])
    }

    /// Its keep or drop, as it is written.
    pub fn keep(&self) -> Keep {
        let (lowest, highest) = (self.rules.drop_lowest, self.rules.drop_highest);
        match self.rolled.map(|rolled| rolled.keeps) {
            Some(Some(End::Highest)) => Keep::Highest(self.kept()),
            Some(Some(End::Lowest)) => Keep::Lowest(self.kept()),
            Some(None) if self.rules.drops() => Keep::AllBut { lowest, highest },
            Some(None) | None => Keep::of(&self.rules, self.kept()),
        }
    }

    /// The test of `r` or `ro`.
    pub fn reroll(&self) -> Option<Test> {
        self.rules.reroll
    }

    /// Whether the reroll is `ro`.
    pub fn rerolls_once(&self) -> bool {
        self.rules.rerolls_once
    }

    /// How it explodes, and on which faces.
    pub fn explosion(&self) -> Option<(Explode, Test)> {
        let how = Explode::new(self.rules.compounds, self.rules.penetrates);
        self.rules.explosion.map(|test| (how, test))
    }

    /// The number of `min`.
    pub fn min_worth(&self) -> Option<u32> {
        (self.rules.floor != Rules::NONE.floor).then_some(self.rules.floor as u32)
    }

    /// The number of `max`.
    pub fn max_worth(&self) -> Option<u32> {
        (self.rules.ceiling != Rules::NONE.ceiling).then_some(self.rules.ceiling as u32)
    }

    /// The bare test, by which it counts successes.
    pub fn success(&self) -> Option<Test> {
        self.rules.success
    }

    /// The test of `f`.
    pub fn failure(&self) -> Option<Test> {
        self.rules.failure
    }

    /// The test of `cs`.
    pub fn critical(&self) -> Option<Test> {
        self.rules.critical
    }

    /// The test of `cf`.
    pub fn fumble(&self) -> Option<Test> {
        self.rules.fumble
    }

    /// The order in which it asks to be shown.
    pub fn sort(&self) -> Option<Sort> {
        self.rules.sort
    }

    /// Whether it has `u`.
    pub fn is_unique(&self) -> bool {
        self.rules.unique
    }
}

impl Kind {
    /// Dice with no modifiers, each of whose faces is as likely as the others.
    pub(crate) fn new(count: u32, sides: u32, die: Die) -> Self {
        let picker = Picker::new(sides.into()).expect("a die has a side");
        Self { count, rolled: None, repeats: 1, sides, die, picker, rules: Rules::NONE }
    }

    /// Loads the die, given the running sums of its weights.
    pub(crate) fn load(&mut self, running_sums: Vec<u32>) {
        let picker = running_sums.last().and_then(|&all| Picker::new(all.into()));
        self.picker = picker.expect("a loaded die has a face with some weight");
        self.die = Die::Loaded(Arc::new(running_sums));
    }

    #[inline]
    pub(crate) fn lowest_face(&self) -> i32 {
        if self.is_fate() { -1 } else { 1 }
    }

    #[inline]
    pub(crate) fn highest_face(&self) -> i32 {
        self.lowest_face() + self.sides as i32 - 1
    }

    /// How many of the picks give this face.
    #[inline]
    pub(crate) fn weight(&self, face: i32) -> u32 {
        if !(self.lowest_face()..=self.highest_face()).contains(&face) {
            return 0;
        }
        match (&self.die, face as usize) {
            (Die::Loaded(sums), 1) => sums[0],
            (Die::Loaded(sums), face) => sums[face - 1] - sums[face - 2],
            (Die::Numbered | Die::Fate | Die::Custom(_), _) => 1,
        }
    }

    #[inline]
    pub(crate) fn deck(&self) -> Option<&Deck> {
        match &self.die {
            Die::Custom(deck) => Some(deck),
            Die::Numbered | Die::Fate | Die::Loaded(_) => None,
        }
    }

    /// The side behind a face of a custom die.
    #[inline]
    pub(crate) fn side(&self, face: i32) -> Option<&Side> {
        self.deck().map(|deck| deck.side(face))
    }

    /// Whether it is a custom die with no values.
    pub(crate) fn has_only_words(&self) -> bool {
        self.deck().is_some_and(|deck| deck.present().all(|side| side.value().is_none()))
    }

    /// Whether each die takes one fair pick, and is worth its face.
    pub(crate) fn has_simple_dice(&self) -> bool {
        matches!(self.die, Die::Numbered | Die::Fate)
            && !self.rules.unique
            && self.rules.takes_faces_as_thrown()
    }

    #[inline]
    pub(crate) fn fewest(&self) -> u32 {
        self.rolled.map_or(self.count, |rolled| rolled.fewest)
    }

    /// How many original dice count toward the total, at the greatest count.
    #[inline]
    pub(crate) fn kept(&self) -> u32 {
        self.count - self.rules.drop_lowest - self.rules.drop_highest
    }

    /// How many original dice count toward the total, at the least count.
    #[inline]
    pub(crate) fn fewest_kept(&self) -> u32 {
        match self.rolled {
            Some(RolledCount { keeps: None, .. }) => self.kept() - (self.count - self.fewest()),
            Some(RolledCount { keeps: Some(_), .. }) | None => self.kept(),
        }
    }

    /// The ordinary kind that is thrown when a rolled count comes to `count`.
    pub(crate) fn with_count(&self, count: u32) -> Self {
        let mut kind = Self { count, rolled: None, ..self.clone() };
        match self.rolled.and_then(|rolled| rolled.keeps) {
            Some(End::Highest) => kind.rules.drop_lowest = count - self.kept(),
            Some(End::Lowest) => kind.rules.drop_highest = count - self.kept(),
            None => {}
        }
        kind
    }
}
