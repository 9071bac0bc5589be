//! K-colourability as a formula in DIMACS CNF.

use std::io::{BufWriter, Write};

use crate::colouring::direct;
use crate::sat::Dimacs;
use crate::{Graph, Precolouring, Result};

/// Writes a formula whose models are exactly the proper colourings with the colours from 1 to
/// `colours` that keep the precolouring.
///
/// Variable `v * colours + c` says that vertex `v`, from 0, has colour `c`, from 1. No symmetry is
/// broken, so a model counter counts the colourings.
///
/// ```
/// use chromadoku::{Precolouring, formats, graph};
///
/// let mut text = Vec::new();
/// formats::write_cnf(&mut text, &graph::named("path:2", 0)?, &Precolouring::default(), 2)?;
/// assert!(text.ends_with(b"p cnf 4 6\n1 2 0\n-1 -2 0\n3 4 0\n-3 -4 0\n-1 -3 0\n-2 -4 0\n"));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The precolouring does not fit the graph, the variables or clauses would not fit in 31 bits, or
/// writing fails.
pub fn write_cnf(
    output: impl Write,
    graph: &Graph,
    precolouring: &Precolouring,
    colours: u32,
) -> Result<()> {
    precolouring.check(graph)?;
    let (variables, clauses) = direct::size(graph, precolouring, colours)?;
    let mut output = BufWriter::new(output);
    writeln!(output, "c Variable v * {colours} + c: vertex v, from 0, has colour c, from 1.")?;
    let mut file = Dimacs::new(&mut output, variables, clauses)?;
    direct::encode(graph, precolouring, colours, &mut file)?;
    Ok(output.flush()?)
}
