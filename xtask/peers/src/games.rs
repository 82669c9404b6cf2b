//! The exact odds of games that loop, through the whole command, against icepool.

use std::process::Stdio;

use evenhand_dice::{Budget, Values};
use evenhand_tables::Book;

use crate::race::{Entrant, Table};
use crate::shell::Shell;
use crate::worker::Workers;

pub const BATTLE: &str = "
```dice
let @pairs = min(2, @a, @d)
let @won = beats((min(3,@a))d6, (min(2,@d))d6)
```
| When | |
|-|-|
| @won = @d | Win |
| @pairs-@won = @a | Lose |
| else | [[game: a = @a-@pairs+@won, d = @d-@won]] |
";

const RUIN: &str = "
```dice
let @now = @a + if(1d5<=2, 1, -1)
```
| When | |
|-|-|
| @now = 0 | Lose |
| @now = @d | Win |
| else | [[game: a = @now]] |
";

pub fn race(table: &Table, shell: &Shell, Workers { icepool, .. }: &Workers) {
    let mut rng = table.shapes();
    let drawn = (rng.i64(15..=25), rng.i64(15..=25));
    for (name, program, book, (a, d)) in [
        ("Risk, A against D", "conquest", BATTLE, (30, 30)),
        ("Risk, A against D", "conquest", BATTLE, drawn),
        ("a gambler's ruin, A of D stakes", "ruin", RUIN, (150, 300)),
    ] {
        let name = name.replace(" A ", &format!(" {a} ")).replace(" D", &format!(" {d}"));
        let row = format!("`table --odds` of {name}");
        if !table.wants(&row) {
            continue;
        }
        let values = Values::new().with("a", a).with("d", d);
        let game =
            Book::from_markdown(book, Some("game")).unwrap().first().game_with(&values, None);
        let win = game.unwrap().odds(&mut Budget::default()).unwrap().chance("Win");
        let words = format!("table game.md --odds --json --set a={a} --set d={d}");
        shell.write("game.md", book);
        let ours = Entrant::new("", || shell.run(words.split(' '), Stdio::null()));
        let peer = icepool.entrant("icepool", format!("{program} {a} {d} {win}"));
        table.row(&row, Some(100.0), ours, [peer]);
    }
}

/// A book of so many tables of twenty rows, each of which may lead to the next.
pub fn book(table: &Table, tables: u64) -> String {
    let mut rng = table.shapes();
    let mut row = |key, next| match rng.u8(..10) {
        0 if next < tables => format!("| {key} | A chest with [[Table {next}]] |\n"),
        1 => format!("| {key} | [[{}d6]] coins |\n", rng.u8(1..9)),
        _ => format!("| {key} | Something *odd*, number {} |\n", rng.u32(..)),
    };
    let one = |place| {
        let rows = String::from_iter((1..=20).map(|key| row(key, place + 1)));
        format!("## Table {place}\n\n| d20 | Find |\n|-|-|\n{rows}\n")
    };
    (0..tables).map(one).collect()
}
