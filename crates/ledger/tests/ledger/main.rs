//! The crate as its users call it.

mod keys;
mod lines;
mod posts;
mod raffles;
mod results;
mod threads;

use evenhand_ledger::{Added, Error, Key, Ledger, Opening, Request};

/// Real rounds of quicknet.
const ROUND_123: &str = r#"{"round":123,"signature":"b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92"}"#;
const ROUND_1000: &str = r#"{"round":1000,"signature":"b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39"}"#;

const RAFFLE: &str = r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}"#;

/// A ledger kept by these people, and their keys.
fn kept_by<const N: usize>(names: [&str; N], beacon: bool) -> (Ledger, [Key; N]) {
    let keys = std::array::from_fn(|place| Key::from_random(&[place as u8 + 1; 64]).unwrap());
    let keepers = keys.iter().zip(names).map(|(key, name)| key.keeper(name).unwrap()).collect();
    (Ledger::new(Opening { title: "Friday".into(), keepers, beacon }).unwrap(), keys)
}

#[track_caller]
fn roll(ledger: &mut Ledger, by: &str, notation: &str) -> Added {
    ledger.ask(by, [Request::roll(&notation.parse().unwrap())], None).unwrap()
}

fn sign(key: &mut Key, ledger: &mut Ledger) -> Result<Added, Error> {
    key.sign(ledger, |_| Ok(()))
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// Every public type can be sent to another thread, or this does not compile.
const _: () = {
    use evenhand_ledger::*;
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Ask, Request, Round, Timing, Progress, PublicKey, Draw, Outcome, Entry)>();
    crosses_threads::<(Error, ErrorKind, Hash, Key, Ledger, Keeper, Opening, Entrant)>();
    crosses_threads::<(Added, Transcript, Owed, Verdict, LazyVerdict, Standing)>();
};
