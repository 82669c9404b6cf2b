//! Where dice are drawn from.

use std::sync::{Mutex, MutexGuard};

use evenhand_api::{Error, ErrorKind, Stream};
use evenhand_prng::Picker;

use crate::locked;
use crate::types::Utf16Text;

/// The numbers that dice are drawn from. Each roll goes on where the one before it stopped.
#[derive(Debug, uniffi::Object)]
pub struct DiceStream(Mutex<Stream>);

#[uniffi::export]
impl DiceStream {
    /// The stream of a seed, which may be any text. With no seed it is the system's cryptographic
    /// generator, whose rolls nobody can predict or recompute.
    #[uniffi::constructor(default(seed = None))]
    pub fn new(seed: Option<Utf16Text>) -> Result<Self, Error> {
        let stream = seed.map_or_else(Stream::system, |seed| Ok(Stream::from_utf16(seed.0)))?;
        Ok(Self(stream.into()))
    }

    /// The stream that `save` gave this text for.
    #[uniffi::constructor]
    pub fn resume(saved: &str) -> Result<Self, Error> {
        Ok(Self(Stream::resume(saved)?.into()))
    }

    /// Where a seeded stream stands, as JSON. Whoever reads it knows every later roll.
    pub fn save(&self) -> Result<String, Error> {
        self.lock().save()
    }

    /// A fair number from 0 to `below` − 1, drawn as a die is. `below` is from 1 to 2^32.
    pub fn pick(&self, below: i64) -> Result<i64, Error> {
        let picker = u64::try_from(below).ok().and_then(Picker::new).ok_or_else(|| {
            ErrorKind::Argument.because(format_args!("the bound {below} is not from 1 to 2^32"))
        })?;
        Ok(picker.pick(&mut *self.lock()).into())
    }
}

impl DiceStream {
    pub fn lock(&self) -> MutexGuard<'_, Stream> {
        locked(&self.0)
    }
}
