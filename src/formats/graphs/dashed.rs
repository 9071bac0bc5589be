//! Edges as they are written by hand: `A-B, B-C`, any number to a line.

use super::GraphRecord;
use super::builder::{Builder, Order};
use crate::formats::excerpt;
use crate::formats::table::{Row, Table};
use crate::{Error, Result};

/// Rows of two such words are an ordinary edge list, whose names hold hyphens.
pub(super) fn fits(rows: &[Row]) -> bool {
    let is_paired = rows.len() > 1 && rows.iter().all(|row| words(row).count() == 2);
    let mut all = rows.iter().flat_map(words).peekable();
    !is_paired && all.peek().is_some() && all.all(|word| ends(word).is_some())
}

pub(super) fn read(mut table: Table, line: u64) -> Result<GraphRecord> {
    let mut builder = Builder::default();
    while let Some(row) = table.next()? {
        for word in words(row) {
            let other = || Error::input(format!("{} is not an edge like A-B", excerpt(word)));
            let joined = ends(word).ok_or_else(other).and_then(|(u, v)| builder.edge(u, v));
            joined.map_err(|error| error.at_line(row.line))?;
        }
    }
    builder.finish(Order::Numeric, line)
}

fn words(row: &Row) -> impl Iterator<Item = &str> {
    row.values().flat_map(|field| field.split([' ', ',', ';'])).filter(|word| !word.is_empty())
}

fn ends(word: &str) -> Option<(&str, &str)> {
    let is_name =
        |end: &str| !end.is_empty() && end.chars().all(|c| c.is_alphanumeric() || "_'".contains(c));
    let (u, v) = word.split_once("--").or_else(|| word.split_once('-'))?;
    (is_name(u) && is_name(v)).then_some((u, v))
}
