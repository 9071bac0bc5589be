//! A set of vertices that changes in constant time, and lists its members without a scan.

use crate::colouring::instance::NONE;

pub(crate) struct VertexSet {
    members: Vec<u32>,
    positions: Vec<u32>,
}

impl VertexSet {
    pub(crate) fn new(vertices: usize) -> Self {
        Self { members: Vec::new(), positions: vec![NONE; vertices] }
    }

    #[inline]
    pub(crate) fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub(crate) fn set(&mut self, vertex: usize, inside: bool) {
        let at = self.positions[vertex];
        if inside && at == NONE {
            self.positions[vertex] = self.members.len() as u32;
            self.members.push(vertex as u32);
        } else if !inside && at != NONE {
            self.positions[self.members[self.members.len() - 1] as usize] = at;
            self.positions[vertex] = NONE;
            self.members.swap_remove(at as usize);
        }
    }
}
