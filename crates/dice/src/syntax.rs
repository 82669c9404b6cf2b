//! The syntax tree: a roll as it was typed or built, with spans, before anything is checked.
//!
//! It is stored as a list of items in postfix order, which is the order in which they were typed.
//! A text that cannot be read to its end leaves the items so far and a fault. The checks go through
//! those items before they report the fault, so the first thing wrong is the one refused.

mod call;
mod changes;
mod cursor;
mod die;
mod expression;
pub(crate) mod hint;
mod kind;
mod lookahead;
pub(crate) mod message;
mod parser;
mod plain;
mod rule;
mod wrapping;

use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;

pub(crate) use self::lookahead::is_name;
use self::parser::Parser;
pub(crate) use self::plain::rename_problem;
pub(crate) use self::wrapping::NUMBER_AS_LABEL;
use crate::error::{Checked, NotationError, Span};
use crate::limits::Limits;
use crate::tree::{Binary, Comparison, End, Explode, LARGEST_BONUS, Side, Sort, Test, Unary};

#[derive(Clone, Debug, Default)]
pub(crate) struct Syntax {
    pub items: SmallVec<[(Item, Span); 12]>,
    pub long_items: Vec<LongItem>,
    /// The text less its repeats and its label.
    pub body: Span,
    /// Each use of a name that no `let` has bound.
    pub free_names: Vec<Span>,
    /// Why the parser stopped early, if it did.
    pub fault: Option<NotationError>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    /// The `n` of `n#`.
    Times(i64),
    /// Opens a kind. Any weights or custom sides follow, then its modifiers, and then `EndOfKind`.
    /// Its span is that of the die, from the `d` on.
    Dice {
        count: Size,
        count_span: Span,
        die: TypedDie,
    },
    Modifier(Modifier),
    EndOfKind,
    Number(i64),
    Unary(Unary),
    Binary(Binary),
    /// `max` or `min` over so many operands.
    List(Binary, usize),
    /// The number of the keep or drop after a group. Only `wanted` leaves exactly one member.
    GroupNumber {
        number: Number,
        wanted: i64,
    },
    /// The last operand is used as a condition, and must be one.
    Condition,
    If,
    /// The long item with this index.
    Long(usize),
}

/// An item that holds a text or a list. These are kept apart, so that the others are cheap to copy.
#[derive(Clone, Debug)]
pub(crate) enum LongItem {
    /// The label of the whole roll, as typed.
    RollLabel(String),
    /// Labels the last operand.
    Label(String),
    /// The `(face, weight)` of each face of a loaded die that is given one.
    Weights(Vec<(i64, i64)>),
    Sides(Vec<Side>),
    /// A use of a name, inside so many brackets.
    Name {
        name: String,
        depth: u32,
    },
    /// Asks about the last operand.
    Query(TypedQuestion),
    /// Gives the last operand this name.
    Let(String),
}

/// A count, or a number of sides.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Size {
    Number(i64),
    /// An operand, which stands before the kind. A count comes before sides.
    Operand,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypedDie {
    Numbered(Size),
    Fate,
    Custom,
}

/// The number of a modifier or of a question.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Typed(i64),
    /// Where its name stands.
    Given(Span),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypedTest(pub Comparison, pub Number);

impl From<Test> for TypedTest {
    fn from(test: Test) -> Self {
        Self(test.comparison(), Number::Typed(test.number().into()))
    }
}

/// A modifier, with `None` for a test that was left to its default.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Modifier {
    Explosion(Explode, Option<TypedTest>),
    Reroll {
        once: bool,
        test: Option<TypedTest>,
    },
    Keep(End, Number),
    /// `looks_like_die` is set for a bare `d` after a space, as in `8d10 d6`.
    Drop {
        end: End,
        number: Number,
        looks_like_die: bool,
    },
    Floor(Number),
    Ceiling(Number),
    Success(TypedTest),
    Failure(TypedTest),
    Critical(Option<TypedTest>),
    Fumble(Option<TypedTest>),
    Sort(Sort),
    Unique {
        once: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum TypedQuestion {
    Count(TypedTest),
    CountText { text: String, is_equal: bool },
    Highest(Number),
    Lowest(Number),
    Matches(Number),
    Run,
}

/// Says whether a name has a value, which decides whether a `-` is part of it.
pub(crate) type IsGiven<'a> = &'a dyn Fn(&str) -> bool;

impl Syntax {
    /// Reads a whole roll, whose length has been checked.
    pub fn of(text: &str, limits: &Limits, is_given: IsGiven) -> Self {
        let mut syntax = Self::default();
        syntax.read(text, limits, is_given);
        syntax
    }

    /// Likewise into an empty tree where it lies, which saves moving it.
    pub fn read(&mut self, text: &str, limits: &Limits, is_given: IsGiven) {
        let fault = Parser::new(text, limits, is_given, self).roll(text).err();
        self.fault = fault;
    }

    /// Reads the value of a name that is used inside `depth` brackets.
    pub fn of_value(text: &str, limits: &Limits, depth: u32) -> Checked<Self> {
        let mut syntax = Self::default();
        let mut parser = Parser::new(text, limits, &|_| false, &mut syntax);
        parser.depth = depth;
        parser.nested(Span::NOWHERE, Parser::value)?;
        parser.finish()?;
        Ok(syntax)
    }

    /// A quick guess at whether the roll is one kind and a bonus, with nothing more.
    #[inline]
    pub fn looks_like_one_kind(&self) -> bool {
        let mut kinds = 0;
        self.items.iter().enumerate().rev().all(|(index, (item, _))| match item {
            Item::EndOfKind => {
                kinds += 1;
                kinds == 1
            }
            Item::Dice { .. } | Item::Modifier(_) | Item::Binary(Binary::Add) => true,
            Item::Binary(Binary::Subtract) => matches!(self.items[index - 1].0, Item::Number(_)),
            Item::Number(number) => number.unsigned_abs() <= LARGEST_BONUS,
            _ => false,
        })
    }

    pub fn push_long(&mut self, item: LongItem, span: Span) {
        self.items.push((Item::Long(self.long_items.len()), span));
        self.long_items.push(item);
    }

    /// Adds the items of another tree after these.
    pub fn append(&mut self, other: Self) {
        let earlier = self.long_items.len();
        self.long_items.extend(other.long_items);
        self.items.extend(other.items.into_iter().map(|(item, span)| match item {
            Item::Long(index) => (Item::Long(earlier + index), span),
            _ => (item, span),
        }));
    }

    /// Makes every item point at another place: where a value is used, or nowhere.
    pub fn move_to(&mut self, place: Span) {
        for (item, span) in &mut self.items {
            *span = place;
            if let Item::Dice { count_span, .. } = item {
                *count_span = place;
            }
        }
    }
}

/// The name that stands at a span, without its `@`.
pub(crate) fn name_at(text: &str, span: Span) -> &str {
    let mut characters = text[span.range()].chars();
    characters.next();
    characters.as_str()
}
