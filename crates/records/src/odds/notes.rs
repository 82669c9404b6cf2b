//! What must be said beside a roll's figures, or they would mislead.

use evenhand_dice::{Dice, Expression, Form};

use super::columns::short_name;
use super::number::{percentage, ratio_of};

/// The cap on extra dice is mentioned where it is reached this often or more.
pub const NOTABLE_CAP: f64 = 0.001;

/// The notes on one roll's odds, each a sentence.
pub fn notes_on(dice: &Dice, chance_of_cap: f64) -> Vec<String> {
    let times = dice.times();
    let set = (times > 1).then(|| format!("These are the odds of one roll, not of all {times}."));
    set.into_iter().chain(note_on_cap(dice, chance_of_cap)).collect()
}

/// The notes of several rolls, each after the name of its roll.
pub fn named_notes<'a>(rolls: impl Iterator<Item = (&'a str, &'a [String])>) -> Vec<String> {
    let named = rolls.flat_map(|(name, notes)| {
        notes.iter().map(move |note| format!("{}: {note}", short_name(name)))
    });
    named.collect()
}

fn note_on_cap(dice: &Dice, chance: f64) -> Option<String> {
    let chance = Some(chance).filter(|&chance| chance >= NOTABLE_CAP)?;
    let mut parts = dice.bindings().map(|(_, value)| value).chain([dice.formula()]);
    let bound = if parts.any(varies_its_dice) { "up to " } else { "" };
    // No die explodes on every face, so the cap is never certain.
    let chance = percentage(&ratio_of(chance.min(1.0 - f64::EPSILON)));
    Some(format!(
        "A die reaches the cap of {} extra dice in {bound}{chance} of rolls. A game with no cap has \
         other odds.",
        Dice::MOST_EXTRA_DICE
    ))
}

/// Whether it has an `if` or a rolled count, and so does not always throw the same dice.
fn varies_its_dice(part: Expression) -> bool {
    match part.form() {
        Form::If { .. } | Form::RolledKind { .. } => true,
        Form::Unary(_, inner) | Form::Label(_, inner) | Form::Query(_, inner) => {
            varies_its_dice(inner)
        }
        Form::Binary(_, left, right) | Form::Beats(left, right) => {
            varies_its_dice(left) || varies_its_dice(right)
        }
        Form::CountBy { pool, .. } => varies_its_dice(pool),
        Form::Group { members, .. } => {
            members.into_iter().any(|(_, member)| varies_its_dice(member))
        }
        Form::List(_, parts) => parts.into_iter().any(varies_its_dice),
        _ => false,
    }
}
