//! From a graph and options to an answer.

use super::{Chromatic, in_words, methods};
use crate::budget::Meter;
use crate::certificate::{Argument, Certificate};
use crate::colouring::construct::check_sequence;
use crate::colouring::evidence::{Evidence, Grounds};
use crate::colouring::start::{Pooled, Subject};
use crate::colouring::{Answer, ColourOptions, Colouring, Improvement, Method, Proof, Witness};
use crate::{Budget, Error, ErrorKind, Graph, Result};

/// Colours the vertices so that neighbours differ, with as few colours as the method can find.
///
/// The exact methods and [`Method::Auto`] go on until they have a proof, which can take very
/// long: give the budget a time limit. When it runs out, the best colouring so far is returned,
/// with `optimal` false. Every colouring has passed [`verify`](crate::colouring::verify()).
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
/// The precolouring or a start does not fit the graph, or the method needs a feature that this build lacks.
/// Or the method [gave up](Error::gave_up), with neither a colouring as asked nor a proof.
pub fn colour(graph: &Graph, options: &ColourOptions, budget: &Budget) -> Result<Answer> {
    let (meter, lists) = (budget.start(), &options.precolouring);
    if let Some(best) = in_words::colour(graph, options, &meter) {
        return Ok(Answer::Solved(best));
    }
    let pooled = Pooled::new(&options.starts, Subject { graph, of_edges: false, lists }, &meter)?;
    Ok(certified(solve(graph, options, pooled, &meter)?, graph, false, options))
}

/// The answer, and what stands behind its lower bound.
pub(crate) fn solve(
    graph: &Graph,
    options: &ColourOptions,
    pooled: Pooled,
    meter: &Meter,
) -> Result<(Answer, Evidence)> {
    let ColourOptions { method, precolouring, .. } = options;
    precolouring.check(graph)?;
    check_sequence(graph, options)?;
    if *method == Method::Sat && cfg!(not(has_sat)) {
        return Err(Error::new(ErrorKind::Unsupported, "this build lacks the `sat` feature"));
    } else if let Some(&vertex) = graph.loops().first() {
        let evidence = Evidence::new(Witness::Loop, Argument::Loop { vertex });
        return Ok((Answer::clash(Witness::Loop, (vertex, vertex)), evidence));
    } else if let Some((u, v)) = precolouring.clash(graph) {
        let evidence =
            Evidence::new(Witness::Precolouring, Argument::Clash { vertices: vec![u, v] });
        return Ok((Answer::clash(Witness::Precolouring, (u, v)), evidence));
    }

    let problem = Chromatic::new(graph, options);
    let bounds = problem.bounds(meter);
    bounds.start_from(pooled);
    let stopped = methods::run(&bounds, meter).err();
    let had_time = meter.time_left().is_none_or(|left| !left.is_zero());
    let (cut_short, nodes) = (had_time && !bounds.is_settled(), bounds.nodes());
    let best = bounds.finish();
    let (lower_bound, colours) = (best.lower as u32, best.upper as u32);
    let (witness, clique) = (best.evidence.witness, std::mem::take(&mut *problem.clique()));
    let hopeless = best.solution.is_none() && lower_bound >= colours;
    let answer = match best.solution {
        _ if hopeless || options.colours.is_some_and(|most| lower_bound > most) => {
            let lower_bound = (!hopeless).then_some(lower_bound);
            let (clash, certificate) = (None, None);
            Answer::Unsolvable(Proof { witness, lower_bound, clash, clique, nodes, certificate })
        }
        Some(colouring) if options.colours.is_none_or(|most| colours <= most) => {
            let improvement = |(seconds, colours)| Improvement { seconds, colours: colours as u32 };
            let cause = stopped.filter(|cause| cut_short && cause.kind() != ErrorKind::Cancelled);
            Answer::Solved(Colouring {
                colours,
                lower_bound,
                optimal: lower_bound == colours,
                witness,
                colouring,
                clique,
                nodes,
                history: best.history.into_iter().map(improvement).collect(),
                stopped_early: cause.map(|cause| cause.to_string()),
                certificate: None,
            })
        }
        colouring => return Err(gave_up(options, colouring.map(|_| colours), stopped)),
    };
    Ok((answer, best.evidence))
}

/// Adds the certificate, if the options ask for one. It is about the vertices or the `edges`.
pub(crate) fn certified(
    (mut answer, evidence): (Answer, Evidence),
    graph: &Graph,
    edges: bool,
    options: &ColourOptions,
) -> Answer {
    let (true, Grounds::Argued(argument)) = (options.certificate, evidence.grounds) else {
        return answer;
    };
    let (colouring, lower_bound, slot) = match &mut answer {
        Answer::Solved(best) => {
            (Some(&best.colouring[..]), Some(best.lower_bound), &mut best.certificate)
        }
        Answer::Unsolvable(proof) => (None, proof.lower_bound, &mut proof.certificate),
    };
    *slot = Some(Box::new(Certificate::new(graph, edges, colouring, lower_bound, argument)));
    answer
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
