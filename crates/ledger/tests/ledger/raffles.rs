//! Raffles: what is refused, what is drawn, and what everyone can see.

use evenhand_dice::Sfc32;
use evenhand_ledger::{Ledger, Outcome, Request, Teams, limits, verify};

use crate::{RAFFLE, kept_by, names, sign};

fn numbered(count: u64) -> Vec<String> {
    (1..=count).map(|number| format!("n{number}")).collect()
}

#[test]
fn a_raffle_in_error_is_refused_with_its_cause_and_line() {
    for (fields, cause) in [
        (r#""tickets": [1, 0], "prizes": [""]"#, "name 2 in the list has 0 tickets"),
        (r#""tickets": [1, -1], "prizes": [""]"#, "`-1`, expected a whole number"),
        (r#""tickets": [1, 1.0], "prizes": [""]"#, "`1.0`, expected a whole number"),
        (r#""tickets": [1, "1"], "prizes": [""]"#, "expected a whole number"),
        (r#""tickets": [1, null], "prizes": [""]"#, "expected a whole number"),
        (r#""tickets": [1], "prizes": [""]"#, "the lists are 2 and 1 long"),
        (r#""tickets": [4294967296, 1], "prizes": [""]"#, "limit of 4294967296 tickets"),
        (r#""tickets": [1, 1], "prizes": []"#, "at least 1 prize"),
        (r#""tickets": [9, 9], "prizes": ["", "", ""]"#, "more prizes (3) than names (2)"),
        (r#""tickets": [1, 1], "prizes": [1]"#, "expected a string"),
        (r#""tickets": [1, 1], "prizes": [""], "take": 1"#, "`take` has no place"),
        (r#""tickets": [1, 1]"#, "`prizes` is missing"),
        (r#""prizes": [""]"#, "`tickets` is missing"),
    ] {
        let ask =
            format!(r#"{{"ask": 1, "by": "", "round": 1, "raffle": ["Cy", "Di"], {fields}}}"#);
        let error = Ledger::read(&format!("{RAFFLE}\n{ask}")).unwrap_err();
        assert!(error.line() == Some(2) && error.reason().contains(cause), "{fields}: {error}");
    }
}

#[test]
fn a_raffle_has_at_most_ten_thousand_prizes() {
    let (mut ledger, _) = kept_by(["Ana"], false);
    let many = numbered(limits::TAKE + 1);
    let error = ledger.ask("Ana", [Request::prizes(many.clone(), None, many.clone())], None);
    assert_eq!(error.unwrap_err().reason(), "a raffle has at most 10000 prizes");
    assert!(Request::winners(names(&["Cy"]), Some(vec![1]), u64::MAX).is_err());
    assert!(Request::teams(many, Teams::Count(2)).is_err());
    let most = Request::teams(numbered(limits::TAKE), Teams::Count(2)).unwrap();
    assert_eq!(ledger.ask("Ana", [most], None).unwrap().asks, [1]);
}

#[test]
fn the_prizes_of_teams_are_the_teams_that_the_seed_gives() {
    let (mut ledger, [mut key]) = kept_by(["Ana"], false);
    let people = numbered(11);
    ledger.ask("Ana", [Request::teams(people.clone(), Teams::Size(4)).unwrap()], None).unwrap();
    sign(&mut key, &mut ledger).unwrap();
    let (draw, prizes) = (ledger.draw(1).unwrap(), ledger.entry(1).unwrap().prizes);
    let Outcome::Winners(winners) = &draw.outcome else { panic!("a raffle has winners") };
    let team = |prize: &str| {
        Vec::from_iter(winners.iter().zip(&prizes).filter(|it| it.1 == prize).map(|it| it.0))
    };
    let teams = Teams::Size(4).draw(&people, &mut Sfc32::from_text(&draw.seed.to_string()));
    assert_eq!(teams.unwrap(), ["Team 1", "Team 2", "Team 3"].map(team));
}

#[test]
fn every_entrant_is_shown_and_no_chance_is_rounded_to_none_or_all() {
    let shown = |tickets: Vec<u64>| {
        let (mut ledger, _) = kept_by(["Ana"], false);
        let raffle = Request::winners(numbered(tickets.len() as u64), Some(tickets), 1);
        ledger.ask("Ana", [raffle.unwrap()], None).unwrap();
        let text = ledger.verdict(None).to_string();
        Vec::from_iter(text.lines().filter_map(|it| it.strip_prefix("    ")).map(String::from))
    };
    assert_eq!(shown(vec![7]), ["n1: 7 tickets, 100%"]);
    assert_eq!(shown(vec![1, 2]), ["n1: 1 ticket, 33.3%", "n2: 2 tickets, 66.7%"]);
    assert_eq!(shown(vec![1, 9]), ["n1: 1 ticket, 10%", "n2: 9 tickets, 90%"]);
    assert_eq!(
        shown(vec![1, u32::MAX.into()]),
        ["n1: 1 ticket, 0.0000000233%", "n2: 4294967295 tickets, 99.9999999767%"]
    );
    let everyone = numbered(5000).into_iter().map(|name| format!("{name}: 3 tickets, 0.02%"));
    assert_eq!(shown(vec![3; 5000]), everyone.collect::<Vec<_>>());
}

/// The second raffle is still waiting, and its texts would be obeyed by a terminal.
#[test]
fn the_stored_sample_gives_its_verdict() {
    let text = include_str!("../samples/raffle-v1.jsonl");
    let verdict = verify(text, None).unwrap();
    assert_eq!(Ledger::from_post(text).unwrap().text(), text);
    let json = serde_json::to_string_pretty(&(&verdict.draws, &verdict.asks)).unwrap();
    insta::assert_snapshot!(format!("{verdict}\n{json}"));
}
