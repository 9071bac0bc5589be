//! Files that give the vertices their weights.

use super::rows::VERTEX_HEADINGS;
use crate::formats::table::{Row, Table, number};
use crate::formats::{Input, excerpt};
use crate::{Error, Graph, Result};

const WEIGHT_HEADINGS: &[&str] = &["weight", "weights", "students", "size", "demand"];

/// Reads a weight for each vertex of `graph`: one number a line in their order, or a label and a
/// number. A header is optional, and then chooses among further columns.
///
/// ```
/// use chromadoku::formats::{Input, read_weights};
///
/// let path = chromadoku::graph::named("path:2", 0)?;
/// assert_eq!(read_weights(Input::text("exam,weight\n1,30\n0,2.5"), &path)?, [2.5, 30.0]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// A weight is negative, missing or no number, or a vertex is unknown or comes twice.
pub fn read_weights(input: Input, graph: &Graph) -> Result<Vec<f64>> {
    input.read_with(|input| {
        input.expect_text()?;
        let mut table = Table::of_vertices(input, graph)?;
        let rows = table.sample()?.rows;
        let is_data = |row: &Row| {
            row.values().any(|field| number(field).is_some())
                || row.get(0).is_some_and(|label| graph.vertex(label).is_some())
        };
        let first = rows.iter().position(is_data).unwrap_or(rows.len());
        let header = first.checked_sub(1).map(|at| &rows[at]);
        let is_labelled = rows[first..].iter().any(|row| row.width() > 1);
        let weight_column = header
            .and_then(|row| row.column(WEIGHT_HEADINGS))
            .filter(|_| is_labelled)
            .unwrap_or(is_labelled.into());
        let label_column = header
            .and_then(|row| row.column(VERTEX_HEADINGS))
            .unwrap_or(usize::from(weight_column == 0));
        let widest =
            header.filter(|row| row.column(WEIGHT_HEADINGS).is_some()).map_or(2, Row::len).max(2);
        header.into_iter().try_for_each(|row| table.skip_below(row))?;

        let (mut weights, mut count, mut last_line) = (vec![None; graph.vertex_count()], 0, 1);
        while let Some(row) = table.next()? {
            let fault = |cause: String| Error::input(cause).at_line(row.line);
            let label = row.get(label_column).unwrap_or_default();
            let vertex = match is_labelled {
                true if row.width() > widest => {
                    Err("expected a weight, or a vertex and its weight".into())
                }
                true => graph
                    .vertex(label)
                    .ok_or_else(|| format!("the graph has no vertex {}", excerpt(label))),
                false => Some(count)
                    .filter(|&at| at < weights.len())
                    .ok_or_else(|| format!("the graph has only {count} vertices")),
            };
            let (vertex, field) =
                (vertex.map_err(fault)?, row.get(weight_column).unwrap_or_default());
            let name = || graph.label(vertex);
            match number(field).filter(|weight| weight.is_finite()) {
                None if field.is_empty() => {
                    return Err(fault(format!("vertex {} has no weight", name())));
                }
                None => return Err(fault(format!("{} is no weight", excerpt(field)))),
                Some(..0.0) => {
                    return Err(fault(format!(
                        "vertex {} has the negative weight {field}",
                        name()
                    )));
                }
                Some(_) if weights[vertex].is_some() => {
                    return Err(fault(format!("vertex {} has a weight already", name())));
                }
                weight => weights[vertex] = weight,
            }
            (count, last_line) = (count + 1, row.line);
        }
        let missing = |vertex| {
            Error::input(format!("the file ends with no weight for vertex {}", graph.label(vertex)))
                .at_line(last_line)
        };
        weights
            .into_iter()
            .enumerate()
            .map(|(vertex, weight)| weight.ok_or_else(|| missing(vertex)))
            .collect()
    })
}
