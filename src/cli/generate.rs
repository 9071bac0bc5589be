//! `chromadoku generate`

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::formats::{self, OutputFile};
use crate::plot::{BookletOptions, PictureFormat};
use crate::sudoku::{self, Difficulty, GenerateOptions, GradeOptions, Level, Symmetry, Technique};
use crate::{Error, Result, jobs, plot};
use serde_json::json;

use super::frame::{self, BoardArgs, Context, Items, Layout, OutputPath, Spread, choices};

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
    /// The range that `rate --scale se` must put them in, such as 6.5..7.5 or 9..
    #[arg(long, value_name = "RANGE", value_parser = jobs::rating_range)]
    rating: Option<RangeInclusive<Difficulty>>,
    /// A technique of `explain --method advanced` that finishes them, where simpler ones cannot
    #[arg(long, value_name = "TECHNIQUE", hide_possible_values = true, value_parser = choices(Technique::WITH_ADVANCED))]
    needs: Option<Technique>,
    /// The cells to give: a grid or a file in which any mark but a blank is one
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    pattern: Option<PathBuf>,
    /// The symmetry of the givens' pattern
    #[arg(long, default_value = "none", value_parser = choices(Symmetry::ALL))]
    symmetry: Symmetry,
    /// Make puzzles from which no given can be removed
    #[arg(long)]
    minimal: bool,
    /// How to print a puzzle [default: grid for one puzzle on a terminal, otherwise line]
    #[arg(long, value_name = "LAYOUT")]
    to: Option<Layout>,
    /// Also print them in a .pdf file, with ratings and solutions
    #[arg(long, value_name = "FILE")]
    booklet: Option<OutputPath>,
    /// The puzzles on a page of the booklet [default: 4, or fewer above 9x9]
    #[arg(long, value_name = "N", requires = "booklet", value_parser = ["1", "2", "4", "6"])]
    per_page: Option<String>,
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
    let options = args.rating.clone().into_iter().fold(options, GenerateOptions::rating);
    let mut options = args.needs.into_iter().fold(options, GenerateOptions::needs);
    if let Some(cells) = &args.pattern {
        options = options.pattern(formats::read_pattern(frame::typed_or_file(cells)?, board)?);
    }
    if let Some(path) = args
        .booklet
        .as_ref()
        .filter(|path| PictureFormat::of_path(path).ok() != Some(PictureFormat::Pdf))
    {
        return Err(Error::input("a booklet's name must end in .pdf").in_file(path.display()));
    }
    let (booklet, made) =
        (args.booklet.as_ref().map(OutputFile::new).transpose()?, Mutex::new(Vec::new()));
    let drawn = context.on_terminal && args.count == 1;
    let layout = args.to.unwrap_or(if drawn { Layout::Grid } else { Layout::Line });

    let mut puzzles = sudoku::generate(board, &options, context.budget()).take(args.count);
    let timed = std::iter::from_fn(move || {
        let started = Instant::now();
        Some(puzzles.next()?.map(|puzzle| (puzzle, started.elapsed().as_secs_f64())))
    });
    context.each(Items::of(timed, context), Spread::Document, |(puzzle, seconds), report| {
        if context.args.json {
            let mut fields =
                json!({ "puzzle": puzzle.cells(), "clues": puzzle.clues(), "seconds": seconds });
            if args.rating.is_some() {
                fields["rating"] = json!(
                    sudoku::grade(&puzzle, &GradeOptions::default(), context.budget())?.rating
                );
            }
            report.json(fields);
        } else {
            report.puzzle(&puzzle, layout);
        }
        report.plot(|| plot::grid(&puzzle, Some(&puzzle)));
        made.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(booklet.is_some().then_some(puzzle));
        Ok(())
    });
    let made = made.into_inner().unwrap_or_else(PoisonError::into_inner);
    if made.is_empty() {
        args.booklet.iter().for_each(|path| {
            context.warn(format_args!("there is no puzzle, so {} was not written", path.display()))
        });
        return Ok(());
    }
    let per_page = args.per_page.iter().filter_map(|count| count.parse().ok());
    let pages = plot::booklet(
        &made,
        &per_page.fold(BookletOptions::default(), BookletOptions::per_page),
        context.drawing_budget(),
    )?;
    context.save(booklet.as_ref(), |file| Ok(file.write_all(&pages)?))
}
