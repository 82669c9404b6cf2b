//! Exact odds, from dice that are already parsed: against xdy for dice, and icepool for whole
//! rules.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use evenhand_dice::Dice;
use xdy::{Budget, Evaluator, Unobserved};

use crate::race::{Entrant, Table};
use crate::worker::{Worker, Workers, run};

/// Our spelling, and xdy's where it differs.
const ROLLS: [(&str, Option<&str>); 19] = [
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
    ("floor(1d10/3)", Some("1d10/3")),
    ("60d6+2d20kh1", Some("60d6+2d20 drop lowest")),
    ("70d4+3d12kh1", Some("70d4+3d12 drop lowest 2")),
    ("60d6dl1dh1", Some("60d6 drop lowest drop highest")),
    ("50d8dl2dh1", Some("50d8 drop lowest 2 drop highest")),
    ("2d[1,2,4]", None),
    ("60d[1,1,2,3,5,8]", None),
];

pub fn race(table: &Table, Workers { icepool, .. }: &Workers) {
    let fixed = ROLLS.map(|(ours, theirs)| (ours.to_owned(), theirs.unwrap_or(ours).to_owned()));
    for (ours, theirs) in fixed.into_iter().chain(drawn_rolls(&mut table.shapes())) {
        let dice: Dice = ours.parse().unwrap();
        let evaluator = Evaluator::new(xdy::compile(&theirs).unwrap());
        let peer = Entrant::new("xdy", || {
            let plan = black_box(&evaluator).plan_distribution([]).unwrap();
            plan.build(Budget::UNLIMITED, &Unobserved).unwrap()
        });
        table.row(&format!("Odds `{ours}`"), Some(10.0), entrant(&dice), [peer]);
    }

    for (ours, program) in rules(&mut table.shapes()) {
        let (row, dice) = (format!("Odds of the rule `{ours}`"), ours.parse::<Dice>().unwrap());
        if table.wants(&row) {
            let work = format!("{program} {}", dice.odds().unwrap().mean());
            table.row(&row, Some(100.0), entrant(&dice), [icepool.entrant("icepool", work)]);
        }
    }
}

fn entrant(dice: &Dice) -> Entrant<'_> {
    Entrant::new("", move || black_box(dice).odds().unwrap())
}

/// Our spelling and xdy's, for one roll of each of several shapes.
fn drawn_rolls(rng: &mut fastrand::Rng) -> [(String, String); 4] {
    let mut pool = || format!("{}d{}", rng.u32(20..=80), 2 * rng.u32(2..=6));
    let (trimmed, added) = (pool(), pool());
    let (lowest, highest) = (rng.u32(1..=3), rng.u32(1..=2));
    let (count, sides, divisor) = (rng.u32(2..=4), rng.u32(4..=20), rng.u32(2..=5));
    let values: Vec<_> =
        (0..rng.u32(3..=6)).map(|side| (side + rng.u32(..=side)).to_string()).collect();
    let custom = format!("{}d[{}]", rng.u32(2..=60), values.join(","));
    [
        (
            format!("{trimmed}dl{lowest}dh{highest}"),
            format!("{trimmed} drop lowest {lowest} drop highest {highest}"),
        ),
        (
            format!("{added}+{count}d{sides}kh1"),
            format!("{added}+{count}d{sides} drop lowest {}", count - 1),
        ),
        (format!("floor({count}d{sides}/{divisor})"), format!("{count}d{sides}/{divisor}")),
        (custom.clone(), custom),
    ]
}

/// Each rule in our notation, and as a program of `icepool/worker.py` with its arguments. Each
/// comes at one fixed size and at one drawn size.
pub fn rules(rng: &mut fastrand::Rng) -> Vec<(String, String)> {
    let shapes: [(&str, &str, &[u32]); 14] = [
        ("attack", "let @d=1d20; if(@d=20, 4d6+4, if(@d>1 and @d+A>=B, 2d6+4, 0))", &[7, 16]),
        ("volley", "((Ad6>=3)d6>=4)d6<=4", &[40]),
        ("rolled_count", "(Ad6)dB", &[3, 20]),
        ("matches", "matches(AdB)", &[20, 10]),
        ("run", "run(AdB)", &[15, 20]),
        ("highest", "highest(AdB,C)", &[30, 100, 7]),
        ("glitch", "let @p=Ad6; if(count(@p,=1)>floor(A/2), -1, count(@p,>=5))", &[16]),
        ("hand", "let @p=AdB; @p+10*matches(@p)+run(@p)", &[10, 12]),
        (
            "battle",
            "let @a=Ad6; let @b=Bd6; (highest(@a)>highest(@b))+(highest(@a,2)>highest(@b,2))",
            &[6, 4],
        ),
        ("scores", "highest({A#Bd6kh3},C)", &[6, 4, 2]),
        ("mixed", "{d4,A#d6,B#d8,d10,d12}khC", &[2, 2, 2]),
        ("pairs", "beats(AdC,BdC)", &[8, 8, 10]),
        ("above_best", "let @b=AdC; count(BdC,>highest(@b))", &[9, 12, 12]),
        (
            "cards",
            "let @h=Ad[land{B},one{C},two{D},rest{E}]u; \
                100*count(@h,=land)+10*count(@h,=one)+count(@h,=two)",
            &[12, 24, 8, 12, 16],
        ),
    ];
    let mut rules = Vec::new();
    for (program, notation, fixed) in shapes {
        let drawn =
            fixed.iter().map(|&size| rng.u32(size - size / 3..=size + size.div_ceil(3))).collect();
        for sizes in [fixed.to_vec(), drawn] {
            let sizes: Vec<_> = sizes.iter().map(u32::to_string).collect();
            let fill = |text: String, (letter, size)| text.replace(letter, size);
            let letters = ('A'..).zip(sizes.iter().map(String::as_str));
            let notation = letters.fold(notation.to_owned(), fill);
            rules.push((notation, format!("{program} {}", sizes.join(" "))));
        }
    }
    rules
}

/// Installs icepool in a Python environment under `target`, if it is not there yet.
pub fn start_icepool() -> Worker {
    let python = Path::new("target/icepool/bin/python");
    if !python.exists() {
        run(Command::new("python3").args(["-m", "venv", "target/icepool"]));
    }
    run(Command::new(python).args(["-m", "pip", "install", "--quiet", "icepool==2.1.3"]));
    Worker::start(Command::new(python).arg("xtask/peers/icepool/worker.py"))
}
