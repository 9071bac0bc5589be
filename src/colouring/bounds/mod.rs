//! Lower bounds on the chromatic number. Each is a task, and gives the argument for what it finds.

mod cliques;
mod cones;
mod covering;
mod fractional;
mod heavy_sets;
#[cfg(test)]
mod tests;

pub(crate) use cliques::Cliques;
pub(crate) use cones::Cones;
pub(crate) use covering::Covering;
pub(crate) use fractional::Fractional;
