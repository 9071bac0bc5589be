//! Writing graphs.

use std::io::{BufWriter, Write};

use super::format::GraphFormat;
use super::spec::Loss;
use crate::{Error, Graph, Precolouring, Result};

/// Writes a graph, ending with a newline. See [`losses`] for what a format leaves out.
///
/// ```
/// use chromadoku::formats::{GraphFormat, write_graph};
///
/// let (path, mut text) = (chromadoku::graph::named("path:3", 0)?, Vec::new());
/// write_graph(&mut text, &path, &Default::default(), GraphFormat::Dimacs)?;
/// assert_eq!(text, b"p edge 3 2\ne 1 2\ne 2 3\n");
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The format is only for reading, the graph is too large for it, the precolouring does not fit
/// the graph, or writing fails.
pub fn write_graph(
    mut output: impl Write,
    graph: &Graph,
    precolouring: &Precolouring,
    format: GraphFormat,
) -> Result<()> {
    write(&mut output, graph, precolouring, format, format.envelope())
}

/// Writes a graph without its format's [`envelope`](GraphFormat::envelope), so that several can
/// share one document.
///
/// # Errors
/// As for [`write_graph`].
pub fn write_enclosed_graph(
    mut output: impl Write,
    graph: &Graph,
    precolouring: &Precolouring,
    format: GraphFormat,
) -> Result<()> {
    write(&mut output, graph, precolouring, format, ("", ""))
}

fn write(
    output: &mut dyn Write,
    graph: &Graph,
    precolouring: &Precolouring,
    format: GraphFormat,
    (opening, closing): (&str, &str),
) -> Result<()> {
    precolouring.check(graph)?;
    let Some(writer) = &format.spec().writer else {
        return Err(Error::input(format!("{format} can be read but not written")));
    };
    let mut output = BufWriter::new(output);
    output.write_all(opening.as_bytes())?;
    if let Err(error) = (writer.write)(&mut output, graph, precolouring) {
        // A graph that is refused leaves no opening behind.
        drop(output.into_parts());
        return Err(error);
    }
    output.write_all(closing.as_bytes())?;
    Ok(output.into_inner().map(drop).map_err(|error| error.into_error())?)
}

/// What [`write_graph`] would leave out. Labels that merely count the vertices from 0 or from 1
/// are no loss.
///
/// ```
/// use chromadoku::formats::{GraphFormat, Loss, losses};
///
/// let board = chromadoku::Board::classic();
/// assert_eq!(losses(board.graph(), &Default::default(), GraphFormat::Graph6), [Loss::Labels]);
/// ```
pub fn losses(graph: &Graph, precolouring: &Precolouring, format: GraphFormat) -> Vec<Loss> {
    let matters = |loss: &Loss| match loss {
        Loss::Labels => graph.first_number().is_none(),
        Loss::Loops => !graph.loops().is_empty(),
        Loss::Precolouring => !precolouring.is_empty(),
    };
    let writer = format.spec().writer.as_ref();
    let loses = writer.map_or(&[Loss::Precolouring][..], |writer| writer.loses);
    loses.iter().copied().filter(matters).collect()
}
