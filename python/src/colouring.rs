//! Plain colouring, and its steps.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::convert::PartialColouring;
use crate::graphs::{PyGraph, PyNumbering, coloured};
use crate::limits::Limits;
use crate::{Raises, Warnings, Whole, choose, set, to_json};
use chromadoku::formats::{self, Coloured, Input};
use chromadoku::jobs::{self, ColourOptions, ColourReport};
use chromadoku::{Result, Warning};

/// The method, the order, the colours, the iterations, the seed, whether to colour edges, whether to
/// show steps, and the sequence.
pub type Settings = (
    Option<String>,
    Option<String>,
    Option<Whole<u32>>,
    Option<Whole<u64>>,
    Whole<u64>,
    bool,
    bool,
    Option<Vec<usize>>,
);

pub fn colour_options(settings: Settings, certificate: bool) -> Result<ColourOptions> {
    let (method, order, colours, iterations, seed, edges, steps, sequence) = settings;
    let options = ColourOptions::default().for_python().coloured(coloured(edges)).seed(seed.0);
    let options = choose(options.certificate(certificate), method, ColourOptions::method)?;
    let options = choose(options, order, ColourOptions::order)?;
    let options = set(options, colours, ColourOptions::colours);
    let options = set(options, iterations, ColourOptions::iterations);
    Ok(sequence.into_iter().fold(options.steps(steps), ColourOptions::sequence))
}

/// What a colouring starts from: a colour for each vertex, a certificate's JSON, or a file.
#[derive(FromPyObject)]
pub enum Given {
    Certificate(String),
    Colouring(PartialColouring),
    File(PathBuf),
}

/// A colouring as JSON, whether its vertices stand for edges, why it stopped early, its certificate as
/// JSON, and its trace: as JSON, and then as text and LaTeX, each without and with blanks.
pub type Found = (String, bool, Option<String>, Option<String>, Option<Vec<String>>);

pub fn found(report: ColourReport, warnings: &mut Vec<Warning>) -> Found {
    let (json, by_edge) = (to_json(&report), report.coloured == Coloured::Edges);
    let trace = report.working().map(|steps| {
        vec![
            to_json(&report.trace),
            steps.text(false),
            steps.text(true),
            steps.latex(false),
            steps.latex(true),
        ]
    });
    let certificate = report.answer.certificate().map(to_json);
    warnings.extend(report.warnings);
    (
        json,
        by_edge,
        report.answer.colouring().and_then(|best| best.stopped_early),
        certificate,
        trace,
    )
}

#[pyfunction]
pub fn colour(
    py: Python<'_>,
    graph: &PyGraph,
    numbering: &PyNumbering,
    settings: Settings,
    certificate: bool,
    starts: Vec<Given>,
    limits: &Limits,
) -> Raises<(Found, Warnings)> {
    let (edges, options) = (settings.5, colour_options(settings, certificate)?);
    limits.run(py, |budget| {
        let (mut options, mut warnings) = (options.clone(), Vec::new());
        for given in &starts {
            let warn = |warning| warnings.push(warning);
            options = options.start(match given {
                Given::Certificate(json) => {
                    formats::read_certificate(Input::text(json), budget)?.into()
                }
                Given::Colouring(colours) => numbering.0.number(&colours.0)?.into(),
                Given::File(path) => graph.0.read_start(
                    coloured(edges),
                    Input::open(path)?,
                    &numbering.0,
                    budget,
                    warn,
                )?,
            });
        }
        Ok((
            found(jobs::colour(&graph.0, &numbering.0, &options, budget)?, &mut warnings),
            Warnings(warnings),
        ))
    })
}
