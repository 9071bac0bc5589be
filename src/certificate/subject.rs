//! The problem as the checker sees it: things to colour, which of them meet, and their lists.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::format::{Coloured, Colours};
use crate::budget::Meter;
use crate::budget::step::Pace;
use crate::graph::{Pattern, edge_name, ends_of_edge_name};
use crate::{Error, Graph, Precolouring, Result, limits};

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

/// Puts the part of the certificate that failed before the reason.
pub(super) fn within<T>(part: impl FnOnce() -> String, result: Result<T>) -> Result<T> {
    match result {
        Err(fault) if !fault.gave_up() => {
            Err(Error::input(format!("{} {}", part(), fault.message())))
        }
        other => other,
    }
}

/// Here a vertex is whatever takes a colour: a vertex of the graph, a copy of one, or an edge.
pub(super) struct Subject<'a> {
    pub graph: Cow<'a, Graph>,
    pub of: Coloured,
    pub meter: &'a Meter,
    lists: &'a Precolouring,
    /// Where each vertex lies in the graph: at `(v, v)`, or on an edge. The first sort comes first,
    /// and each sort rises, so copies and parallel edges lie side by side.
    ends: Vec<(u32, u32)>,
}

impl<'a> Subject<'a> {
    /// Columns and rows are those of the `pattern`, or else of the graph's adjacency matrix.
    pub(super) fn new(
        graph: &'a Graph,
        of: Coloured,
        lists: &'a Precolouring,
        pattern: Option<&Pattern>,
        meter: &'a Meter,
    ) -> Result<Self> {
        let graph = match (of, pattern) {
            (Coloured::Columns | Coloured::Rows, Some(pattern)) => {
                Cow::Owned(intersection_graph(pattern, of, meter)?)
            }
            (Coloured::Columns | Coloured::Rows, None) => {
                Cow::Owned(intersection_graph(&Pattern::of(graph), of, meter)?)
            }
            _ => Cow::Borrowed(graph),
        };
        let ends = ends(&graph, of, meter)?;
        if !of.has_edges() {
            lists.check(&graph)?;
        } else if !lists.is_empty() {
            lists.check(&Graph::from_edges(ends.len(), [])?)?;
        }
        Ok(Self { graph, of, meter, lists, ends })
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn ends(&self, vertex: usize) -> (usize, usize) {
        (self.ends[vertex].0 as usize, self.ends[vertex].1 as usize)
    }

    pub(super) fn has_lists(&self) -> bool {
        !self.lists.is_empty()
    }

    pub(super) fn list(&self, vertex: usize) -> Option<&[u32]> {
        self.lists.allowed(if self.of == Coloured::Copies { self.ends(vertex).0 } else { vertex })
    }

    /// The vertices that lie at these ends.
    fn lying_at(&self, u: usize, v: usize) -> Range<usize> {
        let key = |&(u, v): &(u32, u32)| (u != v, u, v);
        let wanted = key(&(u.min(v) as u32, u.max(v) as u32));
        let start = self.ends.partition_point(|ends| key(ends) < wanted);
        start..self.ends.partition_point(|ends| key(ends) <= wanted)
    }

    pub(super) fn name(&self, vertex: usize) -> String {
        let (u, v) = self.ends(vertex);
        let (first, second) = (self.graph.label(u), self.graph.label(v));
        let name = if u == v { first.into_owned() } else { edge_name(&first, &second) };
        let copies = self.lying_at(u, v);
        if self.of == Coloured::Copies || copies.len() > 1 {
            format!("{name}#{}", vertex - copies.start + 1)
        } else {
            name
        }
    }

    /// A vertex of the graph itself, whatever is coloured.
    pub(super) fn end(&self, label: &str) -> Result<usize> {
        let vertex = self.labelled(label);
        vertex.ok_or_else(|| Error::input(format!("the graph has no vertex \"{label}\"")))
    }

    fn labelled(&self, label: &str) -> Option<usize> {
        self.graph.vertex(label).filter(|&vertex| self.graph.label(vertex) == label)
    }

    pub(super) fn vertex(&self, name: &str) -> Result<usize> {
        let what = if self.of.has_vertices() { "vertex" } else { "edge" };
        self.named(name).ok_or_else(|| Error::input(format!("the graph has no {what} \"{name}\"")))
    }

    fn named(&self, name: &str) -> Option<usize> {
        let numbered = name.rsplit_once('#');
        if self.of == Coloured::Copies {
            let (label, number) = numbered?;
            let vertex = self.labelled(label)?;
            return copy(self.lying_at(vertex, vertex), number);
        }
        if self.of.has_vertices()
            && let Some(vertex) = self.labelled(name)
        {
            return Some(vertex);
        }
        if let Some(edges) = self.edges_named(name).filter(|edges| edges.len() == 1) {
            return Some(edges.start);
        }
        let (name, number) = numbered?;
        copy(self.edges_named(name).filter(|edges| edges.len() > 1)?, number)
    }

    fn edges_named(&self, name: &str) -> Option<Range<usize>> {
        let [first, second] = ends_of_edge_name(name)?;
        let (u, v) = (self.labelled(&first)?, self.labelled(&second)?);
        (u != v).then(|| self.lying_at(u, v))
    }

    /// The vertices with these labels, which must all differ.
    pub(super) fn vertices(&self, labels: &[String]) -> Result<Vec<usize>> {
        distinct(labels, |label| self.vertex(label), self.meter)
    }

    /// Whether they are two vertices that must differ in colour.
    pub(super) fn joins(&self, one: usize, other: usize) -> bool {
        let ((a, b), (c, d)) = (self.ends(one), self.ends(other));
        let share_an_end = a == c || a == d || b == c || b == d;
        one != other && (share_an_end || (a == b && c == d && self.graph.has_edge(a, c)))
    }

    pub(super) fn require_joined(&self, u: usize, v: usize) -> Result<()> {
        require!(self.joins(u, v), "{} and {} are not neighbours", self.name(u), self.name(v));
        Ok(())
    }

    pub(super) fn require_clique(&self, vertices: &[usize], pace: &mut Pace) -> Result<()> {
        for (at, &vertex) in vertices.iter().enumerate() {
            pace.spend(10 * at)?;
            for &other in &vertices[..at] {
                self.require_joined(other, vertex)?;
            }
        }
        Ok(())
    }

    /// The colour of each vertex, if the colouring is complete and proper, and keeps to the lists.
    pub(super) fn colouring(&self, colours: &Colours) -> Result<Vec<u32>> {
        let (mut colouring, mut pace) = (vec![0; self.len()], Pace::new(self.meter));
        for &(ref label, colour) in &colours.0 {
            pace.spend(50)?;
            let vertex = self.vertex(label)?;
            require!(colour > 0, "{label} has colour 0, but colours count from 1");
            require!(colouring[vertex] == 0, "{label} is coloured twice");
            let allowed = self.list(vertex).is_none_or(|list| list.contains(&colour));
            require!(allowed, "{label} has colour {colour}, which is not on its list");
            colouring[vertex] = colour;
        }
        if let Some(vertex) = colouring.iter().position(|&colour| colour == 0) {
            return Err(Error::input(format!("{} has no colour", self.name(vertex))));
        }
        for &end in self.graph.loops() {
            let needs_no_colour = self.of == Coloured::Copies && self.lying_at(end, end).is_empty();
            require!(needs_no_colour, "{} has a loop", self.graph.label(end));
        }
        if let Some((one, other)) = self.clash(&colouring, &mut pace)? {
            let (colour, one, other) = (colouring[one], self.name(one), self.name(other));
            return Err(Error::input(format!(
                "neighbours {one} and {other} share colour {colour}"
            )));
        }
        Ok(colouring)
    }

    /// Two neighbours with the same colour.
    fn clash(&self, colouring: &[u32], pace: &mut Pace) -> Result<Option<(usize, usize)>> {
        if self.of.has_vertices() && self.of != Coloured::Copies {
            for (u, v) in self.graph.edges() {
                pace.spend(10)?;
                if colouring[u] == colouring[v] {
                    return Ok(Some((u, v)));
                }
            }
            if !self.of.has_edges() {
                return Ok(None);
            }
        }
        // What has each colour at each vertex of the graph.
        self.meter.reserve(60 * self.len() as u64, "the colours at each vertex")?;
        let mut holders = FxHashMap::default();
        for (vertex, (&(u, v), &colour)) in (0u32..).zip(self.ends.iter().zip(colouring)) {
            pace.spend(50)?;
            for end in [u, v] {
                let holder = *holders.entry((end, colour)).or_insert(vertex);
                if holder != vertex {
                    return Ok(Some((holder as usize, vertex as usize)));
                }
            }
        }
        if self.of == Coloured::Copies {
            for (copy, &colour) in colouring.iter().enumerate() {
                for neighbour in self.graph.neighbours(self.ends(copy).0) {
                    pace.spend(10)?;
                    if let Some(&holder) = holders.get(&(neighbour as u32, colour)) {
                        return Ok(Some((copy, holder as usize)));
                    }
                }
            }
        }
        Ok(None)
    }
}

fn ends(graph: &Graph, of: Coloured, meter: &Meter) -> Result<Vec<(u32, u32)>> {
    let weights = graph.vertex_weights().filter(|_| of == Coloured::Copies);
    for (vertex, &weight) in weights.unwrap_or_default().iter().enumerate() {
        let is_count = weight >= 0.0 && weight.fract() == 0.0;
        require!(is_count, "vertex {} cannot have {weight} colours", graph.label(vertex));
    }
    let repeats = graph.multiplicities().filter(|_| of.counts_repeats());
    let vertices = (0..if of.has_vertices() { graph.vertex_count() } else { 0 })
        .map(|v| ((v, v), weights.map_or(1, |weights| weights[v] as u32)));
    let edges = graph.edges().take(if of.has_edges() { graph.edge_count() } else { 0 });
    let edges = edges.enumerate().map(|(at, ends)| (ends, repeats.map_or(1, |counts| counts[at])));
    let counted = vertices.chain(edges);

    let total = counted.clone().map(|(_, count)| u128::from(count)).sum();
    let total = limits::check(total, limits::VERTICES + limits::EDGES, "things to colour")?;
    meter.reserve(12 * total as u64, "the things to colour")?;
    let mut ends = Vec::with_capacity(total);
    for ((u, v), count) in counted {
        ends.extend(std::iter::repeat_n((u as u32, v as u32), count as usize));
    }
    Ok(ends)
}

/// Joins two columns that have entries in the same row, or the other way round.
fn intersection_graph(pattern: &Pattern, of: Coloured, meter: &Meter) -> Result<Graph> {
    let turned = |(row, column)| if of == Coloured::Rows { (column, row) } else { (row, column) };
    let (crossings, lines) = turned(pattern.shape());
    let mut cliques = vec![Vec::new(); crossings];
    for (crossing, line) in pattern.entries().map(turned) {
        cliques[crossing].push(line);
    }
    let pairs = cliques.iter().map(|clique| (clique.len() as u128).pow(2) / 2).sum();
    let pairs = limits::check(pairs, limits::EDGES, "pairs that must differ")?;
    meter.reserve(40 * pairs as u64, "the pairs that must differ")?;
    let edges = cliques.iter().flat_map(|all| {
        (0..all.len()).flat_map(move |at| all[..at].iter().map(move |&u| (u, all[at])))
    });
    Ok(Graph::from_edges_within(lines, edges, meter)?.numbered_from_one())
}

/// The one of some `copies` that has this number, from 1.
fn copy(mut copies: Range<usize>, number: &str) -> Option<usize> {
    copies.nth(integer::<usize>(number)?.checked_sub(1)?)
}

/// A whole number within a string. It has no plus sign and no leading zero.
pub(super) fn integer<T: std::str::FromStr>(text: &str) -> Option<T> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_plain = text == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    text.parse().ok().filter(|_| is_plain)
}

/// What `find` makes of each label. No two may come to the same.
pub(super) fn distinct(
    labels: &[String],
    find: impl Fn(&str) -> Result<usize>,
    meter: &Meter,
) -> Result<Vec<usize>> {
    let (mut seen, mut pace) = (FxHashSet::default(), Pace::new(meter));
    let once = |label: &String| {
        pace.spend(50)?;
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
