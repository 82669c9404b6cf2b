//! Rolls, sets, replies and refusals as Markdown for a chat service (`docs/notation.md`, "Markdown").

mod writer;

use alloc::string::{String, ToString};
use core::fmt;

use self::writer::Writer;
use crate::error::NotationError;
use crate::message::Reply;
use crate::roll::{Piece, Roll, Status, Throw, write_face, write_kept};
use crate::set::Set;
use crate::text::{displayed, longest_that_fits};
use crate::written::write_body;

/// How much of each roll is shown.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Everything, with at most so many dice in each list.
    Dice(usize),
    /// The label, the notation and the result.
    Notation,
    /// The label and the result.
    Label,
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
        fit(length, &mut [self].into_iter(), &|out, detail| write_line(out, self, detail))
    }
}

impl Set {
    /// A line of [Markdown](Roll::markdown) for each roll, and one for their sum, in at most `length`
    /// UTF-16 units. If even the totals alone do not fit, they end in `…`.
    pub fn markdown(&self, length: usize) -> String {
        fit(length, &mut self.iter(), &|out, detail| write_set(out, self, detail))
    }
}

impl Reply {
    /// The reply as [Markdown](Roll::markdown) of at most `length` UTF-16 units: its sets one below
    /// another, or its prose with each result in place. The prose stays text, as labels do.
    pub fn markdown(&self, length: usize) -> String {
        fit(length, &mut self.rolls(), &|out, detail| {
            if self.message().is_inline() {
                return write_inline(out, self, detail);
            }
            write_all(out, self.sets(), "\n", |out, set| write_set(out, set, detail))
        })
    }
}

impl NotationError {
    /// The refusal, and below it any hint, as [Markdown](Roll::markdown) of at most `length` UTF-16
    /// units. What it quotes of the user's text stays text.
    pub fn markdown(&self, length: usize) -> String {
        let refusal = self.to_string();
        // Each character takes at most two units once it is escaped, or three if it is a `<`.
        let shortened =
            refusal.chars().take(length.saturating_sub(1) / 3).collect::<String>() + "…";
        let mut out = Writer::new(length);
        let hint = self.hint().map(|hint| hint.replace('`', ""));
        if out.text(refusal).or_else(|_| out.text(shortened)).is_ok()
            && let Some(hint) = hint
        {
            // A hint that does not fit is left out.
            let _ = out.raw("\n").and_then(|()| out.text(hint));
        }
        out.markdown.trim_end().into()
    }
}

/// Writes with the most detail that fits. Failing any, it lists the results of `rolls` alone.
fn fit(
    length: usize,
    rolls: &mut dyn Iterator<Item = &Roll>,
    write: &dyn Fn(&mut Writer, Detail) -> fmt::Result,
) -> String {
    let attempt = |detail| {
        let mut out = Writer::new(length);
        write(&mut out, detail).ok().map(|()| out.markdown)
    };
    attempt(Detail::Dice(usize::MAX))
        .or_else(|| longest_that_fits(1..length, &|shown| attempt(Detail::Dice(shown))))
        .or_else(|| attempt(Detail::Notation))
        .or_else(|| attempt(Detail::Label))
        .unwrap_or_else(|| first_results(length, rolls))
}

/// As many of the results as fit, with `…` in place of the others.
fn first_results(length: usize, rolls: &mut dyn Iterator<Item = &Roll>) -> String {
    let mut out = Writer::new(length);
    if write_all(&mut out, rolls, ", ", |out, roll| out.marked("**", roll.result())).is_err() {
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
    (0..=reply.sets().len()).try_for_each(|index| {
        write_all(out, reply.message().prose_before(index), "\n", Writer::text)?;
        write_all(out, reply.sets().get(index).into_iter().flatten(), ", ", |out, roll| {
            out.marked("**", roll.result())?;
            if detail != Detail::Label {
                out.raw(" (")?;
                write_label(out, roll)?;
                write_working(out, roll, detail)?;
                out.raw(")")?;
            }
            write_warning(out, roll)
        })
    })
}

fn write_line(out: &mut Writer, roll: &Roll, detail: Detail) -> fmt::Result {
    write_label(out, roll)?;
    if detail != Detail::Label {
        write_working(out, roll, detail)?;
        out.raw(" = ")?;
    }
    out.marked("**", roll.result())?;
    write_warning(out, roll)
}

fn write_label(out: &mut Writer, roll: &Roll) -> fmt::Result {
    roll.dice().label().map_or(Ok(()), |label| out.text(format_args!("{label}: ")))
}

fn write_warning(out: &mut Writer, roll: &Roll) -> fmt::Result {
    out.raw(if roll.dice().is_loaded() { " (loaded dice)" } else { "" })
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
