//! With just n ÷ α colours every class is a largest independent set, and those may not fit together.

use fixedbitset::FixedBitSet;

use super::independent_sets::each_heavier;
use crate::Result;
use crate::budget::step::Pace;
use crate::certificate::subject::{Subject, at_positions, require};

pub(super) fn check(
    subject: &Subject,
    labels: &[String],
    size: usize,
    cliques: &[Vec<u32>],
) -> Result<u64> {
    let (vertices, mut pace) = (subject.vertices(labels)?, Pace::new(subject.meter));
    let count = vertices.len();
    require!(count > 0 && count.is_multiple_of(size), "{size} does not divide {count} vertices");
    let classes = count / size;
    for clique in cliques {
        require!(clique.len() == classes, "each clique needs {classes} vertices");
        subject.require_clique(&at_positions(&vertices, clique)?, &mut pace)?;
    }
    let mut sets = Vec::new();
    let joins = |u: usize, v: usize| subject.joins(vertices[u], vertices[v]);
    each_heavier(joins, &vec![1u64; count], &(size as u64 - 1), false, subject.meter, |set| {
        require!(set.len() == size, "an independent set has more than {size} vertices");
        pace.spend(count * cliques.len())?;
        let mut members = FixedBitSet::with_capacity(count);
        members.extend(set.iter().copied());
        if cliques.iter().all(|clique| clique.iter().any(|&at| members[at as usize])) {
            sets.push((members, set.to_vec()));
        }
        Ok(())
    })?;
    require!(!has_cover(count, classes, &sets, &mut pace)?, "{classes} sets do partition them");
    Ok(classes as u64 + 1)
}

/// A set's members, as bits and as a list.
type Set = (FixedBitSet, Vec<usize>);

/// Whether some `classes` of the sets are disjoint, and so cover all `count` vertices.
fn has_cover(count: usize, classes: usize, sets: &[Set], pace: &mut Pace) -> Result<bool> {
    // The sets that hold the rarest uncovered vertex, one of which a cover takes, and the others.
    fn split<'a>(left: Vec<&'a Set>, taken: &[&Set], count: usize) -> (Vec<&'a Set>, Vec<&'a Set>) {
        let mut holding = vec![0; count];
        for &vertex in left.iter().flat_map(|set| &set.1) {
            holding[vertex] += 1;
        }
        for &vertex in taken.iter().flat_map(|set| &set.1) {
            holding[vertex] = usize::MAX;
        }
        let rarest = (0..count).min_by_key(|&vertex| holding[vertex]).unwrap_or(0);
        left.into_iter().partition(|set| set.0[rarest])
    }

    let mut taken = Vec::new();
    let mut levels = vec![split(sets.iter().collect(), &taken, count)];
    while let Some(depth) = levels.len().checked_sub(1) {
        let (choices, others) = &mut levels[depth];
        let Some(choice) = choices.pop() else {
            levels.pop();
            continue;
        };
        taken.truncate(depth);
        taken.push(choice);
        if taken.len() == classes {
            return Ok(true);
        }
        pace.spend(count + 10 * others.len())?;
        let left =
            Vec::from_iter(others.iter().copied().filter(|set| set.0.is_disjoint(&choice.0)));
        if taken.len() + left.len() >= classes {
            levels.push(split(left, &taken, count));
        }
    }
    Ok(false)
}
