//! The symmetries of a graph.

mod automorphisms;
mod group;
mod refinement;
mod subset_orbits;

pub(crate) use automorphisms::automorphisms;
pub(crate) use group::Group;
pub(crate) use subset_orbits::SubsetOrbits;
