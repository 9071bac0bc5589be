//! The front door for every kind.

use super::shared::{Contest, Plan, two_colours};
use super::{
    Kind, KindOptions, Outcome, acyclic, b, capacity, clashes, derived, equitable, fractional,
    group, grundy, multi, star, sum, verify_kind, weighted,
};
use crate::budget::Meter;
use crate::certificate::Certificate;
use crate::colouring::{ColourOptions, Witness, colour};
use crate::graph::Pattern;
use crate::{Budget, Graph, Result};

/// The share of the time that goes to a certificate which covers only a part of the answer.
const CERTIFICATE_SHARE: f64 = 0.1;

/// Finds a colouring of any [`Kind`], with a bound on how good one can be.
///
/// It goes on until the two meet, which can take very long: give the budget a time limit. Every
/// colouring has passed [`verify_kind`]. The vertices of `Total` are those of
/// [`Graph::element_names`], and `Columns` and `Rows` take the adjacency matrix.
///
/// ```
/// use chromadoku::colouring::{self, Kind, KindOptions};
/// use chromadoku::{Budget, graph};
///
/// let options = KindOptions::default().kind(Kind::Fractional);
/// let found = colouring::optimise(&graph::named("grotzsch", 0)?, &options, &Budget::default())?;
/// assert!(found.solution().is_some_and(|best| best.optimal && best.value.to_string() == "29/10"));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The options have no meaning together, a weight is negative, or the lists or a start do not fit.
/// Or it [gave up](crate::Error::gave_up), with neither a colouring nor a proof that there is none.
pub fn optimise(graph: &Graph, options: &KindOptions, budget: &Budget) -> Result<Outcome> {
    options.check()?;
    let (kind, meter) = (options.kind, &budget.start());
    if options.is_plain() {
        return Ok(Outcome::of_plain(kind, colour(graph, &options.search, budget)?));
    } else if kind.groups_lines() {
        return group(&Pattern::of(graph), options, budget);
    } else if kind != Kind::Total && !options.edges {
        options.lists().check(graph)?;
    }
    let has_own_proof =
        (options.is_derived() || kind == Kind::Fractional) && graph.loops().is_empty();
    let wants_proof = options.search.certificate && !has_own_proof;
    let proof = wants_proof.then(|| proper_part(graph, options, meter)).transpose()?.flatten();
    let mut outcome = solve(graph, options, meter)?;
    if let Some(best) = outcome.solution() {
        let check = verify_kind(graph, &best.assignment, options)?;
        assert!(
            check.verification.valid && check.value == best.value,
            "a search made a wrong colouring"
        );
    }
    if let Some(proof) = proof.filter(|_| outcome.certificate().is_none()) {
        let colouring = outcome.solution().and_then(|best| best.assignment.single());
        let is_proper =
            |colouring: &&[u32]| graph.edges_and_loops().all(|(u, v)| colouring[u] != colouring[v]);
        *outcome.certificate_mut() =
            Some(Box::new(proof.with_colouring(graph, colouring.filter(is_proper))));
    }
    Ok(outcome)
}

type Recipe = (fn(&Contest, &[u32]) -> u64, fn(&mut Plan) -> Result<()>);

fn solve(graph: &Graph, options: &KindOptions, meter: &Meter) -> Result<Outcome> {
    let (kind, lists) = (options.kind, options.lists());
    if kind == Kind::Multi {
        return multi::solve(graph, options, meter);
    } else if let Some(&vertex) = graph.loops().first().filter(|_| kind != Kind::Clashes) {
        return Ok(Outcome::refused(Witness::Loop, vec![vertex]));
    } else if options.is_derived() {
        return derived::solve(graph, options, meter);
    } else if let Some((u, v)) = lists.clash(graph).filter(|_| kind != Kind::Clashes) {
        return Ok(Outcome::refused(Witness::Precolouring, vec![u, v]));
    }
    let (objective, plan): Recipe = match kind {
        Kind::Fractional => return fractional::solve(graph, options, meter),
        Kind::Equitable => (equitable::objective, equitable::plan),
        Kind::Clashes => (clashes::objective, clashes::plan),
        Kind::Weighted => (weighted::objective, weighted::plan),
        Kind::Sum => (sum::objective, sum::plan),
        Kind::Acyclic => (|contest, c| contest.highest(c), two_colours::plan::<acyclic::Forests>),
        Kind::Star => (|contest, c| contest.highest(c), two_colours::plan::<star::Stars>),
        Kind::Grundy => (|contest, c| contest.shortfall(c), grundy::plan),
        Kind::B => (|contest, c| contest.shortfall(c), b::plan),
        _ => (|contest, c| contest.highest(c), capacity::plan),
    };
    Contest::run(graph, options, objective, plan, meter)
}

/// A certificate of what holds for any proper colouring.
fn proper_part(graph: &Graph, options: &KindOptions, meter: &Meter) -> Result<Option<Certificate>> {
    let ColourOptions { seed, iterations, .. } = options.search;
    let search = ColourOptions { seed, iterations, certificate: true, ..ColourOptions::default() };
    Ok(colour(
        graph,
        &search.precolouring(options.lists().clone()),
        &meter.share(CERTIFICATE_SHARE),
    )?
    .certificate()
    .cloned())
}
