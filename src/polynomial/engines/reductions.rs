//! Identities that take a graph apart without branching.

use super::piece::Piece;
use super::split::{Rule, Split};
use crate::Result;
use crate::algebra::Polynomial;
use crate::budget::Meter;
use crate::graph::decomposition::atoms;

type Reduction = fn(&Piece, &Meter) -> Result<Option<Split>>;

/// The first identity that fits, cheapest first.
pub(super) fn reduce(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let reductions: [Reduction; 7] =
        [complete, cone, simplicial, components, cycle, join, clique_separators];
    reductions.iter().find_map(|reduction| reduction(piece, meter).transpose()).transpose()
}

fn complete(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let falling = || Polynomial::with_roots(0..piece.graph.len(), meter).map(Split::from);
    (piece.graph.missing_edges() == 0).then(falling).transpose()
}

/// A vertex joined to all others leaves λ·P(λ − 1).
fn cone(piece: &Piece, _: &Meter) -> Result<Option<Split>> {
    let n = piece.graph.len();
    let base: Vec<usize> = (0..n).filter(|&v| piece.graph.degree(v) < n - 1).collect();
    let tips = n - base.len();
    Ok((tips > 0).then(|| Split { rule: Rule::Cone(tips), parts: vec![piece.induced(base)] }))
}

/// A vertex whose d neighbours form a clique leaves with a factor λ − d. Trees and chordal graphs vanish.
fn simplicial(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let n = piece.graph.len();
    let (mut gone, mut waiting) = (vec![false; n], vec![true; n]);
    let mut queue: std::collections::VecDeque<usize> = (0..n).collect();
    let (mut roots, mut around) = (Vec::new(), Vec::new());
    while let Some(vertex) = queue.pop_front() {
        meter.check()?;
        waiting[vertex] = false;
        around.clear();
        around.extend(piece.graph.neighbours(vertex).filter(|&other| !gone[other]));
        if (1..around.len()).all(|at| piece.graph.joins_all(around[at], &around[..at])) {
            gone[vertex] = true;
            roots.push(around.len());
            queue.extend(around.iter().filter(|&&v| !std::mem::replace(&mut waiting[v], true)));
        }
    }
    Ok((!roots.is_empty()).then(|| Split {
        rule: Rule::LinearFactors(roots),
        parts: vec![piece.induced((0..n).filter(|&v| !gone[v]).collect())],
    }))
}

fn components(piece: &Piece, _: &Meter) -> Result<Option<Split>> {
    let sets = piece.graph.components();
    Ok(several(piece, Rule::Glued(vec![0; sets.len()]), sets))
}

fn several(piece: &Piece, rule: Rule, sets: Vec<Vec<usize>>) -> Option<Split> {
    (sets.len() > 1)
        .then(|| Split { rule, parts: sets.into_iter().map(|set| piece.induced(set)).collect() })
}

/// A cycle has (λ − 1)ⁿ + (−1)ⁿ(λ − 1). The graph is connected.
fn cycle(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let n = piece.graph.len();
    if (0..n).any(|v| piece.graph.degree(v) != 2) {
        return Ok(None);
    }
    let last = Polynomial::from_coefficients(if n.is_multiple_of(2) { [-1, 1] } else { [1, -1] });
    Ok(Some(Polynomial::linear_power(1, n, meter)?.plus_multiple(&last, 1).into()))
}

fn join(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    Ok(several(piece, Rule::Join, piece.graph.co_components(meter)?))
}

/// Parts that meet in a clique are coloured on their own. The graph is connected.
fn clique_separators(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let atoms = atoms(&piece.graph, meter)?.into_iter();
    let (sets, shared) = atoms.map(|atom| (atom.vertices, atom.shared)).unzip();
    Ok(several(piece, Rule::Glued(shared), sets))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::graph::Adjacency;
    use crate::graph::samples::small_graphs;

    /// Lists the partitions into independent sets. One of k classes takes colours in (λ)ₖ ways.
    fn brute_force(graph: &Adjacency) -> Polynomial {
        let mut partitions = vec![(Vec::new(), 0)];
        for vertex in 0..graph.len() {
            let longer = partitions.iter().flat_map(|(class_of, classes): &(Vec<i64>, i64)| {
                let free =
                    move |&c: &i64| graph.neighbours(vertex).all(|v| class_of.get(v) != Some(&c));
                let with = move |c| ([&class_of[..], &[c]].concat(), (c + 1).max(*classes));
                (0..=*classes).filter(free).map(with)
            });
            partitions = longer.collect();
        }
        let (mut sum, mut falling) = (Polynomial::constant(0), Polynomial::constant(1));
        for k in 0..=graph.len() as i64 {
            let count = partitions.iter().filter(|(_, classes)| *classes == k).count();
            sum = &sum + &(&falling * &Polynomial::constant(count));
            falling = &falling * &Polynomial::from_coefficients([-k, 1]);
        }
        sum
    }

    /// Checks the identity wherever it fits, and returns how often that was.
    fn fits(reduction: Reduction, graphs: impl Iterator<Item = Adjacency>) -> usize {
        let (meter, mut fitted) = (Budget::default().start(), 0);
        for piece in graphs.map(Piece::from) {
            let Some(Split { rule, parts }) = reduction(&piece, &meter).unwrap() else { continue };
            assert!(parts.iter().all(|part| part.graph.len() < piece.graph.len()));
            let parts = parts.iter().map(|part| brute_force(&part.graph)).collect();
            assert_eq!(
                rule.apply(parts, &meter).unwrap(),
                brute_force(&piece.graph),
                "{:?}",
                piece.graph
            );
            fitted += 1;
        }
        fitted
    }

    fn graphs() -> impl Iterator<Item = Adjacency> {
        small_graphs(8).map(|graph| graph.adjacency().clone())
    }

    fn connected() -> impl Iterator<Item = Adjacency> {
        graphs().filter(|graph| graph.components().len() == 1)
    }

    #[test]
    fn a_complete_graph_has_a_falling_factorial() {
        assert!(fits(complete, graphs().filter(|graph| graph.len() > 2)) > 10);
    }

    #[test]
    fn a_cone_shifts_its_base() {
        assert!(fits(cone, graphs().filter(|graph| graph.missing_edges() > 0)) > 30);
    }

    #[test]
    fn a_simplicial_vertex_is_a_linear_factor() {
        assert!(fits(simplicial, graphs()) > 200);
    }

    #[test]
    fn components_multiply() {
        assert!(fits(components, graphs()) > 100);
    }

    #[test]
    fn only_a_cycle_gets_the_formula_for_one() {
        let ring = |n| Adjacency::from_edges(n, (0..n).map(|v| (v, (v + 1) % n)));
        assert_eq!(fits(cycle, (3..10).map(ring)), 7);
        assert!(fits(cycle, connected()) > 0);
    }

    #[test]
    fn a_join_convolves_partitions() {
        assert!(fits(join, graphs().filter(|graph| graph.missing_edges() > 0)) > 30);
    }

    #[test]
    fn atoms_are_glued_along_cliques() {
        assert!(fits(clique_separators, connected()) > 50);
    }
}
