//! Checking a whole certificate, and saying what it proves.

use serde::{Deserialize, Serialize};

use super::derived::Derived;
use super::format::{Certificate, Coloured};
use super::rules;
use super::subject::{NEVER, Subject, require};
use crate::algebra::Fraction;
use crate::choice::choice;
use crate::graph::Pattern;
use crate::{Budget, Error, Graph, Precolouring, Result};

/// The problem that a certificate is [checked](check) against, beyond its graph.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CheckOptions {
    precolouring: Precolouring,
    colours: Option<u32>,
    pattern: Option<Pattern>,
}

impl CheckOptions {
    /// Holds vertices to given colours or lists. For a certificate of edges, vertex i stands for
    /// the i-th of [`Graph::edges`].
    pub fn precolouring(mut self, precolouring: Precolouring) -> Self {
        self.precolouring = precolouring;
        self
    }

    /// The matrix for a certificate of columns or rows, in place of the graph's adjacency matrix.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.pattern = Some(pattern);
        self
    }

    /// Also asks what it proves of the number of colourings with so many colours, as of a puzzle.
    pub fn colours(mut self, colours: u32) -> Self {
        self.colours = Some(colours);
        self
    }
}

choice! {
    /// How many solutions a certificate proves that there are.
    pub enum Solutions "number of solutions" {
        /// There is no solution.
        None = "none",
        /// There is exactly one.
        One = "one",
        /// There are at least two.
        Several = "several",
    }
}

/// What [`check`] found. An invalid certificate proves nothing, and has only a `reason`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether every claim holds.
    pub valid: bool,
    /// No colouring does with fewer colours. In a valid certificate, `None` means that no number does.
    pub lower_bound: Option<u32>,
    /// The highest colour of its colouring, if it has one.
    pub upper_bound: Option<u32>,
    /// The colourings with [`CheckOptions::colours`], if the certificate settles their number.
    pub solutions: Option<Solutions>,
    /// The least and the most that the fractional chromatic number can be, if that is what it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fractions: Option<[Fraction; 2]>,
    /// What was proved and how, in sentences.
    pub proved: Vec<String>,
    /// The step that fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Checks every claim of a certificate against a graph. See the [module](super) for an example.
///
/// # Errors
/// The budget ran out, or the precolouring does not fit the graph. A false claim is no error.
pub fn check(
    certificate: &Certificate,
    graph: &Graph,
    options: &CheckOptions,
    budget: &Budget,
) -> Result<Check> {
    let meter = budget.start();
    let derived =
        Derived::new(certificate, graph, &options.precolouring, options.pattern.as_ref(), &meter)?;
    let (graph, lists) =
        derived.as_ref().map_or((graph, &options.precolouring), |new| (&new.graph, &new.lists));
    let mut subject = Subject::new(graph, certificate.is_of_edges(), lists, &meter)?;
    subject.aliases.extend(derived.iter().flat_map(|new| new.aliases.iter().cloned()));
    match certificate.is_of_edges() && !lists.is_empty() {
        true => lists.check(&graph.edge_names()?)?,
        false => lists.check(graph)?,
    }
    match claims(certificate, &subject, options.colours) {
        Err(fault) if !fault.gave_up() => {
            Ok(Check { reason: Some(fault.message().to_owned()), ..Check::default() })
        }
        verdict => verdict,
    }
}

/// Puts the part of the certificate that failed before the reason.
fn within<T>(part: &str, result: Result<T>) -> Result<T> {
    result.map_err(|fault| match fault.gave_up() {
        true => fault,
        false => Error::input(format!("{part} fails: {}", fault.message())),
    })
}

fn claims(certificate: &Certificate, subject: &Subject, asked: Option<u32>) -> Result<Check> {
    let Certificate { colouring, lower_bound, argument, second, unique, .. } = certificate;
    let highest = |colouring: &Vec<u32>| colouring.iter().copied().max().unwrap_or(0);
    let colouring = colouring.as_ref().map(|colours| subject.colouring(colours)).transpose();
    let colouring = within("the colouring", colouring)?;
    let second = second.as_ref().map(|colours| subject.colouring(colours)).transpose();
    let second = within("the second colouring", second)?;
    let upper_bound = colouring.as_ref().map(highest);
    require!(
        colouring.is_some() || (second.is_none() && unique.is_none()),
        "`second` and `unique` need a colouring"
    );
    require!(
        second.is_none() || second != colouring,
        "the second colouring is the same as the first"
    );

    let mut proved = Vec::new();
    let (lower, rule) = (lower_bound.map_or(NEVER, u64::from), argument.rule());
    let (bound, how) = within(&format!("the {rule} rule"), rules::apply(argument, subject, None))?;
    let claim = lower_bound.map_or("that there is no colouring".into(), |lower| lower.to_string());
    require!(lower <= bound, "the {rule} rule proves a lower bound of {bound}, not {claim}");
    // With lists a lower colour may go unused, so the bounds are on the highest, not on their number.
    let has_lists = !subject.lists.is_empty();
    proved.extend(upper_bound.map(|upper| match has_lists {
        true => {
            format!("The colouring is proper and keeps to the lists, with colours up to {upper}.")
        }
        false => format!("The colouring is proper, with {}.", colours(upper)),
    }));
    proved.push(match lower_bound {
        Some(lower) if has_lists => format!("No colouring stays below colour {lower}: {how}."),
        Some(lower) => format!("No colouring has fewer than {}: {how}.", colours(*lower)),
        None => format!("There is no colouring: {how}."),
    });
    proved.extend(second.as_ref().map(|_| "A second colouring is proper too.".to_owned()));

    let mut others = lower;
    if let (Some(unique), Some(colouring)) = (unique, &colouring) {
        let part = format!("the {} rule for uniqueness", unique.rule());
        let (bound, how) = within(&part, rules::apply(unique, subject, Some(colouring)))?;
        require!(bound > highest(colouring).into(), "{part} leaves out colour {bound}");
        proved.push(match bound {
            NEVER => format!("There is no other colouring: {how}."),
            _ => format!("No other colouring keeps to {}: {how}.", colours(bound - 1)),
        });
        others = bound;
    }

    let solutions = asked.and_then(|most| {
        let fits =
            |colouring: &Option<Vec<u32>>| colouring.as_ref().is_some_and(|c| highest(c) <= most);
        match (fits(&colouring), fits(&second)) {
            _ if lower > most.into() => Some(Solutions::None),
            (true, true) => Some(Solutions::Several),
            (true, false) if others > most.into() => Some(Solutions::One),
            _ => None,
        }
    });
    if let (None, Some(lower), Some(upper)) = (asked, *lower_bound, upper_bound) {
        let least = match (has_lists, certificate.of) {
            (false, None | Some(Coloured::Vertices)) => "chromatic number",
            (false, Some(Coloured::Edges | Coloured::ParallelEdges)) => "chromatic index",
            (false, Some(Coloured::Total)) => "total chromatic number",
            (false, Some(Coloured::Copies)) => "least number of colours for these weights",
            (false, Some(Coloured::Columns | Coloured::Rows)) => "least number of groups",
            (true, _) => "highest colour that these lists need",
        };
        proved.push(match lower == upper {
            true => format!("So the {least} is {upper}."),
            false => format!("So the {least} is between {lower} and {upper}."),
        });
    }
    let fractions = certificate
        .classes
        .as_ref()
        .map(|classes| rules::fractional_bounds(subject, classes, argument));
    let fractions = within("the fractional colouring", fractions.transpose())?;
    proved.extend(fractions.as_ref().map(|[lower, upper]| {
        let range = if lower == upper { upper.to_string() } else { format!("between {lower} and {upper}") };
        format!("Independent sets that weigh {upper} cover each vertex, so the fractional chromatic number is {range}.")
    }));
    Ok(Check {
        fractions,
        valid: true,
        lower_bound: *lower_bound,
        upper_bound,
        solutions,
        proved,
        reason: None,
    })
}

fn colours(count: impl Into<u64>) -> String {
    rules::counted(count.into(), "colour", "colours")
}
