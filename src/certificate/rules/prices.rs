//! The two sides of the fractional chromatic number: prices on the vertices, and weights on classes.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;

use super::weights;
use crate::Result;
use crate::budget::step::Pace;
use crate::certificate::format::{Class, Coloured};
use crate::certificate::json::{MOST_DIGITS, Price};
use crate::certificate::subject::{Subject, require};

/// The rule `weights`, for long numbers. Gives their total over `heaviest`, not rounded.
pub(super) fn lower_bound(
    subject: &Subject,
    labels: &[String],
    prices: &[Price],
    heaviest: &Price,
) -> Result<BigRational> {
    let (vertices, mut pace) = (subject.vertices(labels)?, Pace::new(subject.meter));
    let value = |price: &Price| pace.spend(20 * price.0.len()).map(|()| price.value());
    let prices: Vec<BigInt> = prices.iter().map(value).collect::<Result<_>>()?;
    let joins = |u: usize, v: usize| subject.joins(vertices[u], vertices[v]);
    weights::require_none_heavier(subject, labels, joins, &prices, heaviest.value(), true)?;
    Ok(BigRational::new(prices.iter().sum(), heaviest.value()))
}

/// What the `classes` weigh, if they are a fractional colouring.
pub(in crate::certificate) fn upper_bound(
    subject: &Subject,
    classes: &[Class],
) -> Result<BigRational> {
    require!(subject.of == Coloured::Vertices, "only vertices can have one");
    require!(!subject.has_lists(), "it allows no list");
    require!(subject.graph.loops().is_empty(), "it allows no loop");
    // Sums are kept as multiples of one common fraction, so that none needs reducing.
    let (mut denominator, too_long) = (BigInt::one(), BigInt::from(10).pow(MOST_DIGITS as u32));
    for class in classes {
        subject.meter.check()?;
        let own = class.weight.parts().1;
        if !denominator.is_multiple_of(&own) {
            denominator = denominator.lcm(&own);
            require!(denominator < too_long, "the common denominator is past {MOST_DIGITS} digits");
        }
    }
    subject.meter.reserve(subject.len() as u64 * (40 + denominator.bits() / 4), "the sums")?;
    let (mut covered, mut total) = (vec![BigInt::ZERO; subject.len()], BigInt::ZERO);
    let mut pace = Pace::new(subject.meter);
    for class in classes {
        subject.meter.check()?;
        let (vertices, (above, below)) = (subject.vertices(&class.vertices)?, class.weight.parts());
        let weight = above * (&denominator / below);
        for (at, &vertex) in vertices.iter().enumerate() {
            pace.spend(10 * at + 100)?;
            for &other in &vertices[..at] {
                let names = || format!("{} and {}", subject.name(other), subject.name(vertex));
                require!(!subject.joins(other, vertex), "neighbours {} share a class", names());
            }
            covered[vertex] += &weight;
        }
        total += weight;
    }
    for (vertex, sum) in covered.into_iter().enumerate() {
        let name = || subject.name(vertex);
        require!(sum >= denominator, "the classes of {} weigh less than 1", name());
    }
    Ok(BigRational::new(total, denominator))
}
