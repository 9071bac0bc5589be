//! The fewest groups of a sparse matrix's columns, no two in a group sharing a row (Curtis, Powell and
//! Reid). A Jacobian then takes one difference for each group.
//!
//! First fit works on the matrix itself, with a word of colours for each row. Only a matrix that is
//! small enough becomes a graph, for the searches of plain colouring.

use std::cmp::Reverse;

use super::shared::by_classes;
use super::{KindOptions, Outcome, Solution, derived, verify_groups};
use crate::budget::Meter;
use crate::certificate::Coloured;
use crate::colouring::{Method, Witness};
use crate::graph::{Lines, Pattern};
use crate::random::seeded;
use crate::step::Pace;
use crate::{Budget, Error, Graph, Result, limits};

/// The most pairs of columns that are worth a search.
const MOST_PAIRS: u128 = 4_000_000;
/// Without a search, first fit ends after so many rounds with no gain.
const PATIENCE: usize = 6;

/// Groups the [columns](super::Kind::Columns) or the [rows](super::Kind::Rows) of a matrix.
///
/// ```
/// use chromadoku::colouring::{self, Kind, KindOptions};
/// use chromadoku::graph::Pattern;
///
/// let band = Pattern::new(4, 5, (0..4).flat_map(|row| [(row, row), (row, row + 1)]))?;
/// let found = colouring::group(&band, &KindOptions::default().kind(Kind::Columns), &Default::default())?;
/// assert!(found.solution().is_some_and(|best| best.colours == 2 && best.optimal));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// As for [`optimise`](super::optimise()), or the kind is another.
pub fn group(pattern: &Pattern, options: &KindOptions, budget: &Budget) -> Result<Outcome> {
    options.check()?;
    let outcome = solve(pattern, options, &budget.start())?;
    if let Some(best) = outcome.solution() {
        assert!(
            verify_groups(pattern, &best.assignment, options)?.verification.valid,
            "a search made wrong groups"
        );
    }
    Ok(outcome)
}

fn solve(pattern: &Pattern, options: &KindOptions, meter: &Meter) -> Result<Outcome> {
    let ([columns, rows], search) = (options.lines_of(pattern)?, &options.search);
    let fullest = rows.iter().max_by_key(|row| row.len()).unwrap_or_default();
    let bound = fullest.len().max(columns.len().min(1)) as u32;
    let pairs: u128 = rows.iter().map(|row| (row.len() as u128).pow(2) / 2).sum();
    let is_usual = matches!(search.method, Method::Auto | Method::Greedy | Method::LocalSearch);
    let needs_graph = !is_usual
        || search.certificate
        || search.order != Default::default()
        || !search.starts.is_empty();
    let enough = options.colours().unwrap_or(bound);
    if enough < bound && !needs_graph {
        return Ok(Outcome::refused(Witness::Clique, Vec::new()));
    }

    let highest = |groups: &[u32]| groups.iter().copied().max().unwrap_or(0);
    let mut order = Vec::from_iter(0..columns.len());
    let mut best = first_fit([columns, rows], fullest, &order, meter)?;
    order.sort_by_cached_key(|&column| {
        Reverse(columns.get(column).iter().map(|&row| rows.get(row as usize).len()).sum::<usize>())
    });
    let (mut random, mut idle, mut seeds) = (seeded(search.seed), 0, fullest);
    while highest(&best) > enough && idle < PATIENCE && search.method != Method::Greedy {
        let Ok(next) = first_fit([columns, rows], seeds, &order, meter) else { break };
        idle = if highest(&next) < highest(&best) { 0 } else { idle + 1 };
        best = if highest(&next) <= highest(&best) { next } else { best };
        (order, seeds) = (by_classes(&best, &mut random), &[]);
    }

    let is_open =
        highest(&best) > enough && search.method != Method::Greedy && meter.check().is_ok();
    if needs_graph || is_open && pairs <= MOST_PAIRS {
        meter.reserve(
            40 * limits::check(pairs, limits::EDGES, "pairs that share an entry")? as u64,
            "the graph of the matrix",
        )?;
        let shared = rows.iter().flat_map(|row| {
            row.iter()
                .enumerate()
                .flat_map(|(at, &u)| row[..at].iter().map(move |&v| (u as usize, v as usize)))
        });
        let graph = Graph::from_edges(columns.len(), shared)?.numbered_from_one();
        let search = if is_usual && search.order == Default::default() {
            search.clone().start(best)
        } else {
            search.clone()
        };
        let of = if options.kind == super::Kind::Rows { Coloured::Rows } else { Coloured::Columns };
        return derived::plain(&graph, of, options, &search, meter);
    } else if options.colours().is_some_and(|most| highest(&best) > most) {
        return Err(Error::limit(format!(
            "first fit takes {} groups, and found no proof that {enough} are too few",
            highest(&best)
        )));
    }
    Ok(Solution::counted(options.kind, best.into(), bound, Witness::Clique).into())
}

/// Gives the `seeds`, which share a row, the first groups, and then each column in an `order` the first
/// that its rows lack. Only a group past the word makes it look at the other columns of those rows.
fn first_fit(
    [columns, rows]: [&Lines; 2],
    seeds: &[u32],
    order: &[usize],
    meter: &Meter,
) -> Result<Vec<u32>> {
    let (mut groups, mut shown, mut pace) =
        (vec![0; columns.len()], vec![0u128; rows.len()], Pace::new(meter));
    let mut barred_for = vec![usize::MAX; columns.len() + 2];
    let seeds = (1..).zip(seeds).map(|(group, &column)| (column as usize, Some(group)));
    for (column, given) in seeds.chain(order.iter().map(|&column| (column, None))) {
        if groups[column] != 0 {
            continue;
        }
        let own = columns.get(column);
        pace.spend(5 * own.len())?;
        let mut group = given.unwrap_or_else(|| {
            1 + own.iter().fold(0, |all, &row| all | shown[row as usize]).trailing_ones()
        });
        if group > u128::BITS && given.is_none() {
            for row in own.iter().map(|&row| rows.get(row as usize)) {
                pace.spend(row.len())?;
                row.iter().for_each(|&other| barred_for[groups[other as usize] as usize] = column);
            }
            group +=
                barred_for[group as usize..].iter().take_while(|&&by| by == column).count() as u32;
        }
        groups[column] = group;
        own.iter()
            .for_each(|&row| shown[row as usize] |= 1u128.checked_shl(group - 1).unwrap_or(0));
    }
    Ok(groups)
}
