//! A whole census in one call.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;

use super::examiner::{Examiner, Finding};
use super::options::CensusOptions;
use super::row::Row;
use super::tally::Tally;
use crate::formats::{GraphRecord, Graphs, Parcel};
use crate::{Budget, Error, Result};

const PARCEL_LINES: usize = 256;
/// The parcels that are in hand at once, for each thread.
const PARCELS: usize = 8;

/// What [`census`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The graphs that meet the condition or may, in order, unless they were only tallied.
    pub rows: Vec<Row>,
    /// Their tally, if one was asked for.
    pub tally: Tally,
    /// How many graphs were examined.
    pub graphs: u64,
    /// How many of them have an unknown value or condition.
    pub unknown: u64,
}

/// Filters, shows and tallies graphs, on all threads. Each graph has the whole `budget`, and one
/// that outlasts it is kept, with [`Value::Unknown`](super::Value::Unknown).
///
/// # Errors
/// A graph is malformed, the condition divides by zero, or the work was cancelled.
pub fn census(mut graphs: Graphs, options: &CensusOptions, budget: &Budget) -> Result<Census> {
    let (remainder, modulus) = options.shard.unwrap_or((0, 1));
    if remainder >= modulus {
        return Err(Error::input(format!(
            "there is no shard {remainder} of {modulus}; they count from 0"
        )));
    }
    let is_held = |index: u64| index % modulus == remainder;
    let (mut census, mut next) = (Census::default(), 0);
    let watch = budget.clone().time_limit(std::time::Duration::MAX).start();
    let (mut patient, idle) = (Examiner::new(options, budget), Mutex::new(Vec::new()));
    let spare = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        watch.check()?;
        let parcels = std::iter::from_fn(|| graphs.next_parcel(PARCEL_LINES)).map(|parcel| {
            let (first, parcel) = (next, parcel?);
            next += if let Parcel::Lines(lines) = &parcel { lines.iter().len() as u64 } else { 1 };
            Ok((first, parcel))
        });
        let parcels: Vec<_> =
            parcels.take(PARCELS * rayon::current_num_threads()).collect::<Result<_>>()?;
        if parcels.is_empty() {
            break;
        }
        // Only brief work goes side by side. A hard graph then has every thread for its own time.
        let brief = parcels.par_iter().map(|(first, parcel)| {
            let Parcel::Lines(lines) = parcel else { return Vec::new() };
            let mut examiner = spare().pop().unwrap_or_else(|| Examiner::new(options, budget));
            let held = (*first..).zip(lines.iter()).filter(|(index, _)| is_held(*index));
            let found = held
                .map(|(index, line)| (index, line, examiner.examine_briefly(index, &line)))
                .collect();
            spare().push(examiner);
            found
        });
        let mut examine = |index, GraphRecord { graph, precolouring, name, .. }: &GraphRecord| {
            watch
                .check()
                .and_then(|()| patient.examine(index, name.as_deref(), graph, precolouring))
        };
        for ((first, parcel), brief) in parcels.iter().zip(brief.collect::<Vec<_>>()) {
            if let Parcel::One(record) = parcel
                && is_held(*first)
            {
                census.add(examine(*first, record)?);
            }
            for (index, line, finding) in brief {
                census.add(match finding {
                    Some(finding) => finding,
                    None => examine(index, &line.read()?).map_err(|error| line.placed(error))?,
                });
            }
        }
    }
    census.tally = Tally::merged(spare().drain(..).chain([patient]).map(Examiner::into_tally))?;
    Ok(census)
}

impl Census {
    fn add(&mut self, Finding { row, gave_up }: Finding) {
        self.rows.extend(row.map(|row| *row));
        self.graphs += 1;
        self.unknown += u64::from(gave_up.is_some());
    }
}
