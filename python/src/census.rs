//! A census, whose rows cross as JSON.

use pyo3::prelude::*;

use crate::graphs::PyGraph;
use crate::limits::Limits;
use crate::reading::File;
use crate::{Raises, Warnings, Whole, from_json, parsed, to_json};
use chromadoku::census::{self, Tally};
use chromadoku::formats::{self, GraphOptions, GraphRecord, Graphs, Input};
use chromadoku::graph::Repeats;
use chromadoku::{Budget, Result, jobs};

#[derive(FromPyObject)]
pub enum Source {
    /// A name, or the text of a file.
    Text(String),
    Graphs(Vec<(Option<String>, Py<PyGraph>)>),
    File(File),
}

impl Source {
    fn graphs(self, seed: u64, repeats: Repeats, budget: &Budget) -> Result<Graphs> {
        let options = GraphOptions::default().repeats(repeats);
        let read = |input: Input| formats::read_graphs(input.within(budget), &options);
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

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Question {
    condition: Option<String>,
    show: Vec<String>,
    tally: Vec<String>,
    shard: (Whole<u64>, Whole<u64>),
    seed: Whole<u64>,
    loops: Option<String>,
    colours: Option<Whole<u32>>,
    repeats: String,
}

#[pyfunction]
pub fn take_census(
    py: Python<'_>,
    source: Source,
    question: Question,
    limits: &Limits,
) -> Raises<(String, Warnings)> {
    let Question { condition, show, tally, shard, seed: Whole(seed), loops, colours, repeats } =
        question;
    let repeats = repeats.parse()?;
    let (Whole(number), Whole(count)) = shard;
    let mut options = jobs::census_options(loops.as_deref().map(str::parse).transpose()?)
        .show(parsed(&show)?)
        .tally(parsed(&tally)?)
        .colours(colours.map(|Whole(colours)| colours))
        .seed(seed)
        .simple(repeats == Repeats::Simple)
        .shard(number, count);
    if let Some(text) = condition {
        options = options.condition(text.parse()?);
    }
    limits.run(py, |budget| {
        let found = census::census(source.graphs(seed, repeats, budget)?, &options, budget)?;
        Ok((to_json(&found), Warnings(found.warnings)))
    })
}

/// The merged tally, its gaps, and a warning if some part cannot be checked.
#[pyfunction]
pub fn merge_tallies(tallies: Vec<String>) -> Raises<(String, Vec<String>, Warnings)> {
    let tallies = tallies.iter().map(|json| from_json(json)).collect::<Result<Vec<Tally>>>()?;
    let warning = tallies.iter().find_map(Tally::unchecked_warning);
    let merged = Tally::merged(tallies)?;
    Ok((to_json(&merged), merged.gaps(), Warnings(Vec::from_iter(warning))))
}
