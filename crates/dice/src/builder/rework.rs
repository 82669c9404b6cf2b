//! Making one roll out of another, as a critical hit or advantage does.

use super::kind::typed;
use super::{DiceBuilder, GroupBuilder, KindBuilder};
use crate::dice::Dice;
use crate::error::Span;
use crate::syntax::{Modifier, Number, Size, TypedDie, TypedKind};
use crate::tree::{End, Keep, Kind, Node, Step, Tree};

impl From<&Dice> for DiceBuilder {
    fn from(dice: &Dice) -> Self {
        let tree = dice.tree();
        let mut builder = rebuilt(&tree.root, tree);
        for binding in &tree.bindings {
            builder = builder.with_let(&binding.name, rebuilt(&binding.value, tree));
        }
        builder = dice.label().into_iter().fold(builder, Self::label);
        if dice.times() > 1 { builder.times(dice.times()) } else { builder }
    }
}

fn rebuilt(node: &Node, tree: &Tree) -> DiceBuilder {
    let part = |node| rebuilt(node, tree);
    match node {
        &Node::Number(number) => number.into(),
        &Node::Name(name) => DiceBuilder::name(&tree.bindings[name].name),
        Node::Kind(kind, count) => {
            let kind = rebuilt_kind(&tree.kinds[*kind]);
            count.as_deref().map(part).into_iter().fold(kind, KindBuilder::with_count).into()
        }
        Node::Unary(function, operand) => part(operand).apply(*function),
        Node::Chain(first, steps) => steps.iter().fold(part(first), |left, step| match step {
            Step::Apply(operator, right) => left.join(*operator, part(right)),
            Step::Label(label) => left.term_label(label),
        }),
        Node::List(operator, list) => part(&list[0]).list(*operator, list[1..].iter().map(part)),
        Node::If(operands) => part(&operands[0]).then_else(part(&operands[1]), part(&operands[2])),
        Node::Query(question, pool) => part(pool).ask(question.clone()),
        Node::CountBy(comparison, operands) => {
            part(&operands[0]).count_by(*comparison, part(&operands[1]))
        }
        Node::Beats(pools) => part(&pools[0]).beats(part(&pools[1])),
        Node::Group(group) => {
            let members = group.members.iter().zip(&group.times);
            let built = members.fold(GroupBuilder::new(), |built, (member, &times)| {
                built.push(times, part(member))
            });
            let test = group.rules.success.map(|test| Modifier::Success(test.into()));
            modifiers_of(group.keep()).chain(test).fold(built, GroupBuilder::with).into()
        }
    }
}

fn rebuilt_kind(kind: &Kind) -> KindBuilder {
    let dice = match (kind.custom_sides(), kind.weights()) {
        (Some(sides), _) => KindBuilder::custom(kind.count(), sides.iter().cloned()),
        (_, Some(weights)) => KindBuilder::loaded(kind.count(), weights),
        _ if kind.is_fate() => KindBuilder::fate(kind.count()),
        _ => KindBuilder::numbered(kind.count(), kind.sides()),
    };
    let once = kind.rerolls_once();
    let modifiers = [
        kind.explosion().map(|(how, test)| Modifier::Explosion(how, Some(test.into()))),
        kind.reroll().map(|test| Modifier::Reroll { once, test: Some(test.into()) }),
        kind.min_worth().map(typed).map(Modifier::Floor),
        kind.max_worth().map(typed).map(Modifier::Ceiling),
        kind.success().map(|test| Modifier::Success(test.into())),
        kind.failure().map(|test| Modifier::Failure(test.into())),
        kind.critical().map(|test| Modifier::Critical(Some(test.into()))),
        kind.fumble().map(|test| Modifier::Fumble(Some(test.into()))),
        kind.sort().map(Modifier::Sort),
        kind.is_unique().then_some(Modifier::Unique { once: false }),
    ];
    modifiers_of(kind.keep()).chain(modifiers.into_iter().flatten()).fold(dice, KindBuilder::with)
}

fn modifiers_of(keep: Keep) -> impl Iterator<Item = Modifier> {
    let modifiers = match keep {
        Keep::All => [None; 2],
        Keep::Highest(kept) => [Some(Modifier::Keep(End::Highest, typed(kept))), None],
        Keep::Lowest(kept) => [Some(Modifier::Keep(End::Lowest, typed(kept))), None],
        Keep::AllBut { lowest, highest } => [(End::Lowest, lowest), (End::Highest, highest)]
            .map(|(end, dice)| Some(Modifier::Drop(end, typed(dice)))),
    };
    modifiers.into_iter().flatten()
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
