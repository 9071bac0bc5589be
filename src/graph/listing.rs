//! Edges as a file lists them: in either direction, perhaps repeated, perhaps with weights.

use super::Graph;
use crate::{Error, Result, limits};

/// What it means that an edge is also listed the other way round.
#[derive(Clone, Copy, PartialEq)]
pub enum Reverse {
    /// It is the same edge, as in a matrix or a directed graph.
    Same,
    /// It is a parallel edge.
    Parallel,
    /// It is the same edge if every edge is listed both ways.
    SameIfAll,
}

#[derive(Default)]
#[doc(hidden)]
pub struct Listing {
    /// The tail in the upper half, and the head in the lower.
    arcs: Vec<u64>,
    /// As far as the last arc that does not weigh 1.
    weights: Vec<f64>,
    /// Whether the weights matter, so that none may be negative or missing among others.
    pub is_strict: bool,
    is_weighed: Option<bool>,
}

/// Sorts a loop after every edge.
const LOOP: u64 = 1 << 63;

#[doc(hidden)]
impl Listing {
    #[inline]
    pub fn push(&mut self, u: u32, v: u32, weight: Option<f64>) -> Result<()> {
        if self.is_strict {
            self.vet(weight.filter(|weight| weight.is_finite()))?;
        }
        if let Some(weight) = weight.filter(|&weight| weight.is_finite() && weight != 1.0) {
            self.weights.resize(self.arcs.len(), 1.0);
            self.weights.push(weight);
        }
        self.arcs.push(u64::from(u) << 32 | u64::from(v));
        // Each edge may come both ways.
        limits::check(self.arcs.len() as u128 / 2, limits::EDGES, "edges").map(drop)
    }

    #[cold]
    fn vet(&mut self, weight: Option<f64>) -> Result<()> {
        let fault = match (weight, *self.is_weighed.get_or_insert(weight.is_some())) {
            (Some(weight), _) if weight < 0.0 => {
                format!("an edge has the negative weight {weight}")
            }
            (Some(_), false) => "this edge has a weight, but those before it have none".into(),
            (None, true) => "this edge has no weight, but those before it have one".into(),
            _ => return Ok(()),
        };
        Err(Error::input(fault))
    }

    pub fn len(&self) -> usize {
        self.arcs.len()
    }

    pub fn arcs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.arcs.iter().map(|&arc| ((arc >> 32) as u32, arc as u32))
    }

    pub fn renumber(&mut self, vertex: impl Fn(u32) -> u32) {
        for arc in &mut self.arcs {
            *arc = u64::from(vertex((*arc >> 32) as u32)) << 32 | u64::from(vertex(*arc as u32));
        }
    }

    /// The graph, and an arc that lacks its reverse if there is one. Every end is below `vertices`.
    pub fn into_graph(
        self,
        vertices: usize,
        reverse: Reverse,
    ) -> Result<(Graph, Option<(usize, usize)>)> {
        let (keys, weights) = self.sorted();
        let runs = || keys.chunk_by(|a, b| a >> 1 == b >> 1);
        let mut graph = Graph::from_edges(vertices, runs().map(|run| ends(run[0])))?;
        let forward = |run: &[u64]| run.partition_point(|key| key & 1 == 0);
        let edges = || runs().take_while(|run| run[0] < LOOP);
        let one_way = edges().find(|run| run[0] == run[run.len() - 1]).map(|run| ends(run[0]));
        let merges = match reverse {
            Reverse::SameIfAll => edges().all(|run| 2 * forward(run) == run.len()),
            other => other == Reverse::Same,
        };
        // The arcs of a run that count: all of them, or those of its busier direction.
        let counted = |run: &[u64]| match forward(run) {
            _ if !merges => 0..run.len(),
            split if 2 * split >= run.len() => 0..split,
            split => split..run.len(),
        };
        if graph.as_petgraph().edge_count() < keys.len() && runs().any(|run| counted(run).len() > 1)
        {
            graph = graph.with_multiplicities(runs().map(|run| counted(run).len() as u32))?;
        }
        if !weights.is_empty() {
            let mut rest = &weights[..];
            graph = graph.with_edge_weights(runs().map(|run| {
                let own = rest.split_off(..run.len()).unwrap_or_default();
                own[counted(run)].iter().sum::<f64>().clamp(f64::MIN, f64::MAX)
            }))?;
        }
        Ok((graph, one_way))
    }

    /// Each arc as its lower end, its higher end and a last bit that is set if it points down.
    fn sorted(self) -> (Vec<u64>, Vec<f64>) {
        let Self { arcs: mut keys, mut weights, .. } = self;
        for key in &mut keys {
            let (u, v) = (*key >> 32, *key & u64::from(u32::MAX));
            *key =
                u.min(v) << 32 | u.max(v) << 1 | u64::from(u > v) | if u == v { LOOP } else { 0 };
        }
        if weights.is_empty() {
            keys.sort_unstable();
            return (keys, weights);
        }
        weights.resize(keys.len(), 1.0);
        let mut weighed: Vec<_> = keys.into_iter().zip(weights).collect();
        weighed.sort_unstable_by_key(|&(key, _)| key);
        weighed.into_iter().unzip()
    }
}

/// The tail and the head of a sorted arc.
fn ends(key: u64) -> (usize, usize) {
    let (low, high) = (((key & !LOOP) >> 32) as usize, (key as u32 >> 1) as usize);
    if key & 1 == 0 { (low, high) } else { (high, low) }
}
