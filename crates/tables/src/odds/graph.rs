//! Every state that a play can reach by go-tos, and where each leads.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use evenhand_dice::{BigUint, Dice, Worked};

use super::share::{Meter, Share};
use super::throws::{FORMULA_STEPS, Throws};
use crate::error::{Cause, Error, Result};
use crate::game::{Game, State};
use crate::scope::{Scope, described};
use crate::table::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    State(usize),
    Outcome(usize),
}

/// Where one state leads. Each target's chance is its count out of `all`.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub targets: Vec<(Target, BigUint)>,
    pub all: BigUint,
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// A play starts at the first. The rest come in the order in which they were found.
    pub nodes: Vec<Node>,
    pub outcomes: usize,
}

/// Where an outcome is listed: by the table's turn, the row, and the numbers that were filled in.
/// Tables take their turns in the order in which they are first reached.
type Rank = (usize, usize, Vec<i64>);
type Ranked = (String, Rank);

#[derive(Default)]
struct Explorer<'a> {
    states: Vec<State<'a>>,
    state_places: HashMap<State<'a>, usize>,
    outcomes: Vec<Ranked>,
    outcome_places: HashMap<String, usize>,
    /// Where the state that is being explored leads.
    targets: BTreeMap<Target, Share>,
}

impl Graph {
    /// The graph, with what each of its states and outcomes is.
    pub fn of<'a>(
        game: &'a Game,
        meter: &mut Meter<'_, '_>,
    ) -> Result<(Self, Vec<State<'a>>, Vec<Ranked>)> {
        let mut explorer = Explorer::default();
        explorer.state(game.start(), meter)?;
        let (mut nodes, mut tables, mut turns) = (Vec::new(), HashMap::new(), HashMap::new());
        while let Some(state) = explorer.states.get(nodes.len()).cloned() {
            let (visit, next_turn) = (game.visit(&state)?, turns.len());
            let turn = *turns.entry(state.table).or_insert(next_turn);
            let throws = match tables.entry((state.table, state.is_overruled)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(Throws::new(visit, meter)?),
            };
            let (mut results, ways) = throws.in_state(&state.carried, meter)?;
            for way in &*ways {
                throws.put(way, &mut results);
                let scope = Scope { visit, carried: &state.carried, results: &results };
                explorer.take_row(scope, turn, &way.share, meter)?;
            }
            let (targets, shares): (Vec<_>, _) =
                std::mem::take(&mut explorer.targets).into_iter().unzip();
            let (counts, all) = Share::over_one_denominator(shares, meter)?;
            meter.hold(targets.len() as u64 * (64 + all.bits() / 8))?;
            nodes.push(Node { targets: targets.into_iter().zip(counts).collect(), all });
        }
        Ok((Self { nodes, outcomes: explorer.outcomes.len() }, explorer.states, explorer.outcomes))
    }
}

impl Game {
    pub(super) fn never_ends(&self, state: &State<'_>) -> Error {
        let table = &self.book.0.tables[state.table];
        Cause::NeverEnds(described(&state.carried)).on_line(table.line).in_table(&table.name)
    }
}

impl<'a> Explorer<'a> {
    /// Sends a share of the plays wherever the row that holds in this scope leads.
    fn take_row(
        &mut self,
        scope: Scope<'a, '_>,
        turn: usize,
        share: &Share,
        meter: &mut Meter<'_, '_>,
    ) -> Result<()> {
        let (body, row) = (scope.visit.body, scope.row()?);
        let (entry, keys) = (&body.entries[row], &body.rules.keys);
        meter.charge(FORMULA_STEPS * body.work_of_row(row))?;
        let (line, mut text, mut numbers) = (keys.lines[row], String::new(), Vec::new());
        for piece in entry {
            match piece {
                Piece::Reference(go_to, _) if entry.len() == 1 => {
                    let target = self.state(scope.follow(go_to, line)?, meter)?;
                    return self.send(target, share.clone(), meter);
                }
                Piece::Text(written) | Piece::Reference(_, written) => text += written,
                Piece::Formula(formula, written) => match scope.work_out(formula, line)? {
                    Worked::Value(value) => {
                        text += &value.total().to_string();
                        numbers.push(value.total());
                    }
                    Worked::Dice(dice) if entry.len() == 1 && is_total_or_one_word(&dice) => {
                        return self.take_roll(&dice, (turn, row), share, meter);
                    }
                    Worked::Dice(_) => text += written,
                },
            }
        }
        let target = self.outcome(text, (turn, row, numbers), meter)?;
        self.send(target, share.clone(), meter)
    }

    /// Each total of a roll is an outcome, and so is each side of one die of words.
    fn take_roll(
        &mut self,
        dice: &Dice,
        (turn, row): (usize, usize),
        share: &Share,
        meter: &mut Meter<'_, '_>,
    ) -> Result<()> {
        let results: Vec<(String, i64, BigUint)> =
            match dice.kinds()[0].custom_sides().filter(|_| dice.is_words_only()) {
                Some(sides) => (0..)
                    .zip(sides)
                    .map(|(place, side)| (side.text().into(), place, side.copies().into()))
                    .collect(),
                None => dice
                    .odds_within(meter.budget)?
                    .counts()
                    .map(|(total, count)| (total.to_string(), total, count))
                    .collect(),
            };
        let all = results.iter().map(|(.., count)| count).sum();
        for (text, rank, count) in results.into_iter().filter(|(.., count)| *count != BigUint::ZERO)
        {
            let target = self.outcome(text, (turn, row, vec![rank]), meter)?;
            self.send(target, share.times(&count, &all, meter)?, meter)?;
        }
        Ok(())
    }

    fn send(&mut self, target: Target, share: Share, meter: &mut Meter<'_, '_>) -> Result<()> {
        self.targets.entry(target).or_insert_with(Share::none).add(share, meter)
    }

    fn state(&mut self, state: State<'a>, meter: &mut Meter<'_, '_>) -> Result<Target> {
        meter.charge(100 * state.carried.len() as u64)?;
        if let Some(&place) = self.state_places.get(&state) {
            return Ok(Target::State(place));
        }
        meter.hold(500 + 48 * state.carried.len() as u64)?;
        self.state_places.insert(state.clone(), self.states.len());
        self.states.push(state);
        Ok(Target::State(self.states.len() - 1))
    }

    /// Equal texts are one outcome, which is listed where it first stands.
    fn outcome(&mut self, text: String, rank: Rank, meter: &mut Meter<'_, '_>) -> Result<Target> {
        meter.charge(400 + text.len() as u64)?;
        if let Some(&place) = self.outcome_places.get(&text) {
            let first = &mut self.outcomes[place].1;
            *first = rank.min(std::mem::take(first));
            return Ok(Target::Outcome(place));
        }
        meter.hold(400 + 2 * text.len() as u64)?;
        self.outcome_places.insert(text.clone(), self.outcomes.len());
        self.outcomes.push((text, rank));
        Ok(Target::Outcome(self.outcomes.len() - 1))
    }
}

/// Whether each result of a roll can be an outcome. A roll of several words stays as it is written.
fn is_total_or_one_word(dice: &Dice) -> bool {
    let is_one_word = dice.is_words_only() && matches!(dice.kinds(), [kind] if kind.count() == 1);
    is_one_word || dice.word_kinds().is_none()
}
