//! A graph to experiment on.

use std::borrow::Cow;

use rand::seq::SliceRandom;

use crate::budget::Meter;
use crate::graph::{self, Family, Pattern};
use crate::{Graph, Precolouring, Result, random};

/// A graph to experiment on, with the name that its rows carry.
#[derive(Clone, Debug)]
#[must_use]
pub struct Subject {
    pub(super) name: String,
    pub(super) graph: Graph,
    pub(super) precolouring: Precolouring,
    /// The matrix whose columns or rows its vertices are, if any.
    pub(crate) pattern: Option<Box<Pattern>>,
    /// Whether each trial draws another graph of this name.
    random: bool,
}

impl Subject {
    /// The same graph in every trial.
    pub fn new(name: impl Into<String>, graph: Graph) -> Self {
        let (name, precolouring) = (name.into(), Precolouring::default());
        Self { name, graph, precolouring, pattern: None, random: false }
    }

    /// The graph that [`graph::named`] builds. Trials draw a random one afresh, each from its own seed.
    ///
    /// # Errors
    /// As for [`graph::named`].
    pub fn named(name: &str, seed: u64) -> Result<Self> {
        Ok(Self::new(name, graph::named(name, seed)?).drawn_afresh())
    }

    /// If its name is that of a random graph, such as `gnp:100,0.5`, each trial draws another.
    pub fn drawn_afresh(mut self) -> Self {
        self.random = Family::of(&self.name).is_some_and(Family::is_random);
        self
    }

    /// Holds vertices to given colours or lists.
    pub fn precolouring(mut self, precolouring: Precolouring) -> Self {
        self.precolouring = precolouring;
        self
    }

    /// The subject of one trial: the first takes it as it is, and the others shuffle its vertices.
    /// A random graph is drawn afresh, and its vertices keep their weights and lists.
    pub(super) fn for_trial(
        &self,
        trial: usize,
        seed: u64,
        meter: &Meter,
    ) -> Result<Cow<'_, Self>> {
        if self.random {
            let mut graph = graph::named_within(&self.name, seed, &meter.remaining())?;
            if let Some(weights) = self.graph.vertex_weights() {
                graph = graph.with_vertex_weights(weights.iter().copied())?;
            }
            let drawn = Self::new(&self.name, graph).precolouring(self.precolouring.clone());
            return Ok(Cow::Owned(drawn));
        } else if trial == 0 {
            return Ok(Cow::Borrowed(self));
        }
        // The methods use the seed itself, and their choices must not echo this shuffle.
        let mut random = random::seeded(!seed);
        let mut permutation = |length| {
            let mut places = Vec::from_iter(0..length);
            places.shuffle(&mut random);
            places
        };
        let moved = permutation(self.graph.vertex_count());
        let mut shuffled = Self::new(&self.name, self.graph.moved(&moved, meter)?);
        for (vertex, colours) in self.precolouring.lists() {
            shuffled.precolouring.allow(moved[vertex], colours.iter().copied());
        }
        if let Some(pattern) = &self.pattern {
            let (rows, columns) = (permutation(pattern.shape().0), permutation(pattern.shape().1));
            let entries = pattern.entries().map(|(row, column)| (rows[row], columns[column]));
            shuffled.pattern = Some(Box::new(Pattern::new(rows.len(), columns.len(), entries)?));
        }
        Ok(Cow::Owned(shuffled))
    }
}
