//! One graph while it is examined. Each invariant is computed once, in words if that is quick.

use std::cell::OnceCell;

use super::in_general::Subject;
use super::in_words::Tools;
use super::invariant::{Cost, Invariant};
use super::options::CensusOptions;
use super::value::Measure;
use crate::budget::Meter;
use crate::formats::{word_for, write_small};
use crate::graph::small::SmallGraph;
use crate::{Budget, Error, ErrorKind, Graph, Precolouring, Result};

/// What a thread keeps from one specimen to the next.
pub(super) struct Bench {
    pub small: SmallGraph,
    tools: Tools,
    /// For each invariant.
    measures: Vec<Measure>,
}

impl Bench {
    pub fn new() -> Self {
        let measures = vec![Measure::Unknown; Invariant::ALL.len()];
        Self { small: SmallGraph::default(), tools: Tools::default(), measures }
    }
}

/// How a graph comes.
#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    /// It is on the bench.
    Words,
    /// The same, and it is an error to need more than words.
    OnlyWords,
    /// It is on the bench too, if it `is_small`.
    Whole { graph: &'a Graph, lists: &'a Precolouring, is_small: bool },
}

pub(super) struct Specimen<'a> {
    form: Form<'a>,
    bench: &'a mut Bench,
    options: &'a CensusOptions,
    budget: &'a Budget,
    /// A bit for each invariant that has been measured.
    measured: u64,
    /// Most graphs need neither a clock nor a second form.
    slow: Option<Box<(Meter, OnceCell<Graph>)>>,
    /// Why the first unknown value is that.
    pub gave_up: Option<Error>,
}

impl<'a> Specimen<'a> {
    #[inline]
    pub fn new(
        form: Form<'a>,
        bench: &'a mut Bench,
        options: &'a CensusOptions,
        budget: &'a Budget,
    ) -> Self {
        Self { form, bench, options, budget, measured: 0, slow: None, gave_up: None }
    }

    #[inline]
    pub fn measure(&mut self, invariant: Invariant) -> Result<&Measure> {
        if self.measured >> invariant as u32 & 1 == 0 {
            self.compute(invariant)?;
            self.measured |= 1 << invariant as u32;
        }
        Ok(&self.bench.measures[invariant as usize])
    }

    fn compute(&mut self, invariant: Invariant) -> Result<()> {
        let colours = match invariant.needs_colours() {
            false => Ok(0),
            true => match self.measure(Invariant::ChromaticNumber)? {
                Measure::Number(colours) => Ok(*colours as usize),
                Measure::Infinite => Err(Measure::Truth(false)),
                _ => Err(Measure::Unknown),
            },
        };
        let is_small = !matches!(self.form, Form::Whole { is_small: false, .. });
        let Bench { small, tools, .. } = self.bench;
        self.bench.measures[invariant as usize] = match colours {
            Ok(colours) => {
                match is_small.then(|| tools.measure(invariant, small, colours)).flatten() {
                    Some(measure) => measure,
                    None => self.compute_in_general(invariant, colours)?,
                }
            }
            Err(settled) => settled,
        };
        Ok(())
    }

    #[cold]
    fn compute_in_general(&mut self, invariant: Invariant, colours: usize) -> Result<Measure> {
        let (meter, other) =
            &**self.slow.get_or_insert_with(|| Box::new((self.budget.start(), OnceCell::new())));
        let usually = matches!(invariant.cost(), Cost::Polynomial | Cost::Symmetry)
            || matches!(invariant, Invariant::ColumnsNumber | Invariant::RowsNumber);
        let keeps_loops = self.options.keep_loops.unwrap_or(usually);
        let (graph, lists) = match self.form {
            Form::OnlyWords => return Err(Error::limit("words are not enough")),
            Form::Words => {
                (other.get_or_init(|| self.bench.small.to_graph()), &Precolouring::default())
            }
            Form::Whole { graph, lists, .. } if keeps_loops || graph.loops().is_empty() => {
                (graph, lists)
            }
            Form::Whole { graph, lists, .. } => {
                (other.get_or_init(|| graph.clone().without_loops()), lists)
            }
        };
        let is_search = (Cost::SetSearch..=Cost::ManySearches).contains(&invariant.cost());
        let own_time = self.options.search_time.filter(|_| is_search && !self.budget.is_timed());
        let meter = &own_time.into_iter().fold(meter.remaining(), Budget::time_limit).start();
        match (Subject {
            graph,
            lists,
            seed: self.options.seed,
            multigraph: self.options.multigraph,
            clash_colours: self.options.colours.unwrap_or(2),
            meter,
        })
        .measure(invariant, colours)
        {
            Err(cause) if cause.kind() == ErrorKind::Limit => {
                self.gave_up
                    .get_or_insert(Error::limit(format!("{invariant} is unknown: {cause}")));
                Ok(Measure::Unknown)
            }
            measured => measured,
        }
    }

    pub fn graph6(&self) -> Result<String> {
        if let Form::Whole { graph, is_small: false, .. } = self.form {
            return word_for(graph);
        }
        let mut text = Vec::new();
        write_small(self.bench.small.rows(), &mut text);
        Ok(String::from_utf8(text).expect("graph6 is ASCII"))
    }
}
