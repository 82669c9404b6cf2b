//! Times evenhand and its peers side by side, and prints a table. `cargo xtask bench` runs it.
//!
//! The arguments are the path of a release build of the command, and then perhaps a text that a
//! row's name must contain and the seed of the drawn shapes.

mod caller;
mod command;
mod features;
mod games;
mod generators;
mod growth;
mod javascript;
mod ledger;
mod odds;
mod python;
mod race;
mod rolls;
mod shell;
mod uniffi;
mod worker;

use race::Table;
use shell::Shell;
use worker::Workers;

fn main() {
    let mut args = std::env::args().skip(1);
    let binary = args.next().expect("the first argument is the path of the evenhand command");
    let filter = args.next().unwrap_or_default();
    let seed = args.next().map(|seed| seed.parse().expect("the seed is a number"));
    let table = Table::start(filter, seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    let (shell, workers) = (Shell::new(&binary), Workers::new());
    rolls::race(&table);
    odds::race(&table, &workers);
    games::race(&table, &shell, &workers);
    caller::race(&table);
    generators::race(&table);
    command::race(&table, &shell);
    ledger::race(&table, &shell);
    uniffi::race(&table, &workers);
    javascript::race(&table, &workers);
    python::race(&table, &workers);
    features::time(&table, &shell, &workers);
    growth::time(&table, &shell);
}
