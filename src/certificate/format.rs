//! The top level of a certificate.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::argument::Argument;
use crate::Graph;
use crate::algebra::Fraction;

const VERSION: u32 = 1;

/// A colouring, and an argument that fewer colours will not do. It serialises as
/// `docs/certificates.md` specifies. It only makes claims: [`check`](super::check) tests them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an object with a version, a colouring, a lower_bound and an argument")]
pub struct Certificate {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) of: Option<Coloured>,
    // Each of these two may be null, but not left out.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) colouring: Option<Colours>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) lower_bound: Option<u32>,
    pub(super) argument: Argument<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) second: Option<Colours>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unique: Option<Argument<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) classes: Option<Vec<Share>>,
}

/// A class of a fractional colouring.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Share {
    pub vertices: Vec<String>,
    pub weight: Fraction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Coloured {
    Vertices,
    Edges,
    ParallelEdges,
    Total,
    Copies,
    Columns,
    Rows,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => {
            Err(D::Error::custom(format!("version {other} is unknown; {VERSION} is the latest")))
        }
    }
}

impl Certificate {
    /// About the vertices of `graph`, or about its `edges`, which are then numbered in order.
    pub(crate) fn new(
        graph: &Graph,
        edges: bool,
        colouring: Option<&[u32]>,
        lower_bound: Option<u32>,
        argument: Argument,
    ) -> Self {
        let labels = if edges { graph.edge_labels().collect() } else { vertex_labels(graph) };
        let argument = match argument.names_ends() {
            true => argument.renamed(|vertex| graph.label(vertex).into_owned()),
            false => argument.renamed(|vertex| labels[vertex].clone()),
        };
        let colouring = colouring.map(|colouring| Colours::new(labels, colouring));
        let of = edges.then_some(Coloured::Edges);
        Self {
            version: VERSION,
            of,
            colouring,
            lower_bound,
            argument,
            second: None,
            unique: None,
            classes: None,
        }
    }

    /// Weighted `classes`, and `weights` on the vertices under which no independent set passes `heaviest`.
    pub(crate) fn fractional(
        graph: &Graph,
        classes: &[(Vec<usize>, Fraction)],
        weights: &[BigInt],
        heaviest: &BigInt,
    ) -> Self {
        let priced = (0..).zip(weights).filter(|(_, weight)| weight.is_positive());
        let (vertices, prices) =
            priced.map(|(vertex, weight)| (vertex, Fraction::from(weight.clone()))).unzip();
        let bound = weights.iter().sum::<BigInt>().div_ceil(heaviest).to_u32();
        let argument =
            Argument::Prices { vertices, weights: prices, heaviest: heaviest.clone().into() };
        let share = |(set, weight): &(Vec<usize>, Fraction)| Share {
            vertices: set.iter().map(|&v| graph.label(v).into()).collect(),
            weight: weight.clone(),
        };
        Self {
            classes: Some(classes.iter().map(share).collect()),
            ..Self::new(graph, false, None, bound, argument)
        }
    }

    /// The same with another colouring of the vertices, or none.
    pub(crate) fn with_colouring(self, graph: &Graph, colouring: Option<&[u32]>) -> Self {
        Self {
            colouring: colouring.map(|colouring| Colours::new(vertex_labels(graph), colouring)),
            ..self
        }
    }

    /// Adds another colouring of the vertices.
    pub(crate) fn with_second(self, graph: &Graph, second: &[u32]) -> Self {
        Self { second: Some(Colours::new(vertex_labels(graph), second)), ..self }
    }

    /// Adds the argument that there is no other colouring of the vertices.
    pub(crate) fn with_unique(self, graph: &Graph, argument: Argument) -> Self {
        Self { unique: Some(argument.renamed(|vertex| graph.label(vertex).into_owned())), ..self }
    }

    /// Whether it is about colouring the edges, not the vertices.
    pub fn is_of_edges(&self) -> bool {
        self.of == Some(Coloured::Edges)
    }

    /// The name of the [`Kind`](crate::colouring::Kind) whose value it bounds.
    pub fn kind(&self) -> &'static str {
        match self.of {
            Some(Coloured::Total) => "total",
            Some(Coloured::Copies) => "multi",
            Some(Coloured::Columns) => "columns",
            Some(Coloured::Rows) => "rows",
            _ if self.classes.is_some() => "fractional",
            _ => "chromatic",
        }
    }

    /// Whether it is about colouring the edges of a multigraph, each parallel one apart.
    pub fn is_of_parallel_edges(&self) -> bool {
        self.of == Some(Coloured::ParallelEdges)
    }

    /// The name of the rule behind its lower bound, such as `clique` or `refutation`.
    pub fn rule(&self) -> &'static str {
        self.argument.rule()
    }
}

fn vertex_labels(graph: &Graph) -> Vec<String> {
    (0..graph.vertex_count()).map(|vertex| graph.label(vertex).into_owned()).collect()
}

/// A colour for each label. It is an object in JSON, and keeps its order and any repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Colours(pub Vec<(String, u32)>);

impl Colours {
    fn new(labels: Vec<String>, colouring: &[u32]) -> Self {
        Self(labels.into_iter().zip(colouring.iter().copied()).collect())
    }
}

impl Serialize for Colours {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(label, colour)| (label, colour)))
    }
}

impl<'de> Deserialize<'de> for Colours {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Colours {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour for each label")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
