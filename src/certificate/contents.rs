//! What a valid certificate holds, by the numbers of the vertices, so that work can go on from it.

use super::argument::Argument;
use super::format::Certificate;
use super::subject::Subject;
use super::{CheckOptions, check};
use crate::budget::Meter;
use crate::{Error, Graph, Precolouring, Result};

impl Certificate {
    /// Its colouring, if it has one that is proper and keeps to the `lists`.
    pub(crate) fn checked_colouring(
        &self,
        graph: &Graph,
        lists: &Precolouring,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>> {
        let subject = Subject::new(graph, self.of(), lists, None, meter)?;
        self.colouring.as_ref().map(|colours| subject.colouring(colours)).transpose()
    }

    /// Its lower bound and the argument for it, if the whole certificate is valid.
    pub(crate) fn checked_bound(
        &self,
        graph: &Graph,
        lists: &Precolouring,
        meter: &Meter,
    ) -> Result<(Option<u32>, Argument)> {
        let options = CheckOptions::default().precolouring(lists.clone());
        if let Some(reason) = check(self, graph, &options, &meter.remaining())?.reason {
            return Err(Error::input(reason));
        }
        let subject = Subject::new(graph, self.of(), lists, None, meter)?;
        let find = if self.argument.names_ends() { Subject::end } else { Subject::vertex };
        let number = |label: String| find(&subject, &label).expect("the checker found each label");
        Ok((self.lower_bound, self.argument.clone().renamed(number)))
    }
}
