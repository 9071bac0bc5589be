//! One thread's share of a census.

use std::fmt;

use rustc_hash::FxHashMap;

use super::condition::Truth;
use super::invariant::Invariant;
use super::options::CensusOptions;
use super::row::Row;
use super::specimen::{Bench, Form, Specimen};
use super::tally::{Tally, TallyRow};
use super::value::Measure;
use crate::formats::GraphLine;
use crate::graph::small::SmallGraph;
use crate::{Budget, Error, Graph, Precolouring, Result};

/// A message quotes a graph that has no name if its graph6 is no longer than this.
const QUOTED_BYTES: usize = 400;

/// Examines graphs one at a time, in any order, and keeps their tally. It is for a front end that
/// streams: [`census`](super::census()) does the whole job.
pub struct Examiner<'a> {
    options: &'a CensusOptions,
    budget: &'a Budget,
    bench: Bench,
    /// What is shown or tallied, the cheapest first, so that a spent limit costs least.
    wanted: Vec<Invariant>,
    key: Vec<Measure>,
    /// For the graphs that meet the condition, and for those that may.
    groups: [FxHashMap<Vec<Measure>, Group>; 2],
}

struct Group {
    graphs: u64,
    index: u64,
    example: String,
    name: Option<String>,
}

/// What there is to tell of one graph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its row, unless it fails the condition or the census only tallies.
    pub row: Option<Box<Row>>,
    /// Why a value, or the condition, is unknown.
    pub gave_up: Option<Error>,
}

impl<'a> Examiner<'a> {
    /// Each graph has the whole `budget`.
    pub fn new(options: &'a CensusOptions, budget: &'a Budget) -> Self {
        let mut wanted = [&options.show[..], &options.tally].concat();
        wanted.sort_by_key(|invariant| invariant.cost());
        Self {
            options,
            budget,
            bench: Bench::new(),
            wanted,
            key: Vec::new(),
            groups: Default::default(),
        }
    }

    /// Examines the graph at an `index` of the input. Its precolouring counts in the chromatic number,
    /// the critical properties, the polynomial and the group.
    ///
    /// # Errors
    /// The precolouring does not fit, the condition divides by zero, or the work was cancelled.
    pub fn examine(
        &mut self,
        index: u64,
        name: Option<&str>,
        graph: &Graph,
        precolouring: &Precolouring,
    ) -> Result<Finding> {
        let small = SmallGraph::of(graph).filter(|_| precolouring.is_empty());
        let is_small = small.map(|small| self.bench.small = small).is_some();
        self.examine_form(index, name, Form::Whole { graph, lists: precolouring, is_small })
    }

    /// Examines a line with no [`Graph`] in between, or gives `None` if it must be
    /// [read](GraphLine::read): it has over 64 vertices or a loop, or is directed or malformed.
    #[inline]
    pub fn examine_line(&mut self, index: u64, line: &GraphLine) -> Option<Result<Finding>> {
        line.read_small(&mut self.bench.small).then(|| self.examine_form(index, None, Form::Words))
    }

    /// The same, but it also gives `None` for any error, and for what would take long.
    pub(super) fn examine_briefly(&mut self, index: u64, line: &GraphLine) -> Option<Finding> {
        line.read_small(&mut self.bench.small).then_some(())?;
        self.examine_form(index, None, Form::OnlyWords).ok()
    }

    fn examine_form(&mut self, index: u64, name: Option<&str>, form: Form) -> Result<Finding> {
        let CensusOptions { condition, show, tally, .. } = self.options;
        let mut specimen = Specimen::new(form, &mut self.bench, self.options, self.budget);
        let holds =
            condition.as_ref().map(|c| c.holds(&mut |i| specimen.measure(i).map(Into::into)));
        let undecided = match holds.transpose()? {
            None | Some(Truth::Yes) => false,
            Some(Truth::No) => return Ok(Finding::default()),
            Some(Truth::Unknown) => true,
            Some(Truth::Undefined) => {
                let cause = "the condition divides by zero, or takes infinity from itself";
                return Err(about(Error::input(cause), name, &specimen));
            }
        };
        let mut is_unknown = undecided;
        for &invariant in &self.wanted {
            is_unknown |= matches!(specimen.measure(invariant)?, Measure::Unknown);
        }
        let mut finding = Finding::default();
        if is_unknown {
            finding.gave_up = specimen.gave_up.take().map(|cause| about(cause, name, &specimen));
        }
        if !show.is_empty() || tally.is_empty() {
            let values = show.iter().map(|&i| Ok((i, specimen.measure(i)?.to_value())));
            let (values, name) = (values.collect::<Result<_>>()?, name.map(String::from));
            finding.row =
                Some(Box::new(Row { index, name, graph6: specimen.graph6()?, values, undecided }));
        }
        if !tally.is_empty() {
            self.key.clear();
            for &invariant in tally {
                self.key.push(specimen.measure(invariant)?.clone());
            }
            let groups = &mut self.groups[usize::from(undecided)];
            match groups.get_mut(&self.key) {
                Some(group) if group.index < index => group.graphs += 1,
                later => {
                    let graphs = later.map_or(0, |group| group.graphs) + 1;
                    let (example, name) = (specimen.graph6()?, name.map(String::from));
                    groups.insert(self.key.clone(), Group { graphs, index, example, name });
                }
            }
        }
        Ok(finding)
    }

    /// The tally of what it examined.
    pub fn into_tally(self) -> Tally {
        let tallied = &self.options.tally;
        let rows = self.groups.into_iter().zip([false, true]).flat_map(|(groups, undecided)| {
            groups.into_iter().map(move |(key, Group { graphs, index, example, name })| {
                let values =
                    tallied.iter().copied().zip(key.iter().map(Measure::to_value)).collect();
                TallyRow { values, undecided, graphs, example, name, index }
            })
        });
        Vec::from_iter(rows).try_into().expect("the rows are of the same invariants")
    }
}

impl fmt::Debug for Examiner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Examiner").field("options", self.options).finish_non_exhaustive()
    }
}

/// Names the graph in an error.
fn about(error: Error, name: Option<&str>, specimen: &Specimen) -> Error {
    let quoted = || specimen.graph6().ok().filter(|graph6| graph6.len() <= QUOTED_BYTES);
    match name.map(String::from).or_else(quoted) {
        Some(name) => Error::new(error.kind(), format!("for {name}, {error}")),
        None => error,
    }
}
