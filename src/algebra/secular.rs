//! Roots to about the precision of an `f64`, with few evaluations in multiple precision (Bini and
//! Robol, *Solving secular and polynomial equations: a multiprecision algorithm*, 2014).
//!
//! Given n distinct nodes bᵢ, let wᵢ = p(bᵢ) / ∏(bᵢ − bⱼ) for a monic p. Then p(z) = 0 just where
//! 1 + Σ wᵢ / (z − bᵢ) = 0. That equation is solved in floating point for as long as rounding allows, and
//! what it gives are the next nodes. The nearer they are to the roots, the better it is conditioned.

use nalgebra::Complex;
use rayon::prelude::*;

use super::fixed::{Fixed, modulus};
use super::horner::{Horner, LIMB_BITS};
use crate::Result;
use crate::budget::Meter;

type Point = Complex<f64>;

/// A node is left alone once its weight is this share of its size.
const SETTLED: f64 = 1e-14;
/// The steps on one equation.
const MOST_STEPS: usize = 40;
/// A value needs this many bits above its rounding error.
const SIGNIFICANT_BITS: f64 = 64.0;
/// Weights that would pass this power of 2 are scaled down together.
const HEAVIEST: f64 = 400.0;
const ROOTS_PER_TASK: usize = 16;

/// A complex number times 2 to a power, which no `f64` could hold.
#[derive(Clone, Copy)]
struct Wide(Point, f64);

/// Moves the `nodes` towards the roots, and keeps them distinct. It proves nothing, and returns the
/// precision that the values needed.
pub(super) fn approach(polynomial: &Horner, nodes: &mut Vec<Point>, meter: &Meter) -> Result<u64> {
    let n = nodes.len();
    let (mut values, mut precisions) = (vec![None; n], vec![3 * LIMB_BITS; n]);
    for _ in 0..20 + n / 4 {
        let stale =
            values.par_iter_mut().zip(&mut precisions).zip(&*nodes).with_min_len(ROOTS_PER_TASK);
        stale.filter(|((value, _), _)| value.is_none()).try_for_each(
            |((value, precision), &node)| {
                meter.check().map(|()| *value = value_at(polynomial, node, n, precision))
            },
        )?;
        let weight = |at: usize| Some(weight(values[at]?, at, nodes, polynomial.leading));
        let weights: Option<Vec<Wide>> =
            (0..n).into_par_iter().with_min_len(4 * ROOTS_PER_TASK).map(weight).collect();
        let Some(weights) = weights else { break };
        let excess = weights.iter().map(|weight| weight.1 - HEAVIEST).fold(0.0, f64::max);
        let one = (-excess).exp2();
        let weights =
            Vec::from_iter(weights.iter().map(|weight| weight.0 * (weight.1 - excess).exp2()));
        let is_open = |&at: &usize| modulus(weights[at]) > SETTLED * one * modulus(nodes[at]);
        let moved = solve(nodes, &weights, one, (0..n).filter(is_open).collect(), meter)?;
        let mut sorted = moved.clone();
        sorted.sort_by(|a, b| a.re.total_cmp(&b.re).then(a.im.total_cmp(&b.im)));
        if moved == *nodes || sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            break;
        }
        for at in (0..n).filter(|&at| moved[at] != nodes[at]) {
            values[at] = None;
        }
        *nodes = moved;
    }
    Ok(precisions.into_iter().max().unwrap_or(0))
}

/// Raises the `precision` until the value stands clear of its rounding error, or is plainly 0.
fn value_at(polynomial: &Horner, node: Point, degree: usize, precision: &mut u64) -> Option<Wide> {
    let noise = degree as f64 * modulus(node).log2().max(0.0) + (2.0 * degree as f64).log2();
    for _ in 0..6 {
        let [value] = polynomial.evaluate(&Fixed::from_float(node, *precision)?, *precision);
        let lacking = noise + SIGNIFICANT_BITS - value.bits() as f64;
        if lacking <= 0.0 {
            return Some(Wide(
                value.to_float(value.bits()),
                value.bits() as f64 - *precision as f64,
            ));
        }
        *precision += (lacking as u64).max(*precision / 3).next_multiple_of(LIMB_BITS);
    }
    Some(Wide(Point::default(), 0.0))
}

fn weight(
    Wide(value, power): Wide,
    at: usize,
    nodes: &[Point],
    (leading, sign): (f64, f64),
) -> Wide {
    let (mut product, mut power) = (Point::new(sign, 0.0), power - leading);
    for other in nodes[..at].iter().chain(&nodes[at + 1..]) {
        product *= nodes[at] - other;
        let size = product.l1_norm();
        if !(1e-50..1e50).contains(&size) {
            (product, power) = (product / size, power - size.log2());
        }
    }
    Wide(value / product, power)
}

/// The Ehrlich–Aberth iteration on `one` + Σ wᵢ / (z − bᵢ), for the roots that are `open`.
fn solve(
    nodes: &[Point],
    weights: &[Point],
    one: f64,
    mut open: Vec<usize>,
    meter: &Meter,
) -> Result<Vec<Point>> {
    let mut points = nodes.to_vec();
    for _ in 0..MOST_STEPS {
        let step = |&at: &usize| {
            let z = points[at];
            // A root's own term is multiplied out, since it may stand on its node.
            let (mut sum, mut slope, mut size, mut pull) =
                (Point::new(one, 0.0), Point::default(), one, Point::default());
            for other in (0..at).chain(at + 1..nodes.len()) {
                let inverse = (z - nodes[other]).inv();
                let term = weights[other] * inverse;
                (sum, slope, size) = (sum + term, slope - term * inverse, size + term.l1_norm());
                if points[other] != nodes[other] {
                    pull += inverse - (z - points[other]).inv();
                }
            }
            let gap = z - nodes[at];
            let value = weights[at] + gap * sum;
            let step = inverse_of((sum + gap * slope) * inverse_of(value) + pull);
            let is_noise = value.l1_norm() <= 4.0 * f64::EPSILON * size * gap.l1_norm();
            Some(step).filter(|step| {
                step.is_finite() && !is_noise && step.l1_norm() > f64::EPSILON * z.l1_norm()
            })
        };
        let steps = open
            .par_iter()
            .with_min_len(2 * ROOTS_PER_TASK)
            .map(|at| meter.check().map(|()| step(at)));
        let mut steps = steps.collect::<Result<Vec<_>>>()?.into_iter();
        open.retain(|&at| steps.next().flatten().map(|step| points[at] -= step).is_some());
    }
    Ok(points)
}

/// The inverse, with no square that could overflow.
fn inverse_of(z: Point) -> Point {
    (z / z.l1_norm()).inv() / z.l1_norm()
}
