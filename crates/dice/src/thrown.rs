//! The result of a roll or a value, as later [formulas](crate::Formula) see it.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::roll::Roll;
use crate::tree::{Deck, Die, Node, Pool, Question, Shown, Tree};

/// What a name stands for once it has been thrown or worked out: a number, which may also be a
/// condition or a pool. See [`Formula`](crate::Formula).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thrown {
    pub(crate) total: i64,
    pub(crate) is_condition: bool,
    pub(crate) pool: Option<Arc<Kept>>,
}

/// What is known of the kept dice of a pool.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kept {
    pub sides: Sides,
    /// The worth and any text of each, from the lowest up. The odds list them only where they must.
    pub dice: Option<Vec<(i64, String)>>,
    /// What the odds found instead.
    pub answers: Vec<(Question, i64)>,
}

/// What decides which questions by text a pool can be asked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides {
    pub deck: Option<Arc<Deck>>,
    pub has_keep: bool,
}

impl From<Pool<'_>> for Sides {
    fn from(pool: Pool<'_>) -> Self {
        let deck = match pool {
            Pool::Kind(kind) => {
                if let Die::Custom(deck) = &kind.die {
                    Some(deck.clone())
                } else {
                    None
                }
            }
            Pool::Group(_) => None,
        };
        Self { deck, has_keep: pool.rules().drops() }
    }
}

impl Kept {
    pub fn of(sides: Sides, dice: &[Shown<'_>]) -> Self {
        let dice = dice.iter().map(|die| (die.worth, die.text.into())).collect();
        Self { sides, dice: Some(dice), answers: Vec::new() }
    }

    pub fn answer(&self, question: &Question) -> Option<i64> {
        if let Some(&(_, answer)) = self.answers.iter().find(|(asked, _)| asked == question) {
            return Some(answer);
        }
        let dice = self.dice.as_ref()?.iter().map(|(worth, text)| Shown { worth: *worth, text });
        Some(question.answer(&Vec::from_iter(dice)))
    }
}

impl Thrown {
    /// The total of a roll, which cannot be asked about.
    pub fn total_of(roll: &Roll) -> Self {
        Self::of_total(roll.dice().tree(), roll.total())
    }

    /// The result of a roll, with its kept dice if it is a pool.
    pub fn of(roll: &Roll) -> Self {
        let tree = roll.dice().tree();
        let Some(pool) = tree.pool(&tree.root).filter(|_| tree.bindings.is_empty()) else {
            return Self::of_total(tree, roll.total()).or_pool_of_one(tree);
        };
        let dice = crate::engine::kept(tree, &mut roll.faces());
        Self { pool: Some(Kept::of(pool.into(), &dice).into()), ..Self::total_of(roll) }
    }

    /// The number.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Whether it is a condition that holds, one that does not, or no condition.
    pub fn holds(&self) -> Option<bool> {
        self.is_condition.then_some(self.total != 0)
    }

    pub(crate) fn of_total(tree: &Tree, total: i64) -> Self {
        Self { total, is_condition: tree.is_condition(&tree.root), pool: None }
    }

    /// A group that keeps one member has become a `max` or a `min`, whose one die is its total.
    pub(crate) fn or_pool_of_one(self, tree: &Tree) -> Self {
        let kept = || Kept::of(Sides::default(), &[self.total.into()]).into();
        Self { pool: matches!(tree.root, Node::List(..)).then(kept), ..self }
    }
}
