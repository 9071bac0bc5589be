//! A census, whose rows cross as JSON.

use pyo3::prelude::*;

use crate::graphs::PyGraph;
use crate::limits::Limits;
use crate::reading::File;
use crate::{Raises, Whole, from_json, parsed, to_json};
use chromadoku::census::{self, Tally};
use chromadoku::formats::{self, GraphOptions, GraphRecord, Graphs, Input};
use chromadoku::{Budget, Result, jobs};

#[derive(FromPyObject)]
pub enum Source {
    /// A name, or the text of a file.
    Text(String),
    Graphs(Vec<(Option<String>, Py<PyGraph>)>),
    File(File),
}

impl Source {
    fn graphs(self, seed: u64, budget: &Budget) -> Result<Graphs> {
        let read = |input| formats::read_graphs(input, &GraphOptions::default());
        Ok(match self {
            Self::Text(text) => formats::named_graphs(&text, seed, budget)
                .unwrap_or_else(|| read(Input::text(&text))),
            Self::File(file) => read(file.open(None)?),
            Self::Graphs(graphs) => Graphs::from_iter(graphs.into_iter().map(|(name, given)| {
                let item = given.get().0.clone();
                let mut record = GraphRecord::from(item.graph);
                (record.name, record.precolouring) = (name, item.precolouring);
                record
            })),
        })
    }
}

/// The condition, what to show, what to tally, and the colours for clashes.
type Question = (Option<String>, Vec<String>, Vec<String>, Whole<u32>);
/// The treatment of loops and of parallel edges, the seed, and the shard's remainder and modulus.
type Settings = (Option<String>, bool, Whole<u64>, (Whole<u64>, Whole<u64>));

#[pyfunction]
pub fn take_census(
    py: Python<'_>,
    source: Source,
    question: Question,
    settings: Settings,
    limits: &Limits,
) -> Raises<String> {
    let (
        (condition, show, tally, Whole(colours)),
        (loops, multigraph, Whole(seed), (remainder, modulus)),
    ) = (question, settings);
    let options = jobs::census_options(loops.as_deref().map(str::parse).transpose()?);
    let options = crate::choose(options, condition, census::CensusOptions::condition)?;
    let options = options
        .show(parsed(&show)?)
        .tally(parsed(&tally)?)
        .multigraph(multigraph)
        .colours(colours)
        .seed(seed)
        .shard(remainder.0, modulus.0);
    limits.run(py, |budget| {
        Ok(to_json(&census::census(source.graphs(seed, budget)?, &options, budget)?))
    })
}

#[pyfunction]
pub fn merge_tallies(tallies: Vec<String>) -> Raises<String> {
    let tallies = tallies.iter().map(|json| from_json(json)).collect::<Result<Vec<Tally>>>()?;
    Ok(to_json(&Tally::merged(tallies)?))
}
