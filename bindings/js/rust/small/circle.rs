//! Calls, and circles that are kept between them.

use std::cmp::Ordering;
use std::rc::Rc;

use evenhand_api::{ErrorKind, Result, check_batch, game_before};
use evenhand_caller::Game;
use serde::{Deserialize, Deserializer};
use wasm_bindgen::prelude::*;

use crate::{Refused, Slots, Stretch, argument, optional_argument};

/// JavaScript's `Number.MAX_SAFE_INTEGER`.
const LAST_INDEX: u64 = (1 << 53) - 1;

#[wasm_bindgen(raw_module = "../small/circle.js")]
extern "C" {
    #[wasm_bindgen(js_name = pushCall)]
    fn push_call(
        calls: &JsValue,
        index: f64,
        caller: &JsValue,
        receiver: &JsValue,
        round_start: bool,
    );
}

/// A player, with the JavaScript string that each of their calls shares.
#[derive(Clone)]
struct Player(Rc<(String, JsValue)>);

impl Player {
    fn name(&self) -> &JsValue {
        &self.0.1
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let name = JsValue::from_str(&text);
        Ok(Self(Rc::new((text, name))))
    }
}

impl Ord for Player {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.0.cmp(&other.0.0)
    }
}

impl PartialOrd for Player {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Player {}

thread_local! {
    static GAMES: Slots<Game<Player>> = const { Slots::new() };
}

fn with_game<T>(slot: usize, work: impl FnOnce(&mut Game<Player>) -> T) -> T {
    GAMES.with(|slots| slots.with(slot, work))
}

fn push_calls(game: &mut Game<Player>, count: u64, calls: &JsValue) -> Result<()> {
    let count = check_batch(count)?;
    if game.index() + count as u64 > LAST_INDEX {
        let reason = format_args!("JavaScript cannot number calls past {LAST_INDEX}");
        return Err(ErrorKind::Argument.because(reason));
    }
    let nobody = JsValue::NULL;
    for _ in 0..count {
        let Some(call) = game.next_call() else { break };
        let (caller, receiver) = (call.caller().map_or(&nobody, Player::name), call.receiver());
        push_call(calls, call.index() as f64, caller, receiver.name(), call.round_start());
    }
    Ok(())
}

#[wasm_bindgen]
pub fn calls(session: JsValue, options: JsValue, calls: &JsValue) -> Result<(), Refused> {
    let stretch: Stretch = argument("options", options)?;
    let mut game = game_before(argument("session", session)?, stretch.first())?;
    Ok(push_calls(&mut game, stretch.count, calls)?)
}

/// Builds a circle in a slot, where `index` calls have been made.
#[wasm_bindgen(js_name = openCircle)]
pub fn open_circle(slot: usize, session: JsValue, index: JsValue) -> Result<(), Refused> {
    let game = game_before(argument("session", session)?, argument::<u64>("index", index)? + 1)?;
    GAMES.with(|slots| slots.put(slot, game));
    Ok(())
}

#[wasm_bindgen(js_name = takeCalls)]
pub fn take_calls(slot: usize, count: JsValue, calls: &JsValue) -> Result<(), Refused> {
    let count = argument("count", count)?;
    Ok(with_game(slot, |game| push_calls(game, count, calls))?)
}

#[wasm_bindgen(js_name = seekCircle)]
pub fn seek_circle(slot: usize, index: JsValue) -> Result<(), Refused> {
    let index = argument("index", index)?;
    Ok(with_game(slot, |game| game.seek(index))?)
}

/// Changes the roster, and tells whether a change was recorded.
#[wasm_bindgen(js_name = setPlayers)]
pub fn set_players(slot: usize, players: JsValue, options: JsValue) -> Result<bool, Refused> {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Options {
        force: bool,
    }
    let Options { force } = optional_argument("options", options)?;
    let players = argument("players", players)?;
    let change = |game: &mut Game<_>| match force {
        true => game.force_set_players(players).map(|()| true),
        false => game.set_players(players),
    };
    Ok(with_game(slot, change)?)
}

#[wasm_bindgen(js_name = circlePlayers)]
pub fn circle_players(slot: usize) -> Vec<JsValue> {
    with_game(slot, |game| game.circle().players().iter().map(Player::name).cloned().collect())
}
