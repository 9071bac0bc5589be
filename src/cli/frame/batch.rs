//! Spreads a stream of items over threads, and prints their reports in input order.
//!
//! Each worker takes a turn number with its next items. The workers are plain threads, because
//! they block on input and on their turn, and an engine may need the whole rayon pool meanwhile.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Result;

use super::context::{Context, lock};
use super::items::{Items, Origin};
use super::report::Report;
use super::turns::Turns;

/// Work shorter than this is too short to delay anything.
const BRIEF: Duration = Duration::from_millis(10);
const LARGEST_CHUNK: usize = 2048;

/// How a command's items share the threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// One item a thread.
    Items,
    /// The engine uses every thread, so items go side by side only while they prove brief.
    Engine,
    /// One item at a time, with no line in the place of a bad one: for output in a file format.
    Document,
    /// As `Engine` if the work shares the threads, or else as `Items`. Only some items have a result,
    /// so a bad one leaves no line.
    Selection { shares_threads: bool },
}

impl Context {
    /// Runs `work` on each item. An error is reported in the item's place, and the rest go on.
    pub fn each<T: Send>(
        &self,
        items: Items<T>,
        spread: Spread,
        work: impl Fn(T, &mut Report) -> Result<()> + Sync,
    ) {
        self.spread(items, spread, 1, |chunk, report| {
            for (origin, value) in chunk.drain() {
                report.begin(origin);
                if let Err(error) = value.and_then(|value| work(value, report)) {
                    report.fail(error);
                }
            }
        });
    }

    /// Like [`each`](Self::each), where `compute` gains from seeing many brief items at once.
    pub fn each_chunk<T: Send + 'static, R>(
        &self,
        items: Items<T>,
        compute: impl Fn(&[T]) -> Vec<Result<R>> + Sync,
        show: impl Fn(&T, R, &mut Report) -> Result<()> + Sync,
    ) {
        // Each JSON object gives its own `seconds`, which only an item that runs alone has.
        let (items, largest) = if self.args.json {
            (items, 1)
        } else {
            (items.read_ahead(LARGEST_CHUNK), LARGEST_CHUNK)
        };
        self.spread(items, Spread::Items, largest, |chunk, report| {
            let results = compute(&chunk.values);
            let mut results = chunk.values.iter().zip(results);
            for (origin, read) in chunk.origins.drain(..) {
                report.begin(origin);
                let shown = read.and_then(|()| {
                    let (value, result) = results.next().expect("each value has a result");
                    show(value, result?, report)
                });
                if let Err(error) = shown {
                    report.fail(error);
                }
            }
            chunk.values.clear();
        });
    }

    fn spread<T: Send>(
        &self,
        items: Items<T>,
        spread: Spread,
        largest_chunk: usize,
        work: impl Fn(&mut Chunk<T>, &mut Report) + Sync,
    ) {
        let source = Mutex::new((items, 0));
        let turns = Turns::new(matches!(spread, Spread::Items | Spread::Engine));
        let shares_threads =
            matches!(spread, Spread::Engine | Spread::Selection { shares_threads: true });
        let alone = AtomicBool::new(shares_threads);
        let worker = || {
            let mut chunk = Chunk { origins: Vec::new(), values: Vec::new() };
            let mut size = 1;
            loop {
                let mut source = lock(&source);
                let turn = source.1;
                turns.wait_for_room(turn, alone.load(Relaxed));
                chunk.fill(&mut source.0, size, self);
                if chunk.origins.is_empty() {
                    return;
                }
                source.1 += 1;
                self.shared.working.fetch_add(1, Relaxed);
                drop(source);

                let (started, taken) = (Instant::now(), chunk.origins.len());
                let mut report = Report::new(self, &turns, turn);
                self.shared.tally.begin(taken);
                work(&mut chunk, &mut report);
                self.shared.tally.end(taken);
                let brevity = BRIEF.div_duration_f64(started.elapsed());
                // Fresh memory costs a short run more than small chunks do.
                let most = (256 + 32 * turn).min(largest_chunk as u64) as usize;
                size = ((taken as f64 * brevity.min(16.0)) as usize).clamp(1, most);
                if shares_threads {
                    alone.store(brevity < 1.0, Relaxed);
                }
                turns.print_last(self, turn, report.into_page());
                self.shared.working.fetch_sub(1, Relaxed);
            }
        };
        std::thread::scope(|scope| {
            let workers = if spread == Spread::Document { 1 } else { rayon::current_num_threads() };
            for _ in 1..workers {
                scope.spawn(|| or_abort(worker));
            }
            or_abort(worker);
        });
    }
}

/// The other workers would wait for ever for the turn of one that panicked.
fn or_abort(worker: impl FnOnce()) {
    if std::panic::catch_unwind(std::panic::AssertUnwindSafe(worker)).is_err() {
        std::process::exit(101);
    }
}

/// Items in input order, with the values of those that were read well side by side.
struct Chunk<T> {
    origins: Vec<(Origin, Result<()>)>,
    values: Vec<T>,
}

impl<T> Chunk<T> {
    /// Waits for one item, and takes as many more as have arrived.
    fn fill(&mut self, items: &mut Items<T>, size: usize, context: &Context) {
        if !context.interrupted() {
            items.take(size, |origin, value| {
                self.origins.push((origin, value.map(|value| self.values.push(value))));
            });
        }
    }

    fn drain(&mut self) -> impl Iterator<Item = (Origin, Result<T>)> {
        let mut values = self.values.drain(..);
        self.origins.drain(..).map(move |(origin, read)| {
            (origin, read.map(|()| values.next().expect("each good item has a value")))
        })
    }
}
