//! A census, with the front ends' defaults.

use super::loops::Loops;
use super::usual_time::USUAL_TIME;
use crate::census::CensusOptions;

/// The options that a census starts from: with no time limit, each search stops after ten seconds.
pub fn census_options(loops: Option<Loops>) -> CensusOptions {
    let keep_loops = loops.map(|loops| loops == Loops::Keep);
    CensusOptions::default().search_time(USUAL_TIME).keep_loops(keep_loops)
}
