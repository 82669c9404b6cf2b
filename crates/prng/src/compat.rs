//! The traits of earlier `rand_core` versions, giving the same numbers as the current ones.

use rand_core::{Rng, SeedableRng};

use crate::{Mulberry32, Sfc32};

macro_rules! forward_traits {
    ($version:ident, $generator:ty $(, $extra_method:item)?) => {
        impl $version::RngCore for $generator {
            #[inline]
            fn next_u32(&mut self) -> u32 {
                Rng::next_u32(self)
            }

            #[inline]
            fn next_u64(&mut self) -> u64 {
                Rng::next_u64(self)
            }

            #[inline]
            fn fill_bytes(&mut self, bytes: &mut [u8]) {
                Rng::fill_bytes(self, bytes);
            }

            $($extra_method)?
        }

        impl $version::SeedableRng for $generator {
            type Seed = <Self as SeedableRng>::Seed;

            fn from_seed(seed: Self::Seed) -> Self {
                <Self as SeedableRng>::from_seed(seed)
            }

            fn seed_from_u64(seed: u64) -> Self {
                <Self as SeedableRng>::seed_from_u64(seed)
            }
        }
    };
}

macro_rules! support_earlier_versions {
    ($generator:ty) => {
        #[cfg(feature = "rand_core_06")]
        forward_traits!(
            rand_core_06,
            $generator,
            fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_06::Error> {
                Rng::fill_bytes(self, bytes);
                Ok(())
            }
        );

        #[cfg(feature = "rand_core_09")]
        forward_traits!(rand_core_09, $generator);
    };
}

support_earlier_versions!(Mulberry32);
support_earlier_versions!(Sfc32);
