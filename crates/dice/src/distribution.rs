//! Dice as a distribution of the `rand` crate.

use rand::Rng;
use rand::distr::Distribution;

use crate::dice::Dice;

/// Samples a total, as [`Dice::total`] does.
///
/// ```
/// use evenhand_dice::{Dice, Sfc32};
/// use rand::distr::Distribution;
///
/// let dice: Dice = "2d6".parse()?;
/// let totals: Vec<i64> = dice.sample_iter(Sfc32::from_text("table")).take(2).collect();
/// assert_eq!(totals, [3, 6]);
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
impl Distribution<i64> for Dice {
    #[inline]
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> i64 {
        self.total(rng)
    }
}
