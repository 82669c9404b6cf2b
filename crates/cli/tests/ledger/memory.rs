//! The longest ledgers, with the command's memory capped at 512 MB.

use std::fmt::Write;

use crate::Table;
use crate::common::Run;

const RAFFLE: &str = r#"{"ledger": 1, "title": "Fair", "keepers": [], "beacon": "quicknet"}"#;

fn verify_under_a_cap(asks: &str) -> Run {
    let table = Table::empty();
    table.write("raffle", &format!("{RAFFLE}\n{asks}"));
    let capped = ["sh", "-c", r#"ulimit -v 500000; exec "$0" "$@""#];
    table.run_under(&capped, "verify ledger raffle").into()
}

#[test]
#[ignore = "slow"]
fn a_lot_far_past_the_limit_is_refused() {
    let names = r#""a","#.repeat(10_000_000);
    let ask = format!(r#"{{"ask": 1, "by": "Ana", "round": 9, "lot": [{names}"b"], "take": 1}}"#);
    verify_under_a_cap(&ask).assert_refused(2, "line 2: the list has more than the limit", "a lot");
}

#[test]
#[ignore = "slow"]
fn a_million_asks_get_their_verdict() {
    let mut asks = String::new();
    for ask in 1..=1_000_000 {
        writeln!(asks, r#"{{"ask": {ask}, "by": "Ana", "round": 9, "roll": "1d6"}}"#).unwrap();
    }
    let run = verify_under_a_cap(&asks);
    assert_eq!((run.code, run.stderr.as_str()), (1, ""));
    assert!(run.stdout.starts_with("waiting:") && run.stdout.contains("\nask 1000000 by Ana"));
}
