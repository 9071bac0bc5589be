//! Guesses at the sizes of each rule's tables. They choose the schedule, and then the engine.

use super::partitions::{Palette, shared_colours};
use super::rows::DIGIT_BITS;
use crate::graph::Adjacency;
use crate::graph::decomposition::{Frontier, Model};
use crate::graph::invariants::Planarity;

/// A sparse graph is hoped to be nearly planar only past this size, where no other engine is a rival.
const RIVALLED_VERTICES: usize = 40;

type States = Box<dyn Fn(Frontier) -> f64 + Send + Sync>;

/// The share of a frontier's pairs that no edge joins.
fn apart(Frontier { vertices, edges, .. }: Frontier) -> f64 {
    1.0 - edges as f64 / (vertices * vertices.saturating_sub(1) / 2).max(1) as f64
}

/// The partitions of a frontier, whose blocks may have to be `independent`.
///
/// On a planar graph they are a Catalan number, and each edge of the frontier rules out the share that
/// joins two neighbours. On others they are a share of the Bell numbers, whose growth itself grows.
fn partitions(graph: &Adjacency, independent: bool) -> States {
    let seen = move |frontier: Frontier| Frontier {
        edges: if independent { frontier.edges } else { 0 },
        ..frontier
    };
    if Planarity::default().holds(graph) {
        let next =
            |&(catalan, f): &(f64, f64)| Some((catalan * (4.0 * f + 2.0) / (f + 2.0), f + 1.0));
        let catalan = Vec::from_iter(
            std::iter::successors(Some((1.0, 0.0)), next).take(65).map(|pair| pair.0),
        );
        Box::new(move |frontier| {
            let Frontier { vertices: f, edges, .. } = seen(frontier);
            (catalan[f] * (1.0 - catalan[f.saturating_sub(1)] / catalan[f]).powi(edges as i32))
                .max(1.0)
        })
    } else if graph.len() > RIVALLED_VERTICES && graph.edge_count() <= 3 * graph.len() {
        Box::new(move |f| {
            1.0 + (1.0 + 3.0 * apart(seen(f)) * apart(seen(f)).sqrt()).powi(f.vertices as i32)
                / 50.0
        })
    } else {
        Box::new(move |f| {
            2.0 * (1.05 + (0.35 + 0.185 * f.vertices as f64) * apart(seen(f)))
                .powi(f.vertices as i32)
        })
    }
}

/// Rows of `coefficients` after so many vertices, each of which adds so many `bits`.
fn model(
    graph: &Adjacency,
    states: States,
    coefficients: impl Fn(f64) -> f64 + Send + Sync + 'static,
    bits: f64,
) -> Model {
    let words = move |steps: usize| {
        (2.0 + coefficients(steps as f64))
            * (1.0 + 0.7 * bits * steps as f64 / f64::from(DIGIT_BITS))
    };
    Model { states, words: Box::new(words), branching: 2.0, burdens: vec![1.0; graph.len()] }
}

fn mean_degree(graph: &Adjacency) -> f64 {
    2.0 * graph.edge_count() as f64 / graph.len().max(1) as f64
}

/// For the polynomial, or for a count with so many `colours`.
pub(super) fn colourings(graph: &Adjacency, palettes: &[Palette], colours: Option<u32>) -> Model {
    let states = partitions(graph, true);
    let mut model = match colours {
        None => model(graph, states, |steps| steps, (1.0 + mean_degree(graph) / 3.0).log2()),
        Some(colours) => model(graph, states, |_| 1.0, f64::from(colours.max(2)).log2()),
    };
    // A vertex of the frontier makes more states if it has colours to lose.
    let shared = shared_colours(palettes);
    model.burdens = palettes
        .iter()
        .map(|palette| (1.0 + 0.5 * f64::from((palette & !shared).count_ones())).sqrt())
        .collect();
    model
}

/// `choices` is how many of the `colours` each vertex may take, of which the `unnamed` are alike.
pub(super) fn classes(
    graph: &Adjacency,
    choices: impl Iterator<Item = u32>,
    colours: u32,
    unnamed: u32,
) -> Model {
    let k = f64::from(colours.max(2));
    let states = move |Frontier { vertices, edges, .. }: Frontier| {
        let renamings: f64 = (1..=unnamed).rev().take(vertices).map(f64::from).product();
        1.0 + k.powi(vertices as i32) * (1.0 - 1.0 / k).powi(edges as i32) / renamings
    };
    let burdens = choices.map(|choices| f64::from(choices.max(1)) / k).collect();
    Model { branching: k, burdens, ..model(graph, Box::new(states), |_| 1.0, k.log2()) }
}

pub(super) fn connectivity(graph: &Adjacency, has_x: bool) -> Model {
    let cycles = (mean_degree(graph) / 2.0 - 1.0).max(0.0);
    let coefficients =
        move |steps: f64| (1.0 + cycles * steps) * if has_x { 1.0 + 0.6 * steps } else { 1.0 };
    model(graph, partitions(graph, false), coefficients, mean_degree(graph).max(2.0).log2() * 0.8)
}

pub(super) fn subsets(graph: &Adjacency, of_matchings: bool) -> Model {
    let growth: f64 = if of_matchings { 2.0 } else { 1.7 };
    model(
        graph,
        Box::new(move |frontier| growth.powi(frontier.vertices as i32)),
        |steps| steps / 2.0,
        0.8,
    )
}
