//! Names, conditions and questions, built in code (`docs/rules.md`).

use alloc::string::String;
use core::mem::take;

use super::DiceBuilder;
use crate::syntax::{Item, LongItem, Number, TypedQuestion};
use crate::tree::{Binary, Comparison, Question};

impl DiceBuilder {
    /// `@name`: the result of a [`let`](Self::with_let), or a value given to
    /// [`build_with`](Self::build_with).
    pub fn name(name: impl Into<String>) -> Self {
        Self::empty().then_long(LongItem::Name { name: name.into(), depth: 0 })
    }

    /// `let @name = value; …`, after any `let` that the roll already has.
    ///
    /// ```
    /// use evenhand_dice::{Comparison, DiceBuilder, KindBuilder};
    ///
    /// let hits = (DiceBuilder::name("d") + 7).compare(Comparison::AtLeast, 16);
    /// let attack = hits.then_else(KindBuilder::numbered(2, 6), 0);
    /// let dice = attack.with_let("d", KindBuilder::numbered(1, 20)).build()?;
    /// assert_eq!(dice.to_string(), "let @d=1d20; if((@d+7)>=16,2d6,0)");
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn with_let(self, name: impl Into<String>, value: impl Into<Self>) -> Self {
        let mut value = value.into().then_long(LongItem::Let(name.into()));
        value.bindings.append(take(&mut value.body));
        self.followed_by(value)
    }

    /// `(…)>=other` and the like: a condition on two totals.
    pub fn compare(self, comparison: Comparison, other: impl Into<Self>) -> Self {
        self.join(Binary::Compare(comparison), other.into())
    }

    /// `… and other`
    pub fn and(self, other: impl Into<Self>) -> Self {
        self.then(Item::Condition).join(Binary::And, other.into().then(Item::Condition))
    }

    /// `… or other`
    pub fn or(self, other: impl Into<Self>) -> Self {
        self.then(Item::Condition).join(Binary::Or, other.into().then(Item::Condition))
    }

    /// `if(…,then,otherwise)`, where what has been built so far is the condition.
    pub fn then_else(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        self.then(Item::Condition)
            .followed_by(then.into())
            .followed_by(otherwise.into())
            .then(Item::If)
    }

    /// `highest(…)` and the like, where what has been built so far is a kind or its name.
    pub fn ask(self, question: Question) -> Self {
        self.then_long(LongItem::Query(question.into()))
    }
}

impl From<Question> for TypedQuestion {
    fn from(question: Question) -> Self {
        let rank = |k: u32| Number::Typed(k.into());
        match question {
            Question::Count(test) => Self::Count(test.into()),
            Question::CountText(text) => Self::CountText { text, is_equal: true },
            Question::CountOtherText(text) => Self::CountText { text, is_equal: false },
            Question::Highest(k) => Self::Highest(rank(k)),
            Question::Lowest(k) => Self::Lowest(rank(k)),
            Question::Matches(k) => Self::Matches(rank(k)),
            Question::Run => Self::Run,
        }
    }
}
