//! The control-flow graph of one function, in the order of evaluation.
//!
//! Blocks are numbered as the code is walked, so every edge but a loop's back edge goes to a later block. Code that
//! no path reaches has no block. An exception edge leaves only a step that the effect model says can throw.

use burnish_ir::*;
use smallvec::SmallVec;

define_id! {
    /// A basic block.
    pub NodeId;
}

#[derive(Debug, Default)]
pub struct Graph {
    pub nodes: IdVec<NodeId, Node>,
    /// The events of all blocks, one block after another.
    pub events: Vec<Event>,
    /// Where each statement that is reached starts.
    pub stmt_starts: IdVec<StmtId, Option<Point>>,
    /// Where each list of statements ends, if one basic block leads there.
    pub block_ends: IdVec<BlockId, Option<Point>>,
}

#[derive(Debug)]
pub struct Node {
    pub first_event: u32,
    pub predecessors: Nodes,
    /// The immediate dominator. The entry is its own.
    pub dominator: NodeId,
    /// A test, and the outcome that it has on the only edge into this block.
    pub guard: Option<(ExprId, bool)>,
    /// The head of the innermost loop around this block. For a loop's head, that is the enclosing loop's.
    pub in_loop: Option<NodeId>,
    /// For the head of a loop, the last block of the loop.
    pub loop_end: Option<NodeId>,
}

pub type Nodes = SmallVec<[NodeId; 4]>;

/// A program point: the position just before an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub node: NodeId,
    pub event: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// An expression gives its value.
    Eval(ExprId),
    /// An identifier, or an assignment that needs the old value, reads a variable.
    Read(ExprId, Local),
    Write(SymbolId, Source),
    Return(Option<ExprId>),
}

/// Where a stored value comes from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// This assignment or update.
    Assignment(ExprId),
    /// This expression, by a declaration.
    Value(ExprId),
    /// This default of a parameter or pattern. The same target has another store for when it is not needed.
    Default(ExprId),
    /// The argument at this position; `true` if a default takes over from `undefined`.
    Argument(u16, bool),
    Any(Kinds),
}

impl Graph {
    pub fn event_range(&self, node: NodeId) -> std::ops::Range<u32> {
        let end =
            self.nodes.get(NodeId::new(node.index() + 1)).map_or(self.events.len() as u32, |next| next.first_event);
        self.nodes[node].first_event..end
    }

    pub fn start(&self, node: NodeId) -> Point {
        Point { node, event: self.nodes[node].first_event }
    }

    pub fn end(&self, node: NodeId) -> Point {
        Point { node, event: self.event_range(node).end }
    }

    /// All events, in order.
    pub fn points(&self) -> impl Iterator<Item = (Point, Event)> {
        let of =
            move |node| self.event_range(node).map(move |event| (Point { node, event }, self.events[event as usize]));
        self.nodes.ids().flat_map(of)
    }

    pub(super) fn add_node(
        &mut self,
        mut predecessors: Nodes,
        guard: Option<(ExprId, bool)>,
        in_loop: Option<NodeId>,
    ) -> NodeId {
        // With the latest predecessor first, the common dominator only moves up the tree, so a wide join takes linear
        // time.
        if predecessors.len() > 1 {
            predecessors.sort_unstable_by(|a, b| b.cmp(a));
            predecessors.dedup();
        }
        let dominator =
            predecessors.iter().copied().reduce(|a, b| self.common_dominator(a, b)).unwrap_or(NodeId::new(0));
        let first_event = self.events.len() as u32;
        self.nodes.push(Node { first_event, predecessors, dominator, guard, in_loop, loop_end: None })
    }

    fn common_dominator(&self, mut a: NodeId, mut b: NodeId) -> NodeId {
        while a != b {
            let later = if a > b { &mut a } else { &mut b };
            *later = self.nodes[*later].dominator;
        }
        a
    }
}
