//! Files that give vertices or edges their colours.

mod entries;
mod object;
mod rows;
mod shares;
mod timetable;
mod weights;

use std::borrow::Cow;
use std::io::{BufWriter, Write};

use self::entries::{Entries, Rules};
use super::Input;
use super::table::csv_cell;
use crate::colouring::{Colour, Numbering};
use crate::{Error, Graph, Precolouring, Result, Warning};

pub(crate) use shares::read_shares;
pub use timetable::write_assignment;
pub use weights::read_weights;

type Lists = Vec<(usize, Vec<Colour>)>;

/// What the labels in a file of colours name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coloured {
    /// The vertices.
    #[default]
    Vertices,
    /// The [`edges`](Graph::edges), each as `a-b` or `b-a`. Vertex i then stands for the i-th.
    Edges,
    /// The edges of a multigraph, as in [`Graph::parallel_edge_names`].
    ParallelEdges,
    /// The vertices and then the edges, as in [`Graph::element_names`].
    Elements,
}

impl Coloured {
    /// A graph whose labels name them.
    ///
    /// # Errors
    /// They are too many, or two have one name.
    pub fn names(self, graph: &Graph) -> Result<Cow<'_, Graph>> {
        match self {
            Self::Vertices => Ok(Cow::Borrowed(graph)),
            Self::Edges => graph.edge_names().map(Cow::Owned),
            Self::ParallelEdges => graph.parallel_edge_names().map(Cow::Owned),
            Self::Elements => graph.element_names().map(Cow::Owned),
        }
    }
}

/// The colours of a file as it writes them, ready for a [`Numbering`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColourRecord<T> {
    /// The colouring or the lists.
    pub colours: T,
    /// What was skipped, or might have been meant otherwise.
    pub warnings: Vec<Warning>,
}

/// Like [`read_colouring`], where a colour may also be 0 or a name.
///
/// ```
/// use chromadoku::colouring::Colour;
/// use chromadoku::formats::{Coloured, Input, read_named_colouring};
///
/// let path = chromadoku::graph::named("path:3", 0)?;
/// let read = read_named_colouring(Input::text("2-1,red"), &path, Coloured::Edges)?;
/// assert_eq!(read.colours, [None, Some(Colour::Name("red".into()))]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// As for [`read_named_lists`], or a vertex has several colours.
pub fn read_named_colouring(
    input: Input,
    graph: &Graph,
    coloured: Coloured,
) -> Result<ColourRecord<Vec<Option<Colour>>>> {
    let rules = Rules { edges: coloured != Coloured::Vertices, lists: false, names: true };
    read_single(input, &*coloured.names(graph)?, rules)
}

/// Like [`read_precolouring`], where a colour may also be 0 or a name. It gives each vertex that
/// has a list, in the order of the file.
///
/// # Errors
/// The input is malformed, names what the graph lacks, or has a number that is no colour.
pub fn read_named_lists(
    input: Input,
    graph: &Graph,
    coloured: Coloured,
) -> Result<ColourRecord<Lists>> {
    read(
        input,
        &*coloured.names(graph)?,
        Rules { edges: coloured != Coloured::Vertices, lists: true, names: true },
    )
}

/// Reads the colour of each vertex of `graph`, with 0 for one that the input leaves out.
///
/// It takes what [`read_precolouring`] takes, with at most one colour for a vertex.
///
/// ```
/// use chromadoku::formats::{Input, read_colouring};
///
/// let path = chromadoku::graph::named("path:3", 0)?;
/// assert_eq!(read_colouring(Input::text("vertex,colour\n0,2\n2,1"), &path)?, [2, 0, 1]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// As for [`read_precolouring`], or a vertex has several colours.
pub fn read_colouring(input: Input, graph: &Graph) -> Result<Vec<u32>> {
    let colouring = read_single(input, graph, Rules::default())?.colours;
    Ok(Numbering::new(&Precolouring::default(), &[], &colouring)?.colouring)
}

/// Reads the colours allowed for some vertices of `graph`, which it names by their labels.
///
/// The input is a table of a vertex and its colours, with or without a header; DIMACS `f` lines; or
/// a JSON object from label to colour or colours, which may lie under the key `colouring`.
/// A vertex with an empty cell is free, and one on several rows may take the colours of them all.
///
/// Colours are numbers from 1. Others can only be numbered together with the colouring that they
/// are to meet: see [`read_named_lists`].
///
/// ```
/// use chromadoku::formats::{Input, read_precolouring};
///
/// let path = chromadoku::graph::named("path:3", 0)?;
/// let lists = read_precolouring(Input::text("0 2\n1 1 3"), &path)?;
/// assert_eq!((lists.fixed(0), lists.allowed(1)), (Some(2), Some(&[1, 3][..])));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The input is malformed, names a vertex that the graph lacks, or has a colour below 1 or past
/// [`limits::COLOUR`](crate::limits::COLOUR).
pub fn read_precolouring(input: Input, graph: &Graph) -> Result<Precolouring> {
    let lists = read(input, graph, Rules { lists: true, ..Rules::default() })?.colours;
    Ok(Numbering::new(&Precolouring::default(), &lists, &[])?.precolouring)
}

/// Writes a CSV table of each vertex and its colour, with an empty cell for colour 0.
///
/// ```
/// let mut table = Vec::new();
/// chromadoku::formats::write_colouring(&mut table, &chromadoku::graph::named("path:2", 0)?, &[1, 2])?;
/// assert_eq!(table, b"vertex,colour\n0,1\n1,2\n");
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The colours are not one for each vertex, or writing fails.
pub fn write_colouring(output: impl Write, graph: &Graph, colouring: &[u32]) -> Result<()> {
    write_named_colouring(output, graph, colouring, &Numbering::default())
}

/// Like [`write_colouring`], with each colour as it was written before its `numbering`.
///
/// # Errors
/// As for [`write_colouring`].
pub fn write_named_colouring(
    output: impl Write,
    graph: &Graph,
    colouring: &[u32],
    numbering: &Numbering,
) -> Result<()> {
    let (colours, vertices) = (colouring.len(), graph.vertex_count());
    if colours != vertices {
        return Err(Error::input(format!("{colours} colours were given for {vertices} vertices")));
    }
    let mut output = BufWriter::new(output);
    writeln!(output, "vertex,colour")?;
    for (vertex, &colour) in colouring.iter().enumerate() {
        let colour = match colour {
            0 => String::new(),
            _ => csv_cell(&numbering.colour(colour).to_string())?.to_string(),
        };
        writeln!(output, "{},{colour}", csv_cell(&graph.label(vertex))?)?;
    }
    Ok(output.into_inner().map(drop).map_err(|error| error.into_error())?)
}

fn read_single(
    input: Input,
    graph: &Graph,
    rules: Rules,
) -> Result<ColourRecord<Vec<Option<Colour>>>> {
    let ColourRecord { colours: lists, warnings } = read(input, graph, rules)?;
    let mut colours = vec![None; graph.vertex_count()];
    for (vertex, mut list) in lists {
        colours[vertex] = list.pop();
    }
    Ok(ColourRecord { colours, warnings })
}

fn read(input: Input, graph: &Graph, rules: Rules) -> Result<ColourRecord<Lists>> {
    let mut entries = Entries::new(graph, rules);
    input.read_with(|input| {
        input.expect_text()?;
        if object::opens(input)? {
            object::read(input, &mut entries)
        } else {
            rows::read(input, &mut entries)
        }
    })?;
    Ok(ColourRecord { colours: entries.lists, warnings: entries.warnings })
}
