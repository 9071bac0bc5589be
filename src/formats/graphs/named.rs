//! The graphs that a name stands for: one, a range of sizes, or a whole collection.

use std::iter;

use super::graph6;
use super::lines::GraphLines;
use super::record::GraphRecord;
use crate::graph::small::SmallGraph;
use crate::graph::{self, Collection, Family};
use crate::{Budget, Result};

/// A word like `Heawood` is sound graph6, and stays that.
pub fn is_name(text: &str) -> bool {
    let text = text.trim();
    (Family::of(text).is_some() || Collection::of(text).is_some())
        && !text.contains('\n')
        && !graph6::is_graph(text.as_bytes())
}

pub struct Named {
    pub name: String,
    /// The names that are left, each with single sizes.
    names: Box<dyn Iterator<Item = Result<String>> + Send>,
    /// What is left of the last, if that was a collection.
    members: Box<dyn Iterator<Item = SmallGraph> + Send>,
    seed: u64,
    budget: Budget,
}

impl Named {
    pub fn new(name: &str, seed: u64, budget: &Budget) -> Self {
        let names: Box<dyn Iterator<Item = _> + Send> = match graph::each_size(name) {
            Ok(names) => Box::new(names.map(Ok)),
            Err(error) => Box::new(iter::once(Err(error.in_file(name)))),
        };
        Self {
            name: name.into(),
            names,
            members: Box::new(iter::empty()),
            seed,
            budget: budget.clone(),
        }
    }

    pub fn lines(&mut self, most: usize) -> Option<GraphLines> {
        GraphLines::of(self.members.by_ref().take(most))
    }
}

impl Iterator for Named {
    type Item = Result<GraphRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(lines) = self.lines(1) {
                return lines.iter().next().map(|line| line.read());
            }
            let name = match self.names.next()? {
                Ok(name) => name,
                Err(error) => return Some(Err(error)),
            };
            match Collection::of(&name).map(|collection| collection.members(&name)) {
                Some(Ok(members)) => self.members = Box::new(members.fuse()),
                Some(Err(error)) => return Some(Err(error.in_file(name))),
                None => {
                    let graph = graph::named_within(&name, self.seed, &self.budget);
                    return Some(
                        graph.map(|graph| GraphRecord { name: Some(name), ..graph.into() }),
                    );
                }
            }
        }
    }
}
