//! The ledger against the corpus, drand's real rounds, and our own published vectors.

mod ledger_vectors;
mod outside;

use std::path::Path;
use std::{env, fs};

use evenhand_ledger::{Ledger, Round, verify};
use serde_json::{Value, json};

#[test]
fn the_published_vectors_are_what_the_code_gives() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../conformance/ledger.json");
    let fresh = ledger_vectors::generate();
    let text = serde_json::to_string_pretty(&fresh).unwrap() + "\n";
    let published = fs::read_to_string(&path).unwrap();
    for case in published.parse::<Value>().unwrap()["cases"].as_array().unwrap() {
        let is_kept = fresh.cases.iter().any(|fresh| json!(fresh) == *case);
        assert!(is_kept, "the published case {} would change, which breaks every port", case["id"]);
    }
    if env::var_os("WRITE_VECTORS").is_some() {
        fs::write(&path, text).unwrap();
    } else {
        assert!(published == text, "run `WRITE_VECTORS=1 cargo test -p xtask --test ledger`");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_corpus_agrees() {
    let files = ["corpus/ledger/cases.jsonl", "corpus/ledger/raffles.jsonl"];
    for case in files.into_iter().flat_map(outside::cases) {
        let lines = case["lines"].as_array().unwrap();
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let verdict = verify(&text, None).unwrap();
        let name = &case["name"];
        assert_eq!(ledger_vectors::result(&verdict), case["result"], "{name}: {}", verdict.summary);
        if case["result"] != "fails" {
            assert_eq!(
                json!([verdict.head, verdict.draws]),
                json!([case["head"], case["draws"]]),
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn real_rounds_of_quicknet_answer_their_asks() {
    let quicknet = outside::json("upstream/drand-quicknet.json");
    let [genesis, period] = ["genesis_time", "period"].map(|name| quicknet[name].as_i64().unwrap());
    let mut raffle =
        Ledger::read(r#"{"ledger": 1, "title": "", "keepers": [], "beacon": "quicknet"}"#).unwrap();
    for (ask, served) in (1..).zip(quicknet["beacons"].as_array().unwrap()) {
        let number = served["round"].as_u64().unwrap();
        raffle
            .add(&json!({"ask": ask, "by": "", "round": number, "roll": "1d6"}).to_string())
            .unwrap();
        assert_eq!(raffle.add_round(&served.to_string()).unwrap().asks, [ask]);
        let round = Round::new(number).unwrap();
        assert_eq!(round.due(), genesis + (number as i64 - 1) * period);
        assert!(round.url().contains(quicknet["hash"].as_str().unwrap()));
    }
    assert_eq!(verify(raffle.text(), None).unwrap().checked, 7);
}
