//! What a graph may carry beside its simple edges: weights, positions, and how often each edge is repeated.

use super::Graph;
use super::simple::Extras;
use crate::{Error, Meter, Result, Warning, WarningKind};

/// Jobs that do not say otherwise see only the simple graph.
///
/// ```
/// use chromadoku::formats::parse_graph;
///
/// let graph = parse_graph("a b 2\na b 0.5\nb c 4", &Default::default())?.graph;
/// assert_eq!(graph.edge_count(), 2);
/// assert_eq!(graph.multiplicities(), Some(&[2, 1][..]));
/// assert_eq!(graph.edge_weights(), Some(&[2.5, 4.0][..]));
/// # Ok::<(), chromadoku::Error>(())
/// ```
impl Graph {
    /// Weighs the vertices, in order.
    ///
    /// # Errors
    /// The weights are not one finite number for each vertex.
    pub fn with_vertex_weights(mut self, weights: impl IntoIterator<Item = f64>) -> Result<Self> {
        let weights = one_each(finite(weights)?, self.vertex_count(), "vertices")?;
        self.extras.get_or_insert_default().vertex_weights = Some(weights);
        Ok(self)
    }

    /// Weighs the [`edges_and_loops`](Self::edges_and_loops), in order.
    ///
    /// # Errors
    /// The weights are not one finite number for each.
    pub fn with_edge_weights(mut self, weights: impl IntoIterator<Item = f64>) -> Result<Self> {
        let weights = one_each(finite(weights)?, self.as_petgraph().edge_count(), "edges")?;
        self.extras.get_or_insert_default().edge_weights = Some(weights);
        Ok(self)
    }

    /// Says how many parallel edges each of the [`edges_and_loops`](Self::edges_and_loops) stands for.
    ///
    /// # Errors
    /// The counts are not one for each, or one is 0.
    pub fn with_multiplicities(mut self, counts: impl IntoIterator<Item = u32>) -> Result<Self> {
        let counts = one_each(Vec::from_iter(counts), self.as_petgraph().edge_count(), "edges")?;
        if counts.contains(&0) {
            return Err(Error::input("an edge comes at least once, not 0 times"));
        }
        let repeats = counts.iter().any(|&count| count > 1);
        self.extras.get_or_insert_default().multiplicities = repeats.then_some(counts);
        Ok(self)
    }

    /// Says where pictures put the vertices, in order. The scale is free, and y grows upwards.
    ///
    /// # Errors
    /// The positions are not one pair of finite numbers for each vertex.
    pub fn with_positions(
        mut self,
        positions: impl IntoIterator<Item = (f64, f64)>,
    ) -> Result<Self> {
        let positions = one_each(Vec::from_iter(positions), self.vertex_count(), "vertices")?;
        if let Some(vertex) = positions.iter().position(|(x, y)| !(x.is_finite() && y.is_finite()))
        {
            return Err(Error::input(format!(
                "the position of vertex {} is not finite",
                self.label(vertex)
            )));
        }
        self.extras.get_or_insert_default().positions = Some(positions);
        Ok(self)
    }

    /// The position of each vertex, if its file or its name gave them.
    pub fn positions(&self) -> Option<&[(f64, f64)]> {
        self.extras.as_ref()?.positions.as_deref()
    }

    /// The weight of each vertex, if they have weights.
    pub fn vertex_weights(&self) -> Option<&[f64]> {
        self.extras.as_ref()?.vertex_weights.as_deref()
    }

    /// The weight of each of the [`edges_and_loops`](Self::edges_and_loops), if they have weights.
    /// Readers add up those of parallel edges.
    pub fn edge_weights(&self) -> Option<&[f64]> {
        self.extras.as_ref()?.edge_weights.as_deref()
    }

    /// How often each of the [`edges_and_loops`](Self::edges_and_loops) comes, if any is repeated.
    pub fn multiplicities(&self) -> Option<&[u32]> {
        self.extras.as_ref()?.multiplicities.as_deref()
    }

    /// The same graph with its weights and no labels, in which each vertex has its place in `moved`.
    pub(crate) fn moved(&self, moved: &[usize], meter: &Meter) -> Result<Self> {
        let ends = |(u, v): (usize, usize)| (moved[u].min(moved[v]), moved[u].max(moved[v]));
        let mut graph =
            Self::from_edges_within(moved.len(), self.edges_and_loops().map(ends), meter)?;
        graph.extras = self.extras.as_deref().map(|extras| {
            let mut vertices = Vec::from_iter(0..moved.len());
            vertices.sort_unstable_by_key(|&vertex| moved[vertex]);
            let mut edges = Vec::from_iter(self.edges_and_loops().map(ends).zip(0..));
            edges.sort_unstable_by_key(|&((u, v), _)| (u == v, u, v));
            let edges = Vec::from_iter(edges.into_iter().map(|(_, at)| at));
            Box::new(Extras {
                vertex_weights: picked(&extras.vertex_weights, &vertices),
                positions: picked(&extras.positions, &vertices),
                edge_weights: picked(&extras.edge_weights, &edges),
                multiplicities: picked(&extras.multiplicities, &edges),
            })
        });
        Ok(graph)
    }

    /// What to tell the user of a job to which parallel edges would make a difference.
    pub fn repeated_edges_warning(&self) -> Option<Warning> {
        let counted = self.edges().zip(self.multiplicities()?);
        let mut repeated = counted.filter(|&(_, &count)| count > 1);
        let ((u, v), _) = repeated.next()?;
        let others = match repeated.count() {
            0 => String::new(),
            count => format!(", as are {count} more"),
        };
        let (u, v) = (self.label(u), self.label(v));
        let message = format!("the edge {u}-{v} is repeated{others}, but counts only once");
        Some(Warning::new(WarningKind::RepeatedEdges, message))
    }
}

fn picked<T: Copy>(values: &Option<Vec<T>>, order: &[usize]) -> Option<Vec<T>> {
    values.as_ref().map(|values| order.iter().map(|&at| values[at]).collect())
}

fn finite(weights: impl IntoIterator<Item = f64>) -> Result<Vec<f64>> {
    let checked = |weight: f64| {
        let endless = || Error::input(format!("a weight is a finite number, not {weight}"));
        weight.is_finite().then_some(weight).ok_or_else(endless)
    };
    weights.into_iter().map(checked).collect()
}

fn one_each<T>(values: Vec<T>, count: usize, what: &str) -> Result<Vec<T>> {
    if values.len() != count {
        return Err(Error::input(format!("{} values were given for {count} {what}", values.len())));
    }
    Ok(values)
}
