//! Dice notation in both forms, through rolls, text and storage.
#![no_main]

use evenhand_dice::{Dice, Limit, Limits, NotationError, Sfc32, Template, Values};
use evenhand_fuzz::check::{assert_printable, check_roll};

/// Larger rolls are only totalled: storing ten thousand dice would take all of the fuzzer's time.
const FEW_DICE: Limits = Limits::EVERYDAY.with(Limit::Dice, 60);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let everyday = text.parse::<Dice>();
    match &everyday {
        Ok(dice) => check_dice(text, dice),
        Err(error) => check_refusal(text, error, str::parse),
    }
    match Dice::parse_strict(text) {
        Ok(strict) => {
            // Everyday may doubt the text, but never reads it as another roll.
            let stored = || Dice::parse_stored(text, &Limits::EVERYDAY).unwrap();
            assert_same_dice(text, &strict, &everyday.unwrap_or_else(|_| stored()));
        }
        Err(error) => check_refusal(text, &error, Dice::parse_strict),
    }
    check_given_values(text);
});

/// Whatever follows a `$` is the value of `@x` in what comes before it.
fn check_given_values(text: &str) {
    let (text, value) = text.split_once('$').unwrap_or((text, "2"));
    let values = Values::new().with("x", value).with("x-y", "1d4");
    let parse = |text: &str| Dice::parse_with(text, &values, &Limits::EVERYDAY);
    let dice = parse(text);
    if let Ok(template) = text.parse::<Template>() {
        assert_eq!(template.with(&values), dice);
    }
    match dice {
        Ok(dice) => assert_same_dice(text, &dice, &dice.to_string().parse().unwrap()),
        Err(error) => check_refusal(text, &error, parse),
    }
}

fn check_dice(text: &str, dice: &Dice) {
    let reread = dice.to_string().parse().unwrap_or_else(|error| panic!("{dice}: {error}"));
    assert_same_dice(text, dice, &reread);
    assert_eq!(dice.to_builder().build().as_ref(), Ok(dice));

    let (mut recorded, mut unrecorded) = (Sfc32::from_text(text), Sfc32::from_text(text));
    let roll = dice.roll(&mut recorded);
    assert_eq!((roll.total(), recorded), (dice.total(&mut unrecorded), unrecorded));
    assert!(dice.range().contains(&roll.total()), "{roll}");

    if let Ok(within) = Dice::parse_within(text, &FEW_DICE) {
        assert_eq!(&within, dice);
        check_roll(&roll);
    }
}

fn assert_same_dice(seed: &str, left: &Dice, right: &Dice) {
    assert_eq!((left, left.range(), left.times()), (right, right.range(), right.times()));
    let [left, right] = [left, right].map(|dice| dice.roll(&mut Sfc32::from_text(seed)));
    assert_eq!(left, right);
    assert!(left.terms().eq(right.terms()), "{left}");
}

fn check_refusal(
    text: &str,
    error: &NotationError,
    parse: impl Fn(&str) -> Result<Dice, NotationError>,
) {
    assert!(text.get(error.span()).is_some(), "{error:?}");
    assert_printable(&error.annotated().to_string());
    for suggestion in error.suggestions() {
        assert!(parse(suggestion).is_ok(), "{error:?}");
    }
}
