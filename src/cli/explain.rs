//! `chromadoku explain`

use chromadoku::jobs::{self, ExplainReport};
use chromadoku::sudoku::{ExplainMethod, ExplainOptions, Status, Step, Technique};
use chromadoku::{Result, plot};
use serde_json::json;

use super::frame::{Context, Exit, PuzzleArgs, Report, Spread, choices};

#[derive(clap::Args)]
#[command(after_help = after_help())]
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

fn after_help() -> String {
    let techniques = Vec::from_iter(Technique::ALL.iter().map(|known| known.name())).join(", ");
    format!("Techniques: {techniques}\n\nExample:\n  chromadoku explain 1.....2..3.....4 --steps 1")
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let steps = args.steps.map(|steps| steps as usize);
    let options = steps
        .into_iter()
        .fold(ExplainOptions::default().method(args.method), ExplainOptions::steps);
    context.each(args.puzzles.items(context)?, Spread::Items, |puzzle, report| {
        let found = jobs::explain(&puzzle, &options, context.budget())?;
        let (status, made) = (found.explanation.status, found.explanation.steps.len());
        if context.args.json {
            report.json(json!(found));
        } else {
            write(&found, report);
        }
        match status {
            Status::Solved if !context.args.quiet => {
                report.warn_of(&found.other_solutions(context.budget()));
            }
            Status::Solved => {}
            Status::Unsolvable => report.explain(Exit::No, "the puzzle has no solution"),
            _ if steps == Some(made) => {}
            _ => report.explain(
                Exit::GaveUp,
                format_args!("stopped after {made} steps, short of the end"),
            ),
        }
        report.plot(|| plot::explanation(&found.explanation));
        Ok(())
    });
    Ok(())
}

fn write(ExplainReport { explanation, solution, .. }: &ExplainReport, report: &mut Report) {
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
    if let Some(solution) = solution {
        report.line(format_args!("{solution:#}"));
    }
}
