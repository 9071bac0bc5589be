//! Evaluates a polynomial from those of smaller graphs, with an explicit stack and a cache.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::piece::Piece;
use super::reductions::reduce;
use super::split::{Rule, Split};
use crate::Result;
use crate::algebra::Polynomial;
use crate::budget::Meter;
use crate::graph::Adjacency;

/// The cache is emptied when it passes this size, or a quarter of the free memory.
const CACHE_BYTES: u64 = 1 << 28;
/// A smaller cache is never emptied, which spares small graphs the question of free memory.
const SMALL_CACHE_BYTES: u64 = 1 << 20;

enum Task {
    Solve(Piece),
    Apply { rule: Rule, parts: usize },
    Remember(Key),
}

/// The polynomial of `piece`. Each graph that no reduction fits, and that is new, goes to `attack`.
pub(super) fn evaluate(
    piece: Piece,
    meter: &Meter,
    mut attack: impl FnMut(&Piece) -> Result<Split>,
) -> Result<Polynomial> {
    let (mut tasks, mut values) = (vec![Task::Solve(piece)], Vec::new());
    let mut cache = Cache::default();
    while let Some(task) = tasks.pop() {
        meter.check()?;
        match task {
            Task::Solve(piece) => {
                let Split { rule, parts } = match reduce(&piece, meter)? {
                    Some(split) => split,
                    None => {
                        let key = key(&piece.graph);
                        if let Some(known) = cache.known.get(&key) {
                            values.push(known.copied(meter)?);
                            continue;
                        }
                        tasks.push(Task::Remember(key));
                        attack(&piece)?
                    }
                };
                tasks.push(Task::Apply { rule, parts: parts.len() });
                tasks.extend(parts.into_iter().rev().map(Task::Solve));
            }
            Task::Apply { rule, parts } => {
                let parts = values.split_off(values.len() - parts);
                values.push(rule.apply(parts, meter)?);
            }
            Task::Remember(key) => {
                cache.insert(key, values[values.len() - 1].copied(meter)?, meter)
            }
        }
    }
    Ok(values.remove(0))
}

/// The edges of a connected graph, so that equal keys mean isomorphic graphs.
type Key = Vec<(u32, u32)>;

/// Numbers the vertices by a hash of their surroundings, so that many relabellings get one key.
fn key(graph: &Adjacency) -> Key {
    let mut hashes = vec![1u64; graph.len()];
    for _ in 0..3 {
        let around = |v| graph.neighbours(v).fold(0u64, |sum, u| sum.wrapping_add(hashes[u]));
        hashes = (0..graph.len()).map(|v| FxBuildHasher.hash_one((hashes[v], around(v)))).collect();
    }
    let mut order: Vec<usize> = (0..graph.len()).collect();
    order.sort_by_key(|&v| hashes[v]);
    graph.reordered(&order).edges().map(|(u, v)| (u as u32, v as u32)).collect()
}

#[derive(Default)]
struct Cache {
    known: FxHashMap<Key, Polynomial>,
    bytes: u64,
    capacity: Option<u64>,
}

impl Cache {
    fn insert(&mut self, key: Key, polynomial: Polynomial, meter: &Meter) {
        let coefficients = (polynomial.degree() as u64 + 1) * (64 + polynomial.bits() / 8);
        self.bytes += 128 + 8 * key.capacity() as u64 + coefficients;
        let capacity = || CACHE_BYTES.min(meter.free_memory() / 4);
        if self.bytes > SMALL_CACHE_BYTES
            && self.bytes > *self.capacity.get_or_insert_with(capacity)
        {
            self.known.clear();
            self.bytes = 0;
        }
        self.known.insert(key, polynomial);
    }
}
