//! Names, conditions and questions, built in code (`docs/rules.md`).

use alloc::boxed::Box;
use alloc::string::String;
use core::ops::Not;

use super::kind::typed;
use super::{Around, DiceBuilder};
use crate::error::Span;
use crate::syntax::{Let, Shape, TypedCount, TypedQuestion};
use crate::tree::{Binary, Comparison, Question, Unary};

impl DiceBuilder {
    /// `@name`: the result of a [`let`](Self::with_let), or a value given to
    /// [`build_with`](Self::build_with).
    pub fn name(name: impl Into<String>) -> Self {
        Around::default().over(Shape::Name { name: name.into(), depth: 0 })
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
    pub fn with_let(mut self, name: impl Into<String>, value: impl Into<Self>) -> Self {
        let value = self.around.absorb(value.into());
        self.around.head.lets.push(Let { name: name.into(), span: Span::NOWHERE, value });
        self
    }

    /// `(…)>=other` and the like: a condition on two totals.
    pub fn compare(self, comparison: Comparison, other: impl Into<Self>) -> Self {
        self.join(Binary::Compare(comparison), other.into())
    }

    /// `… and other`
    pub fn and(self, other: impl Into<Self>) -> Self {
        self.join(Binary::And, other.into())
    }

    /// `… or other`
    pub fn or(self, other: impl Into<Self>) -> Self {
        self.join(Binary::Or, other.into())
    }

    /// `if(…,then,otherwise)`, where what has been built so far is the condition.
    pub fn then_else(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        let mut around = Around::default();
        let operands = [self, then.into(), otherwise.into()].map(|operand| around.absorb(operand));
        around.over(Shape::If(Box::new(operands)))
    }

    /// `highest(…)` and the like, where what has been built so far is a kind, a group or its name.
    pub fn ask(self, question: Question) -> Self {
        let question = match question {
            Question::Count(test) => {
                let (comparison, number) = test.within_limit();
                return self.count_by(comparison, number);
            }
            Question::CountText(text) => TypedQuestion::CountText { text, is_equal: true },
            Question::CountOtherText(text) => TypedQuestion::CountText { text, is_equal: false },
            Question::Highest(k) => TypedQuestion::Highest(typed(k)),
            Question::Lowest(k) => TypedQuestion::Lowest(typed(k)),
            Question::Matches(k) => TypedQuestion::Matches(typed(k)),
            Question::Run => TypedQuestion::Run,
        };
        self.around.over(Shape::Query(question, Box::new(self.body)))
    }

    /// `count(…,>value)` and the like, for a pool and a value that throws no dice of its own.
    pub fn count_by(mut self, comparison: Comparison, value: impl Into<Self>) -> Self {
        let operands = [self.body, self.around.absorb(value.into())];
        self.around.over(Shape::Count(Box::new(TypedCount {
            comparison,
            operands,
            text: String::new(),
        })))
    }

    /// `beats(…,other)`, for two pools.
    pub fn beats(mut self, other: impl Into<Self>) -> Self {
        let pools = [self.body, self.around.absorb(other.into())];
        self.around.over(Shape::Beats(Box::new(pools)))
    }
}

/// `not(…)`, where what has been built so far is a condition.
impl Not for DiceBuilder {
    type Output = Self;

    fn not(self) -> Self {
        self.apply(Unary::Not)
    }
}
