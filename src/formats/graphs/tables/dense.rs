//! A table of numbers as a matrix of any shape, for its pattern.

use crate::colouring::Kind;
use crate::formats::graphs::reading::{Reading, Remarks};
use crate::formats::table::{Row, Table, number};
use crate::formats::{Input, excerpt};
use crate::graph::Pattern;
use crate::{Error, Result};

/// Whether it is rows of numbers that all have one length, and that cannot be a list of entries.
pub fn opens(input: &mut Input) -> Result<bool> {
    let Ok(sample) = Table::new(input).and_then(|mut table| table.sample()) else {
        return Ok(false);
    };
    let numbers = |row: &Row| row.values().map(number).collect::<Option<Vec<f64>>>();
    let Some(rows) = sample.rows.iter().map(numbers).collect::<Option<Vec<_>>>() else {
        return Ok(false);
    };
    let is_index = |&value: &f64| value >= 0.0 && value.fract() == 0.0;
    let is_wide = |row: &Vec<f64>| row.len() > 3 || !row.iter().take(2).all(is_index);
    let is_even = !rows.is_empty() && rows.iter().all(|row| row.len() == rows[0].len());
    Ok(is_even
        && (rows.iter().any(is_wide)
            || rows.iter().flatten().all(|&value| value == 0.0 || value == 1.0)))
}

pub fn read(input: &mut Input, kind: Kind) -> Result<Reading> {
    let (mut table, mut entries, mut rows, mut columns) = (Table::new(input)?, Vec::new(), 0, None);
    // A separator at the end of every row makes no column.
    let mut filled = 0;
    while let Some(row) = table.next()? {
        filled = row.width().max(filled);
        let width = *columns.get_or_insert(row.len());
        if row.len() != width {
            return Err(Error::input(format!(
                "this row has {} entries, and the first {width}",
                row.len()
            ))
            .at_line(row.line));
        }
        for (column, field) in (0..width).filter_map(|at| Some((at, row.get(at)?))) {
            let no_number =
                || Error::input(format!("{} is no number", excerpt(field))).at_line(row.line);
            entries.extend((number(field).ok_or_else(no_number)? != 0.0).then_some((rows, column)));
        }
        rows += 1;
    }
    Reading::of_matrix(Pattern::new(rows, filled, entries)?, kind, 1, Remarks::default())
}
