//! Rolls and the answers to chat messages, as plain data.

use evenhand_dice::rand_core::Rng;
use evenhand_dice::{Message, Roll};
use serde::Serialize;

use crate::Indexes;

/// One roll. Everything else about it follows from these fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Roll"))]
pub struct PlainRoll {
    /// What was thrown, with any values filled in.
    pub notation: String,
    /// The result.
    pub total: i64,
    /// Every face in the order thrown, rerolled and dropped ones too.
    pub faces: Vec<i32>,
    /// For a roll in which dice were held, whether each die was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<Vec<bool>>,
}

impl From<&Roll> for PlainRoll {
    fn from(roll: &Roll) -> Self {
        Self {
            notation: roll.dice().to_string(),
            total: roll.total(),
            faces: roll.faces().collect(),
            held: roll.held().map(Vec::from),
        }
    }
}

/// The answer to a chat message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reply {
    /// As plain text.
    pub text: String,
    /// As Markdown, in which what the user typed stays text.
    pub markdown: String,
    /// Each roll or set that the message asks for.
    pub parts: Vec<ReplyPart>,
}

/// One roll or set of a message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReplyPart {
    /// Where it stands in the message.
    pub span: Span,
    /// Its rolls, in the order thrown.
    pub rolls: Vec<PlainRoll>,
}

/// A stretch of a text, in the language's own indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Span {
    /// Where it starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
}

impl Reply {
    /// Throws the message that was read from `text`. The Markdown keeps within `max_length`.
    pub fn to<R: Rng + ?Sized>(
        message: &Message,
        text: &str,
        indexes: Indexes,
        max_length: usize,
        rng: &mut R,
    ) -> Self {
        let reply = message.roll(rng);
        let parts = reply.sets().iter().zip(message.spans()).map(|(set, bytes)| {
            let span = indexes.span(text, bytes.clone());
            let rolls = set.rolls().iter().map(PlainRoll::from).collect();
            ReplyPart { span: Span { start: span.start, end: span.end }, rolls }
        });
        let markdown = reply.markdown(max_length);
        Self { text: reply.to_string(), markdown, parts: parts.collect() }
    }
}
