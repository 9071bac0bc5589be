//! `chromadoku verify`

use std::path::{Path, PathBuf};

use crate::colouring::Verification;
use crate::formats::Coloured;
use crate::jobs::{self, KindVerifyReport, Loops, Problem, VerifyReport};
use crate::{Error, Puzzle, Result, Warning, plot};
use serde_json::json;

use super::frame::words::listed;
use super::frame::{
    self, BoardArgs, Context, Exit, KindArgs, Purpose, Report, Spread, exact_choices,
};
use super::marks::{self, Mark, Sheet};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chromadoku verify 1243342143122134 --puzzle 1.....2..3.....4
  chromadoku verify --graph petersen --colours 3 answers/*.csv")]
pub struct Args {
    /// Files of full grids, or a grid typed out. With --graph, files of vertices and their colours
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
    /// With --graph: the most colours that may be used, or the number of equitable classes
    #[arg(long, value_name = "K", requires = "graph", conflicts_with = "puzzle")]
    colours: Option<u32>,
    /// With --graph: a row for each file, with its verdict [default: text for several files]
    #[arg(long, value_name = "FORMAT", requires = "graph", conflicts_with = "puzzle")]
    to: Option<Sheet>,
    #[command(flatten)]
    problem: KindArgs,
    /// Whether the graph's loops count
    #[arg(long, requires = "graph", conflicts_with = "puzzle", value_parser = exact_choices(Loops::ALL))]
    loops: Option<Loops>,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    match &args.graph {
        Some(graph) => colouring_of(graph, args, context),
        None if args.problem.kind.is_some() || args.problem.capacity.is_some() => {
            Err(Error::input("--kind and --capacity need --graph"))
        }
        None => grids(args, context),
    }
}

fn grids(args: &Args, context: &Context) -> Result<()> {
    let puzzles =
        args.puzzle.as_deref().map(|puzzles| args.board.every_puzzle(puzzles)).transpose()?;
    context.each(args.board.puzzles(&args.inputs, context)?, Spread::Items, |grid, report| {
        let givens = puzzles.as_deref().map(|all| puzzle_for(all, report.index())).transpose()?;
        let found = jobs::verify_grid(&grid, givens)?;
        let words = if givens.is_some_and(Puzzle::has_candidates) { &MARKED_GRID } else { &GRID };
        report.earn(if found.verification.valid { Exit::Answered } else { Exit::No });
        if context.args.json {
            report.json(json!(found));
        } else {
            show(&found, words, None, report);
        }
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
    let standard = [PathBuf::from("-")];
    let files = if args.inputs.is_empty() { &standard[..] } else { &args.inputs };
    if graph == "-" && files.contains(&standard[0]) {
        return Err(Error::input("the graph and the colouring cannot both be standard input"));
    }
    let problem = args.problem.options(context);
    let mut graphs =
        frame::graphs(&[graph.into()], &args.board, Purpose::of(&problem, args.loops), context)?
            .unsharded();
    if !graphs.is_single() {
        return Err(Error::input("--graph takes one graph"));
    }
    let coloured = if args.edges { Coloured::Edges } else { Coloured::Vertices };
    let sheet = args.to.or((files.len() > 1).then_some(Sheet::Text));
    context.each(graphs, Spread::Document, |item, report| {
        let is_asked = args.problem.kind.is_some() || args.colours.is_some();
        let options = problem.clone().edges(args.edges);
        let problem = if is_asked {
            Some(Problem::new(&item, &options)?)
        } else {
            Problem::unless_plain(&item, &options)?
        };
        // A fault in the lists is no fault of an answer.
        if let Some(lists) = args.precolour.as_deref().filter(|_| sheet.is_some()) {
            let (subject, coloured) = problem.as_ref().map_or((&item, coloured), Problem::subject);
            subject.read_colours(coloured, Some(frame::open_file(lists)?), None, drop)?;
        }
        let mark = |index: usize, file: &Path, report: &mut Report| -> Result<Mark> {
            let (colouring, mut doubts) = (frame::open(file)?, Vec::new());
            let lists = args.precolour.as_deref().map(frame::open_file).transpose()?;
            let conclude = |found: &VerifyReport,
                            kind: Option<&KindVerifyReport>,
                            doubts: &[Warning],
                            report: &mut Report| {
                report.warn_of(doubts);
                report.earn(if found.verification.valid { Exit::Answered } else { Exit::No });
                if context.args.json {
                    report.json(marks::of_file(
                        kind.map_or_else(|| json!(found), |kind| json!(kind)),
                        index,
                        file,
                    ));
                } else if sheet.is_none() {
                    show(found, &GRAPH, kind, report);
                }
                Mark::new(file, found, kind, args.problem.kind.is_some(), doubts)
            };
            if let Some(problem) = &problem {
                let (numbering, assignment) =
                    problem.read(lists, colouring, |doubt| doubts.push(doubt))?;
                let found = jobs::verify_of_kind(problem, &numbering, &assignment, args.colours)?;
                let mark = conclude(&found.plain, Some(&found), &doubts, report);
                (index == 0).then(|| report.plot(|| problem.picture(&assignment)));
                return Ok(mark);
            }
            let numbering =
                item.read_colours(coloured, lists, Some(colouring), |doubt| doubts.push(doubt))?;
            let mark = conclude(
                &jobs::verify_colouring(&item, &numbering, coloured, context.budget())?,
                None,
                &doubts,
                report,
            );
            (index == 0).then(|| {
                report.plot(|| {
                    Ok(item
                        .picture(coloured, &numbering.colouring)?
                        .marking(&numbering.precolouring))
                })
            });
            Ok(mark)
        };
        match sheet {
            Some(sheet) => marks::mark_all(files, sheet, context, report, mark),
            None => mark(0, &files[0], report).map(drop),
        }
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

fn show(found: &VerifyReport, words: &Words, kind: Option<&KindVerifyReport>, report: &mut Report) {
    let Verification { valid, classes, conflicts, uncoloured, off_list, .. } = &found.verification;
    let graph = &*found.names;
    report.heading();
    for class in classes {
        let verdict = if class.independent { "independent" } else { "NOT independent" };
        let members = listed(graph, &class.vertices);
        report.line(format_args!(
            "{} {}: {members} ({verdict})",
            words.colour,
            found.colour(class.colour)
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
    let faults = kind.map_or(&[][..], |kind| &kind.faults);
    faults.iter().for_each(|fault| report.line(format_args!("fault: {fault}")));
    kind.iter().for_each(|kind| report.line(format_args!("value: {}", kind.value_text())));
    report.line(match valid {
        true => "valid",
        false if conflicts.is_empty() && off_list.is_empty() && faults.is_empty() => {
            "invalid: unfinished, but with no conflict"
        }
        false => "invalid",
    });
}
