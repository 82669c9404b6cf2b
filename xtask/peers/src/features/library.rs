//! The jobs in Rust.

use std::hint::black_box;

use evenhand_caller::{Raffle, Teams};
use evenhand_dice::{Budget, Dice, Message, Sfc32};
use evenhand_ledger::{Error, Key, Ledger, Request};
use evenhand_records::calls::{self, Declaration, SavedCircle};
use evenhand_records::lists::{List, read_list};
use evenhand_records::odds::{Answer, Measure, Tally, chart};
use evenhand_records::rolls::{self, AuditOptions};
use evenhand_tables::{Book, Game};

use super::inputs::Input;

pub fn run(job: &str, Input { text, key }: &Input) {
    let (text, mut rng) = (black_box(text.as_str()), Sfc32::from_text("table"));
    match job {
        "rule" => keep(dice(text).roll(&mut rng).to_string()),
        "message" => keep(text.parse::<Message>().unwrap().roll(&mut rng).markdown(2000)),
        "chance" => keep(dice(text).odds().unwrap().at_least(2).to_string()),
        "play" => keep(game(text).play(&mut rng).unwrap()),
        "game_odds" => keep(game(text).odds(&mut Budget::default()).unwrap()),
        "draw" => {
            let List { names, tickets, .. } = list(text);
            keep(Raffle::new(&names, tickets.as_deref()).unwrap().winners(10, &mut rng).unwrap());
        }
        "teams" => keep(Teams::Count(4).draw(&list(text).names, &mut rng).unwrap()),
        "chart" => {
            keep(chart(&Vec::from_iter(text.lines().map(answer)), Measure::Exactly).unwrap());
        }
        "tally" => keep(Tally::read(&answer("1d6"), text.as_bytes(), None).unwrap()),
        "next" => {
            let (mut circle, mut saved) = (SavedCircle::read(text.as_bytes()).unwrap(), Vec::new());
            circle.next(1, &[""; 0], None).unwrap();
            circle.write(&mut saved).unwrap();
            keep(saved);
        }
        "check_rolls" => {
            assert!(rolls::audit(text.as_bytes(), &AuditOptions::default()).unwrap().ok);
        }
        "check_calls" => {
            assert!(calls::verify(text.as_bytes(), Declaration::default(), 1).unwrap().ok);
        }
        "check_ledger" => assert!(evenhand_ledger::verify(text, None).unwrap().ok),
        "ask" => {
            let mut key = Key::from_stored(key).unwrap();
            let go_on = |_| std::ops::ControlFlow::Continue(());
            let mut ledger = Ledger::read_with(text, Some(&key), go_on).unwrap();
            ledger.ask("Ana", [Request::Roll("1d20+5".into())], None).unwrap();
            key.sign(&mut ledger, |_| Ok::<_, Error>(())).unwrap();
            keep(ledger);
        }
        _ => panic!("there is no job {job}"),
    }
}

fn keep<T>(result: T) {
    black_box(result);
}

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

fn game(text: &str) -> Game {
    Book::from_markdown(text, None).unwrap().first().game().unwrap()
}

fn list(text: &str) -> List {
    read_list(text.as_bytes(), &Default::default()).unwrap()
}

fn answer(text: &str) -> Answer {
    Answer::work_out(&dice(text), &mut Budget::default()).unwrap()
}
