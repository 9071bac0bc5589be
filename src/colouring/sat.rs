//! Colouring by clause learning.
//!
//! Each vertex has a variable "has colour c" for each colour on its list, and beside it the order
//! variable "has a colour above c" (the hybrid partial-order encoding of Faber, Jabrayilov and
//! Mutzel). A clique that must show every colour gets a clause for each. Interchangeable colours
//! must first appear in rising order, along a vertex order that spreads out from the fixed vertices.

use super::Witness;
use super::attempts::Engine;
use super::greedy::incidence_order;
use super::instance::{Instance, full_cliques};
use crate::budget::Meter;
use crate::sat::{Solver, Verdict};
use crate::step::{Pace, Step};
use crate::{Error, Result};

/// About what the solver holds for a clause of two literals, and for a variable.
const CLAUSE_BYTES: u64 = 120;
const VARIABLE_BYTES: u64 = 400;
/// The conflicts of the first turn. Turns grow, since each pause disturbs the solver.
const FIRST_TURN: u32 = 500;
const LONGEST_TURN: u32 = 20_000;
/// Symmetry is broken along at most this many vertices.
const ORDERED_VERTICES: usize = 300;

pub(super) struct Sat {
    solver: Solver,
    colours: usize,
    /// The variable for each vertex and colour, or 0 if the colour is not on its list.
    has: Vec<i32>,
    turn: u32,
    /// Turns to sit out. Its own are long, and would crowd out those of the other searches.
    rest: u32,
}

impl Sat {
    fn has(&self, vertex: usize, colour: usize) -> Option<i32> {
        Some(self.has[vertex * self.colours + colour]).filter(|&variable| variable != 0)
    }

    /// Gives `vertex` exactly one colour of its list.
    fn encode_vertex(&mut self, vertex: usize, instance: &Instance) {
        let mut list = instance.lists.of(vertex).peekable();
        // "Has a colour above the previous one", which is true before the first.
        let mut reached: Option<i32> = None;
        while let Some(colour) = list.next() {
            let has = self.solver.variable();
            self.has[vertex * self.colours + colour] = has;
            let above = list.peek().map(|_| self.solver.variable());
            self.solver
                .clause(reached.map(|reached| -reached).into_iter().chain([has]).chain(above));
            if let Some(reached) = reached {
                self.solver.clause([-has, reached]);
                above.into_iter().for_each(|above| self.solver.clause([-above, reached]));
            }
            above.into_iter().for_each(|above| self.solver.clause([-has, -above]));
            reached = above;
        }
    }

    /// A vertex may take an interchangeable colour only if an earlier one has the colour before.
    fn break_symmetry(&mut self, instance: &Instance, meter: &Meter) -> Result<()> {
        if instance.named + 2 > self.colours {
            return Ok(());
        }
        let is_listed = |vertex: usize| !instance.lists.has(vertex, instance.named);
        let listed = (0..instance.vertices()).filter(|&v| is_listed(v)).collect();
        let mut order = incidence_order(&instance.adjacency, listed, meter)?;
        order.retain(|&vertex| !is_listed(vertex));
        order.truncate(ORDERED_VERTICES);
        for colour in instance.named..self.colours - 1 {
            meter.check()?;
            let mut appeared: Option<i32> = None;
            for &vertex in &order {
                let next = self.has(vertex, colour + 1).map(|next| -next);
                self.solver.clause(next.into_iter().chain(appeared));
                let by_now = self.solver.variable();
                let here = self.has(vertex, colour);
                self.solver.clause([-by_now].into_iter().chain(appeared).chain(here));
                for cause in appeared.into_iter().chain(here) {
                    self.solver.clause([-cause, by_now]);
                }
                appeared = Some(by_now);
            }
        }
        Ok(())
    }
}

impl Engine for Sat {
    const PROVES: Option<Witness> = Some(Witness::Sat);

    fn start(instance: Instance, _: Vec<u32>, _: u64, meter: &Meter) -> Result<Self> {
        let (adjacency, colours) = (&instance.adjacency, instance.colours());
        let (mut variables, mut clauses) = (0, 0);
        for vertex in 0..adjacency.len() {
            let list = instance.lists.of(vertex).count() as u64;
            variables += 2 * list;
            clauses += list * (4 + adjacency.degree(vertex) as u64 / 2);
        }
        if variables > i32::MAX as u64 / 2 {
            return Err(Error::limit(format!("{variables} variables are too many for SAT")));
        }
        let table = 4 * adjacency.len() as u64 * colours as u64;
        meter
            .reserve(table + variables * VARIABLE_BYTES + clauses * CLAUSE_BYTES, "the formula")?;

        let has = vec![0; adjacency.len() * colours];
        let mut sat = Self { solver: Solver::new()?, colours, has, turn: FIRST_TURN, rest: 0 };
        let mut pace = Pace::new(meter);
        for u in 0..adjacency.len() {
            sat.encode_vertex(u, &instance);
            for v in adjacency.of(u).iter().map(|&v| v as usize).take_while(|&v| v < u) {
                pace.spend(50 * colours)?;
                for colour in instance.lists.of(u) {
                    if let (Some(a), Some(b)) = (sat.has(u, colour), sat.has(v, colour)) {
                        sat.solver.clause([-a, -b]);
                    }
                }
            }
        }
        for clique in full_cliques(adjacency, colours, meter)? {
            pace.spend(50 * colours * colours)?;
            for colour in 0..colours {
                let places: Vec<i32> = clique.iter().filter_map(|&v| sat.has(v, colour)).collect();
                sat.solver.clause(places);
            }
        }
        sat.break_symmetry(&instance, meter)?;
        Ok(sat)
    }

    fn advance(&mut self, moves: u64, meter: &Meter) -> Result<Step<Vec<u32>>> {
        if self.rest > 0 {
            self.rest -= 1;
            return Ok(Step::Paused);
        }
        let conflicts = u64::from(self.turn).min(moves) as u32;
        self.rest = conflicts / 2;
        self.turn = LONGEST_TURN.min(self.turn + self.turn / 2);
        Ok(match self.solver.solve(Some(conflicts), meter)? {
            Verdict::Undecided => Step::Paused,
            Verdict::Unsatisfiable => Step::Exhausted,
            Verdict::Satisfiable => {
                let colouring = self.has.chunks(self.colours).map(|row| {
                    let colour = row.iter().position(|&has| has != 0 && self.solver.holds(has));
                    colour.expect("a clause gives each vertex a colour") as u32
                });
                Step::Found(colouring.collect())
            }
        })
    }

    fn nodes(&self) -> u64 {
        self.solver.nodes()
    }
}
