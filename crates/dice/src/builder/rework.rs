//! Making one roll out of another, as a critical hit or advantage does.

use super::{DiceBuilder, KindBuilder};
use crate::dice::Dice;
use crate::error::Span;
use crate::expression::{Expression, Form};
use crate::syntax::{Modifier, Number, Size, TypedDie, TypedKind};
use crate::tree::{End, Keep, Kind};

impl From<&Dice> for DiceBuilder {
    fn from(dice: &Dice) -> Self {
        let mut builder = rebuilt(dice.formula(), dice.kinds());
        for (name, value) in dice.bindings() {
            builder = builder.with_let(name, rebuilt(value, dice.kinds()));
        }
        builder = dice.label().into_iter().fold(builder, Self::label);
        if dice.times() > 1 { builder.times(dice.times()) } else { builder }
    }
}

fn rebuilt(expression: Expression, kinds: &[Kind]) -> DiceBuilder {
    let part = |expression| rebuilt(expression, kinds);
    match expression.form() {
        Form::Kind(kind) => rebuilt_kind(&kinds[kind]).into(),
        Form::RolledKind { kind, count } => {
            rebuilt_kind(&kinds[kind]).with_count(part(count)).into()
        }
        Form::Number(number) => number.into(),
        Form::Unary(function, operand) => part(operand).apply(function),
        Form::Binary(operator, left, right) => part(left).join(operator, part(right)),
        Form::List(operator, list) => {
            part(list[0]).list(operator, list[1..].iter().map(|e| part(*e)))
        }
        Form::Label(label, term) => part(term).term_label(label),
        Form::If { condition, then, otherwise } => {
            part(condition).then_else(part(then), part(otherwise))
        }
        Form::Name(name) => DiceBuilder::name(name),
        Form::Query(question, pool) => part(pool).ask(question.clone()),
    }
}

fn rebuilt_kind(kind: &Kind) -> KindBuilder {
    let dice = match (kind.custom_sides(), kind.weights()) {
        (Some(sides), _) => KindBuilder::custom(kind.count(), sides.iter().cloned()),
        (_, Some(weights)) => KindBuilder::loaded(kind.count(), weights),
        _ if kind.is_fate() => KindBuilder::fate(kind.count()),
        _ => KindBuilder::numbered(kind.count(), kind.sides()),
    };
    let dice = match kind.keep() {
        Keep::All => dice,
        Keep::Highest(kept) => dice.keep_highest(kept),
        Keep::Lowest(kept) => dice.keep_lowest(kept),
        Keep::AllBut { lowest, highest } => dice.drop_lowest(lowest).drop_highest(highest),
    };
    let (once, number) = (kind.rerolls_once(), |worth: u32| Number::Typed(worth.into()));
    let modifiers = [
        kind.explosion().map(|(how, test)| Modifier::Explosion(how, Some(test.into()))),
        kind.reroll().map(|test| Modifier::Reroll { once, test: Some(test.into()) }),
        kind.min_worth().map(number).map(Modifier::Floor),
        kind.max_worth().map(number).map(Modifier::Ceiling),
        kind.success().map(|test| Modifier::Success(test.into())),
        kind.failure().map(|test| Modifier::Failure(test.into())),
        kind.critical().map(|test| Modifier::Critical(Some(test.into()))),
        kind.fumble().map(|test| Modifier::Fumble(Some(test.into()))),
        kind.sort().map(Modifier::Sort),
        kind.is_unique().then_some(Modifier::Unique { once: false }),
    ];
    modifiers.into_iter().flatten().fold(dice, KindBuilder::with)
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
    pub fn multiply_dice(self, factor: u32) -> Self {
        self.change_kinds(&|kind| {
            let Size::Number(count) = &mut kind.count else { return };
            *count = count.saturating_mul(factor.into());
            for (modifier, _) in &mut kind.modifiers {
                if let Modifier::Keep(_, Number::Typed(dice))
                | Modifier::Drop(_, Number::Typed(dice)) = modifier
                {
                    *dice = dice.saturating_mul(factor.into());
                }
            }
        })
    }

    /// Throws each single d20 twice, and keeps one.
    pub(crate) fn with_second_d20(self, keeps: End) -> Self {
        self.change_kinds(&|kind| {
            if let (Size::Number(1), TypedDie::Numbered(Size::Number(20))) =
                (&kind.count, &kind.die)
            {
                kind.count = Size::Number(2);
                kind.modifiers.push((Modifier::Keep(keeps, Number::Typed(1)), Span::NOWHERE));
            }
        })
    }

    fn change_kinds(mut self, change: &dyn Fn(&mut TypedKind)) -> Self {
        self.around.head.lets.iter_mut().for_each(|binding| binding.value.change_kinds(change));
        self.body.change_kinds(change);
        self
    }
}
