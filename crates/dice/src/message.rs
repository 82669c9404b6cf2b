//! A whole chat message: prose with inline rolls, or several rolls with words after them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt;
use core::ops::Range;
use core::str::FromStr;

use evenhand_prng::rand_core::Rng;

use crate::check::Values;
use crate::dice::Dice;
use crate::error::{Checked, NotationError, Problem, Span};
use crate::insert::Insert;
use crate::limits::{Limit, Limits};
use crate::read::{NO_VALUES, Reader};
use crate::roll::Roll;
use crate::set::Set;
use crate::syntax::message::{self, Advantage, Context};
use crate::text::printable;
use crate::tree::{Comparison, Keep, Kind};
use crate::written::write_list;

/// The rolls in a chat message, read and ready to throw.
///
/// If the message has any `[[…]]`, those are its rolls and the rest is prose. Otherwise it is a list
/// of rolls parted by `;`. Words after a roll are its label, and `adv` or `dis` straight after it, or
/// after a short name, throws its d20 twice. One roll that is refused refuses the message.
///
/// ```
/// use evenhand_dice::{Message, Sfc32};
///
/// let message: Message = "1d20+5 Stealth check adv; 2d6".parse()?;
/// assert_eq!(message.dice()[0].to_string(), "2d20kh1+5 # Stealth check");
/// let reply = message.roll(&mut Sfc32::from_text("table"));
/// assert_eq!(reply.to_string(), "2d20kh1+5 # Stealth check: 24  [19 (12)]\n2d6: 6  [1 5]");
/// # Ok::<(), evenhand_dice::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    text: String,
    is_inline: bool,
    dice: Vec<Dice>,
    spans: Vec<Range<usize>>,
    blanks: Vec<Range<usize>>,
    /// The rolls and the blanks together, from left to right.
    slots: Vec<Slot>,
}

/// A place among the rolls of a message, or among its blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Roll(usize),
    Blank(usize),
}

/// What a slot came to.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Set(&'a Set),
    Insert(&'a Insert),
}

impl Message {
    /// Reads a message, with values for its names and within limits of your own.
    ///
    /// # Errors
    ///
    /// The message has no roll, has one that is refused, or passes a limit.
    pub fn parse_with(text: &str, values: &Values, limits: &Limits) -> Result<Self, NotationError> {
        Self::parse_with_blanks(text, values, limits, &mut |_| false)
    }

    /// Reads a message in which some `[[…]]` are blanks, for you to [fill](Self::roll_and_fill).
    /// `is_blank` is asked once about what is inside each, from left to right.
    ///
    /// # Errors
    ///
    /// As for [`parse_with`](Self::parse_with). A blank counts as a roll.
    pub fn parse_with_blanks(
        text: &str,
        values: &Values,
        limits: &Limits,
        is_blank: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Self, NotationError> {
        let length = text.chars().take(limits.get(Limit::MessageLength) as usize + 1).count();
        let admitted =
            limits.admit(Limit::MessageLength, length as u64, Problem::Shape, Span::NOWHERE);
        admitted.map_err(|error| error.in_opening(text))?;
        let in_text = |error: NotationError| error.in_text(text);
        let inline = message::inline_rolls(text).map_err(in_text)?;
        let is_inline = !inline.is_empty();
        let places = if is_inline { inline } else { message::listed_rolls(text) };
        let whole = Span::new(0, text.len());
        Problem::Shape
            .unless(!places.is_empty(), whole, "there are no dice to throw")
            .map_err(in_text)?;

        let (mut dice, mut spans, mut throws) = (Vec::new(), Vec::new(), 0.0);
        let (mut blanks, mut slots) = (Vec::new(), Vec::new());
        for place in places {
            let span = Span::new(place.outer.start, place.outer.end);
            limits
                .admit(Limit::Rolls, slots.len() as u64 + 1, Problem::Times, span)
                .map_err(in_text)?;
            if is_inline && is_blank(&text[place.inner.clone()]) {
                slots.push(Slot::Blank(blanks.len()));
                blanks.push(place.outer);
                continue;
            }
            let roll = read_roll(&text[place.inner.clone()], values, limits);
            let roll = roll.map_err(|error| error.in_message(text, place.inner))?;
            // A roll of no dice still takes a line.
            throws += roll.expected_throws().max(1.0) * f64::from(roll.times());
            limits.admit(Limit::SetThrows, throws as u64, Problem::Times, span).map_err(in_text)?;
            slots.push(Slot::Roll(dice.len()));
            dice.push(roll);
            spans.push(place.outer);
        }
        Ok(Self { text: text.to_string(), is_inline, dice, spans, blanks, slots })
    }

    /// The message as it was typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is prose with `[[…]]` rolls in it.
    pub fn is_inline(&self) -> bool {
        self.is_inline
    }

    /// Its rolls from left to right, each with its label and any advantage. There is at least one,
    /// unless the message has blanks.
    pub fn dice(&self) -> &[Dice] {
        &self.dice
    }

    /// The bytes of the text that each roll takes, with its `[[` and `]]` if it is inline.
    pub fn spans(&self) -> &[Range<usize>] {
        &self.spans
    }

    /// The bytes that each [blank](Self::parse_with_blanks) takes, with its `[[` and `]]`.
    pub fn blanks(&self) -> &[Range<usize>] {
        &self.blanks
    }

    /// Throws the rolls from left to right, each as often as its `n#` asks. Blanks stay as typed.
    pub fn roll<R: Rng + ?Sized>(&self, rng: &mut R) -> Reply {
        let Ok(reply) = self.roll_and_fill::<R, Infallible>(rng, |blank, _| {
            Ok(Insert { text: self.text[self.blanks[blank].clone()].into(), ..Insert::default() })
        });
        reply
    }

    /// Throws the rolls and fills the blanks, from left to right. `fill` is given the place of each
    /// blank among the [blanks](Self::blanks), and the stream.
    ///
    /// # Errors
    ///
    /// The first that `fill` gives.
    pub fn roll_and_fill<R: Rng + ?Sized, E>(
        &self,
        rng: &mut R,
        mut fill: impl FnMut(usize, &mut R) -> Result<Insert, E>,
    ) -> Result<Reply, E> {
        let (mut sets, mut inserts) = (Vec::new(), Vec::new());
        for &slot in &self.slots {
            match slot {
                Slot::Roll(roll) => sets.push(self.dice[roll].roll_set(rng)),
                Slot::Blank(blank) => inserts.push(fill(blank, rng)?),
            }
        }
        Ok(Reply { message: self.clone(), sets, inserts })
    }

    /// The lines of prose before the slot with this index or, past the last, after them all.
    pub(crate) fn prose_before(&self, index: usize) -> impl Iterator<Item = &str> {
        let span = |&slot| match slot {
            Slot::Roll(roll) => &self.spans[roll],
            Slot::Blank(blank) => &self.blanks[blank],
        };
        let start = match index.checked_sub(1) {
            Some(last) => span(&self.slots[last]).end,
            None => message::after_chat_command(&self.text),
        };
        let end = self.slots.get(index).map_or(self.text.len(), |slot| span(slot).start);
        self.text[start..end].split('\n').map(|line| line.trim_end_matches('\r'))
    }
}

impl FromStr for Message {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::parse_with(text, &NO_VALUES, &Limits::EVERYDAY)
    }
}

/// One roll with any words after it. The words are rewritten in place, so spans stay as they were.
fn read_roll(typed: &str, values: &Values, limits: &Limits) -> Checked<Dice> {
    let context = Context {
        is_read: &|text| Reader::of_typed(values, limits).reads(text),
        is_given: &|name| values.get(name).is_some(),
    };
    let (mut text, mut advantages) = (typed.to_string(), Vec::new());
    // Two are enough to cancel out. A third stays among the words, and is refused there.
    while advantages.len() < 2
        && let Some(advantage) = message::find_advantage(&text, &context)
    {
        text.replace_range(advantage.phrase.clone(), &" ".repeat(advantage.phrase.len()));
        advantages.push(advantage);
    }
    // The comma of `1d20+5, adv` has nothing left to part.
    if !advantages.is_empty() {
        text.truncate(text.trim_end_matches([' ', ',', ':']).len());
    }
    context.mark_label(&mut text)?;
    let dice = Dice::parse_with(&text, values, limits);
    let Some(&Advantage { keeps, span, .. }) = advantages.first() else { return dice };
    // A suggestion would be of the text without its `adv`, which is another roll.
    let dice = dice.map_err(NotationError::without_suggestions)?;

    let mut d20s =
        dice.kinds().iter().filter(|kind| kind.sides() == 20 && kind.custom_sides().is_none());
    let is_rolled_high =
        |kind: &Kind| kind.success().is_none_or(|test| test.comparison() == Comparison::AtLeast);
    let is_single = |kind: &Kind| {
        kind.rolled.is_none() && kind.count() * kind.repeats == 1 && kind.keep() == Keep::All
    };
    let has_one = d20s.next().is_some_and(|kind| is_single(kind) && is_rolled_high(kind))
        && d20s.next().is_none();
    Problem::Keep.unless(
        has_one,
        span,
        "advantage and disadvantage need a roll with a single 1d20, on which high is good",
    )?;
    if advantages.iter().any(|other| other.keeps != keeps) {
        return Ok(dice);
    }
    dice.to_builder()
        .with_second_d20(keeps)
        .build_within(limits)
        .map_err(|error| error.of_written_form(span))
}

/// A [`Message`] with its dice thrown.
///
/// It displays as a line for each roll. If the rolls are inline, the prose comes first, with each
/// result in its place. An insert has its workings in place of a line for each roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    message: Message,
    sets: Vec<Set>,
    inserts: Vec<Insert>,
}

impl Reply {
    /// What was asked for.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// One set for each of the message's [dice](Message::dice). Without an `n#`, a set has one roll.
    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    /// One insert for each of the message's [blanks](Message::blanks).
    pub fn inserts(&self) -> &[Insert] {
        &self.inserts
    }

    /// The rolls of all the sets and inserts, in the order thrown.
    pub fn rolls(&self) -> impl Iterator<Item = &Roll> {
        self.parts().flat_map(|part| match part {
            Part::Set(set) => set.rolls(),
            Part::Insert(insert) => &insert.rolls,
        })
    }

    pub(crate) fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> {
        self.message.slots.iter().map(|&slot| match slot {
            Slot::Roll(roll) => Part::Set(&self.sets[roll]),
            Slot::Blank(blank) => Part::Insert(&self.inserts[blank]),
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.message.is_inline {
            return write_list(f, self.rolls(), "\n", |f, roll| write!(f, "{roll}"));
        }
        let write_prose = |f: &mut fmt::Formatter<'_>, index| {
            let lines = self.message.prose_before(index);
            write_list(f, lines, "\n", |f, line| f.write_str(&printable(line)))
        };
        write_prose(f, 0)?;
        for (index, part) in self.parts().enumerate() {
            match part {
                Part::Set(set) => write_list(f, set, ", ", |f, it| write!(f, "{}", it.result()))?,
                Part::Insert(insert) => f.write_str(&printable(&insert.text))?,
            }
            write_prose(f, index + 1)?;
        }
        self.parts().try_for_each(|part| match part {
            Part::Set(set) => set.iter().try_for_each(|roll| write!(f, "\n{roll}")),
            Part::Insert(insert) => {
                insert.workings.iter().try_for_each(|line| write!(f, "\n{}", printable(line)))
            }
        })
    }
}
