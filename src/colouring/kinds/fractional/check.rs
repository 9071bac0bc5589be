//! The check of a fractional colouring.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{One, Signed};

use crate::colouring::kinds::descriptor::Request;
use crate::colouring::kinds::shared::check_sets;
use crate::colouring::{Assignment, Verification};
use crate::{Error, Result};

/// The colours of each vertex must weigh 1 or more. The value is what they all weigh.
pub(super) fn check(request: &Request, assignment: &Assignment) -> Result<Verification> {
    let graph = request.graph;
    let mut check = check_sets(graph, assignment, request.lists())?;
    let ones = || vec![BigRational::one(); assignment.highest() as usize];
    let weights = assignment.weights().map_or_else(ones, <[_]>::to_vec);
    if weights.len() < assignment.highest() as usize {
        return Err(Error::input(format!("colour {} has no weight", weights.len() + 1)));
    } else if let Some(at) = weights.iter().position(Signed::is_negative) {
        return Err(Error::input(format!(
            "colour {} has the negative weight {}",
            at + 1,
            weights[at]
        )));
    }
    let share = |set: &[u32]| -> BigRational {
        BTreeSet::from_iter(set).into_iter().map(|&colour| &weights[colour as usize - 1]).sum()
    };
    let short = assignment.sets().map(share).enumerate().find(|(_, share)| *share < One::one());
    if let Some((vertex, share)) = short {
        check.faults.push(format!("the colours of {} weigh only {share}", graph.label(vertex)));
    }
    check.value = Some(weights.iter().sum());
    Ok(check)
}
