//! Times evenhand and its peers side by side, and prints a table. `cargo xtask bench` runs it.
//!
//! The arguments are the path of a release build of the command, and then perhaps a text that a
//! row's name must contain.

mod caller;
mod command;
mod generators;
mod growth;
mod odds;
mod race;
mod rolls;

use race::Table;

fn main() {
    let mut args = std::env::args().skip(1);
    let binary = args.next().expect("the first argument is the path of the evenhand command");
    let table = Table::start(args.next().unwrap_or_default());
    rolls::race(&table);
    odds::race(&table);
    caller::race(&table);
    generators::race(&table);
    command::race(&table, &binary);
    growth::time(&table, &binary);
}
