//! Books of tables: reading, a play, and odds on a small budget. Plays and odds must agree.
#![no_main]

use evenhand_dice::{BigInt, Budget, Sfc32};
use evenhand_fuzz::check::assert_printable;
use evenhand_tables::{Book, Cause, Game, Outcomes, Play};

const CHAT_LENGTH: usize = 80;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rows = (1..).zip(text.lines().map(|line| line.split('|').map(String::from).collect()));
    let books = [
        Book::from_markdown(text, Some("a.md")),
        Book::from_rows(rows.collect(), "a.csv"),
        Book::from_list(text, "a.txt"),
    ];
    for book in books.iter().flatten() {
        for table in book.tables().take(4) {
            assert_eq!(book.table(table.name()).unwrap().name(), table.name());
            match table.game() {
                Ok(game) => check(&game),
                Err(error) => assert_printable(&error.to_string()),
            }
        }
    }
});

fn check(game: &Game) {
    let play = game.play(&mut Sfc32::from_text("book"));
    match &play {
        Ok(play) => check_play(play),
        Err(error) => assert_printable(&error.to_string()),
    }
    match game.odds(&mut Budget::new(3_000_000, 1_000_000)) {
        Ok(odds) => check_odds(&odds, play.as_ref().ok()),
        Err(error) => {
            assert_printable(&error.to_string());
            assert!(error.table().is_some() || matches!(error.cause(), Cause::Odds(_)));
        }
    }
}

fn check_play(play: &Play) {
    assert_printable(&format!("{play}\n{play:#}"));
    assert!(play.markdown(CHAT_LENGTH).encode_utf16().count() <= CHAT_LENGTH);
    let mut stream = Sfc32::from_text("book");
    for played in play.rolls() {
        assert_eq!(played.roll.dice().roll(&mut stream), played.roll);
    }
}

fn check_odds(odds: &Outcomes, play: Option<&Play>) {
    let outcomes = odds.outcomes();
    let sum: BigInt = outcomes.iter().map(|outcome| outcome.chance.numerator()).sum();
    assert_eq!(sum.to_string(), outcomes[0].chance.denominator().to_string());
    assert!(odds.steps().to_f64() >= 1.0);
    // An outcome that still has brackets stands for many texts.
    if let Some(play) = play.filter(|_| outcomes.iter().all(|it| !it.text.contains("[["))) {
        assert!(outcomes.iter().any(|outcome| outcome.text == play.text()));
    }
}
