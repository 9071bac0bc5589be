//! A census, with the front ends' defaults.

use super::loops::{Loops, looped_vertices};
use super::usual_time::USUAL_TIME;
use crate::census::{CensusOptions, Tally};
use crate::formats::{self, Input};
use crate::{Graph, Result, Warning, WarningKind};

/// The options that a census starts from: with no time limit, each search stops after ten seconds.
pub fn census_options(loops: Option<Loops>) -> CensusOptions {
    let options = CensusOptions::default().search_time(USUAL_TIME);
    loops.into_iter().fold(options, |options, loops| options.keep_loops(loops == Loops::Keep))
}

/// What to tell the user of a census who has not said what becomes of the loops.
pub fn census_loops_warning(graph: &Graph) -> Option<Warning> {
    let effect =
        "and loops count only in polynomials and automorphisms; --loops keep or drop settles all";
    Some(Warning::new(WarningKind::Loop, format!("{}, {effect}", looped_vertices(graph)?)))
}

/// Reads a tally that has a JSON object a line, as the command prints it.
///
/// # Errors
/// A line is no row of a tally, or the rows are not of the same invariants.
pub fn read_tally(input: Input) -> Result<Tally> {
    let file = input.name().unwrap_or("the tally").to_owned();
    Tally::try_from(formats::read_rows(input)?).map_err(|error| error.in_file(file))
}
