//! Where the written form has brackets.

use smallvec::SmallVec;

use crate::tree::{Binary, Keep, Kind, Node, NodeStep, Precedence, Rules, Step, Tree, Unary};

/// Whether the operand that opens a chain is in brackets, given the step after it.
pub(super) fn around_first(first: &Node, step: &NodeStep) -> bool {
    let has_several_terms = matches!(first, Node::Chain(..));
    match step {
        Step::Label(_) => has_several_terms,
        // A test straight after a kind or a group would be its own.
        Step::Apply(Binary::Compare(_), _) => {
            (has_several_terms && first.precedence() <= Precedence::Sum)
                || last_pool(first).is_some()
        }
        Step::Apply(operator, _) => first.precedence() < operator.precedence(),
    }
}

/// Whether the operand after an operator is in brackets.
pub(super) fn around_right(tree: &Tree, operator: Binary, right: &Node) -> bool {
    // Without brackets, this would look like a chain of comparisons.
    let ends_in_test =
        || last_pool(right).is_some_and(|pool| tree.asked(pool).rules().success.is_some());
    is_looser(operator, right) || (matches!(operator, Binary::Compare(_)) && ends_in_test())
}

/// Whether the operand after an operator would come apart without brackets.
fn is_looser(operator: Binary, right: &Node) -> bool {
    let (inner, outer) = (right.precedence(), operator.precedence());
    inner < outer
        || (inner == outer && !operator.regroups())
        || opens_with_minus(right)
        // The label would cover the factors before it too.
        || (outer == Precedence::Product && right.is_labelled())
}

/// Whether the operand of a minus sign is in brackets.
pub(super) fn around_negated(operand: &Node) -> bool {
    operand.precedence() != Precedence::Operand
}

fn opens_with_minus(node: &Node) -> bool {
    match node {
        Node::Chain(first, steps) => !around_first(first, &steps[0]) && opens_with_minus(first),
        _ => matches!(node, Node::Number(..0) | Node::Unary(Unary::Negate, _)),
    }
}

/// The kind or the group that the text of a sum or a product ends in, if it ends in one.
fn last_pool(node: &Node) -> Option<&Node> {
    match node {
        Node::Kind(..) | Node::Group(_) => Some(node),
        Node::Unary(Unary::Negate, operand) if !around_negated(operand) => last_pool(operand),
        Node::Chain(_, steps) => match steps.last()? {
            Step::Apply(operator, right) if !is_looser(*operator, right) => last_pool(right),
            _ => None,
        },
        _ => None,
    }
}

/// Whether a bare test that ends a kind could be taken for a comparison of totals. The kind has this
/// `place` among several terms, of which so many are `counts` of successes.
pub(crate) fn looks_like_comparison(place: usize, counts: usize, is_one_die: bool) -> bool {
    // Comparisons do not chain, and several dice that open a sum are plainly a pool with a bonus.
    counts == 1 && (place > 0 || is_one_die)
}

/// The index of the kind among the terms of a value, if there is one, that needs brackets so that
/// its test does not look like a comparison.
pub(super) fn doubtful_kind(tree: &Tree, value: &Node) -> Option<usize> {
    let mut terms = SmallVec::new();
    list_terms(tree, value, false, &mut terms);
    let kinds = terms.iter().enumerate().filter_map(|(place, &kind)| Some((place, kind?)));
    let mut counts = kinds.filter(|&(_, kind)| tree.kinds[kind].success().is_some());
    let (place, index) = counts.next().filter(|_| terms.len() > 1)?;
    let kind = &tree.kinds[index];
    let is_one_die = kind.count == 1 && kind.rolled.is_none();
    (ends_in_test(kind) && looks_like_comparison(place, 1 + counts.count(), is_one_die))
        .then_some(index)
}

/// Lists the operands that arithmetic joins with no brackets. Those that are kinds have their index.
fn list_terms(
    tree: &Tree,
    node: &Node,
    in_brackets: bool,
    terms: &mut SmallVec<[Option<usize>; 8]>,
) {
    match node {
        _ if in_brackets => terms.push(None),
        &Node::Kind(kind, _) => terms.push(Some(kind)),
        Node::Unary(Unary::Negate, operand) => {
            list_terms(tree, operand, around_negated(operand), terms);
        }
        Node::Chain(first, steps) if !node.is_condition() => {
            list_terms(tree, first, around_first(first, &steps[0]), terms);
            for step in steps {
                if let Step::Apply(operator, right) = step {
                    list_terms(tree, right, around_right(tree, *operator, right), terms);
                }
            }
        }
        _ => terms.push(None),
    }
}

/// A bare test is written first, so it ends a kind only if there is no other modifier.
fn ends_in_test(kind: &Kind) -> bool {
    Rules { success: None, ..kind.rules } == Rules::NONE && kind.keep() == Keep::All
}
