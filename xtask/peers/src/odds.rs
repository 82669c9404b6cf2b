//! Exact odds, from dice that are already parsed.

use std::hint::black_box;

use evenhand_dice::Dice;
use xdy::{Budget, Evaluator, Unobserved};

use crate::race::{Entrant, Table};

/// Our spelling, and xdy's where it differs.
const ROLLS: [(&str, Option<&str>); 14] = [
    ("1d20+5", None),
    ("2d20kh1", Some("2d20 drop lowest")),
    ("4d6kh3", Some("4d6 drop lowest")),
    ("10d10", None),
    ("8d6+4d8", None),
    ("100d6", None),
    ("10d100kh5", Some("10d100 drop lowest 5")),
    ("10d1000kh5", Some("10d1000 drop lowest 5")),
    ("100d1000", None),
    ("1d1000*1d1000", None),
    ("40d6kh39", Some("40d6 drop lowest")),
    ("floor(1d6/2)", Some("1d6/2")),
    ("60d6+2d20kh1", Some("60d6+2d20 drop lowest")),
    ("60d6dl1dh1", Some("60d6 drop lowest drop highest")),
];

pub fn race(table: &Table) {
    for (ours, theirs) in ROLLS {
        let dice: Dice = ours.parse().unwrap();
        let evaluator = Evaluator::new(xdy::compile(theirs.unwrap_or(ours)).unwrap());
        let peer = Entrant::new("xdy", || {
            let plan = black_box(&evaluator).plan_distribution([]).unwrap();
            plan.build(Budget::UNLIMITED, &Unobserved).unwrap()
        });
        table.row(
            &format!("Odds `{ours}`"),
            Some(10.0),
            Entrant::new("", || black_box(&dice).odds().unwrap()),
            [peer],
        );
    }
}
