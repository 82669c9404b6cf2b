//! Which names each node reads, and the results that they stand for while a branch is worked out.
//!
//! A name is *fixed* while one of its results is taken as given, and is otherwise *open*.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::meter::{Meter, Metered};
use super::price::Price;
use crate::tree::{Fraction, Node, NodeId, Question, Tree};

/// A bit for each name. A `let` and a use take eleven characters, so the longest roll has under 200.
pub(super) type NameSet = bnum::Uint<32>;
/// The bit that stands for any dice, which are never fixed.
const DICE: u32 = NameSet::BITS - 1;
/// Steps for the few operations on sets that each name takes.
const SET_STEPS: f64 = 10.0;

fn only(name: u32) -> NameSet {
    NameSet::power_of_two(name)
}

fn last_of(names: NameSet) -> Option<u16> {
    (names & !only(DICE)).checked_ilog2().map(|name| name as u16)
}

/// From the last name to the first.
fn members(mut names: NameSet) -> impl Iterator<Item = u16> {
    core::iter::from_fn(move || last_of(names).inspect(|&name| names ^= only(name.into())))
}

/// What the roll asks of one name.
#[derive(Clone, Default)]
pub(super) struct Asked<'a> {
    pub total: bool,
    pub questions: Vec<&'a Question>,
}

pub(super) struct Names<'a> {
    tree: Tree<'a>,
    /// For each node, the names that stand under it, and whether dice do.
    reads: Vec<NameSet>,
    /// For each query on a name, where its answer stands in a row.
    columns: Vec<usize>,
    pub asked: Vec<Asked<'a>>,
    pub fixed: NameSet,
    /// For each fixed name its total or, if it is queried, the start of its row in `rows`.
    results: Vec<i64>,
    /// The outcomes of queried pools: a total, and then an answer to each question.
    pub rows: Vec<i64>,
    stack: Vec<Fraction>,
}

impl<'a> Names<'a> {
    pub fn of(tree: Tree<'a>) -> Self {
        let (nodes, names) = (tree.entries.len(), tree.tables.bindings.len());
        let (mut reads, mut columns) = (Vec::with_capacity(nodes), vec![0; nodes]);
        let mut asked = vec![Asked::default(); names];
        for (id, column) in columns.iter_mut().enumerate() {
            let own = match tree.node(id) {
                Node::Kind(_) | Node::RolledKind(_) => only(DICE),
                Node::Name(name) => {
                    let Asked { total, .. } = &mut asked[usize::from(name)];
                    let next = tree.entries.get(id + 1).map(|entry| entry.node);
                    *total |= !matches!(next, Some(Node::Query(_)));
                    only(name.into())
                }
                Node::Query(question) => {
                    if let Node::Name(name) = tree.node(id - 1) {
                        let (question, known) =
                            (tree.question(question), &mut asked[usize::from(name)].questions);
                        let position = known.iter().position(|known| *known == question);
                        *column = 1 + position.unwrap_or(known.len());
                        known.extend(position.is_none().then_some(question));
                    }
                    NameSet::MIN
                }
                Node::Number(_) | Node::Unary(_) | Node::Binary(_) | Node::List(..) => NameSet::MIN,
                Node::Label(_) | Node::If => NameSet::MIN,
            };
            let operands = tree.operand_list(id);
            reads.push(operands.iter().fold(own, |all, &operand| all | reads[operand]));
        }
        let (fixed, results) = (NameSet::MIN, vec![0; names]);
        Self { tree, reads, columns, asked, fixed, results, rows: Vec::new(), stack: Vec::new() }
    }

    #[inline]
    pub fn read_by(&self, id: NodeId) -> NameSet {
        self.reads[id]
    }

    /// Whether something that reads these names has a single value.
    #[inline]
    pub fn settle(&self, reads: NameSet) -> bool {
        (reads & !self.fixed).is_zero()
    }

    #[inline]
    pub fn fix(&mut self, name: u16, result: i64) {
        self.fixed |= only(name.into());
        self.results[usize::from(name)] = result;
    }

    /// The results of some fixed names.
    pub fn results(&self, names: NameSet) -> impl Iterator<Item = i64> {
        members(names).map(|name| self.results[usize::from(name)])
    }

    /// These names and, for each that is not in `given`, the names that its value reads, and so on.
    fn behind(&self, mut names: NameSet, given: NameSet) -> NameSet {
        // A value reads only earlier names, so one pass from the last finds them all.
        let mut unseen = names & !given;
        while let Some(name) = last_of(unseen) {
            let reads = self.reads[self.tree.binding(name).value];
            names |= reads;
            unseen = (unseen ^ only(name.into())) | (reads & !given);
        }
        names & !only(DICE)
    }

    /// The fixed names whose results matter to something that reads these names.
    pub fn fixed_behind(&self, reads: NameSet) -> NameSet {
        self.behind(reads, self.fixed) & self.fixed
    }

    /// The open names on which something that reads these names depends.
    pub fn open_behind(&self, reads: NameSet) -> NameSet {
        self.behind(reads, self.fixed) & !self.fixed
    }

    /// The name to fix next, so that operands that read these names come closer to being
    /// independent. It is `None` if they are so already.
    pub fn shared(&self, operands: &[NameSet], meter: &mut Meter<'_>) -> Metered<Option<u16>> {
        let all = operands.iter().fold(NameSet::MIN, |all, &reads| all | reads);
        let names = f64::from(self.open_behind(all).count_ones());
        if names == 0.0 {
            return Ok(None);
        }
        meter.charge(Price::steps(SET_STEPS * names * (names + operands.len() as f64)))?;
        let open: SmallVec<[_; 4]> =
            operands.iter().map(|&reads| self.open_behind(reads)).collect();
        let (mut once, mut twice) = (NameSet::MIN, NameSet::MIN);
        for &names in &open {
            (once, twice) = (once | names, twice | (once & names));
        }
        // A name can be fixed only if the operands reach the names behind it through it alone.
        // That is true of the earliest shared name, at least.
        let stands_alone = |&name: &u16| {
            let behind = self.open_behind(self.reads[self.tree.binding(name).value]);
            behind.is_zero()
                || (behind & self.behind(all, self.fixed | only(name.into()))).is_zero()
        };
        let users = |name: u16| open.iter().filter(|names| names.bit(name.into())).count();
        Ok(members(twice).filter(stands_alone).max_by_key(|&name| (users(name), name)))
    }

    /// The open names that are tied to `name` by a chain of operands, each of which has two of them.
    pub fn linked_to(&self, name: u16, operands: &[NameSet]) -> NameSet {
        let open: SmallVec<[_; 4]> =
            operands.iter().map(|&reads| self.open_behind(reads)).collect();
        let (mut linked, mut before) = (only(name.into()), NameSet::MIN);
        while linked != before {
            before = linked;
            let tied = open.iter().filter(|&&names| !(names & before).is_zero());
            linked = tied.fold(before, |linked, &names| linked | names);
        }
        linked
    }

    /// The value of a node that has no dice and no open names.
    pub fn value(&mut self, id: NodeId) -> Fraction {
        let Self { tree, columns, results, rows, stack, .. } = self;
        let answer = |name: u16, column: usize| rows[results[usize::from(name)] as usize + column];
        for (id, &column) in (tree.start(id)..=id).zip(&columns[tree.start(id)..]) {
            let node = tree.node(id);
            let first = stack.len() - node.arity();
            let operands = &stack[first..];
            let value = match node {
                Node::Kind(_) | Node::RolledKind(_) => unreachable!("the node has no dice"),
                Node::Number(number) => i64::from(number).into(),
                Node::Unary(function) => function.apply(operands[0]),
                Node::Binary(operator) => operator.apply(operands[0], operands[1]),
                Node::List(operator, _) => {
                    operands[1..].iter().fold(operands[0], |a, &b| operator.apply(a, b))
                }
                Node::Label(_) => operands[0],
                Node::If => operands[if operands[0].numerator == 0 { 2 } else { 1 }],
                Node::Name(name) if tree.binding(name).is_queried => answer(name, 0).into(),
                Node::Name(name) => results[usize::from(name)].into(),
                Node::Query(_) => match tree.node(id - 1) {
                    Node::Name(name) => answer(name, column).into(),
                    _ => unreachable!("any other pool is dice"),
                },
            };
            stack.truncate(first);
            stack.push(value);
        }
        stack.pop().expect("a node has a value")
    }
}
