//! A graph with what its input says about its colours.

use std::path::Path;

use chromadoku::colouring::Numbering;
use chromadoku::formats::{self, ColourRecord, Coloured, Input};
use chromadoku::plot::{self, Picture};
use chromadoku::{Error, Graph, Precolouring, Puzzle, Result};

use super::files::open_file;

/// A graph to work on.
pub struct GraphItem {
    pub graph: Graph,
    pub precolouring: Precolouring,
    /// The puzzle that it stands for, under `--puzzle`.
    pub puzzle: Option<Puzzle>,
}

impl GraphItem {
    /// Numbers the colours of its own lists, a file of further `lists`, and a `colouring`.
    /// Doubts about the files, and about repeated edges, go to `warn`.
    pub fn colours(
        &self,
        of_edges: bool,
        lists: Option<&Path>,
        colouring: Option<Input>,
        mut warn: impl FnMut(String),
    ) -> Result<Numbering> {
        if of_edges && !self.precolouring.is_empty() {
            return Err(Error::input("an edge colouring has no place for the vertices' colours"));
        }
        let (graph, coloured) =
            (&self.graph, if of_edges { Coloured::Edges } else { Coloured::Vertices });
        let lists = lists.map(open_file).transpose()?;
        let lists =
            read(lists, |input| formats::read_named_lists(input, graph, coloured), &mut warn)?;
        let colouring = read(
            colouring,
            |input| formats::read_named_colouring(input, graph, coloured),
            &mut warn,
        )?;
        let numbering = Numbering::new(&self.precolouring, &lists, &colouring)?;
        if self.puzzle.is_some() && !of_edges && !numbering.is_plain() {
            return Err(Error::input("a puzzle's colours are its digits, which run from 1"));
        }
        let repeats = graph.repeated_edges_warning().filter(|_| of_edges);
        numbering.lookalikes().into_iter().chain(repeats).for_each(|doubt| warn(doubt.message));
        Ok(numbering)
    }

    pub fn picture(&self, colouring: &[u32], of_edges: bool) -> Result<Picture> {
        if of_edges {
            plot::edge_colouring(&self.graph, colouring)
        } else {
            plot::graph(&self.graph, Some(colouring))
        }
    }
}

/// The colours of a file, or none without one.
fn read<T: Default>(
    input: Option<Input>,
    reader: impl FnOnce(Input) -> Result<ColourRecord<T>>,
    warn: &mut impl FnMut(String),
) -> Result<T> {
    let Some(input) = input else { return Ok(T::default()) };
    let file = input.name().unwrap_or("the colours").to_owned();
    let record = reader(input)?;
    record.warnings.iter().for_each(|warning| warn(format!("{file}: {warning}")));
    Ok(record.colours)
}
