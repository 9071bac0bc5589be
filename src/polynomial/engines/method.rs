//! The names of the engines.

use crate::text::choice::choice;

choice! {
    /// A way to compute a chromatic polynomial. All give the same answer.
    #[derive(Default)]
    pub enum Method "polynomial method" {
        /// Takes the graph apart, and gives each piece to the engine that looks cheapest for it.
        #[default]
        Auto = "auto",
        /// The textbook recurrence, with reductions and a cache. For up to about 25 vertices.
        DeletionContraction = "deletion-contraction",
        /// Sums out the vertices along a tree decomposition. For sparse graphs,
        /// puzzles, and lists of colours.
        Sweep = "sweep",
        /// Counts partitions into independent sets over subsets. For dense graphs.
        Subsets = "subsets",
        /// Inclusion-exclusion over subsets up to symmetry. For Sudoku, Latin and cube graphs.
        Symmetry = "symmetry",
    }
}
