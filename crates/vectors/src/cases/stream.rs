//! Cases of the two generators, and of the dice's pick.

use evenhand_prng::rand_core::Rng;
use evenhand_prng::{Mulberry32, Picker, cyrb128_utf16};
use serde::{Deserialize, Serialize};

use super::input::{TextSeed, Whole, WordSeed};
use super::{Case, Job};
use crate::port::DiceStream;

/// A case of Korokoro's `random`.
#[derive(Serialize, Deserialize)]
pub(super) struct Random {
    seed: TextSeed,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Whole>,
    #[serde(skip_deserializing)]
    state: [i64; 4],
    #[serde(skip_deserializing)]
    uint32: Vec<i64>,
    #[serde(default)]
    below: Vec<Below>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with `n` and `values`")]
struct Below {
    n: Whole,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Whole>,
    #[serde(skip_deserializing)]
    values: Vec<u32>,
}

impl Case for Random {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let seed = &self.seed.units;
        let state = job.port.map_or_else(|| cyrb128_utf16(seed.clone()), |port| port.hash(seed));
        self.state = state.map(|word| job.listed(word));

        let fresh = DiceStream::new(seed, job.port);
        let (mut stream, length) =
            (fresh.clone(), job.length(self.count, job.fields.items("uint32").len())?);
        self.uint32 = (0..length).map(|_| job.listed(stream.next_u32())).collect();

        if self.below.is_empty() {
            // One pick is expected, so that an empty list differs. An error here instead would hide
            // a difference in the layers below.
            self.below.push(Below { n: Whole(6), count: None, values: Vec::new() });
        }
        let mut listed = job.fields.items("below").into_iter();
        for below in &mut self.below {
            let n = below.n.within("n", 1..=1 << 32)?;
            let picker = Picker::new(n).expect("n is from 1 to 2^32");
            let listed = listed.next().map_or(0, |below| below.fields().items("values").len());
            let mut stream = fresh.clone();
            let pick = |_| match job.port {
                Some(port) => port.pick(n, &mut stream),
                None => picker.pick(&mut stream),
            };
            below.values = (0..job.length(below.count, listed)?).map(pick).collect();
        }
        Ok(())
    }
}

/// A `prng_` case of sey's.
#[derive(Serialize, Deserialize)]
pub(super) struct Generator {
    seed: WordSeed,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Whole>,
    #[serde(skip_deserializing)]
    uint32: Vec<i64>,
    #[serde(skip_deserializing)]
    doubles: Vec<f64>,
}

impl Case for Generator {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let (mut ours, mut state) = (Mulberry32::new(self.seed.bits()), self.seed.bits());
        let word = |_| job.port.map_or_else(|| ours.next_u32(), |port| port.mulberry32(&mut state));
        let listed = job.fields.items("uint32").len().max(job.fields.items("doubles").len());
        let length = job.length(self.count, listed)?;
        self.uint32 = (0..length).map(word).map(|word| job.listed(word)).collect();
        self.doubles = self.uint32.iter().map(|&word| word as f64 / (1u64 << 32) as f64).collect();
        Ok(())
    }
}

/// A `second_stream_` case of B-Called's.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SecondStream {
    seed: WordSeed,
    #[serde(skip_deserializing)]
    second_stream_seed: i64,
}

impl Case for SecondStream {
    fn solve(&mut self, job: &Job<'_, '_>) -> Result<(), String> {
        let port = job.port.unwrap_or_default();
        self.second_stream_seed = job.listed(port.callers_seed(self.seed.bits()));
        Ok(())
    }
}
