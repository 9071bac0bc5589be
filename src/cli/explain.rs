//! `chromadoku explain`

use std::time::Duration;

use chromadoku::sudoku::{
    self, Candidate, ExplainMethod, ExplainOptions, Explanation, Status, Step,
};
use chromadoku::{Board, Puzzle, Result, plot};
use serde_json::{Value, json};

use super::frame::{Context, Exit, PuzzleArgs, Report, Spread, choices, words};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  chromadoku explain 1.....2..3.....4 --steps 1")]
pub struct Args {
    /// The method to follow
    #[arg(long, default_value = "logic", value_parser = choices(ExplainMethod::ALL))]
    method: ExplainMethod,
    /// Stop after this many steps; 1 is a hint [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    steps: Option<u32>,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let steps = args.steps.map(|steps| steps as usize);
    let options = steps
        .into_iter()
        .fold(ExplainOptions::default().method(args.method), ExplainOptions::steps);
    context.each(args.puzzles.items(context)?, Spread::Items, |puzzle, report| {
        let explanation = sudoku::explain(&puzzle, &options, context.budget())?;
        let (status, made) = (explanation.status, explanation.steps.len());
        let last = explanation.grids().last().unwrap_or(puzzle);
        if context.args.json {
            let solution = (status == Status::Solved).then(|| last.cells());
            let steps = step_fields(&explanation.steps, last.board());
            report.json(json!({ "status": status, "steps": steps, "solution": solution }));
        } else {
            write(&explanation, &last, report);
        }
        match status {
            Status::Solved if !context.args.quiet && has_other_solutions(&explanation, context) => {
                report.warn("the puzzle has several solutions");
            }
            Status::Solved => {}
            Status::Unsolvable => report.explain(Exit::No, "the puzzle has no solution"),
            _ if steps == Some(made) => {}
            _ => report.explain(
                Exit::GaveUp,
                format_args!("stopped after {made} steps, short of the end"),
            ),
        }
        report.plot(|| plot::explanation(&explanation));
        Ok(())
    });
    Ok(())
}

/// A short look is enough for a warning.
fn has_other_solutions(explanation: &Explanation, context: &Context) -> bool {
    let brief = context.budget().clone().time_limit(Duration::from_secs(1));
    let answer = sudoku::solve(&explanation.puzzle, &Default::default(), &brief);
    answer.is_ok_and(|answer| answer.unique == Some(false))
}

fn step_fields(steps: &[Step], board: &Board) -> Value {
    let mark =
        |mark: &Candidate| json!({ "cell": board.cell_name(mark.cell), "digit": mark.digit });
    let fields = |step: &Step| {
        json!({
            "technique": step.technique,
            "reason": step.reason,
            "cells": words::labels(board.graph(), step.cells.iter().copied()),
            "digit": step.digit,
            "candidates": step.candidates.iter().map(mark).collect::<Value>(),
            "placement": step.placement.as_ref().map(mark),
            "eliminations": step.eliminations.iter().map(mark).collect::<Value>(),
            "erasure": step.erasure.as_ref().map(mark),
            "trial": step_fields(&step.trial, board),
            "depth": step.depth,
        })
    };
    steps.iter().map(fields).collect()
}

fn write(explanation: &Explanation, last: &Puzzle, report: &mut Report) {
    report.heading();
    let width = explanation.steps.len().to_string().len();
    for (number, step) in (1..).zip(&explanation.steps) {
        for Step { technique, reason, depth, .. } in &step.trial {
            report.line(format_args!(
                "{:width$}  {}{technique}: {reason}",
                "",
                "| ".repeat(*depth)
            ));
        }
        report.line(format_args!("{number:width$}. {}: {}", step.technique, step.reason));
    }
    if explanation.status == Status::Solved {
        report.line(format_args!("{last:#}"));
    }
}
