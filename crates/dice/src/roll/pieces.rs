//! How a roll was decided, piece by piece, for whatever shows it.

use alloc::vec::Vec;

use super::Roll;
use super::throws::Throw;
use crate::tree::Spelling;
use crate::written::{Token, spell};

/// One piece of a roll's body, with the dice that were thrown in place of each kind.
///
/// Only [`Text`](Self::Text) is ours. Names, labels and the texts of sides are the user's, and are
/// given just as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece<'a> {
    /// An operator, a bracket, a keyword or the name of a function.
    Text(&'static str),
    /// A number in the formula.
    Number(i64),
    /// The dice of one kind.
    Dice {
        /// Its index in [`Dice::kinds`](crate::Dice::kinds).
        kind: usize,
        /// Its throws, in the order thrown.
        throws: Vec<Throw<'a>>,
        /// What they come to.
        total: i64,
    },
    /// The name of a `let`, where it is bound or used.
    Name {
        /// The name, without its `@`.
        name: &'a str,
        /// Its result.
        value: i64,
    },
    /// The label of the term that has just ended.
    Label(&'a str),
    /// The text of a side that a `count` looks for.
    SideText(&'a str),
    /// An arm of an `if` that was not taken.
    Skipped,
}

impl Roll {
    /// The body of the roll from left to right, as it fell. The members that a group repeats are
    /// written out.
    ///
    /// ```
    /// use evenhand_dice::{Dice, Piece, Sfc32};
    ///
    /// let roll = "2d6+1".parse::<Dice>()?.roll(&mut Sfc32::from_text("table"));
    /// let pieces = roll.pieces();
    /// assert!(matches!(pieces[0], Piece::Dice { total: 3, .. }));
    /// assert_eq!(pieces[1..], [Piece::Text("+"), Piece::Number(1)]);
    /// # Ok::<(), evenhand_dice::NotationError>(())
    /// ```
    pub fn pieces(&self) -> Vec<Piece<'_>> {
        self.pieces_with(&self.all_throws())
    }

    /// The pieces, for a caller that has worked out the roll's throws already.
    pub(super) fn pieces_with<'a>(&'a self, throws: &[Throw<'a>]) -> Vec<Piece<'a>> {
        let (tree, replay) = (self.dice.tree(), self.replay());
        let (mut pieces, mut rest) = (Vec::new(), throws);
        let mut thrown = replay.thrown.iter();
        // Pieces show no tests, so none needs guarding.
        let spelled = spell(tree, Spelling::Korokoro, Some(&replay.arms), &mut |token| {
            let piece = match token {
                Token::Text(text) => Piece::Text(text),
                Token::Number(number) => Piece::Number(number),
                Token::Kind(kind) => {
                    if tree.kinds[kind].rolled.is_some() {
                        pieces.push(Piece::Text("d"));
                    }
                    let (throws, thrown) = (rest, thrown.next().expect("what is shown was thrown"));
                    let (own, later) = throws.split_at(throws.len() - thrown.later_faces);
                    rest = later;
                    Piece::Dice { kind, throws: own.to_vec(), total: thrown.total }
                }
                Token::Name(name) => {
                    Piece::Name { name: &tree.bindings[name].name, value: replay.names[name] }
                }
                Token::Label(label) => Piece::Label(label),
                Token::SideText(text) => Piece::SideText(text),
                Token::Skipped => Piece::Skipped,
            };
            pieces.push(piece);
            Ok(())
        });
        spelled.expect("listing pieces cannot fail");
        pieces
    }
}
