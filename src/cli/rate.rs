//! `chromadoku rate`

use std::sync::{Mutex, PoisonError};

use crate::sudoku::{self, Grade, GradeOptions, Multiplicity, RateOptions};
use crate::{Puzzle, Result, jobs, plot};
use serde_json::json;

use super::frame::{Context, Exit, PuzzleArgs, Report, Spread};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Scale {
    /// Scanning, logic or guessing, with the techniques used
    Level,
    /// Sudoku Explainer's rating, pearl and diamond
    Se,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  chromadoku generate --count 5 | chromadoku rate --scale se")]
pub struct Args {
    /// What to rate on. With se, --plot draws a histogram of a batch
    #[arg(long, default_value = "level")]
    scale: Scale,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if args.scale == Scale::Se {
        return grade(args, context);
    }
    context.each(args.puzzles.items(context)?, Spread::Items, |puzzle, report| {
        let rating = sudoku::rate(&puzzle, &RateOptions::default(), context.budget())?;
        let techniques: Vec<&str> =
            rating.techniques.iter().map(|technique| technique.name()).collect();
        match rating.level {
            _ if context.args.json => report.json(json!(rating)),
            Some(level) if techniques.is_empty() => report.line(level),
            Some(level) => report.line(format_args!("{level}: {}", techniques.join(", "))),
            None => report.line(fault(rating.solutions)),
        }
        if rating.level.is_none() {
            refuse(&puzzle, "level", report);
        }
        report.plot(|| plot::grid(&puzzle, Some(&puzzle)));
        Ok(())
    });
    Ok(())
}

fn grade(args: &Args, context: &Context) -> Result<()> {
    let (mut puzzles, ratings) = (args.puzzles.items(context)?, Mutex::new(Vec::new()));
    let is_tallied = context.args.plot.is_some() && !puzzles.is_single();
    context.each(puzzles, Spread::Items, |puzzle, report| {
        let grade = sudoku::grade(&puzzle, &GradeOptions::default(), context.budget())?;
        match grade {
            _ if context.args.json => report.json(json!(grade)),
            Grade { rating: Some(rating), pearl: Some(pearl), diamond: Some(diamond), .. } => {
                report.line(format_args!("{rating} (pearl {pearl}, diamond {diamond})"));
            }
            _ => report.line(fault(grade.solutions)),
        }
        if grade.rating.is_none() {
            refuse(&puzzle, "rating", report);
        }
        if is_tallied {
            ratings.lock().unwrap_or_else(PoisonError::into_inner).extend(grade.rating);
        } else {
            report.plot(|| plot::grid(&puzzle, Some(&puzzle)));
        }
        Ok(())
    });
    let ratings = ratings.into_inner().unwrap_or_else(PoisonError::into_inner);
    if ratings.is_empty() { Ok(()) } else { context.plot(|| plot::ratings(&ratings)) }
}

fn fault(solutions: Multiplicity) -> &'static str {
    if solutions == Multiplicity::Zero { "no solution" } else { "several solutions" }
}

fn refuse(puzzle: &Puzzle, what: &str, report: &mut Report) {
    let reason = format!("only a puzzle with exactly one solution has a {what}");
    report.explain(Exit::No, jobs::clash(puzzle).map_or(reason, |clash| clash.message));
}
