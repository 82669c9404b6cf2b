//! The dice against Korokoro's conformance file and the corpus, in both notations.

mod outside;

use evenhand_dice::{Dice, Limits, NotationError, Roll, Sfc32};
use evenhand_prng::Picker;
use evenhand_prng::rand_core::Rng;
use serde_json::{Value, json};

type Parse = fn(&str) -> Result<Dice, NotationError>;

/// The everyday notation is read as stored, since it doubts a few of Korokoro's texts when typed.
const NOTATIONS: [Parse; 2] =
    [Dice::parse_strict, |text| Dice::parse_stored(text, &Limits::EVERYDAY)];

/// The cases at `pointer` in Korokoro's file, and those of a corpus file.
fn cases(pointer: &str, corpus: &str) -> Vec<Value> {
    let mut cases =
        match outside::json("upstream/korokoro-conformance.json").pointer(pointer).unwrap() {
            Value::Array(cases) => cases.clone(),
            case => vec![case.clone()],
        };
    cases.extend(outside::cases(&format!("corpus/dice/{corpus}.jsonl")));
    cases
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn stream(case: &Value) -> Sfc32 {
    Sfc32::from_text(text(&case["seed"]))
}

#[track_caller]
fn assert_fields(roll: &Roll, case: &Value, fields: &[&str]) {
    let found = json!(roll);
    for field in fields {
        assert_eq!(found[field], case[field], "{field} of {}", roll.dice());
    }
}

#[test]
#[ignore = "reads ../shared"]
fn random() {
    let file = outside::json("upstream/korokoro-conformance.json");
    assert_eq!(file["random"].as_array().unwrap().len(), 6);
    for case in file["random"].as_array().unwrap() {
        let mut rng = stream(case);
        assert_eq!(json!([(); 8].map(|()| rng.next_u32())), case["uint32"]);
        for below in case["below"].as_array().unwrap() {
            let (picker, mut rng) =
                (Picker::new(below["n"].as_u64().unwrap()).unwrap(), stream(case));
            assert_eq!(json!([(); 12].map(|()| picker.pick(&mut rng))), below["values"]);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn reads() {
    for case in cases("/notation/reads", "reads") {
        for parse in NOTATIONS {
            for typed in [&case["text"], &case["written"]] {
                let written = parse(text(typed)).map(|dice| dice.to_string());
                assert_eq!(written.as_deref(), Ok(text(&case["written"])), "{typed}");
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn few_of_korokoros_texts_are_doubted() {
    let cases = cases("/notation/reads", "reads");
    let mut doubted = 0;
    for typed in cases.iter().map(|case| text(&case["text"])) {
        match typed.parse::<Dice>() {
            Ok(dice) => assert_eq!(Ok(dice), Dice::parse_strict(typed)),
            Err(_) => doubted += 1,
        }
    }
    assert!(doubted * 50 < cases.len(), "{doubted}");
}

#[test]
#[ignore = "reads ../shared"]
fn refuses() {
    for case in cases("/notation/refuses", "refuses") {
        let error = Dice::parse_strict(text(&case["text"])).expect_err(text(&case["text"]));
        let expected = (text(&case["problem"]), text(&case["part"]));
        assert_eq!((error.kind().name(), error.part()), expected, "{case}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn rolls() {
    for case in cases("/rolls", "rolls") {
        for parse in NOTATIONS {
            let dice = parse(text(&case["notation"])).unwrap();
            let (mut recorded, mut unrecorded) = (stream(&case), stream(&case));
            assert_fields(&dice.roll(&mut recorded), &case, &["faces", "kept", "total", "dice"]);
            assert_eq!(dice.total(&mut unrecorded), case["total"]);
            assert_eq!(recorded, unrecorded);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn rules() {
    let cases = ["rules", "mechanics", "names", "pools", "pool-mechanics"]
        .map(|name| outside::cases(&format!("corpus/dice/{name}.jsonl")));
    for case in cases.iter().flatten() {
        let typed: Dice =
            text(&case["notation"]).parse().unwrap_or_else(|error| panic!("{case}: {error}"));
        let reread: Dice = typed.to_string().parse().unwrap();
        assert_eq!(typed, reread);
        for end in ["min", "max"] {
            assert!(typed.range().contains(&case[end].as_i64().unwrap()), "{end} of {typed}");
        }
        // The large rolls have odds alone.
        let Some(rolls) = case["rolls"].as_array() else { continue };
        let (mut recorded, mut unrecorded) = (stream(case), stream(case));
        for expected in rolls {
            assert_fields(&typed.roll(&mut recorded), expected, &["faces", "total"]);
            assert_eq!(reread.total(&mut unrecorded), expected["total"], "{typed}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn sets() {
    for case in cases("/set", "sets") {
        for parse in NOTATIONS {
            let set = parse(text(&case["notation"])).unwrap().roll_set(&mut stream(&case));
            let rolls = set
                .rolls()
                .iter()
                .map(|roll| json!({"faces": Vec::from_iter(roll.faces()), "total": roll.total()}));
            assert_eq!(rolls.collect::<Value>(), case["rolls"]);
            let summary = set.summary();
            let found = json!([summary.sum(), summary.highest(), summary.lowest()]);
            assert_eq!(found, json!([case["sum"], case["highest"], case["lowest"]]));
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn holds() {
    for case in cases("/held", "held") {
        for parse in NOTATIONS {
            let first = parse(text(&case["notation"])).unwrap().roll(&mut stream(&case["first"]));
            assert_fields(&first, &case["first"], &["faces"]);
            let mask: Vec<bool> = serde_json::from_value(case["held"].clone()).unwrap();
            let second = first.hold(&mask).unwrap().roll(&mut stream(&case["second"]));
            assert_fields(&second, &case["second"], &["faces", "total"]);
            assert_fields(&second, &case, &["held"]);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn typed() {
    let table = outside::text("corpus/dice/typed.tsv");
    assert!(table.lines().count() >= 50);
    for line in table.lines() {
        let [typed, expectation, why] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        match (typed.parse::<Dice>(), expectation.split_once(':')) {
            (Ok(dice), Some(("same", other))) => {
                let other: Dice = other.parse().unwrap();
                for seed in 0..20 {
                    let [a, b] = [&dice, &other]
                        .map(|dice| dice.roll(&mut Sfc32::from_text(&seed.to_string())));
                    assert!(a.faces().eq(b.faces()) && a.total() == b.total(), "{line}");
                }
            }
            (Ok(dice), Some(("range", range))) => {
                assert_eq!(
                    format!("{}..{}", dice.range().start(), dice.range().end()),
                    range,
                    "{line}"
                );
            }
            (Err(error), None) => {
                for expected in
                    why.split_once("hint: ").into_iter().flat_map(|(_, hint)| hint.split(" or "))
                {
                    assert!(
                        error.hint().is_some_and(|hint| hint.contains(expected)),
                        "{line}: {error:?}"
                    );
                }
            }
            (outcome, _) => panic!("{line}: {outcome:?}"),
        }
    }
}
