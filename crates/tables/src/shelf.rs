//! The built-in games. Each is a Markdown book, whose first table is the game.
//!
//! ```
//! let craps = evenhand_tables::shelf::find("craps")?.book().first().game()?;
//! assert_eq!(craps.odds(&mut Default::default())?.chance("Win").to_string(), "244/495");
//! # Ok::<(), evenhand_tables::Error>(())
//! ```

use crate::book::{Book, folded, unknown};
use crate::error::Result;

macro_rules! books {
    ($($file:literal)*) => {
        &[$(Shelved(include_str!(concat!("../shelf/", $file, ".md")))),*]
    };
}

/// Every built-in game.
pub const GAMES: &[Shelved] = books!["craps"];

/// One built-in game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shelved(&'static str);

impl Shelved {
    /// Its name, which is its first heading.
    pub fn name(self) -> &'static str {
        self.0.lines().next().unwrap_or_default().trim_start_matches('#').trim()
    }

    /// Its Markdown, for people to copy and change.
    pub fn source(self) -> &'static str {
        self.0
    }

    /// Its book, whose first table is the game.
    #[expect(clippy::missing_panics_doc, reason = "a test reads every game")]
    pub fn book(self) -> Book {
        Book::from_markdown(self.0, None).expect("a built-in game has a table")
    }
}

/// The game with this name, in any letter case.
///
/// # Errors
///
/// None has it. The error names the nearest ones.
pub fn find(name: &str) -> Result<Shelved> {
    let game = GAMES.iter().find(|game| folded(game.name()) == folded(name));
    game.copied().ok_or_else(|| unknown(name, GAMES.iter().map(|game| game.name())))
}
