//! Reading, rolling and totalling.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use evenhand_dice::{Dice, Sfc32};

const ROLLS: [&str; 10] = [
    "1d20",
    "4d6kh3",
    "3d6!",
    "10d10",
    "(2d6+3)*2",
    "40d6",
    "5d20u",
    "3d6{6:3}",
    "4d[Hit=1,Miss=0]",
    "10000d6kh5000",
];

fn rolls(criterion: &mut Criterion) {
    let mut rng = Sfc32::from_text("bench");
    for text in ROLLS {
        let dice: Dice = text.parse().unwrap();
        let mut group = criterion.benchmark_group(text);
        group.bench_function("parse", |bench| bench.iter(|| black_box(text).parse::<Dice>()));
        group.bench_function("roll", |bench| bench.iter(|| black_box(&dice).roll(&mut rng)));
        group.bench_function("total", |bench| bench.iter(|| black_box(&dice).total(&mut rng)));
        group.bench_function("text", |bench| bench.iter(|| dice.roll(&mut rng).to_string()));
    }
}

criterion_group!(benches, rolls);
criterion_main!(benches);
