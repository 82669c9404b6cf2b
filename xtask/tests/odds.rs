//! The odds against Korokoro's conformance file and the corpus.

mod outside;

use evenhand_dice::{BigUint, Budget, Dice};
use serde_json::Value;

/// Covers the rounding of the files' probabilities to twelve digits.
const TOLERANCE: f64 = 1e-11;

fn number(value: &Value) -> BigUint {
    value.as_str().unwrap().parse().unwrap()
}

#[track_caller]
fn check(dice: &Dice, case: &Value) {
    let odds = dice.odds().unwrap_or_else(|error| panic!("{dice}: {error}"));
    let approximate = dice.approximate_odds(&mut Budget::default()).unwrap();
    let range = case["min"].as_i64().unwrap()..=case["max"].as_i64().unwrap();
    assert_eq!([odds.range(), approximate.range()], [range.clone(), range.clone()], "{dice}");

    let listed = case.get("counts").unwrap_or(&case["probabilities"]).as_array().unwrap();
    assert_eq!(listed.len(), range.clone().count(), "{dice}");
    for (total, listed) in range.zip(listed) {
        let chance = odds.chance(total);
        let probability = listed.as_f64().unwrap_or_else(|| {
            let ours = chance.numerator().magnitude() * number(&case["outcomes"]);
            assert_eq!(ours, number(listed) * chance.denominator(), "{total} on {dice}");
            chance.to_f64()
        });
        for found in [chance.to_f64(), approximate.chance(total)] {
            let is_close = (found - probability).abs() <= probability * TOLERANCE;
            assert!(is_close, "{total} on {dice}: {found} for {probability}");
        }
    }
}

fn notation(case: &Value) -> &str {
    case["notation"].as_str().unwrap()
}

#[test]
#[ignore = "reads ../shared"]
fn korokoros_odds_hold_in_both_notations() {
    let file = outside::json("upstream/korokoro-conformance.json");
    let upstream = file["odds"].as_array().unwrap();
    assert_eq!(upstream.len(), 22);
    for case in upstream.iter().chain(&outside::cases("corpus/dice/odds.jsonl")) {
        check(&Dice::parse_strict(notation(case)).unwrap(), case);
        check(&notation(case).parse().unwrap(), case);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn wider_rolls_match_as_exact_fractions() {
    for case in outside::cases("corpus/dice/odds-wide.jsonl") {
        assert!(case["counts"].is_array());
        check(&notation(&case).parse().unwrap(), &case);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn rules_have_the_same_counts_in_lowest_terms() {
    for file in ["rules", "names", "mechanics", "pools", "pool-mechanics"] {
        for case in outside::cases(&format!("corpus/dice/{file}.jsonl")) {
            let dice: Dice = notation(&case).parse().unwrap();
            check(&dice, &case);
            // A roll with no rule keeps a count for each of its picks.
            if case["notation"].as_str().unwrap().contains(['(', '@']) {
                assert_eq!(*dice.odds().unwrap().outcomes(), number(&case["outcomes"]), "{dice}");
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn typed_rolls_have_their_ranges() {
    let mut checked = 0;
    for line in outside::text("corpus/dice/typed.tsv").lines() {
        let cells: Vec<_> = line.split('\t').collect();
        let Some(expected) = cells[1].strip_prefix("range:") else { continue };
        let range = cells[0].parse::<Dice>().unwrap().odds().unwrap().range();
        assert_eq!(format!("{}..{}", range.start(), range.end()), expected, "{}", cells[0]);
        checked += 1;
    }
    assert!(checked > 0);
}
