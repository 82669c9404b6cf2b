//! Rolls, sets, replies and refusals as Markdown for a chat service (`docs/notation.md`, "Markdown").

mod writer;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use self::writer::Writer;
use crate::error::NotationError;
use crate::insert::Insert;
use crate::message::{Part, Reply};
use crate::roll::{Piece, Roll, Status, Throw, write_face, write_kept};
use crate::set::Set;
use crate::text::{displayed, longest_that_fits};
use crate::written::write_body;

/// How much of each roll is shown.
#[derive(Clone, Copy)]
enum Detail {
    /// Everything, with at most so many dice in each list and lines in the workings of an insert.
    Dice(usize),
    /// The label, the notation and the result.
    Notation,
    /// The label and the result, with at most so many characters of an insert's text.
    Label(usize),
}

impl Detail {
    fn has_notation(self) -> bool {
        !matches!(self, Self::Label(_))
    }
}

impl Roll {
    /// The roll as Markdown of at most `length` UTF-16 units: its label, its notation, its dice in
    /// place with those that do not count struck out, and its total in bold.
    ///
    /// To fit, dice are left out first, then the notation, and then the label. No label, side or name
    /// can make markup, a link or a mention.
    ///
    /// ```
    /// use evenhand_dice::{Dice, Sfc32};
    ///
    /// let roll = "2d20kh1+5 # Stealth".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
    /// assert_eq!(roll.markdown(2000), r"Stealth: 2d20kh1+5 → \[19, ~~12~~\]+5 = **24**");
    /// assert_eq!(roll.markdown(20), "Stealth: **24**");
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn markdown(&self, length: usize) -> String {
        fit(length, &|| [result(self)].into(), &|out, detail| write_line(out, self, detail))
    }
}

impl Set {
    /// A line of [Markdown](Roll::markdown) for each roll, and one for their sum, in at most `length`
    /// UTF-16 units. If even the totals alone do not fit, they end in `…`.
    pub fn markdown(&self, length: usize) -> String {
        fit(length, &|| self.iter().map(result).collect(), &|out, detail| {
            write_set(out, self, detail)
        })
    }
}

impl Reply {
    /// The reply as [Markdown](Roll::markdown) of at most `length` UTF-16 units: its sets one below
    /// another, or its prose with each result in place. The prose stays text, as labels do.
    pub fn markdown(&self, length: usize) -> String {
        let results = |part| match part {
            Part::Set(set) => Vec::from_iter(set.iter().map(result)),
            Part::Insert(insert) => [insert.text.trim().into()].into(),
        };
        fit(length, &|| self.parts().flat_map(results).collect(), &|out, detail| {
            if self.message().is_inline() {
                return write_inline(out, self, detail);
            }
            write_all(out, self.sets(), "\n", |out, set| write_set(out, set, detail))
        })
    }
}

impl Insert {
    /// Its text in bold and its workings below, as [Markdown](Roll::markdown) of at most `length`
    /// UTF-16 units. To fit, the workings are left out from the last up, and only then is the text cut.
    pub fn markdown(&self, length: usize) -> String {
        fit(length, &|| [self.text.trim().into()].into(), &|out, detail| {
            write_insert(out, self, detail, ["\n", "\n", ""])
        })
    }
}

impl NotationError {
    /// The refusal, and below it any hint, as [Markdown](Roll::markdown) of at most `length` UTF-16
    /// units. What it quotes of the user's text stays text.
    pub fn markdown(&self, length: usize) -> String {
        let hint = self.hint().map(|hint| hint.replace('`', ""));
        let mut out = Writer::new(length);
        if write_shortened(&mut out, &self.to_string()).is_ok()
            && let Some(hint) = hint
        {
            // A hint that does not fit is left out.
            let _ = out.raw("\n").and_then(|()| out.text(hint));
        }
        out.markdown.trim_end().into()
    }
}

/// One line of anyone's text as [Markdown](Roll::markdown) that shows just that text, in at most
/// `length` UTF-16 units. If it does not fit, it is cut and ends in `…`.
///
/// ```
/// assert_eq!(evenhand_dice::as_markdown("*Loot*", 20), r"\*Loot\*");
/// assert_eq!(evenhand_dice::as_markdown("A hoard of gold", 10), "A h…");
/// ```
pub fn as_markdown(text: &str, length: usize) -> String {
    let mut out = Writer::new(length);
    write_shortened(&mut out, text).map(|()| out.markdown).unwrap_or_default()
}

fn write_shortened(out: &mut Writer, text: &str) -> fmt::Result {
    // Each character takes at most two units once it is escaped, or three if it is a `<`.
    let shortened = text.chars().take(out.room.saturating_sub(1) / 3).collect::<String>() + "…";
    out.text(text).or_else(|_| out.text(shortened))
}

/// Writes with the most detail that fits. Failing any, it lists the `results` alone.
fn fit(
    length: usize,
    results: &dyn Fn() -> Vec<String>,
    write: &dyn Fn(&mut Writer, Detail) -> fmt::Result,
) -> String {
    let attempt = |detail| {
        let mut out = Writer::new(length);
        write(&mut out, detail).ok().map(|()| out.markdown)
    };
    attempt(Detail::Dice(usize::MAX))
        .or_else(|| longest_that_fits(1..length, &|shown| attempt(Detail::Dice(shown))))
        .or_else(|| attempt(Detail::Notation))
        .or_else(|| attempt(Detail::Label(usize::MAX)))
        .or_else(|| longest_that_fits(1..length, &|shown| attempt(Detail::Label(shown))))
        .unwrap_or_else(|| first_results(length, results()))
}

fn result(roll: &Roll) -> String {
    roll.result().to_string()
}

/// As many of the results as fit, with `…` in place of the others.
fn first_results(length: usize, results: Vec<String>) -> String {
    let mut out = Writer::new(length);
    if write_all(&mut out, results, ", ", |out, result| out.marked("**", result)).is_err() {
        // The mark takes the place of the last result that fitted, if there is no other room.
        if out.room == 0 {
            let without_last = out.markdown.trim_end_matches([',', ' ']).rfind(", **");
            out.markdown.truncate(without_last.unwrap_or(0));
        }
        out.markdown.extend((length > 0).then_some('…'));
    }
    out.markdown
}

fn write_all<T>(
    out: &mut Writer,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    write: impl Fn(&mut Writer, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        out.raw(if index > 0 { separator } else { "" })?;
        write(out, item)
    })
}

fn write_set(out: &mut Writer, set: &Set, detail: Detail) -> fmt::Result {
    write_all(out, set, "\n", |out, roll| write_line(out, roll, detail))?;
    if set.rolls().len() > 1 && !set.iter().all(Roll::is_words) {
        out.raw("\nsum ")?;
        out.marked("**", set.summary().sum())?;
    }
    Ok(())
}

fn write_inline(out: &mut Writer, reply: &Reply, detail: Detail) -> fmt::Result {
    let write_roll = |out: &mut Writer, roll: &Roll| {
        out.marked("**", roll.result())?;
        if detail.has_notation() {
            out.raw(" (")?;
            write_label(out, roll)?;
            write_working(out, roll, detail)?;
            out.raw(")")?;
        }
        write_warning(out, roll.dice().is_loaded())
    };
    write_all(out, reply.message().prose_before(0), "\n", Writer::text)?;
    reply.parts().enumerate().try_for_each(|(index, part)| {
        match part {
            Part::Set(set) => write_all(out, set, ", ", write_roll)?,
            Part::Insert(insert) => write_insert(out, insert, detail, [" (", "; ", ")"])?,
        }
        write_all(out, reply.message().prose_before(index + 1), "\n", Writer::text)
    })
}

/// The marks stand before, between and after the lines of its workings.
fn write_insert(
    out: &mut Writer,
    insert: &Insert,
    detail: Detail,
    [before, between, after]: [&str; 3],
) -> fmt::Result {
    let (characters, lines) = match detail {
        Detail::Dice(lines) => (usize::MAX, lines.min(insert.workings.len())),
        Detail::Notation => (usize::MAX, 0),
        Detail::Label(characters) => (characters, 0),
    };
    let text = insert.text.trim();
    match text.char_indices().nth(characters) {
        Some((cut, _)) => out.marked("**", format_args!("{}…", &text[..cut]))?,
        None if text.is_empty() => {}
        None => out.marked("**", text)?,
    }
    write_warning(out, insert.rolls.iter().any(|roll| roll.dice().is_loaded()))?;
    if lines == 0 {
        return Ok(());
    }
    let more = (lines < insert.workings.len()).then_some("…");
    out.raw(before)?;
    let shown = insert.workings[..lines].iter().map(String::as_str).chain(more);
    write_all(out, shown, between, Writer::text)?;
    out.raw(after)
}

fn write_line(out: &mut Writer, roll: &Roll, detail: Detail) -> fmt::Result {
    write_label(out, roll)?;
    if detail.has_notation() {
        write_working(out, roll, detail)?;
        out.raw(" = ")?;
    }
    out.marked("**", roll.result())?;
    write_warning(out, roll.dice().is_loaded())
}

fn write_label(out: &mut Writer, roll: &Roll) -> fmt::Result {
    roll.dice().label().map_or(Ok(()), |label| out.text(format_args!("{label}: ")))
}

fn write_warning(out: &mut Writer, is_loaded: bool) -> fmt::Result {
    out.raw(if is_loaded { " (loaded dice)" } else { "" })
}

/// The notation and, where there is room, how it fell.
fn write_working(out: &mut Writer, roll: &Roll, detail: Detail) -> fmt::Result {
    out.text(displayed(|f| write_body(f, roll.dice().tree())))?;
    let Detail::Dice(shown) = detail else { return Ok(()) };
    out.raw(" → ")?;
    roll.pieces().iter().try_for_each(|piece| match piece {
        Piece::Text(text) | Piece::SideText(text) => out.text(text),
        Piece::Number(number) => out.text(number),
        Piece::Dice { throws, .. } => {
            out.text("[")?;
            write_all(out, throws.iter().take(shown), ", ", write_throw)?;
            out.text(if throws.len() > shown { ", …]" } else { "]" })
        }
        Piece::Name { name, .. } => out.text(format_args!("@{name}")),
        Piece::Label(label) => out.text(format_args!(" ({label})")),
        Piece::Skipped => out.raw("…"),
    })
}

fn write_throw(out: &mut Writer, throw: &Throw) -> fmt::Result {
    match throw.status() {
        Status::Kept => out.text(displayed(|f| write_kept(f, throw))),
        Status::Dropped | Status::Rerolled => out.marked("~~", displayed(|f| write_face(f, throw))),
    }
}
