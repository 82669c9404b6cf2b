//! Words, bytes and shuffles.

use std::hint::black_box;

use evenhand_prng::{Mulberry32, Sfc32, shuffle};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::race::{Entrant, Table};

fn words(name: &'static str, start: impl Rng + Clone + 'static) -> Entrant<'static> {
    Entrant::batched(name, move |times| {
        let mut rng = black_box(start.clone());
        black_box((0..times).fold(0, |all, _| all ^ rng.next_u32()));
    })
}

/// An entrant that works on a buffer of its own.
fn over<T: Clone + Default + 'static>(
    name: &'static str,
    length: usize,
    mut work: impl FnMut(&mut [T]) + 'static,
) -> Entrant<'static> {
    let mut items = vec![T::default(); length];
    Entrant::new(name, move || work(black_box(&mut items)))
}

pub fn race(table: &Table) {
    let peer = words("rand_sfc", rand_sfc::Sfc32::seed_from_u64(1));
    table.row("sfc32, a word", Some(0.95), words("", Sfc32::seed_from_u64(1)), [peer]);

    let generators =
        || (Mulberry32::new(1), SmallRng::seed_from_u64(1), fastrand::Rng::with_seed(1));
    for kib in [1, 64] {
        let ((mut ours, mut small, mut fast), length) = (generators(), kib << 10);
        let peers = [
            over("SmallRng", length, move |bytes| small.fill_bytes(bytes)),
            over("fastrand", length, move |bytes| fast.fill(bytes)),
        ];
        let ours = over("", length, move |bytes| ours.fill_bytes(bytes));
        table.row(&format!("mulberry32 `fill_bytes`, {kib} KiB"), Some(2.0), ours, peers);
    }
    for length in [7, 52, 1000] {
        let (ours, mut small, mut fast) = generators();
        let peers = [
            (Some(1.0), over::<u32>("rand", length, move |items| items.shuffle(&mut small))),
            (None, over::<u32>("fastrand", length, move |items| fast.shuffle(items))),
        ];
        for (target, peer) in peers {
            let mut rng = ours.clone();
            let ours = over::<u32>("", length, move |items| shuffle(items, &mut rng));
            table.row(&format!("Shuffle {length}"), target, ours, [peer]);
        }
    }
}
