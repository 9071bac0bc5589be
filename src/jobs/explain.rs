//! Solving a puzzle in steps that a person can follow.

use std::borrow::Cow;
use std::time::Duration;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::labels::List;
use crate::sudoku::{
    self, Candidate, ExplainMethod, ExplainOptions, Explanation, Link, Step, Technique,
};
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
    is_advanced: bool,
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
    let is_advanced = options.check()? == ExplainMethod::Advanced;
    Ok(ExplainReport {
        solution: (explanation.status == Status::Solved).then(last),
        explanation,
        is_advanced,
    })
}

impl ExplainReport {
    /// A warning if a second's search shows that the solution is not the only one.
    pub fn other_solutions(&self, budget: &Budget) -> Option<Warning> {
        (self.solution.is_some() && self.glance(budget)?.unique == Some(false))
            .then(|| Warning::new(WarningKind::Improper, "the puzzle has several solutions"))
    }

    /// A warning if the steps stop short, and a second's search shows that they lead nowhere.
    pub fn dead_end(&self, budget: &Budget) -> Option<Warning> {
        let message = "this grid has no solution, so the steps lead nowhere; give it as an attempt at its puzzle to find the slip";
        (self.explanation.status == Status::Unknown
            && self.glance(budget)?.status == Status::Unsolvable)
            .then(|| Warning::new(WarningKind::Improper, message))
    }

    /// Why the steps stop short of the end.
    pub fn shortfall(&self, budget: &Budget) -> String {
        let made = match self.explanation.steps.len() {
            1 => "1 step".into(),
            count => format!("{count} steps"),
        };
        match self.explanation.stuck.then(|| self.glance(budget)?.unique) {
            None => format!("stopped after {made}, short of the end"),
            Some(Some(false)) => {
                format!("stopped after {made}: the puzzle has several solutions")
            }
            Some(_) => format!("the techniques ran out after {made}"),
        }
    }

    fn glance(&self, budget: &Budget) -> Option<sudoku::Answer> {
        sudoku::solve(
            &self.explanation.puzzle,
            &Default::default(),
            &budget.clone().time_limit(GLANCE),
        )
        .ok()
    }
}

impl Serialize for ExplainReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Explanation { puzzle, steps, status, stuck, mistakes } = &self.explanation;
        let graph = puzzle.board().graph();
        let mut fields = serializer.serialize_struct("ExplainReport", 3)?;
        fields.serialize_field("status", status)?;
        if let Some(mistakes) = mistakes {
            fields.serialize_field("mistakes", &List::of(graph, mistakes))?;
        }
        if self.is_advanced {
            fields.serialize_field("stuck", stuck)?;
        }
        fields.serialize_field("steps", &Steps(graph, steps, self.is_advanced))?;
        fields.serialize_field("solution", &self.solution.as_ref().map(Puzzle::cells))?;
        fields.end()
    }
}

/// Steps, with the graph that names their cells, and whether they are advanced.
struct Steps<'a>(&'a Graph, &'a [Step], bool);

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
    #[serde(flatten)]
    chain: Option<ChainFields<'a>>,
}

#[derive(Serialize)]
struct ChainFields<'a> {
    links: Vec<LinkFields<'a>>,
    colours: Vec<Vec<Mark<'a>>>,
    eureka: Option<&'a str>,
}

#[derive(Serialize)]
struct LinkFields<'a> {
    from: Mark<'a>,
    to: Mark<'a>,
    strong: bool,
}

#[derive(Serialize)]
struct Mark<'a> {
    cell: Cow<'a, str>,
    digit: u8,
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(graph, steps, is_advanced) = *self;
        let mark = |mark: &Candidate| Mark { cell: graph.label(mark.cell), digit: mark.digit };
        let link = |link: &Link| LinkFields {
            from: mark(&link.from),
            to: mark(&link.to),
            strong: link.strong,
        };
        serializer.collect_seq(steps.iter().map(|step| StepFields {
            technique: step.technique,
            reason: &step.reason,
            cells: List::of(graph, &step.cells),
            digit: step.digit,
            candidates: step.candidates.iter().map(mark).collect(),
            placement: step.placement.as_ref().map(mark),
            eliminations: step.eliminations.iter().map(mark).collect(),
            erasure: step.erasure.as_ref().map(mark),
            trial: Steps(graph, &step.trial, is_advanced),
            depth: step.depth,
            chain: is_advanced.then(|| ChainFields {
                links: step.links.iter().map(link).collect(),
                colours:
                    step.colours.iter().map(|marks| marks.iter().map(mark).collect()).collect(),
                eureka: step.eureka.as_deref(),
            }),
        }))
    }
}
