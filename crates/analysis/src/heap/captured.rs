//! Variables that several functions write, and that hold both objects and primitives.
//!
//! ```js
//! while (state) state.steps.push(next);   // elsewhere: state = 0
//! ```
//!
//! A number may inherit any method from outside code, so a call on one would let `next` escape. Such a primitive is
//! therefore held back from a read that a test or a store in its own function covers, for as long as no call that the
//! function makes is found to write the variable.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contexts::ContextId;
use super::graph::*;
use super::scan::Scanner;
use super::values::TestId;
use crate::flow::{Event, Point};

/// At most this many reads are treated so, and the search for what covers one, or for a writer, ends after this many
/// blocks or contexts.
const MOST_DOUBTS: usize = 64;
const LONGEST_SEARCH: usize = 2000;

define_id! {
    pub DoubtId;
}

/// One read of such a variable.
#[derive(Clone, Copy)]
pub struct Doubt {
    pub context: ContextId,
    pub symbol: SymbolId,
    pub point: Point,
    pub result: Node,
    pub state: DoubtState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DoubtState {
    /// No primitive has been held back.
    Quiet,
    Raised,
    Covered,
    /// The read gives all that the variable ever holds.
    Dropped,
}

impl Heap<'_> {
    pub fn read_captured(&mut self, id: DoubtId, item: Item) {
        let Doubt { result, state, .. } = self.doubts[id];
        if matches!(item, Item::Object(_)) || Kinds::NULLISH.contains(self.kinds_of(item)) {
            return self.add(result, item);
        }
        self.add(result, Item::Primitives(self.kinds_of(item) & Kinds::NULLISH));
        if state == DoubtState::Quiet {
            self.doubts[id].state = DoubtState::Raised;
            if self.open_doubts.len() < MOST_DOUBTS && self.holds_own_object(self.doubts[id].symbol) {
                self.open_doubts.push(id);
                self.has_new_calls = true;
            } else {
                self.drop_doubt(id);
            }
        }
    }

    fn holds_own_object(&self, symbol: SymbolId) -> bool {
        self.nodes[Self::shared_variable(symbol)].objects.iter().any(|&object| !self.objects[object].escaped)
    }

    fn drop_doubt(&mut self, id: DoubtId) {
        self.doubts[id].state = DoubtState::Dropped;
        self.flow(Self::shared_variable(self.doubts[id].symbol), self.doubts[id].result);
    }

    /// Returns whether there is more to solve.
    pub fn review_doubts(&mut self) -> bool {
        if !std::mem::take(&mut self.has_new_calls) {
            return false;
        }
        let (mut verdicts, mut has_news) = (FxHashMap::default(), false);
        for id in std::mem::take(&mut self.open_doubts) {
            let Doubt { context, symbol, state, .. } = self.doubts[id];
            let is_safe = self.holds_own_object(symbol)
                && *verdicts.entry((context, symbol)).or_insert_with(|| self.is_undisturbed(context, symbol));
            if is_safe && (state == DoubtState::Covered || self.cover(id)) {
                self.open_doubts.push(id);
            } else {
                self.drop_doubt(id);
            }
            has_news |= self.doubts[id].state != state;
        }
        has_news
    }

    /// Whether no other code writes the variable while the context runs. Its owner has an own variable each time
    /// that it starts, and cannot go on meanwhile unless it suspends.
    fn is_undisturbed(&mut self, context: ContextId, symbol: SymbolId) -> bool {
        let (program, bindings) = (self.program, &self.facts.bindings);
        let owner = program.symbols[symbol].owner;
        let suspends = |id: FuncId| {
            program.functions[id].is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) || id == program.top_level
        };
        let writes =
            |&id: &FuncId| bindings.census(id).uses.iter().any(|entry| entry.symbol == symbol && entry.writes > 0);
        let inner: Vec<FuncId> = bindings.nested(owner).take(LONGEST_SEARCH + 1).collect();
        if suspends(owner) || suspends(self.contexts[context].function) || inner.len() > LONGEST_SEARCH {
            return false;
        }
        let writers: Vec<FuncId> = inner[1..].iter().copied().filter(writes).collect();
        let mut states = writers.iter().filter_map(|&writer| self.functions[writer].as_ref());
        let is_exposed = states.any(|state| state.contexts.iter().any(|&it| self.contexts[it].is_exposed));
        let (mut seen, mut pending) = (FxHashSet::default(), self.contexts[context].callees.clone());
        while let Some(callee) = pending.pop() {
            if writers.contains(&self.contexts[callee].function) || seen.len() > LONGEST_SEARCH {
                return false;
            }
            if seen.insert(callee) {
                pending.extend(&self.contexts[callee].callees);
            }
        }
        !is_exposed
    }

    /// Gives a read the values of the stores and tests that lead to it. Returns whether one lies on every path.
    fn cover(&mut self, id: DoubtId) -> bool {
        let Doubt { context, symbol, point, result, .. } = self.doubts[id];
        let mut scanner = Scanner::new(self, context);
        let (graph, code) = (&scanner.flow.graph, scanner.code);
        let (mut seen, mut pending, mut sources) = (FxHashSet::default(), vec![point], Vec::new());
        while let Some(Point { node, event }) = pending.pop() {
            let before = &graph.events[graph.nodes[node].first_event as usize..event as usize];
            let stored = before.iter().rev().find_map(|event| match *event {
                Event::Write(written, source) if written == symbol => Some(source),
                _ => None,
            });
            let tested =
                graph.nodes[node].guard.filter(|&(test, _)| code[last_of(code, test)].symbol() == Some(symbol));
            match (stored.map(|source| source.value(code)), tested) {
                (Some(Some(value)), _) => sources.push(scanner.of(value)),
                (None, Some((_, outcome))) => {
                    sources.push(scanner.heap.sifted(Self::shared_variable(symbol), TestId::truthy(outcome)))
                }
                (None, None) if node.index() > 0 && seen.len() < LONGEST_SEARCH => pending.extend(
                    graph.nodes[node]
                        .predecessors
                        .iter()
                        .filter(|&&from| seen.insert(from))
                        .map(|&from| graph.end(from)),
                ),
                _ => return false,
            }
        }
        sources.into_iter().for_each(|source| self.flow(source, result));
        self.doubts[id].state = DoubtState::Covered;
        true
    }
}

fn last_of(code: &Function, expr: ExprId) -> ExprId {
    if let Expr::Sequence(items) = &code[expr] { items[items.len() - 1] } else { expr }
}
