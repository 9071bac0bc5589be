//! The problem that the portfolio runs for a kind.

use num_rational::BigRational;

use crate::budget::Meter;
use crate::colouring::answer::whole;
use crate::colouring::instance::Instance;
use crate::colouring::kinds::descriptor::{Descriptor, Objective, Request, Takes};
use crate::colouring::kinds::weights::Weights;
use crate::colouring::numbering::without_gaps;
use crate::colouring::portfolio::Minimisation;
use crate::colouring::{ColourOptions, Kind, Witness};
use crate::graph::Adjacency;
use crate::{Graph, Precolouring, Result};

/// What to make least, in whole units of the weights.
pub(crate) type Cost = fn(&Problem, &[u32]) -> u64;

pub(crate) struct Problem<'a> {
    pub graph: &'a Graph,
    pub options: &'a ColourOptions,
    pub request: Request<'a>,
    pub weights: Weights,
    pub cost: Cost,
}

impl Minimisation for Problem<'_> {
    type Solution = Vec<u32>;
    type Evidence = Witness;

    const UNIT: &'static str = "in the objective";

    fn objective(&self, colouring: &Vec<u32>) -> u64 {
        (self.cost)(self, colouring)
    }

    fn tidied(&self, colouring: Vec<u32>) -> Vec<u32> {
        if self.lists().is_empty() { without_gaps(colouring) } else { colouring }
    }

    fn verify(&self, colouring: &Vec<u32>) -> bool {
        self.request.verify_in_any_time(&colouring.clone().into()).is_ok_and(|check| check.valid)
    }
}

impl<'a> Problem<'a> {
    pub fn highest(&self, colouring: &[u32]) -> u64 {
        colouring.iter().copied().max().unwrap_or(0).into()
    }

    /// The cost where more colours are better.
    pub fn shortfall(&self, colouring: &[u32]) -> u64 {
        colouring.len() as u64 - self.highest(colouring)
    }

    pub fn counts_colours(&self) -> bool {
        self.request.descriptor.objective != Objective::LeastCost
    }

    /// The kind's value for a cost.
    pub fn value(&self, cost: u64) -> BigRational {
        let Descriptor { objective, takes, .. } = self.request.descriptor;
        match objective {
            Objective::MostColours => whole(self.graph.vertex_count() as u64 - cost),
            _ if takes.contains(&Takes::EdgeWeights) => self.weights.edges.fraction(cost),
            _ if takes.contains(&Takes::VertexWeights) => self.weights.vertices.fraction(cost),
            _ => whole(cost),
        }
    }

    pub fn adjacency(&self) -> &'a Adjacency {
        self.graph.adjacency()
    }

    pub fn lists(&self) -> &'a Precolouring {
        &self.options.precolouring
    }

    /// Whether there are neither lists nor a capacity.
    pub fn is_free(&self) -> bool {
        self.lists().is_empty() && self.options.capacity.is_none()
    }

    /// If there is any colouring, then a best one keeps to so many colours.
    pub fn enough(&self) -> u32 {
        let named = self.lists().lists().filter_map(|(_, list)| list.last().copied()).max();
        let (n, is_equitable) =
            (self.graph.vertex_count() as u32, self.options.kind == Kind::Equitable);
        let ample = named.unwrap_or(0).saturating_add(n);
        self.options.colours.map_or(ample, |most| if is_equitable { most } else { most.min(ample) })
    }

    /// The question for so many `colours`, with only so many `spare` ones that no list names.
    pub fn instance(&self, colours: u32, spare: usize, meter: &Meter) -> Result<Instance> {
        let list = |vertex| self.lists().allowed(vertex);
        let instance = Instance::new(self.adjacency().clone(), list, colours, spare, meter)?;
        let table = 20 * instance.vertices() as u64 * instance.colours() as u64;
        meter.reserve(table + self.arc_bytes(), "the table of colours")?;
        Ok(instance)
    }

    /// The unnamed colours that a proper colouring can need, if each takes the first that it may.
    pub fn spare(&self) -> usize {
        let n = self.graph.vertex_count();
        let degree = (0..n).map(|vertex| self.graph.degree(vertex)).max().unwrap_or(0);
        if self.options.capacity.is_some() { n } else { degree + 1 }
    }

    pub fn arc_bytes(&self) -> u64 {
        48 * (self.graph.vertex_count() + self.graph.edge_count()) as u64
    }

    /// For each vertex, its neighbours with the weights of their edges.
    pub fn arcs(&self) -> Vec<Vec<(u32, u64)>> {
        let mut arcs = vec![Vec::new(); self.graph.vertex_count()];
        for (at, (u, v)) in self.graph.edges().enumerate() {
            let weight = self.weights.edges.each.get(at).copied().unwrap_or(1);
            arcs[u].push((v as u32, weight));
            arcs[v].push((u as u32, weight));
        }
        arcs
    }
}
