//! Who is in a raffle, and with what chance.

use std::fmt;

use evenhand_caller::Raffle;
use evenhand_dice::printable;
use serde::Serialize;

use crate::wording::counted;

/// Somebody in a raffle. It displays as one line that is safe to print, such as
/// `Cy: 5 tickets, 62.5%`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entrant {
    /// The name, as it stands in the ask.
    pub name: String,
    /// How many tickets they hold.
    pub tickets: u64,
    /// Their chance of the first prize, from 0 to 1: their share of all the tickets.
    pub chance: f64,
    /// The same chance for a person to read, such as `62.5%`.
    pub percentage: String,
}

// The chance is never NaN, since a raffle has at least one ticket.
impl Eq for Entrant {}

impl Entrant {
    /// Everyone in a raffle, in the list's order.
    pub fn all_of(raffle: &Raffle<'_, String>) -> Vec<Self> {
        let entrant = |(name, tickets): (&String, u64)| {
            let chance = tickets as f64 / raffle.total() as f64;
            Self { name: name.clone(), tickets, chance, percentage: percentage(chance) }
        };
        raffle.entrants().map(entrant).collect()
    }
}

/// It shows three digits of the distance from 0% or 100%, so that no chance is rounded to either.
fn percentage(chance: f64) -> String {
    let percent = chance * 100.0;
    let distance = percent.min(100.0 - percent);
    let decimals = (1..12).find(|&it| distance * 10_f64.powi(it) >= 100.0).unwrap_or(1);
    let digits = format!("{percent:.0$}", decimals as usize);
    format!("{}%", digits.trim_end_matches('0').trim_end_matches('.'))
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tickets = counted(self.tickets, "ticket");
        write!(f, "{}: {tickets}, {}", printable(&self.name), self.percentage)
    }
}
