//! Sessions, logs and saved circles, through the library alone.

mod audit;
mod circle;
mod session;

use evenhand_records::calls::*;

fn names(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn declared(players: &str, seed: u32) -> Declaration {
    let players = Some(Players::Roster(names(players)));
    Declaration { players, seed: Some(seed), ..Declaration::default() }
}

#[track_caller]
fn check_refused<T: std::fmt::Debug>(result: Result<T, Error>, expected: &str) {
    let message = result.expect_err(expected).to_string();
    assert!(message.contains(expected), "expected {expected:?} in {message:?}");
}

/// Fails to compile if a public type cannot be kept, or shared between threads.
const _: () = {
    const fn is_free<T: Send + Sync + 'static>() {}
    is_free::<(Verdict, Difference, Record<'static>, Note, Part, Turns, Absence)>();
    is_free::<(SavedCircle, Standing, Step, Undone, CallRange, Declaration, Players)>();
    is_free::<(Error, ErrorKind, Limit, Place)>();
};
