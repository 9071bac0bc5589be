//! `chromadoku count`

use std::io::Write;
use std::path::PathBuf;

use chromadoku::sudoku::{self, CountOptions};
use chromadoku::{BigUint, Result, colouring, plot};
use serde_json::json;

use super::frame::{self, Context, Exit, Loops, PuzzleArgs, Report, Spread, words};

/// Count the solutions of puzzles, or the colourings of graphs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chromadoku count sudoku:4")]
pub struct Args {
    /// Stop counting here; 2 tells a proper puzzle from the rest
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Count the colourings of these graphs instead
    #[arg(long, value_name = "GRAPHS", requires = "colours", conflicts_with = "inputs")]
    graph: Option<PathBuf>,
    /// The number of colours, for --graph
    #[arg(long, value_name = "K", requires = "graph")]
    colours: Option<u32>,
    /// Whether a graph's loops count. One loop rules out every colouring
    #[arg(long, requires = "graph")]
    loops: Option<Loops>,
    #[command(flatten)]
    puzzles: PuzzleArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    match args.graph.clone().zip(args.colours) {
        Some((graphs, colours)) => colourings(graphs, colours, args, context),
        None => solutions(args, context),
    }
}

fn colourings(graphs: PathBuf, colours: u32, args: &Args, context: &Context) -> Result<()> {
    let graphs =
        frame::graphs(&[graphs], &args.puzzles.board, (args.loops, Some(Loops::Keep)), context)?;
    context.each(graphs, Spread::Engine, |item, report| {
        let options = colouring::CountOptions::default().precolouring(item.precolouring);
        let options = args.limit.into_iter().fold(options, colouring::CountOptions::limit);
        let counted = colouring::count(&item.graph, colours, &options, context.budget())?;
        report.plot(|| plot::graph(&item.graph, None));
        args.show(&counted.count, counted.complete, counted.nodes, context, report)
    });
    Ok(())
}

fn solutions(args: &Args, context: &Context) -> Result<()> {
    let options = CountOptions::default();
    let options = args.limit.into_iter().fold(options, CountOptions::limit);
    context.each_chunk(
        args.puzzles.items(context)?,
        |chunk| sudoku::count_batch(chunk, &options, context.budget()),
        |puzzle, counted, report| {
            args.show(&counted.count, counted.complete, counted.nodes, context, report)?;
            if counted.count == BigUint::ZERO
                && let Some(clash) = words::clash(puzzle)
            {
                report.warn(clash);
            }
            report.plot(|| plot::grid(puzzle, Some(puzzle)));
            Ok(())
        },
    );
    Ok(())
}

impl Args {
    #[inline]
    fn show(
        &self,
        count: &BigUint,
        complete: bool,
        nodes: u64,
        context: &Context,
        report: &mut Report,
    ) -> Result<()> {
        let small = u64::try_from(count).ok();
        let answered = complete || (small.is_some() && small == self.limit);
        match small {
            _ if context.args.json => {
                report.json(
                    json!({ "count": count.to_string(), "complete": complete, "nodes": nodes }),
                );
            }
            _ if !answered => report.line(format_args!("at least {count}")),
            // Formatting a big integer would take longer than counting to two.
            Some(digit @ 0..10) => report.write_all(&[b'0' + digit as u8, b'\n'])?,
            _ => report.line(count),
        }
        if !answered {
            report.explain(Exit::GaveUp, "the count was cut short, and is only a lower bound");
        }
        Ok(())
    }
}
