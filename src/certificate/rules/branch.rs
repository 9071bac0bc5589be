//! Two vertices share a colour or they do not, so the graph needs as many colours as the easier
//! of two others: the one that merges them, and the one that joins them (Zykov).

use fixedbitset::FixedBitSet;

use super::weights;
use crate::certificate::argument::Leaf;
use crate::certificate::subject::{NEVER, Subject, at_positions, require};
use crate::step::Pace;
use crate::{Error, Result};

/// A graph on the positions of the rule's vertices.
#[derive(Clone)]
struct Case {
    neighbours: Vec<FixedBitSet>,
    gone: FixedBitSet,
}

pub(super) fn check(subject: &Subject, labels: &[String], leaves: &[Leaf]) -> Result<u64> {
    let (vertices, size) = (subject.vertices(labels)?, labels.len());
    let (mut pace, bytes) = (Pace::new(subject.meter), size as u64 * (size as u64 / 8 + 50));
    subject.meter.reserve(bytes, "the adjacency matrix")?;
    let mut neighbours = vec![FixedBitSet::with_capacity(size); size];
    for (row, &u) in neighbours.iter_mut().zip(&vertices) {
        pace.spend(10 * size)?;
        row.extend((0..size).filter(|&at| subject.joins(u, vertices[at])));
    }

    let (mut cases, mut bound) =
        (vec![Case { neighbours, gone: FixedBitSet::with_capacity(size) }], NEVER);
    for (number, Leaf { splits, weights, heaviest }) in (1..).zip(leaves) {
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
            cases.push(case.clone());
            cases.last_mut().into_iter().for_each(|joined| joined.join(kept, gone));
            case.neighbours[gone].clone().ones().for_each(|other| case.join(kept, other));
            case.gone.insert(gone);
        }
        let proved =
            weights::bound(subject, labels, |u, v| case.neighbours[u][v], weights, *heaviest);
        let proved = proved.map_err(|fault| match fault.gave_up() {
            true => fault,
            false => Error::input(format!("in leaf {number}, {}", fault.message())),
        })?;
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
