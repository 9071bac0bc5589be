//! The checks of colourings in which a vertex has several colours.

use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;
use num_traits::{One, Signed};

use super::assignment::Assignment;
use crate::algebra::Fraction;
use crate::colouring::{Class, Verification};
use crate::{Error, Graph, Precolouring, Result};

pub(super) fn classes(
    graph: &Graph,
    assignment: &Assignment,
    lists: &Precolouring,
) -> Result<Verification> {
    lists.check(graph)?;
    let sets =
        Vec::from_iter(assignment.sets().map(|set| BTreeSet::from_iter(set.iter().copied())));
    if sets.len() != graph.vertex_count() || sets.iter().any(|set| set.contains(&0)) {
        return Err(Error::input("each vertex takes one list of colours, which count from 1"));
    }
    let mut classes = BTreeMap::new();
    for (vertex, &colour) in
        sets.iter().enumerate().flat_map(|(v, set)| set.iter().map(move |c| (v, c)))
    {
        let empty = || Class { colour, vertices: Vec::new(), independent: true };
        classes.entry(colour).or_insert_with(empty).vertices.push(vertex);
    }
    let conflicts =
        Vec::from_iter(graph.edges_and_loops().filter(|&(u, v)| !sets[u].is_disjoint(&sets[v])));
    for colour in conflicts.iter().flat_map(|&(u, v)| sets[u].intersection(&sets[v])) {
        classes.entry(*colour).and_modify(|class| class.independent = false);
    }
    let strays =
        lists.lists().filter(|(v, list)| sets[*v].iter().any(|c| list.binary_search(c).is_err()));
    Ok(Verification {
        valid: false,
        classes: classes.into_values().collect(),
        conflicts,
        uncoloured: (0..sets.len()).filter(|&vertex| sets[vertex].is_empty()).collect(),
        off_list: strays.map(|(vertex, _)| vertex).collect(),
    })
}

pub(super) fn unmet_demand(
    graph: &Graph,
    assignment: &Assignment,
    demands: &[u64],
) -> Option<String> {
    let counts = assignment.sets().map(|set| BTreeSet::from_iter(set).len() as u64);
    let (vertex, count) = counts.enumerate().find(|&(vertex, count)| count < demands[vertex])?;
    Some(format!("{} needs {} colours, and has {count}", graph.label(vertex), demands[vertex]))
}

/// The weight of all the colours. Those of each vertex must come to 1 or more.
pub(super) fn total_share(
    graph: &Graph,
    assignment: &Assignment,
    faults: &mut Vec<String>,
) -> Result<Fraction> {
    let ones = || vec![BigRational::one(); assignment.highest() as usize];
    let weights =
        assignment.weights().map_or_else(ones, |all| all.iter().map(Fraction::rational).collect());
    if weights.len() < assignment.highest() as usize {
        return Err(Error::input(format!("colour {} has no weight", weights.len() + 1)));
    } else if let Some(at) = weights.iter().position(Signed::is_negative) {
        return Err(Error::input(format!(
            "colour {} has the negative weight {}",
            at + 1,
            weights[at]
        )));
    }
    let share = |set: &[u32]| -> BigRational {
        BTreeSet::from_iter(set).into_iter().map(|&colour| &weights[colour as usize - 1]).sum()
    };
    let short = assignment.sets().map(share).enumerate().find(|(_, share)| *share < One::one());
    faults.extend(
        short.map(|(v, share)| format!("the colours of {} weigh only {share}", graph.label(v))),
    );
    let (above, below) = weights.iter().sum::<BigRational>().into_raw();
    Ok(Fraction::ratio(above, below))
}
