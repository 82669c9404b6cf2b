//! drand's quicknet, the public beacon that the League of Entropy runs.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize, Serializer};

use crate::bls::Signature;
use crate::error::{ensure, error};
use crate::{Error, Hash, PublicKey, line};

pub(crate) const NAME: &str = "quicknet";

const KEY: &str = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c\
                   8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb\
                   5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";
const CHAIN: &str = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
const GENESIS: i64 = 1_692_803_367;
const PERIOD: u64 = 3;
const LAST_ROUND: u64 = (1 << 53) - 1;

/// The seconds that an ask is given to be published. Only with keepers may it be given fewer.
const NOTICE: i64 = 60;

pub(crate) fn key() -> PublicKey {
    KEY.parse().expect("the key is in hexadecimal")
}

/// A round of the beacon. Times are in seconds since 1970 began, in UTC.
///
/// It is serialised as `{round, due, url}`, where `due` is `null` after the year 9999.
///
/// ```
/// use evenhand_ledger::Round;
///
/// let round = Round::first_after(1_695_803_361)?;
/// assert_eq!(round.to_string(), "round 1000000, due 2023-09-27T08:29:24Z");
/// assert!(round.url().ends_with("/public/1000000"));
/// # Ok::<(), evenhand_ledger::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "RoundFields"))]
pub struct Round(u64);

impl Round {
    /// The round with this number.
    ///
    /// # Errors
    ///
    /// It is not from 1 to 2^53 − 1.
    pub fn new(number: u64) -> Result<Self, Error> {
        ensure!((1..=LAST_ROUND).contains(&number), Rule, "a round is from 1 to {LAST_ROUND}");
        Ok(Self(number))
    }

    /// The first round that is due after this time, and not at it.
    ///
    /// # Errors
    ///
    /// The time is after the last round.
    pub fn first_after(time: i64) -> Result<Self, Error> {
        Self::new(if time < GENESIS { 1 } else { time.abs_diff(GENESIS) / PERIOD + 2 })
    }

    /// Its number.
    pub fn number(self) -> u64 {
        self.0
    }

    /// When it is due.
    pub fn due(self) -> i64 {
        GENESIS + ((self.0 - 1) * PERIOD).cast_signed()
    }

    /// Where drand's main relay serves it, once it is due.
    pub fn url(self) -> String {
        format!("https://api.drand.sh/{CHAIN}/public/{}", self.0)
    }

    fn date(self) -> Option<Timestamp> {
        Timestamp::from_second(self.due()).ok()
    }

    /// What the beacon signs.
    pub(crate) fn message(self) -> Hash {
        Hash::of_bytes(&[&self.0.to_be_bytes()])
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.date() {
            Some(date) => write!(f, "round {}, due {date}", self.0),
            None => write!(f, "round {}, due after the year 9999", self.0),
        }
    }
}

/// A round of the beacon.
#[derive(Serialize)]
#[serde(rename = "Round")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct RoundFields {
    /// Its number.
    round: u64,
    /// When it is due, in ISO 8601. There is no such time after the year 9999.
    due: Option<String>,
    /// Where it is served, once it is due.
    url: String,
}

impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let due = self.date().map(|date| date.to_string());
        RoundFields { round: self.0, due, url: self.url() }.serialize(serializer)
    }
}

/// When an ask is made, and which round of the beacon it is to wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The present, in seconds since 1970 began, rounded up.
    pub now: i64,
    /// The round, such as the [first after](Round::first_after) some time. It may not be past. In a
    /// ledger that also has keepers it may be left out, and is then the first that is a minute away.
    pub round: Option<Round>,
}

impl Timing {
    /// The round of a new ask, in a ledger whose last ask has the `previous` one.
    pub(crate) fn choose(self, has_keepers: bool, previous: Option<Round>) -> Result<Round, Error> {
        let Some(round) = self.round else {
            ensure!(
                has_keepers,
                Time,
                "only the beacon signs, so the ask needs a time to be drawn"
            );
            let first = Round::first_after(self.now.saturating_add(NOTICE - 1))?;
            return Ok(previous.map_or(first, |previous| previous.max(first)));
        };
        let (notice, why) = (
            round.due().saturating_sub(self.now),
            "an ask must be published before its round is due",
        );
        ensure!(notice > 0, Time, "{round}, is past, and {why}");
        ensure!(
            has_keepers || notice >= NOTICE,
            Time,
            "{round}, is less than a minute away, and {why}"
        );
        Ok(round)
    }
}

/// A round as drand serves it. Its other fields follow from these.
#[derive(Deserialize)]
pub(crate) struct Served {
    pub round: u64,
    pub signature: Signature,
}

impl Served {
    pub fn read(text: &str) -> Result<Self, Error> {
        crate::refuse_secret(text)?;
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|fault| {
            error!(Malformed, "this is not a round as drand serves it: {}", line::cause(&fault))
        })
    }
}
