//! Where a tree is kept. Every roll carries its dice, so a clone must cost next to nothing.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;

use smallvec::SmallVec;

use super::kind::Kind;
use super::normal::normalise;
use super::operator::Binary;
use super::{Entry, Node, Tables, Tree};

type Entries = SmallVec<[Entry; 8]>;

static NO_TABLES: Tables =
    Tables { labels: Vec::new(), bindings: Vec::new(), questions: Vec::new() };

/// All that a roll consists of.
#[derive(Debug)]
pub(crate) struct Parts {
    pub entries: Entries,
    pub kinds: SmallVec<[Kind; 2]>,
    pub tables: Tables,
    pub times: u32,
    pub label: Option<String>,
    /// The normal form of the entries, where it differs from them.
    normal: Option<Vec<Entry>>,
}

impl Parts {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            entries: Entries::new(),
            kinds: SmallVec::new(),
            tables: Tables::default(),
            times: 1,
            label: None,
            normal: None,
        }
    }

    #[inline]
    pub fn tree(&self) -> Tree<'_> {
        Tree { entries: &self.entries, kinds: &self.kinds, tables: &self.tables }
    }

    /// Adds a node, whose operands have been added.
    #[inline]
    pub fn push(&mut self, node: Node) {
        self.entries.push(Entry::after(&self.entries, node));
    }

    /// Makes the entries those of a plain roll: the kinds added up, and then any bonus.
    #[inline]
    pub fn make_plain(&mut self, bonus: i32) {
        self.entries.truncate(0);
        self.push(Node::Kind(0));
        for kind in 1..self.kinds.len() as u16 {
            self.push(Node::Kind(kind));
            self.push(Node::Binary(Binary::Add));
        }
        if bonus != 0 {
            bonus_nodes(bonus).into_iter().for_each(|node| self.push(node));
        }
    }
}

#[inline]
fn bonus_nodes(bonus: i32) -> [Node; 2] {
    let sign = if bonus < 0 { Binary::Subtract } else { Binary::Add };
    [Node::Number(bonus.abs()), Node::Binary(sign)]
}

#[derive(Clone, Debug)]
pub(crate) enum Stored {
    /// One kind and a bonus, which most rolls are. It takes no allocation and no atomic count.
    Short {
        kind: Kind,
        bonus: i32,
        entries: [Entry; 3],
    },
    Shared(Arc<Parts>),
}

impl Stored {
    #[inline(always)]
    pub fn short(kind: Kind, bonus: i32) -> Self {
        let [number, sign] = bonus_nodes(bonus);
        let entries = [
            Entry { node: Node::Kind(0), size: 1 },
            Entry { node: number, size: 1 },
            Entry { node: sign, size: 3 },
        ];
        Self::Short { kind, bonus, entries }
    }

    #[inline]
    pub fn shared(mut parts: Parts) -> Self {
        parts.normal = normalise(&parts.entries);
        Self::Shared(Arc::new(parts))
    }

    #[inline]
    pub fn tree(&self) -> Tree<'_> {
        match self {
            Self::Short { kind, bonus, entries } => Tree {
                entries: if *bonus == 0 { &entries[..1] } else { entries },
                kinds: core::slice::from_ref(kind),
                tables: &NO_TABLES,
            },
            Self::Shared(parts) => parts.tree(),
        }
    }

    #[inline]
    fn parts(&self) -> Option<&Parts> {
        match self {
            Self::Short { .. } => None,
            Self::Shared(parts) => Some(parts),
        }
    }

    pub fn times(&self) -> u32 {
        self.parts().map_or(1, |parts| parts.times)
    }

    pub fn label(&self) -> Option<&str> {
        self.parts()?.label.as_deref()
    }

    /// The normal form, if the roll was typed in another shape.
    #[inline]
    pub fn normal_entries(&self) -> Option<&[Entry]> {
        self.parts()?.normal.as_deref()
    }

    /// What two rolls have in common exactly when they are the same roll.
    pub fn identity(&self) -> impl Eq + Hash {
        let Tree { entries, kinds, tables } = self.tree();
        (self.normal_entries().unwrap_or(entries), kinds, tables, self.times(), self.label())
    }
}
