//! `evenhand draw`, as its users run it.

mod common;

use std::collections::HashSet;

use common::{Run, evenhand};
use evenhand_dice::Sfc32;
use evenhand_dice::rand_core::Rng;
use serde_json::json;

const SOLD: &str = "Name,Tickets\nCy,5\nDi,1\nBo,0\nEd,2\n";

/// Runs `draw` with arguments that are split at spaces.
fn draw(line: &str, list: &str) -> Run {
    evenhand(&Vec::from_iter(["draw"].into_iter().chain(line.split(' '))), list)
}

/// The raffle's rule, with every ticket in a hat.
fn from_a_hat(seed: &str, entrants: &[(&'static str, usize)], take: usize) -> Vec<&'static str> {
    let mut stream = Sfc32::from_text(seed);
    let mut hat = Vec::from_iter(entrants.iter().flat_map(|&(name, count)| vec![name; count]));
    let next = |_| {
        let tickets = hat.len() as u64;
        let mut words = std::iter::repeat_with(|| u64::from(stream.next_u32()));
        let word = words.find(|&word| word < (1 << 32) / tickets * tickets).unwrap();
        let winner = hat[(word % tickets) as usize];
        hat.retain(|&name| name != winner);
        winner
    };
    (0..take).map(next).collect()
}

#[test]
fn tickets_count_and_nobody_wins_twice() {
    for seed in ["a", "b", "c", "fair", "-7", "くじ"] {
        let winners = from_a_hat(seed, &[("Cy", 5), ("Di", 1), ("Ed", 2)], 3);
        let run = draw(&format!("--roster - --take 3 --seed {seed} --json"), SOLD);
        assert_eq!(run.json(), json!({"format": 1, "winners": winners}));
        let run = draw(&format!("--roster - --prize Mug --prize Mug --seed {seed} --json"), SOLD);
        let prizes = ["Mug", "Mug"];
        assert_eq!(run.json(), json!({"format": 1, "winners": winners[..2], "prizes": prizes}));
    }
}

#[test]
fn the_account_names_whoever_has_no_ticket_and_chances_list_the_rest() {
    let run = draw("--roster - --prize Kite --prize Mug --chances --seed fair", SOLD);
    assert!(run.stderr.contains("8 tickets") && run.stderr.contains("Bo"), "{run}");
    assert_eq!(
        run.stdout,
        "tickets, and the chance of the first prize:\n  Cy: 5 tickets, 62.5%\n  \
         Di: 1 ticket, 12.5%\n  Ed: 2 tickets, 25%\nwinner 1 (Kite): Cy\nwinner 2 (Mug): Ed\n"
    );
    let entrant = json!({"name": "B", "tickets": 1, "chance": 0.5, "percentage": "50%"});
    assert_eq!(draw("--players A,B --chances --json", "").json()["entrants"][1], entrant);
}

#[test]
fn teams_are_dealt_in_turn_and_take_no_notice_of_tickets() {
    let list = "Name,Tickets\nA,900\nB,1\nC,1\nZ,0\nD,1\nE,1\n";
    let drawn = from_a_hat("gym", &["A", "B", "C", "D", "E"].map(|name| (name, 1)), 5);
    let teams = json!([[drawn[0], drawn[2], drawn[4]], [drawn[1], drawn[3]]]);
    for sort in ["--teams 2", "--size 3", "--size 4"] {
        let run = draw(&format!("--roster - {sort} --seed gym --json"), list);
        assert_eq!(run.json(), json!({"format": 1, "teams": teams}));
        assert!(run.stderr.contains("no extra chance"), "{run}");
    }
}

#[test]
fn with_no_seed_each_draw_is_new() {
    let names = Vec::from_iter((0..30).map(|place| format!("P{place}"))).join(",");
    let runs = (0..2).map(|_| draw(&format!("--players {names} --take 30"), "").stdout);
    assert_eq!(runs.collect::<HashSet<_>>().len(), 2);
    assert_eq!(draw("--players Ana", "").stdout, "winner 1: Ana\n");
}

#[test]
fn names_and_prizes_stay_text() {
    for line in ["--players A\x1b[2J --prize \x1b[2J --chances", "--players A\x1b[2J --teams 1"] {
        let run = draw(line, "");
        assert!(run.code == 0 && run.stdout.contains("[2J"), "{run}");
        assert!(!run.stdout.contains('\x1b'), "{run}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    for (line, list, cause) in [
        ("--take 1", "", "--players"),
        ("--players A,B --take 0", "", "at least 1 prize"),
        ("--players A,B --take -1", "", "--take"),
        ("--players A,B --take 18446744073709551615", "", "nobody wins twice"),
        ("--roster - --take 4", SOLD, "than names (3)"),
        ("--players A,B --teams 0", "", "at least 1 team"),
        ("--players A,B --teams 3", "", "more teams"),
        ("--players A,B --size 0", "", "at least 1"),
        ("--players A,B --take 1 --prize Mug", "", "cannot be used with"),
        ("--players A,B --teams 1 --size 2", "", "cannot be used with"),
        ("--players Ann,ann", "", "ann"),
        ("--roster -", "Name,Tickets\nA,1\nB,-1\n", "line 3"),
        ("--roster -", "Name,Tickets\nA,1\nB,1.5\n", "line 3"),
        ("--roster -", "Name,Tickets\nA,1\nB,\n", "line 3"),
        ("--roster -", "Name,Tickets\nA,4294967296\nB,1\n", "4294967296"),
    ] {
        draw(line, list).assert_refused(2, cause, (line, list));
    }
}
