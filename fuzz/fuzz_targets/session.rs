//! Session files and saved circles, through serde and through the records library.
#![no_main]

use evenhand_caller::{Format, Game, Session};
use evenhand_fuzz::calls::assert_logs_verify;
use evenhand_fuzz::check::assert_reopens;
use evenhand_records::calls::{Declaration, Name, Players, SavedCircle, verify};

const CALLS: u64 = 150;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let by_serde = serde_json::from_slice(bytes).ok().inspect(check_session);
    match Players::read(bytes) {
        Ok(Players::Circle(circle)) => check_circle(circle),
        Ok(players) => {
            assert!(by_serde.is_none_or(|session| Players::Session(session) == players));
            assert_logs_verify(players);
        }
        Err(_) => {}
    }
});

/// A circle that opens plays on, saves, verifies and can be undone.
fn check_circle(opened: SavedCircle) {
    let (mut circle, first) = (opened.clone(), [opened.players()[0].clone()]);
    let done = [
        circle.next(3, &first, Some("2027-01-05")).is_ok(),
        circle.join(&["a newcomer"]).is_ok(),
        circle.leave(&first).is_ok(),
    ];
    let mut file = Vec::new();
    circle.write(&mut file).unwrap();
    assert_eq!(SavedCircle::read(&file[..]).unwrap(), circle);
    let verdict = verify(&file[..], Declaration::default(), 1).unwrap();
    assert_eq!((verdict.ok, verdict.players), (circle.index() > 0, circle.standing().players));
    for _ in done.into_iter().filter(|&is_done| is_done) {
        circle.undo().unwrap();
    }
    assert_eq!(circle, opened);
}

fn check_session(session: &Session<Name>) {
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
