//! Rolls and the answers to chat messages, as plain data.

use std::ops::Range;

use evenhand_dice::Roll;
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
    /// Each roll, set or play that the message asks for.
    pub parts: Vec<ReplyPart>,
}

/// One roll, set or play of a message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReplyPart {
    /// Where it stands in the message.
    pub span: Span,
    /// Its rolls, in the order thrown.
    pub rolls: Vec<PlainRoll>,
    /// If it names a table, what the play came to, as the book's own text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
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
    /// A reply as plain data. The Markdown keeps within `max_length`.
    pub fn of(reply: &evenhand_dice::Reply, indexes: Indexes, max_length: usize) -> Self {
        let message = reply.message();
        let part = |bytes: &Range<usize>, rolls: &[Roll], result| {
            let Range { start, end } = indexes.span(message.text(), bytes.clone());
            let rolls = rolls.iter().map(PlainRoll::from).collect();
            ReplyPart { span: Span { start, end }, rolls, result }
        };
        let sets = message.spans().iter().zip(reply.sets());
        let plays = message.blanks().iter().zip(reply.inserts());
        let mut parts = Vec::from_iter(sets.map(|(bytes, set)| part(bytes, set.rolls(), None)));
        parts.extend(plays.map(|(bytes, play)| part(bytes, &play.rolls, Some(play.text.clone()))));
        parts.sort_by_key(|part| part.span.start);
        Self { text: reply.to_string(), markdown: reply.markdown(max_length), parts }
    }
}
