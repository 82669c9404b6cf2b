//! Values that stay in the module between calls.

use std::cell::RefCell;

/// Numbered places for values. `Slots` in `instance.ts` hands out a fixed number of them in turn,
/// and an object that has lost its place builds its value again.
pub struct Slots<T>(RefCell<Vec<Option<T>>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Slots<T> {
    /// Slots that are all empty.
    pub const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    /// Puts a value in a slot, and drops what was there.
    pub fn put(&self, slot: usize, value: T) {
        let mut slots = self.0.borrow_mut();
        if slot >= slots.len() {
            slots.resize_with(slot + 1, || None);
        }
        slots[slot] = Some(value);
    }

    /// Works on the value in a slot.
    #[inline]
    pub fn with<R>(&self, slot: usize, work: impl FnOnce(&mut T) -> R) -> R {
        work(self.0.borrow_mut()[slot].as_mut().expect("a slot is filled before it is used"))
    }
}
