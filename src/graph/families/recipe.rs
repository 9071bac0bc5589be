//! The ways to write a family's sizes after its name.

use crate::budget::Meter;
use crate::{Graph, Result};

/// What sizes a family takes, with the function that builds a graph from them.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    /// None: the family is one graph.
    Fixed(fn(&Meter) -> Result<Graph>),
    /// One number.
    Size(fn(usize, &Meter) -> Result<Graph>),
    /// Two numbers.
    Pair(fn(usize, usize, &Meter) -> Result<Graph>),
    /// Rows and columns, or the side of a square.
    Sides(fn(usize, usize, &Meter) -> Result<Graph>),
    /// One number or more.
    List(fn(&[usize], &Meter) -> Result<Graph>),
    /// Two numbers. The function is also given a seed.
    RandomPair(fn(usize, usize, u64, &Meter) -> Result<Graph>),
    /// A number of vertices and a real number. The function is also given a seed.
    Random(fn(usize, f64, u64, &Meter) -> Result<Graph>),
}

impl Recipe {
    /// `None` if `sizes` are not of its form.
    pub fn follow(self, sizes: &str, seed: u64, meter: &Meter) -> Option<Result<Graph>> {
        if let Self::Random(build) = self {
            let (n, real) = sizes.split_once(',')?;
            return Some(build(n.trim().parse().ok()?, real.trim().parse().ok()?, seed, meter));
        }
        match (self, numbers(sizes)?.as_slice()) {
            (Self::Fixed(build), []) => Some(build(meter)),
            (Self::Size(build), &[n]) => Some(build(n, meter)),
            (Self::Pair(build) | Self::Sides(build), &[a, b]) => Some(build(a, b, meter)),
            (Self::Sides(build), &[side]) => Some(build(side, side, meter)),
            (Self::List(build), sizes @ [_, ..]) => Some(build(sizes, meter)),
            (Self::RandomPair(build), &[a, b]) => Some(build(a, b, seed, meter)),
            _ => None,
        }
    }

    /// Sizes that show its form, if one example serves all its families.
    pub fn form(self) -> Option<&'static str> {
        match self {
            Self::Size(_) => Some("9"),
            Self::Sides(_) => Some("3x4"),
            _ => None,
        }
    }
}

pub(super) fn numbers(sizes: &str) -> Option<Vec<usize>> {
    sizes.split_terminator(['x', 'X', '×', ',']).map(|size| size.trim().parse().ok()).collect()
}
