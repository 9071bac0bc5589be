//! The Tutte polynomial of a dense graph, over the subsets of its vertices (Björklund, Husfeldt, Kaski and
//! Koivisto, *Computing the Tutte polynomial in vertex-exponential time*, 2008).
//!
//! Weigh a colouring with q colours by y to the number of edges within its classes. The sum is
//! (x − 1)ᶜ (y − 1)ⁿ T(x, y) at q = (x − 1)(y − 1), if the graph has c components. Let F(S) be the sum
//! over the subsets X of S that are not empty of y^edges(X) · z^|X|. Then the colourings that use just k
//! colours weigh the sum over all S of ±\[zⁿ\] F(S)ᵏ, with the sign of n − |S|. That is found at enough
//! values of y modulo enough primes, for one S of each orbit under the graph's symmetries.

use rayon::prelude::*;

use super::multigraph::Multigraph;
use crate::Result;
use crate::algebra::{Bivariate, Prime, Reconstruction};
use crate::budget::Meter;
use crate::graph::ones;
use crate::graph::symmetry::{Group, SubsetOrbits};

const MOST_VERTICES: usize = 28;
/// With primes this small, a reduced sum of products is small enough to be multiplied again.
const PRIME_BITS: u32 = 57;
/// The powers up to this one are found in turn, and then its own powers.
const BABY_STEPS: usize = 4;
const SUBSETS_AT_ONCE: usize = 1 << 12;

/// A power series in z with no constant term, over z to its lowest power.
type Series = [u64; MOST_VERTICES];

pub(super) struct Potts<'a> {
    graph: &'a Multigraph,
    group: Group,
    primes: Vec<Prime>,
    components: usize,
    /// The values of y, which run from 2.
    points: usize,
    /// A guess at the time that it takes.
    pub nanos: f64,
}

impl<'a> Potts<'a> {
    /// `None` if the graph is too large.
    pub fn plan(graph: &'a Multigraph, meter: &Meter) -> Result<Option<Self>> {
        let (n, edges) = (graph.graph.len(), graph.edge_count());
        if n > MOST_VERTICES || edges > u16::MAX.into() {
            return Ok(None);
        }
        // The ends of parallel edges are held still.
        let is_plain = |v: usize| graph.graph.neighbours(v).all(|u| graph.parallel(u, v) == 1);
        let group = Group::of(
            &graph.graph,
            &Vec::from_iter((0..n).map(|v| if is_plain(v) { 0 } else { v as u32 + 1 })),
            meter,
        )?;
        // No coefficient passes the number of spanning forests, and each of those takes an edge at a vertex.
        let degree = |v: usize| {
            graph.graph.neighbours(v).map(|u| f64::from(graph.parallel(u, v))).sum::<f64>()
        };
        let bits = 1.0 + (0..n).map(|v| degree(v).max(1.0).log2()).sum::<f64>();
        let primes = Vec::from_iter(
            Prime::below(PRIME_BITS).take((bits / (f64::from(PRIME_BITS) - 0.1)) as usize + 1),
        );
        let components = graph.graph.components().len();
        let (points, size) = (edges + components + 1 - n, n as f64);
        let each = (points * primes.len()) as f64 * (0.1 * size.powi(3) + 20.0 * size)
            + 2.0 * 1.5f64.powf(size);
        let nanos =
            size.exp2() * (10.0 + each / group.order) + 20.0 * (points * points * (n + 1)) as f64;
        Ok(Some(Self { graph, group, primes, components, points, nanos }))
    }

    pub fn run(&self, meter: &Meter) -> Result<Bivariate> {
        let n = self.graph.graph.len();
        meter.reserve(2 << n, "the edges of every subset")?;
        let mut inner = vec![0u16];
        for vertex in 0..n {
            meter.check()?;
            let counts = Vec::from_iter((0..vertex).map(|u| {
                u16::from(self.graph.graph.joins(u, vertex)) * self.graph.parallel(u, vertex) as u16
            }));
            inner.extend_from_within(..);
            let with = inner[1 << vertex..].par_iter_mut().enumerate().with_min_len(1 << 14);
            with.for_each(|(set, edges)| {
                *edges += ones(set as u64).map(|u| counts[u]).sum::<u16>()
            });
        }
        let most = usize::from(inner[inner.len() - 1]);
        meter.reserve((8 * self.primes.len() * self.points * (most + 1)) as u64, "the powers")?;
        let places =
            self.primes.iter().flat_map(|&prime| (2..).take(self.points).map(move |y| (prime, y)));
        let powers = |(prime, y): (Prime, u64)| {
            let all = std::iter::successors(Some(prime.power(2, 64)), |&power| {
                Some(prime.times(power, y))
            });
            (prime, Vec::from_iter(all.take(most + 1)))
        };
        let places = Vec::from_iter(places.map(powers));
        let (mut orbits, mut done) =
            (SubsetOrbits::new(&self.group, &Vec::from_iter(0..n), meter)?, 0);
        let none = || vec![[0i128; MOST_VERTICES]; places.len()];
        let added = |mut sums: Vec<[i128; MOST_VERTICES]>, more: Vec<[i128; MOST_VERTICES]>| {
            for (sum, term) in sums.as_flattened_mut().iter_mut().zip(more.as_flattened()) {
                *sum += term;
            }
            sums
        };
        let mut sums = none();
        while done < 1 << n {
            meter.report(Some(done as f64 / (1u64 << n) as f64), || {
                "summing over the subsets".into()
            });
            let batch: Vec<_> = orbits.by_ref().take(SUBSETS_AT_ONCE).collect::<Result<_>>()?;
            done += batch.iter().map(|orbit| orbit.1).sum::<u64>();
            let terms = batch.par_iter().try_fold(none, |mut sums, &(set, copies)| {
                let (counts, sign) = (
                    subsets_of(set as usize, &inner),
                    if (n as u32 - set.count_ones()).is_multiple_of(2) { 1 } else { -1 },
                );
                meter.check()?;
                for (sums, (prime, powers)) in sums.iter_mut().zip(&places) {
                    let tops = top_coefficients(&counts, n, *prime, powers);
                    for (sum, top) in sums.iter_mut().zip(tops) {
                        *sum += i128::from(sign * copies as i64) * i128::from(top);
                    }
                }
                Ok::<_, crate::Error>(sums)
            });
            sums = added(sums, terms.try_reduce(none, |a, b| Ok(added(a, b)))?);
        }
        let mut coefficients = Reconstruction::new((n + 1) * self.points);
        for (&prime, sums) in self.primes.iter().zip(sums.chunks(self.points)) {
            let in_x =
                Vec::from_iter((2..).zip(sums).map(|(y, sums)| self.in_x(&sums[..n], y, prime)));
            let in_y = (0..=n).map(|x| {
                meter
                    .check()
                    .map(|()| interpolated(in_x.iter().map(|line| line[x]).collect(), prime))
            });
            coefficients.refine(prime, &in_y.collect::<Result<Vec<_>>>()?.concat());
        }
        Ok(Bivariate::from_terms(
            (0..).zip(coefficients.values).map(|(at, c)| (at / self.points, at % self.points, c)),
        ))
    }

    /// T(x, y) at one y, from the weights of the colourings that use just 1, 2, … colours.
    fn in_x(&self, weights: &[i128], y: u64, prime: Prime) -> Vec<u64> {
        // Horner's rule in the binomials of q, as a polynomial in x − 1.
        let (n, mut terms) = (weights.len(), vec![0; weights.len() + 1]);
        for (k, weight) in weights.iter().enumerate().map(|(k, weight)| (k as u64, weight)).rev() {
            terms[0] = prime.plus(terms[0], weight.rem_euclid(prime.0.into()) as u64);
            let (share, mut lower) = (prime.inverse(k + 1), 0);
            for term in &mut terms {
                (*term, lower) = (
                    prime.times(
                        prime.minus(prime.times(lower, y - 1), prime.times(*term, k)),
                        share,
                    ),
                    *term,
                );
            }
        }
        let scale = prime.inverse(prime.times(prime.power(y - 1, n as u64), prime.power(2, 64)));
        terms = terms[self.components..].iter().map(|&term| prime.times(term, scale)).collect();
        terms.resize(n + 1, 0);
        expand_newton(&mut terms, |_| 1, prime);
        terms
    }
}

/// For each size from 1, the subsets of a `set` by their edges: the fewest, and the counts from there.
fn subsets_of(set: usize, inner: &[u16]) -> Vec<(usize, Vec<u32>)> {
    let width = usize::from(inner[set]) + 1;
    let (mut counts, mut subset) = (vec![0; width * set.count_ones() as usize], set);
    while subset != 0 {
        counts[(subset.count_ones() as usize - 1) * width + usize::from(inner[subset])] += 1;
        subset = (subset - 1) & set;
    }
    let trimmed = |line: &[u32]| {
        let first = line.iter().position(|&count| count > 0).unwrap_or(0);
        (first, line[first..=line.iter().rposition(|&count| count > 0).unwrap_or(0)].to_vec())
    };
    counts.chunks(width).map(trimmed).collect()
}

/// \[zⁿ\] Fᵏ for k from 1 to n, times 2⁶⁴ as the `powers` of y are.
fn top_coefficients(
    counts: &[(usize, Vec<u32>)],
    n: usize,
    prime: Prime,
    powers: &[u64],
) -> Series {
    let (reduce, restore) = (prime.montgomery(), u128::from(prime.times(powers[0], powers[0])));
    // The coefficient of a product at a `place`, where `b` ends after so many terms.
    let at = |a: &Series, b: &Series, terms: usize, place: usize| {
        let pairs = a[..=place].iter().rev().zip(&b[..terms]);
        reduce(pairs.map(|(&a, &b)| u128::from(a) * u128::from(b)).sum())
    };
    let terms = |k: usize| (k * counts.len().saturating_sub(1) + 1).min(n);
    let (mut babies, mut tops) = ([[0; MOST_VERTICES]; BABY_STEPS], [0; MOST_VERTICES]);
    for (term, (fewest, counts)) in babies[0].iter_mut().zip(counts) {
        let sum = counts
            .iter()
            .zip(&powers[*fewest..])
            .map(|(&count, &power)| u128::from(count) * u128::from(power))
            .sum();
        *term = reduce(u128::from(reduce(sum)) * restore);
    }
    for k in 1..=BABY_STEPS.min(n) {
        for place in (0..terms(k).min(n - k + 1)).filter(|_| k > 1) {
            babies[k - 1][place] = at(&babies[k - 2], &babies[0], terms(1), place);
        }
        tops[k - 1] = babies[k - 1][n - k];
    }
    let mut giant = babies[BABY_STEPS - 1];
    for base in (BABY_STEPS..n).step_by(BABY_STEPS) {
        for k in 1..=BABY_STEPS.min(n - base) {
            tops[base + k - 1] = at(&giant, &babies[k - 1], terms(k), n - base - k);
        }
        for place in (0..n.saturating_sub(base + BABY_STEPS)).rev() {
            giant[place] = at(&giant, &babies[BABY_STEPS - 1], terms(BABY_STEPS), place);
        }
    }
    tops
}

/// The coefficients of the polynomial that has these values at 2, 3, 4 and so on.
fn interpolated(mut values: Vec<u64>, prime: Prime) -> Vec<u64> {
    for gap in 1..values.len() {
        let share = prime.multiplier(prime.inverse(gap as u64));
        for at in (gap..values.len()).rev() {
            values[at] = prime.scaled(prime.minus(values[at], values[at - 1]), share);
        }
    }
    expand_newton(&mut values, |at| at as u64 + 2, prime);
    values
}

/// From the basis 1, (t − a₀), (t − a₀)(t − a₁), … with aᵢ = `node(i)`, to powers of t.
fn expand_newton(terms: &mut [u64], node: impl Fn(usize) -> u64, prime: Prime) {
    for done in (0..terms.len().saturating_sub(1)).rev() {
        let node = prime.multiplier(node(done));
        for at in done..terms.len() - 1 {
            terms[at] = prime.minus(terms[at], prime.scaled(terms[at + 1], node));
        }
    }
}
