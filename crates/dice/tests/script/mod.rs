//! A generator that throws the faces that a test asks for.

use std::convert::Infallible;

use evenhand_dice::rand_core::{TryRng, utils};

/// Gives the picks that make these faces, on dice numbered from 1.
pub struct Script<'a>(pub &'a [u32]);

impl TryRng for Script<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.split_off_first().expect("the roll throws more dice than it should") - 1)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
