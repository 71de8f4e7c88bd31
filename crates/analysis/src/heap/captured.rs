//! Variables that several functions write, and that hold both objects and primitives.
//!
//! ```js
//! while (state) state.steps.push(next);   // elsewhere: state = 0
//! ```
//!
//! A number may inherit any method from outside code, so a call on one would let `next` escape. So a read is *filtered*
//! if a test or a store in its own function lies on every path to it: it gets only the primitives that those allow.
//! This is optimistic, and is undone if a callee of the function is found to write the variable.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contexts::ContextId;
use super::graph::*;
use super::scan::Scanner;
use super::values::TestId;
use crate::flow::{Event, Point};

/// At most this many reads are filtered at once.
const MOST_FILTERED_READS: usize = 64;
/// How many blocks, functions or contexts a search for covering stores and tests, or for a writer, may visit.
const LONGEST_SEARCH: usize = 2000;

define_id! {
    pub CapturedReadId;
}

/// One read of a variable that several functions write.
#[derive(Clone, Copy)]
pub struct CapturedRead {
    pub context: ContextId,
    pub symbol: SymbolId,
    pub point: Point,
    pub result: Node,
    pub state: ReadState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadState {
    /// No primitive has been held back.
    NothingWithheld,
    /// A primitive has been held back, and the read is yet to be checked.
    Withheld,
    /// A test or a store lies on every path to the read, which has been given their values.
    Covered,
    /// The read gives all that the variable ever holds.
    Unfiltered,
}

impl Heap<'_> {
    /// Passes one value of the variable to a read, or holds it back if it is a primitive other than `null` or
    /// `undefined`.
    pub fn read_captured(&mut self, id: CapturedReadId, item: Item) {
        let CapturedRead { result, state, .. } = self.captured_reads[id];
        if matches!(item, Item::Object(_)) || Kinds::NULLISH.contains(self.kinds_of(item)) {
            return self.add(result, item);
        }
        self.add(result, Item::Primitives(self.kinds_of(item) & Kinds::NULLISH));
        if state == ReadState::NothingWithheld {
            self.captured_reads[id].state = ReadState::Withheld;
            if self.filtered_reads.len() < MOST_FILTERED_READS && self.holds_own_object(self.captured_reads[id].symbol)
            {
                self.filtered_reads.push(id);
                self.should_recheck_reads = true;
            } else {
                self.stop_filtering(id);
            }
        }
    }

    fn holds_own_object(&self, symbol: SymbolId) -> bool {
        self.nodes[Self::shared_variable(symbol)].objects.iter().any(|&object| !self.objects[object].escaped)
    }

    fn stop_filtering(&mut self, id: CapturedReadId) {
        self.captured_reads[id].state = ReadState::Unfiltered;
        self.flow(Self::shared_variable(self.captured_reads[id].symbol), self.captured_reads[id].result);
    }

    /// Checks the filtered reads against the call graph, and stops filtering those that fail. Returns whether there is
    /// more to solve.
    pub fn recheck_filtered_reads(&mut self) -> bool {
        if !std::mem::take(&mut self.should_recheck_reads) {
            return false;
        }
        let (mut verdicts, mut has_changed) = (FxHashMap::default(), false);
        for id in std::mem::take(&mut self.filtered_reads) {
            let CapturedRead { context, symbol, state, .. } = self.captured_reads[id];
            let is_safe = self.holds_own_object(symbol)
                && *verdicts.entry((context, symbol)).or_insert_with(|| self.is_undisturbed(context, symbol));
            if is_safe && (state == ReadState::Covered || self.cover(id)) {
                self.filtered_reads.push(id);
            } else {
                self.stop_filtering(id);
            }
            has_changed |= self.captured_reads[id].state != state;
        }
        has_changed
    }

    /// Whether no other code writes `symbol` while `context` runs. Writes by the function that declares it do not
    /// count: each call of that has its own variable, and cannot resume meanwhile unless it suspends.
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
    fn cover(&mut self, id: CapturedReadId) -> bool {
        let CapturedRead { context, symbol, point, result, .. } = self.captured_reads[id];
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
                    sources.push(scanner.heap.narrowed(Self::shared_variable(symbol), TestId::truthy(outcome)))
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
        self.captured_reads[id].state = ReadState::Covered;
        true
    }
}

fn last_of(code: &Function, expr: ExprId) -> ExprId {
    if let Expr::Sequence(items) = &code[expr] { items[items.len() - 1] } else { expr }
}
