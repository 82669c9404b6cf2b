//! Exports of rolls, in CSV and JSON. An input that is notation is exported, and must then verify.
#![no_main]

use evenhand_dice::{Dice, Limit, Limits};
use evenhand_fuzz::command::{Input, evenhand, in_text_and_json};

const SMALL: Limits = Limits::EVERYDAY.with(Limit::Dice, 20).with(Limit::Times, 5);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes)
        && let Some((notation, seed)) = text.split_once('\n')
        && Dice::parse_within(notation, &SMALL).is_ok()
    {
        assert_rolls_verify(notation, &format!("--seed={seed}"));
    } else {
        in_text_and_json(&["verify", "rolls", Input::new(bytes).path()]);
    }
});

fn assert_rolls_verify(notation: &str, seed: &str) {
    for form in ["--csv", "--json"] {
        let rolls = evenhand(&["roll", form, seed, "--", notation, "d20"]).unwrap();
        let verdict = evenhand(&["verify", "rolls", Input::new(&rolls.stdout).path(), seed]);
        assert!(verdict.as_ref().is_ok_and(|run| run.is_done), "{verdict:?} for {rolls:?}");
    }
}
