//! Many needed vertices and edges from one colouring, after model rotation in minimal unsatisfiable
//! formulas (Marques-Silva and Lynce).
//!
//! All but one vertex, the hole, are coloured. If just one neighbour has a colour that the hole may
//! take, the hole can take it over. That colours all but the neighbour, so the neighbour is needed,
//! and so is the edge between them. The neighbour is then the hole.

use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::{Graph, Precolouring, Result};

/// Tells `is_new` each hole and such a neighbour, and goes on from there if it says yes.
pub(super) fn rotate(
    graph: &Graph,
    lists: &Precolouring,
    mut colouring: Vec<u32>,
    hole: usize,
    mut is_new: impl FnMut(usize, usize) -> bool,
    meter: &Meter,
) -> Result<()> {
    let lone_holders = |hole: usize, colouring: &[u32]| -> Vec<usize> {
        let mut seen = Vec::from_iter(graph.neighbours(hole).map(|v| (colouring[v], v)));
        seen.retain(|(colour, _)| lists.allowed(hole).is_none_or(|list| list.contains(colour)));
        seen.sort_unstable();
        let alike = seen.chunk_by(|a, b| a.0 == b.0);
        alike.filter(|holders| holders.len() == 1).map(|holders| holders[0].1).collect()
    };
    let (mut path, mut pace) = (vec![(hole, lone_holders(hole, &colouring))], Pace::new(meter));
    while let Some((hole, holders)) = path.last_mut() {
        let hole = *hole;
        match holders.pop() {
            Some(next) if is_new(hole, next) => {
                pace.spend(20 * graph.degree(next))?;
                colouring.swap(hole, next);
                path.push((next, lone_holders(next, &colouring)));
            }
            Some(_) => {}
            None => {
                path.pop();
                if let Some(&(before, _)) = path.last() {
                    colouring.swap(hole, before);
                }
            }
        }
    }
    Ok(())
}
