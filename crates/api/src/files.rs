//! The jobs that read or write a file, and the draws from a list.

mod books;
mod check;
mod circles;
mod draws;
mod errors;
mod exports;
mod ledgers;
mod lists;
mod watched;

pub use self::books::*;
pub use self::check::*;
pub use self::circles::*;
pub use self::draws::*;
pub use self::exports::*;
pub use self::ledgers::*;
pub use self::lists::*;
pub use self::watched::*;
