//! The problem as the checker sees it: things to colour, which of them meet, and their lists.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::format::Colours;
use crate::budget::Meter;
use crate::step::Pace;
use crate::{Error, Graph, Precolouring, Result};

/// The bound that no number of colours reaches.
pub(super) const NEVER: u64 = u64::MAX;

/// Makes the certificate invalid, for the reason given, unless the condition holds.
macro_rules! require {
    ($holds:expr, $($reason:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::Error::input(format!($($reason)+)));
        }
    };
}
pub(super) use require;

/// Here a vertex is whatever takes a colour, which may be an edge of the graph.
pub(super) struct Subject<'a> {
    pub graph: &'a Graph,
    pub lists: &'a Precolouring,
    pub meter: &'a Meter,
    edges: Option<Edges>,
    /// Further names for some of the vertices.
    pub aliases: FxHashMap<String, usize>,
}

struct Edges {
    ends: Vec<(usize, usize)>,
    by_name: FxHashMap<String, usize>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        of_edges: bool,
        lists: &'a Precolouring,
        meter: &'a Meter,
    ) -> Result<Self> {
        let mut subject = Self { graph, lists, meter, edges: None, aliases: FxHashMap::default() };
        if of_edges {
            let (mut by_name, mut pace) = (FxHashMap::default(), Pace::new(meter));
            for (edge, (u, v)) in graph.edges().enumerate() {
                pace.spend(100)?;
                by_name.extend([(u, v), (v, u)].map(|ends| (edge_name(graph, ends), edge)));
            }
            subject.edges = Some(Edges { ends: graph.edges().collect(), by_name });
        }
        Ok(subject)
    }

    pub(super) fn is_of_edges(&self) -> bool {
        self.edges.is_some()
    }

    pub(super) fn len(&self) -> usize {
        self.edges.as_ref().map_or(self.graph.vertex_count(), |edges| edges.ends.len())
    }

    pub(super) fn name(&self, vertex: usize) -> Cow<'_, str> {
        match &self.edges {
            Some(edges) => edge_name(self.graph, edges.ends[vertex]).into(),
            None => self.graph.label(vertex),
        }
    }

    /// A vertex of the graph itself, even when it is the edges that are coloured.
    pub(super) fn end(&self, label: &str) -> Result<usize> {
        let vertex = self.graph.vertex(label).filter(|&vertex| self.graph.label(vertex) == label);
        vertex.ok_or_else(|| Error::input(format!("the graph has no vertex {label:?}")))
    }

    pub(super) fn vertex(&self, label: &str) -> Result<usize> {
        let Some(edges) = &self.edges else {
            return self.aliases.get(label).copied().map_or_else(|| self.end(label), Ok);
        };
        let edge = edges.by_name.get(label).copied();
        edge.ok_or_else(|| Error::input(format!("the graph has no edge {label:?}")))
    }

    /// The vertices with these labels, which must all differ.
    pub(super) fn vertices(&self, labels: &[String]) -> Result<Vec<usize>> {
        distinct(labels, |label| self.vertex(label))
    }

    /// Whether they are two vertices that must differ in colour.
    pub(super) fn joins(&self, u: usize, v: usize) -> bool {
        let Some(Edges { ends, .. }) = &self.edges else {
            return u != v && self.graph.has_edge(u, v);
        };
        let ((a, b), (c, d)) = (ends[u], ends[v]);
        u != v && (a == c || a == d || b == c || b == d)
    }

    pub(super) fn require_joined(&self, u: usize, v: usize) -> Result<()> {
        require!(self.joins(u, v), "{} and {} are not neighbours", self.name(u), self.name(v));
        Ok(())
    }

    pub(super) fn require_clique(&self, vertices: &[usize], pace: &mut Pace) -> Result<()> {
        for (at, &vertex) in vertices.iter().enumerate() {
            pace.spend(10 * at)?;
            vertices[..at].iter().try_for_each(|&other| self.require_joined(other, vertex))?;
        }
        Ok(())
    }

    /// The colour of each vertex, if the colouring is complete and proper, and keeps to the lists.
    pub(super) fn colouring(&self, Colours(entries): &Colours) -> Result<Vec<u32>> {
        let (mut colouring, mut pace) = (vec![0; self.len()], Pace::new(self.meter));
        for &(ref label, colour) in entries {
            pace.spend(50)?;
            let vertex = self.vertex(label)?;
            require!(colour > 0, "{label} has colour 0, but colours count from 1");
            require!(colouring[vertex] == 0, "{label} is coloured twice");
            let allowed = self.lists.allowed(vertex).is_none_or(|list| list.contains(&colour));
            require!(allowed, "{label} has colour {colour}, which is not on its list");
            colouring[vertex] = colour;
        }
        if let Some(vertex) = colouring.iter().position(|&colour| colour == 0) {
            return Err(Error::input(format!("{} has no colour", self.name(vertex))));
        } else if let Some(&vertex) = self.graph.loops().first() {
            return Err(Error::input(format!("{} has a loop", self.graph.label(vertex))));
        }
        let mut at_end = FxHashMap::default();
        for (edge, (u, v)) in self.graph.edges().enumerate() {
            pace.spend(10)?;
            let clash = if self.is_of_edges() {
                let mut rivals = [u, v].into_iter();
                rivals.find_map(|end| Some((at_end.insert((end, colouring[edge]), edge)?, edge)))
            } else {
                (colouring[u] == colouring[v]).then_some((u, v))
            };
            if let Some((one, other)) = clash {
                let (colour, one, other) = (colouring[one], self.name(one), self.name(other));
                return Err(Error::input(format!(
                    "neighbours {one} and {other} share colour {colour}"
                )));
            }
        }
        Ok(colouring)
    }
}

pub(super) fn edge_name(graph: &Graph, (u, v): (usize, usize)) -> String {
    let end = |vertex| match graph.label(vertex) {
        label if label.contains(['-', '"']) => format!("{label:?}").into(),
        label => label,
    };
    format!("{}-{}", end(u), end(v))
}

/// What `find` makes of each label. No two may come to the same.
pub(super) fn distinct(
    labels: &[String],
    find: impl Fn(&str) -> Result<usize>,
) -> Result<Vec<usize>> {
    let mut seen = FxHashSet::default();
    let once = |label: &String| {
        let vertex = find(label)?;
        require!(seen.insert(vertex), "{label} is listed twice");
        Ok(vertex)
    };
    labels.iter().map(once).collect()
}

/// The vertices at these positions.
pub(super) fn at_positions(vertices: &[usize], positions: &[u32]) -> Result<Vec<usize>> {
    let past = |at| Error::input(format!("position {at} is past the {} vertices", vertices.len()));
    positions.iter().map(|&at| vertices.get(at as usize).copied().ok_or_else(|| past(at))).collect()
}
