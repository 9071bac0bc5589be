//! The check that kinds start with if a vertex has several colours.

use std::collections::{BTreeMap, BTreeSet};

use crate::colouring::{Assignment, Class, Verification};
use crate::{Error, Graph, Precolouring, Result};

/// It leaves to the kind whether a vertex has colours enough.
pub(crate) fn check_sets(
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
    let off_list = Vec::from_iter(strays.map(|(vertex, _)| vertex));
    Ok(Verification {
        valid: conflicts.is_empty() && off_list.is_empty(),
        classes: classes.into_values().collect(),
        conflicts,
        uncoloured: (0..sets.len()).filter(|&vertex| sets[vertex].is_empty()).collect(),
        off_list,
        ..Verification::default()
    })
}
