//! Vertices that serialise under the names that the user knows.

use serde::{Serialize, Serializer};

use crate::Graph;

/// Vertices of a graph. With no graph they stay numbers.
pub(super) struct Labels<'a, T>(Option<&'a Graph>, T);

pub(super) type List<'a> = Labels<'a, &'a [usize]>;
pub(super) type Pair<'a> = Labels<'a, [usize; 2]>;

impl<'a, T> Labels<'a, T> {
    pub fn of(graph: impl Into<Option<&'a Graph>>, vertices: T) -> Self {
        Self(graph.into(), vertices)
    }
}

impl<T: AsRef<[usize]>> Serialize for Labels<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let vertices = self.1.as_ref();
        match self.0 {
            Some(graph) => serializer.collect_seq(vertices.iter().map(|&v| graph.label(v))),
            None => vertices.serialize(serializer),
        }
    }
}
