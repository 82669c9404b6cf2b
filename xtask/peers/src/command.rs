//! What the command adds to the library.

use std::hint::black_box;
use std::process::Stdio;

use evenhand_dice::{Dice, Sfc32};

use crate::race::{Entrant, Table};
use crate::shell::Shell;

const ROLLS: u32 = 10_000_000;

pub fn race(table: &Table, shell: &Shell) {
    for text in ["1d20", "4d6kh3", "3d6!", "1d1000000"] {
        let ours = Entrant::new("", || {
            let args = ["roll", text, "--seed", "race", "--totals", "--times", &ROLLS.to_string()];
            shell.run(args, Stdio::null());
        });
        let (dice, mut rng) = (text.parse::<Dice>().unwrap(), Sfc32::from_text("race"));
        let library = Entrant::new("our own `total`", || {
            (0..ROLLS).map(|_| black_box(&dice).total(&mut rng)).sum::<i64>()
        });
        table.row(&format!("`roll {text} --totals`, ten million"), Some(0.5), ours, [library]);
    }
}
