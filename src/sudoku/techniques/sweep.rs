//! The quick way to learn how far the simple techniques go: all the finds of one are taken at once,
//! with no words. They end in the same place in any order.

use super::collector::{Aim, Collector};
use super::marks::Marks;
use super::rules::Rules;
use super::table::{self, Level, Technique};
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

    /// Whether the techniques up to this level, which is `logic` at most, reach the `goal`.
    pub fn reaches<'m>(
        &mut self,
        marks: &mut Marks<'m>,
        level: Level,
        goal: impl Fn(&Marks<'m>) -> bool,
    ) -> Result<bool> {
        let techniques = Technique::up_to(level);
        while !goal(marks) {
            if self.once(marks, techniques)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
