//! How often a roll meets the cap on extra dice (`docs/dice-algorithm.md`). Few games have such a
//! cap, so where it is often met, the odds are not quite the game's.

use crate::dice::Dice;
use crate::tree::{Kind, MOST_EXTRA_DICE};

impl Dice {
    /// The most extra dice that one exploding die can bring.
    pub const MOST_EXTRA_DICE: u32 = MOST_EXTRA_DICE;

    /// The chance that some die of one roll brings [all the extra dice](Self::MOST_EXTRA_DICE) that
    /// it may.
    ///
    /// It takes the greatest of each rolled count, and both arms of each `if`. For a roll that has
    /// those, it is an upper bound.
    ///
    /// ```
    /// let dice: evenhand_dice::Dice = "1d2!".parse()?;
    /// assert_eq!(dice.chance_of_cap(), 1.0 / 1024.0);
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn chance_of_cap(&self) -> f64 {
        let mut some_die = 0.0;
        for kind in self.kinds().iter().filter(|kind| kind.explosion().is_some()) {
            let explodes = chance_to_explode(kind);
            let one_die = (0..MOST_EXTRA_DICE).map(|_| explodes).product::<f64>();
            for _ in 0..kind.count() * kind.repeats {
                some_die += (1.0 - some_die) * one_die;
            }
        }
        some_die
    }
}

/// The chance that the face which stands after any rerolls is one that explodes.
fn chance_to_explode(kind: &Kind) -> f64 {
    let (mut all, mut rerolled, mut exploding, mut exploding_and_clear) = (0.0, 0.0, 0.0, 0.0);
    for face in kind.lowest_face()..=kind.highest_face() {
        let weight = f64::from(kind.weight(face));
        let rerolls = kind.reroll().is_some_and(|test| test.matches(face));
        let explodes = kind.explosion().is_some_and(|(_, test)| test.matches(face));
        all += weight;
        rerolled += if rerolls { weight } else { 0.0 };
        exploding += if explodes { weight } else { 0.0 };
        exploding_and_clear += if explodes && !rerolls { weight } else { 0.0 };
    }
    // The last throw stands whatever it shows. Each one before it stands only if it is clear.
    let earlier = |later: f64, _| (exploding_and_clear + rerolled * later) / all;
    (0..kind.rules.most_rerolls()).fold(exploding / all, earlier)
}
