//! The operating system's cryptographic generator, for rolls with no seed.

use core::convert::Infallible;
use core::fmt;

use evenhand_prng::rand_core::{TryCryptoRng, TryRng, utils};

/// Words are fetched in blocks, since a system call costs as much as a hundred dice.
const BLOCK_WORDS: usize = 64;

/// The system's cryptographic generator. Nobody can predict or recompute its rolls.
///
/// A process that forks can go on using it, and each child throws dice of its own. Drawing panics if
/// the system's generator, having worked in [`new`](Self::new), later fails.
///
/// In a browser (`wasm32-unknown-unknown`) the words come from `crypto.getRandomValues`. The program
/// must ask for that itself, by depending on `getrandom = { version = "0.4", features = ["wasm_js"] }`.
///
/// ```
/// use evenhand_dice::{Dice, SystemRng};
///
/// let dice: Dice = "2d6".parse()?;
/// assert!(dice.range().contains(&dice.total(&mut SystemRng::new()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SystemRng {
    block: [[u8; 4]; BLOCK_WORDS],
    used: usize,
    /// After a fork, parent and child would both draw the rest of the block.
    #[cfg(unix)]
    forks: forkguard::Guard,
}

/// The system has no working generator.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the system's random generator failed: {0}")]
pub struct SystemRngError(getrandom::Error);

impl SystemRng {
    /// Opens the generator.
    ///
    /// # Errors
    ///
    /// The system cannot supply random bytes.
    pub fn new() -> Result<Self, SystemRngError> {
        let mut rng = Self {
            block: [[0; 4]; BLOCK_WORDS],
            used: 0,
            #[cfg(unix)]
            forks: forkguard::Guard::try_new()
                .map_err(|_| SystemRngError(getrandom::Error::UNEXPECTED))?,
        };
        rng.refill().map(|()| rng)
    }

    fn refill(&mut self) -> Result<(), SystemRngError> {
        getrandom::fill(self.block.as_flattened_mut()).map_err(SystemRngError)?;
        self.used = 0;
        Ok(())
    }
}

impl TryRng for SystemRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        #[cfg(unix)]
        if self.forks.detected_fork() {
            self.used = BLOCK_WORDS;
        }
        if self.used == BLOCK_WORDS {
            self.refill().expect("the system's generator keeps working");
        }
        self.used += 1;
        Ok(u32::from_le_bytes(self.block[self.used - 1]))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl TryCryptoRng for SystemRng {}

impl fmt::Debug for SystemRng {
    // The block holds the next rolls.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SystemRng").finish_non_exhaustive()
    }
}
