//! A roll as a line of text in Korokoro's layout.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::ops::Range;

use super::Roll;
use super::pieces::Piece;
use super::tally::NO_WORDS;
use super::throws::{Status, Throw};
use crate::text::{displayed, first_units, longest_that_fits, printable, units};
use crate::written::{write_body, write_label, write_list, write_number};

const ELLIPSIS: &str = "…";
/// Most lines take no more bytes than this.
const USUAL_LENGTH: usize = 128;

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&Line::new(self).in_full()?.0))
    }
}

impl Roll {
    /// The line of text, with `open` and `close` around the result: a terminal's bold, say.
    ///
    /// ```
    /// # let dice: evenhand_dice::Dice = "2d6".parse().unwrap();
    /// let roll = dice.roll(&mut evenhand_dice::Sfc32::from_text("table"));
    /// assert_eq!(roll.emphasised("<", ">").to_string(), "2d6: <3>  [1 2]");
    /// ```
    pub fn emphasised(&self, open: &str, close: &str) -> impl fmt::Display {
        displayed(move |f| {
            let (text, result) = Line::new(self).in_full()?;
            let [before, result, after] =
                [&text[..result.start], &text[result.clone()], &text[result.end..]].map(printable);
            write!(f, "{before}{open}{result}{close}{after}")
        })
    }

    /// The throws alone, as the line shows them but with no brackets around a kind and no formula.
    /// Like the written form, this keeps the text of a side as it is.
    ///
    /// ```
    /// # let dice: evenhand_dice::Dice = "4d6ro<2kh3".parse().unwrap();
    /// let roll = dice.roll(&mut evenhand_dice::Sfc32::from_text("table"));
    /// assert_eq!(roll.throws_text().to_string(), "[1] (2) [1] 5 4 6");
    /// ```
    pub fn throws_text(&self) -> impl fmt::Display {
        displayed(|f| write_throws(f, &self.all_throws(), usize::MAX))
    }

    /// The line of text in at most `length` characters, counted in UTF-16 units as chat services do.
    ///
    /// Dice are left out first, then the rest of the detail, then the end of the notation. The total
    /// is never cut, even if it alone is too long.
    ///
    /// ```
    /// # let dice: evenhand_dice::Dice = "100d6".parse().unwrap();
    /// let roll = dice.roll(&mut evenhand_dice::Sfc32::from_text("table"));
    /// assert_eq!(roll.text_within(24), format!("100d6: {}  [1 2 1 5 …]", roll.total()));
    /// ```
    pub fn text_within(&self, length: usize) -> String {
        let line = Line::new(self);
        let head = printed(|out| line.write_head(out));
        let attempt = |shown| {
            let text = printed(|out| {
                write!(out, "{head}: ")?;
                line.write_result(out, shown)?;
                line.write_detail(out, shown)
            });
            (units(&text) <= length).then_some(text)
        };
        // Every throw takes at least one unit, so a long list need not be written out to be rejected.
        let throws = line.throws.len();
        let whole = if throws <= length { attempt(usize::MAX) } else { None };
        whole.or_else(|| longest_that_fits(0..throws.min(length), &attempt)).unwrap_or_else(|| {
            let result = printed(|out| line.write_result(out, 0));
            match length.checked_sub(units(&result) + ": ".len()) {
                Some(room @ 1..) => alloc::format!("{}: {result}", shortened(&head, room)),
                _ => result,
            }
        })
    }
}

/// What `write` writes, with any control characters of the user's spelled out.
fn printed(write: impl FnOnce(&mut dyn Write) -> fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("writing to a string cannot fail");
    printable(&text).into_owned()
}

fn shortened(text: &str, room: usize) -> String {
    if units(text) <= room { text.into() } else { [first_units(text, room - 1), ELLIPSIS].concat() }
}

/// What the three parts of a line are written from: the head, the result and the detail.
struct Line<'a> {
    roll: &'a Roll,
    throws: Vec<Throw<'a>>,
    /// The throws that are the result, if the roll came to words.
    words: Option<Vec<Throw<'a>>>,
    /// A plain roll has none, since it is shown as one list of throws.
    pieces: Vec<Piece<'a>>,
}

// In each of these, `shown` is how many throws a list shows.
impl<'a> Line<'a> {
    fn new(roll: &'a Roll) -> Self {
        let throws = roll.all_throws();
        let pieces =
            if roll.dice.bonus().is_some() { Vec::new() } else { roll.pieces_with(&throws) };
        Self { roll, throws, words: roll.word_throws(), pieces }
    }

    /// The whole line, and where its result stands.
    fn in_full(&self) -> Result<(String, Range<usize>), fmt::Error> {
        let mut text = String::with_capacity(USUAL_LENGTH);
        self.write_head(&mut text)?;
        text.push_str(": ");
        let start = text.len();
        self.write_result(&mut text, usize::MAX)?;
        let result = start..text.len();
        self.write_detail(&mut text, usize::MAX)?;
        Ok((text, result))
    }

    fn write_head(&self, out: &mut dyn Write) -> fmt::Result {
        write_body(out, self.roll.dice.tree())?;
        write_label(out, self.roll.dice.tree())
    }

    fn write_result(&self, out: &mut dyn Write, shown: usize) -> fmt::Result {
        match &self.words {
            None => write_number(out, self.roll.total),
            Some(words) if words.is_empty() => out.write_str(NO_WORDS),
            Some(words) => write_throws(out, words, shown),
        }
    }

    fn write_detail(&self, out: &mut dyn Write, shown: usize) -> fmt::Result {
        let dice = &self.roll.dice;
        if dice.is_words_only() {
            return Ok(());
        }
        let write_bracketed = |out: &mut dyn Write, throws| {
            out.write_char('[')?;
            write_throws(out, throws, shown)?;
            out.write_char(']')
        };
        out.write_str("  ")?;
        if self.pieces.is_empty() {
            write_bracketed(out, &self.throws)?;
        }
        self.pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) | Piece::SideText(text) => out.write_str(text),
            Piece::Number(number) => write_number(out, *number),
            Piece::Dice { throws, .. } => write_bracketed(out, throws),
            Piece::Name { name, .. } => write!(out, "@{name}"),
            Piece::Label(_) => Ok(()),
            Piece::Skipped => out.write_str(ELLIPSIS),
        })?;
        let terms = self.roll.terms();
        if terms.len() > 0 {
            out.write_str("  (")?;
            write_list(out, terms, ", ", |out, term| {
                write!(out, "{}: {}", term.label(), term.total())
            })?;
            out.write_str(")")?;
        }
        if dice.is_loaded() { out.write_str("  (loaded dice)") } else { Ok(()) }
    }
}

fn write_throws(out: &mut dyn Write, throws: &[Throw], shown: usize) -> fmt::Result {
    write_list(out, throws.iter().take(shown), " ", write_throw)?;
    if throws.len() > shown {
        write!(out, "{}{ELLIPSIS}", if shown > 0 { " " } else { "" })?;
    }
    Ok(())
}

fn write_throw(out: &mut dyn Write, throw: &Throw) -> fmt::Result {
    let [open, close] = match throw.status() {
        Status::Dropped => ["(", ")"],
        Status::Rerolled => ["[", "]"],
        Status::Kept => return write_kept(out, throw),
    };
    out.write_str(open)?;
    write_face(out, throw)?;
    out.write_str(close)
}

/// A face, or the text of its side.
pub(crate) fn write_face(out: &mut dyn Write, throw: &Throw) -> fmt::Result {
    match throw.side() {
        Some(side) => out.write_str(side.text()),
        None => write_number(out, throw.face()),
    }
}

/// A face that counts, with its worth if that differs, and the marks of an explosion and a score.
pub(crate) fn write_kept(out: &mut dyn Write, throw: &Throw) -> fmt::Result {
    write_face(out, throw)?;
    if throw.worth() != throw.face() && throw.side().is_none() {
        out.write_str("→")?;
        write_number(out, throw.worth())?;
    }
    if throw.exploded() {
        out.write_str("!")?;
    }
    match throw.score() {
        1 => out.write_str("*"),
        -1 => out.write_str("x"),
        _ => Ok(()),
    }
}
