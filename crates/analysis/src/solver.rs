//! The solver of inclusion constraints, on which both points-to analyses run.
//!
//! A *node* holds a set of abstract values that only grows. A *use* is a constraint on a node: something to do with
//! each of its values, such as to add it to another node. The solver applies every use to every value once, in batches
//! of the values that are new (difference propagation), until nothing changes.
//!
//! What a value is and what a use does are up to the [`Rules`]. Those of [`crate::trust`] need only the tree, and those
//! of the heap analysis need flow graphs and types.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use burnish_ir::{Id, IdVec, SymbolId, define_id};

define_id! {
    /// A constraint node: the values of a variable, a property or an expression.
    pub Node;
    UseId;
}

impl From<SymbolId> for Node {
    /// The node for all that is ever stored in a variable.
    fn from(symbol: SymbolId) -> Self {
        Self::new(symbol.index())
    }
}

/// The values of a node. The set remembers which of them the node's uses have been given.
pub trait ValueSet: Default {
    /// Names some of the set's values.
    type Batch: Copy;

    /// The values that were given to the uses, if there are any.
    fn old(&self) -> Option<Self::Batch>;

    /// The other values, which from now on count as old.
    fn take_new(&mut self) -> Self::Batch;
}

#[derive(Default)]
struct NodeState<S> {
    values: S,
    last_use: Option<UseId>,
    is_queued: bool,
}

/// The constraint graph, with sets of type `S` and uses of type `U`.
pub struct Graph<S: ValueSet, U> {
    nodes: IdVec<Node, NodeState<S>>,
    /// Each use, with the one that was added to its node before it.
    uses: IdVec<UseId, (U, Option<UseId>)>,
    /// The nodes that have new values. First in, first out, so that batches are large.
    queue: VecDeque<Node>,
    /// The uses that were added to a node with old values, and must catch up on those.
    late_uses: Vec<(Node, UseId, S::Batch)>,
}

impl<S: ValueSet, U: Copy> Graph<S, U> {
    /// A graph with a node for each of `symbols` symbols, and room for `more` nodes and uses.
    pub fn new(symbols: usize, more: usize) -> Self {
        let mut nodes = IdVec::with_capacity(symbols + more);
        nodes.grow_to(symbols);
        Self { nodes, uses: IdVec::with_capacity(more), queue: VecDeque::new(), late_uses: Vec::new() }
    }

    /// Adds a node. All of `values` must be old.
    pub fn push(&mut self, values: S) -> Node {
        self.nodes.push(NodeState { values, last_use: None, is_queued: false })
    }

    pub fn add_use(&mut self, node: Node, action: U) {
        let state = &mut self.nodes[node];
        let id = self.uses.push((action, state.last_use));
        state.last_use = Some(id);
        if let Some(batch) = state.values.old() {
            self.late_uses.push((node, id, batch));
        }
    }

    pub fn count_uses(&self, node: Node) -> usize {
        std::iter::successors(self.nodes[node].last_use, |&id| self.uses[id].1).count()
    }

    /// To be called when a node has gained values.
    pub fn enqueue(&mut self, node: Node) {
        if !std::mem::replace(&mut self.nodes[node].is_queued, true) {
            self.queue.push_back(node);
        }
    }

    /// Like [`Self::enqueue`], but the node goes before all others.
    pub fn enqueue_first(&mut self, node: Node) {
        self.nodes[node].is_queued = true;
        self.queue.push_front(node);
    }

    pub fn has_new_values(&self) -> bool {
        !self.queue.is_empty()
    }
}

impl<S: ValueSet, U> Index<Node> for Graph<S, U> {
    type Output = S;

    fn index(&self, node: Node) -> &S {
        &self.nodes[node].values
    }
}

impl<S: ValueSet, U> IndexMut<Node> for Graph<S, U> {
    fn index_mut(&mut self, node: Node) -> &mut S {
        &mut self.nodes[node].values
    }
}

/// An analysis, as the solver sees it.
pub trait Rules {
    type Set: ValueSet;
    type Use: Copy;

    fn graph(&mut self) -> &mut Graph<Self::Set, Self::Use>;

    /// Applies a use of `node` to some of its values.
    fn apply_batch(&mut self, node: Node, action: Self::Use, batch: <Self::Set as ValueSet>::Batch);

    /// Does one piece of the work that goes before any propagation. Returns whether there was any.
    fn urgent_step(&mut self) -> bool;

    /// Does one piece of the work that waits until all values have been propagated. Returns whether there was any.
    fn deferred_step(&mut self) -> bool;
}

/// Runs to the fixed point.
pub fn solve(rules: &mut impl Rules) {
    while rules.urgent_step() || catch_up(rules) || propagate(rules) || rules.deferred_step() {}
}

fn catch_up(rules: &mut impl Rules) -> bool {
    let graph = rules.graph();
    let Some((node, id, batch)) = graph.late_uses.pop() else { return false };
    let action = graph.uses[id].0;
    rules.apply_batch(node, action, batch);
    true
}

fn propagate(rules: &mut impl Rules) -> bool {
    let graph = rules.graph();
    let Some(node) = graph.queue.pop_front() else { return false };
    let state = &mut graph.nodes[node];
    state.is_queued = false;
    let (batch, mut next) = (state.values.take_new(), state.last_use);
    while let Some(id) = next {
        let action;
        (action, next) = rules.graph().uses[id];
        rules.apply_batch(node, action, batch);
    }
    true
}
