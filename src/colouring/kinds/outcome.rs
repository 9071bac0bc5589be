//! What a search for a kind of colouring finds.

use serde::{Deserialize, Serialize};

use super::{Assignment, Kind};
use crate::Status;
use crate::algebra::Fraction;
use crate::certificate::Certificate;
use crate::colouring::{Answer, Colouring, Improvement, Witness};

/// A colouring of some [`Kind`], or the reason that there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// A colouring that meets all that was asked.
    Solved(Box<Solution>),
    /// It is proved that no colouring does.
    Unsolvable(Refusal),
}

/// A colouring, and how far from the best it can be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// The problem that it solves.
    pub kind: Kind,
    /// The colours of the vertices.
    pub assignment: Assignment,
    /// The highest colour used.
    pub colours: u32,
    /// What the kind makes least, or for some greatest.
    pub value: Fraction,
    /// No colouring has a better value than this.
    pub bound: Fraction,
    /// Whether the value meets the bound.
    pub optimal: bool,
    /// What proves the bound.
    pub witness: Witness,
    /// The nodes of exact searches and the moves of local searches, together.
    pub nodes: u64,
    /// Each colouring that was the best so far, if the kind counts colours.
    pub history: Vec<Improvement>,
    /// Why the search dropped out with time to spare, such as the memory limit.
    pub stopped_early: Option<String>,
    /// The file for a checker, if one was asked for.
    pub certificate: Option<Box<Certificate>>,
}

/// Why no colouring meets what was asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refusal {
    /// What proves it.
    pub witness: Witness,
    /// The vertices to blame: one that is too heavy or has a loop, or two that are given one colour.
    pub vertices: Vec<usize>,
    /// The nodes of exact searches and the moves of local searches, together.
    pub nodes: u64,
    /// The file for a checker, if one was asked for.
    pub certificate: Option<Box<Certificate>>,
}

impl Outcome {
    /// Which of the two it is.
    pub fn status(&self) -> Status {
        self.solution().map_or(Status::Unsolvable, |_| Status::Solved)
    }

    /// The colouring, or `None` if it is proved that there is none.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable(_) => None,
        }
    }

    /// The work that it took.
    pub fn nodes(&self) -> u64 {
        match self {
            Self::Solved(solution) => solution.nodes,
            Self::Unsolvable(refusal) => refusal.nodes,
        }
    }

    /// The certificate, if one was asked for.
    pub fn certificate(&self) -> Option<&Certificate> {
        match self {
            Self::Solved(solution) => solution.certificate.as_deref(),
            Self::Unsolvable(refusal) => refusal.certificate.as_deref(),
        }
    }

    pub(super) fn certificate_mut(&mut self) -> &mut Option<Box<Certificate>> {
        match self {
            Self::Solved(solution) => &mut solution.certificate,
            Self::Unsolvable(refusal) => &mut refusal.certificate,
        }
    }

    pub(super) fn refused(witness: Witness, vertices: Vec<usize>) -> Self {
        Self::Unsolvable(Refusal { witness, vertices, nodes: 0, certificate: None })
    }

    /// The answer of a `kind` that is plain colouring of some graph.
    pub(super) fn of_plain(kind: Kind, answer: Answer) -> Self {
        match answer {
            Answer::Solved(best) => {
                let Colouring {
                    colouring,
                    lower_bound,
                    witness,
                    nodes,
                    history,
                    stopped_early,
                    certificate,
                    ..
                } = best;
                let solution = Solution::counted(kind, colouring.into(), lower_bound, witness);
                Self::from(Solution { nodes, history, stopped_early, certificate, ..solution })
            }
            Answer::Unsolvable(proof) => {
                let mut vertices =
                    Vec::from_iter(proof.clash.into_iter().flat_map(<[usize; 2]>::from));
                vertices.dedup();
                Self::Unsolvable(Refusal {
                    witness: proof.witness,
                    vertices,
                    nodes: proof.nodes,
                    certificate: proof.certificate,
                })
            }
        }
    }
}

impl From<Solution> for Outcome {
    fn from(solution: Solution) -> Self {
        Self::Solved(Box::new(solution))
    }
}

impl Solution {
    pub(super) fn new(
        kind: Kind,
        assignment: Assignment,
        [value, bound]: [Fraction; 2],
        witness: Witness,
    ) -> Self {
        let (colours, optimal) = (assignment.highest(), value == bound);
        let (nodes, history, stopped_early, certificate) = Default::default();
        Self {
            kind,
            assignment,
            colours,
            value,
            bound,
            optimal,
            witness,
            nodes,
            history,
            stopped_early,
            certificate,
        }
    }

    /// One whose value is its highest colour.
    pub(super) fn counted(
        kind: Kind,
        assignment: Assignment,
        bound: u32,
        witness: Witness,
    ) -> Self {
        let range = [assignment.highest(), bound].map(|colours| Fraction::ratio(colours, 1));
        Self::new(kind, assignment, range, witness)
    }
}
