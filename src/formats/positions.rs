//! Files that say where to draw the vertices.

use super::table::{Row, Table, number};
use super::{Input, excerpt};
use crate::{Error, Graph, Result};

/// Reads a position for each vertex of `graph`: a label, x and y in each row, or x and y in the order of
/// the vertices. A header is optional, and then chooses among further columns.
///
/// ```
/// use chromadoku::formats::{Input, read_positions};
///
/// let path = chromadoku::graph::named("path:2", 0)?;
/// assert_eq!(read_positions(Input::text("vertex,x,y\n1,3,4\n0,0,0.5"), &path)?, [(0.0, 0.5), (3.0, 4.0)]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// A coordinate is missing or no number, or a vertex is unknown, missing or comes twice.
pub fn read_positions(input: Input, graph: &Graph) -> Result<Vec<(f64, f64)>> {
    input.read_with(|input| {
        input.expect_text()?;
        let mut table = Table::of_vertices(input, graph)?;
        let rows = table.sample()?.rows;
        let is_data = |row: &Row| {
            row.values().filter_map(number).count() >= 2
                || row.width() > 2
                    && row.get(0).is_some_and(|label| graph.vertex(label).is_some())
                    && row.column(&["y"]).is_none()
        };
        let first = rows.iter().position(is_data).unwrap_or(rows.len());
        let header = first.checked_sub(1).map(|at| &rows[at]);
        let is_labelled = rows[first..].iter().any(|row| row.width() > 2);
        let named = |names: &[&str]| header.and_then(|row| row.column(names));
        let named = named(&["x", "lon", "longitude"]).zip(named(&["y", "lat", "latitude"]));
        let columns =
            <[usize; 2]>::from(named.unwrap_or((is_labelled.into(), 1 + usize::from(is_labelled))));
        let label_column = (0..3).find(|column| !columns.contains(column)).unwrap_or(0);
        header.into_iter().try_for_each(|row| table.skip_below(row))?;

        let (mut positions, mut count, mut last_line) = (vec![None; graph.vertex_count()], 0, 1);
        while let Some(row) = table.next()? {
            let fault = |cause: String| Error::input(cause).at_line(row.line);
            let label = row.get(label_column).unwrap_or_default();
            let vertex = match is_labelled {
                true if named.is_none() && row.width() > 3 => {
                    Err("expected a vertex, x and y".into())
                }
                true => graph
                    .vertex(label)
                    .ok_or_else(|| format!("the graph has no vertex {}", excerpt(label))),
                false if count < positions.len() => Ok(count),
                false => Err(format!("the graph has only {count} vertices")),
            };
            let vertex = vertex.map_err(fault)?;
            let [x, y] = columns.map(|column| {
                let field = row.get(column).unwrap_or_default();
                number(field)
                    .filter(|value| value.is_finite())
                    .ok_or_else(|| fault(format!("{} is no coordinate", excerpt(field))))
            });
            if positions[vertex].replace((x?, y?)).is_some() {
                return Err(fault(format!(
                    "vertex {} has a position already",
                    graph.label(vertex)
                )));
            }
            (count, last_line) = (count + 1, row.line);
        }
        let missing = |vertex| {
            Error::input(format!(
                "the file ends with no position for vertex {}",
                graph.label(vertex)
            ))
            .at_line(last_line)
        };
        positions
            .into_iter()
            .enumerate()
            .map(|(vertex, position)| position.ok_or_else(|| missing(vertex)))
            .collect()
    })
}
