//! Winners and teams from a list, drawn at once or asked for in a ledger.

use evenhand_caller::{Raffle, Teams};
use evenhand_ledger::Request;
use evenhand_prng::rand_core::Rng;
use evenhand_records::calls::roster_of;
use serde::{Deserialize, Serialize};

use crate::{ErrorKind, Result};

/// What is to be drawn from a list. Give at most one of `take`, `prizes`, `teams` and `size`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Drawing {
    /// The tickets of each name, if not one each. They play no part in teams.
    pub tickets: Option<Vec<u64>>,
    /// How many winners there are. 1 if nothing else is asked for.
    pub take: Option<u64>,
    /// The prizes, in the order drawn. Nobody wins two.
    pub prizes: Option<Vec<String>>,
    /// How many teams to make.
    pub teams: Option<u64>,
    /// Makes the fewest teams of at most this size.
    pub size: Option<u64>,
}

/// What was drawn from a list: either winners or teams.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DrawnNames {
    /// In the order drawn, which is that of the prizes.
    pub winners: Vec<String>,
    /// Their sizes differ by at most one.
    pub teams: Vec<Vec<String>>,
}

/// The one thing that a [`Drawing`] asks for.
enum Aim {
    Winners(u64),
    Prizes(Vec<String>),
    Teams(Teams),
}

impl Drawing {
    /// Draws from these names. With a ledger draw's seed, it gives that draw's result. If it
    /// refuses, nothing has been taken from `rng`.
    ///
    /// ```
    /// use evenhand_api::Drawing;
    /// use evenhand_prng::Sfc32;
    ///
    /// let names = ["Cy", "Di", "Ed"].map(String::from);
    /// let drawing = Drawing { tickets: Some(vec![5, 1, 2]), take: Some(2), ..Drawing::default() };
    /// assert_eq!(drawing.draw(&names, &mut Sfc32::from_text("fair"))?.winners, ["Cy", "Ed"]);
    /// # Ok::<(), evenhand_api::Error>(())
    /// ```
    pub fn draw<R: Rng + ?Sized>(self, names: &[String], rng: &mut R) -> Result<DrawnNames> {
        self.draw_from_list(&checked(names)?, rng)
    }

    /// As [`draw`](Self::draw), for names that were read as a list, and so are known to differ.
    pub fn draw_from_list<R: Rng + ?Sized>(
        self,
        names: &[String],
        rng: &mut R,
    ) -> Result<DrawnNames> {
        let (tickets, aim) = self.into_parts()?;
        let owned = |drawn: Vec<&String>| drawn.into_iter().cloned().collect();
        let take = match aim {
            Aim::Winners(take) => take,
            Aim::Prizes(prizes) => prizes.len() as u64,
            Aim::Teams(teams) => {
                let teams = teams.draw(names, rng)?.into_iter().map(owned).collect();
                return Ok(DrawnNames { teams, winners: Vec::new() });
            }
        };
        let winners = Raffle::new(names, tickets.as_deref())?.winners(take, rng)?;
        Ok(DrawnNames { winners: owned(winners), teams: Vec::new() })
    }

    /// The same draw as a ledger's request. With no tickets, prizes or teams, that is a lot.
    pub fn request(self, names: &[String]) -> Result<Request> {
        self.request_from_list(checked(names)?)
    }

    /// As [`request`](Self::request), for names that were read as a list.
    pub fn request_from_list(self, names: Vec<String>) -> Result<Request> {
        let (tickets, aim) = self.into_parts()?;
        Ok(match aim {
            Aim::Winners(take) => Request::winners(names, tickets, take)?,
            Aim::Prizes(prizes) => Request::prizes(names, tickets, prizes),
            Aim::Teams(teams) => Request::teams(names, teams)?,
        })
    }

    fn into_parts(self) -> Result<(Option<Vec<u64>>, Aim)> {
        let aim = match (self.take, self.prizes, self.teams, self.size) {
            (take, None, None, None) => Aim::Winners(take.unwrap_or(1)),
            (None, Some(prizes), None, None) => Aim::Prizes(prizes),
            (None, None, Some(teams), None) => Aim::Teams(Teams::Count(teams)),
            (None, None, None, Some(size)) => Aim::Teams(Teams::Size(size)),
            _ => {
                let reason = "give only one of `take`, `prizes`, `teams` and `size`";
                return Err(ErrorKind::Argument.because(reason));
            }
        };
        Ok((self.tickets, aim))
    }
}

/// A name that stood twice would have two chances, and could win twice. Names that only look
/// alike pass, since a ledger may hold them, and a list has them once its reader is overruled.
fn checked(names: &[String]) -> Result<Vec<String>> {
    roster_of(names).map_err(|error| ErrorKind::Argument.because(error))
}
