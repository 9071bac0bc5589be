//! Colouring the vertices or edges of a graph, and checking a colouring.
//!
//! [`colour`] finds a colouring with a lower bound, [`colourings`] and [`count`] go through all
//! of them, and [`verify`] checks one from anywhere. Colours count from 1.

mod answer;
mod attempts;
mod backtracking;
mod bounds;
mod count;
mod covering;
mod dsatur;
mod edges;
mod enumerate;
mod exact_cover;
mod fractional;
mod greedy;
mod head;
mod instance;
mod methods;
mod mycielski;
mod numbering;
mod options;
mod partialcol;
mod queue;
mod reduce;
mod rlf;
#[cfg(feature = "sat")]
mod sat;
mod schedule;
mod tabu;
mod tabucol;
mod verify;
mod vizing;

pub use answer::{Answer, Colouring, Improvement, Proof, Witness};
pub use count::count;
pub use edges::colour_edges;
pub use enumerate::{Colourings, Count, colourings};
pub use numbering::{Colour, Numbering};
pub use options::{ColourOptions, CountOptions, Method, Order};
pub use verify::{Class, Verification, verify, verify_edges};

use crate::{Budget, Error, ErrorKind, Graph, Result};

/// Colours the vertices so that neighbours differ, with as few colours as the method can find.
///
/// The exact methods and [`Method::Auto`] go on until they have a proof, which can take very
/// long: give the budget a time limit. When it runs out, the best colouring so far is returned,
/// with `optimal` false. Every colouring has passed [`verify`].
///
/// The answer is [`Answer::Unsolvable`] if the graph has a loop, if the precolouring cannot be
/// extended, or if [`ColourOptions::colours`] are too few.
///
/// ```
/// use chromadoku::colouring::{self, Answer, ColourOptions};
/// use chromadoku::{Budget, graph};
///
/// let (petersen, budget) = (graph::named("petersen", 0)?, Budget::default());
/// let best = colouring::colour(&petersen, &ColourOptions::default(), &budget)?.colouring().unwrap();
/// assert!(best.colours == 3 && best.optimal);
///
/// let with_two = colouring::colour(&petersen, &ColourOptions::default().colours(2), &budget)?;
/// assert!(matches!(with_two, Answer::Unsolvable(_)));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The precolouring does not fit the graph, or the method needs a feature that this build lacks.
/// Or the method [gave up](Error::gave_up), with neither a colouring as asked nor a proof.
pub fn colour(graph: &Graph, options: &ColourOptions, budget: &Budget) -> Result<Answer> {
    let ColourOptions { method, precolouring, .. } = options;
    precolouring.check(graph)?;
    if *method == Method::Sat && cfg!(not(feature = "sat")) {
        return Err(Error::new(ErrorKind::Unsupported, "this build lacks the `sat` feature"));
    }
    let meter = budget.start();
    let looped = graph.loops().first().map(|&vertex| (Witness::Loop, (vertex, vertex)));
    let clash = || precolouring.clash(graph).map(|pair| (Witness::Precolouring, pair));
    if let Some((witness, pair)) = looped.or_else(clash) {
        return Ok(Answer::clash(witness, pair));
    }

    let bounds = bounds::Bounds::new(graph, options, &meter);
    let stopped = methods::run(&bounds, &meter).err();
    let had_time = meter.time_left().is_none_or(|left| !left.is_zero());
    let mut answer = bounds.answer().map_err(|best| gave_up(options, best, stopped.clone()))?;
    if let Answer::Solved(Colouring { colouring, stopped_early, .. }) = &mut answer {
        let cause = stopped.filter(|cause| cause.kind() != ErrorKind::Cancelled);
        *stopped_early = cause.filter(|_| had_time && !bounds.is_settled()).map(|c| c.to_string());
        assert!(verify(graph, colouring, precolouring)?.valid, "{method} made a wrong colouring");
    }
    Ok(answer)
}

/// `best` is the colours of the best colouring found, and `stopped` what cut the work short.
fn gave_up(options: &ColourOptions, best: Option<u32>, stopped: Option<Error>) -> Error {
    let wanted = match options.colours {
        Some(colours) => format!("a colouring with {colours} colours"),
        None => "a colouring".to_owned(),
    };
    let best = best.map_or(String::new(), |colours| format!("; the best found has {colours}"));
    let missing = format!("neither {wanted} nor a proof that there is none{best}");
    match stopped {
        Some(cause) => Error::new(cause.kind(), format!("{} with {missing}", cause.message())),
        None => Error::limit(format!("{} ended with {missing}", options.method)),
    }
}
