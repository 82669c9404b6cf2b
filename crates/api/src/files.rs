//! The jobs that read or write a file, the draws from a list, and the plays of a book.

mod books;
mod check;
mod circles;
mod draws;
mod errors;
mod exports;
mod ledgers;
mod lists;
mod outcomes;
mod plays;
mod watched;

pub use self::books::*;
pub use self::check::*;
pub use self::circles::*;
pub use self::draws::*;
pub use self::exports::*;
pub use self::ledgers::*;
pub use self::lists::*;
pub use self::outcomes::*;
pub use self::plays::*;
pub use self::watched::*;
