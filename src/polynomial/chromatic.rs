//! The front door: options in, polynomial out.

use num_bigint::BigUint;
use num_traits::Signed;
use serde::{Deserialize, Serialize};

use super::givens::{Merged, merge};
use super::{Polynomial, engines};
use crate::choice::choice;
use crate::{Budget, Graph, Precolouring, Result};

choice! {
    /// A way to compute a chromatic polynomial. All give the same answer.
    #[derive(Default)]
    pub enum Method "polynomial method" {
        /// Takes the graph apart, and gives each piece to the engine that looks cheapest for it.
        #[default]
        Auto = "auto",
        /// The textbook recurrence, with reductions and a cache. For up to about 25 vertices.
        DeletionContraction = "deletion-contraction",
        /// Sums out the vertices in an order that keeps the frontier small. For sparse graphs,
        /// puzzles, and lists of colours.
        Sweep = "sweep",
        /// Counts partitions into independent sets over subsets. For dense graphs.
        Subsets = "subsets",
        /// Inclusion-exclusion over subsets up to symmetry. For Sudoku, Latin and cube graphs.
        Symmetry = "symmetry",
    }
}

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
}

impl Chromatic {
    /// The fewest colours, from [`valid_from`](Self::valid_from) up, that allow a colouring, if any do.
    pub fn chromatic_number(&self) -> Option<u32> {
        // More colours never hurt, and a polynomial that is not 0 has no more roots than its degree.
        let tries: Vec<u32> =
            (self.valid_from..=u32::MAX).take(self.polynomial.degree() + 1).collect();
        let too_few = |&k: &u32| !self.polynomial.evaluate(k).is_positive();
        let mut bound = 1;
        while bound < tries.len() && too_few(&tries[bound - 1]) {
            bound = tries.len().min(2 * bound);
        }
        tries.get(tries[..bound].partition_point(too_few)).copied()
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
    let highest = precolouring.lists().filter_map(|(_, list)| list.last()).max();
    let valid_from = highest.copied().unwrap_or(0);
    let Some(Merged { piece, lists }) = merge(graph, precolouring, &meter)? else {
        return Ok(Chromatic { polynomial: Polynomial::constant(0), valid_from, engines: vec![] });
    };
    let given = piece.given;
    let (polynomial, engines) = engines::run(piece, &lists, options.method, &meter)?;
    Ok(Chromatic { polynomial: polynomial.over_clique(given, &meter)?, valid_from, engines })
}
