//! A colouring of any kind as a table.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use crate::colouring::{Assignment, Numbering};
use crate::formats::table::csv_cell;
use crate::{Error, Graph, Result};

/// Writes a CSV table with a row for each colour of each vertex of `names`.
///
/// A fractional colouring adds each colour's `weight`. With `loads`, a row ends in the vertex's
/// `weight` and the `load` of its colour.
///
/// # Errors
/// The colours are not for so many vertices, or writing fails.
pub fn write_assignment(
    output: impl Write,
    names: &Graph,
    assignment: &Assignment,
    numbering: &Numbering,
    loads: Option<&BTreeMap<u32, f64>>,
) -> Result<()> {
    let (given, vertices) = (assignment.sets().len(), names.vertex_count());
    if given != vertices {
        return Err(Error::input(format!(
            "colours were given for {given} vertices, not {vertices}"
        )));
    }
    let mut output = BufWriter::new(output);
    let more = if loads.is_some() {
        ",weight,load"
    } else {
        assignment.weights().map_or("", |_| ",weight")
    };
    writeln!(output, "vertex,colour{more}")?;
    for (vertex, colours) in assignment.sets().enumerate() {
        for &colour in colours {
            write!(
                output,
                "{},{}",
                csv_cell(&names.label(vertex))?,
                csv_cell(&numbering.colour(colour).to_string())?
            )?;
            if let Some(load) = loads.and_then(|loads| loads.get(&colour)) {
                write!(
                    output,
                    ",{},{load}",
                    names.vertex_weights().map_or(1.0, |weights| weights[vertex])
                )?;
            } else if let Some(share) =
                assignment.weights().and_then(|shares| shares.get(colour as usize - 1))
            {
                write!(output, ",{share}")?;
            }
            writeln!(output)?;
        }
    }
    Ok(output.into_inner().map(drop).map_err(|error| error.into_error())?)
}
