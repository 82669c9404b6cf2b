//! More work of the library and the command that has no peer, at one size and at ten times that.

use std::fs::File;
use std::hint::black_box;

use evenhand_caller::{Circle, Format};
use evenhand_dice::{Dice, Sfc32};

use crate::games;
use crate::race::{Entrant, Table};
use crate::shell::Shell;

pub fn time(table: &Table, shell: &Shell) {
    table.heading(&["N", "Time", "At 10 N", "Growth"]);
    library(table);
    command(table, shell);
}

fn dice(pattern: &str, n: u64) -> (Dice, Sfc32) {
    (sized(pattern, n).parse().unwrap(), Sfc32::from_text("growth"))
}

fn library(table: &Table) {
    for (pattern, n) in [
        ("Nd6{6:3}", 4),
        ("Nd[Hit=1,Miss]", 4),
        ("Nd1000000u", 1000),
        ("Nd6!r<2", 1000),
        ("matches(Nd10)", 7),
        ("(Nd6>=3)d6>=4", 12),
        ("7d[a{N},b{N},c]u", 40_000),
        ("{N#1d8,1d6}kh2", 4),
    ] {
        table.growth(&format!("Roll `{pattern}`"), n, |n| {
            let (dice, mut rng) = dice(pattern, n);
            Entrant::new("", move || dice.roll(&mut rng))
        });
    }
    table.growth("Roll `Nd6`, keeping half", 1000, |n| {
        let (dice, mut rng) = dice(&format!("Nd6kh{}", n / 2), n);
        Entrant::new("", move || dice.roll(&mut rng))
    });
    table.growth("The same, as text", 1000, |n| {
        let (dice, mut rng) = dice(&format!("Nd6kh{}", n / 2), n);
        Entrant::new("", move || dice.roll(&mut rng).to_string())
    });
    table.growth("A set, `N#4d6kh3`", 6, |n| {
        let (dice, mut rng) = dice("N#4d6kh3", n);
        Entrant::new("", move || dice.roll_set(&mut rng))
    });
    table.growth("`Nd6`, holding every other die", 5, |n| {
        let (dice, mut rng) = dice("Nd6", n);
        let faces: Vec<_> = (0..n).map(|die| (die % 2 == 0).then_some(6)).collect();
        let hold = dice.hold(&faces).unwrap();
        Entrant::new("", move || hold.roll(&mut rng))
    });
    table.growth("Parse a formula of N characters", 200, |n| {
        let text = format!("1d6*1{}", "-1".repeat(n as usize / 2 - 3));
        Entrant::new("", move || black_box(&text).parse::<Dice>().unwrap())
    });
    table.growth("A circle of N players", 10_000, |n| {
        let scattered = move || (0..n).map(|id| id.wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect();
        Entrant::new("", move || Circle::<u64>::new(scattered(), Format::Relay, 7).unwrap())
    });
    table.growth("Seek to call 10^15, N players", 12, |n| {
        let (start, mut index) =
            (Circle::new((0..n).collect(), Format::Relay, 7).unwrap(), 10u64.pow(15));
        Entrant::batched("", move |times| {
            for _ in 0..times {
                index += 1_000_003;
                black_box(start.clone().seek(index)).unwrap();
            }
        })
    });
}

fn command(table: &Table, shell: &Shell) {
    const CALL: &str = "call --players A,B,C,D,E --seed 7 --count N";
    let plain = |work, n, words: &str| table.growth(work, n, |n| entrant(shell, words, n, ""));
    plain("Start, and `roll Nd6`", 1, "roll Nd6 --seed a");
    for format in ["", " --csv", " --json"] {
        let words = format!("roll 4d6kh3 --seed a --times N{format}");
        table.growth(&format!("`roll 4d6kh3 --times N{format}`"), 10_000, |n| {
            entrant(shell, &words, n, "")
        });
    }
    plain("`odds Nd6`, whose digits grow too", 100, "odds Nd6");
    plain("`odds`, a sweep of N values", 20, "odds 1d20+@a>=15 --set a=1..N");
    plain("`call --count N`", 100_000, CALL);

    let fed = |work, n, words, input: &dyn Fn(u64) -> String| {
        table.growth(work, n, |n| entrant(shell, words, n, &input(n)));
    };
    fed("`roll --stdin`, N lines", 100_000, "roll --stdin --seed a", &|n| {
        "2d20kh1+5\n".repeat(n as usize)
    });
    fed("`call --roster`, N names", 10_000, "call --roster - --seed 7", &|n| {
        (0..n).map(|name| format!("player {name}\n")).collect()
    });
    let list =
        |n| (0..n).map(|name| format!("player {name},{}\n", name % 7 + 1)).collect::<String>();
    fed(
        "`draw`, 100 prizes from N weighted names",
        100_000,
        "draw --roster - --take 100 --seed a",
        &|n| format!("Name,Tickets\n{}", list(n)),
    );
    fed("`table`, one play from a book of N tables", 1000, "table - --seed a", &|n| {
        games::book(table, n)
    });
    plain("`game Craps --times N`", 100_000, "game Craps --seed a --times N");
    let verify_calls = "verify calls - --players A,B,C,D,E --seed 7";
    for (work, n, words, export) in [
        ("`verify calls`, N rows of CSV", 100_000, verify_calls, format!("{CALL} --csv")),
        ("`tally`, N results", 1_000_000, "tally 2d6 -", "roll 2d6 -s a -t N --totals".into()),
        ("`verify calls`, N calls in JSON", 100_000, verify_calls, format!("{CALL} --json")),
        (
            "`verify rolls`, N rows of CSV",
            100_000,
            "verify rolls -",
            "roll 4d6kh3 -s a -t N --csv".into(),
        ),
        (
            "`verify rolls`, N rolls in JSON",
            10_000,
            "verify rolls -",
            "roll 4d6kh3 -s a -t N --json".into(),
        ),
    ] {
        fed(work, n, words, &|n| shell.output(&sized(&export, n)));
    }
    fed("`verify port`, N rolls", 1000, "verify port -", &|n| {
        let export = shell.output("roll 4d6kh3 --json --seed a");
        let roll = &export[export.find("\"notation\"").unwrap()..export.find("\"at\"").unwrap()];
        let cases: Vec<_> = (0..n).map(|_| format!("{{{roll}\"seed\": \"a\"}}")).collect();
        format!("{{\"rolls\": [{}]}}", cases.join(","))
    });
}

/// Runs the command with N in its words replaced by `n`, and with this on its standard input.
fn entrant<'a>(shell: &'a Shell, words: &str, n: u64, input: &str) -> Entrant<'a> {
    let (words, path) = (sized(words, n), shell.write(&n.to_string(), input));
    Entrant::new("", move || shell.run(words.split(' '), File::open(&path).unwrap()))
}

fn sized(pattern: &str, n: u64) -> String {
    pattern.replace('N', &n.to_string())
}
