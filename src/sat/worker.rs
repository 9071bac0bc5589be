//! CaDiCaL on a thread of its own.
//!
//! It cannot move between threads, and takes seconds to free a large formula. On its own thread it
//! can do that after the caller has gone on.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender};

use cadical_sys::{CaDiCal, Status, Terminator};

use super::trace::Trace;
use crate::budget::Meter;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Default,
    /// It seldom restarts and never rewrites its clauses.
    Steady {
        seed: u64,
    },
    /// It records its reasoning.
    Logged,
}

pub(super) enum Command {
    /// Clauses, each ended by 0.
    Add(Vec<i32>),
    Solve {
        conflicts: Option<u32>,
        meter: Meter,
    },
    /// Gives up the record of its reasoning.
    HandOver(Sender<Trace>),
}

pub(super) struct Solved {
    /// `None` if it was stopped.
    pub is_satisfiable: Option<bool>,
    /// Whether each variable holds, from 1.
    pub model: Vec<bool>,
    /// Those of all solves so far.
    pub decisions: u64,
}

struct StopOn(Meter);

impl Terminator for StopOn {
    fn terminated(&mut self) -> bool {
        self.0.check().is_err()
    }
}

/// Obeys the `commands` until they end. `results` closes only once the formula is freed.
pub(super) fn work(mode: Mode, commands: Receiver<Command>, results: &Sender<Solved>) {
    let (mut cadical, trace) = (CaDiCal::new(), Rc::<RefCell<Trace>>::default());
    cadical.configure("default");
    // That leaves the self-checks as they were, and they abort on clauses added between solves.
    cadical.set("check", 0);
    cadical.set("checkfrozen", 0);
    match mode {
        Mode::Default => {}
        Mode::Steady { seed } => {
            cadical.configure("plain");
            cadical.set("stabilizeonly", 1);
            cadical.set("seed", (seed % 1_000_000_000) as i32);
        }
        Mode::Logged => cadical.connect_proof_tracer1(Rc::clone(&trace), true, false),
    }
    // A send fails only if the caller has gone, and then the commands end too.
    for command in commands {
        match command {
            Command::Add(literals) => {
                for literal in literals {
                    cadical.add(literal);
                }
            }
            Command::Solve { conflicts, meter } => {
                _ = results.send(solve(&mut cadical, conflicts, meter));
            }
            Command::HandOver(receiver) => _ = receiver.send(trace.take()),
        }
    }
}

fn solve(cadical: &mut CaDiCal, conflicts: Option<u32>, meter: Meter) -> Solved {
    cadical.connect_terminator(StopOn(meter));
    if let Some(conflicts) = conflicts {
        cadical.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
    }
    let (is_satisfiable, model) = match cadical.solve() {
        Status::SATISFIABLE => {
            (Some(true), (1..=cadical.vars()).map(|variable| cadical.val(variable) > 0).collect())
        }
        Status::UNSATISFIABLE => (Some(false), Vec::new()),
        Status::UNKNOWN => (None, Vec::new()),
    };
    Solved { is_satisfiable, model, decisions: cadical.get_statistic_value("decisions") as u64 }
}
