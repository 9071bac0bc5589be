//! Attempts at a puzzle: fill a grid, then blank its cells in a random order, putting back any that
//! the solution turns out to need. Many attempts dig side by side, so that their tests form a batch.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::GenerateOptions;
use crate::budget::Meter;
use crate::random::{Random, seeded};
use crate::sudoku::methods::Search;
use crate::sudoku::methods::auto::{Auto, Outcome, Propagation};
use crate::sudoku::techniques::{Sheet, Strategy};
use crate::sudoku::{Count, CountOptions, Level, Puzzle, count_batch};
use crate::{Board, Error, Result};

/// Divided by the number of cells, the failures that a search may meet in showing that a given can
/// go, unless the puzzle must be minimal.
const EFFORT: u64 = 25_000;

struct Attempt {
    solution: Vec<u8>,
    puzzle: Puzzle,
    /// The order in which to blank the orbits.
    order: Vec<usize>,
}

/// One attempt for each seed: its puzzle, if that is as the options ask.
pub(super) fn attempts(
    board: &Board,
    options: &GenerateOptions,
    seeds: &[u64],
    meter: &Meter,
) -> Result<Vec<Option<Puzzle>>> {
    let orbits = options.symmetry.orbits(board.side());
    let start = |&seed: &u64| Attempt::new(board, orbits.len(), seed, meter);
    let mut attempts = seeds.iter().map(start).collect::<Result<Vec<_>>>()?;
    for step in 0..orbits.len() {
        let orbit = |attempt: &Attempt| &orbits[attempt.order[step]];
        let trials: Vec<Puzzle> =
            attempts.iter().map(|at| without(&at.puzzle, orbit(at))).collect();
        let passed = if board.is_classic() || options.minimal {
            are_proper(&trials, meter)?
        } else {
            let passes = |(trial, at): (&Puzzle, &Attempt)| match options.level {
                Some(level) if level < Level::Guessing => deduces(trial, level, orbit(at), meter),
                _ => is_plainly_proper(trial, &at.solution, meter),
            };
            trials.iter().zip(&attempts).map(passes).collect::<Result<_>>()?
        };
        for ((attempt, trial), _) in
            attempts.iter_mut().zip(trials).zip(passed).filter(|pair| pair.1)
        {
            attempt.puzzle = trial;
        }
        if seeds.len() == 1 {
            meter.report(Some(step as f64 / orbits.len() as f64), || "removing givens".into());
        }
    }
    let keep = |Attempt { puzzle, .. }| {
        Ok(suits(&puzzle, options, orbits.len(), meter)?.then_some(puzzle))
    };
    attempts.into_iter().map(keep).collect()
}

impl Attempt {
    fn new(board: &Board, orbits: usize, seed: u64, meter: &Meter) -> Result<Self> {
        let mut random = seeded(seed);
        let grid = random_solution(&Puzzle::empty(board.clone()), &mut random, meter)?;
        // SAT heeds its seed only in a long search, so its grids would be much alike.
        let mut names: Vec<u8> = (1..=board.side() as u8).collect();
        names.shuffle(&mut random);
        let solution: Vec<u8> =
            grid.cells().iter().map(|&digit| names[usize::from(digit - 1)]).collect();
        let mut order: Vec<usize> = (0..orbits).collect();
        order.shuffle(&mut random);
        Ok(Self { puzzle: Puzzle::trusted(board.clone(), &solution), solution, order })
    }
}

pub(super) fn random_solution(
    puzzle: &Puzzle,
    random: &mut Random,
    meter: &Meter,
) -> Result<Puzzle> {
    let mut search = Auto::new(puzzle, random.random());
    search.may_race = false;
    let grid =
        search.next(meter)?.ok_or_else(|| Error::input("no grid obeys the rules of this board"))?;
    Ok(Puzzle::trusted(puzzle.board().clone(), grid))
}

pub(super) fn without(puzzle: &Puzzle, blanks: &[usize]) -> Puzzle {
    let mut cells = puzzle.cells().to_vec();
    blanks.iter().for_each(|&cell| cells[cell] = 0);
    Puzzle::trusted(puzzle.board().clone(), &cells)
}

fn suits(puzzle: &Puzzle, options: &GenerateOptions, orbits: usize, meter: &Meter) -> Result<bool> {
    // That no orbit can go does not mean that no single given can.
    let may_be_loose = options.minimal && orbits < puzzle.cells().len();
    Ok(has_level(puzzle, options.level, meter)? && (!may_be_loose || is_minimal(puzzle, meter)?))
}

pub(super) fn has_level(puzzle: &Puzzle, level: Option<Level>, meter: &Meter) -> Result<bool> {
    let cells: Vec<usize> = (0..puzzle.cells().len()).collect();
    let yields_to = |level| deduces(puzzle, level, &cells, meter);
    Ok(match level {
        None => true,
        Some(Level::Scanning) => yields_to(Level::Scanning)?,
        Some(Level::Logic) => !yields_to(Level::Scanning)? && yields_to(Level::Logic)?,
        Some(Level::Guessing) => !yields_to(Level::Logic)?,
    })
}

pub(super) fn is_minimal(puzzle: &Puzzle, meter: &Meter) -> Result<bool> {
    let trials: Vec<Puzzle> = puzzle.givens().map(|(cell, _)| without(puzzle, &[cell])).collect();
    Ok(!are_proper(&trials, meter)?.contains(&true))
}

/// Whether each puzzle has exactly one solution.
pub(super) fn are_proper(puzzles: &[Puzzle], meter: &Meter) -> Result<Vec<bool>> {
    let counts = count_batch(puzzles, &CountOptions::default().limit(2), &meter.remaining());
    let is_proper = |Count { count, complete, .. }| {
        if complete || count > 1u8.into() {
            return Ok(count == 1u8.into());
        }
        // A count that the budget cut short proves nothing.
        meter.check().and(Err(Error::limit("the memory limit ran out")))
    };
    counts.into_iter().map(|count| is_proper(count?)).collect()
}

/// Whether a short search shows that `solution` is the only one.
fn is_plainly_proper(puzzle: &Puzzle, solution: &[u8], meter: &Meter) -> Result<bool> {
    meter.check()?;
    let mut search = Propagation::new(puzzle, seeded(0));
    search.start_from(solution);
    search.allowance = EFFORT / solution.len() as u64;
    search.run(meter)?;
    Ok(search.run(meter)? == Outcome::Exhausted)
}

/// Whether the techniques up to this level fill these cells. After a puzzle that they solved, it is
/// enough to win back the cells that were just blanked.
fn deduces(puzzle: &Puzzle, level: Level, cells: &[usize], meter: &Meter) -> Result<bool> {
    let mut sheet = Sheet::new(&Propagation::new(puzzle, seeded(0)).scanned());
    while cells.iter().any(|&cell| sheet.cells[cell] == 0) {
        meter.check()?;
        let Some((_, deduction)) = Strategy::LOGIC.deduce_up_to(level, &sheet) else {
            return Ok(false);
        };
        sheet.apply(&deduction.effect);
    }
    meter.check().map(|()| true)
}
