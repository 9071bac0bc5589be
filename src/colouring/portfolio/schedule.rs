//! Sharing threads and time among searches that can pause.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Bounds, Problem};
use crate::budget::Meter;
use crate::{Error, Result};

/// How long a thread stays with one task in a race, so that its tables stay in the cache.
const SLICE: Duration = Duration::from_millis(4);

/// Work on one of the bounds.
pub(crate) trait Task<P: Problem> {
    /// Works for a short while. A local search makes at most `moves` moves.
    fn take_turn(&mut self, bounds: &Bounds<P>, moves: u64, meter: &Meter) -> Result<Turn>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    More,
    Finished,
}

struct Entry<T: ?Sized> {
    /// Its claim on time, against that of the others.
    share: f64,
    /// The seconds that it has had, divided by its share.
    served: f64,
    task: Box<T>,
}

pub(crate) struct Schedule<'a, P: Problem> {
    movable: Vec<Entry<dyn Task<P> + Send + 'a>>,
    /// Tasks that must stay on the calling thread.
    pinned: Vec<Entry<dyn Task<P> + 'a>>,
    /// Why a task last dropped out. The others go on: they may need less memory.
    failure: Mutex<Option<Error>>,
}

impl<'a, P: Problem> Schedule<'a, P> {
    pub(crate) fn new() -> Self {
        Self { movable: Vec::new(), pinned: Vec::new(), failure: Mutex::new(None) }
    }

    pub(crate) fn add(&mut self, share: f64, task: impl Task<P> + Send + 'a) {
        self.movable.push(Entry { share, served: 0.0, task: Box::new(task) });
    }

    #[cfg(feature = "sat")]
    pub(crate) fn add_pinned(&mut self, share: f64, task: impl Task<P> + 'a) {
        self.pinned.push(Entry { share, served: 0.0, task: Box::new(task) });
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
            !going() || turn(task, bounds, nodes - bounds.nodes(), &self.failure, meter)
        };
        for _ in 0..rounds {
            self.movable.retain_mut(|entry| stays(&mut *entry.task));
            self.pinned.retain_mut(|entry| stays(&mut *entry.task));
            if !going() || self.movable.len() + self.pinned.len() == 0 {
                break;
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

/// Returns whether the task has more to do.
fn turn<P: Problem>(
    task: &mut dyn Task<P>,
    bounds: &Bounds<P>,
    moves: u64,
    failure: &Mutex<Option<Error>>,
    meter: &Meter,
) -> bool {
    let turn = task.take_turn(bounds, moves, meter).unwrap_or_else(|error| {
        *failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
        Turn::Finished
    });
    turn == Turn::More
}

struct Race<'a, 'b, P: Problem> {
    waiting: Mutex<Vec<Entry<dyn Task<P> + Send + 'a>>>,
    failure: &'b Mutex<Option<Error>>,
    bounds: &'b Bounds<'b, P>,
    meter: Meter,
}

impl<'a, P: Problem> Race<'a, '_, P> {
    fn work(&self, pinned: &mut Vec<Entry<dyn Task<P> + 'a>>) {
        let waiting = || self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        while self.meter.check().is_ok() {
            let own = most_owed(pinned);
            let mut shared = waiting();
            let other = most_owed(&shared)
                .filter(|&at| own.is_none_or(|own| shared[at].served < pinned[own].served));
            let other = other.map(|at| shared.swap_remove(at));
            drop(shared);
            match (other, own) {
                (Some(mut entry), _) => {
                    if self.serve(&mut *entry.task, &mut entry.served, entry.share) {
                        waiting().push(entry);
                    }
                }
                (None, Some(own)) => {
                    let entry = &mut pinned[own];
                    if !self.serve(&mut *entry.task, &mut entry.served, entry.share) {
                        pinned.swap_remove(own);
                    }
                }
                (None, None) => return,
            }
        }
    }

    /// Runs a task for one slice. Returns whether it has more to do.
    fn serve(&self, task: &mut dyn Task<P>, served: &mut f64, share: f64) -> bool {
        let started = Instant::now();
        while started.elapsed() < SLICE && self.meter.check().is_ok() {
            if !turn(task, self.bounds, u64::MAX, self.failure, &self.meter) {
                return false;
            }
        }
        *served += started.elapsed().as_secs_f64() / share;
        true
    }
}

fn most_owed<T: ?Sized>(entries: &[Entry<T>]) -> Option<usize> {
    (0..entries.len()).min_by(|&a, &b| entries[a].served.total_cmp(&entries[b].served))
}
