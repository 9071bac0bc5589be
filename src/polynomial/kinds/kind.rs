//! The table of polynomials.

use super::problem::{Found, Problem};
use crate::Result;
use crate::polynomial::engines::Method;
use crate::text::choice::choice;

/// The variant of [`Formula`](super::Formula) that a kind gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    OneVariable,
    TwoVariables,
    Symmetric,
}

pub(crate) struct Row {
    variable: char,
    pub shape: Shape,
    /// Besides `Auto`.
    pub methods: &'static [Method],
    pub compute: fn(&Problem) -> Result<Found>,
}

macro_rules! kinds {
    ($($(#[$meta:meta])* $kind:ident = $name:literal: $file:ident, $variable:literal, $shape:ident, [$($method:ident),*];)+) => {
        choice! {
            /// A polynomial of a graph. Loops and parallel edges count where its definition counts them.
            #[derive(Default)]
            pub enum Kind "kind of polynomial" { $($(#[$meta])* $kind = $name,)+ }
        }

        impl Kind {
            pub(crate) fn row(self) -> Row {
                match self {
                    $(Self::$kind => Row {
                        variable: $variable,
                        shape: Shape::$shape,
                        methods: &[$(Method::$method),*],
                        compute: super::$file::compute,
                    },)+
                }
            }
        }
    };
}

// Each row gives a kind's name, its file, its variable, its shape and its methods.
kinds! {
    /// The proper colourings with λ colours.
    #[default]
    Chromatic = "chromatic": chromatic, 'λ', OneVariable, [DeletionContraction, Sweep, Subsets, Symmetry];
    /// The sum over sets A of edges of (x − 1)^(r(E) − r(A)) · (y − 1)^(|A| − r(A)), where r is the rank.
    Tutte = "tutte": tutte, 'x', TwoVariables, [Sweep, Subsets];
    /// The nowhere-zero flows with values in a group of order λ.
    Flow = "flow": flow, 'λ', OneVariable, [Sweep, Subsets];
    /// The chance that the graph is connected when each edge works with chance p.
    Reliability = "reliability": reliability, 'p', OneVariable, [Sweep, Subsets];
    /// The sum of xᵏ over the independent sets of k vertices, the empty one among them.
    Independence = "independence": independence, 'x', OneVariable, [Sweep, Subsets];
    /// The same over the cliques.
    Clique = "clique": clique, 'x', OneVariable, [Sweep, Subsets];
    /// The sum of xᵏ over the matchings of k edges.
    Matching = "matching": matching, 'x', OneVariable, [Sweep];
    /// det(xI − A), where A is the adjacency matrix. A loop puts 1 on its diagonal.
    Characteristic = "characteristic": characteristic, 'x', OneVariable, [];
    /// Stanley's chromatic symmetric function.
    Symmetric = "symmetric": symmetric, 'x', Symmetric, [Subsets];
}

impl Kind {
    /// Its variable, or the first of them.
    pub fn variable(self) -> char {
        self.row().variable
    }
}
