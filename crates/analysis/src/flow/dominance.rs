//! Questions about the dominator tree of a [`Graph`].

use burnish_ir::{Id, IdVec};

use super::graph::{Graph, NodeId, Nodes, Point};

#[derive(Debug, Default)]
pub struct Dominance {
    /// Each block's preorder number in the dominator tree, and the size of its subtree.
    subtrees: IdVec<NodeId, (u32, u32)>,
    preorder: Vec<NodeId>,
}

impl Dominance {
    pub fn of(graph: &Graph) -> Self {
        let count = graph.nodes.len();
        let mut subtrees = IdVec::filled((0, 1), count);
        for (id, node) in graph.nodes.iter().rev().take(count - 1) {
            subtrees[node.dominator].1 += subtrees[id].1;
        }
        let mut next_free: IdVec<NodeId, u32> = IdVec::filled(1, count);
        let mut preorder = vec![NodeId::new(0); count];
        for (id, node) in graph.nodes.iter().skip(1) {
            let number = next_free[node.dominator];
            next_free[node.dominator] += subtrees[id].1;
            (subtrees[id].0, next_free[id], preorder[number as usize]) = (number, number + 1, id);
        }
        Self { subtrees, preorder }
    }

    pub fn preorder(&self) -> &[NodeId] {
        &self.preorder
    }

    /// Whether every path to `later` goes through `earlier`.
    pub fn dominates(&self, earlier: NodeId, later: NodeId) -> bool {
        let (first, size) = self.subtrees[earlier];
        (first..first + size).contains(&self.subtrees[later].0)
    }

    /// A number that orders points as a preorder walk of the dominator tree meets them.
    pub fn time(&self, point: Point) -> u64 {
        u64::from(self.subtrees[point.node].0) << 32 | u64::from(point.event)
    }

    /// The dominance frontier of each block, unless the frontiers have more than `budget` entries in all.
    pub fn frontiers(graph: &Graph, mut budget: usize) -> Option<IdVec<NodeId, Nodes>> {
        let mut frontiers = graph.nodes.ids().map(|_| Nodes::new()).collect::<IdVec<NodeId, _>>();
        for (join, node) in graph.nodes.iter().filter(|(_, node)| node.predecessors.len() > 1) {
            for mut runner in node.predecessors.iter().copied() {
                while runner != node.dominator && frontiers[runner].last() != Some(&join) {
                    budget = budget.checked_sub(1)?;
                    frontiers[runner].push(join);
                    runner = graph.nodes[runner].dominator;
                }
            }
        }
        Some(frontiers)
    }
}
