//! A small graph is usually settled in words, in less time than the portfolio takes to start.

use crate::Graph;
use crate::budget::Meter;
use crate::colouring::{ColourOptions, Colouring, Improvement, Method, Witness};
use crate::graph::ones;
use crate::graph::small::{self, Classes, Effort, SmallGraph};

/// The best colouring, if the options ask for just that and a brief search proves it.
pub(super) fn colour(graph: &Graph, options: &ColourOptions, meter: &Meter) -> Option<Colouring> {
    let ColourOptions {
        method: Method::Auto,
        colours: None,
        iterations: None,
        certificate: false,
        ..
    } = options
    else {
        return None;
    };
    let is_plain = options.precolouring.is_empty() && options.starts.is_empty();
    let small = SmallGraph::of(graph).filter(|_| is_plain && meter.check().is_ok())?;
    let (rows, effort) = (small.rows(), &mut Effort::brief());
    let Classes { colours, mut clique, colour_of } = small::fewest_colours(rows, effort)?;
    if small::size(clique) < colours {
        clique = small::largest_clique(rows, small::everyone(rows), effort)?;
    }
    let is_proper = graph.edges().all(|(u, v)| colour_of[u] != colour_of[v]);
    assert!(is_proper, "the search in words made a wrong colouring");
    let witness =
        if small::size(clique) == colours { Witness::Clique } else { Witness::Backtracking };
    let colours = colours as u32;
    Some(Colouring {
        colours,
        lower_bound: colours,
        optimal: true,
        witness,
        colouring: colour_of[..rows.len()].iter().map(|&colour| u32::from(colour) + 1).collect(),
        clique: ones(clique).collect(),
        nodes: effort.spent(),
        history: vec![Improvement { seconds: meter.elapsed().as_secs_f64(), colours }],
        stopped_early: None,
        certificate: None,
    })
}
