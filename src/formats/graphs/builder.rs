//! Builds a graph from vertices that a file calls by name.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::{GraphRecord, push_edge};
use crate::formats::{excerpt, utf8, whole_number};
use crate::{Graph, Result, limits};

/// A name that is a small number stands for itself, so most large files need no hashing.
/// Any other is `NAMED` plus its place among the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

const NAMED: u32 = 1 << 31;

impl Id {
    pub fn of_number(number: u64) -> Option<Self> {
        u32::try_from(number).ok().filter(|&number| number < NAMED).map(Self)
    }

    pub fn number(self) -> Option<u64> {
        (self.0 < NAMED).then_some(self.0.into())
    }
}

/// The number that prints as exactly this text.
pub(super) fn exact_number(name: &str) -> Option<u64> {
    whole_number(name.as_bytes()).filter(|_| name == "0" || !name.starts_with('0'))
}

/// How the vertices are put in order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The declared ones, and then the rest as the edges bring them up.
    Declared,
    /// By number if all are numbers, for formats that declare none.
    Numeric,
}

#[derive(Default)]
pub(super) struct Builder {
    /// A short name lies in the table itself, which saves a cache miss at each mention.
    names: FxHashMap<SmallVec<[u8; 16]>, u32>,
    declared: Vec<Id>,
    edges: Vec<(Id, Id)>,
    pub warnings: Vec<String>,
}

impl Builder {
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

    pub fn join(&mut self, u: Id, v: Id) -> Result<()> {
        push_edge(&mut self.edges, (u, v))
    }

    pub fn edge(&mut self, u: &str, v: &str) -> Result<()> {
        let (u, v) = (self.id(u)?, self.id(v)?);
        self.join(u, v)
    }

    pub fn edges(&self) -> &[(Id, Id)] {
        &self.edges
    }

    pub fn finish(mut self, order: Order, line: u64) -> Result<GraphRecord> {
        let mentions =
            self.declared.iter().copied().chain(self.edges.iter().flat_map(|e| [e.0, e.1]));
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
        let vertex = |id| vertex_in[slots.of(id)] as usize;
        let edges = self.edges.into_iter().map(|(u, v)| (vertex(u), vertex(v)));
        let mut graph = Graph::from_edges(ids.len(), edges)?;

        let counts_from = |first| ids.iter().zip(first..).all(|(id, number)| id.0 == number);
        if !counts_from(0) && counts_from(1) {
            graph = graph.numbered_from_one();
        } else if !counts_from(0) {
            let mut names = vec![""; self.names.len()];
            for (name, &place) in &self.names {
                names[place as usize] = utf8(name)?;
            }
            let label = |id: &Id| match id.number() {
                Some(number) => number.to_string(),
                None => names[(id.0 - NAMED) as usize].to_owned(),
            };
            graph = graph.with_labels(ids.iter().map(label))?;
            if order == Order::Numeric {
                let numbers = ids.len() - names.len();
                self.warnings.extend(
                    look_alikes(names.iter().copied()).or_else(|| stray(&names, numbers, &graph)),
                );
            }
        }
        Ok(GraphRecord { warnings: self.warnings, ..GraphRecord::new(graph, line) })
    }
}

/// Warns of two words that differ only in case, Unicode form, outer spaces or a full stop.
pub(super) fn look_alikes<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut seen = FxHashMap::default();
    names.filter(|name| name.len() > 2).find_map(|name| {
        let bare = name.trim().trim_end_matches('.');
        let twin = seen.insert(bare.nfkc().collect::<String>().to_lowercase(), name)?;
        Some(format!("{} and {} look alike, but are kept apart", excerpt(twin), excerpt(name)))
    })
}

/// Warns of a word among numbers, or of `2.0` beside `2`, as a data frame with a gap leaves them.
fn stray(names: &[&str], numbers: usize, graph: &Graph) -> Option<String> {
    let is_stray = |name: &&&str| {
        let twin = name.strip_suffix(".0").and_then(|whole| graph.vertex(whole));
        twin.is_some() || numbers > 2 * names.len() && exact_number(name).is_none()
    };
    let name = excerpt(names.iter().find(is_stray)?);
    Some(format!("{name} stands among plain numbers, but is kept apart as a vertex of its own"))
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
