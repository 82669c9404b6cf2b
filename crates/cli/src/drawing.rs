//! The options that say what to draw from a list, which `draw` and `ledger ask` share.

use clap::ArgGroup;
use evenhand_api::Drawing;

use crate::terminal;

#[derive(Debug, clap::Args)]
#[command(group(ArgGroup::new("sort")))]
pub struct DrawingArgs {
    /// Draw this many winners among the names; nobody wins twice
    #[arg(long, value_name = "N", group = "sort", allow_negative_numbers = true)]
    take: Option<u64>,
    /// Draw a winner for this prize; repeat it for each prize, in the order to be drawn
    #[arg(long = "prize", value_name = "TEXT", group = "sort")]
    pub prizes: Vec<String>,
    /// Deal everyone to this many teams of even size
    #[arg(long, value_name = "N", group = "sort", allow_negative_numbers = true)]
    teams: Option<u64>,
    /// Deal everyone to the fewest teams of at most this size
    #[arg(long, value_name = "N", group = "sort", allow_negative_numbers = true)]
    size: Option<u64>,
}

impl DrawingArgs {
    /// What is to be drawn from a list with these tickets.
    pub fn with(&self, tickets: Option<Vec<u64>>) -> Drawing {
        let Self { take, teams, size, .. } = *self;
        if tickets.is_some() && teams.or(size).is_some() {
            terminal::note("tickets give no extra chance in teams");
        }
        let prizes = (!self.prizes.is_empty()).then(|| self.prizes.clone());
        Drawing { tickets, take, prizes, teams, size }
    }
}
