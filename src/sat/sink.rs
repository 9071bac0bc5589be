//! What an encoding writes to.

use crate::Result;

pub(crate) trait Sink {
    /// A fresh variable. They count from 1.
    fn variable(&mut self) -> i32;

    /// Requires one of `literals` to hold. An empty clause cannot be satisfied.
    fn clause(&mut self, literals: impl IntoIterator<Item = i32>);

    /// Fails if a clause could not be taken, so that an encoding can stop early.
    fn status(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Shows each clause to a function.
#[cfg(has_sat)]
pub(crate) struct Visitor<F> {
    variables: i32,
    clause: Vec<i32>,
    visit: F,
}

#[cfg(has_sat)]
impl<F: FnMut(&[i32])> Visitor<F> {
    pub(crate) fn new(visit: F) -> Self {
        Self { variables: 0, clause: Vec::new(), visit }
    }
}

#[cfg(has_sat)]
impl<F: FnMut(&[i32])> Sink for Visitor<F> {
    fn variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = i32>) {
        self.clause.clear();
        self.clause.extend(literals);
        (self.visit)(&self.clause);
    }
}
