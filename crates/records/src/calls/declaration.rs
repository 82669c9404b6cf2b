//! What is known of a game apart from its log.

use std::io::Read;

use evenhand_caller::{Format, Session};

use super::document::Document;
use super::session::{check_playable, check_size, session_bytes};
use super::{ErrorKind, Name, Result, SavedCircle};
use crate::text::decoded;

/// What was declared of a session, which may be only a part of it.
///
/// ```
/// use evenhand_records::calls::{Declaration, Players};
///
/// let typed = r#"{"version": 1, "format": "CALL", "seed": 7.0, "players": ["A", "B", "C"]}"#;
/// let players = Some(Players::read(typed.as_bytes())?);
/// assert_eq!(Declaration { players, ..Declaration::default() }.into_session()?.seed(), 7);
/// # Ok::<(), evenhand_records::calls::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Declaration {
    /// Who plays.
    pub players: Option<Players>,
    /// The seed. It replaces that of a session, as the two fields below replace theirs.
    pub seed: Option<u32>,
    /// Who calls.
    pub format: Option<Format>,
    /// The override of the length of a relay turn.
    pub calls_per_caller: Option<u64>,
}

/// Who plays, and whatever else came in the same file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Players {
    /// One roster for the whole game.
    Roster(Vec<String>),
    /// A whole session.
    Session(Session<Name>),
    /// A saved circle: its session, and the calls that it passed over.
    Circle(SavedCircle),
}

impl Players {
    /// Reads a session file, a JSON log or a saved circle.
    ///
    /// # Errors
    ///
    /// The file is none of those, is past a limit, or holds a session that cannot be played.
    pub fn read(mut source: impl Read) -> Result<Self> {
        let players = Document::read_players(&mut decoded(&mut source as &mut dyn Read))?;
        if let Self::Session(session) = &players {
            check_playable(session)?;
        }
        Ok(players)
    }
}

impl Declaration {
    /// Whether there is a seed, alone or in a session.
    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
            || matches!(self.players, Some(Players::Session(_) | Players::Circle(_)))
    }

    /// Puts the session together.
    ///
    /// # Errors
    ///
    /// The players or the seed are missing, the roster is below its format's floor, a name is empty
    /// or too long, the override is refused, or the session is too large for a log.
    pub fn into_session(self) -> Result<Session<Name>> {
        let mut session = match self.players.ok_or(ErrorKind::NoPlayers)? {
            Players::Roster(names) => {
                let seed = self.seed.ok_or(ErrorKind::NoSeed)?;
                Session::new(shared(names), self.format.unwrap_or_default(), seed)?
            }
            Players::Session(session) => session,
            Players::Circle(circle) => circle.into_parts().0,
        };
        if let Some(seed) = self.seed {
            session = session.with_seed(seed);
        }
        if let Some(format) = self.format {
            session = session.with_format(format);
        }
        if let Some(calls) = self.calls_per_caller {
            session = session.with_calls_per_caller(calls).map_err(ErrorKind::Override)?;
        }
        check_playable(&session)?;
        check_size(session_bytes(&session))?;
        Ok(session)
    }
}

pub(super) fn shared(names: Vec<String>) -> Vec<Name> {
    names.into_iter().map(Name::from).collect()
}
