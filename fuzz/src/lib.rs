//! What the fuzz targets share. The command has no library, so its modules are compiled in here.

#[path = "../../crates/cli/src"]
#[allow(dead_code, reason = "only the command's `main` uses some of it")]
mod cli {
    pub mod commands;
    pub mod input;
    pub mod json;
    pub mod notation;
    pub mod output;
    pub mod refusals;
    pub mod store;
    pub mod table;
    pub mod terminal;
}
pub mod calls;
pub mod check;
pub mod command;

// The command's modules find each other at the root of the crate.
use cli::*;
