//! What a valid certificate holds, by the numbers of the vertices, so that work can go on from it.

use super::argument::Argument;
use super::format::Certificate;
use super::subject::Subject;
use super::{CheckOptions, check};
use crate::budget::Meter;
use crate::graph::Pattern;
use crate::{Error, Graph, Precolouring, Result};

impl Certificate {
    /// The highest colour of its colouring, if it has one.
    pub(crate) fn highest_colour(&self) -> Option<u32> {
        let colours = self.colouring.as_ref()?.0.iter().map(|&(_, colour)| colour);
        Some(colours.max().unwrap_or(0))
    }

    /// Whether it claims all that an `older` one about the same subject does.
    pub(crate) fn covers(&self, older: &Self) -> bool {
        let bounds = |one: &Self| {
            [one.lower_bound, one.highest_colour()].map(|bound| bound.map_or(u64::MAX, u64::from))
        };
        let ([lower, upper], [old_lower, old_upper]) = (bounds(self), bounds(older));
        lower >= old_lower && upper <= old_upper && older.second.is_none() && older.unique.is_none()
    }

    /// Its colouring, if it has one that is proper and keeps to the `lists`.
    pub(crate) fn checked_colouring(
        &self,
        graph: &Graph,
        lists: &Precolouring,
        matrix: Option<&Pattern>,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>> {
        let subject = Subject::new(graph, self.of(), lists, matrix, meter)?;
        self.colouring.as_ref().map(|colours| subject.colouring(colours)).transpose()
    }

    /// Its lower bound and the argument for it, if the whole certificate is valid.
    pub(crate) fn checked_bound(
        &self,
        graph: &Graph,
        lists: &Precolouring,
        matrix: Option<&Pattern>,
        meter: &Meter,
    ) -> Result<(Option<u32>, Argument)> {
        let options = CheckOptions::default().precolouring(lists.clone()).pattern(matrix.cloned());
        if let Some(reason) = check(self, graph, &options, &meter.remaining())?.reason {
            return Err(Error::input(reason));
        }
        let subject = Subject::new(graph, self.of(), lists, matrix, meter)?;
        let find = if self.argument.names_ends() { Subject::end } else { Subject::vertex };
        let number = |label: String| find(&subject, &label).expect("the checker found each label");
        Ok((self.lower_bound, self.argument.clone().renamed(number)))
    }
}
