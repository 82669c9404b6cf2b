//! The next call, and catching up.

use std::hint::black_box;

use evenhand_caller::{Circle, Format};
use shufflebag::ShuffleBag;

use crate::race::{Entrant, Table};

const FAR_CALL: u64 = 1_000_000;

fn circle(players: u32, format: Format) -> Circle<u32> {
    Circle::new((0..players).collect(), format, 7).unwrap()
}

pub fn race(table: &Table) {
    let mut shapes = table.shapes();
    let drawn = [shapes.u32(6..12), shapes.u32(13..100)];
    for format in [Format::Relay, Format::Call] {
        for players in [4, 5, 12, 100].into_iter().chain(drawn) {
            let players = black_box(players);
            let (mut circle, mut bag) = (circle(players, format), ShuffleBag::with_u64(7));
            // The whole call is kept. It borrows the circle, so the closure cannot return it.
            let ours = Entrant::new("", || _ = black_box(circle.next_call()));
            let peer = Entrant::new("shufflebag", || {
                if bag.is_empty() {
                    (0..players).for_each(|player| bag.push(player));
                }
                bag.pop()
            });
            table.row(&format!("Next call, {format}, {players} players"), Some(3.0), ours, [peer]);
        }
    }
    for players in [4, 100] {
        let start = circle(players, Format::Relay);
        let ours = Entrant::new("", || {
            let mut circle = black_box(&start).clone();
            circle.seek(black_box(FAR_CALL)).unwrap();
            circle
        });
        let replay = Entrant::new("our own replay", || {
            let mut circle = black_box(&start).clone();
            (0..FAR_CALL).for_each(|_| _ = black_box(circle.next_call()));
            circle
        });
        table.row(
            &format!("Catch up to call 1,000,000, {players} players"),
            Some(1000.0),
            ours,
            [replay],
        );
    }
}
