//! `chromadoku generate`

use std::path::PathBuf;
use std::time::Instant;

use chromadoku::sudoku::{self, GenerateOptions, Level, Symmetry};
use chromadoku::{Result, jobs, plot};
use serde_json::json;

use super::frame::{BoardArgs, Context, Items, Layout, Spread, choices};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  chromadoku generate --level logic --symmetry rotational --count 10 --seed 7"
)]
pub struct Args {
    /// An empty board [default: sudoku:9, or the board that --box or --regions gives]
    #[arg(value_name = "BOARD")]
    name: Option<PathBuf>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The level that `rate` must give them [default: any]
    #[arg(long, value_parser = choices(Level::ALL))]
    level: Option<Level>,
    /// The symmetry of the givens' pattern
    #[arg(long, default_value = "none", value_parser = choices(Symmetry::ALL))]
    symmetry: Symmetry,
    /// Make puzzles from which no given can be removed
    #[arg(long)]
    minimal: bool,
    /// How to print a puzzle [default: grid for one puzzle on a terminal, otherwise line]
    #[arg(long, value_name = "LAYOUT")]
    to: Option<Layout>,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let name = match &args.name {
        Some(name) => name.clone(),
        None => format!("sudoku:{}", args.board.side()?.unwrap_or(9)).into(),
    };
    let empty = args.board.one_puzzle(&name, "generate")?;
    let board = jobs::empty_board(&empty)?;
    let options = GenerateOptions::default().symmetry(args.symmetry).minimal(args.minimal);
    let options =
        args.level.into_iter().fold(options.seed(context.args.seed), GenerateOptions::level);
    let drawn = context.on_terminal && args.count == 1;
    let layout = args.to.unwrap_or(if drawn { Layout::Grid } else { Layout::Line });

    let mut puzzles = sudoku::generate(board, &options, context.budget()).take(args.count);
    let timed = std::iter::from_fn(move || {
        let started = Instant::now();
        Some(puzzles.next()?.map(|puzzle| (puzzle, started.elapsed().as_secs_f64())))
    });
    context.each(Items::of(timed, context), Spread::Document, |(puzzle, seconds), report| {
        if context.args.json {
            report.json(
                json!({ "puzzle": puzzle.cells(), "clues": puzzle.clues(), "seconds": seconds }),
            );
        } else {
            report.puzzle(&puzzle, layout);
        }
        report.plot(|| plot::grid(&puzzle, Some(&puzzle)));
        Ok(())
    });
    Ok(())
}
