//! The conjugacy classes of a puzzle's group, without listing the group.
//!
//! Two symmetries are conjugate just when the puzzle's graph looks the same with either drawn on it as
//! arrows, and the automorphisms of that drawing are the symmetry's centraliser. A walk from a symmetry
//! to a random member of its centraliser visits all classes about equally often (Jerrum's Burnside
//! process, 1993). It ends when their sizes add up to the order of the group, so the list is exact.

use num_bigint::BigUint;
use rand::RngExt;
use rustc_hash::FxHashMap;

use super::puzzle_graph::PuzzleGraph;
use crate::budget::Meter;
use crate::graph::Adjacency;
use crate::graph::symmetry::{Goal, analyse};
use crate::{Result, random};

/// How often a random member goes through the generators, taking each or not.
const PASSES: usize = 12;

/// The image of each cell.
pub(super) type Map = Vec<usize>;

pub(super) struct Class {
    pub member: Map,
    pub size: BigUint,
    /// Generators of the symmetries that commute with the member.
    pub centraliser: Vec<Map>,
}

/// The classes of the group, which has this `order`. That of the identity comes first.
pub(super) fn classes(whole: &PuzzleGraph, order: &BigUint, meter: &Meter) -> Result<Vec<Class>> {
    let (cells, n, renamings) = (whole.cells, whole.graph.len(), whole.renamings());
    let colours = [&whole.colours[..], &vec![3; cells], &vec![4; cells]].concat();
    let (mut classes, mut known) = (Vec::<Class>::new(), FxHashMap::default());
    let (mut member, mut covered, mut random) =
        (Vec::from_iter(0..cells), BigUint::ZERO, random::seeded(0));
    while covered < *order {
        meter.check()?;
        let arrow = |cell| {
            [(cell, n + cell), (n + cell, n + cells + cell), (n + cells + cell, member[cell])]
        };
        let drawing = Adjacency::from_edges(
            colours.len(),
            whole.graph.edges().chain((0..cells).flat_map(arrow)),
        );
        let analysis = analyse(&drawing, &colours, Goal::Form, meter)?;
        let form = Vec::from_iter(
            drawing.reordered(&analysis.order).edges().map(|(u, v)| (u as u16, v as u16)),
        );
        let at = *known.entry(form).or_insert(classes.len());
        if at == classes.len() {
            let size = order * &renamings / analysis.group_order();
            covered += &size;
            let centraliser =
                analysis.generators.maps(colours.len()).map(|map| map[..cells].to_vec()).collect();
            classes.push(Class { member, size, centraliser });
            meter.report(None, || format!("{} conjugacy classes", classes.len()));
        }
        member = Vec::from_iter(0..cells);
        for map in std::iter::repeat_n(&classes[at].centraliser, PASSES).flatten() {
            if random.random() {
                for cell in &mut member {
                    *cell = map[*cell];
                }
            }
        }
    }
    Ok(classes)
}
