//! Splits a connected graph at all its clique separators, cut vertices among them, as Berry,
//! Pogorelcnik and Simonet do (*An introduction to clique minimal separator decomposition*, 2010).

use crate::Result;
use crate::budget::Meter;
use crate::error::during;
use crate::graph::Adjacency;

/// A part that no clique splits.
pub(crate) struct Atom {
    pub vertices: Vec<usize>,
    /// The size of the clique in which it meets the later atoms.
    pub shared: usize,
}

pub(crate) fn atoms(graph: &Adjacency, meter: &Meter) -> Result<Vec<Atom>> {
    let mut closed = vec![false; graph.len()];
    let mut atoms = Vec::new();
    for (vertex, separator) in separating_cliques(graph, meter)?.into_iter().rev() {
        for &v in separator.iter() {
            closed[v] = true;
        }
        let mut vertices = graph.flood(vertex, &mut closed);
        for &v in separator.iter() {
            closed[v] = false;
        }
        vertices.extend(&separator);
        atoms.push(Atom { vertices, shared: separator.len() });
    }
    atoms.push(Atom { vertices: (0..graph.len()).filter(|&v| !closed[v]).collect(), shared: 0 });
    Ok(atoms)
}

/// Maximum cardinality search for a minimal triangulation (MCS-M). Returns those of its minimal
/// separators that are cliques of the graph itself, each with a vertex that it cuts off.
fn separating_cliques(graph: &Adjacency, meter: &Meter) -> Result<Vec<(usize, Vec<usize>)>> {
    let n = graph.len();
    // Each vertex's numbered neighbours in the triangulation: how many, and which while they are a clique.
    let (mut weight, mut clique) = (vec![0; n], vec![Some(Vec::new()); n]);
    let (mut numbered, mut reached) = (vec![false; n], vec![false; n]);
    let mut by_heaviest_on_path = vec![Vec::new(); n + 1];
    let (mut found, mut previous, mut done) = (Vec::new(), None, 0);
    while let Some(vertex) = (0..n).filter(|&v| !numbered[v]).max_by_key(|&v| weight[v]) {
        let status = || format!("searching {n} vertices for cliques that split the graph");
        meter.check().map_err(during(status))?;
        done += 1;
        if done % 1024 == 0 {
            meter.report(Some(f64::from(done) / n as f64), status);
        }
        if previous.replace(weight[vertex]) >= Some(weight[vertex]) {
            found.extend(clique[vertex].take().map(|separator| (vertex, separator)));
        }
        numbered[vertex] = true;
        reached.copy_from_slice(&numbered);
        // Level l holds the ends of paths whose vertices all weigh less than l.
        by_heaviest_on_path[0].push(vertex);
        for level in 0..=weight[vertex] + 1 {
            while let Some(end) = by_heaviest_on_path[level].pop() {
                for next in graph.neighbours(end) {
                    if std::mem::replace(&mut reached[next], true) {
                        continue;
                    }
                    by_heaviest_on_path[level.max(weight[next] + 1)].push(next);
                    if weight[next] >= level {
                        weight[next] += 1;
                        clique[next].take_if(|members| !graph.joins_all(vertex, members));
                        for members in clique[next].iter_mut() {
                            members.push(vertex);
                        }
                    }
                }
            }
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::samples::{independent_sets, small_graphs};

    #[test]
    fn no_clique_splits_an_atom() {
        let (meter, mut split) = (crate::Budget::default().start(), 0);
        for graph in small_graphs(10).filter(|graph| graph.adjacency().components().len() == 1) {
            let atoms = atoms(graph.adjacency(), &meter).unwrap();
            split += usize::from(atoms.len() > 1);
            for atom in atoms.iter().map(|atom| graph.adjacency().induced(&atom.vertices)) {
                for clique in independent_sets(&atom.complement()) {
                    let rest = Vec::from_iter((0..atom.len()).filter(|v| !clique.contains(v)));
                    assert!(atom.induced(&rest).components().len() <= 1, "{graph:?}");
                }
            }
        }
        assert!(split > 50);
    }
}
