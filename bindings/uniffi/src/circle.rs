//! The calls of a game.

use std::sync::Mutex;

use evenhand_api::Error;
use evenhand_caller::Game;

use crate::calls::{Call, Calls};
use crate::session::Session;
use crate::types::Count;
use crate::{batch, locked};

/// Makes the calls of a session, and records roster changes in it. The session and the index are
/// all that another device needs to make the same calls.
#[derive(Debug, uniffi::Object)]
pub struct CallCircle(Mutex<Game<String>>);

#[uniffi::export]
impl CallCircle {
    /// The circle of a session, once `index` calls have been made.
    #[uniffi::constructor(default(index = 0))]
    pub fn new(session: Session, index: u64) -> Result<Self, Error> {
        let mut game = Game::new(session.checked()?);
        game.seek(index)?;
        Ok(Self(game.into()))
    }

    /// Makes the next call. There is none while the players are too few for the format.
    pub fn next_call(&self) -> Result<Option<Call>, Error> {
        Ok(locked(&self.0).next_call().map(|call| call.into_owned()))
    }

    /// Makes the next `count` calls, or fewer if the calls end. `count` is at most 100,000.
    pub fn next_calls(&self, count: Count) -> Result<Calls, Error> {
        batch::CALLS.admit(count as u64)?;
        Ok(Calls::next(&mut locked(&self.0), count))
    }

    /// Goes forwards or backwards to where `index` calls have been made.
    pub fn seek(&self, index: u64) -> Result<(), Error> {
        Ok(locked(&self.0).seek(index)?)
    }

    /// Changes the roster before the next call. The same players in the same order change nothing,
    /// so this is safe to call on every update from a lobby.
    ///
    /// With `force` even those count as a change, as in the contract's literal `setPlayers`. Use it
    /// only to keep in step with a client that does so.
    #[uniffi::method(default(force = false))]
    pub fn set_players(&self, players: Vec<String>, force: bool) -> Result<(), Error> {
        let mut game = locked(&self.0);
        Ok(if force {
            game.force_set_players(players)
        } else {
            game.set_players(players).map(drop)
        }?)
    }

    /// How many calls have been made.
    pub fn index(&self) -> u64 {
        locked(&self.0).index()
    }

    /// The roster as it stands, in order.
    pub fn players(&self) -> Result<Vec<String>, Error> {
        Ok(locked(&self.0).circle().players().into())
    }

    /// The session, with every roster change so far.
    pub fn session(&self) -> Result<Session, Error> {
        Ok(Session::of(locked(&self.0).session()))
    }
}
