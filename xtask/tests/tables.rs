//! Published tables and small games against the cases in `../shared`.

mod outside;

use evenhand_dice::{Budget, Ratio, Sfc32, Values};
use evenhand_tables::{Book, Cause};
use serde_json::{Value, json};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn lowest_terms(ratio: &Ratio) -> String {
    ratio.to_string().trim_end_matches("/1").to_owned()
}

#[test]
#[ignore = "reads ../shared"]
fn published_tables_are_read_or_refused() {
    for case in outside::cases("corpus/tables/real.jsonl") {
        let file = text(&case["file"]);
        let source = outside::text(&format!("corpus/tables/real/{file}"));
        let book = Book::from_markdown(&source, Some(file)).unwrap();
        match (book.first().game(), case["refused"].as_str()) {
            (Ok(game), None) => {
                assert_eq!(json!(book.first().roll()), case["roll"], "{file}");
                let odds = game.odds(&mut Budget::default()).unwrap();
                let chances = odds.outcomes().iter().map(|it| lowest_terms(&it.chance));
                assert_eq!(chances.collect::<Value>(), case["chances"], "{file}");
            }
            (Err(error), Some(reason)) => {
                let is_for_that_reason = match error.cause() {
                    Cause::Gap(_) => reason == "gap",
                    Cause::NoRoll => reason == "no roll",
                    Cause::NotAKey(_) => reason == "a row with no key",
                    _ => false,
                };
                assert!(is_for_that_reason && error.line().is_some(), "{file}: {error}");
            }
            (game, reason) => panic!("{file}: {:?} for {reason:?}", game.err()),
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn games_have_their_plays_and_their_odds() {
    for case in outside::cases("corpus/tables/games.jsonl") {
        let book = Book::from_markdown(text(&case["book"]), None).unwrap();
        let values = Values::from_iter(case["set"].as_object().unwrap());
        let game = book.table(text(&case["table"])).unwrap().game_with(&values, None).unwrap();
        let mut rng = Sfc32::from_text(text(&case["seed"]));
        for expected in case["plays"].as_array().unwrap() {
            let play = game.play(&mut rng).unwrap();
            let faces = Vec::from_iter(play.rolls().iter().flat_map(|it| it.roll.faces()));
            assert_eq!(json!({"text": play.text(), "faces": faces}), *expected);
        }
        let odds = game.odds(&mut Budget::default()).unwrap();
        let outcomes = odds.outcomes().iter().map(|it| (it.text.clone(), lowest_terms(&it.chance)));
        assert_eq!(Value::from_iter(outcomes), case["outcomes"]);
        assert_eq!(lowest_terms(odds.steps()), case["steps"]);
    }
}
