//! Graphs made from two graphs, and Mycielski's construction.

use rustc_hash::FxHashSet;

use super::Graph;
use super::operations::make_room;
use crate::budget::Meter;
use crate::choice::choice;
use crate::{Budget, Result, limits};

choice! {
    /// When a product of two graphs joins the pairs (a, x) and (b, y).
    pub enum Product "product" {
        /// One side stays, and the other moves along an edge.
        Cartesian = "cartesian",
        /// Both sides move along an edge.
        Tensor = "tensor",
        /// Either of those.
        Strong = "strong",
        /// The first side moves along an edge, or it stays and the second does.
        Lexicographic = "lexicographic",
    }
}

impl Graph {
    /// The product with another graph. Its vertices are the pairs, labelled like `(a,x)`, with the
    /// second side turning fastest.
    ///
    /// ```
    /// use chromadoku::graph::{Product, named};
    ///
    /// let grid = named("path:3", 0)?.product(&named("path:4", 0)?, Product::Cartesian, &Default::default())?;
    /// assert!(grid.edges().eq(named("grid:3x4", 0)?.edges()));
    /// # Ok::<(), chromadoku::Error>(())
    /// ```
    ///
    /// # Errors
    /// The result would pass the [`limits`], or the budget runs out.
    pub fn product(&self, other: &Graph, product: Product, budget: &Budget) -> Result<Graph> {
        let (meter, n, m) = (budget.start(), self.vertex_count(), other.vertex_count());
        let vertices = limits::check(n as u128 * m as u128, limits::VERTICES, "vertices")?;
        let [ours, theirs] = [self, other].map(|graph| graph.as_petgraph().edge_count() as u128);
        // The moves of the second side while the first moves.
        let beside = match product {
            Product::Cartesian => m as u128,
            Product::Tensor => 2 * theirs,
            Product::Strong => m as u128 + 2 * theirs,
            Product::Lexicographic => m as u128 * m as u128,
        };
        let staying = if product == Product::Tensor { 0 } else { n };
        make_room(ours * beside + staying as u128 * theirs, "the product", &meter)?;
        let moves = move |x: usize| {
            let all = if product == Product::Lexicographic { 0..m } else { 0..0 };
            let along = other.neighbours(x).chain(other.has_edge(x, x).then_some(x));
            let along = along.filter(move |_| matches!(product, Product::Tensor | Product::Strong));
            all.chain(along)
                .chain(matches!(product, Product::Cartesian | Product::Strong).then_some(x))
        };
        let moving = self.edges_and_loops().flat_map(|(a, b)| {
            (0..m).flat_map(move |x| moves(x).map(move |y| (a * m + x, b * m + y)))
        });
        let within = |a| other.edges_and_loops().map(move |(x, y)| (a * m + x, a * m + y));
        let graph = Graph::from_edges_within(
            vertices,
            moving.chain((0..staying).flat_map(within)),
            &meter,
        )?;
        // Quoting a side that holds a mark of the pair keeps the labels distinct.
        let side = |graph: &Graph, vertex| match graph.label(vertex) {
            label if label.contains([',', '"']) && !is_pair(&label) => format!("{label:?}"),
            label => label.into_owned(),
        };
        graph.with_labels(
            (0..vertices).map(|v| format!("({},{})", side(self, v / m), side(other, v % m))),
        )
    }

    /// Both graphs side by side, this one first. A label that is taken gains a prime, unless both
    /// graphs only number their vertices.
    ///
    /// # Errors
    /// The result would pass the [`limits`], or the budget runs out.
    pub fn union(&self, other: &Graph, budget: &Budget) -> Result<Graph> {
        self.beside(other, 0, &budget.start())
    }

    /// The [`union`](Self::union), with every edge from one graph to the other.
    ///
    /// # Errors
    /// The result would pass the [`limits`], or the budget runs out.
    pub fn join(&self, other: &Graph, budget: &Budget) -> Result<Graph> {
        self.beside(other, self.vertex_count(), &budget.start())
    }

    /// The union, in which the first `joined` vertices meet all those of the `other`.
    fn beside(&self, other: &Graph, joined: usize, meter: &Meter) -> Result<Graph> {
        let (n, m) = (self.vertex_count(), other.vertex_count());
        let count = (self.edge_count() + other.edge_count()) as u128 + joined as u128 * m as u128;
        make_room(count, "the result", meter)?;
        let across = (0..joined).flat_map(|u| (n..n + m).map(move |v| (u, v)));
        let moved = other.edges_and_loops().map(|(u, v)| (n + u, n + v));
        let graph = Graph::from_edges_within(
            n + m,
            self.edges_and_loops().chain(moved).chain(across),
            meter,
        )?;
        let wanted = (0..m).map(|vertex| other.label(vertex).into_owned());
        Ok(self.lend_labels(graph, other.first_number().is_some(), wanted))
    }

    /// Mycielski's construction, which needs one more colour and has no larger clique but an edge.
    /// Each vertex gets a shadow with the same neighbours, and a last vertex meets every shadow.
    ///
    /// # Errors
    /// The result would pass the [`limits`], or the budget runs out.
    pub fn mycielskian(&self, budget: &Budget) -> Result<Graph> {
        let (meter, n) = (budget.start(), self.vertex_count());
        make_room(3 * self.edge_count() as u128 + n as u128, "the Mycielskian", &meter)?;
        let edges = self.edges_and_loops().flat_map(|(u, v)| [(u, v), (u, n + v), (n + u, v)]);
        let edges = edges.chain((n..2 * n).map(|shadow| (shadow, 2 * n)));
        let wanted = (0..n).map(|vertex| self.label(vertex).into_owned()).chain(["apex".into()]);
        Ok(self.lend_labels(Graph::from_edges_within(2 * n + 1, edges, &meter)?, true, wanted))
    }

    /// Labels a `larger` graph that starts with this one. Numbers go on, if they `may`.
    fn lend_labels(&self, larger: Graph, may: bool, wanted: impl Iterator<Item = String>) -> Graph {
        match self.first_number().filter(|_| may) {
            Some(0) => larger,
            Some(_) => larger.numbered_from_one(),
            None => {
                let own = (0..self.vertex_count()).map(|vertex| self.label(vertex).into_owned());
                let mut taken = FxHashSet::default();
                let distinct = own.chain(wanted).map(|mut label| {
                    while !taken.insert(label.clone()) {
                        label.push('\'');
                    }
                    label
                });
                larger.with_distinct_labels(distinct.collect())
            }
        }
    }
}

/// Whether a label is one bracket with no quote, as the labels of a product are.
fn is_pair(label: &str) -> bool {
    let depths = label.bytes().scan(0, |depth: &mut i64, byte| {
        *depth += i64::from(byte == b'(') - i64::from(byte == b')');
        Some(*depth)
    });
    !label.contains('"')
        && label.starts_with('(')
        && depths.take_while(|&depth| depth > 0).count() + 1 == label.len()
}
