//! Whole threads in which asks crossed.

use evenhand_ledger::{ErrorKind, Key, Ledger, Request};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{RAFFLE, kept_by, sign};

/// A keeper, with a copy of the ledger.
struct Player {
    name: &'static str,
    key: Key,
    ledger: Ledger,
}

impl Player {
    /// Asks for these rolls, signs what is due, and gives the post.
    fn post(&mut self, rolls: &[&str]) -> String {
        let requests = rolls.iter().map(|&roll| Request::Roll(roll.into()));
        let mut added = self.ledger.ask(self.name, requests, None).unwrap();
        added.extend(sign(&mut self.key, &mut self.ledger).unwrap());
        format!("{} wrote:\n{}", self.name, self.ledger.post(&added.lines))
    }

    /// Catches up with the thread, and gives up any ask that crossed with an earlier one.
    fn read(&mut self, thread: &str) {
        self.ledger.add_over_crossed(thread).unwrap_or_else(|fault| panic!("{fault} in\n{thread}"));
        self.key.abandon(&self.ledger).unwrap();
    }
}

/// Ana, Bo, and the post with the opening.
fn start() -> ([Player; 2], String) {
    let (ledger, [ana, bo]) = kept_by(["Ana", "Bo"], false);
    let player = |name, key| Player { name, key, ledger: ledger.clone() };
    ([player("Ana", ana), player("Bo", bo)], ledger.post(&ledger.lines_from(0)))
}

#[test]
fn the_first_ask_stands_and_the_other_is_named() {
    let ([mut ana, mut bo], mut thread) = start();
    thread += &ana.post(&["1d4"]);
    bo.read(&thread);
    let mut early_copy = Ledger::from_post(&thread).unwrap();
    let crossing = thread.len();
    thread += &ana.post(&["1d20"]);
    // Bo's only share on ask 1 is in the post that crosses, and he posts again before he notices.
    thread += &bo.post(&["1d6", "1d6"]);
    thread += &bo.post(&["1d8"]);
    bo.read(&thread);
    thread += &bo.post(&["1d6"]);
    ana.read(&thread);
    thread += &ana.post(&[]);

    let copy = Ledger::from_post(&thread).unwrap();
    assert_eq!(copy.lines_from(0), ana.ledger.lines_from(0));
    let verdict = copy.verdict(Some(ana.ledger.head()));
    assert!(verdict.ok && verdict.checked == 3, "{verdict}");
    let left_out = "Left out: ask 2 by Bo on line 12 (1d6), ask 3 by Bo on line 13 (1d6) and \
                    ask 4 by Bo on line 19 (1d8).";
    assert!(verdict.notes[0].contains(left_out), "{verdict}");

    early_copy.add(&thread[crossing..]).unwrap();
    assert_eq!(early_copy.lines_from(0), copy.lines_from(0));
    early_copy.add(copy.text()).unwrap();
    assert_eq!(early_copy.left_out(), None);
}

#[test]
fn a_thread_that_cannot_be_settled_is_refused_with_a_next_step() {
    let ([mut ana, mut bo], opening) = start();
    let (first, second) = (ana.post(&["1d20"]), bo.post(&["1d6"]));
    bo.read(&first);
    let answer = bo.post(&[]);
    let without_hash = |post: &str| post.split("Hash of").next().unwrap().to_owned();
    let raffle = |by| {
        let ask = format!(r#"{{"ask": 1, "by": "{by}", "round": 9, "roll": "1d6"}}"#);
        let ledger = Ledger::read(&format!("{RAFFLE}\n{ask}")).unwrap();
        ledger.post(&ledger.lines_from(0))
    };
    for (thread, line, next_step) in [
        (format!("{opening}{second}{first}{answer}"), 8, "put them in that order"),
        (format!("{opening}{}{second}", without_hash(&first)), 7, "Paste every post whole"),
        (format!("{opening}{first}{}", without_hash(&second)), 8, "Paste every post whole"),
        (raffle("Ana") + &raffle("Ana "), 5, "a second try"),
    ] {
        let fault = Ledger::from_post(&thread).unwrap_err();
        assert_eq!((fault.kind(), fault.line()), (ErrorKind::Rule, Some(line)), "{fault}");
        assert!(fault.reason().contains(next_step), "{fault}");
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::with_cases(12)
    })]

    /// Each turn is a player, whether they read the thread first, and how many rolls they ask for.
    #[test]
    fn a_copy_of_any_thread_is_the_ledger_of_its_players(
        turns in prop::collection::vec((0..2_usize, any::<bool>(), 0..3_usize), 4..9),
    ) {
        let (mut players, mut thread) = start();
        let last_turns = [(0, true, 0), (1, true, 0)];
        for (who, reads, count) in turns.into_iter().chain(last_turns) {
            if reads {
                players[who].read(&thread);
            }
            thread += &players[who].post(&["1d6", "1d8"][..count]);
        }
        let (copy, played) = (Ledger::from_post(&thread).unwrap(), &players[1].ledger);
        prop_assert_eq!(copy.lines_from(0), played.lines_from(0));
        prop_assert!(copy.verdict(Some(played.head())).ok);
    }
}
