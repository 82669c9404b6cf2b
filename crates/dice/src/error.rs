//! Refusals: what is wrong, where, and what was probably meant.

mod problem;

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use unicode_width::UnicodeWidthStr;

pub use self::problem::Problem;
use crate::limits::{Limit, Limits};
use crate::text::{displayed, first_units, is_space, printable, trim};

/// How many characters on either side of the part, and of the part itself, a caret line shows.
const CONTEXT: usize = 40;
/// How many UTF-16 units of an over-long text a refusal quotes.
const QUOTED_OPENING: usize = 16;

impl Problem {
    /// A refusal of this kind. It quotes nothing until it is given its text.
    #[cold]
    pub(crate) fn at(self, span: Span, reason: impl Into<Cow<'static, str>>) -> NotationError {
        NotationError(Box::new(Refusal {
            kind: self,
            reason: reason.into(),
            limit: None,
            span: span.range(),
            opens_with_d: false,
            input: String::new(),
            part: String::new(),
            advice: None,
            hint: None,
            suggestions: Vec::new(),
        }))
    }

    /// Passes when `holds`, and is otherwise this problem.
    pub(crate) fn unless(self, holds: bool, span: Span, reason: &'static str) -> Checked {
        if holds { Ok(()) } else { Err(self.at(span, reason)) }
    }
}

pub(crate) type Checked<T = ()> = Result<T, NotationError>;

/// Byte offsets in the text as typed. Dice built in code have only empty spans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub const NOWHERE: Self = Self { start: 0, end: 0 };

    /// The length of the text has been checked, so offsets fit.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Limits {
    /// Passes when `size` is within the limit, and is otherwise a refusal that names the limit.
    pub(crate) fn admit(&self, limit: Limit, size: u64, problem: Problem, span: Span) -> Checked {
        if size <= self.get(limit).into() {
            Ok(())
        } else {
            Err(self.refusal(limit, problem, span))
        }
    }

    #[cold]
    pub(crate) fn refusal(&self, limit: Limit, problem: Problem, span: Span) -> NotationError {
        let reason = format!("this is past the limit of {} {}", self.get(limit), limit.unit());
        let mut error = problem.at(span, reason);
        error.0.limit = Some(limit);
        error
    }
}

/// Why some notation was refused.
///
/// It displays as one line, the part and the reason. [`annotated`](Self::annotated) adds the text,
/// a caret and the hint. Neither holds a control character from the text.
///
/// ```
/// use evenhand_dice::{Dice, Problem};
///
/// let error = "8d6/2".parse::<Dice>().unwrap_err();
/// assert_eq!(error.kind(), Problem::Fraction);
/// assert_eq!(error.span(), 0..5);
/// assert_eq!(error.suggestions(), ["floor(8d6/2)"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct NotationError(Box<Refusal>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Refusal {
    kind: Problem,
    reason: Cow<'static, str>,
    limit: Option<Limit>,
    span: Range<usize>,
    /// Korokoro spells such a part with a lower-case `d` and no space after it.
    opens_with_d: bool,
    input: String,
    part: String,
    advice: Option<&'static str>,
    /// The advice, and then the suggestions.
    hint: Option<String>,
    suggestions: Vec<String>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.part.is_empty() {
            write!(f, "“{}”: ", printable(&self.part))?;
        }
        f.write_str(&self.reason)
    }
}

impl core::error::Error for Refusal {}

impl NotationError {
    /// The kind of refusal.
    pub fn kind(&self) -> Problem {
        self.0.kind
    }

    /// The bytes at fault in the text as typed. It is empty where something is missing, and for
    /// dice built in code.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// The text at fault, as Korokoro quotes it.
    pub fn part(&self) -> &str {
        &self.0.part
    }

    /// The limit that was passed, if it is one of [`Limits`].
    pub fn limit(&self) -> Option<Limit> {
        self.0.limit
    }

    /// Advice, where the intent is plain. Whatever it has between backticks is a suggestion.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The whole texts that the hint suggests instead. Each one is read without refusal.
    pub fn suggestions(&self) -> &[String] {
        &self.0.suggestions
    }

    /// The message, then the text with a caret under the part, then the hint.
    ///
    /// ```
    /// let error = "3w20".parse::<evenhand_dice::Dice>().unwrap_err();
    /// assert_eq!(error.annotated().to_string(), "\
    /// “w20”: expected an operator, a modifier or the end
    ///   3w20
    ///    ^^^
    ///   hint: dice are written with a d: `3d20`");
    /// ```
    pub fn annotated(&self) -> impl fmt::Display {
        displayed(move |f| {
            write!(f, "{self}")?;
            let Refusal { input, span, hint, .. } = &*self.0;
            if !trim(input).is_empty() {
                let before = last_characters(&input[..span.start]);
                let part = first_characters(&input[span.clone()]);
                let after = first_characters(&input[span.end..]);
                let (indent, carets) = (before.width(), part.width().max(1));
                write!(f, "\n  {before}{part}{after}\n  {:indent$}{:^<carets$}", "", "")?;
            }
            hint.iter().try_for_each(|hint| write!(f, "\n  hint: {hint}"))
        })
    }

    pub(crate) fn opening_with_d(mut self) -> Self {
        self.0.opens_with_d = true;
        self
    }

    pub(crate) fn with_kind(mut self, kind: Problem) -> Self {
        self.0.kind = kind;
        self
    }

    /// The same refusal, of a written form that is longer or deeper than what was given.
    pub(crate) fn of_written_form(mut self, span: Span) -> Self {
        self.0.reason = format!("written out in full, {}", self.0.reason).into();
        self.0.span = span.range();
        self.0.opens_with_d = false;
        self
    }

    /// The same refusal, of the value of the name at `span`.
    pub(crate) fn in_value(mut self, value: &str, span: Span) -> Self {
        self.0.reason =
            format!("in its value “{}”, {}", first_characters(value), self.0.reason).into();
        self.0.span = span.range();
        self.0.opens_with_d = false;
        self
    }

    /// Trims the span, and takes the part from the text that was read.
    pub(crate) fn in_text(mut self, input: &str) -> Self {
        let refusal = &mut *self.0;
        let spanned = &input[refusal.span.clone()];
        let part = trim(spanned);
        let start = refusal.span.end - spanned.trim_start_matches(is_space).len();
        refusal.span = start..start + part.len();
        refusal.part = match part.chars().next() {
            Some(d) if refusal.opens_with_d => format!("d{}", trim(&part[d.len_utf8()..])),
            _ => part.to_owned(),
        };
        refusal.input = input.to_owned();
        self
    }

    /// The same refusal, of the roll that takes these bytes of a message.
    pub(crate) fn in_message(mut self, message: &str, roll: Range<usize>) -> Self {
        let (before, after) = (&message[..roll.start], &message[roll.end..]);
        // The roll that was read may have had spaces in place of the bytes of a wider character.
        let place = |at| (roll.start + at..roll.end).find(|&at| message.is_char_boundary(at));
        let [start, end] =
            [self.0.span.start, self.0.span.end].map(|at| place(at).unwrap_or(roll.end));
        self.0.span = start..end;
        self = self.with_suggestions(|texts| {
            texts.iter_mut().for_each(|text| *text = [before, text, after].concat());
        });
        if !self.suggestions().iter().all(|text| can_quote(text)) {
            self = self.without_suggestions();
        }
        self.in_text(message)
    }

    /// Changes the suggestions of the hint, if there is one.
    pub(crate) fn with_suggestions(mut self, change: impl FnOnce(&mut Vec<String>)) -> Self {
        let Some(advice) = self.0.advice else { return self };
        let mut suggestions = core::mem::take(&mut self.0.suggestions);
        change(&mut suggestions);
        self.with_hint(advice, suggestions)
    }

    /// Takes away a hint that suggests anything.
    pub(crate) fn without_suggestions(mut self) -> Self {
        if !self.0.suggestions.is_empty() {
            (self.0.advice, self.0.hint, self.0.suggestions) = (None, None, Vec::new());
        }
        self
    }

    /// Quotes only the opening of a text that is too long to keep.
    pub(crate) fn in_opening(mut self, text: &str) -> Self {
        let opening = first_units(text, QUOTED_OPENING);
        self.0.span = 0..opening.len();
        self.0.input = format!("{opening}…");
        self.0.part.clone_from(&self.0.input);
        self
    }

    pub(crate) fn with_hint(mut self, advice: &'static str, suggestions: Vec<String>) -> Self {
        let mut hint = advice.to_owned();
        for (index, suggestion) in suggestions.iter().enumerate() {
            hint +=
                &format!("{} `{}`", if index == 0 { ":" } else { " or" }, printable(suggestion));
        }
        (self.0.advice, self.0.hint) = (Some(advice), Some(hint));
        self.0.suggestions = suggestions;
        self
    }
}

/// Whether a hint can show the text, between backticks, just as it is.
pub(crate) fn can_quote(text: &str) -> bool {
    !text.contains('`') && printable(text) == text
}

fn first_characters(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])).into(),
        None => printable(text),
    }
}

fn last_characters(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth_back(CONTEXT) {
        Some((cut, c)) => format!("…{}", printable(&text[cut + c.len_utf8()..])).into(),
        None => printable(text),
    }
}
