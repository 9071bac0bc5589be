//! Weights as whole numbers of some unit, so that sums and bounds are exact.

use super::KindOptions;
use crate::algebra::Fraction;
use crate::{Error, Graph, Result};

/// The weights together stay below this, so that an `f64` holds any sum of them.
const MOST_UNITS: f64 = (1u64 << 51) as f64;

pub(super) struct Units {
    pub each: Vec<u64>,
    /// So many make 1. It is a power of ten.
    per_one: f64,
}

impl Units {
    /// The coarsest unit that measures all the weights, or else the finest that fits.
    fn new(weights: &[f64], name: impl Fn(usize) -> String) -> Result<Self> {
        if let Some(at) = weights.iter().position(|&weight| weight < 0.0) {
            return Err(Error::input(format!(
                "{} has the negative weight {}",
                name(at),
                weights[at]
            )));
        }
        let (total, mut places) = (weights.iter().sum::<f64>(), 0);
        if total >= MOST_UNITS {
            return Err(Error::input(format!("the weights sum to {total:e}, which is past 2^51")));
        }
        let is_whole = |units: f64| (units - units.round()).abs() <= 1e-14 * units;
        while places < 300 && total * 10f64.powi(places + 1) < MOST_UNITS {
            let per_one = 10f64.powi(places);
            if weights.iter().all(|weight| is_whole(weight * per_one)) {
                break;
            }
            places += 1;
        }
        let per_one = 10f64.powi(places);
        Ok(Self {
            each: weights.iter().map(|weight| (weight * per_one).round() as u64).collect(),
            per_one,
        })
    }

    fn ones(count: usize) -> Self {
        Self { each: vec![1; count], per_one: 1.0 }
    }

    pub fn fraction(&self, units: u64) -> Fraction {
        Fraction::ratio(
            units,
            num_bigint::BigInt::from(10).pow(self.per_one.log10().round() as u32),
        )
    }
}

/// The weights that a problem heeds. Any others are 1.
pub(super) struct Weights {
    pub vertices: Units,
    /// For the edges and then the loops. It is empty unless they are weighed.
    pub edges: Units,
    pub capacity: u64,
}

impl Weights {
    pub fn new(graph: &Graph, options: &KindOptions) -> Result<Self> {
        let vertices = match graph.vertex_weights().filter(|_| options.weighs_vertices()) {
            Some(weights) => Units::new(weights, |v| format!("vertex {}", graph.label(v)))?,
            None => Units::ones(graph.vertex_count()),
        };
        let name = |at| {
            let (u, v) = graph.edges_and_loops().nth(at).unwrap_or_default();
            format!("the edge {}-{}", graph.label(u), graph.label(v))
        };
        let edges = match (graph.edge_weights(), graph.multiplicities()) {
            _ if !options.weighs_edges() => Units::ones(0),
            (Some(weights), _) => Units::new(weights, name)?,
            (None, Some(counts)) if options.multigraph => {
                Units { each: counts.iter().map(|&count| count.into()).collect(), per_one: 1.0 }
            }
            _ => Units::ones(graph.edge_count() + graph.loops().len()),
        };
        // 0.3 times 10 may fall just short of 3.
        let units = |capacity: f64| (capacity * vertices.per_one * (1.0 + 1e-15)) as u64;
        Ok(Self { capacity: options.capacity.map_or(u64::MAX, units), vertices, edges })
    }

    /// The colours that each vertex of a multicolouring needs.
    pub fn demands(&self, graph: &Graph) -> Result<&[u64]> {
        let weights = graph.vertex_weights().unwrap_or_default();
        match weights.iter().position(|weight| weight.fract() != 0.0) {
            Some(v) => Err(Error::input(format!(
                "vertex {} needs a whole number of colours, not {}",
                graph.label(v),
                weights[v]
            ))),
            None => Ok(&self.vertices.each),
        }
    }
}
