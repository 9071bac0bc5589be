//! What the front ends share: defaults, checks of options, warnings and the shapes of results.
//!
//! The command and the Python package only convert to and from these jobs. A job's report holds
//! the engine's result, with vertices as numbers, and serialises as the command's `--json`, with
//! the user's labels. A job prints nothing, and has no clock or thread but through its budget.
//!
//! ```
//! use chromadoku::colouring::Colour;
//! use chromadoku::formats::Coloured;
//! use chromadoku::jobs::{self, ColourOptions, GraphItem};
//! use chromadoku::{Budget, graph};
//!
//! let item = GraphItem::from(graph::named("path:2", 0)?);
//! let lists = [(0, vec![Colour::Name("red".into())])];
//! let colours = item.number_colours(Coloured::Vertices, &lists, &[], |doubt| eprintln!("{doubt}"))?;
//! let options = ColourOptions::default();
//! let report = jobs::colour(&item, &colours, &options, &Budget::default())?;
//! assert_eq!(serde_json::json!(report)["colouring"]["0"], "red");
//! # Ok::<(), chromadoku::Error>(())
//! ```

mod census;
mod check;
mod colour;
mod count;
mod critical;
mod explain;
mod generate;
mod independent_set;
mod item;
mod kinds;
mod labels;
mod loops;
mod polynomial;
mod relative;
mod solve;
mod steps;
mod transform;
mod usual_time;
mod verify;
mod working;

pub use census::census_options;
pub use check::{check, check_aim, check_problem, export};
pub use colour::{ColourOptions, ColourReport, colour};
pub use count::is_answer;
pub use critical::{CriticalReport, critical};
pub use explain::{ExplainReport, explain};
pub use generate::{empty_board, rating_range};
pub use independent_set::{SetReport, independent_set};
pub use item::GraphItem;
pub use kinds::{KindColourReport, KindVerifyReport, Problem, colour_of_kind, verify_of_kind};
pub use loops::{Aim, Loops};
pub use polynomial::{PolynomialOptions, PolynomialReport, polynomial, polynomial_steps};
pub use relative::{KindReport, polynomial_of_kind};
pub use solve::{SolveReport, clash, solutions};
pub use transform::{Transformation, transform};
pub use verify::{VerifyReport, verify_colouring, verify_grid};
pub use working::Working;
