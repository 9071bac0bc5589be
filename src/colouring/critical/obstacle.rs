//! Shrinking a subgraph that has no colouring, by trying it without each vertex and edge.

use rustc_hash::FxHashSet;

use super::rotation::rotate;
use crate::budget::Meter;
use crate::colouring::ColourOptions;
use crate::colouring::kinds::chromatic::solve;
use crate::{Graph, Precolouring, Result};

/// A subgraph that cannot be coloured as `options` ask.
pub(super) struct Obstacle {
    pub graph: Graph,
    pub lists: Precolouring,
    /// Its vertices in the whole graph.
    pub vertices: Vec<usize>,
    options: ColourOptions,
}

/// A colouring, or else the vertices of a part that has none.
type Outcome = std::result::Result<Vec<u32>, Vec<usize>>;

impl Obstacle {
    pub(super) fn new(
        whole: &Graph,
        lists: &Precolouring,
        vertices: Vec<usize>,
        options: ColourOptions,
    ) -> Self {
        let (graph, lists) = induced(whole, lists, &vertices);
        Self { graph, lists, vertices, options }
    }

    fn try_colouring(&self, graph: &Graph, lists: Precolouring, meter: &Meter) -> Result<Outcome> {
        meter.check()?;
        let options = self.options.clone().precolouring(lists);
        let (answer, evidence) =
            solve(graph, &options, Default::default(), &meter.remaining().start())?;
        Ok(answer.colouring().map(|best| best.colouring).ok_or_else(|| evidence.subgraph()))
    }

    fn report(&self, meter: &Meter) {
        let (vertices, edges) = (self.vertices.len(), self.graph.edge_count());
        meter.report(None, || format!("down to {vertices} vertices and {edges} edges"));
    }

    /// Vertices of low degree go first, and several at a time while that works.
    pub(super) fn drop_vertices(&mut self, meter: &Meter) -> Result<()> {
        let (mut needed, mut batch) = (FxHashSet::default(), 1);
        loop {
            let all = 0..self.vertices.len();
            let mut gone =
                Vec::from_iter(all.clone().filter(|&v| !needed.contains(&self.vertices[v])));
            gone.sort_by_key(|&vertex| self.graph.degree(vertex));
            gone.truncate(batch);
            gone.sort_unstable();
            if gone.is_empty() {
                return Ok(());
            }
            let kept = Vec::from_iter(all.filter(|vertex| gone.binary_search(vertex).is_err()));
            let (rest, lists) = induced(&self.graph, &self.lists, &kept);
            match (self.try_colouring(&rest, lists, meter)?, &gone[..]) {
                (Err(core), _) => {
                    let core = Vec::from_iter(core.into_iter().map(|vertex| kept[vertex]));
                    (self.graph, self.lists) = induced(&self.graph, &self.lists, &core);
                    self.vertices = core.into_iter().map(|vertex| self.vertices[vertex]).collect();
                    batch = 2 * gone.len();
                    self.report(meter);
                }
                (Ok(mut colouring), &[hole]) => {
                    needed.insert(self.vertices[hole]);
                    colouring.insert(hole, 0);
                    let is_new = |_, other: usize| needed.insert(self.vertices[other]);
                    rotate(&self.graph, &self.lists, colouring, hole, is_new, meter)?;
                }
                (Ok(_), _) => batch = gone.len() / 2,
            }
        }
    }

    /// Every vertex is needed by now, and stays so.
    pub(super) fn drop_edges(&mut self, meter: &Meter) -> Result<()> {
        let mut needed = FxHashSet::default();
        for edge in Vec::from_iter(self.graph.edges_and_loops()) {
            if !needed.insert(edge) {
                continue;
            }
            let others = self.graph.edges_and_loops().filter(|&other| other != edge);
            let rest = Graph::from_edges(self.vertices.len(), others)?;
            let Ok(colouring) = self.try_colouring(&rest, self.lists.clone(), meter)? else {
                self.graph = rest;
                self.report(meter);
                continue;
            };
            for hole in [edge.0, edge.1] {
                let is_new = |u: usize, v: usize| needed.insert((u.min(v), u.max(v)));
                rotate(&self.graph, &self.lists, colouring.clone(), hole, is_new, meter)?;
            }
        }
        Ok(())
    }
}

/// The subgraph on some `vertices`, which rise, with its loops and lists.
fn induced(graph: &Graph, lists: &Precolouring, vertices: &[usize]) -> (Graph, Precolouring) {
    let mut kept = Precolouring::default();
    for (at, &vertex) in vertices.iter().enumerate() {
        if let Some(list) = lists.allowed(vertex) {
            kept.allow(at, list.iter().copied());
        }
    }
    let loops = graph.loops().iter().flat_map(|vertex| vertices.binary_search(vertex));
    let part = graph.adjacency().induced(vertices);
    let part = Graph::from_edges(vertices.len(), part.edges().chain(loops.map(|at| (at, at))));
    (part.expect("a subgraph is within the limits"), kept)
}
