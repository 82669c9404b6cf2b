//! Where a tree is kept. Every roll carries its dice, so a clone must cost next to nothing.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use smallvec::SmallVec;

use super::kind::Kind;
use super::normal::normalise;
use super::operator::Binary;
use super::{Binding, Entry, LARGEST_BONUS, Node, Sum, Tables, Tree, Turn};
use crate::written::Spelling;

type Entries = SmallVec<[Entry; 8]>;

static NO_TABLES: Tables = Tables {
    labels: Vec::new(),
    bindings: Vec::new(),
    questions: Vec::new(),
    pools: Vec::new(),
    turns: Vec::new(),
};

/// The entries of one kind and a bonus, for each bonus from the least up.
static SHORT_ENTRIES: [[Entry; 3]; 2 * LARGEST_BONUS as usize + 1] = {
    let mut table = [[Entry { node: Node::Kind(0), size: 1 }; 3]; 2 * LARGEST_BONUS as usize + 1];
    let mut row = 0;
    while row < table.len() {
        let [number, sign] = bonus_nodes(row as i32 - LARGEST_BONUS as i32);
        (table[row][1].node, table[row][2]) = (number, Entry { node: sign, size: 3 });
        row += 1;
    }
    table
};

/// All that a roll consists of.
#[derive(Debug)]
pub(crate) struct Parts {
    pub entries: Entries,
    pub kinds: SmallVec<[Kind; 2]>,
    pub times: u32,
    pub spelling: Spelling,
    /// The roll as a sum, if it is one. It is set once the roll is complete.
    pub sum: Option<Sum>,
    extras: Option<Box<Extras>>,
}

/// The parts that most rolls do without.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    pub tables: Tables,
    pub label: Option<String>,
    /// The normal form of the entries, where it differs from them.
    normal: Option<Vec<Entry>>,
}

impl Default for Parts {
    #[inline(always)]
    fn default() -> Self {
        Self {
            entries: Entries::new(),
            kinds: SmallVec::new(),
            times: 1,
            spelling: Spelling::Everyday,
            sum: None,
            extras: None,
        }
    }
}

impl Parts {
    /// The parts in an `Arc` that has just been made, to be filled in where they lie.
    #[inline(always)]
    pub fn of_new(shared: &mut Arc<Self>) -> &mut Self {
        Arc::get_mut(shared).expect("nothing else holds the parts yet")
    }

    #[inline(always)]
    pub fn tree(&self) -> Tree<'_> {
        Tree { entries: &self.entries, kinds: &self.kinds, tables: self.tables() }
    }

    #[inline(always)]
    pub fn tables(&self) -> &Tables {
        self.extras.as_ref().map_or(&NO_TABLES, |extras| &extras.tables)
    }

    #[inline(always)]
    pub fn add_blank_kind(&mut self) -> &mut Kind {
        self.kinds.push(Kind::BLANK);
        self.last_kind_and_bindings().0
    }

    /// The kind that is being checked, and the `let`s before it.
    #[inline(always)]
    pub fn last_kind_and_bindings(&mut self) -> (&mut Kind, &[Binding]) {
        let bindings = self.extras.as_ref().map_or(&[][..], |extras| &extras.tables.bindings);
        (self.kinds.last_mut().expect("a kind is open"), bindings)
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Adds a node, whose operands have been added.
    #[inline(always)]
    pub fn push(&mut self, node: Node) {
        self.entries.push(Entry::after(&self.entries, node));
    }

    /// Makes the entries those of a plain roll: the kinds added up, and then any bonus.
    #[inline]
    pub fn make_plain(&mut self, bonus: i32) {
        let kinds = self.kinds.len() as u16;
        self.entries.clear();
        let mut push = |node, size| self.entries.push(Entry { node, size });
        push(Node::Kind(0), 1);
        for kind in 1..kinds {
            push(Node::Kind(kind), 1);
            push(Node::Binary(Binary::Add), 2 * kind + 1);
        }
        if bonus != 0 {
            let [number, sign] = bonus_nodes(bonus);
            push(number, 1);
            push(sign, 2 * kinds + 1);
        }
    }

    /// A complete roll stored in place, if it is one kind and a bonus with nothing more.
    #[inline(always)]
    pub fn in_place(&self) -> Option<Stored> {
        let ([kind], 1, None) = (&self.kinds[..], self.times, &self.extras) else { return None };
        (self.spelling == Spelling::Everyday).then_some(())?;
        let bonus = self.sum?.bonus()?.into();
        Some(Stored::InPlace { kind: kind.clone(), bonus })
    }

    /// Works out what comparing and throwing a formula will need.
    #[inline]
    pub fn complete_formula(&mut self) {
        if let Some(normal) = normalise(&self.entries) {
            self.extras().normal = Some(normal);
        }
        if self.entries.iter().any(|entry| entry.node == Node::If) {
            self.extras().tables.turns = turns(self.tree());
        }
    }
}

#[inline]
const fn bonus_nodes(bonus: i32) -> [Node; 2] {
    let sign = if bonus < 0 { Binary::Subtract } else { Binary::Add };
    [Node::Number(bonus.abs()), Node::Binary(sign)]
}

/// A checked roll.
#[derive(Debug)]
pub(crate) enum Stored {
    /// Most rolls are one kind and a bonus, and need no allocation and no atomic count.
    InPlace {
        kind: Kind,
        /// A whole word, since padding here would make the copy of a roll much slower.
        bonus: i64,
    },
    Shared(Arc<Parts>),
}

impl Clone for Stored {
    // Every roll clones its dice, and should do so in place.
    #[inline(always)]
    fn clone(&self) -> Self {
        match self {
            Self::InPlace { kind, bonus } => Self::InPlace { kind: kind.clone(), bonus: *bonus },
            Self::Shared(parts) => Self::Shared(parts.clone()),
        }
    }
}

impl Stored {
    #[inline]
    fn shared(&self) -> Option<&Parts> {
        match self {
            Self::InPlace { .. } => None,
            Self::Shared(parts) => Some(parts),
        }
    }

    /// The roll as a sum, if it is one.
    #[inline(always)]
    pub fn sum(&self) -> Option<Sum> {
        match self {
            Self::InPlace { bonus, .. } => Some(Sum::with_bonus(*bonus)),
            Self::Shared(parts) => parts.sum,
        }
    }

    #[inline(always)]
    pub fn tree(&self) -> Tree<'_> {
        match self {
            Self::InPlace { kind, bonus } => {
                let entries = &SHORT_ENTRIES[(bonus + LARGEST_BONUS as i64) as usize];
                let entries = if *bonus == 0 { &entries[..1] } else { entries };
                Tree { entries, kinds: core::slice::from_ref(kind), tables: &NO_TABLES }
            }
            Self::Shared(parts) => parts.tree(),
        }
    }

    pub fn spelling(&self) -> Spelling {
        self.shared().map_or(Spelling::Everyday, |parts| parts.spelling)
    }

    pub fn times(&self) -> u32 {
        self.shared().map_or(1, |parts| parts.times)
    }

    pub fn label(&self) -> Option<&str> {
        self.shared()?.extras.as_ref()?.label.as_deref()
    }

    /// The normal form, if the roll was typed in another shape.
    #[inline]
    pub fn normal_entries(&self) -> Option<&[Entry]> {
        self.shared()?.extras.as_ref()?.normal.as_deref()
    }

    /// What two rolls have in common exactly when they are the same roll.
    pub fn identity(&self) -> impl Eq + Hash {
        let Tree { entries, kinds, tables } = self.tree();
        let Tables { labels, bindings, questions, pools: _, turns: _ } = tables;
        let names: Vec<_> = bindings.iter().map(|binding| &binding.name).collect();
        let entries = self.normal_entries().unwrap_or(entries);
        (entries, kinds, labels, names, questions, self.times(), self.label())
    }
}

#[inline(never)]
fn turns(tree: Tree) -> Vec<Turn> {
    let mut turns = vec![Turn::Ahead; tree.entries.len()];
    for id in (0..=tree.root()).filter(|&id| matches!(tree.node(id), Node::If)) {
        let [condition, then, _] = tree.operands(id);
        turns[condition] = Turn::Choose { otherwise: then as u16 + 1 };
        turns[then] = Turn::Leave { end: id as u16 };
    }
    turns
}
