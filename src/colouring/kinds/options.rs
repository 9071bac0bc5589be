//! Which colouring problem to solve.

use super::Kind;
use crate::colouring::{ColourOptions, Method};
use crate::graph::{Lines, Pattern};
use crate::{Error, Precolouring, Result};

/// What to [`optimise`](super::optimise()) or [verify](super::verify_kind).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct KindOptions {
    #[doc(hidden)]
    pub kind: Kind,
    pub(crate) capacity: Option<f64>,
    pub(crate) multigraph: bool,
    pub(crate) edges: bool,
    pub(super) search: ColourOptions,
}

impl KindOptions {
    /// The problem.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// The most that a class may weigh. Without weights, each vertex weighs 1.
    pub fn capacity(mut self, capacity: f64) -> Self {
        self.capacity = Some(capacity);
        self
    }

    /// Whether parallel edges count as many, in clashes and among the edges to colour.
    pub fn multigraph(mut self, multigraph: bool) -> Self {
        self.multigraph = multigraph;
        self
    }

    /// Colours the edges, which are the vertices of [`Graph::parallel_edge_names`](crate::Graph::parallel_edge_names).
    /// Parallel ones always count.
    pub fn edges(mut self, edges: bool) -> Self {
        self.edges = edges;
        self
    }

    /// The method, the lists and all else that [`colour`](crate::colouring::colour) takes.
    ///
    /// Its `colours` are the most that may be used, and exactly the number of classes if they are to be
    /// equitable. Unless a kind is plain colouring of another graph, its methods are `Auto`, `Greedy`,
    /// `LocalSearch` and `Backtracking`.
    pub fn search(mut self, search: ColourOptions) -> Self {
        self.search = search;
        self
    }

    /// Whether it asks for no more than [`colour`](crate::colouring::colour) gives.
    pub(crate) fn is_plain(&self) -> bool {
        self.kind == Kind::Chromatic && self.capacity.is_none() && !self.edges
    }

    /// Whether the vertices' weights make a difference.
    #[doc(hidden)]
    pub fn weighs_vertices(&self) -> bool {
        self.capacity.is_some() || matches!(self.kind, Kind::Weighted | Kind::Multi)
    }

    /// Whether the edges' weights make a difference.
    #[doc(hidden)]
    pub fn weighs_edges(&self) -> bool {
        self.kind == Kind::Clashes
    }

    pub(super) fn lists(&self) -> &Precolouring {
        &self.search.precolouring
    }

    pub(super) fn colours(&self) -> Option<u32> {
        self.search.colours
    }

    /// Whether it is plain colouring of another graph.
    pub(crate) fn is_derived(&self) -> bool {
        self.edges || self.kind.groups_lines() || matches!(self.kind, Kind::Multi | Kind::Total)
    }

    /// What is grouped, and what a group may not share.
    pub(super) fn lines_of<'a>(&self, pattern: &'a Pattern) -> Result<[&'a Lines; 2]> {
        match self.kind {
            Kind::Columns => Ok([&pattern.columns, &pattern.rows]),
            Kind::Rows => Ok([&pattern.rows, &pattern.columns]),
            kind => Err(Error::input(format!("the kind {kind} is for a graph, not for a matrix"))),
        }
    }

    /// Refuses a problem that has no meaning.
    pub(super) fn check_problem(&self) -> Result<()> {
        let (kind, is_capped) = (self.kind, self.capacity.is_some());
        if let Some(capacity) = self.capacity.filter(|most| !(most.is_finite() && *most >= 0.0)) {
            return Err(Error::input(format!("a capacity is a number from 0 up, not {capacity}")));
        } else if self.edges && is_capped {
            return Err(Error::input("a capacity has no meaning for a colouring of the edges"));
        } else if self.edges && kind != Kind::Chromatic {
            return Err(Error::input(format!(
                "the kind {kind} is not for the edges; try it on the line graph"
            )));
        }
        self.refuse([
            (is_capped && !kind.takes_capacity(), "a capacity"),
            (!self.lists().is_empty() && !kind.takes_lists(), "a precolouring"),
        ])
    }

    /// Refuses a search that has no meaning.
    ///
    /// # Errors
    /// Some option has none for the kind, or the kind lacks one that it needs.
    pub fn check(&self) -> Result<()> {
        self.check_problem()?;
        let (kind, ColourOptions { method, order, colours, starts, .. }) =
            (self.kind, &self.search);
        let is_own = !self.is_derived() && !self.is_plain();
        let usual = [Method::Auto, Method::Greedy, Method::LocalSearch, Method::Backtracking];
        if kind == Kind::Clashes && colours.is_none() {
            return Err(Error::input("the kind clashes needs a number of colours"));
        } else if is_own && !usual.contains(method) {
            let names = usual.map(Method::name).join(", ");
            return Err(Error::input(format!(
                "{} has no method {method}; choose from {names}",
                self.name()
            )));
        }
        self.refuse([
            (
                colours.is_some() && (kind.maximises() || kind == Kind::Fractional),
                "a number of colours",
            ),
            (is_own && *order != Default::default(), "an order"),
            (!starts.is_empty() && kind.gives_sets(), "a start"),
        ])
    }

    pub(super) fn name(&self) -> String {
        match self.kind {
            Kind::Chromatic if self.capacity.is_some() => "colouring within a capacity".into(),
            kind => format!("the kind {kind}"),
        }
    }

    fn refuse(&self, cases: impl IntoIterator<Item = (bool, &'static str)>) -> Result<()> {
        match cases.into_iter().find(|case| case.0) {
            Some((_, what)) => {
                Err(Error::input(format!("{what} has no meaning for {}", self.name())))
            }
            None => Ok(()),
        }
    }
}
