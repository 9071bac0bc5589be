//! Sharing threads and time among searches that can pause.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::{Bounds, Minimisation};
use crate::budget::Meter;
use crate::{Error, Result};

/// How long a thread stays with one task in a race, so that its tables stay in the cache.
const SLICE: Duration = Duration::from_millis(4);
/// A task that moves a bound has so many times its share, until it has had so many times as long
/// as it took. Each step is harder than the last, and whoever made that one is likeliest to make it.
const FAVOUR: f64 = 3.0;

/// Where nodes stand in for time, a turn counts as at least so many: about those of a local search.
const TURN_NODES: u64 = 250;

/// Work on one of the bounds.
pub(crate) trait Task<P: Minimisation> {
    /// Works for a short while. A local search makes at most `moves` moves.
    fn take_turn(&mut self, bounds: &Bounds<P>, moves: u64, meter: &Meter) -> Result<Turn>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    More,
    /// It has more to do, and is well on the way to settling the question.
    Closing,
    Finished,
}

struct Entry<T: ?Sized> {
    claim: Claim,
    task: Box<T>,
}

/// A task's claim on time.
#[derive(Default)]
struct Claim {
    /// Against those of the others.
    share: f64,
    /// The seconds or the nodes that it has had, and the same divided by its share at the time.
    spent: f64,
    served: f64,
    favoured_until: f64,
}

impl Claim {
    fn charge(&mut self, cost: f64, turn: Turn, has_gained: bool) {
        let favour = match turn {
            Turn::Closing => FAVOUR * FAVOUR,
            _ if self.spent < self.favoured_until => FAVOUR,
            _ => 1.0,
        };
        self.served += cost / (self.share * favour);
        self.spent += cost;
        if has_gained {
            self.favoured_until = FAVOUR * self.spent;
        }
    }
}

pub(crate) struct Schedule<'a, P: Minimisation> {
    movable: Vec<Entry<dyn Task<P> + Send + 'a>>,
    /// Tasks that must stay on the calling thread.
    pinned: Vec<Entry<dyn Task<P> + 'a>>,
    /// Why a task last dropped out. The others go on: they may need less memory.
    failure: Mutex<Option<Error>>,
}

impl<'a, P: Minimisation> Schedule<'a, P> {
    pub(crate) fn new() -> Self {
        Self { movable: Vec::new(), pinned: Vec::new(), failure: Mutex::new(None) }
    }

    pub(crate) fn add(&mut self, share: f64, task: impl Task<P> + Send + 'a) {
        self.movable
            .push(Entry { claim: Claim { share, ..Claim::default() }, task: Box::new(task) });
    }

    #[cfg(has_sat)]
    pub(crate) fn add_pinned(&mut self, share: f64, task: impl Task<P> + 'a) {
        self.pinned
            .push(Entry { claim: Claim { share, ..Claim::default() }, task: Box::new(task) });
    }

    /// Why the work stopped short, if a task failed.
    pub(crate) fn failure(self) -> Option<Error> {
        self.failure.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives each task one turn a round, on this thread, until `nodes` are spent.
    /// The clock plays no part, so the same run always ends the same way.
    pub(crate) fn rotate(&mut self, rounds: usize, nodes: u64, bounds: &Bounds<P>, meter: &Meter) {
        let going = || !bounds.is_settled() && bounds.nodes() < nodes && meter.check().is_ok();
        let stays = |task: &mut dyn Task<P>| {
            !going()
                || turn(task, bounds, nodes - bounds.nodes(), &self.failure, meter)
                    != Turn::Finished
        };
        for _ in 0..rounds {
            self.movable.retain_mut(|entry| stays(&mut *entry.task));
            self.pinned.retain_mut(|entry| stays(&mut *entry.task));
            if !going() || self.movable.len() + self.pinned.len() == 0 {
                break;
            }
        }
    }

    /// Gives turns to the task that is owed most nodes, on this thread, until `nodes` are spent.
    /// Here too the clock plays no part.
    pub(crate) fn share_nodes(&mut self, nodes: u64, bounds: &Bounds<P>, meter: &Meter) {
        for Entry { claim, task } in self.movable.drain(..) {
            self.pinned.push(Entry { claim, task });
        }
        while !bounds.is_settled()
            && bounds.nodes() < nodes
            && meter.check().is_ok()
            && let Some(at) = most_owed(&self.pinned)
        {
            let (Entry { claim, task }, before) = (&mut self.pinned[at], bounds.nodes());
            let last = turn(&mut **task, bounds, nodes - before, &self.failure, meter);
            let cost = TURN_NODES.max(bounds.nodes() - before);
            claim.charge(cost as f64, last, bounds.were_moved_here());
            if last == Turn::Finished {
                self.pinned.remove(at);
            }
        }
    }

    /// Runs the tasks on all threads, each thread taking the one that is owed most time.
    /// The calling thread can do it all, as it must when the pool is busy with a batch.
    pub(crate) fn race(&mut self, bounds: &Bounds<P>, meter: &Meter) {
        let helpers = (rayon::current_num_threads() - 1).min(self.movable.len());
        let race = Race {
            waiting: Mutex::new(std::mem::take(&mut self.movable)),
            failure: &self.failure,
            meter: meter.until(&bounds.settled),
            bounds,
        };
        rayon::in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| race.work(&mut Vec::new()));
            }
            race.work(&mut self.pinned);
        });
    }
}

fn turn<P: Minimisation>(
    task: &mut dyn Task<P>,
    bounds: &Bounds<P>,
    moves: u64,
    failure: &Mutex<Option<Error>>,
    meter: &Meter,
) -> Turn {
    task.take_turn(bounds, moves, meter).unwrap_or_else(|error| {
        *failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
        Turn::Finished
    })
}

struct Race<'a, 'b, P: Minimisation> {
    waiting: Mutex<Vec<Entry<dyn Task<P> + Send + 'a>>>,
    failure: &'b Mutex<Option<Error>>,
    bounds: &'b Bounds<'b, P>,
    meter: Meter,
}

impl<'a, P: Minimisation> Race<'a, '_, P> {
    fn work(&self, pinned: &mut Vec<Entry<dyn Task<P> + 'a>>) {
        let waiting = || self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        while self.meter.check().is_ok() {
            let own = most_owed(pinned);
            let mut shared = waiting();
            let other = most_owed(&shared).filter(|&at| {
                own.is_none_or(|own| shared[at].claim.served < pinned[own].claim.served)
            });
            let other = other.map(|at| shared.swap_remove(at));
            drop(shared);
            match (other, own) {
                (Some(mut entry), _) => {
                    if self.serve(&mut *entry.task, &mut entry.claim) {
                        waiting().push(entry);
                    }
                }
                (None, Some(own)) => {
                    let entry = &mut pinned[own];
                    if !self.serve(&mut *entry.task, &mut entry.claim) {
                        pinned.swap_remove(own);
                    }
                }
                (None, None) => return,
            }
        }
    }

    /// Runs a task for one slice. Returns whether it has more to do.
    fn serve(&self, task: &mut dyn Task<P>, claim: &mut Claim) -> bool {
        let (started, mut last) = (Instant::now(), Turn::More);
        while last != Turn::Finished && started.elapsed() < SLICE && self.meter.check().is_ok() {
            last = turn(task, self.bounds, u64::MAX, self.failure, &self.meter);
        }
        claim.charge(started.elapsed().as_secs_f64(), last, self.bounds.were_moved_here());
        last != Turn::Finished
    }
}

fn most_owed<T: ?Sized>(entries: &[Entry<T>]) -> Option<usize> {
    (0..entries.len()).min_by(|&a, &b| entries[a].claim.served.total_cmp(&entries[b].claim.served))
}

#[cfg(test)]
#[test]
fn a_task_that_gains_is_favoured_for_a_while() {
    let mut claim = Claim { share: 2.0, ..Claim::default() };
    let mut charged = |seconds, turn, has_gained| {
        let before = claim.served;
        claim.charge(seconds, turn, has_gained);
        claim.served - before
    };
    assert_eq!(charged(6.0, Turn::More, true), 3.0);
    assert_eq!(charged(12.0, Turn::More, false), 2.0);
    assert_eq!(charged(6.0, Turn::More, false), 3.0);
    assert_eq!(charged(18.0, Turn::Closing, false), 1.0);
}
