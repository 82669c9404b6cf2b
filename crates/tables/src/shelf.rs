//! The built-in games. Each is a Markdown book, whose first table is the game.
//!
//! ```
//! let craps = evenhand_tables::shelf::find("craps")?.book().first().game()?;
//! assert_eq!(craps.odds(&mut Default::default())?.chance("Win").to_string(), "244/495");
//! # Ok::<(), evenhand_tables::Error>(())
//! ```

use unicode_normalization::UnicodeNormalization;

use crate::book::{Book, unknown};
use crate::error::Result;

macro_rules! books {
    ($($file:literal)*) => {
        &[$(Shelved(include_str!(concat!("../shelf/", $file, ".md")))),*]
    };
}

/// Every built-in game.
pub const GAMES: &[Shelved] = books![
    // Board games.
    "monopoly" "catan" "backgammon" "doubling-cube" "snakes-and-ladders" "ludo" "parcheesi"
    "pachisi" "risk" "risk-battle"
    // Dice games.
    "yahtzee" "farkle" "bunco" "pig" "liars-dice" "poker-dice" "ship-captain-and-crew"
    "shut-the-box" "mexico" "left-center-right"
    // Games of stakes.
    "craps" "sic-bo" "chuck-a-luck" "hazard" "cho-han" "chinchirorin"
    // Role-playing and war games.
    "d20-check" "advantage" "disadvantage" "attack" "death-saves" "ability-score" "ability-scores"
    "pathfinder" "call-of-cthulhu" "gurps" "savage-worlds" "blades-in-the-dark" "shadowrun"
    "world-of-darkness" "chronicles-of-darkness" "vampire" "ironsworn" "powered-by-the-apocalypse"
    "fate" "genesys" "cortex" "warhammer" "d66"
    // Everyday choices.
    "who-goes-first" "coin" "yes-or-no" "number" "rock-paper-scissors" "compass" "colours"
];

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

/// The game with this name, whatever its letter case, accents, spaces and punctuation.
///
/// # Errors
///
/// None has it. The error names the nearest ones.
pub fn find(name: &str) -> Result<Shelved> {
    let game = GAMES.iter().find(|game| letters(game.name()).eq(letters(name)));
    game.copied().ok_or_else(|| unknown(name, GAMES.iter().map(|game| game.name())))
}

/// The letters and digits of a name, in lower case and with no accents.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.nfd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}
