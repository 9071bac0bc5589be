//! A deletion-contraction tree under the user's labels.

use serde::Serialize;

use super::labels::{Labels, Pair};
use crate::polynomial::{Bivariate, Polynomial, Step, StepRule, Steps};

pub(super) fn step_fields(tree: &Steps) -> Vec<StepFields<'_>> {
    tree.steps.iter().map(StepFields::of).collect()
}

#[derive(Serialize)]
pub(super) struct StepFields<'a> {
    graph: GraphFields<'a>,
    rule: StepRule,
    edge: Option<Pair<'a>>,
    children: Option<(usize, usize)>,
    depth: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    coefficients: Option<&'a Polynomial>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<&'a Bivariate>,
}

#[derive(Serialize)]
struct GraphFields<'a> {
    labels: Labels<'a, Vec<usize>>,
    pairs: Vec<Pair<'a>>,
}

impl<'a> StepFields<'a> {
    fn of(step: &'a Step) -> Self {
        let graph = &step.graph;
        let pair = |ends: (usize, usize)| Pair::of(graph, ends.into());
        let labels = Labels::of(graph, Vec::from_iter(0..graph.vertex_count()));
        Self {
            graph: GraphFields {
                labels,
                pairs: step
                    .edges()
                    .flat_map(|(ends, count)| std::iter::repeat_n(ends, count as usize))
                    .map(pair)
                    .collect(),
            },
            rule: step.rule,
            edge: step.edge.map(pair),
            children: step.children,
            depth: step.depth,
            coefficients: step.tutte.is_none().then_some(&step.polynomial),
            terms: step.tutte.as_ref(),
        }
    }
}
