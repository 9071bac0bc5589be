//! The orbits of a group on the subsets of some vertices.

use super::Group;
use crate::Result;
use crate::budget::Meter;
use crate::graph::BitRow;

/// Yields one subset of each orbit, with the orbit's size. Bit i of a subset stands for `vertices[i]`.
pub(crate) struct SubsetOrbits<'a> {
    /// For each generator and each byte of a subset, the image of each value of that byte.
    images: Vec<Vec<[usize; 256]>>,
    subsets: usize,
    seen: Vec<u64>,
    next: usize,
    meter: &'a Meter,
}

impl<'a> SubsetOrbits<'a> {
    /// The group maps `vertices`, which are in rising order, to themselves.
    pub fn new(group: &Group, vertices: &[usize], meter: &'a Meter) -> Result<Self> {
        meter.reserve((1 << vertices.len()) / 8, "the record of subsets seen")?;
        let byte_images = |map: &[usize], eight: &[usize]| {
            std::array::from_fn(|byte| {
                let members = eight.iter().enumerate().filter(|(bit, _)| byte >> bit & 1 == 1);
                members.map(|(_, &v)| 1 << vertices.partition_point(|&u| u < map[v])).sum()
            })
        };
        let moving = group.generators.iter().filter(|map| vertices.iter().any(|&v| map[v] != v));
        let images = moving
            .map(|map| vertices.chunks(8).map(|eight| byte_images(map, eight)).collect())
            .collect();
        let subsets = 1usize << vertices.len();
        Ok(Self { images, subsets, seen: vec![0; subsets.div_ceil(64)], next: 0, meter })
    }

    fn mark_orbit(&mut self, start: usize) -> Result<u64> {
        self.seen.put(start);
        let (mut pending, mut size) = (vec![start], 0u64);
        while let Some(subset) = pending.pop() {
            size += 1;
            if size.is_multiple_of(4096) {
                self.meter.check()?;
            }
            for bytes in &self.images {
                let parts =
                    bytes.iter().enumerate().map(|(at, part)| part[subset >> (8 * at) & 255]);
                let image = parts.sum();
                if self.seen.put(image) {
                    pending.push(image);
                }
            }
        }
        Ok(size)
    }
}

impl Iterator for SubsetOrbits<'_> {
    type Item = Result<(u64, u64)>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = (self.next..self.subsets).find(|&subset| !self.seen.has(subset))?;
        self.next = start + 1;
        Some(self.meter.check().and_then(|()| Ok((start as u64, self.mark_orbit(start)?))))
    }
}
