//! The jobs that read or write a file.

mod check;
mod circles;
mod errors;
mod exports;
mod ledgers;
mod watched;

pub use self::check::*;
pub use self::circles::*;
pub use self::exports::*;
pub use self::ledgers::*;
pub use self::watched::*;
