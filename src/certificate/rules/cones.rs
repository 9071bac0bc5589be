//! Stiebitz's theorem: k − 1 generalised Mycielski cones over one vertex need k colours.
//!
//! Only the tower's image in the graph is built. A cone over the image is an image of the cone.

use std::collections::{BTreeMap, BTreeSet};

use crate::Result;
use crate::budget::step::Pace;
use crate::certificate::argument::Cone;
use crate::certificate::subject::{Subject, require};

pub(super) fn check(subject: &Subject, vertex: &str, cones: &[Cone<String>]) -> Result<u64> {
    let mut pace = Pace::new(subject.meter);
    let mut vertices = BTreeSet::from([subject.vertex(vertex)?]);
    let mut edges = BTreeSet::new();
    for (number, Cone { apex, copies }) in (1..).zip(cones) {
        let base: Vec<(usize, usize)> = edges.iter().copied().collect();
        let mut join = |u: usize, v: usize| {
            edges.insert((u.min(v), u.max(v)));
            pace.spend(50).and_then(|()| subject.require_joined(u, v))
        };
        let mut below: BTreeMap<usize, usize> = vertices.iter().map(|&v| (v, v)).collect();
        for copies in copies {
            let pairs =
                copies.iter().map(|(v, copy)| Ok((subject.vertex(v)?, subject.vertex(copy)?)));
            let level: BTreeMap<usize, usize> = pairs.collect::<Result<_>>()?;
            let exact = level.len() == copies.len() && level.keys().eq(below.keys());
            require!(exact, "a level of cone {number} does not copy exactly its base");
            for (u, v) in &base {
                join(level[u], below[v])?;
                join(level[v], below[u])?;
            }
            vertices.extend(level.values());
            below = level;
        }
        let apex = subject.vertex(apex)?;
        for &top in below.values() {
            join(apex, top)?;
        }
        vertices.insert(apex);
    }
    Ok(cones.len() as u64 + 1)
}
