//! Which names each node reads, and the results that they stand for while a branch is worked out.
//!
//! A name is *fixed* while one of its results is taken as given, and is otherwise *open*.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::repeat_n;

use smallvec::SmallVec;

use super::meter::{Meter, Metered};
use super::name_set::NameSet;
use super::price::Price;
use crate::tree::{Fraction, Node, NodeId, Question, Tree};

/// Steps for the few operations on sets that each name takes.
const SET_STEPS: f64 = 10.0;
/// Steps to start on one node whose operands are numbers, and then to work it out each time.
const NODE_STEPS: f64 = 10.0;
const VALUE_STEPS: f64 = 4.0;

/// One `let`.
#[derive(Clone, Default)]
pub(super) struct Name<'a> {
    pub wants_total: bool,
    pub questions: SmallVec<[&'a Question; 4]>,
    /// While it is fixed, its total or, if it is queried, the start of its row in [`Names::rows`].
    result: i64,
}

pub(super) struct Names<'a> {
    tree: Tree<'a>,
    /// For each node, the names that stand under it, and whether dice do.
    reads: Vec<NameSet>,
    /// For each use of a queried name, the column of its row that is read.
    columns: Vec<usize>,
    pub names: Vec<Name<'a>>,
    pub fixed: NameSet,
    /// The outcomes of queried pools: a total, and then an answer to each question.
    pub rows: Vec<i64>,
    /// Lends its memory to [`values`](Self::values).
    stack: Vec<Fraction>,
}

impl<'a> Names<'a> {
    pub fn of(tree: Tree<'a>) -> Self {
        let mut reads = Vec::with_capacity(tree.entries.len());
        let mut columns = vec![0; tree.entries.len()];
        let mut names = vec![Name::default(); tree.tables.bindings.len()];
        for (id, column) in columns.iter_mut().enumerate() {
            let own = match tree.node(id) {
                Node::Kind(_) | Node::RolledKind(_) => NameSet::DICE,
                Node::Name(name) => {
                    let Name { wants_total, questions, .. } = &mut names[usize::from(name)];
                    match tree.entries.get(id + 1).map(|next| next.node) {
                        Some(Node::Query(question)) => {
                            let question = tree.question(question);
                            let known = questions.iter().position(|known| *known == question);
                            *column = 1 + known.unwrap_or(questions.len());
                            questions.extend(known.is_none().then_some(question));
                        }
                        _ => *wants_total = true,
                    }
                    NameSet::only(name)
                }
                Node::Number(_) | Node::Unary(_) | Node::Binary(_) | Node::List(..) => {
                    NameSet::EMPTY
                }
                Node::Label(_) | Node::If | Node::Query(_) => NameSet::EMPTY,
            };
            reads
                .push(tree.operand_list(id).iter().fold(own, |all, &operand| all | reads[operand]));
        }
        Self {
            tree,
            reads,
            columns,
            names,
            fixed: NameSet::EMPTY,
            rows: Vec::new(),
            stack: Vec::new(),
        }
    }

    #[inline]
    pub fn read_by(&self, id: NodeId) -> NameSet {
        self.reads[id]
    }

    /// Whether something that reads these names has a single value.
    #[inline]
    pub fn settle(&self, reads: NameSet) -> bool {
        (reads - self.fixed).is_empty()
    }

    #[inline]
    pub fn fix(&mut self, name: u16, result: i64) {
        self.fixed = self.fixed | NameSet::only(name);
        self.names[usize::from(name)].result = result;
    }

    /// The results of some fixed names.
    pub fn results(&self, names: NameSet) -> impl Iterator<Item = i64> {
        names.members().map(|name| self.names[usize::from(name)].result)
    }

    /// These names and, for each that is not in `given`, the names that its value reads, and so on.
    #[inline]
    fn behind(&self, mut names: NameSet, given: NameSet) -> NameSet {
        // A value reads only earlier names, so one pass from the last finds them all.
        let mut unseen = names - given;
        while let Some(name) = unseen.last() {
            let reads = self.reads[self.tree.binding(name).value];
            names = names | reads;
            unseen = (unseen | reads) - given - NameSet::only(name);
        }
        names - NameSet::DICE
    }

    /// The fixed names whose results matter to something that reads these names.
    pub fn fixed_behind(&self, reads: NameSet) -> NameSet {
        self.behind(reads, self.fixed) & self.fixed
    }

    /// The open names on which something that reads these names depends.
    pub fn open_behind(&self, reads: NameSet) -> NameSet {
        self.behind(reads, self.fixed) - self.fixed
    }

    /// The name to fix next, so that operands that read these names come closer to being
    /// independent. It is `None` if they are so already.
    pub fn shared(&self, operands: &[NameSet], meter: &mut Meter<'_>) -> Metered<Option<u16>> {
        let open: SmallVec<[_; 4]> =
            operands.iter().map(|&reads| self.open_behind(reads)).collect();
        let (mut once, mut twice) = (NameSet::EMPTY, NameSet::EMPTY);
        for &names in &open {
            (once, twice) = (once | names, twice | (once & names));
        }
        let names = once.members().count();
        meter.charge(Price::steps(SET_STEPS * ((1 + names) * (names + open.len())) as f64))?;

        // A name can be fixed only if the operands reach the names behind it through it alone.
        // That is true of the earliest shared name, at least.
        let all = operands.iter().fold(NameSet::EMPTY, |all, &reads| all | reads);
        let stands_alone = |&name: &u16| {
            let behind = self.open_behind(self.reads[self.tree.binding(name).value]);
            behind.is_empty() || !behind.meets(self.behind(all, self.fixed | NameSet::only(name)))
        };
        let users = |name| open.iter().filter(|names| names.meets(NameSet::only(name))).count();
        Ok(twice.members().filter(stands_alone).max_by_key(|&name| (users(name), name)))
    }

    /// The open names that are tied to `name` by a chain of operands, each of which has two of
    /// them.
    pub fn linked_to(&self, name: u16, operands: &[NameSet]) -> NameSet {
        let open: SmallVec<[_; 4]> =
            operands.iter().map(|&reads| self.open_behind(reads)).collect();
        let (mut linked, mut before) = (NameSet::only(name), NameSet::EMPTY);
        while linked != before {
            before = linked;
            let tied = open.iter().filter(|names| names.meets(before));
            linked = tied.fold(before, |linked, &names| linked | names);
        }
        linked
    }

    /// Works out nodes, in postfix order, that have no dice and no open names. It does so for each
    /// of several `results` of one name at once, which is several times quicker than one by one.
    pub fn values<W>(
        &mut self,
        nodes: impl Iterator<Item = (NodeId, Node)>,
        (varying, results): (Option<u16>, &[(i64, W)]),
        meter: &mut Meter<'_>,
    ) -> Metered<&[Fraction]> {
        let (Self { tree, columns, names, rows, stack, .. }, len) = (self, results.len());
        let mut steps = 0.0;
        stack.clear();
        for (id, node) in nodes {
            // Each operand is a column of `len` values, and the result replaces the first.
            let start = stack.len() - node.arity() * len;
            let (first, others) = stack[start..].split_at_mut(node.arity().min(1) * len);
            match node {
                Node::Kind(_) | Node::RolledKind(_) => unreachable!("the nodes have no dice"),
                Node::Number(number) => {
                    stack.extend(repeat_n(Fraction::from(i64::from(number)), len))
                }
                Node::Name(name) => {
                    let (is_queried, column) = (tree.binding(name).is_queried, columns[id]);
                    let value = |result: i64| {
                        Fraction::from(if is_queried {
                            rows[result as usize + column]
                        } else {
                            result
                        })
                    };
                    match varying == Some(name) {
                        true => stack.extend(results.iter().map(|&(result, _)| value(result))),
                        false => {
                            stack.extend(repeat_n(value(names[usize::from(name)].result), len))
                        }
                    }
                }
                // The name under a query has already been read as the answer.
                Node::Label(_) | Node::Query(_) => continue,
                Node::Unary(function) => first.iter_mut().for_each(|a| *a = function.apply(*a)),
                Node::Binary(operator) | Node::List(operator, _) => {
                    for column in others.chunks_exact(len) {
                        first.iter_mut().zip(column).for_each(|(a, b)| *a = operator.apply(*a, *b));
                    }
                }
                Node::If => {
                    for (index, value) in first.iter_mut().enumerate() {
                        *value = others[if value.numerator == 0 { len + index } else { index }];
                    }
                }
            }
            stack.truncate(start + len);
            steps += NODE_STEPS + VALUE_STEPS * len as f64;
        }
        meter.charge(Price::steps(steps)).map(|()| &stack[..])
    }
}
