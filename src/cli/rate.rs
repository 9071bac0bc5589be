//! `chromadoku rate`

use chromadoku::sudoku::{self, Multiplicity, RateOptions};
use chromadoku::{Result, jobs, plot};
use serde_json::json;

use super::frame::{Context, Exit, PuzzleArgs, Spread};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  chromadoku generate --count 5 | chromadoku rate")]
pub struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    context.each(args.puzzles.items(context)?, Spread::Items, |puzzle, report| {
        let rating = sudoku::rate(&puzzle, &RateOptions::default(), context.budget())?;
        let techniques: Vec<&str> =
            rating.techniques.iter().map(|technique| technique.name()).collect();
        match (rating.level, rating.solutions) {
            _ if context.args.json => report.json(json!(rating)),
            (Some(level), _) if techniques.is_empty() => report.line(level),
            (Some(level), _) => report.line(format_args!("{level}: {}", techniques.join(", "))),
            (None, Multiplicity::Zero) => report.line("no solution"),
            (None, _) => report.line("several solutions"),
        }
        if rating.level.is_none() {
            let reason = "only a puzzle with exactly one solution has a level";
            let clash = jobs::clash(&puzzle);
            report.explain(Exit::No, clash.as_ref().map_or(reason, |clash| &clash.message));
        }
        report.plot(|| plot::grid(&puzzle, Some(&puzzle)));
        Ok(())
    });
    Ok(())
}
