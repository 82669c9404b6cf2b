//! `check` takes a ledger's post as it was written.
#![cfg(feature = "files")]

use std::ops::ControlFlow;

use evenhand_api::{CheckOptions, Outcome, Result, check};
use evenhand_ledger::Ledger;

fn outcome(text: &str) -> Result<Outcome> {
    let verdict =
        check(text.as_bytes(), CheckOptions::default(), &mut |_| ControlFlow::Continue(()));
    verdict.map(|verdict| verdict.outcome)
}

fn raffle() -> Ledger {
    let opening = r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}"#;
    let ask = r#"{"ask": 1, "by": "Ana", "round": 123, "lot": ["Cy", "Di"], "take": 1}"#;
    Ledger::read(&format!("{opening}\n{ask}")).unwrap()
}

#[test]
fn a_post_is_read_whatever_stands_above_it() {
    let post = raffle().post(&raffle().lines_from(0));
    for above in ["", "Ana wrote:\n", "Names,faces\n"] {
        assert_eq!(outcome(&format!("{above}{post}")).unwrap(), Outcome::Waiting);
    }
    assert!(outcome(&post.replace("Di", "Ed")).is_err());
}

#[test]
fn a_later_post_asks_for_the_earlier_ones() {
    let error = outcome(&raffle().post(&raffle().lines_from(1))).unwrap_err();
    assert!(error.to_string().contains("put the earlier posts above"), "{error}");
    assert_eq!(error.code.as_deref(), Some("earlierPosts"));
}

#[test]
fn a_broken_rule_and_an_unknown_file_have_codes_of_their_own() {
    let code = |text: &str| outcome(text).unwrap_err().code.unwrap();
    assert_eq!(code("Good luck, all"), "unreadable");
    assert_eq!(code(&raffle().post(&raffle().lines_from(0)).replace("Di", "Cy")), "rule");
}
