//! The quick way to learn how far some techniques go: all the finds of one are taken at once, with no
//! words. It is for those that end in the same place in any order, which those of uniqueness do not.

use super::collector::{Aim, Collector};
use super::marks::Marks;
use super::rules::Rules;
use super::table::{self, Technique};
use crate::{Meter, Result};

/// Every finding counts as equally easy, so all are kept.
const EVERYTHING: Aim = Aim::Rate { bar: u8::MAX };

pub(in crate::sudoku) struct Sweep<'a>(Collector<'a>);

impl<'a> Sweep<'a> {
    pub fn new(rules: &'a Rules, meter: &'a Meter) -> Self {
        Self(Collector::new(EVERYTHING, rules, None, meter))
    }

    /// Applies all that the first of these to find anything finds, and counts the changes.
    pub fn once(&mut self, marks: &mut Marks, techniques: &[Technique]) -> Result<u64> {
        let collector = &mut self.0;
        collector.meter.check()?;
        collector.restart(EVERYTHING);
        for (_, finder) in table::finders(techniques) {
            finder(marks, collector);
            collector.check()?;
            if !collector.facts.is_empty() {
                break;
            }
        }
        let mut changes = 0;
        for &fact in &collector.facts {
            if marks.has(fact.mark) {
                marks.apply(fact);
                changes += 1;
            }
        }
        Ok(changes)
    }

    /// Whether the techniques reach the `goal`.
    pub fn reaches<'m>(
        &mut self,
        marks: &mut Marks<'m>,
        techniques: &[Technique],
        goal: impl Fn(&Marks<'m>) -> bool,
    ) -> Result<bool> {
        while !goal(marks) {
            if self.once(marks, techniques)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
