//! The table of invariants.

use crate::choice::choice;
use crate::colouring;
use crate::polynomial::Kind;

/// What sort of value an invariant has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Truth,
    Number,
    /// A number that may be huge, and so is a string in JSON.
    Count,
    Polynomial(Kind),
    /// The best value of a kind of colouring, which may be a fraction.
    Best(colouring::Kind),
}

/// How long an invariant takes, from the quickest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cost {
    Degrees,
    Linear,
    Quadratic,
    /// Exponential at worst, but seldom long.
    Symmetry,
    SetSearch,
    ColourSearch,
    ManySearches,
    Polynomial,
}

macro_rules! invariants {
    ($($(#[$doc:meta])* $variant:ident = $name:literal: $sort:ident $(($kind:expr))?, $cost:ident;)+) => {
        choice! {
            /// Something that a census can measure. It does not depend on the vertices' names.
            pub enum Invariant "invariant" {
                $($(#[$doc])* $variant = $name,)+
            }
        }

        impl Invariant {
            #[inline]
            pub(super) fn sort(self) -> Sort {
                match self {
                    $(Self::$variant => Sort::$sort $(($kind))?,)+
                }
            }

            #[inline]
            pub(super) fn cost(self) -> Cost {
                match self {
                    $(Self::$variant => Cost::$cost,)+
                }
            }
        }
    };
}

// `in_words` and `in_general` compute each row.
invariants! {
    /// The number of vertices.
    Vertices = "vertices": Number, Degrees;
    /// The number of edges, loops aside.
    Edges = "edges": Number, Degrees;
    /// The lowest degree.
    MinDegree = "min_degree": Number, Degrees;
    /// The highest degree.
    MaxDegree = "max_degree": Number, Degrees;
    /// The number of connected components.
    Components = "components": Number, Linear;
    /// The number of triangles.
    Triangles = "triangles": Number, Quadratic;
    /// The length of a shortest cycle. It is infinite in a forest.
    Girth = "girth": Number, Quadratic;
    /// The greatest distance. It is infinite if the graph is not connected.
    Diameter = "diameter": Number, Quadratic;
    /// The highest least degree of a subgraph.
    Degeneracy = "degeneracy": Number, Linear;
    /// The size of a largest clique.
    CliqueNumber = "clique_number": Number, SetSearch;
    /// The size of a largest independent set.
    IndependenceNumber = "independence_number": Number, SetSearch;
    /// The fewest colours for the vertices. It is infinite if no number will do.
    ChromaticNumber = "chromatic_number": Number, ColourSearch;
    /// The fewest colours for the edges.
    ChromaticIndex = "chromatic_index": Number, ColourSearch;
    /// The order of the automorphism group.
    Automorphisms = "automorphisms": Count, Symmetry;
    /// The polynomial that counts the colourings.
    ChromaticPolynomial = "chromatic_polynomial": Polynomial(Kind::Chromatic), Polynomial;
    /// Whether it has at most one component.
    Connected = "connected": Truth, Linear;
    /// Whether two colours are enough.
    Bipartite = "bipartite": Truth, Linear;
    /// Whether all degrees are equal.
    Regular = "regular": Truth, Degrees;
    /// Whether it can be drawn in the plane with no crossing.
    Planar = "planar": Truth, Quadratic;
    /// Whether every cycle but a triangle has a chord.
    Chordal = "chordal": Truth, Quadratic;
    /// Whether every induced subgraph needs only as many colours as its largest clique.
    Perfect = "perfect": Truth, ColourSearch;
    /// Whether it needs fewer colours without any one vertex.
    VertexCritical = "vertex_critical": Truth, ManySearches;
    /// Whether it needs fewer colours without any one edge or vertex.
    EdgeCritical = "edge_critical": Truth, ManySearches;
    /// The least width of a tree decomposition.
    Treewidth = "treewidth": Number, ManySearches;
    /// See [`Kind::Tutte`].
    TuttePolynomial = "tutte_polynomial": Polynomial(Kind::Tutte), Polynomial;
    /// See [`Kind::Flow`].
    FlowPolynomial = "flow_polynomial": Polynomial(Kind::Flow), Polynomial;
    /// See [`Kind::Reliability`].
    ReliabilityPolynomial = "reliability_polynomial": Polynomial(Kind::Reliability), Polynomial;
    /// See [`Kind::Independence`].
    IndependencePolynomial = "independence_polynomial": Polynomial(Kind::Independence), Polynomial;
    /// See [`Kind::Clique`].
    CliquePolynomial = "clique_polynomial": Polynomial(Kind::Clique), Polynomial;
    /// See [`Kind::Matching`].
    MatchingPolynomial = "matching_polynomial": Polynomial(Kind::Matching), Polynomial;
    /// See [`Kind::Characteristic`].
    CharacteristicPolynomial = "characteristic_polynomial": Polynomial(Kind::Characteristic), Polynomial;
    /// See [`Kind::Symmetric`].
    SymmetricPolynomial = "symmetric_polynomial": Polynomial(Kind::Symmetric), Polynomial;
    /// Whether the symmetric function has no negative coefficient in the elementary basis.
    EPositive = "e_positive": Truth, Polynomial;
    /// The same in the Schur basis.
    SchurPositive = "schur_positive": Truth, Polynomial;
    /// See [`colouring::Kind::Equitable`].
    EquitableNumber = "equitable_number": Best(colouring::Kind::Equitable), ManySearches;
    /// See [`colouring::Kind::Clashes`].
    ClashesNumber = "clashes_number": Best(colouring::Kind::Clashes), ManySearches;
    /// See [`colouring::Kind::Weighted`].
    WeightedNumber = "weighted_number": Best(colouring::Kind::Weighted), ManySearches;
    /// See [`colouring::Kind::Sum`].
    SumNumber = "sum_number": Best(colouring::Kind::Sum), ManySearches;
    /// See [`colouring::Kind::Multi`].
    MultiNumber = "multi_number": Best(colouring::Kind::Multi), ManySearches;
    /// See [`colouring::Kind::Total`].
    TotalNumber = "total_number": Best(colouring::Kind::Total), ManySearches;
    /// See [`colouring::Kind::Acyclic`].
    AcyclicNumber = "acyclic_number": Best(colouring::Kind::Acyclic), ManySearches;
    /// See [`colouring::Kind::Star`].
    StarNumber = "star_number": Best(colouring::Kind::Star), ManySearches;
    /// See [`colouring::Kind::Columns`].
    ColumnsNumber = "columns_number": Best(colouring::Kind::Columns), ManySearches;
    /// See [`colouring::Kind::Rows`].
    RowsNumber = "rows_number": Best(colouring::Kind::Rows), ManySearches;
    /// See [`colouring::Kind::Fractional`].
    FractionalNumber = "fractional_number": Best(colouring::Kind::Fractional), ManySearches;
    /// See [`colouring::Kind::Grundy`].
    GrundyNumber = "grundy_number": Best(colouring::Kind::Grundy), ManySearches;
    /// See [`colouring::Kind::B`].
    BNumber = "b_number": Best(colouring::Kind::B), ManySearches;
}

impl Invariant {
    pub(super) fn counts_parallel_edges(self) -> bool {
        matches!(self.sort(), Sort::Polynomial(kind) if kind.counts_parallel_edges())
    }

    /// Whether it is computed from the chromatic number.
    #[inline]
    pub(super) fn needs_colours(self) -> bool {
        matches!(self, Self::VertexCritical | Self::EdgeCritical)
    }
}
