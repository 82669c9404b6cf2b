//! The one type from which a binding's dice are drawn.

use std::convert::Infallible;

use evenhand_dice::rand_core::{TryRng, utils};
use evenhand_dice::{Sfc32, SystemRng};

use crate::{Error, ErrorKind, Result};

/// A seeded stream, or the system's generator. A hot loop is quicker if it matches on this once.
#[derive(Debug)]
pub enum Stream {
    /// Anyone with the seed can recompute its rolls.
    Seeded(Sfc32),
    /// Nobody can predict or recompute its rolls.
    System(Box<SystemRng>),
}

impl Stream {
    /// The stream of a text seed.
    pub fn seeded(seed: &str) -> Self {
        Self::Seeded(Sfc32::from_text(seed))
    }

    /// The stream of a seed that may hold a lone surrogate.
    pub fn from_utf16(seed: impl IntoIterator<Item = u16>) -> Self {
        Self::Seeded(Sfc32::from_utf16(seed))
    }

    /// The system's generator.
    pub fn system() -> Result<Self> {
        Ok(Self::System(Box::new(SystemRng::new()?)))
    }

    /// Does some work that may be refused after it has drawn. A seeded stream is then put back, so
    /// that its rolls can still be exported with no gap among them.
    pub fn attempt<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let Self::Seeded(rng) = self else { return work(self) };
        let before = rng.clone();
        work(self).inspect_err(|_| *self = Self::Seeded(before))
    }

    /// Where a seeded stream stands, as the JSON of [`Sfc32`]: `{"a", "b", "c", "d"}`.
    #[expect(clippy::missing_panics_doc, reason = "four numbers are always JSON")]
    pub fn save(&self) -> Result<String> {
        match self {
            Self::Seeded(rng) => Ok(serde_json::to_string(rng).expect("four numbers are JSON")),
            Self::System(_) => Err(Error::unseeded_save()),
        }
    }

    /// The stream that [`save`](Self::save) gave this text for.
    pub fn resume(saved: &str) -> Result<Self> {
        serde_json::from_str(saved).map(Self::Seeded).map_err(|error| {
            ErrorKind::Argument.because(format_args!("this is not a saved stream: {error}"))
        })
    }
}

impl TryRng for Stream {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        match self {
            Self::Seeded(rng) => rng.try_next_u32(),
            Self::System(rng) => rng.try_next_u32(),
        }
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

#[cfg(test)]
mod tests {
    use evenhand_dice::rand_core::Rng;

    use super::*;

    #[test]
    fn only_a_seeded_stream_saves_and_resumes() {
        let mut stream = Stream::seeded("table");
        stream.next_u32();
        let mut resumed = Stream::resume(&stream.save().unwrap()).unwrap();
        assert_eq!(resumed.next_u64(), stream.next_u64());
        assert!(Stream::system().unwrap().save().is_err());
    }
}
