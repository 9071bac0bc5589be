//! The names of the polynomials.

use crate::choice::choice;

choice! {
    /// A polynomial of a graph.
    #[derive(Default)]
    pub enum Kind "kind of polynomial" {
        /// The proper colourings with λ colours.
        #[default]
        Chromatic = "chromatic",
        /// The sum over sets A of edges of (x − 1)^(r(E) − r(A)) · (y − 1)^(|A| − r(A)), where r is the rank.
        Tutte = "tutte",
        /// The nowhere-zero flows with values in a group of order λ.
        Flow = "flow",
        /// The chance that the graph is connected when each edge works with chance p.
        Reliability = "reliability",
        /// The sum of xᵏ over the independent sets of k vertices, the empty one among them.
        Independence = "independence",
        /// The same over the cliques.
        Clique = "clique",
        /// The sum of xᵏ over the matchings of k edges.
        Matching = "matching",
        /// det(xI − A), where A is the adjacency matrix. A loop puts 1 on its diagonal.
        Characteristic = "characteristic",
        /// Stanley's chromatic symmetric function.
        Symmetric = "symmetric",
    }
}

impl Kind {
    /// Its variable, or the first of them.
    pub fn variable(self) -> char {
        match self {
            Self::Chromatic | Self::Flow => 'λ',
            Self::Reliability => 'p',
            _ => 'x',
        }
    }

    /// Whether parallel edges make a difference to it.
    pub(crate) fn counts_parallel_edges(self) -> bool {
        matches!(
            self,
            Self::Tutte | Self::Flow | Self::Reliability | Self::Matching | Self::Characteristic
        )
    }
}
