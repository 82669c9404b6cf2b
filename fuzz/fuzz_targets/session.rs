//! Session files, through the library and through `call` and `verify calls`.
#![no_main]

use evenhand_caller::{Format, Game, Session};
use evenhand_fuzz::check::assert_reopens;
use evenhand_fuzz::command::{Input, assert_calls_verify};

const CALLS: u64 = 150;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(session) = serde_json::from_slice(bytes) {
        check_session(&session);
    }
    assert_calls_verify(&["--session", Input::new(bytes).path()]);
});

fn check_session(session: &Session<String>) {
    assert_reopens(session);
    let end = session.calls_end_after().unwrap_or(u64::MAX);

    let mut played = Game::new(session.clone());
    while played.index() < CALLS && played.next_call().is_some() {}
    assert_eq!(played.index(), end.min(CALLS));
    assert_reopens(played.circle());

    let mut sought = Game::new(session.clone());
    sought.seek(played.index()).unwrap();
    assert_eq!(sought, played);

    // Other relays may have to be replayed, which takes seconds.
    let is_plain = session.calls_per_caller().is_none() && session.changes().is_empty();
    if is_plain || session.format() != Format::Relay {
        sought.seek(end).unwrap();
        assert_eq!(sought.next_call(), None);
        assert_reopens(sought.circle());
    }
}
