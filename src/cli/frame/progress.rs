//! How far a run has come: its one item, or its batch.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Progress;

/// Counts the items of a run.
#[derive(Default)]
pub struct Tally {
    begun: AtomicU64,
    done: AtomicU64,
    /// How many were done when progress was last described.
    described: AtomicU64,
}

impl Tally {
    pub fn begin(&self, items: usize) {
        self.begun.fetch_add(items as u64, Relaxed);
    }

    pub fn end(&self, items: usize) {
        self.done.fetch_add(items as u64, Relaxed);
    }

    /// What to show, given the `latest` word from any item. A run that only waits shows nothing.
    pub fn describe(&self, latest: Option<&Progress>) -> Option<String> {
        let (done, begun) = (self.done.load(Relaxed), self.begun.load(Relaxed));
        if begun <= 1 {
            let Progress { message, fraction, .. } = latest?;
            let share = fraction.map(|done| format!(" ({:.0}%)", 100.0 * done));
            return Some(format!("{message}{}", share.unwrap_or_default()));
        }
        let advanced = self.described.swap(done, Relaxed) < done;
        let batch = format!("{done} {} done", if done == 1 { "item" } else { "items" });
        match (begun.saturating_sub(done), latest) {
            (0 | 1, Some(latest)) => Some(format!("{batch}; the next: {}", latest.message)),
            (0, None) => advanced.then_some(batch),
            (in_hand, _) => Some(format!("{batch}, {in_hand} in hand")),
        }
    }
}
