//! Colouring the vertices or edges of a graph, and checking a colouring.
//!
//! [`colour`] finds a colouring with a lower bound, [`colourings`] and [`count`] go through all
//! of them, and [`verify`] checks one from anywhere. [`optimise`] and [`verify_kind`] do the same for
//! any other [`Kind`] of colouring. [`trace`] shows the working of the textbook methods.
//! Colours count from 1.

mod answer;
mod bounds;
mod construct;
mod critical;
mod edges;
mod engine;
mod evidence;
mod exact;
mod instance;
mod kinds;
mod numbering;
mod options;
mod portfolio;
mod search;
mod start;
mod trace;
mod verify;

pub use answer::{Answer, Colouring, Improvement, Proof, Witness};
pub use critical::{Critical, CriticalOptions, critical};
pub use edges::colour_edges;
pub use exact::{Colourings, Count, colourings, count};
pub(crate) use exact::{Other, direct, other_colouring};
pub use kinds::chromatic::colour;
pub use kinds::{
    Assignment, Kind, KindOptions, KindVerification, Outcome, Refusal, Solution, group, optimise,
    verify_groups, verify_kind,
};
pub use numbering::{Colour, Numbering};
pub use options::{ColourOptions, CountOptions, Method, Order};
pub use start::Start;
pub use trace::{Trace, TraceStep, trace};
pub use verify::{Class, Verification, verify, verify_edges};
