//! The deletion-contraction tree of the Tutte polynomial, on graphs with loops and parallel edges.

use std::collections::BTreeMap;

use super::steps::{Step, StepRule, Steps, labelled, merging};
use crate::algebra::{Bivariate, Polynomial};
use crate::budget::Meter;
use crate::graph::Adjacency;
use crate::polynomial::{Method, extensions};
use crate::{Budget, Graph, Result, limits};

/// How often each edge or loop comes, under its ends in rising order.
type Edges = BTreeMap<(usize, usize), u32>;

pub(super) fn tutte_steps(graph: &Graph, budget: &Budget) -> Result<Steps> {
    let n = graph.vertex_count();
    limits::check(n as u128, limits::STEP_VERTICES, "vertices in a deletion-contraction tree")?;
    let (meter, mut steps) = (budget.start(), Vec::<Step>::new());
    let counts = graph.multiplicities().unwrap_or_default().iter().copied();
    let edges = Edges::from_iter(graph.edges_and_loops().zip(counts.chain(std::iter::repeat(1))));
    let mut pending = vec![(edges, Vec::from_iter((0..n).map(|v| vec![v])), 0, None::<usize>)];
    while let Some((edges, merged, depth, contraction_of)) = pending.pop() {
        meter.check()?;
        let at = steps.len();
        limits::check(at as u128 + 1, limits::STEPS, "steps in a deletion-contraction tree")?;
        if let Some(parent) = contraction_of {
            steps[parent].children = Some((parent + 1, at));
        }
        let simple =
            Adjacency::from_edges(merged.len(), edges.keys().copied().filter(|(u, v)| u != v));
        let is_bridge = |edge| {
            edges[&edge] == 1 && simple.toggled(edge).components().len() > simple.components().len()
        };
        let edge = simple.edges().find(|&edge| !is_bridge(edge));
        if let Some((kept, gone)) = edge {
            let (mut deleted, mut contracted) = (edges.clone(), Edges::new());
            deleted.entry((kept, gone)).and_modify(|count| *count -= 1);
            deleted.retain(|_, count| *count > 0);
            for (&(u, v), &count) in &deleted {
                let [u, v] = [u, v]
                    .map(|end| if end == gone { kept } else { end - usize::from(end > gone) });
                let sum = contracted.entry((u.min(v), u.max(v))).or_default();
                *sum = sum.saturating_add(count);
            }
            pending.push((contracted, merging(&merged, (kept, gone)), depth + 1, Some(at)));
            pending.push((deleted, merged.clone(), depth + 1, None));
        }
        let shown = labelled(edges.keys().copied(), &merged, graph)?;
        let mut shown =
            shown.clone().with_multiplicities(shown.edges_and_loops().map(|edge| edges[&edge]))?;
        if let (0, Some(positions)) = (depth, graph.positions()) {
            shown = shown.with_positions(positions.to_vec())?;
        }
        let loops = shown.loops().iter().map(|&v| edges[&(v, v)] as usize).sum();
        let tutte = Some(Bivariate::from_terms([(simple.edge_count(), loops, 1)]));
        let rule = match (edge, loops) {
            (Some(_), _) => StepRule::Deletion,
            (None, 0) => StepRule::Forest,
            _ => StepRule::Loop,
        };
        let polynomial =
            if edge.is_some() { Polynomial::constant(0) } else { chromatic(&shown, &meter)? };
        steps.push(Step {
            graph: shown,
            merged,
            rule,
            edge,
            children: None,
            depth,
            polynomial,
            tutte,
        });
    }
    for at in (0..steps.len()).rev() {
        if let Some((first, second)) = steps[at].children {
            let terms = [first, second]
                .into_iter()
                .flat_map(|child| &steps[child].tutte)
                .flat_map(Bivariate::terms);
            steps[at].tutte = Some(Vec::from_iter(terms.cloned()).into());
            steps[at].polynomial = &steps[first].polynomial - &steps[second].polynomial;
        }
    }
    Ok(Steps { steps, blanks: false })
}

fn chromatic(graph: &Graph, meter: &Meter) -> Result<Polynomial> {
    Ok(extensions(graph, &Default::default(), Method::Auto, meter)?.polynomial)
}
