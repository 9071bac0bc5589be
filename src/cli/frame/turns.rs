//! Prints the pages of many workers in the order of their turns.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::console::Page;
use super::context::{Context, lock};

/// The results that may wait behind a slow item, which bounds a batch's memory.
const WAITING_BYTES: usize = 4 << 20;

/// Whose turn it is to print.
pub(super) struct Turns {
    /// Whether a bad item leaves a line, so that the output's lines match the input's items.
    pub holds_places: bool,
    queue: Mutex<Queue>,
    advanced: Condvar,
}

#[derive(Default)]
struct Queue {
    next: u64,
    waiting: BTreeMap<u64, Page>,
    waiting_bytes: usize,
}

impl Turns {
    pub fn new(holds_places: bool) -> Self {
        Self { holds_places, queue: Mutex::default(), advanced: Condvar::new() }
    }

    fn wait_until(&self, ready: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let waited = self.advanced.wait_while(lock(&self.queue), |queue| !ready(queue));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wait_for_room(&self, turn: u64, alone: bool) {
        drop(self.wait_until(|queue| {
            queue.next == turn || (!alone && queue.waiting_bytes < WAITING_BYTES)
        }));
    }

    pub fn print_part(&self, context: &Context, turn: u64, page: &Page) {
        let _held = self.wait_until(|queue| queue.next == turn);
        context.shared.print(page);
    }

    pub fn print_last(&self, context: &Context, turn: u64, page: Page) {
        let weight = |page: &Page| page.results.len() + 256 * (1 + page.messages.len());
        let queue = &mut *lock(&self.queue);
        queue.waiting_bytes += weight(&page);
        queue.waiting.insert(turn, page);
        while let Some(page) = queue.waiting.remove(&queue.next) {
            context.shared.print(&page);
            queue.waiting_bytes -= weight(&page);
            queue.next += 1;
        }
        self.advanced.notify_all();
    }
}
