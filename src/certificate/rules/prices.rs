//! The two sides of the fractional chromatic number: prices on the vertices, and weights on classes.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::independent_sets::each_heavier;
use crate::algebra::Fraction;
use crate::certificate::argument::Argument;
use crate::certificate::format::Share;
use crate::certificate::subject::{Subject, require};
use crate::step::Pace;
use crate::{Error, Result};

/// The rule `weights`, for whole numbers of any size.
pub(super) fn check(
    subject: &Subject,
    labels: &[String],
    weights: &[Fraction],
    heaviest: &Fraction,
) -> Result<u64> {
    let vertices = subject.vertices(labels)?;
    require!(weights.len() == labels.len(), "it needs one weight for each vertex");
    let is_natural =
        |number: &Fraction| number.denominator().is_one() && number.numerator().is_positive();
    require!(
        weights.iter().chain([heaviest]).all(is_natural),
        "each number must be whole, and at least 1"
    );
    let whole = Vec::<BigInt>::from_iter(weights.iter().map(|weight| weight.numerator().clone()));
    each_heavier(
        |u, v| subject.joins(vertices[u], vertices[v]),
        &whole,
        heaviest.numerator().clone(),
        true,
        subject.meter,
        |set| {
            let set = Vec::from_iter(set.iter().map(|&at| &*labels[at])).join(", ");
            Err(Error::input(format!("the independent set {set} weighs more than {heaviest}")))
        },
    )?;
    Ok(ratio(weights, heaviest).rational().ceil().to_u64().unwrap_or(0))
}

/// For numbers that have passed the check.
pub(super) fn ratio(weights: &[Fraction], heaviest: &Fraction) -> Fraction {
    Fraction::ratio(
        weights.iter().map(Fraction::numerator).sum::<BigInt>(),
        heaviest.numerator().clone(),
    )
}

/// What an `argument` that has passed its check proves, and what the `classes` weigh.
pub(in crate::certificate) fn fractional_bounds(
    subject: &Subject,
    classes: &[Share],
    argument: &Argument<String>,
) -> Result<[Fraction; 2]> {
    let Argument::Prices { weights, heaviest, .. } = argument else {
        return Err(Error::input("only the rule `prices` bounds it"));
    };
    require!(
        subject.lists.is_empty() && subject.graph.loops().is_empty(),
        "it allows no list and no loop"
    );
    let (mut covered, mut total, mut pace) =
        (vec![BigRational::zero(); subject.len()], BigRational::zero(), Pace::new(subject.meter));
    for Share { vertices, weight } in classes {
        let (vertices, weight) = (subject.vertices(vertices)?, weight.rational());
        require!(!weight.is_negative(), "a class weighs {weight}");
        for (at, &vertex) in vertices.iter().enumerate() {
            pace.spend(10 * at + 100)?;
            if let Some(&other) = vertices[..at].iter().find(|&&other| subject.joins(other, vertex))
            {
                return Err(Error::input(format!(
                    "neighbours {} and {} share a class",
                    subject.name(other),
                    subject.name(vertex)
                )));
            }
            covered[vertex] += &weight;
        }
        total += weight;
    }
    if let Some(vertex) = covered.iter().position(|share| *share < BigRational::one()) {
        return Err(Error::input(format!(
            "the classes of {} weigh only {}",
            subject.name(vertex),
            covered[vertex]
        )));
    }
    let (above, below) = total.into_raw();
    Ok([ratio(weights, heaviest), Fraction::ratio(above, below)])
}
