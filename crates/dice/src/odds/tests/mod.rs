//! The odds against the engine that throws the dice, with each method run by force.

mod engine;
mod enumeration;
mod random_rule;

use core::cell::RefCell;
use core::panic::Location;
use std::collections::HashSet;
use std::string::ToString;

use evenhand_prng::rand_core::Rng;

use crate::Sfc32;

std::thread_local! {
    static COIN: RefCell<Option<Sfc32>> = const { RefCell::new(None) };
    static TAKEN: RefCell<HashSet<(&'static Location<'static>, bool)>> = RefCell::default();
}

/// Answers for `choose`: as usual, or by a coin inside [`with_random_methods`].
#[track_caller]
pub(super) fn overrule(usual: bool) -> bool {
    let tossed = COIN.with_borrow_mut(|coin| coin.as_mut().map(|coin| coin.next_u32() % 2 == 0));
    if let Some(answer) = tossed {
        let choice = (Location::caller(), answer);
        TAKEN.with_borrow_mut(|taken| taken.insert(choice));
    }
    tossed.unwrap_or(usual)
}

fn with_random_methods(seed: u32, work: impl FnOnce()) {
    COIN.set(Some(Sfc32::from_text(&seed.to_string())));
    work();
    COIN.set(None);
}

/// Whether this thread has taken both sides of every `choose` in the source of the odds.
fn each_choice_was_taken_both_ways() -> bool {
    fn choices(folder: &std::path::Path) -> usize {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let in_path = |path: std::path::PathBuf| match path.is_dir() {
            true => choices(&path),
            false => std::fs::read_to_string(path).unwrap().matches("choose(").count(),
        };
        paths
            .filter(|path| !path.ends_with("tests") && !path.ends_with("meter.rs"))
            .map(in_path)
            .sum()
    }
    let in_source = choices(concat!(env!("CARGO_MANIFEST_DIR"), "/src/odds").as_ref());
    TAKEN.with_borrow(|taken| taken.len()) == 2 * in_source
}
