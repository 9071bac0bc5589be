//! Identities that take a graph apart without branching.

use super::Polynomial;
use super::piece::Piece;
use super::recurrence::{Rule, Split};
use crate::Result;
use crate::budget::Meter;

type Reduction = fn(&Piece, &Meter) -> Result<Option<Split>>;

/// The first identity that fits, cheapest first.
pub(super) fn reduce(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let reductions: [Reduction; 7] =
        [complete, cone, simplicial, components, cycle, join, clique_separators];
    reductions.iter().find_map(|reduction| reduction(piece, meter).transpose()).transpose()
}

fn complete(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let falling = || Polynomial::with_roots(0..piece.len(), meter).map(Split::from);
    (piece.missing_edges() == 0).then(falling).transpose()
}

/// A vertex joined to all others leaves λ·P(λ − 1).
fn cone(piece: &Piece, _: &Meter) -> Result<Option<Split>> {
    let n = piece.len();
    let base: Vec<usize> = (0..n).filter(|&v| piece.graph.degree(v) < n - 1).collect();
    let tips = n - base.len();
    Ok((tips > 0).then(|| Split { rule: Rule::Cone(tips), parts: vec![piece.induced(base)] }))
}

/// A vertex whose d neighbours form a clique leaves with a factor λ − d. Trees and chordal graphs vanish.
fn simplicial(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let n = piece.len();
    let (mut gone, mut waiting) = (vec![false; n], vec![true; n]);
    let mut queue: std::collections::VecDeque<usize> = (0..n).collect();
    let (mut roots, mut around) = (Vec::new(), Vec::new());
    while let Some(vertex) = queue.pop_front() {
        meter.check()?;
        waiting[vertex] = false;
        around.clear();
        around.extend(piece.neighbours(vertex).filter(|&other| !gone[other]));
        if (1..around.len()).all(|at| joins_all(piece, around[at], &around[..at])) {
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

fn joins_all(piece: &Piece, vertex: usize, others: &[usize]) -> bool {
    others.iter().all(|&other| piece.graph.joins(vertex, other))
}

fn components(piece: &Piece, _: &Meter) -> Result<Option<Split>> {
    let sets = piece.components();
    Ok(several(piece, Rule::Glued(vec![0; sets.len()]), sets))
}

fn several(piece: &Piece, rule: Rule, sets: Vec<Vec<usize>>) -> Option<Split> {
    (sets.len() > 1)
        .then(|| Split { rule, parts: sets.into_iter().map(|set| piece.induced(set)).collect() })
}

/// A cycle has (λ − 1)ⁿ + (−1)ⁿ(λ − 1). The graph is connected.
fn cycle(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let n = piece.len();
    if (0..n).any(|v| piece.graph.degree(v) != 2) {
        return Ok(None);
    }
    let last = Polynomial::from_coefficients(if n.is_multiple_of(2) { [-1, 1] } else { [1, -1] });
    Ok(Some(Polynomial::linear_power(1, n, meter)?.plus_multiple(&last, 1).into()))
}

/// Splits at the components of the complement, which is searched without being built.
fn join(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let mut unseen: Vec<usize> = (0..piece.len()).collect();
    let mut sets = Vec::new();
    while let Some(start) = unseen.pop() {
        let (mut set, mut next) = (vec![start], 0);
        while let Some(&vertex) = set.get(next) {
            meter.check()?;
            next += 1;
            set.extend(unseen.extract_if(.., |other| !piece.graph.joins(vertex, *other)));
        }
        sets.push(set);
    }
    Ok(several(piece, Rule::Join, sets))
}

/// Splits a connected graph at all its clique separators, cut vertices among them, as Berry,
/// Pogorelcnik and Simonet do (*An introduction to clique minimal separator decomposition*, 2010).
fn clique_separators(piece: &Piece, meter: &Meter) -> Result<Option<Split>> {
    let mut closed = vec![false; piece.len()];
    let (mut atoms, mut shared) = (Vec::new(), Vec::new());
    for (vertex, separator) in separating_cliques(piece, meter)?.into_iter().rev() {
        separator.iter().for_each(|&v| closed[v] = true);
        let mut atom = piece.flood(vertex, &mut closed);
        separator.iter().for_each(|&v| closed[v] = false);
        shared.push(separator.len());
        atom.extend(separator);
        atoms.push(atom);
    }
    shared.push(0);
    atoms.push((0..piece.len()).filter(|&v| !closed[v]).collect());
    Ok(several(piece, Rule::Glued(shared), atoms))
}

/// Maximum cardinality search for a minimal triangulation (MCS-M). Returns those of its minimal
/// separators that are cliques of the graph itself, each with a vertex that it cuts off.
fn separating_cliques(piece: &Piece, meter: &Meter) -> Result<Vec<(usize, Vec<usize>)>> {
    let n = piece.len();
    // Each vertex's numbered neighbours in the triangulation: how many, and which while they are a clique.
    let (mut weight, mut clique) = (vec![0; n], vec![Some(Vec::new()); n]);
    let (mut numbered, mut reached) = (vec![false; n], vec![false; n]);
    let mut by_heaviest_on_path = vec![Vec::new(); n + 1];
    let (mut found, mut previous, mut done) = (Vec::new(), None, 0);
    while let Some(vertex) = (0..n).filter(|&v| !numbered[v]).max_by_key(|&v| weight[v]) {
        let status = || format!("searching {n} vertices for cliques that split the graph");
        meter.check().map_err(super::during(status))?;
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
                for next in piece.neighbours(end) {
                    if std::mem::replace(&mut reached[next], true) {
                        continue;
                    }
                    by_heaviest_on_path[level.max(weight[next] + 1)].push(next);
                    if weight[next] >= level {
                        weight[next] += 1;
                        clique[next].take_if(|members| !joins_all(piece, vertex, members));
                        clique[next].iter_mut().for_each(|members| members.push(vertex));
                    }
                }
            }
        }
    }
    Ok(found)
}
