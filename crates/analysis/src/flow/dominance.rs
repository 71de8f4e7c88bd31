//! Questions about the dominator tree of a [`Graph`].

use burnish_ir::{Id, IdVec};

use super::graph::{Graph, NodeId, Nodes, Point};

#[derive(Debug, Default)]
pub struct Dominance {
    /// Each block's place in a walk of the tree, and the size of its subtree.
    places: IdVec<NodeId, (u32, u32)>,
    preorder: Vec<NodeId>,
}

impl Dominance {
    pub fn of(graph: &Graph) -> Self {
        let count = graph.nodes.len();
        let mut places = IdVec::filled((0, 1), count);
        for (id, node) in graph.nodes.iter().rev().take(count - 1) {
            places[node.dominator].1 += places[id].1;
        }
        let mut next_free: IdVec<NodeId, u32> = IdVec::filled(1, count);
        let mut preorder = vec![NodeId::new(0); count];
        for (id, node) in graph.nodes.iter().skip(1) {
            let place = next_free[node.dominator];
            next_free[node.dominator] += places[id].1;
            (places[id].0, next_free[id], preorder[place as usize]) = (place, place + 1, id);
        }
        Self { places, preorder }
    }

    pub fn preorder(&self) -> &[NodeId] {
        &self.preorder
    }

    /// Whether every path to `later` goes through `earlier`.
    pub fn dominates(&self, earlier: NodeId, later: NodeId) -> bool {
        let (first, size) = self.places[earlier];
        (first..first + size).contains(&self.places[later].0)
    }

    /// A number that orders points as a walk of the tree meets them.
    pub fn time(&self, point: Point) -> u64 {
        u64::from(self.places[point.node].0) << 32 | u64::from(point.event)
    }

    /// For each block, the joins where its dominance ends, unless there are more than `budget` of those in all.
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
