//! Evaluates a polynomial from those of smaller graphs, with an explicit stack and a cache.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Polynomial;
use super::piece::Piece;
use super::reductions::reduce;
use crate::Result;
use crate::budget::Meter;

/// The cache is emptied when it passes this size, or a quarter of the free memory.
const CACHE_BYTES: u64 = 1 << 28;
/// A smaller cache is never emptied, which spares small graphs the question of free memory.
const SMALL_CACHE_BYTES: u64 = 1 << 20;

/// How a graph's polynomial follows from those of its parts.
pub(super) enum Rule {
    /// There are no parts.
    Known(Polynomial),
    /// The only part, times λ − r for each r.
    LinearFactors(Vec<usize>),
    /// The product of the parts, each over the polynomial of the clique of this size that it shares.
    Glued(Vec<usize>),
    /// The only part, with this many more vertices that are joined to everything.
    Cone(usize),
    /// Every vertex of each part is joined to all the other parts.
    Join,
    /// The first part less the second.
    Difference,
    /// The first part plus the second.
    Sum,
}

pub(super) struct Split {
    pub rule: Rule,
    pub parts: Vec<Piece>,
}

impl From<Polynomial> for Split {
    fn from(polynomial: Polynomial) -> Self {
        Self { rule: Rule::Known(polynomial), parts: Vec::new() }
    }
}

impl Rule {
    fn apply(self, mut parts: Vec<Polynomial>, meter: &Meter) -> Result<Polynomial> {
        let mut product = Polynomial::constant(1);
        match self {
            Self::Known(polynomial) => Ok(polynomial),
            Self::LinearFactors(roots) => {
                Polynomial::with_roots(roots, meter)?.times(&parts[0], meter)
            }
            Self::Glued(shared) => {
                for (part, size) in parts.into_iter().zip(shared) {
                    product = product.times(&part.over_clique(size, meter)?, meter)?;
                }
                Ok(product)
            }
            Self::Cone(tips) => {
                let base = parts.remove(0).shifted(tips as i64, meter)?;
                base.times(&Polynomial::with_roots(0..tips, meter)?, meter)
            }
            // No colour class spans two parts, so the counts of partitions convolve.
            Self::Join => {
                for part in parts {
                    product = product.times(&part.to_newton(|k| k as i64, meter)?, meter)?;
                }
                product.expand_newton(|k| k as i64, meter)
            }
            Self::Difference => Ok(parts.remove(0).plus_multiple(&parts[0], -1)),
            Self::Sum => Ok(parts.remove(0).plus_multiple(&parts[0], 1)),
        }
    }
}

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
                        let key = key(&piece);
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
fn key(piece: &Piece) -> Key {
    let mut hashes = vec![1u64; piece.len()];
    for _ in 0..3 {
        let around = |v| piece.neighbours(v).fold(0u64, |sum, u| sum.wrapping_add(hashes[u]));
        hashes = (0..piece.len()).map(|v| FxBuildHasher.hash_one((hashes[v], around(v)))).collect();
    }
    let mut order: Vec<usize> = (0..piece.len()).collect();
    order.sort_by_key(|&v| hashes[v]);
    piece.reordered(&order).edges().map(|(u, v)| (u as u32, v as u32)).collect()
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
