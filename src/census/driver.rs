//! A whole census in one call.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;
use serde::Serialize;

use super::evaluator::{Evaluator, Finding};
use super::fingerprint::Fingerprint;
use super::options::CensusOptions;
use super::row::Row;
use super::tally::Tally;
use crate::formats::{Chunk, GraphRecord, Graphs};
use crate::{Budget, Result, Warning};

const CHUNK_LINES: usize = 256;
/// So many chunks are in hand at once, which evens out the threads' work.
const CHUNKS_PER_THREAD: usize = 8;
/// Millions of graphs may each earn a warning.
const MOST_WARNINGS: usize = 20;

/// What [`census`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The graphs that meet the condition or may, in order, unless they were only tallied.
    pub rows: Vec<Row>,
    /// Their tally, which has rows if one was asked for.
    pub tally: Tally,
    /// How many graphs were examined.
    pub graphs: u64,
    /// How many of them have an unknown value or condition.
    pub unknown: u64,
    /// The first few distinct remarks about the graphs.
    pub warnings: Vec<Warning>,
}

/// Filters, shows and tallies graphs, on all threads. Each graph has the whole `budget`, and one
/// that outlasts it is kept, with [`Value::Unknown`](super::Value::Unknown).
///
/// # Errors
/// A graph is malformed, the condition divides by zero, or the work was cancelled.
pub fn census(mut graphs: Graphs, options: &CensusOptions, budget: &Budget) -> Result<Census> {
    let shard = options.shard.checked()?;
    let untimed = budget.clone().time_limit(Duration::MAX).start();
    let mut input = Fingerprint::new(graphs.collection().map(String::from));
    let evaluators = Mutex::new(Vec::new());
    let idle = || evaluators.lock().unwrap_or_else(PoisonError::into_inner);
    let take_evaluator = || idle().pop().unwrap_or_else(|| Evaluator::new(options, budget));
    let (mut census, mut next_index) = (Census::default(), 0);
    loop {
        untimed.check()?;
        let batch = next_batch(&mut graphs, &mut next_index, &mut input)?;
        if batch.is_empty() {
            break;
        }
        // Only quick work goes side by side. A hard graph then has every thread for its own time.
        let quick = batch.par_iter().map(|(first, chunk)| {
            let Chunk::Lines(lines) = chunk else { return Vec::new() };
            let (mut evaluator, mut found) = (take_evaluator(), Vec::new());
            for (index, line) in (*first..).zip(lines.iter()).filter(|one| shard.holds(one.0)) {
                found.push((index, line, evaluator.line(index, &line, true)));
            }
            idle().push(evaluator);
            found
        });
        let quick: Vec<_> = quick.collect();
        let mut evaluator = take_evaluator();
        let mut add_record = |census: &mut Census, index, record: &GraphRecord| {
            untimed.check()?;
            let GraphRecord { graph, precolouring, name, .. } = record;
            census.warn_of(record.warnings.iter().chain(&options.warnings(graph, precolouring)));
            evaluator.graph(index, name.as_deref(), graph, precolouring).map(|one| census.add(one))
        };
        for ((first, chunk), found) in batch.iter().zip(quick) {
            if let Chunk::One(record) = chunk
                && shard.holds(*first)
            {
                add_record(&mut census, *first, record)?;
            }
            for (index, line, finding) in found {
                if let Some(Ok(finding)) = finding {
                    census.add(finding);
                } else {
                    add_record(&mut census, index, &line.read()?)
                        .map_err(|why| line.placed(why))?;
                }
            }
        }
        idle().push(evaluator);
    }
    census.tally = Evaluator::tally(std::mem::take(&mut idle()), options, &input, true)?;
    Ok(census)
}

/// Enough chunks for all threads, each with the index of its first graph.
fn next_batch(
    graphs: &mut Graphs,
    next_index: &mut u64,
    input: &mut Fingerprint,
) -> Result<Vec<(u64, Chunk)>> {
    let mut batch = Vec::new();
    while batch.len() < CHUNKS_PER_THREAD * rayon::current_num_threads()
        && let Some(chunk) = graphs.next_chunk(CHUNK_LINES).transpose()?
    {
        let first = *next_index;
        match &chunk {
            Chunk::One(one) => {
                let line = one.graph6.as_deref().map(str::as_bytes).or(graphs.last_sparse6());
                input.add_graph(line, &one.graph, &one.precolouring);
                *next_index += 1;
            }
            Chunk::Lines(lines) => {
                input.add_lines(lines);
                *next_index += lines.iter().len() as u64;
            }
        }
        batch.push((first, chunk));
    }
    Ok(batch)
}

impl Census {
    fn add(&mut self, Finding { row, gave_up }: Finding) {
        self.rows.extend(row.map(|row| *row));
        self.graphs += 1;
        self.unknown += u64::from(gave_up.is_some());
    }

    fn warn_of<'a>(&mut self, warnings: impl Iterator<Item = &'a Warning>) {
        for warning in warnings {
            if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(warning) {
                self.warnings.push(warning.clone());
            }
        }
    }
}
