//! The SAT solver CaDiCaL, tied to a [`Meter`].

use std::cell::RefCell;
use std::rc::Rc;

use cadical_sys::{CaDiCal, Status, Terminator};

use super::Sink;
use super::trace::{Refutation, Trace};
use crate::budget::Meter;
use crate::{Cancel, Error, ErrorKind, Result};

/// Under these, making a solver overwrites a file, and making a second aborts the process.
const TRACE_VARIABLES: [&str; 2] = ["CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Satisfiable,
    Unsatisfiable,
    /// The conflict limit came first. Solving again goes on with what was learned.
    Undecided,
}

/// Clauses may be added between solves. A solver stays on the thread that made it.
pub(crate) struct Solver {
    cadical: CaDiCal,
    variables: i32,
    trace: Option<Rc<RefCell<Trace>>>,
}

struct StopOn(Meter);

impl Terminator for StopOn {
    fn terminated(&mut self) -> bool {
        self.0.check().is_err()
    }
}

impl Solver {
    /// A solver with the default options, whatever `CADICAL_*` in the environment asks for.
    pub(crate) fn new() -> Result<Self> {
        if let Some(name) = TRACE_VARIABLES.iter().find(|name| std::env::var_os(name).is_some()) {
            let advice = format!("the SAT solver cannot run while {name} is set; unset it");
            return Err(Error::new(ErrorKind::Unsupported, advice));
        }
        let mut cadical = CaDiCal::new();
        cadical.configure("default");
        // That leaves the self-checks as they were, and they abort on clauses added between solves.
        cadical.set("check", 0);
        cadical.set("checkfrozen", 0);
        Ok(Self { cadical, variables: 0, trace: None })
    }

    /// A solver that seldom restarts and never rewrites its clauses, which suits exact cover.
    pub(crate) fn steady(seed: u64) -> Result<Self> {
        let mut solver = Self::new()?;
        solver.cadical.configure("plain");
        solver.cadical.set("stabilizeonly", 1);
        solver.cadical.set("seed", (seed % 1_000_000_000) as i32);
        Ok(solver)
    }

    /// A solver that records its reasoning, for [`refutation`](Self::refutation).
    pub(crate) fn logged() -> Result<Self> {
        let (mut solver, trace) = (Self::new()?, Rc::<RefCell<Trace>>::default());
        solver.cadical.connect_proof_tracer1(Rc::clone(&trace), true, false);
        Ok(Self { trace: Some(trace), ..solver })
    }

    /// Why the clauses are unsatisfiable, if this solver was logged.
    pub(crate) fn refutation(self, meter: &Meter) -> Result<Option<Refutation>> {
        drop(self.cadical);
        self.trace.map(|trace| trace.take().trimmed(meter)).transpose()
    }

    /// Looks for a model, for at most so many `conflicts` in this call. Fails when the meter does.
    pub(crate) fn solve(&mut self, conflicts: Option<u32>, meter: &Meter) -> Result<Verdict> {
        meter.check()?;
        self.cadical.connect_terminator(StopOn(meter.until(&Cancel::default())));
        if let Some(conflicts) = conflicts {
            self.cadical.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
        }
        match self.cadical.solve() {
            Status::SATISFIABLE => Ok(Verdict::Satisfiable),
            Status::UNSATISFIABLE => Ok(Verdict::Unsatisfiable),
            // Only memory can have stopped it and then let the meter pass.
            Status::UNKNOWN if conflicts.is_none() => {
                meter.check().and(Err(Error::limit("the memory limit ran out")))
            }
            Status::UNKNOWN => meter.check().map(|()| Verdict::Undecided),
        }
    }

    /// Whether `literal` holds in the model. Read it all before adding a clause, which drops it.
    pub(crate) fn holds(&mut self, literal: i32) -> bool {
        self.cadical.val(literal) == literal
    }

    /// The decisions made in all solves so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.cadical.get_statistic_value("decisions") as u64
    }
}

impl Sink for Solver {
    fn variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = i32>) {
        for literal in literals {
            self.cadical.add(literal);
        }
        self.cadical.add(0);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Budget;

    fn pigeonhole(holes: usize) -> Solver {
        let mut solver = Solver::new().unwrap();
        let pigeons: Vec<Vec<i32>> =
            (0..=holes).map(|_| (0..holes).map(|_| solver.variable()).collect()).collect();
        for (at, pigeon) in pigeons.iter().enumerate() {
            solver.clause(pigeon.iter().copied());
            for (a, b) in pigeons[..at].iter().flat_map(|other| other.iter().zip(pigeon)) {
                solver.clause([-a, -b]);
            }
        }
        solver
    }

    #[test]
    fn clauses_add_up_between_solves() {
        let (mut solver, meter) = (Solver::new().unwrap(), Budget::default().start());
        let (a, b) = (solver.variable(), solver.variable());
        solver.clause([a, b]);
        solver.clause([-a]);
        assert_eq!(solver.solve(None, &meter), Ok(Verdict::Satisfiable));
        assert_eq!([a, -a, b, -b].map(|literal| solver.holds(literal)), [false, true, true, false]);
        solver.clause([]);
        assert_eq!(solver.solve(None, &meter), Ok(Verdict::Unsatisfiable));
    }

    #[test]
    fn a_conflict_limit_pauses_and_a_spent_budget_fails() {
        let (mut solver, meter) = (pigeonhole(6), Budget::default().start());
        assert_eq!(solver.solve(Some(5), &meter), Ok(Verdict::Undecided));
        assert_eq!(solver.solve(None, &meter), Ok(Verdict::Unsatisfiable));
        assert!(solver.nodes() > 0);

        let brief = Budget::default().time_limit(Duration::from_millis(30)).start();
        assert!(pigeonhole(20).solve(None, &brief).unwrap_err().gave_up());
    }
}
