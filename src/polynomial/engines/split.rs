//! A graph as smaller ones, with the rule that puts their polynomials together.

use super::piece::Piece;
use crate::Result;
use crate::algebra::Polynomial;
use crate::budget::Meter;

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
    pub fn apply(self, mut parts: Vec<Polynomial>, meter: &Meter) -> Result<Polynomial> {
        let mut product = Polynomial::constant(1);
        match self {
            Self::Known(polynomial) => Ok(polynomial),
            Self::LinearFactors(roots) => {
                Polynomial::with_roots(roots, meter)?.times(&parts[0], meter)
            }
            Self::Glued(shared) => {
                for (part, size) in parts.into_iter().zip(shared) {
                    product = product.times(&part.over_falling(size, meter)?, meter)?;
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
