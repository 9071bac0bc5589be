//! The construction that a method starts with.

use super::dsatur::dsatur;
use super::greedy::{colour_listed, greedy};
use super::rlf::rlf;
use crate::Result;
use crate::budget::Meter;
use crate::colouring::{ColourOptions, Method};
use crate::graph::Adjacency;

/// A colouring, unless some list runs out. `note` is told each vertex and colour in turn.
pub(crate) fn first_colouring(
    adjacency: &Adjacency,
    options: &ColourOptions,
    meter: &Meter,
    mut note: impl FnMut(usize, u32),
) -> Result<Option<Vec<u32>>> {
    let listed = colour_listed(adjacency, &options.precolouring, meter, &mut note)?;
    let Some(mut colouring) = listed else { return Ok(None) };
    match options.chosen_method() {
        Method::Greedy => greedy(adjacency, &mut colouring, options, meter, note),
        Method::Rlf => rlf(adjacency, &mut colouring, meter, note),
        _ => dsatur(adjacency, &mut colouring, meter, note),
    }?;
    Ok(Some(colouring))
}
