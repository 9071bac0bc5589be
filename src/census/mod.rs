//! Many graphs in, a table out: filter them by a [`Condition`], show their [`Invariant`]s, and tally those.
//!
//! ```
//! use chromadoku::census::{self, CensusOptions, Invariant};
//! use chromadoku::{Budget, formats};
//!
//! let budget = Budget::default();
//! let options = CensusOptions::default()
//!     .condition("chromatic_number > clique_number".parse()?)
//!     .tally([Invariant::ChromaticNumber]);
//! let found = census::census(formats::named_graphs("connected:6", 0, &budget).unwrap(), &options, &budget)?;
//! assert_eq!(found.tally.rows().iter().map(|row| row.graphs).collect::<Vec<_>>(), [2, 1]);
//! # Ok::<(), chromadoku::Error>(())
//! ```

mod condition;
mod examiner;
mod in_general;
mod in_words;
mod invariant;
mod options;
mod row;
mod run;
mod specimen;
mod tally;
mod value;

pub use condition::Condition;
pub use examiner::{Examiner, Finding};
pub use invariant::Invariant;
pub use options::CensusOptions;
pub use row::Row;
pub use run::{Census, census};
pub use tally::{Tally, TallyRow};
pub use value::Value;
