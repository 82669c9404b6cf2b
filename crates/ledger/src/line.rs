//! One line of a ledger, from and to JSON (`docs/ledger.md`, The file).

use std::fmt::{self, Write};

use evenhand_caller::Format;
use evenhand_dice::printable;
use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::bls::Signature;
use crate::error::{ensure, error};
use crate::wording::clipped;
use crate::{Ask, Error, Keeper, Opening, Request, Round, ask, beacon, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Opening(Opening),
    Ask(Ask),
    Share { ask: u64, signer: Signer, signature: Signature },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signer {
    Keeper(String),
    Beacon(Round),
}

/// The lines of a text with their numbers. LF, CR LF and CR each end one.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Declares every field that any line may have.
macro_rules! fields {
    ($($name:ident: $type:ty),*) => {
        pub const FIELD_NAMES: &[&str] = &[$(stringify!($name)),*];

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Fields {
            $(#[serde(default, deserialize_with = "not_null")] $name: Option<$type>),*
        }

        impl Fields {
            fn first_left_over(&self) -> Option<&'static str> {
                [$(self.$name.is_some()),*].iter().position(|&is| is).map(|at| FIELD_NAMES[at])
            }
        }
    };
}

fields!(
    ledger: u64, title: String, keepers: Vec<KeeperObject>, beacon: String,
    ask: u64, by: String, round: u64, roll: String, lot: List<String>, take: u64,
    raffle: List<String>, tickets: List<u64>, prizes: List<String>,
    circle: List<String>, format: String,
    share: u64, keeper: String, signature: Signature
);

fn not_null<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

/// serde would also read a keeper from an array of two texts.
struct KeeperObject(Keeper);

impl<'de> Deserialize<'de> for KeeperObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Object;
        impl<'de> Visitor<'de> for Object {
            type Value = Keeper;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object with a name and a key")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Keeper, A::Error> {
                Keeper::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(Object).map(Self)
    }
}

/// A list, cut off just past the limit of names. That is enough to have it refused, and the rest
/// could take many times the memory of its text.
struct List<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.push(item);
            if self.0.len() > limits::NAMES {
                return IgnoredAny.visit_seq(items).map(|_| self);
            }
        }
        Ok(self)
    }
}

/// serde's message in a reader's words, without its place and its list of every known field.
pub fn cause(fault: &serde_json::Error) -> String {
    let message = fault.to_string();
    let ends = [", expected one of", " at line "].iter().filter_map(|end| message.rfind(end));
    let message = message[..ends.min().unwrap_or(message.len())].replace("u64", "a whole number");
    format!(
        "{}{}",
        if fault.is_data() { "" } else { "the JSON is broken: " },
        clipped(&message, 200)
    )
}

fn required<T>(field: &mut Option<T>, name: &str) -> Result<T, Error> {
    field.take().ok_or_else(|| error!(Malformed, "the field `{name}` is missing"))
}

impl Line {
    /// Reads a line, or gives `None` for a blank one.
    pub fn read(text: &str) -> Result<Option<Self>, Error> {
        let json = text.trim_start_matches(['\u{feff}', ' ', '\t']);
        if json.is_empty() {
            return Ok(None);
        }
        ensure!(
            json.starts_with('{'),
            Malformed,
            "a ledger's line is a JSON object, and this is not"
        );
        let mut fields: Fields =
            serde_json::from_str(json).map_err(|fault| error!(Malformed, "{}", cause(&fault)))?;
        let (line, sort) = if let Some(version) = fields.ledger.take() {
            (Self::Opening(fields.opening(version)?), "an opening")
        } else if let Some(number) = fields.ask.take() {
            (Self::Ask(fields.ask(number)?), "this ask")
        } else if let Some(ask) = fields.share.take() {
            (fields.share(ask)?, "this share")
        } else {
            return Err(error!(Malformed, "the line has none of `ledger`, `ask` and `share`"));
        };
        match fields.first_left_over() {
            Some(name) => Err(error!(Malformed, "the field `{name}` has no place in {sort}")),
            None => Ok(Some(line)),
        }
    }

    /// The number of the ask that the line is or signs, or 0 for the opening.
    pub fn ask_number(&self) -> u64 {
        match self {
            Self::Opening(_) => 0,
            Self::Ask(Ask { number, .. }) | Self::Share { ask: number, .. } => *number,
        }
    }
}

impl Fields {
    fn opening(&mut self, version: u64) -> Result<Opening, Error> {
        ensure!(version == 1, Rule, "this is version {version}, and only 1 can be read");
        let beacon = self.beacon.take();
        let is_known = beacon.as_ref().is_none_or(|name| name == beacon::NAME);
        ensure!(is_known, Rule, "the only beacon is {}", beacon::NAME);
        let keepers = required(&mut self.keepers, "keepers")?;
        Ok(Opening {
            title: required(&mut self.title, "title")?,
            keepers: keepers.into_iter().map(|KeeperObject(keeper)| keeper).collect(),
            beacon: beacon.is_some(),
        })
    }

    fn ask(&mut self, number: u64) -> Result<Ask, Error> {
        let request = if let Some(text) = self.roll.take() {
            Request::Roll(text)
        } else if let Some(List(names)) = self.lot.take() {
            Request::Lot { names, take: required(&mut self.take, "take")? }
        } else if let Some(List(names)) = self.raffle.take() {
            let List(tickets) = required(&mut self.tickets, "tickets")?;
            let List(prizes) = required(&mut self.prizes, "prizes")?;
            Request::Raffle { names, tickets, prizes }
        } else if let Some(List(players)) = self.circle.take() {
            let format = match required(&mut self.format, "format")?.as_str() {
                "relay" => Format::Relay,
                "call" => Format::Call,
                _ => return Err(ask::unknown_format()),
            };
            Request::Circle { players, format }
        } else {
            return Err(error!(
                Malformed,
                "the ask has none of `roll`, `lot`, `raffle` and `circle`"
            ));
        };
        let round = self.round.take().map(Round::new).transpose()?;
        Ok(Ask { number, by: required(&mut self.by, "by")?, round, request })
    }

    fn share(&mut self, ask: u64) -> Result<Line, Error> {
        let signer = match self.round.take_if(|_| self.keeper.is_none()) {
            Some(round) => Signer::Beacon(Round::new(round)?),
            None => Signer::Keeper(required(&mut self.keeper, "keeper")?),
        };
        Ok(Line::Share { ask, signer, signature: required(&mut self.signature, "signature")? })
    }
}

/// There is a space after each separator, so that a mail program wraps the line there.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[String]| {
            names.iter().map(|name| Text(name).to_string()).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::Opening(Opening { title, keepers, beacon }) => {
                let keepers = keepers
                    .iter()
                    .map(|it| format!(r#"{{"name": {}, "key": "{}"}}"#, Text(&it.name), it.key));
                let keepers = keepers.collect::<Vec<_>>().join(", ");
                write!(f, r#"{{"ledger": 1, "title": {}, "keepers": [{keepers}]"#, Text(title))?;
                if *beacon {
                    write!(f, r#", "beacon": "{}""#, beacon::NAME)?;
                }
            }
            Self::Ask(Ask { number, by, round, request }) => {
                write!(f, r#"{{"ask": {number}, "by": {}, "#, Text(by))?;
                if let Some(round) = round {
                    write!(f, r#""round": {}, "#, round.number())?;
                }
                match request {
                    Request::Roll(text) => write!(f, r#""roll": {}"#, Text(text))?,
                    Request::Lot { names, take } => {
                        write!(f, r#""lot": [{}], "take": {take}"#, list(names))?;
                    }
                    Request::Raffle { names, tickets, prizes } => {
                        let tickets: Vec<_> = tickets.iter().map(u64::to_string).collect();
                        write!(f, r#""raffle": [{}], "#, list(names))?;
                        write!(f, r#""tickets": [{}], "#, tickets.join(", "))?;
                        write!(f, r#""prizes": [{}]"#, list(prizes))?;
                    }
                    Request::Circle { players, format } => {
                        write!(f, r#""circle": [{}], "format": "{format}""#, list(players))?;
                    }
                }
            }
            Self::Share { ask, signer, signature } => {
                let signer = match signer {
                    Signer::Keeper(name) => format!(r#""keeper": {}"#, Text(name)),
                    Signer::Beacon(round) => format!(r#""round": {}"#, round.number()),
                };
                write!(f, r#"{{"share": {ask}, {signer}, "signature": "{signature}""#)?;
            }
        }
        f.write_char('}')
    }
}

/// A JSON string that survives being posted. Beyond what JSON asks for, it escapes what a terminal
/// would obey, the backtick that would end a block of code, and whatever a forum swaps for
/// plain quotes and spaces or the other way round.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_obeyed = |c: char| printable(c.encode_utf8(&mut [0; 4])).starts_with('\\');
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                _ if matches!(c, '`' | '\u{a0}' | '‘'..='‟' | '″') || is_obeyed(c) => {
                    write!(f, "\\u{:04x}", u32::from(c))?;
                }
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}
