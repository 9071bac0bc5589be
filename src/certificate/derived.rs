//! The graph that a certificate is about, where that is not the graph itself.

use super::format::{Certificate, Coloured};
use super::subject::{edge_name, require};
use crate::budget::Meter;
use crate::graph::Pattern;
use crate::{Graph, Precolouring, Result, limits};

pub(super) struct Derived {
    pub graph: Graph,
    pub lists: Precolouring,
    /// Each edge's name the other way round.
    pub aliases: Vec<(String, usize)>,
}

/// Things to colour, and sets of them in which all must differ.
#[derive(Default)]
struct Draft {
    labels: Vec<String>,
    cliques: Vec<Vec<usize>>,
    aliases: Vec<(String, usize)>,
    loops: Vec<usize>,
}

impl Derived {
    pub fn new(
        certificate: &Certificate,
        graph: &Graph,
        lists: &Precolouring,
        pattern: Option<&Pattern>,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let mut lists = lists.clone();
        let Draft { labels, cliques, aliases, loops } = match certificate.of {
            Some(Coloured::Total) => edges(graph, true),
            Some(Coloured::ParallelEdges) => edges(graph, false),
            Some(Coloured::Copies) => copies(graph, &mut lists)?,
            Some(of @ (Coloured::Columns | Coloured::Rows)) => {
                lines(pattern.unwrap_or(&Pattern::of(graph)), of)
            }
            _ => return Ok(None),
        };
        let pairs = cliques.iter().map(|clique| (clique.len() as u128).pow(2) / 2).sum();
        meter.reserve(
            40 * limits::check(pairs, limits::EDGES, "pairs that must differ")? as u64,
            "the derived graph",
        )?;
        let pairs = cliques.iter().flat_map(|all| {
            (0..all.len()).flat_map(move |at| all[..at].iter().map(move |&u| (u, all[at])))
        });
        let edges = pairs.chain(loops.into_iter().map(|vertex| (vertex, vertex)));
        Ok(Some(Self {
            graph: Graph::from_edges_within(labels.len(), edges, meter)?.with_labels(labels)?,
            lists,
            aliases,
        }))
    }
}

/// A `total` colouring has the vertices too. The other sort has each parallel edge apart.
fn edges(graph: &Graph, total: bool) -> Draft {
    let mut draft = Draft { cliques: vec![Vec::new(); graph.vertex_count()], ..Draft::default() };
    for vertex in (0..graph.vertex_count()).filter(|_| total) {
        draft.labels.push(graph.label(vertex).into());
        draft.cliques[vertex].push(vertex);
    }
    for (at, (u, v)) in graph.edges().enumerate() {
        let count = graph.multiplicities().filter(|_| !total).map_or(1, |counts| counts[at]);
        for copy in 1..=count {
            let name = |ends| {
                edge_name(graph, ends) + &if count > 1 { format!("#{copy}") } else { String::new() }
            };
            let edge = draft.labels.len();
            draft.labels.push(name((u, v)));
            draft.aliases.push((name((v, u)), edge));
            [u, v].into_iter().for_each(|end| draft.cliques[end].push(edge));
        }
        draft.cliques.extend(total.then(|| vec![u, v]));
    }
    draft.aliases.retain(|(name, _)| !total || graph.vertex(name).is_none());
    draft.loops.extend(
        graph
            .loops()
            .first()
            .filter(|_| !draft.labels.is_empty())
            .map(|&v| if total { v } else { 0 }),
    );
    draft
}

/// Each vertex has as many copies as its weight, each with its list.
fn copies(graph: &Graph, lists: &mut Precolouring) -> Result<Draft> {
    lists.check(graph)?;
    let (mut draft, own) = (Draft::default(), std::mem::take(lists));
    for vertex in 0..graph.vertex_count() {
        let (weight, first) =
            (graph.vertex_weights().map_or(1.0, |weights| weights[vertex]), draft.labels.len());
        require!(
            weight >= 0.0 && weight.fract() == 0.0,
            "vertex {} cannot have {weight} colours",
            graph.label(vertex)
        );
        let end = limits::check(
            (first as u128).saturating_add(weight as u128),
            limits::VERTICES,
            "copies",
        )?;
        draft
            .labels
            .extend((1..=end - first).map(|copy| format!("{}#{copy}", graph.label(vertex))));
        draft.cliques.push((first..end).collect());
        draft.loops.extend((first..end).filter(|_| graph.has_edge(vertex, vertex)));
        for (copy, list) in (first..end).zip(own.allowed(vertex).into_iter().cycle()) {
            lists.allow(copy, list.iter().copied());
        }
    }
    for (u, v) in graph.edges() {
        draft.cliques.push([&draft.cliques[u][..], &draft.cliques[v][..]].concat());
    }
    Ok(draft)
}

fn lines(pattern: &Pattern, of: Coloured) -> Draft {
    let turned = |(row, column)| if of == Coloured::Rows { (column, row) } else { (row, column) };
    let (crossings, count) = turned(pattern.shape());
    let mut cliques = vec![Vec::new(); crossings];
    pattern.entries().map(turned).for_each(|(crossing, line)| cliques[crossing].push(line));
    Draft {
        labels: (1..=count).map(|line| line.to_string()).collect(),
        cliques,
        ..Draft::default()
    }
}
