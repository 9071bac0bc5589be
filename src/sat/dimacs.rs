//! Clauses as the lines of a DIMACS CNF file.

use std::io::{self, Write};

use super::Sink;
use crate::Result;

pub(crate) struct Dimacs<W> {
    output: W,
    variables: i32,
    failure: Option<io::Error>,
}

impl<W: Write> Dimacs<W> {
    /// The file begins with its size, so that must be known.
    pub(crate) fn new(mut output: W, variables: usize, clauses: usize) -> Result<Self> {
        writeln!(output, "p cnf {variables} {clauses}")?;
        Ok(Self { output, variables: 0, failure: None })
    }
}

impl<W: Write> Sink for Dimacs<W> {
    fn variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = i32>) {
        if self.failure.is_none() {
            let mut digits = itoa::Buffer::new();
            let written = literals.into_iter().try_for_each(|literal| {
                self.output.write_all(digits.format(literal).as_bytes())?;
                self.output.write_all(b" ")
            });
            self.failure = written.and_then(|()| self.output.write_all(b"0\n")).err();
        }
    }

    fn status(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), |failure| Err(failure.into()))
    }
}
