//! `chromadoku verify`

use std::path::{Path, PathBuf};

use chromadoku::colouring::{self, Numbering, Verification};
use chromadoku::{Error, Graph, Puzzle, Result, plot, sudoku};
use serde_json::{Value, json};

use super::frame::words::{labels, listed};
use super::frame::{self, BoardArgs, Context, Exit, Loops, Report, Spread};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  chromadoku verify 1243342143122134 --puzzle 1.....2..3.....4")]
pub struct Args {
    /// Files of full grids, or a grid typed out. With --graph, a file of vertices and their colours
    #[arg(value_name = "GRIDS")]
    inputs: Vec<PathBuf>,
    /// The puzzle whose givens must be kept, or a file with one for each grid
    #[arg(long, value_name = "PUZZLES")]
    puzzle: Option<PathBuf>,
    /// Check a colouring of this graph
    #[arg(long, value_name = "GRAPH", conflicts_with = "puzzle")]
    graph: Option<PathBuf>,
    /// With --graph: the colours, or lists of colours, that must be kept
    #[arg(long, value_name = "FILE", requires = "graph", conflicts_with = "puzzle")]
    precolour: Option<PathBuf>,
    /// With --graph: check a colouring of the edges, which are named like 1-2
    #[arg(long, requires = "graph", conflicts_with = "puzzle")]
    edges: bool,
    /// Whether the graph's loops count
    #[arg(long, requires = "graph", conflicts_with = "puzzle")]
    loops: Option<Loops>,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    match &args.graph {
        Some(graph) => colouring_of(graph, args, context),
        None => grids(args, context),
    }
}

fn grids(args: &Args, context: &Context) -> Result<()> {
    let puzzles =
        args.puzzle.as_deref().map(|puzzles| args.board.every_puzzle(puzzles)).transpose()?;
    context.each(args.board.puzzles(&args.inputs, context)?, Spread::Items, |grid, report| {
        let givens = puzzles.as_deref().map(|all| puzzle_for(all, report.index())).transpose()?;
        let verification = sudoku::verify(&grid, givens)?;
        let words = if givens.is_some_and(Puzzle::has_candidates) { &MARKED_GRID } else { &GRID };
        show(&verification, grid.board().graph(), &Numbering::default(), words, context, report);
        report.plot(|| plot::grid(&grid, givens));
        Ok(())
    });
    Ok(())
}

fn puzzle_for(puzzles: &[Puzzle], index: u64) -> Result<&Puzzle> {
    let missing = || Error::input(format!("--puzzle holds only {} puzzles", puzzles.len()));
    match puzzles {
        [only] => Ok(only),
        _ => puzzles.get(index as usize).ok_or_else(missing),
    }
}

fn colouring_of(graph: &Path, args: &Args, context: &Context) -> Result<()> {
    let file = match args.inputs.as_slice() {
        [] => Path::new("-"),
        [file] => file,
        _ => return Err(Error::input("--graph takes one colouring file")),
    };
    if file == "-" && graph == "-" {
        return Err(Error::input("the graph and the colouring cannot both be standard input"));
    }
    let mut graphs =
        frame::graphs(&[graph.into()], &args.board, (args.loops, Some(Loops::Drop)), context)?;
    if !graphs.is_single() {
        return Err(Error::input("--graph takes one graph"));
    }
    context.each(graphs, Spread::Document, |item, report| {
        let (lists, file) = (args.precolour.as_deref(), Some(frame::open(file)?));
        let names = item.colours(args.edges, lists, file, |doubt| report.warn(doubt))?;
        let Numbering { colouring, precolouring, .. } = &names;
        let edges = args.edges.then(|| item.graph.edge_names()).transpose()?;
        let verification = match edges {
            Some(_) => {
                colouring::verify_edges(&item.graph, colouring, precolouring, context.budget())
            }
            None => colouring::verify(&item.graph, colouring, precolouring),
        }?;
        show(&verification, edges.as_ref().unwrap_or(&item.graph), &names, &GRAPH, context, report);
        report.plot(|| item.picture(colouring, args.edges));
        Ok(())
    });
    Ok(())
}

/// What a report calls things.
struct Words {
    colour: &'static str,
    uncoloured: &'static str,
    off_list: &'static str,
}

const GRID: Words = Words { colour: "digit", uncoloured: "blank", off_list: "changed givens" };
const MARKED_GRID: Words = Words { off_list: "not among the candidates", ..GRID };
const GRAPH: Words =
    Words { colour: "colour", uncoloured: "uncoloured", off_list: "not as precoloured" };

fn show(
    verification: &Verification,
    graph: &Graph,
    numbering: &Numbering,
    words: &Words,
    context: &Context,
    report: &mut Report,
) {
    let Verification { valid, classes, conflicts, uncoloured, off_list, .. } = verification;
    let names = |vertices: &[usize]| labels(graph, vertices.iter().copied());
    if !valid {
        report.earn(Exit::No);
    }
    if context.args.json {
        let classes = classes.iter().map(|class| {
            json!({ "colour": numbering.colour(class.colour), "vertices": names(&class.vertices), "independent": class.independent })
        });
        return report.json(json!({
            "valid": valid,
            "classes": classes.collect::<Value>(),
            "conflicts": conflicts.iter().map(|&(u, v)| names(&[u, v])).collect::<Value>(),
            "uncoloured": names(uncoloured),
            "off_list": names(off_list),
        }));
    }
    report.heading();
    for class in classes {
        let verdict = if class.independent { "independent" } else { "NOT independent" };
        let members = listed(graph, &class.vertices);
        report.line(format_args!(
            "{} {}: {members} ({verdict})",
            words.colour,
            numbering.colour(class.colour)
        ));
    }
    for &(u, v) in conflicts {
        let (u, v) = (graph.label(u), graph.label(v));
        report.line(format_args!("conflict: {u} and {v} have the same {}", words.colour));
    }
    for (fault, vertices) in [(words.uncoloured, uncoloured), (words.off_list, off_list)] {
        if !vertices.is_empty() {
            report.line(format_args!("{fault}: {}", listed(graph, vertices)));
        }
    }
    report.line(match valid {
        true => "valid",
        false if conflicts.is_empty() && off_list.is_empty() => {
            "invalid: unfinished, but with no conflict"
        }
        false => "invalid",
    });
}
