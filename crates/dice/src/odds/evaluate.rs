//! The distribution of each node of a roll, from those of its operands.

mod named;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use smallvec::SmallVec;

use super::meter::Metered;
use super::mixture::Mixture;
use super::names::Names;
use super::pool::{self, Outcomes};
use super::weight::Weight;
use super::work::{Part, Term, Values, Work};
use crate::tree::{Binary, Kind, Node, NodeId, Question, Tree, Unary};

/// A node, with the operator that joins it to those before it. The operator of a first operand
/// counts only if it subtracts.
#[derive(Clone, Copy)]
struct Operand {
    operator: Binary,
    id: NodeId,
}

impl Operand {
    fn alone(id: NodeId) -> [Self; 1] {
        [Self { operator: Binary::Add, id }]
    }
}

type Operands = SmallVec<[Operand; 4]>;
/// What was asked, and then the results of the fixed names on which it depends.
type Key = SmallVec<[i64; 6]>;

/// Works out the branch that a value chooses.
type Branch<'b, E, W> = &'b mut dyn FnMut(&mut E, i64) -> Metered<Term<W>>;

pub(super) struct Evaluator<'a, 'w, W> {
    tree: Tree<'a>,
    work: &'a mut Work<'w>,
    /// `None` for a roll with no `let`.
    names: Option<Box<Names<'a>>>,
    remembered: BTreeMap<Key, Part<W>>,
}

impl<'a, 'w, W: Weight> Evaluator<'a, 'w, W> {
    #[inline]
    pub fn new(tree: Tree<'a>, work: &'a mut Work<'w>) -> Self {
        let names = (!tree.tables.bindings.is_empty()).then(|| Box::new(Names::of(tree)));
        Self { tree, work, names, remembered: BTreeMap::new() }
    }

    pub fn evaluate(&mut self, id: NodeId) -> Metered<Term<W>> {
        match self.names {
            None => self.node(id),
            Some(_) => self.together(&Operand::alone(id)),
        }
    }

    fn distribution(&mut self, id: NodeId) -> Metered<Part<W>> {
        let term = self.evaluate(id)?;
        self.work.finish(term)
    }

    fn node(&mut self, id: NodeId) -> Metered<Term<W>> {
        let tree = self.tree;
        match tree.node(id) {
            Node::Number(number) => Ok(Term::Constant(i64::from(number).into())),
            Node::Kind(kind) => self.work.kind(tree.kind(kind)),
            Node::RolledKind(kind) => self.rolled_kind(tree.kind(kind), id - 1),
            Node::Label(_) => self.evaluate(id - 1),
            Node::Unary(function) => {
                let term = match tree.node(id - 1) {
                    Node::Binary(_) if function.rounds() && self.names.is_none() => {
                        self.independent(&self.operands(id - 1), Some(function))?
                    }
                    _ => self.evaluate(id - 1)?,
                };
                self.work.apply(function, term)
            }
            Node::Binary(_) | Node::List(..) if self.names.is_none() => {
                self.independent(&self.operands(id), None)
            }
            Node::Binary(_) | Node::List(..) => self.dependent(&self.operands(id)),
            Node::If => self.conditional(id),
            // An open name is read nowhere else in this branch, so it stands for its value.
            Node::Name(name) => self.evaluate(tree.binding(name).value),
            Node::Query(question) => self.query(id - 1, tree.question(question)),
        }
    }

    fn rolled_kind(&mut self, kind: &Kind, count: NodeId) -> Metered<Term<W>> {
        let counts = self.distribution(count)?;
        match self.work.die_for_one_series(kind)? {
            Some(die) => self.work.sum_of_rolled_count(die, counts).map(Term::Part),
            None => self.mix(counts, &mut |this, n| this.work.kind(&kind.with_count(n as u32))),
        }
    }

    /// The only question that this branch asks of a pool.
    fn query(&mut self, pool: NodeId, question: &Question) -> Metered<Term<W>> {
        let (kind, count) = self.kind_of(pool);
        // A count alone is the total under a success test, which has quicker methods than the walk.
        if let (&Question::Count(test), None, false) =
            (question, kind.custom_sides(), kind.rules.unique)
        {
            let mut kind = kind.clone();
            (kind.rules.success, kind.rules.failure) = (Some(test), None);
            return match count {
                Some(count) => self.rolled_kind(&kind, count),
                None => self.work.kind(&kind),
            };
        }
        let (outcomes, bits) = self.pool(pool, &[question], false)?;
        Ok(Term::Part(self.work.adopt(Values::Whole(outcomes.column(1)), bits)))
    }

    /// The kind that a node is or names, and the node of its count if that is rolled.
    fn kind_of(&self, pool: NodeId) -> (&'a Kind, Option<NodeId>) {
        match self.tree.node(pool) {
            Node::Name(name) => self.kind_of(self.tree.binding(name).value),
            Node::Kind(kind) => (self.tree.kind(kind), None),
            Node::RolledKind(kind) => (self.tree.kind(kind), Some(pool - 1)),
            _ => unreachable!("a pool is a kind or its name"),
        }
    }

    /// The operands of a list, or of a chain of operators that bind alike. Under names, brackets
    /// are opened where the order makes no difference, so that independent operands can be parted.
    fn operands(&self, id: NodeId) -> Operands {
        let mut operands = Operands::new();
        match self.tree.node(id) {
            Node::Binary(operator) => {
                let first = joiner(operator).unwrap_or(operator);
                self.push_chain(&mut operands, Operand { operator: first, id });
                operands.reverse();
            }
            Node::List(operator, _) => {
                let ids = self.tree.operand_list(id);
                operands.extend(ids.into_iter().map(|id| Operand { operator, id }));
            }
            _ => unreachable!("only these nodes join operands"),
        }
        operands
    }

    /// Pushes the operands of a chain, from the last to the first.
    #[inline]
    fn push_chain(&self, operands: &mut Operands, mut chain: Operand) {
        let precedence = chain.operator.precedence();
        while let Node::Binary(operator) = self.tree.node(chain.id)
            && operator.precedence() == precedence
        {
            let [left, right] = self.tree.operands(chain.id);
            let operator = match (chain.operator, operator) {
                (Binary::Subtract, Binary::Add) => Binary::Subtract,
                (Binary::Subtract, Binary::Subtract) => Binary::Add,
                _ => operator,
            };
            match self.names.is_some() && joiner(operator).is_some() {
                true => self.push_chain(operands, Operand { operator, id: right }),
                false => operands.push(Operand { operator, id: right }),
            }
            chain.id = left;
        }
        operands.push(chain);
    }

    /// Joins operands from left to right. `rounding` may be applied to the result.
    fn independent(&mut self, operands: &[Operand], rounding: Option<Unary>) -> Metered<Term<W>> {
        let mut term = self.evaluate(operands[0].id)?;
        if operands[0].operator == Binary::Subtract {
            term = self.work.apply(Unary::Negate, term)?;
        }
        for (index, operand) in operands.iter().enumerate().skip(1) {
            let terms = (term, self.evaluate(operand.id)?);
            let rounding = rounding.filter(|_| index == operands.len() - 1);
            term = self.work.combine(operand.operator, terms, rounding)?;
        }
        Ok(term)
    }

    /// Mixes a `branch` for each value of `chooser`, by that value's weight.
    fn mix(&mut self, chooser: Part<W>, branch: Branch<'_, Self, W>) -> Metered<Term<W>> {
        let (mut mixture, bytes) = (Mixture::new(chooser.outline.bits), chooser.bytes());
        self.add_branches(&mut mixture, &chooser.values.whole(), branch)?;
        self.work.meter.held_bytes -= bytes;
        Ok(Term::Part(mixture.finish(self.work)))
    }

    fn add_branches(
        &mut self,
        mixture: &mut Mixture<W>,
        choices: &[(i64, W)],
        branch: Branch<'_, Self, W>,
    ) -> Metered<()> {
        self.for_each_choice(choices, &mut |this, value, weight| {
            mixture.add(branch(this, value)?, weight, this.work)
        })
    }

    fn for_each_choice(
        &mut self,
        choices: &[(i64, W)],
        each: &mut dyn FnMut(&mut Self, i64, &W) -> Metered<()>,
    ) -> Metered<()> {
        let mut pace = self.work.meter.start_pace(choices.len());
        choices.iter().try_for_each(|(value, weight)| {
            let outcome = each(self, *value, weight);
            self.work.meter.keep_pace(&mut pace, outcome)
        })
    }

    fn conditional(&mut self, id: NodeId) -> Metered<Term<W>> {
        let [condition, when_true, when_false] = self.tree.operands(id);
        if let Some(names) = &self.names {
            // Only one arm is thrown, so what the arms share with each other does not matter.
            let arms = names.read_by(when_true) | names.read_by(when_false);
            if let Some(name) =
                names.shared(&[names.read_by(condition), arms], &mut self.work.meter)?
            {
                return self.for_each_result(name, &Operand::alone(id));
            }
        }
        let arm = |value| if value == 0 { when_false } else { when_true };
        match self.evaluate(condition)? {
            Term::Constant(value) => self.evaluate(arm(value.floor())),
            term => {
                let conditions = self.work.finish(term)?;
                self.mix(conditions, &mut |this, value| this.evaluate(arm(value)))
            }
        }
    }

    /// The outcomes of a kind or its name, and the logarithm of the sum of their weights.
    fn pool(
        &mut self,
        id: NodeId,
        questions: &[&Question],
        wants_total: bool,
    ) -> Metered<(Outcomes<W>, f64)> {
        let (kind, count) = self.kind_of(id);
        let counts = match count {
            Some(count) => self.distribution(count)?,
            None => self.work.finish(Term::Constant(i64::from(kind.count).into()))?,
        };
        let (bits, bytes) = (counts.outline.bits + pool::bits(kind), counts.bytes());
        let meter = &mut self.work.meter;
        let outcomes = pool::outcomes(kind, &counts.values.whole(), questions, wants_total, meter)?;
        meter.held_bytes -= bytes;
        Ok((outcomes, bits))
    }
}

/// The operator that joins two groups of operands, if those of `operator` can be taken in any
/// order. A product cannot: with its zero put last, it could overflow.
fn joiner(operator: Binary) -> Option<Binary> {
    match operator {
        Binary::Add | Binary::Subtract => Some(Binary::Add),
        Binary::Max | Binary::Min | Binary::And | Binary::Or => Some(operator),
        Binary::Multiply | Binary::Divide | Binary::Compare(_) => None,
    }
}
