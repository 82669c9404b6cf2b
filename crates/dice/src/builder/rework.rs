//! Making one roll out of another, as a critical hit or advantage does.

use alloc::string::{String, ToString};
use core::mem::take;

use super::DiceBuilder;
use crate::dice::Dice;
use crate::error::Span;
use crate::limits::Limits;
use crate::syntax::{Item, LongItem, Modifier, Number, Size, Syntax, TypedDie};
use crate::text::displayed;
use crate::tree::End;
use crate::written::write_body;

impl From<&Dice> for DiceBuilder {
    fn from(dice: &Dice) -> Self {
        // The written body always reads back, and its syntax is what a builder holds.
        let text = displayed(|f| write_body(f, dice.tree())).to_string();
        let mut body = Syntax::of(&text, &Limits::EVERYDAY, &|_| false);
        body.move_to(Span::NOWHERE);
        // A side such as `@x` was read as a place in the text, which a builder does not keep.
        let queries = body.long_items.iter_mut().filter(|item| matches!(item, LongItem::Query(_)));
        for (query, question) in queries.zip(&dice.tree().tables.questions) {
            *query = LongItem::Query(question.clone().into());
        }
        let is_let = |&(item, _): &(Item, Span)| match item {
            Item::Long(index) => matches!(body.long_items[index], LongItem::Let(_)),
            _ => false,
        };
        let lets_end = body.items.iter().rposition(is_let).map_or(0, |last| last + 1);
        let (items, long_items) = (body.items.drain(..lets_end).collect(), body.long_items.clone());
        let bindings = Syntax { items, long_items, ..Syntax::default() };
        let times = Some(dice.times()).filter(|&times| times > 1);
        Self { bindings, body, times, label: dice.label().map(String::from) }
    }
}

impl Dice {
    /// A builder that holds this roll, to make another from.
    ///
    /// ```
    /// let damage: evenhand_dice::Dice = "2d6+3 # slashing".parse()?;
    /// let critical = (damage.to_builder().multiply_dice(2) + 1).build()?;
    /// assert_eq!(critical.to_string(), "4d6+4 # slashing");
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn to_builder(&self) -> DiceBuilder {
        self.into()
    }
}

impl DiceBuilder {
    /// Multiplies the number of dice in each kind, and the number that it keeps or drops, as a
    /// critical hit does. Where a count is rolled, it is the dice of that count that are multiplied.
    pub fn multiply_dice(mut self, factor: u32) -> Self {
        let mut is_multiplied = false;
        for (item, _) in self.bindings.items.iter_mut().chain(&mut self.body.items) {
            if let Item::Dice { count, .. } = item {
                is_multiplied = matches!(count, Size::Number(_));
            }
            if let Item::Dice { count: Size::Number(dice), .. }
            | Item::Modifier(
                Modifier::Keep(_, Number::Typed(dice))
                | Modifier::Drop { number: Number::Typed(dice), .. },
            ) = item
                && is_multiplied
            {
                *dice = dice.saturating_mul(factor.into());
            }
        }
        self
    }

    /// Throws each single d20 twice, and keeps one.
    pub(crate) fn with_second_d20(mut self, keeps: End) -> Self {
        for syntax in [&mut self.bindings, &mut self.body] {
            let mut is_d20 = false;
            for (mut item, span) in take(&mut syntax.items) {
                match &mut item {
                    Item::Dice {
                        count: Size::Number(count @ 1),
                        die: TypedDie::Numbered(Size::Number(20)),
                        ..
                    } => {
                        (*count, is_d20) = (2, true);
                    }
                    Item::EndOfKind if take(&mut is_d20) => {
                        syntax
                            .items
                            .push((Item::Modifier(Modifier::Keep(keeps, Number::Typed(1))), span));
                    }
                    _ => {}
                }
                syntax.items.push((item, span));
            }
        }
        self
    }
}
