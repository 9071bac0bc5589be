//! Two vertices share a colour or they do not, so the graph needs as many colours as the easier
//! of two others: the one that merges them, and the one that joins them (Zykov).

use fixedbitset::FixedBitSet;

use super::independent_sets::{adjacency_matrix, matrix_bytes};
use super::weights;
use crate::budget::step::Pace;
use crate::certificate::argument::Leaf;
use crate::certificate::subject::{NEVER, Subject, at_positions, require, within};
use crate::{Error, Result};

/// A graph on the positions of the rule's vertices.
#[derive(Clone)]
struct Case {
    neighbours: Vec<FixedBitSet>,
    gone: FixedBitSet,
}

pub(super) fn check(subject: &Subject, labels: &[String], leaves: &[Leaf]) -> Result<u64> {
    let (vertices, size) = (subject.vertices(labels)?, labels.len());
    let (mut pace, bytes) = (Pace::new(subject.meter), matrix_bytes(size));
    let joins = |u: usize, v: usize| subject.joins(vertices[u], vertices[v]);
    let neighbours = adjacency_matrix(size, joins, subject.meter)?;

    let (mut cases, mut bound) =
        (vec![Case { neighbours, gone: FixedBitSet::with_capacity(size) }], NEVER);
    for (number, Leaf { splits, weights, heaviest }) in (1..).zip(leaves) {
        subject.meter.check()?;
        let mut case = cases
            .pop()
            .ok_or_else(|| Error::input(format!("leaf {number} comes after the last case")))?;
        for split in splits {
            require!(split.len() == 2, "a split of leaf {number} does not have two positions");
            let (kept, gone) = (split[0] as usize, split[1] as usize);
            at_positions(&vertices, split)?;
            let is_open = kept != gone
                && !(case.gone[kept] || case.gone[gone] || case.neighbours[kept][gone]);
            require!(
                is_open,
                "leaf {number} cannot split on {} and {}",
                labels[kept],
                labels[gone]
            );
            subject.meter.reserve(bytes, "the waiting cases")?;
            pace.spend(bytes as usize)?;
            let mut joined = case.clone();
            joined.join(kept, gone);
            cases.push(joined);
            for other in case.neighbours[gone].clone().ones() {
                case.join(kept, other);
            }
            case.gone.insert(gone);
        }
        let proved =
            weights::bound(subject, labels, |u, v| case.neighbours[u][v], weights, *heaviest);
        let proved = within(|| format!("in leaf {number},"), proved)?;
        require!(
            case.gone.ones().all(|at| weights[at] == 0),
            "leaf {number} weighs a merged vertex"
        );
        bound = bound.min(proved);
    }
    require!(cases.is_empty(), "the leaves end before the cases do");
    Ok(bound)
}

impl Case {
    fn join(&mut self, u: usize, v: usize) {
        self.neighbours[u].insert(v);
        self.neighbours[v].insert(u);
    }
}
