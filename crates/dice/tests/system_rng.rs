//! Unseeded dice after a fork. This is a test binary of its own, so that no other test is forked.
#![cfg(unix)]

use std::io::{Read, Write, pipe};

use evenhand_dice::{Dice, SystemRng};
use fork::{Fork, fork, waitpid};

#[test]
fn forked_processes_throw_different_dice() {
    let (dice, mut rng) = ("8d1000000".parse::<Dice>().unwrap(), SystemRng::new().unwrap());
    let mut lines = std::collections::HashSet::new();
    for _ in 0..2 {
        let (mut reader, mut writer) = pipe().unwrap();
        let Fork::Parent(child) = fork().unwrap() else {
            write!(writer, "{}", dice.roll(&mut rng)).unwrap();
            std::process::exit(0);
        };
        drop(writer);
        let mut line = String::new();
        reader.read_to_string(&mut line).unwrap();
        waitpid(child).unwrap();
        assert!(line.starts_with("8d1000000: "));
        lines.insert(line);
    }
    lines.insert(dice.roll(&mut rng).to_string());
    assert_eq!(lines.len(), 3);
}
