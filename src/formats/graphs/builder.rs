//! Builds a graph from vertices that a file calls by name.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::names::{exact_number, look_alikes, stray};
use super::reading::{Reading, Remarks};
use super::spec::Weighs;
use crate::formats::table::number;
use crate::formats::{excerpt, utf8};
use crate::graph::{Listing, Reverse};
use crate::{Error, Graph, Result, WarningKind, limits};

/// A name that is a small number stands for itself, so most large files need no hashing.
/// Any other is `NAMED` plus its place among the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

const NAMED: u32 = 1 << 31;

impl Id {
    pub fn of_number(number: u64) -> Option<Self> {
        u32::try_from(number).ok().filter(|&number| number < NAMED).map(Self)
    }

    pub fn number(self) -> Option<u64> {
        (self.0 < NAMED).then_some(self.0.into())
    }
}

/// How the vertices are put in order.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// The declared ones, and then the rest as the edges bring them up.
    Declared,
    /// By number if all are numbers, for formats that declare none.
    Numeric,
}

#[derive(Default)]
pub struct Builder {
    /// A short name lies in the table itself, which saves a cache miss at each mention.
    names: FxHashMap<SmallVec<[u8; 16]>, u32>,
    declared: Vec<Id>,
    /// The vertices that were declared as nodes.
    nodes: FxHashSet<Id>,
    edges: Listing,
    weights: FxHashMap<Id, f64>,
    weighs: Weighs,
    positions: FxHashMap<Id, [Option<f64>; 2]>,
    /// What to call a vertex, where that is not its name in the file.
    pub labels: FxHashMap<Id, String>,
    pub directed: bool,
    pub remarks: Remarks,
}

impl Builder {
    pub fn heed(&mut self, weighs: Weighs) {
        (self.weighs, self.edges.is_strict) = (weighs, weighs.edges);
    }

    /// Makes no vertex until the id is declared or used in an edge.
    pub fn id(&mut self, name: &str) -> Result<Id> {
        if let Some(id) = exact_number(name).and_then(Id::of_number) {
            return Ok(id);
        } else if let Some(&place) = self.names.get(name.as_bytes()) {
            return Ok(Id(NAMED + place));
        }
        let place = limits::check(self.names.len() as u128 + 1, limits::VERTICES, "vertices")? - 1;
        self.names.insert(name.as_bytes().into(), place as u32);
        Ok(Id(NAMED + place as u32))
    }

    pub fn declare(&mut self, id: Id) {
        self.declared.push(id);
    }

    pub fn vertex(&mut self, name: &str) -> Result<Id> {
        self.id(name).inspect(|&id| self.declare(id))
    }

    /// Declares a vertex in a format that allows that only once.
    pub fn node(&mut self, name: &str) -> Result<Id> {
        let id = self.vertex(name)?;
        let twice = || Error::input(format!("two nodes are both called {}", excerpt(name)));
        self.nodes.insert(id).then_some(id).ok_or_else(twice)
    }

    pub fn is_node(&self, id: Id) -> bool {
        self.nodes.contains(&id)
    }

    pub fn weigh(&mut self, id: Id, weight: f64) -> Result<()> {
        if weight.is_finite() {
            self.weights.insert(id, self.weighs.vet_vertex(weight)?);
        }
        Ok(())
    }

    /// Keeps an attribute of a vertex, if it is its weight, its position or the `label` that was asked for.
    pub fn describe(&mut self, id: Id, key: &str, value: &str, label: Option<&str>) -> Result<()> {
        if label == Some(key) {
            self.labels.insert(id, value.to_owned());
        }
        self.locate(id, key, value);
        weight(key, value).map_or(Ok(()), |weight| self.weigh(id, weight))
    }

    /// Keeps an attribute that is `x`, `y`, or both as `pos`.
    pub fn locate(&mut self, id: Id, key: &str, value: &str) {
        let axes = match key {
            "x" | "X" => 0..1,
            "y" | "Y" => 1..2,
            "pos" => 0..2,
            _ => return,
        };
        let parts =
            value.split([',', ' ', '!', '(', ')', '[', ']']).filter(|part| !part.is_empty());
        for (axis, part) in axes.zip(parts) {
            self.positions.entry(id).or_default()[axis] =
                number(part).filter(|value| value.is_finite());
        }
    }

    pub fn join(&mut self, u: Id, v: Id, weight: Option<f64>) -> Result<()> {
        self.edges.push(u.0, v.0, weight)
    }

    pub fn edge(&mut self, u: &str, v: &str, weight: Option<f64>) -> Result<()> {
        let (u, v) = (self.id(u)?, self.id(v)?);
        self.join(u, v, weight)
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Both ends of each edge.
    pub fn ends(&self) -> impl Iterator<Item = Id> + Clone {
        self.edges.arcs().flat_map(|(u, v)| [Id(u), Id(v)])
    }

    /// Warns if an edge ends at a vertex that is no [`node`](Self::node).
    pub fn expect_nodes(&mut self) {
        if !self.ends().all(|id| self.is_node(id)) {
            let message = "some edges end at vertices with no node; they are added";
            self.remarks.warn(WarningKind::Mismatch, message);
        }
    }

    /// Refuses a `label` that no vertex has.
    pub fn expect_labels(&self, label: Option<&str>) -> Result<()> {
        match label.filter(|_| self.labels.is_empty() && !self.declared.is_empty()) {
            Some(label) => Err(Error::input(format!("no vertex has the attribute {label:?}"))),
            None => Ok(()),
        }
    }

    /// In a directed graph, an arc and its `reverse` are always one edge.
    pub fn finish(mut self, order: Order, reverse: Reverse, line: u64) -> Result<Reading> {
        let mentions = self.declared.iter().copied().chain(self.ends());
        let slots = Slots::new(mentions.clone(), self.declared.len() + 2 * self.edges.len());
        let mut vertex_in = vec![u32::MAX; slots.numbers + self.names.len()];
        let mut ids = Vec::new();
        for id in mentions {
            if std::mem::replace(&mut vertex_in[slots.of(id)], 0) == u32::MAX {
                ids.push(id);
            }
        }
        limits::check(ids.len() as u128, limits::VERTICES, "vertices")?;
        if order == Order::Numeric && self.names.is_empty() {
            ids.sort_unstable();
        }
        for (vertex, &id) in ids.iter().enumerate() {
            vertex_in[slots.of(id)] = vertex as u32;
        }
        let mut edges = std::mem::take(&mut self.edges);
        edges.renumber(|id| vertex_in[slots.of(Id(id))]);
        let reverse = if self.directed { Reverse::Same } else { reverse };
        let graph = edges.into_graph(ids.len(), reverse)?.0;
        let mut graph = self.labelled(graph, &ids, order).map_err(|error| error.at_line(line))?;
        if !self.weights.is_empty() {
            let weight = |(vertex, id)| {
                self.weights
                    .get(id)
                    .copied()
                    .map_or_else(|| self.weighs.missing(&graph.label(vertex)), Ok)
            };
            let weights: Result<Vec<f64>> = ids.iter().enumerate().map(weight).collect();
            graph = graph.with_vertex_weights(weights.map_err(|error| error.at_line(line))?)?;
        }
        let position = |id| self.positions.get(id).and_then(|&[x, y]| x.zip(y));
        if let Some(positions) = ids.iter().map(position).collect::<Option<Vec<_>>>() {
            graph = graph.with_positions(positions)?;
        }
        self.remarks.warn_if_directed(self.directed);
        Ok(Reading::new(graph, line, self.remarks))
    }

    fn labelled(&mut self, graph: Graph, ids: &[Id], order: Order) -> Result<Graph> {
        let counts_from = |first| {
            self.labels.is_empty() && ids.iter().zip(first..).all(|(id, number)| id.0 == number)
        };
        if counts_from(0) {
            return Ok(graph);
        } else if counts_from(1) {
            return Ok(graph.numbered_from_one());
        }
        let mut names = vec![""; self.names.len()];
        for (name, &place) in &self.names {
            names[place as usize] = utf8(name)?;
        }
        let label = |id: &Id| match (self.labels.get(id), id.number()) {
            (Some(label), _) => label.clone(),
            (None, Some(number)) => number.to_string(),
            (None, None) => names[(id.0 - NAMED) as usize].to_owned(),
        };
        let graph = graph.with_labels(ids.iter().map(label))?;
        if order == Order::Numeric {
            let numbers = ids.len() - names.len();
            let slip =
                look_alikes(names.iter().copied()).or_else(|| stray(&names, numbers, &graph));
            self.remarks.warnings.extend(slip);
        }
        Ok(graph)
    }
}

/// The weight that an attribute gives, if it gives one.
pub fn weight(key: &str, value: &str) -> Option<f64> {
    key.eq_ignore_ascii_case("weight").then(|| number(value.trim()))?
}

/// Gives each id a small index, in room that grows with the file and not with its numbers.
struct Slots {
    /// The numbers in use, if they are too far apart to be indices themselves.
    sparse: Option<Vec<Id>>,
    /// How many slots are for numbers. The names come after them.
    numbers: usize,
}

impl Slots {
    fn new(ids: impl Iterator<Item = Id> + Clone, count: usize) -> Self {
        let numbers = ids.filter(|id| id.number().is_some());
        let bound = numbers.clone().max().map_or(0, |highest| highest.0 as usize + 1);
        if bound <= 4 * count {
            return Self { sparse: None, numbers: bound };
        }
        let mut used: Vec<Id> = numbers.collect();
        used.sort_unstable();
        used.dedup();
        used.shrink_to_fit();
        Self { numbers: used.len(), sparse: Some(used) }
    }

    fn of(&self, id: Id) -> usize {
        match (id.number(), &self.sparse) {
            (None, _) => self.numbers + (id.0 - NAMED) as usize,
            (Some(number), None) => number as usize,
            (Some(_), Some(used)) => used.partition_point(|&other| other < id),
        }
    }
}
