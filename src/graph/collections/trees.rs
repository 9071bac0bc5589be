//! All trees (Wright, Richmond, Odlyzko and McKay, *Constant time generation of free trees*, 1986).
//!
//! A rooted tree is the depths of its vertices in preorder, with the greatest branch first. These go
//! from the greatest down, and one is kept if its root is the centre of the tree.

use crate::graph::small::SmallGraph;

pub(super) fn trees(vertices: usize) -> impl Iterator<Item = SmallGraph> {
    let path = Vec::from_iter((0..=vertices / 2).chain(1..vertices.div_ceil(2)).take(vertices));
    let next = move |depths: &Vec<usize>| {
        let mut depths = lowered(depths, depths.iter().rposition(|&depth| depth > 1)?);
        while !is_centred(&depths) {
            let last = first_branch(&depths).len();
            let was_deep = depths[last] > 2;
            depths = lowered(&depths, last);
            if was_deep {
                // The other branches must be able to match the first in height.
                let height = first_branch(&depths).iter().copied().max()?;
                depths.splice(vertices - height.., 1..=height);
            }
        }
        Some(depths)
    };
    std::iter::successors(Some(path), next).map(|depths| {
        let (mut tree, mut latest) = (SmallGraph::empty(depths.len()), [0; SmallGraph::VERTICES]);
        for (vertex, &depth) in depths.iter().enumerate().skip(1) {
            tree.join(latest[depth - 1], vertex);
            latest[depth] = vertex;
        }
        tree
    })
}

/// The greatest rooted tree that is lower at a `place` (Beyer and Hedetniemi).
fn lowered(depths: &[usize], place: usize) -> Vec<usize> {
    let parent = depths[..place].iter().rposition(|&depth| depth < depths[place]).unwrap_or(0);
    let repeated = depths[parent..place].iter().cycle();
    depths[..place].iter().chain(repeated).take(depths.len()).copied().collect()
}

fn first_branch(depths: &[usize]) -> &[usize] {
    &depths[1..2 + depths[2..].iter().take_while(|&&depth| depth > 1).count()]
}

/// Where there are two centres, the root is on the greater side.
fn is_centred(depths: &[usize]) -> bool {
    let branch = first_branch(depths);
    let rest = Vec::from_iter([0].iter().chain(&depths[1 + branch.len()..]).copied());
    let branch = Vec::from_iter(branch.iter().map(|depth| depth - 1));
    let rank = |side: Vec<usize>| (side.iter().copied().max(), side.len(), side);
    rank(branch) <= rank(rest)
}
