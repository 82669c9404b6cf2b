//! Each feature through each interface, at a usual size and at ten times that size.
//!
//! Every interface does the same job from the same text, as its own users would ask for it. The
//! workers know a job by its name, and read the text from a file.

mod inputs;
mod library;

use std::process::Stdio;
use std::time::{Duration, Instant};

use self::inputs::Input;
use crate::race::{Entrant, Table, best_nanoseconds, duration};
use crate::shell::Shell;
use crate::worker::{Worker, Workers};

/// Draws the input of a given size.
type Draw = fn(&Table, &Shell, u64) -> Input;

/// Each feature's title, usual size, input and job, and the command's words for that job. Among
/// those, TEXT stands for each line of the input.
const FEATURES: [(&str, u64, Draw, &str, &str); 16] = [
    ("Roll a rule of N dice, as text", 8, inputs::rule, "rule", "roll TEXT"),
    ("Answer a message of N rolls", 3, inputs::message, "message", "roll -m --markdown TEXT"),
    ("Odds of a rule of N dice", 8, inputs::rule, "chance", "odds TEXT --at-least 2"),
    ("Roll a group of N dice, as text", 6, inputs::group, "rule", "roll TEXT"),
    ("Odds of a hand from N cards", 60, inputs::hand, "chance", "odds TEXT --at-least 2"),
    ("Open a book of N tables, and play", 30, inputs::book, "play", "table input"),
    ("Odds of a battle of N armies in all", 10, inputs::battle, "game_odds", "table input --odds"),
    ("Draw 10 winners from N names", 1000, inputs::list, "draw", "draw --roster input --take 10"),
    ("Draw 4 teams from N names", 30, inputs::list, "teams", "draw --roster input --teams 4"),
    ("Chart two rolls of N dice", 8, inputs::two_rolls, "chart", "odds --svg TEXT"),
    ("Tally N results", 10_000, inputs::results, "tally", "tally 1d6 input"),
    ("Call on a class after N calls", 200, inputs::class, "next", "circle next input"),
    ("Check N rolls", 1000, inputs::export, "check_rolls", "verify rolls input"),
    ("Check N calls", 1000, inputs::log, "check_calls", "verify calls input"),
    ("Check a ledger of N", 100, inputs::ledger, "check_ledger", "verify ledger input"),
    ("Roll on a ledger of N", 100, inputs::ledger, "ask", "ledger ask input d20 --key input.key"),
];

/// The jobs that Kotlin's narrow API can do.
const KOTLIN_JOBS: [&str; 2] = ["rule", "chance"];

pub fn time<'a>(table: &Table, shell: &Shell, workers: &'a Workers) {
    table.heading(&["N", "Rust", "Command", "JavaScript", "Python", "Kotlin", "Page"]);
    for (title, usual_size, input, job, command) in FEATURES {
        if !table.wants(&format!("Interfaces: {title}")) {
            continue;
        }
        let inputs = [usual_size, 10 * usual_size].map(|size| input(table, shell, size));
        let files = [0, 1].map(|place| inputs[place].store(shell, &format!("{title} {place}")));
        let in_worker = |worker: Option<&'a Worker>| {
            let worker = worker?;
            Some(files.each_ref().map(|file| worker.entrant("", format!("job\t{job}\t{file}"))))
        };
        let interfaces = [
            Some(inputs.each_ref().map(|input| Entrant::new("", || library::run(job, input)))),
            Some(inputs.each_ref().map(|input| in_command(shell, command, input))),
            in_worker(workers.javascript.as_ref()),
            in_worker(Some(&workers.python)),
            in_worker(KOTLIN_JOBS.contains(&job).then(|| workers.kotlin.as_ref()).flatten()),
            // The page has no chat, and its raffles wait for the beacon.
            in_worker(workers.page.as_ref().filter(|_| !["message", "draw"].contains(&job))),
        ];
        let cells = interfaces.map(|sizes| {
            let times = sizes.map(|mut sizes| best_nanoseconds(&mut sizes)).unwrap_or_default();
            Vec::from_iter(times.into_iter().map(duration)).join(", ")
        });
        println!("| {title} | {usual_size} | {} |", cells.join(" | "));
    }
}

fn in_command<'a>(shell: &'a Shell, words: &'a str, input: &'a Input) -> Entrant<'a> {
    let expand = |word| if word == "TEXT" { input.text.lines() } else { str::lines(word) };
    let once = move |_| {
        // Some commands add to their files, so each run starts from fresh ones.
        input.store(shell, "input");
        let start = Instant::now();
        shell.run(words.split(' ').flat_map(expand), Stdio::null());
        start.elapsed()
    };
    Entrant::self_timed("", move |times| (0..times).map(once).sum::<Duration>())
}
