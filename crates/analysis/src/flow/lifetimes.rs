//! Live ranges: the part of a function in which each variable holds a value that may still be read.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use super::Flow;
use super::graph::{Event, NodeId, Point};
use super::values::{Origin, ValueId};

/// How many blocks of a loop [`Flow::dead_loop_carried`] searches for joins.
const FURTHEST_JOIN: usize = 2000;

/// From a variable's first store to its last read, counted in events. Two variables can share a slot if one's
/// `last` is not after the other's `first`.
#[derive(Clone, Copy, Debug)]
pub struct Lifetime {
    pub symbol: SymbolId,
    pub first: u32,
    pub last: u32,
}

impl Flow {
    /// The lifetimes of the variables that are followed and used.
    pub fn lifetimes(&self) -> Vec<Lifetime> {
        let variables = self.values.variables.values();
        let mut lifetimes: IdVec<_, _> =
            variables.map(|variable| Lifetime { symbol: variable.symbol, first: u32::MAX, last: 0 }).collect();
        let mut hold = |value: ValueId, until: Point| {
            let info = &self.values.values[self.root(value)];
            let lifetime = &mut lifetimes[info.variable];
            // A store owns the slot from its own event on, even if nothing reads it.
            lifetime.first = lifetime.first.min(info.point.event.saturating_sub(1));
            lifetime.last = lifetime.last.max(self.end_of_loops_between(info.point, until));
        };
        for (point, event) in self.graph.points() {
            if let (Event::Read(..) | Event::Write(..), Some(value)) =
                (event, self.values.of_event[point.event as usize])
            {
                hold(value, Point { event: point.event + 1, ..point });
            }
        }
        for (value, info) in self.values.values.iter() {
            if let Origin::Join(inputs) = &info.origin
                && info.is_live()
            {
                let last_node = self.graph.nodes[info.point.node].loop_end;
                hold(value, last_node.map_or(info.point, |last| self.graph.end(last)));
                inputs.iter().for_each(|&input| hold(input, info.point));
            }
        }
        let used =
            self.values.variables.iter().filter(|(id, variable)| variable.followed && lifetimes[*id].first != u32::MAX);
        used.map(|(id, _)| lifetimes[id]).collect()
    }

    /// The event until which a value must stay live. One that is stored outside a loop and read in it lasts through the
    /// whole loop.
    fn end_of_loops_between(&self, stored: Point, read: Point) -> u32 {
        let nodes = &self.graph.nodes;
        let innermost = if nodes[read.node].loop_end.is_some() { Some(read.node) } else { nodes[read.node].in_loop };
        let heads =
            std::iter::successors(innermost, |&head| nodes[head].in_loop).take_while(|&head| stored.node < head);
        heads.last().and_then(|head| nodes[head].loop_end).map_or(read.event, |last| self.graph.end(last).event)
    }

    /// The variables that, at a `point` in a loop, still hold a dead value from the previous iteration, and that some
    /// path through the loop does not store to.
    pub fn dead_loop_carried(&self, point: Point) -> Vec<SymbolId> {
        let (nodes, values) = (&self.graph.nodes, &self.values);
        let head = if nodes[point.node].loop_end.is_some() { Some(point.node) } else { nodes[point.node].in_loop };
        let Some((head, last)) = head.and_then(|head| Some((head, nodes[head].loop_end?))) else { return Vec::new() };
        let joins =
            |node| values.of_node[node].iter().filter(|&&it| matches!(values.values[it].origin, Origin::Join(_)));
        let inner = (head.index() + 1..=last.index()).take(FURTHEST_JOIN).flat_map(|node| joins(NodeId::new(node)));
        let joined_again: FxHashSet<SymbolId> = inner.map(|&value| self.symbol_of(value)).collect();
        let is_idle = |&&value: &&ValueId| {
            !values.values[value].is_live() && self.value_at(self.symbol_of(value), point) == Some(value)
        };
        joins(head).filter(is_idle).map(|&value| self.symbol_of(value)).filter(|it| joined_again.contains(it)).collect()
    }

    /// The variables that are read in another basic block than that of the store.
    pub fn variables_across_blocks(&self) -> FxHashSet<SymbolId> {
        let is_carried = |point: Point, value| {
            let root = &self.values.values[self.root(value)];
            root.point.node != point.node || !matches!(root.origin, Origin::Store(_))
        };
        let reads = self.graph.points().filter(|(_, event)| matches!(event, Event::Read(..)));
        let values = reads.filter_map(|(point, _)| {
            self.values.of_event[point.event as usize].filter(|&value| is_carried(point, value))
        });
        values.map(|value| self.symbol_of(value)).collect()
    }
}
