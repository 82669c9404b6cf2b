//! Times evenhand and its peers side by side, and prints a table. `cargo xtask bench` runs it.
//!
//! The arguments are the path of a release build of the command, and then perhaps a text that a
//! row's name must contain and the seed of the drawn shapes.

mod caller;
mod command;
mod generators;
mod growth;
mod javascript;
mod ledger;
mod odds;
mod python;
mod race;
mod rolls;
mod uniffi;
pub mod worker;

use race::Table;

fn main() {
    let mut args = std::env::args().skip(1);
    let binary = args.next().expect("the first argument is the path of the evenhand command");
    let filter = args.next().unwrap_or_default();
    let seed = args.next().map(|seed| seed.parse().expect("the seed is a number"));
    let table = Table::start(filter, seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
    rolls::race(&table);
    odds::race(&table);
    caller::race(&table);
    generators::race(&table);
    command::race(&table, &binary);
    ledger::race(&table, &binary);
    uniffi::race(&table);
    javascript::race(&table);
    python::race(&table);
    growth::time(&table, &binary);
}
