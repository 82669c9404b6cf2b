//! A session as a plain record, and as JSON.

use evenhand_api::{Error, ErrorKind};
use evenhand_caller::Format as CallFormat;
use serde_json::json;

/// A session that has passed the caller's checks.
type Checked = evenhand_caller::Session<String>;

/// Everything that decides a game's calls.
#[derive(Debug, uniffi::Record)]
pub struct Session {
    /// The ids of those who start. Their order matters, and none may be there twice.
    players: Vec<String>,
    /// Who calls.
    format: CallFormat,
    /// Any 32 bits, read as unsigned or as signed: 4294967295 and −1 are the same seed.
    seed: i64,
    /// In a relay, how many calls each caller makes, if not one for each other player.
    #[uniffi(default = None)]
    calls_per_caller: Option<u64>,
    /// The roster changes, in order.
    #[uniffi(default)]
    changes: Vec<RosterChange>,
}

/// A new roster in the course of a session.
#[derive(Debug, uniffi::Record)]
pub struct RosterChange {
    /// How many calls were made before the change.
    after: u64,
    /// The whole new roster, in order.
    players: Vec<String>,
}

/// Who calls. The same seed and roster give different calls in different formats.
#[uniffi::remote(Enum)]
pub enum CallFormat {
    /// The players take turns to call, and the caller does not receive. It needs four players.
    Relay,
    /// The device calls, and everyone receives. It needs three players.
    Call,
    /// Nobody calls.
    Free,
}

/// Reads the JSON of a session, as `Session.toJson` and `evenhand call --session` have it.
#[uniffi::export]
pub fn read_session(json: &str) -> Result<Session, Error> {
    // Kotlin's `readText` leaves a file's byte order mark in the string.
    let json = json.trim_start_matches('\u{feff}');
    Ok(Session::of(&serde_json::from_str(json).map_err(refusal)?))
}

#[uniffi::export]
impl Session {
    /// The session as JSON, which `readSession` and every other part of evenhand read.
    pub fn to_json(&self) -> Result<String, Error> {
        serde_json::to_string(&self.checked()?).map_err(refusal)
    }
}

impl Session {
    pub fn of(session: &Checked) -> Self {
        let changes = session.changes().iter();
        let changes = changes
            .map(|change| RosterChange { after: change.after(), players: change.players().into() });
        Self {
            players: session.players().into(),
            format: session.format(),
            seed: session.seed().into(),
            calls_per_caller: session.calls_per_caller(),
            changes: changes.collect(),
        }
    }

    /// Goes through the stored form, so that a record is held to the same rules as a file.
    pub fn checked(&self) -> Result<Checked, Error> {
        let changes = self.changes.iter();
        let changes =
            changes.map(|change| json!({"after": change.after, "players": change.players}));
        let stored = json!({
            "version": 1,
            "format": self.format,
            "seed": self.seed,
            "players": self.players,
            "callsPerCaller": self.calls_per_caller,
            "changes": changes.collect::<Vec<_>>(),
        });
        serde_json::from_value(stored).map_err(refusal)
    }
}

fn refusal(error: serde_json::Error) -> Error {
    ErrorKind::Circle.because(format_args!("this session cannot be used: {error}"))
}
