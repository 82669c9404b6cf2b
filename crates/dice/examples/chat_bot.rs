//! A chat bot's handler: limits of its own, refusals with hints, and replies that fit a message.

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Dice, Limit, Limits, Sfc32};

const LIMITS: Limits =
    Limits::EVERYDAY.with(Limit::Dice, 500).with(Limit::Times, 6).with(Limit::Length, 100);
const MESSAGE_LENGTH: usize = 400;
const FENCE: &str = "```";

fn reply(message: &str, rng: &mut impl Rng) -> String {
    let room = MESSAGE_LENGTH - 2 * (FENCE.len() + 1);
    let text = match Dice::parse_within(message, &LIMITS) {
        Ok(dice) => {
            let set = dice.roll_set(rng);
            let line_length = room / set.rolls().len() - 1;
            let lines: Vec<_> =
                set.rolls().iter().map(|roll| roll.text_within(line_length)).collect();
            lines.join("\n")
        }
        Err(error) => error.annotated().to_string().chars().take(room / 2).collect(),
    };
    // Labels are the user's text. A code block keeps markup from acting, and these look-alikes keep
    // a label from closing the block or mentioning anyone.
    format!("{FENCE}\n{}\n{FENCE}", text.replace('`', "ˋ").replace('@', "＠"))
}

fn main() {
    let mut rng = Sfc32::from_text("table");
    for message in
        ["/r 2d20kh1 + 5 # ``` @everyone", "!roll 3#4d6dl1", "/r 500d6", "/r 501d6", "/r 4d6-L"]
    {
        let reply = reply(message, &mut rng);
        assert!(reply.encode_utf16().count() <= MESSAGE_LENGTH);
        assert_eq!(reply.matches(FENCE).count(), 2);
        println!("> {message}\n{reply}\n");
    }
}
