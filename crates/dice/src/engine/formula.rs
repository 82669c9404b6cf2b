//! Works a tree out from left to right, throwing each kind as it is reached.

use alloc::rc::Rc;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::kind::throw_kind;
use super::{Event, Source, Thrower};
use crate::tree::{Fraction, Group, Node, Shown, Step, Tree, beats};

/// Throws a roll, and gives its total.
#[inline]
pub(crate) fn throw<'a>(tree: &'a Tree, source: &mut impl Source<'a>) -> i64 {
    match tree.constant {
        // Most rolls only add, and then the shape of their sum makes no difference.
        Some(constant) if !tree.has_term_labels => {
            let kinds = tree.kinds.iter().enumerate();
            kinds.fold(constant, |sum, kind| sum + throw_kind(kind, None, None, source))
        }
        _ => work_out(tree, source),
    }
}

/// The value of a node that has no dice and no name under it.
pub(crate) fn constant(tree: &Tree, node: &Node) -> Fraction {
    let mut no_faces = core::iter::empty();
    let source = &mut Faces(&mut no_faces);
    Throwing { tree, source, names: SmallVec::new(), pools: Vec::new() }.value(node)
}

/// The kept dice of a roll that is one pool and has no names, given its faces.
pub(crate) fn kept<'a>(tree: &'a Tree, faces: &mut dyn Iterator<Item = i32>) -> Rc<[Shown<'a>]> {
    let source = &mut Faces(faces);
    Throwing { tree, source, names: SmallVec::new(), pools: Vec::new() }.pool(&tree.root)
}

/// Faces that have been thrown already.
struct Faces<'f>(&'f mut dyn Iterator<Item = i32>);

impl Source<'_> for Faces<'_> {
    fn face(&mut self, _: &mut Thrower) -> i32 {
        self.0.next().expect("there is a face for every throw")
    }
}

fn work_out<'a>(tree: &'a Tree, source: &mut impl Source<'a>) -> i64 {
    let mut throwing = Throwing { tree, source, names: SmallVec::new(), pools: Vec::new() };
    for (name, binding) in tree.bindings.iter().enumerate() {
        let result = if binding.is_asked {
            let mut dice = Vec::new();
            let total = throwing.total(&binding.value, Some(&mut dice));
            throwing.pools.push((name, dice.into()));
            total
        } else {
            throwing.value(&binding.value).floor()
        };
        throwing.source.watch(Event::Let(result));
        throwing.names.push(result);
    }
    throwing.value(&tree.root).floor()
}

struct Throwing<'a, 's, S> {
    tree: &'a Tree,
    source: &'s mut S,
    /// The results of the `let`s so far.
    names: SmallVec<[i64; 4]>,
    /// The kept dice of each `let` so far that a question is asked about.
    pools: Vec<(usize, Rc<[Shown<'a>]>)>,
}

impl<'a, S: Source<'a>> Throwing<'a, '_, S> {
    fn value(&mut self, node: &'a Node) -> Fraction {
        match node {
            &Node::Number(number) => number.into(),
            &Node::Name(name) => self.names[name].into(),
            Node::Kind(..) | Node::Group(_) => self.total(node, None).into(),
            Node::Unary(function, operand) => function.apply(self.value(operand)),
            Node::Chain(first, steps) => {
                let mut value = self.value(first);
                for step in steps {
                    match step {
                        Step::Apply(operator, right) => {
                            value = operator.apply(value, self.value(right));
                        }
                        Step::Label(label) => {
                            let total = value.floor();
                            self.source.watch(Event::Term { product: node, label, total });
                        }
                    }
                }
                value
            }
            Node::List(operator, operands) => {
                let first = self.value(&operands[0]);
                operands[1..]
                    .iter()
                    .fold(first, |left, right| operator.apply(left, self.value(right)))
            }
            Node::If(operands) => {
                let [condition, then, otherwise] = &**operands;
                let arm = if self.value(condition).floor() == 0 { otherwise } else { then };
                self.source.watch(Event::Arm(arm));
                self.value(arm)
            }
            Node::Query(question, pool) => question.answer(&self.pool(pool)).into(),
            Node::CountBy(comparison, operands) => {
                let (dice, number) = (self.pool(&operands[0]), self.value(&operands[1]).floor());
                (dice.iter().filter(|die| comparison.holds(die.worth, number)).count() as i64)
                    .into()
            }
            Node::Beats(pools) => beats(&self.pool(&pools[0]), &self.pool(&pools[1])).into(),
        }
    }

    /// The kept dice of a pool, from the lowest up. Unless it is a name, it is thrown now.
    fn pool(&mut self, node: &'a Node) -> Rc<[Shown<'a>]> {
        if let Node::Name(name) = *node {
            let thrown = self.pools.iter().find(|pool| pool.0 == name);
            return thrown.expect("a name is thrown before it is asked about").1.clone();
        }
        let mut dice = Vec::new();
        self.total(node, Some(&mut dice));
        dice.into()
    }

    /// Throws a kind or a group, and gives its total. The kept dice are left sorted in `kept`.
    fn total(&mut self, node: &'a Node, kept: Option<&mut Vec<Shown<'a>>>) -> i64 {
        match node {
            &Node::Kind(index, ref count) => {
                let count = count.as_ref().map(|count| self.value(count).floor() as u32);
                throw_kind((index, &self.tree.kinds[index]), count, kept, self.source)
            }
            Node::Group(group) => self.group(group, kept.unwrap_or(&mut Vec::new())),
            _ => unreachable!("a pool is a kind or a group"),
        }
    }

    fn group(&mut self, group: &'a Group, kept: &mut Vec<Shown<'a>>) -> i64 {
        let mut totals = SmallVec::<[i64; 8]>::new();
        for member in group.thrown() {
            self.source.watch(Event::Member);
            totals.push(self.value(member).floor());
        }
        self.source.watch(Event::Group(group, &totals));
        *kept = Shown::sorted(totals.into_iter().map(Shown::from));
        kept.truncate(kept.len() - group.rules.drop_highest as usize);
        kept.drain(..group.rules.drop_lowest as usize);
        kept.iter().map(|member| group.rules.value_of_member(member.worth)).sum()
    }
}
