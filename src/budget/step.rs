//! How a search that can pause tells where it stands.

use crate::Result;
use crate::budget::Meter;

/// About how many simple operations a search does before it pauses.
pub(crate) const WORK: usize = 100_000;

pub(crate) enum Step<T> {
    /// It paused, so that the caller can check the budget or let another search run.
    Paused,
    /// It found this, and can go on from there.
    Found(T),
    /// There is nothing more to find.
    Exhausted,
}

/// Advances a search until it finds something, is exhausted, or the budget runs out.
pub(crate) fn next_find<T>(
    meter: &Meter,
    mut advance: impl FnMut() -> Step<T>,
) -> Result<Option<T>> {
    loop {
        meter.check()?;
        match advance() {
            Step::Paused => {}
            Step::Found(found) => return Ok(Some(found)),
            Step::Exhausted => return Ok(None),
        }
    }
}

/// Checks the meter in a loop that cannot pause, once in every [`WORK`] operations.
pub(crate) struct Pace<'a> {
    meter: &'a Meter,
    work: usize,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(meter: &'a Meter) -> Self {
        Self { meter, work: 0 }
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work + 1;
        if self.work < WORK {
            return Ok(());
        }
        self.work = 0;
        self.meter.check()
    }
}
