//! The next call, seeking, and building and changing a roster.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use evenhand_caller::{Circle, Format};

const FORMATS: [Format; 2] = [Format::Relay, Format::Call];

fn circle(players: u32, format: Format) -> Circle<u32> {
    Circle::new((0..players).collect(), format, 7).unwrap()
}

fn next_call(c: &mut Criterion) {
    let mut bench = |name: String, mut circle: Circle<u32>| {
        c.bench_function(&format!("next_call/{name}"), |b| {
            b.iter(|| circle.next_call().map(|call| (call.caller().copied(), *call.receiver())));
        });
    };
    for players in [4, 7, 12, 100, 100_000] {
        for format in FORMATS {
            bench(format!("{format}/{players}"), circle(players, format));
        }
        let one_call_each = circle(players, Format::Relay).with_calls_per_caller(1).unwrap();
        bench(format!("one_call_each/{players}"), one_call_each);
    }
}

fn seek(c: &mut Criterion) {
    for format in FORMATS {
        for players in [4, 12, 100, 100_000] {
            let start = circle(players, format);
            // The walk back is longer at some indexes than at others.
            let mut index = 1_000_000_000_000_000;
            c.bench_function(&format!("seek/{format}/{players}"), |b| {
                let seek = |circle: &mut Circle<u32>| {
                    index += 1_000_003;
                    circle.seek(index).unwrap();
                };
                b.iter_batched_ref(|| start.clone(), seek, BatchSize::LargeInput);
            });
        }
    }
    c.bench_function("catch_up_to_a_million/seek", |b| {
        b.iter(|| circle(7, Format::Relay).seek(black_box(1_000_000)));
    });
    c.bench_function("catch_up_to_a_million/replay", |b| {
        b.iter(|| {
            let mut circle = circle(7, Format::Relay);
            while circle.index() < black_box(1_000_000) && circle.next_call().is_some() {}
            circle
        });
    });
}

fn roster(c: &mut Criterion) {
    for players in [100_000_u64, 1_000_000] {
        let names: Vec<_> = (0..players).map(|n| format!("p{}", n * 7919 % players)).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        c.bench_function(&format!("build_and_change/{players}"), |b| {
            b.iter(|| {
                Circle::new(names.clone(), Format::Relay, 7)?.set_players(names[1..].to_vec())
            });
        });
    }
}

criterion_group!(benches, next_call, seek, roster);
criterion_main!(benches);
