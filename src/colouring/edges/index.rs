//! The chromatic index.

use super::vizing::colour_by_chains;
use crate::budget::Meter;
use crate::certificate::Argument;
use crate::colouring::evidence::Evidence;
use crate::colouring::kinds::chromatic::{certified, solve};
use crate::colouring::start::{Pooled, Subject};
use crate::colouring::verify::is_edge_colouring;
use crate::colouring::{Answer, ColourOptions, Colouring, Improvement, Method, Proof, Witness};
use crate::graph::components;
use crate::{Budget, Graph, Result};

/// Colours the edges so that those that meet differ, with as few colours as it can.
///
/// This is [`colour`](crate::colouring::colour) on the [line graph](Graph::line_graph): in the answer and in a precolouring,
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
/// As for [`colour`](crate::colouring::colour).
pub fn colour_edges(graph: &Graph, options: &ColourOptions, budget: &Budget) -> Result<Answer> {
    let (meter, lists) = (budget.start(), &options.precolouring);
    let pooled = Pooled::new(&options.starts, Subject { graph, of_edges: true, lists }, &meter)?;
    Ok(certified(solve_edges(graph, options, pooled, &meter)?, graph, true, options))
}

fn solve_edges(
    graph: &Graph,
    options: &ColourOptions,
    pooled: Pooled,
    meter: &Meter,
) -> Result<(Answer, Evidence)> {
    if let Some(&vertex) = graph.loops().first() {
        let evidence = Evidence::new(Witness::Loop, Argument::Loop { vertex });
        return Ok((Answer::clash(Witness::Loop, (vertex, vertex)), evidence));
    } else if options.method != Method::Auto || !options.precolouring.is_empty() {
        return search_line_graph(graph, options, pooled, meter);
    }

    let hub = (0..graph.vertex_count()).max_by_key(|&v| graph.degree(v));
    let at_hub = graph.edges().enumerate().filter(|&(_, (u, v))| hub == Some(u) || hub == Some(v));
    let clique: Vec<usize> = at_hub.map(|(edge, _)| edge).collect();
    let degree = clique.len() as u32;
    let own = match overfull_component(graph, degree) {
        Some(vertices) => {
            (degree + 1, Evidence::new(Witness::Overfull, Argument::Overfull { vertices }))
        }
        None => (degree, Evidence::clique(clique.clone())),
    };
    let (lower_bound, mut evidence) = pooled.bound.filter(|bound| bound.0 > own.0).unwrap_or(own);
    let witness = evidence.witness;
    if options.colours.is_some_and(|colours| colours < lower_bound) {
        let lower_bound = Some(lower_bound);
        let proof =
            Proof { witness, lower_bound, clash: None, clique, nodes: 0, certificate: None };
        return Ok((Answer::Unsolvable(proof), evidence));
    }

    let colouring = match pooled.colouring.filter(|given| given.iter().all(|&c| c <= lower_bound)) {
        Some(best) => best,
        None => colour_by_chains(graph, lower_bound, options, meter)?,
    };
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
        certificate: None,
    };
    if colours <= options.colours.unwrap_or(lower_bound) {
        return Ok((Answer::Solved(best), evidence));
    }

    meter.report(None, || format!("between {lower_bound} and {colours} colours"));
    match search_line_graph(graph, &options.clone().colours(lower_bound), Pooled::default(), meter)
    {
        Ok((Answer::Solved(found), _)) => {
            best.history.push(improvement(found.colours));
            (best.colours, best.colouring) = (found.colours, found.colouring);
            (best.optimal, best.nodes) = (true, found.nodes);
        }
        refusal if options.colours.is_some() => return refusal,
        Ok((Answer::Unsolvable(proof), refutation)) => {
            evidence = refutation;
            (best.lower_bound, best.witness) = (colours, proof.witness);
            (best.optimal, best.nodes) = (true, proof.nodes);
        }
        // Out of budget, or the line graph is too large. The constructed colouring stands.
        Err(_) => {}
    }
    Ok((Answer::Solved(best), evidence))
}

fn search_line_graph(
    graph: &Graph,
    options: &ColourOptions,
    pooled: Pooled,
    meter: &Meter,
) -> Result<(Answer, Evidence)> {
    solve(&graph.line_graph(&meter.remaining())?, options, pooled, &meter.remaining().start())
}

/// A component that has more edges than `colours` matchings can hold.
fn overfull_component(graph: &Graph, colours: u32) -> Option<Vec<usize>> {
    components(graph).into_iter().find(|component| {
        let edges = component.iter().map(|&v| graph.degree(v) as u64).sum::<u64>() / 2;
        edges > u64::from(colours) * (component.len() as u64 / 2)
    })
}
