//! Any text as a ledger, as a post, as a round and as a key.
#![no_main]

use evenhand_fuzz::check::assert_printable;
use evenhand_ledger::{Key, Ledger, verify};

/// Only the beacon signs it, so that asks which the fuzzer makes up are taken.
const RAFFLE: &str = r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}
{"ask": 1, "by": "Ana", "round": 123, "roll": "2d6"}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let verdict = verify(text, None);
    if let Ok(verdict) = &verdict {
        assert_printable(&verdict.to_string());
    }
    match Ledger::read(text) {
        Ok(ledger) => {
            assert_eq!(verdict.unwrap(), ledger.verdict(None));
            assert_survives_posting(&ledger);
        }
        Err(error) => {
            assert_printable(&error.to_string());
            assert!(!verdict.is_ok_and(|verdict| verdict.first_difference != Some(error)));
        }
    }

    let mut raffle = Ledger::read(RAFFLE).unwrap();
    match raffle.add(text).or_else(|_| raffle.add_round(text)) {
        Ok(_) => assert_survives_posting(&raffle),
        Err(_) => assert_eq!(raffle.text(), RAFFLE),
    }
    if let Err(error) = raffle.add_over_crossed(text) {
        assert_printable(&error.to_string());
    }
    assert_eq!(Ledger::read(raffle.text()).unwrap().lines_from(0), raffle.lines_from(0));

    if let Ok(key) = Key::from_stored(text) {
        assert_eq!(Key::from_stored(&key.to_stored()).unwrap().to_stored(), key.to_stored());
    }
});

fn assert_survives_posting(ledger: &Ledger) {
    let post = ledger.post(&ledger.lines_from(0));
    assert_printable(&post);
    // A text that looks like a secret key may be read, but is never added to a ledger.
    if evenhand_ledger::refuse_secret(&post).is_ok() {
        assert_eq!(Ledger::from_post(&post).unwrap().verdict(None), ledger.verdict(None));
    }
}
