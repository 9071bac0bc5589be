//! A first row that gives the number of vertices, and perhaps of edges, above an edge list.

use crate::formats::graphs::builder::{Builder, Id};
use crate::formats::graphs::names::exact_number;
use crate::formats::table::Row;
use crate::{Result, Warning, WarningKind, limits};

#[derive(Clone, Copy)]
pub struct Counts<'a> {
    pub row: &'a Row,
    pub vertices: u64,
    pub edges: Option<u64>,
    /// Whether it is as wide as the rows below it, and so could be an edge.
    pub fits_in: bool,
}

impl<'a> Counts<'a> {
    pub fn of(rows: &'a [Row]) -> Option<Self> {
        let (row, below) = rows.split_first()?;
        let numbers: Option<Vec<_>> = row.values().map(exact_number).collect();
        let (vertices, edges) = match numbers?[..] {
            [vertices] => (vertices, None),
            [vertices, edges] => (vertices, Some(edges)),
            [vertices, again, edges] if again == vertices => (vertices, Some(edges)),
            _ => return None,
        };
        let mut ends = below.iter().flat_map(|row| row.values().take(2));
        let within = ends.all(|end| exact_number(end).is_some_and(|end| end <= vertices));
        let fits_in = below.first().is_none_or(|next| next.width() == row.width());
        within.then_some(Self { row, vertices, edges, fits_in })
    }

    /// Declares the vertices, if it does count the edges that were read, and says whether it does.
    pub fn declare(self, builder: &mut Builder) -> Result<bool> {
        let Self { row, vertices, edges, .. } = self;
        let first = u64::from(builder.ends().all(|end| end.number() != Some(0)));
        let within = builder.ends().all(|end| end.number().is_some_and(|n| n - first < vertices));
        if !within || edges.is_some_and(|edges| edges != builder.edge_count() as u64) {
            return Ok(false);
        }
        limits::check(vertices.into(), limits::VERTICES, "vertices")?;
        for id in (first..first + vertices).filter_map(Id::of_number) {
            builder.declare(id);
        }
        let rest = format!(" is read as a count of {vertices} vertices, not as an edge");
        builder.remarks.warnings.push(Warning::of_line(WarningKind::Assumed, row.line, rest));
        Ok(true)
    }
}
