//! Both generators driving `rand` and `rand_distr`.
//!
//! Their ranges, shuffles and distributions spend the stream differently from the two contracts, and
//! may change between versions of those crates. Use them for what no other client has to recompute.

use evenhand_prng::{Mulberry32, Sfc32};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rand_distr::Normal;

fn show(name: &str, mut rng: impl Rng) {
    let gold = rng.random_range(10..=50);
    let mut loot = ["rope", "lantern", "map", "key"];
    loot.shuffle(&mut rng);
    let height: f64 = rng.sample(Normal::new(170.0, 8.0).expect("the spread is finite"));
    println!("{name}: {gold} gold, {loot:?}, {height:.0} cm");
}

fn main() {
    show("sfc32", Sfc32::from_text("table"));
    show("mulberry32", Mulberry32::new(42));
}
