//! Static single assignment, on the side: which store each read of a variable sees.
//!
//! Only variables that no other function writes are *followed*, that is, put in SSA form. A *join* is a phi node. A
//! branch that tests a variable gives it a narrowed value in the code that the branch dominates.

use burnish_ir::*;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::dominance::Dominance;
use super::graph::*;
use super::narrowing::Condition;
use crate::effects::EffectModel;

define_id! {
    /// One value of a variable.
    pub ValueId;
    pub VariableId;
}

/// The budget for placing and filling joins, in steps for each event or block. Variables that exceed it are not
/// followed.
const JOINS_PER_EVENT: usize = 24;

type ValueList = SmallVec<[ValueId; 4]>;

#[derive(Debug, Default)]
pub struct Values {
    /// All SSA values. Those with [`Origin::Entry`] come first.
    pub values: IdVec<ValueId, ValueInfo>,
    pub variables: IdVec<VariableId, Variable>,
    pub by_symbol: FxHashMap<SymbolId, VariableId>,
    /// The value that each event reads or writes.
    pub of_event: Vec<Option<ValueId>>,
    /// The joins and narrowed values that each block starts with.
    pub of_node: IdVec<NodeId, ValueList>,
}

#[derive(Debug)]
pub struct Variable {
    pub symbol: SymbolId,
    pub followed: bool,
    /// The values that the variable takes in a walk of the dominator tree, each with its first [`Dominance::time`].
    history: SmallVec<[(u64, ValueId); 3]>,
}

#[derive(Debug)]
pub struct ValueInfo {
    pub variable: VariableId,
    pub origin: Origin,
    /// The point from which the variable holds this value.
    pub point: Point,
    /// The value itself, or the one that it narrows.
    pub root: ValueId,
    /// For a root: how many reads see it or a narrowing of it.
    pub reads: u32,
    /// For a root: whether it goes into a join that is read.
    pub joined: bool,
}

#[derive(Debug)]
pub enum Origin {
    /// The variable has not been stored to.
    Entry,
    Store(Source),
    /// The inputs are filled in only if something reads the join.
    Join(ValueList),
    Narrowed(ValueId, Condition),
}

impl ValueInfo {
    pub fn is_live(&self) -> bool {
        self.reads > 0 || self.joined
    }
}

/// The variables of a function that no other code writes.
pub fn own_variables(model: EffectModel<'_>) -> impl Iterator<Item = SymbolId> {
    let own = model.facts.bindings.census(model.id).uses.iter().filter(|entry| !entry.foreign);
    own.map(|entry| entry.symbol).filter(move |&symbol| {
        !model.program.symbols[symbol].pins.contains(Pins::WRITTEN)
            && model.facts.bindings.usage(symbol).foreign_writes == 0
    })
}

impl Values {
    pub fn of(model: EffectModel<'_>, graph: &Graph, dominance: &Dominance) -> Self {
        let symbols: SmallVec<[SymbolId; 16]> = own_variables(model).collect();
        let mut values = Self {
            values: IdVec::with_capacity(if symbols.is_empty() {
                0
            } else {
                symbols.len() * 2 + graph.nodes.len() / 2
            }),
            variables: IdVec::with_capacity(symbols.len()),
            by_symbol: FxHashMap::with_capacity_and_hasher(symbols.len(), Default::default()),
            of_event: vec![None; graph.events.len()],
            of_node: (0..graph.nodes.len()).map(|_| ValueList::new()).collect(),
        };
        for symbol in symbols {
            let entry = values.add(VariableId::new(values.variables.len()), Origin::Entry, graph.start(NodeId::new(0)));
            let variable = values.variables.push(Variable { symbol, followed: true, history: smallvec![(0, entry)] });
            values.by_symbol.insert(symbol, variable);
        }
        if !values.variables.is_empty() {
            let mut budget = JOINS_PER_EVENT * (graph.events.len() + graph.nodes.len());
            values.place_joins(graph, &mut budget);
            values.connect_reads(model, graph, dominance);
            values.fill_joins(graph, dominance, &mut budget);
        }
        values
    }

    fn add(&mut self, variable: VariableId, origin: Origin, point: Point) -> ValueId {
        let root =
            if let Origin::Narrowed(of, _) = origin { self.values[of].root } else { ValueId::new(self.values.len()) };
        self.values.push(ValueInfo { variable, origin, point, root, reads: 0, joined: false })
    }

    fn current(&self, variable: VariableId) -> ValueId {
        self.variables[variable].history.last().expect("a variable starts with a value").1
    }

    pub fn is_followed(&self, value: ValueId) -> bool {
        self.variables[self.values[value].variable].followed
    }

    pub fn at(&self, variable: VariableId, time: u64) -> ValueId {
        let history = &self.variables[variable].history;
        history[history.partition_point(|&(since, _)| since <= time) - 1].1
    }

    /// Makes the value of each store, and a join wherever two values of a variable meet.
    fn place_joins(&mut self, graph: &Graph, budget: &mut usize) {
        let mut stores: SmallVec<[_; 16]> = SmallVec::new();
        graph.points().for_each(|(point, event)| {
            if let Event::Write(symbol, source) = event
                && let Some(&variable) = self.by_symbol.get(&symbol)
            {
                let value = self.add(variable, Origin::Store(source), Point { event: point.event + 1, ..point });
                self.of_event[point.event as usize] = Some(value);
                stores.push((variable, point.node));
            }
        });
        // The entry block dominates all others, so its stores need no join.
        stores.retain(|&mut (_, node)| node.index() > 0);
        if stores.is_empty() {
            return;
        }
        stores.sort_unstable();
        let Some(frontiers) = Dominance::frontiers(graph, *budget) else {
            return self.variables.values_mut().for_each(|variable| variable.followed = false);
        };
        let mut joined: IdVec<NodeId, Option<VariableId>> = IdVec::filled(None, graph.nodes.len());
        let mut work: SmallVec<[_; 16]> = SmallVec::new();
        for group in stores.chunk_by(|a, b| a.0 == b.0) {
            let variable = group[0].0;
            work.extend(group.iter().map(|&(_, node)| node));
            while let Some(node) = work.pop() {
                if !self.spend(variable, frontiers[node].len(), budget) {
                    continue;
                }
                for &join in &frontiers[node] {
                    if joined[join].replace(variable) != Some(variable) {
                        let value = self.add(variable, Origin::Join(ValueList::new()), graph.start(join));
                        self.of_node[join].push(value);
                        work.push(join);
                    }
                }
            }
        }
    }

    fn spend(&mut self, variable: VariableId, amount: usize, budget: &mut usize) -> bool {
        let left = budget.checked_sub(amount);
        self.variables[variable].followed &= left.is_some();
        *budget = left.unwrap_or(*budget);
        left.is_some()
    }

    fn connect_reads(&mut self, model: EffectModel<'_>, graph: &Graph, dominance: &Dominance) {
        let mut seen_by: IdVec<ExprId, Option<ValueId>> = IdVec::filled(None, model.function.expr_count());
        // For each change on the way down the dominator tree: the block that made it, and the value before.
        let mut changes: SmallVec<[(NodeId, ValueId); 32]> = SmallVec::new();
        for &node in dominance.preorder() {
            let start = dominance.time(graph.start(node));
            while let Some(&(_, before)) = changes.last().filter(|(changer, _)| !dominance.dominates(*changer, node)) {
                changes.pop();
                self.variables[self.values[before].variable].history.push((start, before));
            }
            if let Some((test, outcome)) = graph.nodes[node].guard {
                for (read, condition) in Condition::implied_by(model.function, test, outcome) {
                    if let Some(value) =
                        seen_by[read].filter(|&value| self.current(self.values[value].variable) == value)
                    {
                        let narrowed = self.add(
                            self.values[value].variable,
                            Origin::Narrowed(value, condition),
                            graph.start(node),
                        );
                        self.of_node[node].push(narrowed);
                    }
                }
            }
            let mut set = |this: &mut Self, value: ValueId| {
                let ValueInfo { variable, point, .. } = this.values[value];
                changes.push((node, this.current(variable)));
                this.variables[variable].history.push((dominance.time(point), value));
            };
            for index in 0..self.of_node[node].len() {
                let value = self.of_node[node][index];
                set(self, value);
            }
            for index in graph.event_range(node).map(|index| index as usize) {
                if let Some(stored) = self.of_event[index] {
                    set(self, stored);
                } else if let Event::Read(expr, local) = graph.events[index]
                    && let Some(&variable) = self.by_symbol.get(&local.symbol)
                {
                    let value = self.current(variable);
                    (self.of_event[index], seen_by[expr]) = (Some(value), Some(value));
                    let root = self.values[value].root;
                    self.values[root].reads += 1;
                }
            }
        }
    }

    fn fill_joins(&mut self, graph: &Graph, dominance: &Dominance, budget: &mut usize) {
        let joins = self.values.iter().filter(|(_, info)| info.is_live() && matches!(info.origin, Origin::Join(_)));
        let mut work: SmallVec<[ValueId; 16]> = joins.map(|(id, _)| id).collect();
        while let Some(value) = work.pop() {
            let ValueInfo { variable, point, origin: Origin::Join(_), .. } = self.values[value] else { continue };
            let predecessors = &graph.nodes[point.node].predecessors;
            if !self.spend(variable, predecessors.len(), budget) {
                continue;
            }
            let mut inputs: ValueList =
                predecessors.iter().map(|&from| self.at(variable, dominance.time(graph.end(from)))).collect();
            inputs.dedup();
            for &input in &inputs {
                let root = self.values[input].root;
                work.extend((!self.values[root].is_live()).then_some(root));
                self.values[root].joined = true;
            }
            self.values[value].origin = Origin::Join(inputs);
        }
    }
}
