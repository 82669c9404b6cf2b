//! Working out odds, exactly and in doubles.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use evenhand_dice::{Budget, Dice};

const EXACT: [&str; 16] = [
    "1d20+5",
    "4d6kh3",
    "10d10",
    "(2d6+3)*2",
    "100d6",
    "50d6+50d8",
    "20d20dl5dh5",
    "10d100kh5",
    "10d1000kh5",
    "100d1000",
    "1d1000*1d1000",
    "10d100!",
    "50d8dl2dh1",
    "(3d6)d20",
    "run(15d20)",
    "let @d=1d20; if(@d=20, 4d6+4, if(@d+7>=16, 2d6+4, 0))",
];
const APPROXIMATE: [&str; 3] = ["10d100r<50!>50", "10d1000r<500kh9", "1000d6!"];

fn odds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("odds");
    group.sample_size(10);
    for text in EXACT {
        let dice: Dice = text.parse().unwrap();
        group.bench_function(text, |bench| bench.iter(|| black_box(&dice).odds().unwrap()));
    }
    for text in APPROXIMATE {
        let dice: Dice = text.parse().unwrap();
        group.bench_function(format!("{text} in doubles"), |bench| {
            bench.iter(|| black_box(&dice).approximate_odds(&mut Budget::default()).unwrap());
        });
    }
}

criterion_group!(benches, odds);
criterion_main!(benches);
