//! The front door: options in, polynomial out.

use std::convert::Infallible;

use num_bigint::BigUint;
use num_traits::Signed;
use serde::{Deserialize, Serialize};

use super::engines::{self, Method, in_words};
use super::givens::{Merged, merge};
use crate::algebra::Polynomial;
use crate::budget::Meter;
use crate::graph::small::{Effort, SmallGraph};
use crate::{Budget, Graph, Precolouring, Result};

/// What [`chromatic`] counts, and how.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ChromaticOptions {
    method: Method,
    precolouring: Precolouring,
}

impl ChromaticOptions {
    /// The engine to use.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Counts only the colourings that keep to these givens and lists.
    pub fn precolouring(mut self, precolouring: Precolouring) -> Self {
        self.precolouring = precolouring;
        self
    }
}

/// The polynomial that counts a graph's colourings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chromatic {
    /// Its value at k is the number of proper colourings from the colours 1 to k.
    #[serde(rename = "coefficients")]
    pub polynomial: Polynomial,
    /// The least k from which that holds: the highest colour in the precolouring, or 0 without one.
    pub valid_from: u32,
    /// The engines that did the work. There are none if reductions were enough.
    pub engines: Vec<Method>,
    /// The chromatic number, if lists allow one below `valid_from`, where the polynomial is silent.
    #[serde(rename = "chromatic_number", default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub fewer_colours: Option<u32>,
}

/// What a [`Chromatic`] tells about its graph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// See [`Chromatic::chromatic_number`].
    pub chromatic_number: Option<u32>,
    /// See [`Chromatic::acyclic_orientations`].
    pub acyclic_orientations: Option<BigUint>,
}

impl Chromatic {
    /// As a pickle holds it.
    #[doc(hidden)]
    pub fn stored(polynomial: Polynomial, valid_from: u32, fewer_colours: Option<u32>) -> Self {
        Self { polynomial, valid_from, engines: Vec::new(), fewer_colours }
    }

    /// The least k for which the colours 1 to k allow a colouring, if any does. It keeps to the
    /// precolouring, and with lists it may be below [`valid_from`](Self::valid_from).
    pub fn chromatic_number(&self) -> Option<u32> {
        let Ok(fewest) = self.fewest_colours(|| Ok::<_, Infallible>(()));
        fewest
    }

    fn fewest_colours<E>(&self, check: impl Fn() -> Result<(), E>) -> Result<Option<u32>, E> {
        if self.fewer_colours.is_some() {
            return Ok(self.fewer_colours);
        }
        // More colours never hurt, and a polynomial that is not 0 has no more roots than its degree.
        let tries: Vec<u32> =
            (self.valid_from..=u32::MAX).take(self.polynomial.degree() + 1).collect();
        let enough = |k: u32| Ok(self.polynomial.evaluate_within(k.into(), &check)?.is_positive());
        let mut bound = 1;
        while bound < tries.len() && !enough(tries[bound - 1])? {
            bound = tries.len().min(2 * bound);
        }
        let (mut low, mut high) = (bound / 2, bound);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if enough(tries[middle])? { (low, middle) } else { (middle + 1, high) };
        }
        Ok(tries.get(low).copied())
    }

    /// The chromatic number and the acyclic orientations, within a budget.
    ///
    /// # Errors
    /// The budget runs out.
    pub fn summary(&self, budget: &Budget) -> Result<Summary> {
        let meter = budget.start();
        let check = || meter.check();
        let signed =
            (self.valid_from == 0).then(|| self.polynomial.evaluate_within((-1).into(), check));
        Ok(Summary {
            chromatic_number: self.fewest_colours(check)?,
            acyclic_orientations: signed.transpose()?.map(|count| count.into_parts().1),
        })
    }

    /// The ways to direct the edges with no directed cycle, which is |P(−1)| (Stanley, 1973).
    /// `None` if a precolouring named any colour.
    pub fn acyclic_orientations(&self) -> Option<BigUint> {
        (self.valid_from == 0).then(|| self.polynomial.evaluate(-1).into_parts().1)
    }
}

/// The chromatic polynomial of a graph or, given a precolouring, the polynomial that counts its
/// extensions. A loop or a clash of givens makes it 0.
///
/// ```
/// use chromadoku::{Budget, graph, polynomial};
///
/// let board = graph::named("sudoku:4", 0)?;
/// let found = polynomial::chromatic(&board, &Default::default(), &Budget::default())?;
/// assert_eq!(found.polynomial.evaluate(4), 288.into());
/// assert_eq!(found.chromatic_number(), Some(4));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The precolouring does not fit the graph, or the graph is out of the method's reach within the
/// budget. There is no partial answer.
pub fn chromatic(graph: &Graph, options: &ChromaticOptions, budget: &Budget) -> Result<Chromatic> {
    let meter = budget.start();
    let precolouring = &options.precolouring;
    precolouring.check(graph)?;
    let mut found = extensions(graph, precolouring, options.method, &meter)?;
    if !found.polynomial.is_zero() {
        found.fewer_colours = fewer_colours(graph, precolouring, &meter)?;
    }
    Ok(found)
}

/// The polynomial alone, for a precolouring that fits the graph.
pub(crate) fn extensions(
    graph: &Graph,
    precolouring: &Precolouring,
    method: Method,
    meter: &Meter,
) -> Result<Chromatic> {
    if method == Method::Auto
        && precolouring.is_empty()
        && let Some(small) = SmallGraph::of(graph)
        && let effort = &mut Effort::brief()
        && let Some(coefficients) = in_words::chromatic(small.rows(), effort)
    {
        meter.check()?;
        let polynomial = Polynomial::from_coefficients(coefficients);
        let engines = Vec::from_iter((effort.spent() > 0).then_some(Method::DeletionContraction));
        return Ok(Chromatic { polynomial, valid_from: 0, engines, fewer_colours: None });
    }
    let highest = precolouring.lists().filter_map(|(_, list)| list.last()).max();
    let valid_from = highest.copied().unwrap_or(0);
    let (polynomial, engines) = match merge(graph, precolouring, meter)? {
        None => (Polynomial::constant(0), Vec::new()),
        Some(Merged { piece, lists }) => {
            let given = piece.given;
            let (polynomial, engines) = engines::run(piece, &lists, method, meter)?;
            (polynomial.over_falling(given, meter)?, engines)
        }
    };
    Ok(Chromatic { polynomial, valid_from, engines, fewer_colours: None })
}

/// The chromatic number, if it is below the highest colour of the lists.
///
/// From one colour that they name up to the next, the lists cut short there have one polynomial.
fn fewer_colours(graph: &Graph, lists: &Precolouring, meter: &Meter) -> Result<Option<u32>> {
    let needed = lists.lists().filter_map(|(_, list)| list.first()).max();
    let named = lists.lists().flat_map(|(_, list)| list).filter(|&colour| Some(colour) >= needed);
    let mut named: Vec<u32> = named.copied().collect();
    named.sort_unstable();
    named.dedup();
    let (mut low, mut high, mut fewest) = (0, named.len().saturating_sub(1), None);
    while low < high {
        let middle = low.midpoint(high);
        let cut = extensions(graph, &lists.up_to(named[middle]), Method::Auto, meter)?;
        match cut.fewest_colours(|| meter.check())?.filter(|&k| k < named[middle + 1]) {
            Some(k) => (high, fewest) = (middle, Some(k)),
            None => low = middle + 1,
        }
    }
    Ok(fewest)
}
