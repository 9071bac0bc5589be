//! Asks the SAT solver for a colouring that beats the best so far.
//!
//! With the vertices in falling weight and the classes in the order of their first vertices, each level
//! reaches the first so many classes. A counter adds up what the levels take beyond their own bounds.

use std::collections::BTreeMap;

use super::levels::Levels;
use crate::Result;
use crate::budget::Meter;
use crate::colouring::Witness;
use crate::colouring::kinds::shared::Problem;
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::sat::{Sink, Solver, Verdict};

const CONFLICTS: u32 = 2_000;
/// A larger formula would not be refuted.
const MOST_CLAUSES: usize = 1_500_000;
const MOST_LEVELS: usize = 300;

/// Each vertex's variable for each colour.
type Colours = Vec<Vec<i32>>;

pub(super) struct Clauses {
    levels: Levels,
    /// With the highest objective that it allows.
    formula: Option<(u64, Solver, Colours)>,
}

impl Clauses {
    pub fn new(levels: Levels) -> Self {
        Self { levels, formula: None }
    }

    /// `None` if it is too large. It leaves out any capacity, so only its refutation is sure to count.
    fn encode(
        &self,
        problem: &Problem,
        slack: u64,
        meter: &Meter,
    ) -> Result<Option<(Solver, Colours)>> {
        let (Levels { order, levels }, graph) = (&self.levels, problem.adjacency());
        let most = problem.spare().min(problem.enough() as usize);
        let excess = |at: usize, classes: usize| {
            levels[at..]
                .iter()
                .map(|l| l.height * classes.saturating_sub(l.classes) as u64)
                .sum::<u64>()
        };
        let room = |at: usize| {
            (0..=most).take_while(|&classes| excess(at, classes) <= slack).last().unwrap_or(0)
        };
        if levels.len() > MOST_LEVELS
            || (graph.edge_count() + graph.len()) * room(levels.len() - 1) > MOST_CLAUSES
        {
            return Ok(None);
        }
        let (mut solver, mut has) = (Solver::new(meter)?, vec![Vec::<i32>::new(); order.len()]);
        let fresh = |solver: &mut Solver, count: usize| {
            Vec::from_iter((0..count).map(|_| solver.variable()))
        };
        // Which classes have a vertex so far, and by how much the levels so far pass their bounds.
        let (mut opened, mut spent) = (Vec::<i32>::new(), BTreeMap::from([(0, None)]));
        let (mut done, mut size) = (0, 0);
        for (at, level) in levels.iter().enumerate() {
            let classes = room(at);
            for &vertex in &order[std::mem::replace(&mut done, level.vertices)..level.vertices] {
                meter.check()?;
                let count = classes.min(opened.len() + 1);
                let own = fresh(
                    &mut solver,
                    if problem.is_free() { count.min(graph.degree(vertex) + 1) } else { count },
                );
                solver.clause(own.iter().copied());
                for (ours, theirs) in
                    graph.neighbours(vertex).flat_map(|other| own.iter().zip(&has[other]))
                {
                    solver.clause([-ours, -theirs]);
                }
                let next = fresh(&mut solver, opened.len().max(own.len()));
                for (colour, &open) in next.iter().enumerate() {
                    let reasons =
                        [opened.get(colour), own.get(colour)].into_iter().flatten().copied();
                    for reason in reasons.clone() {
                        solver.clause([-reason, open]);
                    }
                    solver.clause(reasons.chain([-open]));
                }
                for (later, &earlier) in own.iter().skip(1).zip(&opened) {
                    solver.clause([-later, earlier]);
                }
                (has[vertex], opened) = (own, next);
            }
            solver.clause(opened.get(level.classes - 1).copied());
            let mut next = BTreeMap::from([(0, None)]);
            for (&before, &reached) in &spent {
                let further = opened.iter().skip(level.classes).map(|&open| Some(open));
                for (extra, open) in (0..).zip([None].into_iter().chain(further)) {
                    let total = before + extra * level.height;
                    let is_within = total + excess(at + 1, level.classes + extra as usize) <= slack;
                    if total > 0 || !is_within {
                        let after = is_within
                            .then(|| *next.entry(total).or_insert_with(|| Some(solver.variable())))
                            .flatten();
                        solver.clause(
                            reached
                                .into_iter()
                                .chain(open)
                                .map(|literal: i32| -literal)
                                .chain(after),
                        );
                        size += 1;
                    }
                }
            }
            if size > MOST_CLAUSES / 10 {
                return Ok(None);
            }
            // Having spent more implies having spent less.
            let reached = Vec::from_iter(next.values().flatten().copied());
            for pair in reached.windows(2) {
                solver.clause([pair[0], -pair[1]]);
            }
            spent = next;
        }
        Ok(Some((solver, has)))
    }
}

impl<'a> Task<Problem<'a>> for Clauses {
    fn take_turn(
        &mut self,
        bounds: &Bounds<Problem<'a>>,
        moves: u64,
        meter: &Meter,
    ) -> Result<Turn> {
        let (problem, most) = (bounds.problem, bounds.open().1);
        if self.levels.take_turn(bounds, moves, meter)? == Turn::More {
            return Ok(Turn::More);
        } else if self.formula.as_ref().is_none_or(|(allowed, ..)| *allowed > most) {
            let Some(slack) = most.checked_sub(self.levels.bound()) else {
                return Ok(Turn::Finished);
            };
            self.formula =
                self.encode(problem, slack, meter)?.map(|(solver, has)| (most, solver, has));
        }
        let Some((allowed, solver, has)) = &mut self.formula else { return Ok(Turn::Finished) };
        bounds.add_nodes(CONFLICTS.into());
        match solver.solve(Some(CONFLICTS), meter)? {
            Verdict::Undecided => {}
            Verdict::Unsatisfiable => bounds.raise(*allowed + 1, Witness::Sat),
            Verdict::Satisfiable if !problem.is_free() => return Ok(Turn::Finished),
            Verdict::Satisfiable => {
                let colour = |own: &Vec<i32>| {
                    (1..).zip(own).find(|(_, has)| solver.holds(**has)).map_or(0, |found| found.0)
                };
                bounds.offer(has.iter().map(colour).collect());
            }
        }
        Ok(Turn::More)
    }
}
