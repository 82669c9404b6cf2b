//! The one written form of a roll (`docs/notation.md`, "The written form").

mod brackets;
mod formula;

use core::fmt::{self, Write};

pub(crate) use self::brackets::looks_like_comparison;
pub(crate) use self::formula::{Token, spell};
use crate::tree::{Die, Keep, Kind, Rules, Side, Sort, Test, Tree};

/// Writes a roll less its `n#` and its label.
pub(crate) fn write_body(out: &mut dyn Write, tree: &Tree) -> fmt::Result {
    spell(tree, tree.spelling, None, &mut |token| match token {
        Token::Text(text) | Token::SideText(text) => out.write_str(text),
        Token::Number(number) => write_number(out, number),
        Token::Kind(kind) => write_kind(out, &tree.kinds[kind]),
        Token::Name(name) => write!(out, "@{}", tree.bindings[name].name),
        Token::Label(label) => write!(out, "[{label}]"),
        Token::Skipped => Ok(()),
    })
}

pub(crate) fn write_number(out: &mut dyn Write, number: impl Into<i64>) -> fmt::Result {
    out.write_str(itoa::Buffer::new().format(number.into()))
}

fn write_numbered(out: &mut dyn Write, name: &str, number: impl Into<i64>) -> fmt::Result {
    out.write_str(name)?;
    write_number(out, number)
}

pub(crate) fn write_list<T>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    mut write_item: impl FnMut(&mut dyn Write, T) -> fmt::Result,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_str(separator)?;
        }
        write_item(out, item)?;
    }
    Ok(())
}

/// A kind displays as it is written. A rolled count is no part of the kind, which then opens with `d`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_kind(f, self)
    }
}

fn write_kind(out: &mut dyn Write, kind: &Kind) -> fmt::Result {
    if kind.rolled.is_none() {
        write_number(out, kind.count)?;
    }
    match &kind.die {
        Die::Numbered => write_numbered(out, "d", kind.sides)?,
        Die::Fate => out.write_str("dF")?,
        Die::Loaded(_) => {
            write!(out, "d{}{{", kind.sides)?;
            let named = (1..=kind.highest_face()).filter(|&face| kind.weight(face) != 1);
            write_list(out, named, ",", |out, face| write!(out, "{face}:{}", kind.weight(face)))?;
            out.write_char('}')?;
        }
        Die::Custom(deck) => {
            out.write_str("d[")?;
            write_list(out, &deck.sides, ",", write_side)?;
            out.write_char(']')?;
        }
    }
    write_modifiers(out, kind)
}

fn write_side(out: &mut dyn Write, side: &Side) -> fmt::Result {
    out.write_str(&side.text)?;
    if let Some(value) =
        side.value().filter(|&value| itoa::Buffer::new().format(value) != side.text)
    {
        write_numbered(out, "=", value)?;
    }
    out.write_str(side.colour().unwrap_or(""))?;
    if side.copies() == 1 { Ok(()) } else { write!(out, "{{{}}}", side.copies()) }
}

/// The modifiers that spell a keep, each with its number if it is needed.
fn spelled(keep: Keep) -> [(&'static str, Option<u32>); 2] {
    let nonzero = |dice| Some(dice).filter(|&dice| dice > 0);
    match keep {
        Keep::All => [("", None); 2],
        Keep::Highest(kept) => [("kh", Some(kept)), ("", None)],
        Keep::Lowest(kept) => [("kl", Some(kept)), ("", None)],
        Keep::AllBut { lowest, highest } => [("dl", nonzero(lowest)), ("dh", nonzero(highest))],
    }
}

fn write_test(out: &mut dyn Write, name: &str, test: Option<Test>) -> fmt::Result {
    test.map_or(Ok(()), |test| write!(out, "{name}{test}"))
}

fn write_modifiers(out: &mut dyn Write, kind: &Kind) -> fmt::Result {
    // Every field is named, so that a new rule cannot be left unwritten.
    let Rules {
        success,
        failure,
        explosion,
        compounds,
        penetrates,
        reroll,
        rerolls_once,
        drop_lowest: _,
        drop_highest: _,
        floor: _,
        ceiling: _,
        unique,
        critical,
        fumble,
        sort,
    } = kind.rules;
    if let Some((comparison, number)) = success.map(Test::as_modifier) {
        write!(out, "{comparison}{number}")?;
    }
    write_test(out, "f", failure)?;
    if let Some(test) = explosion {
        out.write_str(if compounds { "!!" } else { "!" })?;
        out.write_str(if penetrates { "p" } else { "" })?;
        write_test(out, "", (test != Test::equal_to(kind.sides.into())).then_some(test))?;
    }
    if let Some(test) = reroll {
        out.write_str(if rerolls_once { "ro" } else { "r" })?;
        match test.upper_bound() {
            Some(highest) => write_numbered(out, "<", highest + 1)?,
            None => write!(out, "{test}")?,
        }
    }
    let clamps = [("min", kind.min_worth()), ("max", kind.max_worth())];
    for (name, number) in spelled(kind.keep()).into_iter().chain(clamps) {
        number.map_or(Ok(()), |number| write_numbered(out, name, number))?;
    }
    if unique {
        out.write_char('u')?;
    }
    write_test(out, "cs", critical)?;
    write_test(out, "cf", fumble)?;
    match sort {
        Some(Sort::Ascending) => out.write_str("sa"),
        Some(Sort::Descending) => out.write_str("sd"),
        None => Ok(()),
    }
}

/// The written form less the label of the whole roll.
pub(crate) fn write_without_label(out: &mut dyn Write, tree: &Tree) -> fmt::Result {
    if tree.times > 1 {
        write_number(out, tree.times)?;
        out.write_char('#')?;
    }
    write_body(out, tree)
}

pub(crate) fn write_label(out: &mut dyn Write, tree: &Tree) -> fmt::Result {
    tree.label.as_ref().map_or(Ok(()), |label| write!(out, " # {label}"))
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_without_label(f, self)?;
        write_label(f, self)
    }
}
