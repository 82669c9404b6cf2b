//! A game saved in the middle of a turn goes on with the very dice that it would have had.

use std::error::Error;

use evenhand_dice::{Dice, Roll, Sfc32};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Game {
    rng: Sfc32,
    last_roll: Roll,
}

impl Game {
    /// Holds the fives and sixes, and throws the rest again.
    fn throw_again(&mut self) -> Result<&Roll, Box<dyn Error>> {
        let mask: Vec<_> = self.last_roll.faces().map(|face| face >= 5).collect();
        self.last_roll = self.last_roll.hold(&mask)?.roll(&mut self.rng);
        Ok(&self.last_roll)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = Sfc32::from_text("table");
    let mut game = Game { last_roll: "5d6".parse::<Dice>()?.roll(&mut rng), rng };
    println!("{}", game.last_roll);

    let saved = serde_json::to_string(&game)?;
    let mut resumed: Game = serde_json::from_str(&saved)?;

    assert_eq!(resumed.throw_again()?, game.throw_again()?);
    println!("{}", resumed.last_roll);
    Ok(())
}
