//! What the text at a cursor is the start of.

use super::cursor::Cursor;
use crate::tree::{Binary, Unary};

#[derive(Clone, Copy)]
pub(super) enum Function {
    Unary(Unary),
    List(Binary),
    /// A function of exactly two values.
    Pair(Binary),
    If,
    Count,
    Highest,
    Lowest,
    Matches,
    Run,
    Beats,
}

const FUNCTIONS: [(&str, Function); 15] = [
    unary(Unary::Floor),
    unary(Unary::Ceil),
    unary(Unary::Round),
    unary(Unary::Abs),
    (Binary::Max.spelling(), Function::List(Binary::Max)),
    (Binary::Min.spelling(), Function::List(Binary::Min)),
    (Binary::Mod.spelling(), Function::Pair(Binary::Mod)),
    unary(Unary::Not),
    ("if", Function::If),
    ("count", Function::Count),
    ("highest", Function::Highest),
    ("lowest", Function::Lowest),
    ("matches", Function::Matches),
    ("run", Function::Run),
    ("beats", Function::Beats),
];

const fn unary(function: Unary) -> (&'static str, Function) {
    (function.spelling(), Function::Unary(function))
}

/// Takes the name of a function and its `(`.
pub(super) fn function(cursor: &mut Cursor) -> Option<Function> {
    cursor.attempt(|ahead| {
        let initial = ahead.symbol();
        let mut rows = FUNCTIONS.iter().filter(|(name, _)| name.as_bytes()[0] == initial);
        let &(_, function) = rows.find(|(name, _)| ahead.take(name))?;
        let is_korokoros = match function {
            Function::Unary(function) => function != Unary::Not,
            other => matches!(other, Function::List(_)),
        };
        ((is_korokoros || !ahead.is_strict()) && ahead.take("(")).then_some(function)
    })
}

/// Takes a `d` that comes before a die, with any spaces around it, and gives where it stood.
pub(super) fn take_d(cursor: &mut Cursor) -> Option<usize> {
    let d = cursor.past_spaces();
    *cursor = die_after(d)?;
    Some(d.at())
}

/// The start of a die, if this is a `d` before one.
pub(super) fn die_after(d: Cursor) -> Option<Cursor> {
    let b'd' = d.symbol() else { return None };
    let die = d.next().past_spaces();
    match die.symbol() {
        b'0'..=b'9' | b'%' | b'f' | b'[' => Some(die),
        b'(' | b'@' if !d.is_strict() => Some(die),
        _ => None,
    }
}

/// Whether an optional count, a `d` and the start of a die come next.
pub(super) fn opens_kind(mut cursor: Cursor) -> bool {
    cursor.number();
    take_d(&mut cursor).is_some()
}

/// Whether what comes next could be the start of an operand, rather than a word.
pub(super) fn opens_operand(cursor: Cursor) -> bool {
    let mut ahead = cursor.past_spaces();
    let mut word = ahead;
    let is_word = word.take("df") && word.symbol().is_ascii_lowercase();
    matches!(ahead.symbol(), b'0'..=b'9' | b'(' | b'{' | b'+' | b'-' | b'.')
        || (opens_kind(ahead) && !is_word)
        || opens_name(ahead)
        || function(&mut ahead).is_some()
}

/// Whether an `@` and a name stand right here.
pub(super) fn opens_name(cursor: Cursor) -> bool {
    cursor.symbol() == b'@' && !cursor.is_strict() && cursor.next().rest().starts_with(is_in_name)
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.')
}

/// Whether a text, with no `@`, is a name that can be given a value.
pub(crate) fn is_name(text: &str) -> bool {
    text.split('-').all(|piece| !piece.is_empty() && piece.chars().all(is_in_name))
}
