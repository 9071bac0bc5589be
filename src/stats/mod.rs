//! Experiments that return tables.
//!
//! Each gives a row for every single run and rows that sum them up. A row serialises as one flat
//! record, as CSV and data frames want it.
//!
//! The budget's time limit is for each run. An experiment that is cancelled, or runs out of memory,
//! returns the runs so far, marked as not `complete`.

mod colouring;
mod colouring_method;
mod polynomials;
mod solvers;
mod subject;
mod trials;

pub use colouring::{
    ColouringBy, ColouringOptions, ColouringRun, ColouringStats, ColouringSummary, ColouringTrace,
    colouring,
};
pub use colouring_method::ColouringMethod;
pub use polynomials::{
    PolynomialClass, PolynomialOptions, PolynomialRun, PolynomialStats, polynomials,
};
pub use solvers::{SolverBy, SolverOptions, SolverRun, SolverStats, SolverSummary, solvers};
pub use subject::Subject;
