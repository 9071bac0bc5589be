//! Edge colouring and the chromatic index.

use super::verify::is_edge_colouring;
use super::vizing::colour_by_chains;
use super::{Answer, ColourOptions, Colouring, Improvement, Method, Proof, Witness, colour};
use crate::budget::Meter;
use crate::graph::components;
use crate::{Budget, Graph, Result};

/// Colours the edges so that those that meet differ, with as few colours as it can.
///
/// This is [`colour`] on the [line graph](Graph::line_graph): in the answer and in a precolouring,
/// vertex i stands for the i-th of [`Graph::edges`]. The exception is the `clash` of a loop,
/// which names the loop's vertex.
///
/// If Δ is the highest degree, the fewest colours are Δ or Δ + 1. With no precolouring,
/// [`Method::Auto`] constructs a colouring with Δ if the graph is bipartite, and with at most
/// Δ + 1 otherwise. It searches the line graph only to decide between the two.
///
/// ```
/// use chromadoku::colouring::{self, ColourOptions};
/// use chromadoku::{Budget, graph};
///
/// let petersen = graph::named("petersen", 0)?;
/// let answer = colouring::colour_edges(&petersen, &ColourOptions::default(), &Budget::default())?;
/// assert!(answer.colouring().is_some_and(|best| best.colours == 4 && best.optimal));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// As for [`colour`].
pub fn colour_edges(graph: &Graph, options: &ColourOptions, budget: &Budget) -> Result<Answer> {
    let meter = budget.start();
    if let Some(&vertex) = graph.loops().first() {
        return Ok(Answer::clash(Witness::Loop, (vertex, vertex)));
    } else if options.method != Method::Auto || !options.precolouring.is_empty() {
        return search_line_graph(graph, options, &meter);
    }

    let hub = (0..graph.vertex_count()).max_by_key(|&v| graph.degree(v));
    let at_hub = graph.edges().enumerate().filter(|&(_, (u, v))| hub == Some(u) || hub == Some(v));
    let clique: Vec<usize> = at_hub.map(|(edge, _)| edge).collect();
    let (lower_bound, witness) = match clique.len() {
        degree if is_overfull(graph, degree) => (degree as u32 + 1, Witness::Overfull),
        degree => (degree as u32, Witness::Clique),
    };
    if options.colours.is_some_and(|colours| colours < lower_bound) {
        let lower_bound = Some(lower_bound);
        let proof = Proof { witness, lower_bound, clash: None, clique, nodes: 0 };
        return Ok(Answer::Unsolvable(proof));
    }

    let colouring = colour_by_chains(graph, lower_bound, options, &meter)?;
    assert!(is_edge_colouring(graph, &colouring), "chains and fans made a wrong colouring");
    let colours = colouring.iter().copied().max().unwrap_or(0);
    let improvement = |colours| Improvement { seconds: meter.elapsed().as_secs_f64(), colours };
    let (optimal, history) = (colours == lower_bound, vec![improvement(colours)]);
    let mut best = Colouring {
        colours,
        lower_bound,
        optimal,
        witness,
        colouring,
        clique,
        nodes: 0,
        history,
        stopped_early: None,
    };
    if colours <= options.colours.unwrap_or(lower_bound) {
        return Ok(Answer::Solved(best));
    }

    meter.report(None, || format!("between {lower_bound} and {colours} colours"));
    match search_line_graph(graph, &options.clone().colours(lower_bound), &meter) {
        Ok(Answer::Solved(found)) => {
            best.history.push(improvement(found.colours));
            (best.colours, best.colouring) = (found.colours, found.colouring);
            (best.optimal, best.nodes) = (true, found.nodes);
        }
        refusal if options.colours.is_some() => return refusal,
        Ok(Answer::Unsolvable(proof)) => {
            (best.lower_bound, best.witness) = (colours, proof.witness);
            (best.optimal, best.nodes) = (true, proof.nodes);
        }
        // Out of budget, or the line graph is too large. The constructed colouring stands.
        Err(_) => {}
    }
    Ok(Answer::Solved(best))
}

fn search_line_graph(graph: &Graph, options: &ColourOptions, meter: &Meter) -> Result<Answer> {
    colour(&graph.line_graph(&meter.remaining())?, options, &meter.remaining())
}

/// Whether some component has more edges than `colours` matchings can hold.
fn is_overfull(graph: &Graph, colours: usize) -> bool {
    components(graph).iter().any(|component| {
        let edges = component.iter().map(|&v| graph.degree(v) as u64).sum::<u64>() / 2;
        edges > colours as u64 * (component.len() as u64 / 2)
    })
}
