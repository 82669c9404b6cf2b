//! Rolls that come to words, so that their total means nothing.

use alloc::vec;
use alloc::vec::Vec;

use crate::dice::Dice;
use crate::tree::{Binary, Node, Rules, Step};

impl Dice {
    /// If the roll always comes to words, the places among [its kinds](Self::kinds) of those whose
    /// words are the result. Dice that only make a choice or a count are left out.
    ///
    /// ```
    /// let loot: evenhand_dice::Dice = "if(1d6<=3,d[Ruby,Opal],d[Vase,Idol])".parse()?;
    /// assert_eq!(loot.word_kinds(), Some(vec![1, 2]));
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn word_kinds(&self) -> Option<Vec<usize>> {
        self.word_kinds_in(|_| true)
    }

    /// The kinds whose words are the result, looking only in the arms of an `if` that are `taken`.
    pub(crate) fn word_kinds_in(&self, taken: impl Fn(&Node) -> bool) -> Option<Vec<usize>> {
        let (tree, kinds) = (self.tree(), self.kinds());
        if self.is_words_only() {
            return Some((0..kinds.len()).collect());
        }
        let (mut waiting, mut found) = (vec![&tree.root], Vec::new());
        let mut unvisited: Vec<_> = tree.bindings.iter().map(|bound| Some(&bound.value)).collect();
        let only_adds = |step: &_| matches!(step, Step::Apply(Binary::Add, _) | Step::Label(_));
        while let Some(node) = waiting.pop() {
            match node {
                &Node::Kind(kind, _) if kinds[kind].has_only_words() => found.push(kind),
                Node::If(operands) => waiting.extend(operands[1..].iter().filter(|arm| taken(arm))),
                Node::Chain(_, steps) if steps.iter().all(only_adds) => {
                    waiting.extend(node.operands());
                }
                Node::Group(group) if group.rules == Rules::NONE => waiting.extend(&group.members),
                &Node::Name(name) => waiting.extend(unvisited[name].take()),
                _ => return None,
            }
        }
        found.sort_unstable();
        Some(found)
    }
}
