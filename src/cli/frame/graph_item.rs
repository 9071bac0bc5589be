//! A graph with what its input says about its colours.

use std::path::Path;

use chromadoku::formats::{self, Input};
use chromadoku::plot::{self, Picture};
use chromadoku::{Error, Graph, Precolouring, Puzzle, Result};

/// A graph to work on.
pub struct GraphItem {
    pub graph: Graph,
    pub precolouring: Precolouring,
    /// The puzzle that it stands for, under `--puzzle`.
    pub puzzle: Option<Puzzle>,
}

impl GraphItem {
    /// Its own lists, narrowed by those of `file`. To colour edges, give the graph of their names.
    pub fn lists(&self, edges: Option<&Graph>, file: Option<&Path>) -> Result<Precolouring> {
        if edges.is_some() && !self.precolouring.is_empty() {
            return Err(Error::input("an edge colouring has no place for the vertices' colours"));
        }
        let mut lists = self.precolouring.clone();
        if let Some(file) = file {
            lists.narrow(&formats::read_precolouring(
                Input::open(file)?,
                edges.unwrap_or(&self.graph),
            )?);
        }
        Ok(lists)
    }

    pub fn picture(&self, colouring: &[u32], of_edges: bool) -> Result<Picture> {
        if of_edges {
            plot::edge_colouring(&self.graph, colouring)
        } else {
            plot::graph(&self.graph, Some(colouring))
        }
    }
}
