//! What colouring finds, and its evidence.

use serde::{Deserialize, Serialize};

use crate::Status;
use crate::certificate::Certificate;
use crate::choice::choice;

/// A colouring, or a proof that there is none. Giving up is neither: it is an
/// [`Error`](crate::Error) for which [`gave_up`](crate::Error::gave_up) is true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[must_use]
pub enum Answer {
    /// A colouring that meets all that was asked.
    Solved(Colouring),
    /// It is proved that no colouring does.
    Unsolvable(Proof),
}

impl Answer {
    /// Which of the two it is.
    pub fn status(&self) -> Status {
        match self {
            Self::Solved(_) => Status::Solved,
            Self::Unsolvable(_) => Status::Unsolvable,
        }
    }

    /// The colouring, or `None` if it is proved that there is none.
    pub fn colouring(self) -> Option<Colouring> {
        match self {
            Self::Solved(colouring) => Some(colouring),
            Self::Unsolvable(_) => None,
        }
    }

    /// The proof that there is no colouring, or `None` if there is one.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Solved(_) => None,
            Self::Unsolvable(proof) => Some(proof),
        }
    }

    /// The certificate, if [`ColourOptions::certificate`](super::ColourOptions::certificate) asked for it.
    pub fn certificate(&self) -> Option<&Certificate> {
        match self {
            Self::Solved(colouring) => colouring.certificate.as_deref(),
            Self::Unsolvable(proof) => proof.certificate.as_deref(),
        }
    }

    pub(crate) fn clash(witness: Witness, pair: (usize, usize)) -> Self {
        let (lower_bound, clash, clique, certificate) = (None, Some(pair), Vec::new(), None);
        Self::Unsolvable(Proof { witness, lower_bound, clash, clique, nodes: 0, certificate })
    }
}

/// A proper colouring, and how far from the best it can be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Colouring {
    /// The highest colour used. Only a precolouring can leave a lower one unused.
    pub colours: u32,
    /// No colouring does with fewer colours than this.
    pub lower_bound: u32,
    /// Whether `colours` meets `lower_bound`, and so is the chromatic number.
    pub optimal: bool,
    /// What proves `lower_bound`.
    pub witness: Witness,
    /// The colour of each vertex, from 1.
    pub colouring: Vec<u32>,
    /// The largest clique that was found, in rising order.
    pub clique: Vec<usize>,
    /// The nodes of exact searches and the moves of local searches, together.
    pub nodes: u64,
    /// Each colouring that was the best so far, in order.
    pub history: Vec<Improvement>,
    /// Why a search dropped out with time to spare, such as a formula too large for the memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped_early: Option<String>,
    /// The file for a checker, if [`ColourOptions::certificate`](super::ColourOptions::certificate) asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Box<Certificate>>,
}

/// The moment at which a better colouring was found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Improvement {
    /// The time since the work began.
    pub seconds: f64,
    /// The colours of that colouring.
    pub colours: u32,
}

/// Why no colouring meets what was asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof {
    /// What proves it.
    pub witness: Witness,
    /// A colouring would need at least this many colours. `None` if no number would do.
    pub lower_bound: Option<u32>,
    /// Two neighbours that are fixed to one colour, or twice a vertex that has a loop.
    pub clash: Option<(usize, usize)>,
    /// The largest clique that was found, in rising order.
    pub clique: Vec<usize>,
    /// The nodes of exact searches and the moves of local searches, together.
    pub nodes: u64,
    /// The file for a checker, if [`ColourOptions::certificate`](super::ColourOptions::certificate) asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Box<Certificate>>,
}

choice! {
    /// The argument that proves a lower bound.
    pub enum Witness "witness" {
        /// The vertices of a clique all need different colours.
        Clique = "clique",
        /// The precolouring clashes, or leaves some vertex no lower colour.
        Precolouring = "precolouring",
        /// A vertex is joined to itself.
        Loop = "loop",
        /// The graph holds an image of a generalised Mycielski graph that needs this many.
        Mycielski = "mycielski",
        /// The largest independent sets are too small, or do not fit together, for fewer to cover
        /// the graph.
        IndependentSets = "independent-sets",
        /// Under some weights on the vertices, fewer independent sets cannot carry the total.
        Fractional = "fractional",
        /// An edge colouring only: some component has more edges than Δ matchings can hold.
        Overfull = "overfull",
        /// Backtracking tried every way to use one colour fewer.
        Backtracking = "backtracking",
        /// The SAT solver refuted one colour fewer.
        Sat = "sat",
        /// Merging or joining pairs of vertices gives cases, and weights rule out one colour fewer
        /// in each.
        BranchAndPrice = "branch-and-price",
        /// The vertices weigh too much for fewer classes, or one for any.
        Capacity = "capacity",
        /// Fewer classes of this kind cannot hold so many vertices or edges.
        Counting = "counting",
        /// The vertices of each weight or more need so many classes.
        Levels = "levels",
        /// Too few vertices have enough neighbours for more colours.
        Degrees = "degrees",
    }
}
