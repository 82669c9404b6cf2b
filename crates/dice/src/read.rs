//! Text to a checked tree: the parser, the checks, and what makes a refusal fit to show.

use alloc::string::ToString;

use crate::check::{Values, check};
use crate::error::{Checked, NotationError, Problem, Span};
use crate::limits::{Limit, Limits};
use crate::simple_sum;
use crate::syntax::{Syntax, hint, name_at, rename_problem};
use crate::tree::Stored;

pub(crate) static NO_VALUES: Values = Values::new();

/// A text this short cannot pass a limit by being written out in full. A minus sign grows most: it
/// becomes `-(…)`, one more level of brackets.
const SURELY_READS_BACK: usize = 64;

/// Reads a text, and gives any refusal its part and its hint.
#[inline]
pub(crate) fn read(text: &str, values: &Values, limits: &Limits) -> Checked<Stored> {
    admit_length(text, limits)?;
    if let Some(roll) = simple_sum::read(text, limits) {
        return Ok(roll);
    }
    read_bare(text, values, limits).map_err(|error| explain(error, text, values, limits))
}

/// Whether a text would be read.
pub(crate) fn is_read(text: &str, values: &Values, limits: &Limits) -> bool {
    admit_length(text, limits).is_ok() && read_bare(text, values, limits).is_ok()
}

/// Reads a text whose length has been checked, with bare refusals.
#[inline(never)]
fn read_bare(text: &str, values: &Values, limits: &Limits) -> Checked<Stored> {
    let mut syntax = Syntax::default();
    syntax.read(text, limits, &|name| values.get(name).is_some());
    check_text(&syntax, text, values, limits)
}

/// Checks the syntax of a text, and that the result can be stored as text. Refusals are bare.
#[inline]
pub(crate) fn check_text(
    syntax: &Syntax,
    text: &str,
    values: &Values,
    limits: &Limits,
) -> Checked<Stored> {
    let length = match syntax.free_names[..] {
        [] => text.len(),
        _ => length_with_values(syntax, text, values, limits)?,
    };
    let checked = check(syntax, text, values, limits);
    // Whatever strict reads is far inside the everyday limits.
    if let Ok(roll) = &checked
        && (roll.normal_entries().is_some() || (length > SURELY_READS_BACK && is_large(roll)))
        && !limits.strict
    {
        reads_back(roll, Span::new(0, text.len()), &Limits::EVERYDAY)?;
    }
    checked
}

/// Whether the written form has enough characters or brackets that it might pass a limit.
#[inline(never)]
fn is_large(roll: &Stored) -> bool {
    let (written, most) = (roll.to_string(), |limit| Limits::EVERYDAY.get(limit) as usize);
    written.len() > most(Limit::Length) || written.matches('(').count() > most(Limit::Depth)
}

/// The length of the text with each value typed in, in brackets, which the limit applies to.
fn length_with_values(
    syntax: &Syntax,
    text: &str,
    values: &Values,
    limits: &Limits,
) -> Checked<usize> {
    let too_long = limits.get(Limit::Length) as usize + 1;
    let mut length = text.chars().count();
    for name in syntax.free_names.iter().map(|&span| name_at(text, span)) {
        let Some(value) = values.get(name) else { continue };
        length += value.chars().take(too_long).count() + "()".len();
        length -= "@".len() + name.chars().count();
    }
    let admitted = limits.admit(Limit::Length, length as u64, Problem::Shape, Span::NOWHERE);
    admitted.map(|()| length).map_err(|error| error.of_written_form(syntax.body))
}

/// The written form can be longer or deeper than what was given, and must still read back.
pub(crate) fn reads_back(roll: &Stored, span: Span, limits: &Limits) -> Checked {
    let text = roll.to_string();
    let reread = limits
        .admit(Limit::Length, text.chars().count() as u64, Problem::Shape, span)
        .and_then(|()| check(&Syntax::of(&text, limits, &|_| false), &text, &NO_VALUES, limits));
    let reread = reread.map_err(|error| error.of_written_form(span))?;
    let reason = "written out in full, this would be read as another roll";
    Problem::Shape.unless(reread.identity() == roll.identity(), span, reason)
}

#[inline]
pub(crate) fn admit_length(text: &str, limits: &Limits) -> Checked {
    let most = limits.get(Limit::Length) as usize;
    if text.len() <= most {
        return Ok(());
    }
    let length = if limits.strict {
        text.encode_utf16().take(most + 1).count()
    } else {
        text.chars().take(most + 1).count()
    };
    let admitted = limits.admit(Limit::Length, length as u64, Problem::Shape, Span::NOWHERE);
    admitted.map_err(|error| error.in_opening(text))
}

/// Gives a bare refusal of a text its part and its hint.
#[cold]
pub(crate) fn explain(
    mut error: NotationError,
    text: &str,
    values: &Values,
    limits: &Limits,
) -> NotationError {
    if limits.strict && is_read(text, values, &Limits::EVERYDAY) {
        return error.in_text(text).with_hint("the everyday notation reads this", [].into());
    }
    let syntax = Syntax::of(text, limits, &|name| values.get(name).is_some());
    if !limits.strict
        && (syntax.fault.as_ref() == Some(&error) || error.limit() == Some(Limit::Number))
    {
        error = rename_problem(error, text, syntax.body, limits);
    }
    hint::add(error.in_text(text), text, &syntax, limits, &|text| is_read(text, values, limits))
}
