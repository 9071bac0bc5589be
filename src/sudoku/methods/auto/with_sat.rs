//! Where SAT comes in.

use std::sync::OnceLock;

use rand::RngExt;

use super::Auto;
use crate::budget::Meter;
use crate::sat::Verdict;
use crate::sudoku::methods::Search;
use crate::sudoku::methods::sat::Clauses;
use crate::{Cancel, Result};

/// From turns of this many conflicts on, other threads race with other seeds. How long a solution
/// takes is largely luck, so the first of several is much sooner than one.
const RACE_FROM: u32 = 32_000;
const MOST_RACERS: usize = 4;

impl Auto {
    fn clauses(&mut self, meter: &Meter) -> Result<&mut Clauses> {
        let clauses = match self.clauses.take() {
            Some(clauses) => clauses,
            None => Clauses::new(
                &self.search.geometry.board,
                self.search.root_marks(),
                self.random.random(),
                meter,
            )?,
        };
        Ok(self.clauses.insert(clauses))
    }

    /// Says whether so many conflicts were enough to find a solution or to rule one out.
    pub(super) fn exact_turn(&mut self, conflicts: u32, meter: &Meter) -> Result<bool> {
        let racers = if conflicts < RACE_FROM || !self.may_race {
            1
        } else {
            rayon::current_num_threads().min(MOST_RACERS)
        };
        let (board, marks, seed) = (
            self.search.geometry.board.clone(),
            self.search.root_marks(),
            self.random.random::<u64>(),
        );
        // If the clauses do not fit in memory, annealing goes on alone.
        let clauses = match self.clauses(meter) {
            Err(error) if error.gave_up() => return meter.check().map(|()| false),
            clauses => clauses?,
        };

        let (winner, finish) = (OnceLock::new(), Cancel::default());
        let race = meter.until(&finish);
        // A racer fails only when it is stopped, and the meter then tells whether that matters.
        let run = |clauses: &mut Clauses, conflicts| {
            let solution = match clauses.solve(conflicts, &race) {
                Ok(Verdict::Satisfiable) => Some(clauses.cells().to_vec()),
                Ok(Verdict::Unsatisfiable) => None,
                Ok(Verdict::Undecided) | Err(_) => return,
            };
            winner.get_or_init(|| solution);
            finish.cancel();
        };
        rayon::in_place_scope(|scope| {
            for rival in 1..racers as u64 {
                let (board, marks, race, run) = (&board, marks.clone(), &race, &run);
                scope.spawn(move |_| {
                    if let Ok(mut clauses) = Clauses::new(board, marks, seed ^ rival, race) {
                        run(&mut clauses, None);
                    }
                });
            }
            run(clauses, Some(conflicts));
            finish.cancel();
        });

        match winner.get() {
            Some(Some(solution)) => self.search.start_from(solution),
            Some(None) => {
                // The proof may be a rival's.
                self.clauses(meter)?.forbid([]);
                self.handed_over = true;
            }
            None => meter.check()?,
        }
        Ok(winner.get().is_some())
    }

    /// The next solution in the part of the tree that the search did not reach.
    pub(super) fn next_unreached(&mut self, meter: &Meter) -> Result<Option<&[u8]>> {
        let searched = self.search.surrender();
        let clauses = self.clauses(meter)?;
        for candidates in searched {
            clauses.forbid(candidates);
        }
        clauses.next(meter)
    }
}
