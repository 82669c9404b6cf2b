//! Text to a checked tree: the parser, the doubts, the checks, and what makes a refusal fit to show.

use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::check::{Values, check, work_out};
use crate::dice::Dice;
use crate::error::{Checked, NotationError, Problem, Span};
use crate::formula::{Names, Worked};
use crate::limits::{Limit, Limits};
use crate::syntax::{Syntax, doubt, hint, name_at, rename_problem};
use crate::text::first_units;
use crate::tree::{Node, Question, Spelling, Tree};

pub(crate) static NO_VALUES: Values = Values::new();

/// Written out in full, a text grows at most fourfold: `d%cscf` becomes `1d100cs=100cf=1`.
const MOST_GROWTH: usize = 4;

/// Where a text comes from. Only what a person typed can have been meant as another roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Typed,
    Stored,
}

/// All that decides how a text is read.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub values: &'a Values,
    pub limits: &'a Limits,
    pub origin: Origin,
}

/// One place where a given value is put in.
struct Use<'a> {
    value: &'a str,
    /// It is missing if the value cannot be read, which the checks then say.
    syntax: Option<Syntax>,
    /// The characters of the name, with its `@`.
    name_length: usize,
    /// Where the name stands in the roll or, for a name inside a value, the outermost one.
    span: Span,
}

impl<'a> Reader<'a> {
    pub fn of_typed(values: &'a Values, limits: &'a Limits) -> Self {
        Self { values, limits, origin: Origin::Typed }
    }

    /// Reads a text, and gives any refusal its part and its hint.
    pub fn read(self, text: &str) -> Checked<Arc<Tree>> {
        admit_length(text, self.limits)?;
        self.check(&self.parse(text), text).map_err(|error| self.explain(error, text))
    }

    /// Whether a text would be read.
    pub fn reads(self, text: &str) -> bool {
        admit_length(text, self.limits).is_ok() && self.check(&self.parse(text), text).is_ok()
    }

    fn parse(self, text: &str) -> Syntax {
        Syntax::of(text, self.limits, &|name| self.values.get(name).is_some())
    }

    /// Checks the syntax of a text, and that the result can be stored as text. Refusals are bare.
    pub fn check(self, syntax: &Syntax, text: &str) -> Checked<Arc<Tree>> {
        let uses = self.uses(syntax, text);
        let grow =
            |length, it: &Use| length + it.value.chars().count() + "()".len() - it.name_length;
        let length = uses.iter().fold(text.chars().count(), grow);
        let roll = self.doubt_and_check(syntax, text, &uses);
        // Values that go round in a circle have no end, but it is the circle that is at fault.
        if !roll.as_ref().is_err_and(|error| error.kind() == Problem::Name) {
            let admitted =
                self.limits.admit(Limit::Length, length as u64, Problem::Shape, Span::NOWHERE);
            admitted.map_err(|error| error.of_written_form(syntax.span))?;
        }
        let roll = roll?;
        // Whatever strict reads is far inside the everyday limits.
        if !self.limits.strict && !surely_reads_back(&roll, length) {
            reads_back(&roll, Span::new(0, text.len()), &Limits::EVERYDAY)?;
        }
        Ok(roll)
    }

    /// Works out a formula, whose own text has passed the doubts. Refusals are bare.
    pub fn work_out(self, syntax: &Syntax, text: &str, names: &dyn Names) -> Checked<Worked> {
        let worked = work_out(syntax, text, names)?;
        let uses = if self.values.iter().len() > 0 { self.uses(syntax, text) } else { Vec::new() };
        self.doubt_in_values(&uses).map_or(Ok(()), Err)?;
        // A number that is typed in has up to ten digits, and a sign and brackets.
        let length = text.len() + 13 * syntax.free_names.len();
        if let Worked::Dice(Dice(roll)) = &worked
            && !(uses.is_empty()
                && surely_reads_back(roll, length)
                && !roll.has(|it| matches!(it, Node::Group(_))))
        {
            reads_back(roll, syntax.span, self.limits)?;
        }
        Ok(worked)
    }

    fn doubt_and_check(self, syntax: &Syntax, text: &str, uses: &[Use]) -> Checked<Arc<Tree>> {
        let check = |spelling| check(syntax, text, self.values, self.limits, spelling);
        if self.limits.strict {
            return check(Spelling::Korokoro);
        }
        match (self.doubt(syntax, text, uses), self.origin) {
            (None, _) => check(Spelling::Everyday),
            // The everyday spelling leaves no doubt, so this text was written in the other one.
            (Some(_), Origin::Stored) => check(Spelling::Korokoro),
            (Some(doubt), Origin::Typed) => Err(earlier(check(Spelling::Everyday).err(), doubt)),
        }
    }

    /// The first doubt about a text, or else about one of the values that it uses.
    fn doubt(self, syntax: &Syntax, text: &str, uses: &[Use]) -> Option<NotationError> {
        doubt::first(syntax, text, self.values).or_else(|| self.doubt_in_values(uses))
    }

    fn doubt_in_values(self, uses: &[Use]) -> Option<NotationError> {
        let in_value = |it: &Use| {
            let doubt = doubt::first(it.syntax.as_ref()?, it.value, self.values)?;
            Some(doubt.without_suggestions().in_value(it.value, it.span))
        };
        uses.iter().find_map(in_value)
    }

    /// Each use of a given value, those inside other values too. Each adds two brackets to the text,
    /// so the list stops once they alone are past the limit of length.
    fn uses(self, syntax: &Syntax, text: &str) -> Vec<Use<'a>> {
        let most = self.limits.get(Limit::Length) as usize;
        let use_of = |name: &str, span| {
            let value = first_units(self.values.get(name)?, 2 * most + 2);
            let syntax = admit_length(value, self.limits)
                .and_then(|()| Syntax::of_value(value, self.values, self.limits, 0));
            Some(Use { value, syntax: syntax.ok(), name_length: 1 + name.chars().count(), span })
        };
        let outermost = syntax.free_names.iter().filter_map(|&it| use_of(name_at(text, it), it));
        let (mut uses, mut next) = (Vec::from_iter(outermost), 0);
        while let Some(outer) = uses.get(next).filter(|_| 2 * uses.len() <= most) {
            let names = outer.syntax.iter().flat_map(|syntax| &syntax.free_names);
            let inner = names.filter_map(|&it| use_of(name_at(outer.value, it), outer.span));
            uses.extend(Vec::from_iter(inner));
            next += 1;
        }
        uses
    }

    /// Gives a bare refusal of a text its part and its hint.
    #[cold]
    pub fn explain(self, mut error: NotationError, text: &str) -> NotationError {
        let limits = self.limits;
        if limits.strict && Reader::of_typed(self.values, &Limits::EVERYDAY).reads(text) {
            return error.in_text(text).with_hint("the everyday notation reads this", [].into());
        }
        let syntax = self.parse(text);
        if !limits.strict
            && (syntax.fault.as_ref() == Some(&error) || error.limit() == Some(Limit::Number))
        {
            error = rename_problem(error, text, syntax.span, limits);
        }
        hint::add(error.in_text(text), text, &syntax, limits, &|text| self.reads(text))
    }
}

/// The refusal to give for a doubtful text. Another one wins if it is of the same or an earlier part.
pub(crate) fn earlier(other: Option<NotationError>, doubt: NotationError) -> NotationError {
    let comes_first = |other: &NotationError| {
        other.span().end <= doubt.span().start || other.span() == doubt.span()
    };
    other.filter(comes_first).unwrap_or(doubt)
}

/// Whether the written form is sure to be within the limits, and to have the shape that was checked.
fn surely_reads_back(roll: &Tree, typed_length: usize) -> bool {
    let most = |limit| Limits::EVERYDAY.get(limit) as usize;
    // Each level of the tree is written inside at most two more brackets.
    MOST_GROWTH * typed_length <= most(Limit::Length)
        && roll.values().all(|value| keeps_its_shape(value, most(Limit::Depth) / 2))
}

/// Whether a value has at most so many levels, and each is read back as it is.
fn keeps_its_shape(node: &Node, levels: usize) -> bool {
    levels > 0
        && !node.is_reshaped()
        && !is_ambiguous_count(node)
        && node.operands().all(|operand| keeps_its_shape(operand, levels - 1))
}

/// Whether a node is a `count` whose test, once it is written, could be read as something else.
fn is_ambiguous_count(node: &Node) -> bool {
    match node {
        // The value could be spelled just like the text of a side.
        Node::CountBy(..) => true,
        // No brackets guard the symbol, so a sign in it, such as `//`, could be taken for notation.
        Node::Query(Question::CountText(symbol) | Question::CountOtherText(symbol), _) => {
            !symbol.bytes().all(|byte| byte.is_ascii_alphanumeric())
        }
        _ => false,
    }
}

/// The written form can be longer or deeper than what was given, and must still read back.
pub(crate) fn reads_back(roll: &Tree, span: Span, limits: &Limits) -> Checked {
    let text = roll.to_string();
    let origin = if roll.spelling == Spelling::Everyday { Origin::Typed } else { Origin::Stored };
    let reader = Reader { values: &NO_VALUES, limits, origin };
    let reread = limits
        .admit(Limit::Length, text.chars().count() as u64, Problem::Shape, span)
        .and_then(|()| reader.doubt_and_check(&reader.parse(&text), &text, &[]));
    let reread = reread.map_err(|error| error.without_suggestions().of_written_form(span))?;
    let reason = "written out in full, this would be read as another roll";
    Problem::Shape.unless(reread.identity() == roll.identity(), span, reason)
}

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
