//! Solving a puzzle in steps that a person can follow.

use std::borrow::Cow;
use std::time::Duration;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::labels::List;
use crate::sudoku::{self, Candidate, ExplainOptions, Explanation, Step, Technique};
use crate::{Budget, Graph, Puzzle, Result, Status, Warning, WarningKind};

/// A look at the other solutions is only for a warning, so it is brief.
const GLANCE: Duration = Duration::from_secs(1);

/// What [`explain`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExplainReport {
    /// The steps.
    pub explanation: Explanation,
    /// The grid that they reach, if that is a solution.
    pub solution: Option<Puzzle>,
}

/// Explains a puzzle.
///
/// # Errors
/// As for [`sudoku::explain()`].
pub fn explain(
    puzzle: &Puzzle,
    options: &ExplainOptions,
    budget: &Budget,
) -> Result<ExplainReport> {
    let explanation = sudoku::explain(puzzle, options, budget)?;
    let last = || explanation.grids().last().unwrap_or_else(|| puzzle.clone());
    Ok(ExplainReport { solution: (explanation.status == Status::Solved).then(last), explanation })
}

impl ExplainReport {
    /// A warning if a second's search shows that the solution is not the only one.
    pub fn other_solutions(&self, budget: &Budget) -> Option<Warning> {
        self.solution.as_ref()?;
        let brief = budget.clone().time_limit(GLANCE);
        let answer = sudoku::solve(&self.explanation.puzzle, &Default::default(), &brief).ok()?;
        (answer.unique == Some(false))
            .then(|| Warning::new(WarningKind::Improper, "the puzzle has several solutions"))
    }
}

impl Serialize for ExplainReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Explanation { puzzle, steps, status, .. } = &self.explanation;
        let mut fields = serializer.serialize_struct("ExplainReport", 3)?;
        fields.serialize_field("status", status)?;
        fields.serialize_field("steps", &Steps(puzzle.board().graph(), steps))?;
        fields.serialize_field("solution", &self.solution.as_ref().map(Puzzle::cells))?;
        fields.end()
    }
}

/// Steps, with the graph that names their cells.
struct Steps<'a>(&'a Graph, &'a [Step]);

#[derive(Serialize)]
struct StepFields<'a> {
    technique: Technique,
    reason: &'a str,
    cells: List<'a>,
    digit: Option<u8>,
    candidates: Vec<Mark<'a>>,
    placement: Option<Mark<'a>>,
    eliminations: Vec<Mark<'a>>,
    erasure: Option<Mark<'a>>,
    trial: Steps<'a>,
    depth: usize,
}

#[derive(Serialize)]
struct Mark<'a> {
    cell: Cow<'a, str>,
    digit: u8,
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(graph, steps) = *self;
        let mark = |mark: &Candidate| Mark { cell: graph.label(mark.cell), digit: mark.digit };
        serializer.collect_seq(steps.iter().map(|step| StepFields {
            technique: step.technique,
            reason: &step.reason,
            cells: List::of(graph, &step.cells),
            digit: step.digit,
            candidates: step.candidates.iter().map(mark).collect(),
            placement: step.placement.as_ref().map(mark),
            eliminations: step.eliminations.iter().map(mark).collect(),
            erasure: step.erasure.as_ref().map(mark),
            trial: Steps(graph, &step.trial),
            depth: step.depth,
        }))
    }
}
