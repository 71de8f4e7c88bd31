//! Runs the analyses, and keeps their results in step with the program as passes change it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::effects::{EffectModel, Facts, Held};
use crate::flow::{Flow, Source, infer};
use crate::heap::{self, HeapReport};
use crate::scopes::{Initialization, Role};

/// The results of all analyses. Facts about values hold whatever a rewrite does, since rewrites keep behaviour. The
/// flow of a function is dropped when the function changes, and computed again when it is next asked for.
pub struct Analyses {
    facts: Facts,
    flows: IdVec<FuncId, Option<Arc<Flow>>>,
}

impl Deref for Analyses {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.facts
    }
}

impl DerefMut for Analyses {
    fn deref_mut(&mut self) -> &mut Facts {
        &mut self.facts
    }
}

impl Analyses {
    pub fn new(facts: Facts) -> Self {
        Self { facts, flows: IdVec::default() }
    }

    /// To be called after each change to a function, before anything more is asked.
    pub fn changed(&mut self, program: &mut Program, id: FuncId) {
        self.facts.bindings.refresh(program, id);
        self.flows.grow_to(program.functions.len());
        self.flows[id] = None;
    }

    /// Like [`Self::changed`], for many functions, none of which has gained or lost a nested function.
    pub fn all_changed(&mut self, program: &mut Program, ids: &[FuncId]) {
        self.facts.bindings.refresh_all(program, ids, false);
        self.forget_flows(program, ids);
    }

    fn forget_flows(&mut self, program: &Program, ids: &[FuncId]) {
        self.flows.grow_to(program.functions.len());
        ids.iter().for_each(|&id| self.flows[id] = None);
    }

    /// Drops [`Proved::CONSTANT`] from loads. To be called when the initializing stores of constructors have become
    /// ordinary stores, which loads must not move past.
    pub fn forget_constant_fields(&mut self, program: &mut Program) {
        self.renamed_fields(std::iter::empty());
        for id in self.bindings.nested(program.top_level) {
            let code = &mut program.functions[id];
            for site in &self.bindings.census(id).outline.exprs {
                let facts = code.heap_facts(site.expr);
                if matches!(code[site.expr], Expr::Member(_)) && site.role != Role::Unused {
                    code.set_heap_facts(site.expr, HeapFacts { proved: facts.proved - Proved::CONSTANT, ..facts });
                }
            }
        }
    }

    /// Clears [`Local::early`] on the accesses that are proved to follow the first store.
    pub fn prove_initialization(&mut self, program: &mut Program) {
        let changed = Initialization::of(program, &self.facts.bindings).record(program, &mut self.facts.bindings);
        self.forget_flows(program, &changed);
    }

    /// Infers the types of the whole program. Returns the functions in which the type of some expression has changed.
    pub fn infer_types(&mut self, program: &mut Program) -> Vec<FuncId> {
        let order: Vec<FuncId> = self.bindings.nested(program.top_level).collect();
        let mut old = std::mem::replace(&mut self.flows, IdVec::filled(None, program.functions.len()));
        old.grow_to(program.functions.len());
        let work = order.iter().map(|&id| (id, old[id].take().and_then(Arc::into_inner))).collect();
        let mut flows = parallel::map(work, |(id, old): (FuncId, Option<Flow>)| {
            let model = EffectModel::new(program, self, id);
            old.filter(|flow| flow.is_reusable(model)).unwrap_or_else(|| Flow::untyped(model))
        });
        infer(program, &mut self.facts, &order, &mut flows);
        let calls =
            order.iter().zip(&flows).flat_map(|(&id, flow)| flow.calls().iter().map(move |it| (id, it.0, it.1)));
        let calls = calls.filter(|&(.., callee)| self.summaries.arguments[callee].is_some()).collect();
        self.find_constant_arguments(program, calls);

        let mut functions: IdVec<FuncId, _> = program.functions.values_mut().map(Some).collect();
        let work = order.iter().zip(&flows).filter_map(|(&id, flow)| Some((id, flow, functions[id].take()?))).collect();
        let changed = parallel::map(work, |(id, flow, function)| flow.annotate(function).then_some(id));
        order.into_iter().zip(flows).for_each(|(id, flow)| self.adopt(program, id, flow));
        changed.into_iter().flatten().collect()
    }

    /// Finds constants with no inference: the arguments that never vary, and what the functions that run once store.
    pub fn find_constants(&mut self, program: &mut Program) {
        let mut functions: Vec<FuncId> = self.bindings.nested(program.top_level).collect();
        let calls_in = |&id: &FuncId| {
            let model = EffectModel::new(program, self, id);
            model.facts.bindings.census(id).outline.exprs.iter().filter_map(move |site| {
                match &model.function[site.expr] {
                    Expr::Call(call) => Some((id, site.expr, model.possible_callee(&call.callee)?)),
                    _ => None,
                }
            })
        };
        let calls = functions.iter().flat_map(calls_in).filter(|call| self.bindings.is_only_called(program, call.2));
        self.find_constant_arguments(program, calls.collect());
        functions.retain(|&id| self.bindings.runs_at_most_once(program, id));
        functions.into_iter().for_each(|id| _ = self.flow(program, id));
    }

    /// Analyses the heap, and writes what is proved on the tree.
    pub fn analyse_heap(&mut self, program: &mut Program, wants_escapes: bool) -> HeapReport {
        for id in self.bindings.nested(program.top_level).collect::<Vec<_>>() {
            self.flow(program, id);
        }
        let mut write_sets = std::mem::take(&mut self.write_sets);
        let report = heap::analyse(program, self, &self.flows, &mut write_sets, wants_escapes);
        self.write_sets = write_sets;
        self.note_report(&report);
        report
    }

    /// To be called when the facts of a heap analysis have been written on the tree.
    pub fn note_report(&mut self, report: &HeapReport) {
        self.getter_names.extend(&report.getter_names);
        self.knows_heap |= !report.changed_functions.is_empty();
    }

    /// The flow of a function. The types in its tree are up to date afterwards.
    pub fn flow(&mut self, program: &mut Program, id: FuncId) -> Arc<Flow> {
        self.flows.grow_to(program.functions.len());
        if self.flows[id].as_ref().is_none_or(|flow| !flow.is_solved()) {
            let untyped = self.flows[id].take().and_then(Arc::into_inner);
            let model = EffectModel::new(program, self, id);
            let mut flow = untyped.unwrap_or_else(|| Flow::untyped(model));
            flow.solve(model);
            flow.annotate(&mut program.functions[id]);
            self.adopt(program, id, flow);
        }
        self.flows[id].clone().expect("just adopted")
    }

    /// The flow of a function, for callers that ask only which store each read sees. It may have no types.
    pub fn flow_of_stores(&mut self, program: &Program, id: FuncId) -> Arc<Flow> {
        self.flows.grow_to(program.functions.len());
        let flow =
            self.flows[id].clone().unwrap_or_else(|| Arc::new(Flow::untyped(EffectModel::new(program, self, id))));
        self.flows[id].insert(flow).clone()
    }

    fn adopt(&mut self, program: &Program, id: FuncId, mut flow: Flow) {
        flow.find_constants(EffectModel::new(program, self, id));
        for (symbol, source, _) in flow.stores() {
            if let Some(held) = self.held_after(program, id, &flow, symbol, source) {
                self.hold(symbol, held);
            }
        }
        self.flows[id] = Some(Arc::new(flow));
    }

    /// The constant or built-in that `store` puts in `symbol`, if it is the only store to that symbol.
    fn held_after(&self, program: &Program, id: FuncId, flow: &Flow, symbol: SymbolId, store: Source) -> Option<Held> {
        let model = EffectModel::new(program, self, id);
        let value = self.bindings.only_definition(program, symbol).and(store.value(model.function))?;
        flow.evaluate(model, value).map(Held::Constant).or_else(|| model.builtin(value).map(Held::Builtin))
    }

    /// Finds the parameters to which every call passes the same literal.
    /// `calls` has each call that may run, with its caller and its callee.
    fn find_constant_arguments(&mut self, program: &Program, calls: Vec<(FuncId, ExprId, FuncId)>) {
        let mut passed: FxHashMap<SymbolId, Option<&Value>> = FxHashMap::default();
        for (caller, expr, callee) in calls {
            let code = &program.functions[caller];
            let Expr::Call(call) = &code[expr] else { continue };
            let spreads = shape::has_spread(code, &call.args);
            for (index, param) in program.functions[callee].params.iter().enumerate() {
                let Some(symbol) = param.target.symbol().filter(|_| param.default.is_none()) else { continue };
                let literal = call.args.get(index).and_then(|&arg| code[arg].literal()).filter(|_| !spreads);
                let seen = passed.entry(symbol).or_insert(literal);
                *seen = seen.filter(|&seen| Some(seen) == literal);
            }
        }
        for (symbol, value) in passed {
            if let Some(value) = value.filter(|_| self.bindings.is_stable(program, symbol)) {
                self.hold(symbol, Held::Constant(value.clone()));
            }
        }
    }

    /// Marks the functions whose `name` nothing can read.
    pub fn mark_unobserved_names(&mut self, program: &mut Program) {
        for id in self.bindings.nested(program.top_level) {
            if self.bindings.is_only_called(program, id) {
                program.functions[id].name = FunctionName::Unobserved;
            }
        }
    }

    /// Works out what calling a function does, for its callers.
    pub fn summarize(&mut self, program: &Program, id: FuncId) {
        let effect = EffectModel::new(program, self, id).of_whole_function();
        self.facts.effects.grow_to(program.functions.len());
        self.facts.effects[id] = Some(effect);
    }
}
