//! A chat bot's handler: a player's sheet, limits of its own, and replies that fit a message.

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Limit, Limits, Message, Sfc32, Values};

const LIMITS: Limits =
    Limits::EVERYDAY.with(Limit::Dice, 500).with(Limit::Times, 6).with(Limit::Rolls, 5);
const REPLY_LENGTH: usize = 400;

fn reply(text: &str, sheet: &Values, rng: &mut impl Rng) -> String {
    match Message::parse_with(text, sheet, &LIMITS) {
        Ok(message) => message.roll(rng).markdown(REPLY_LENGTH),
        Err(error) => error.markdown(REPLY_LENGTH),
    }
}

fn main() {
    let sheet = Values::new().with("dex", 3).with("weapon", "1d8");
    let mut rng = Sfc32::from_text("table");
    for text in [
        "/r 1d20+@dex Stealth check adv",
        "I attack [[1d20+5]] for [[@weapon+@dex]], @everyone!",
        "!roll 3#4d6dl1 abilities; 4d[Success,Success,Threat]",
        "/r 500d6",
        "/r 501d6",
        "/r 4d6-L",
    ] {
        println!("> {text}\n{}\n", reply(text, &sheet, &mut rng));
    }
}
