//! How often a play visits each state, on average.
//!
//! The visits to a state are what flows into it: 1 for the first state, and a share of the visits to
//! each state that leads there. States that can all reach each other form a loop, whose equations are
//! solved together. Each loop is taken after all those that lead to it.

use std::collections::BTreeMap;
use std::mem::replace;

use evenhand_dice::{BigInt, BigUint};
use num_traits::{One, Zero};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::graph::{Graph, Target};
use super::share::{Meter, Share};
use crate::error::{Error, Result};

/// The terms of one equation, by their unknown. The right side stands after the last unknown.
type Equation = BTreeMap<usize, BigInt>;

/// The chance of each outcome, and the mean number of steps. `stuck` gives the refusal for a state
/// that leads to no outcome.
pub(super) fn solve(
    graph: &Graph,
    meter: &mut Meter<'_, '_>,
    stuck: &dyn Fn(usize) -> Error,
) -> Result<(Vec<Share>, Share)> {
    let (mut inflows, mut ends) =
        (vec![Share::none(); graph.nodes.len()], vec![Share::none(); graph.outcomes]);
    let mut steps = Share::none();
    inflows[0] = Share::all();
    meter.hold(inflows[0].bytes())?;
    for states in loops(graph) {
        let place = |target: &Target| match target {
            Target::State(state) => states.binary_search_by(|other| state.cmp(other)).ok(),
            Target::Outcome(_) => None,
        };
        let nodes = || states.iter().map(|&state| &graph.nodes[state]);
        if nodes().flat_map(|node| &node.targets).all(|(target, _)| place(target).is_some()) {
            return Err(stuck(states[states.len() - 1]));
        }
        let entering =
            Vec::from_iter(states.iter().map(|&state| replace(&mut inflows[state], Share::none())));
        meter.held -=
            entering.iter().filter(|share| !share.count.is_zero()).map(Share::bytes).sum::<u64>();
        let (entering, all) = Share::over_one_denominator(entering, meter)?;

        // Each unknown is a state's visits divided by its node's `all`, which makes every term whole.
        let right_side = |count: BigUint| Equation::from([(states.len(), count.into())]);
        let mut equations = Vec::from_iter(entering.into_iter().map(right_side));
        for (from, node) in nodes().enumerate() {
            *equations[from].entry(from).or_default() += BigInt::from(node.all.clone());
            for (to, count) in
                node.targets.iter().filter_map(|(target, count)| Some((place(target)?, count)))
            {
                *equations[to].entry(from).or_default() -= BigInt::from(count.clone());
            }
        }
        let (unknowns, determinant) = eliminate(equations, meter)?;

        let (all, one) = (all * determinant, BigUint::one());
        for (node, count) in nodes().zip(unknowns) {
            let unknown = Share { count, all: all.clone() };
            steps.add(unknown.times(&node.all, &one, meter)?, meter)?;
            for (target, count) in node.targets.iter().filter(|(target, _)| place(target).is_none())
            {
                let sum = match *target {
                    Target::State(state) => &mut inflows[state],
                    Target::Outcome(outcome) => &mut ends[outcome],
                };
                meter.held -= if sum.count.is_zero() { 0 } else { sum.bytes() };
                sum.add(unknown.times(count, &one, meter)?, meter)?;
                meter.hold(sum.bytes())?;
            }
        }
    }
    Ok((ends, steps))
}

/// The states of each loop, where a state that is in none is a loop by itself. Each lists the states
/// that were found last first, since eliminating from the far end keeps the equations short.
fn loops(graph: &Graph) -> impl Iterator<Item = Vec<usize>> {
    let mut edges = DiGraph::<(), (), usize>::default();
    graph.nodes.iter().for_each(|_| _ = edges.add_node(()));
    for (from, node) in graph.nodes.iter().enumerate() {
        for &(target, _) in &node.targets {
            if let Target::State(to) = target {
                edges.add_edge(from.into(), to.into(), ());
            }
        }
    }
    kosaraju_scc(&edges).into_iter().rev().map(|states| {
        let mut states = Vec::from_iter(states.into_iter().map(|state| state.index()));
        states.sort_unstable();
        states.reverse();
        states
    })
}

/// Solves the equations of a loop that a play can leave, by Bareiss's elimination. It gives the
/// unknowns as whole numbers over the determinant.
///
/// In that method every step multiplies an equation by the new pivot and divides it, exactly, by the
/// one before. For a step that an equation has no term for, those factors cancel against the next
/// step's, so it is skipped. No pivot is 0, because each state has a way out.
fn eliminate(
    mut equations: Vec<Equation>,
    meter: &mut Meter<'_, '_>,
) -> Result<(Vec<BigUint>, BigUint)> {
    let (len, held, one) = (equations.len(), meter.held, BigInt::one());
    for place in 0..len {
        let (done, [equation, ..]) = equations.split_at_mut(place) else {
            unreachable!("it is within the list")
        };
        let mut last_pivot = &one;
        while let Some(term) = equation.first_entry().filter(|term| *term.key() < place) {
            let (unknown, factor) = term.remove_entry();
            let (other, pivot) = (&done[unknown], &done[unknown][&unknown]);
            meter.charge_products(
                3 * (equation.len() + other.len()),
                pivot.magnitude(),
                factor.magnitude(),
            )?;
            meter.charge_products(
                equation.len() + other.len(),
                pivot.magnitude(),
                last_pivot.magnitude(),
            )?;
            equation.values_mut().for_each(|term| *term *= pivot);
            for (&later, term) in other.range(unknown + 1..) {
                *equation.entry(later).or_default() -= term * &factor;
            }
            equation.values_mut().for_each(|term| *term /= last_pivot);
            last_pivot = pivot;
        }
        let pivot = place.checked_sub(1).map_or(&one, |before| &done[before][&before]);
        if pivot != last_pivot {
            meter.charge_products(2 * equation.len(), pivot.magnitude(), last_pivot.magnitude())?;
            equation.values_mut().for_each(|term| *term = &*term * pivot / last_pivot);
        }
        meter.hold(equation.values().map(|term| 64 + term.bits() / 8).sum())?;
    }

    let determinant = equations[len - 1][&(len - 1)].clone();
    let mut unknowns = vec![BigInt::ZERO; len];
    for (place, equation) in equations.iter().enumerate().rev() {
        meter.charge_products(
            equation.len() + 1,
            determinant.magnitude(),
            equation[&place].magnitude(),
        )?;
        meter.hold(determinant.bits() / 8)?;
        let known: BigInt =
            equation.range(place + 1..len).map(|(&later, term)| term * &unknowns[later]).sum();
        unknowns[place] = (&equation[&len] * &determinant - known) / &equation[&place];
    }
    meter.held = held;
    let magnitude = |number: BigInt| number.into_parts().1;
    Ok((unknowns.into_iter().map(magnitude).collect(), magnitude(determinant)))
}
