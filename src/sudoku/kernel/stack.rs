//! The branches that wait for one lane.

use super::node::Node;

/// It keeps the room of the nodes that it has lost, so that a push writes each word once.
#[derive(Default)]
pub struct Stack {
    nodes: Vec<Node>,
    pub depth: usize,
}

impl Stack {
    /// Room for another node, which may hold anything.
    #[inline(always)]
    pub fn push(&mut self) -> &mut Node {
        if self.depth == self.nodes.len() {
            self.nodes.push(Node::default());
        }
        self.depth += 1;
        &mut self.nodes[self.depth - 1]
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<&Node> {
        self.depth = self.depth.checked_sub(1)?;
        self.nodes.get(self.depth)
    }

    pub fn take_oldest(&mut self) -> Node {
        self.depth -= 1;
        self.nodes.remove(0)
    }
}
