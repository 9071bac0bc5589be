//! How to colour.

use super::Start;
use crate::Precolouring;
use crate::choice::choice;

choice! {
    /// A way to colour a graph.
    #[derive(Default)]
    pub enum Method "colouring method" {
        /// Works on the upper and lower bounds together, on all threads, until they meet.
        #[default]
        Auto = "auto",
        /// Gives each vertex in some [`Order`] the lowest colour that its neighbours lack.
        Greedy = "greedy",
        /// Brélaz's method: next comes the vertex that sees most colours. Ties go to the higher
        /// degree, and then to the lower vertex.
        Dsatur = "dsatur",
        /// Leighton's recursive largest first, which builds one colour class at a time.
        Rlf = "rlf",
        /// Exact: DSATUR branch and bound.
        Backtracking = "backtracking",
        /// Exact: clause learning. Needs the `sat` feature.
        Sat = "sat",
        /// The local searches side by side, each with the time that the graph's structure earns it.
        LocalSearch = "local-search",
        /// Hertz and de Werra's tabu search, over colourings with conflicts.
        Tabucol = "tabucol",
        /// Blöchliger and Zufferey's tabu search, over proper colourings of some of the vertices.
        Partialcol = "partialcol",
        /// Moalic and Gondran's memetic method, which crosses two colourings between tabu runs.
        Head = "head",
        /// Crombez and others' conflict optimiser, which makes a vertex harder to uncolour each
        /// time that it is. It suits timetables, networks and geometric graphs.
        Reweighting = "reweighting",
    }
}

choice! {
    /// The order in which [`Method::Greedy`] takes the vertices.
    #[derive(Default)]
    pub enum Order "vertex order" {
        /// As they are numbered: first fit.
        #[default]
        Natural = "natural",
        /// Shuffled by the seed.
        Random = "random",
        /// By falling degree, after Welsh and Powell.
        LargestFirst = "largest-first",
        /// The reverse of removing a vertex of least degree again and again.
        SmallestLast = "smallest-last",
        /// Most coloured neighbours first, with ties broken by degree.
        IncidenceDegree = "incidence-degree",
        /// By falling degree, with ties broken by coloured neighbours (Al-Omari and Sabri).
        LargestIncidence = "largest-incidence",
        /// Most colours seen first, with ties broken by degree (Al-Omari and Sabri). This is
        /// the same as [`Method::Dsatur`].
        SaturationDegree = "saturation-degree",
    }
}

/// How to [`colour`](super::colour).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ColourOptions {
    pub(super) method: Method,
    pub(super) order: Order,
    pub(super) sequence: Option<Vec<usize>>,
    pub(super) colours: Option<u32>,
    pub(super) precolouring: Precolouring,
    pub(super) seed: u64,
    pub(super) iterations: Option<u64>,
    pub(super) certificate: bool,
    pub(super) starts: Vec<Start>,
}

impl ColourOptions {
    /// Chooses the method.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Chooses the order for [`Method::Greedy`].
    pub fn order(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    /// Gives [`Method::Greedy`] an order of your own. Vertices that have lists come first in any case.
    pub fn sequence(mut self, vertices: impl IntoIterator<Item = usize>) -> Self {
        self.sequence = Some(vertices.into_iter().collect());
        self
    }

    /// Asks only whether the colours from 1 to `colours` are enough, not for the fewest.
    pub fn colours(mut self, colours: u32) -> Self {
        self.colours = Some(colours);
        self
    }

    /// Holds vertices to given colours or lists.
    pub fn precolouring(mut self, precolouring: Precolouring) -> Self {
        self.precolouring = precolouring;
        self
    }

    /// Seeds the random order and the local searches. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Stops after this many moves of local search, or about this many nodes of exact search.
    /// The run then keeps to one thread, and repeats exactly for the same seed.
    ///
    /// A local search with neither this nor a time limit stops after a million moves.
    pub fn iterations(mut self, iterations: u64) -> Self {
        self.iterations = Some(iterations);
        self
    }

    /// Adds a [certificate](crate::certificate) to the answer, whose lower bound is then what the
    /// certificate proves. The exact searches keep a log, which costs some time and memory.
    pub fn certificate(mut self, certificate: bool) -> Self {
        self.certificate = certificate;
        self
    }

    /// Goes on from a colouring or a certificate, so that the answer is at least as good. Each call
    /// adds one: the search starts from the best colouring and the best lower bound among them.
    ///
    /// ```
    /// use chromadoku::colouring::{self, ColourOptions, Method};
    ///
    /// let path = chromadoku::Graph::from_edges(4, [(0, 2), (2, 3), (3, 1)])?;
    /// let options = ColourOptions::default().method(Method::Greedy).start(vec![1, 2, 2, 1]);
    /// assert_eq!(colouring::colour(&path, &options, &Default::default())?.colouring().unwrap().colours, 2);
    /// # Ok::<(), chromadoku::Error>(())
    /// ```
    pub fn start(mut self, start: impl Into<Start>) -> Self {
        self.starts.push(start.into());
        self
    }
}

/// Which colourings to [`count`](super::count()), or to list with [`colourings`](super::colourings).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CountOptions {
    pub(super) precolouring: Precolouring,
    pub(super) limit: Option<u64>,
}

impl CountOptions {
    /// Takes only the colourings that keep to these givens and lists.
    pub fn precolouring(mut self, precolouring: Precolouring) -> Self {
        self.precolouring = precolouring;
        self
    }

    /// Stops at this many colourings.
    pub fn limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }
}
