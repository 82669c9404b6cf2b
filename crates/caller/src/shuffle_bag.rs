//! A bag that may hold copies. It is our own, and no part of sey's contract.

use alloc::vec::Vec;

use evenhand_prng::Picker;
use evenhand_prng::rand_core::Rng;

/// Gives each of its items once, in a random order, and then fills up again. Items may repeat, so a
/// bag of one gem and nine coins gives a gem in each round of ten, and never 19 coins in a row.
///
/// It draws from the generator that it is given, and holds none. A take is one fair pick below the
/// length of [`left`](Self::left). The entry at the pick says which item is taken, and the last
/// entry moves into its place. Once none is left, the list is 0, 1, 2 and so on again.
///
/// With the `serde` feature it is stored as `{"version": 1, "items": […], "left": […]}`.
///
/// ```
/// use evenhand_caller::ShuffleBag;
/// use evenhand_prng::Sfc32;
///
/// let mut loot = ShuffleBag::new(vec!["gem", "coin", "coin"])?;
/// let mut rng = Sfc32::from_text("table");
/// let round: Vec<_> = (0..3).map(|_| *loot.take(&mut rng)).collect();
/// assert_eq!(round.iter().filter(|&&item| item == "gem").count(), 1);
/// # Ok::<(), evenhand_caller::BagError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShuffleBag<T> {
    items: Vec<T>,
    /// Never empty, and has no place twice.
    left: Vec<u32>,
}

/// Why a [`ShuffleBag`] was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BagError {
    /// There are no items, or too many.
    #[error("a bag holds 1 to {most} items, and these are {0}", most = u32::MAX)]
    Size(usize),
    /// What is said to be left is not something that takes could leave.
    #[error("the saved bag is damaged: `left` must list places in `items`, and none twice")]
    Left,
}

impl<T> ShuffleBag<T> {
    /// A full bag.
    ///
    /// # Errors
    ///
    /// There are no items, or more than `u32::MAX`.
    pub fn new(items: Vec<T>) -> Result<Self, BagError> {
        match u32::try_from(items.len()) {
            Ok(count @ 1..) => Ok(Self { items, left: (0..count).collect() }),
            _ => Err(BagError::Size(items.len())),
        }
    }

    /// The bag that had these [`items`](Self::items), and these [`left`](Self::left).
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or `left` is empty, repeats a place or has one that `items` lacks.
    pub fn resume(items: Vec<T>, left: Vec<u32>) -> Result<Self, BagError> {
        let full = Self::new(items)?;
        let mut is_unlisted = alloc::vec![true; full.items.len()];
        let is_new =
            |&place: &u32| is_unlisted.get_mut(place as usize).is_some_and(core::mem::take);
        if left.is_empty() || !left.iter().all(is_new) {
            return Err(BagError::Left);
        }
        Ok(Self { left, ..full })
    }

    /// Takes the next item.
    #[expect(clippy::missing_panics_doc, reason = "a bag is never empty")]
    pub fn take<R: Rng + ?Sized>(&mut self, rng: &mut R) -> &T {
        let picker = Picker::new(self.left.len() as u64).expect("a bag is never empty");
        let place = self.left.swap_remove(picker.pick(rng) as usize);
        if self.left.is_empty() {
            self.left.extend(0..self.items.len() as u32);
        }
        &self.items[place as usize]
    }

    /// All that a full bag holds, in the order given.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The places in [`items`](Self::items) of those that this round has yet to give.
    pub fn left(&self) -> &[u32] {
        &self.left
    }
}
