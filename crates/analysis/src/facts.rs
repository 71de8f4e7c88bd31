//! Everything that is known about a program, kept in step with it as passes change it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHasher};

use crate::bindings::Bindings;
use crate::builtins::Builtin;
use crate::census::Stored;
use crate::effects::{Effect, EffectModel, WriteSets};
use crate::flow::{Flow, Source};
use crate::heap::{self, HeapLimits, HeapReport};
use crate::inference::{Summaries, infer};
use crate::initialization::Initialization;
use crate::members::Members;
use crate::outline::Role;
use crate::trust::Trust;

/// Facts about values hold whatever a rewrite does, since rewrites keep behaviour. Facts about the shape of a
/// function are dropped when it changes, and found again when they are next asked for.
pub struct Facts {
    pub trust: Trust,
    pub bindings: Bindings,
    /// The engine that the code is tuned for has the built-ins of this edition, so output may come to use them.
    pub library: Edition,
    pub assumptions: Assumptions,
    /// Present under [`Assumptions::whole_program`].
    pub members: Option<Members>,
    pub limits: HeapLimits,
    /// It fills in [`HeapReport::unread`].
    pub finds_unread: bool,
    /// It fills in the dispatches and the records of [`HeapReport::outlook`].
    pub finds_layouts: bool,
    /// The heap analysis has proved something.
    pub knows_heap: bool,
    /// The getters of enclosed objects have only these names.
    pub(crate) getter_names: rustc_hash::FxHashSet<Atom>,
    pub(crate) write_sets: WriteSets,
    pub(crate) summaries: Summaries,
    /// What stable variables hold.
    held: IdVec<SymbolId, Option<Box<Held>>>,
    /// What calling each function does.
    effects: IdVec<FuncId, Option<Effect>>,
    flows: IdVec<FuncId, Option<Arc<Flow>>>,
}

/// What the user promises beyond the contract.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// Once an object of the file's classes has been outside, nothing redefines its methods or gives it accessors.
    pub sealed_classes: bool,
    /// Reading a property has no effect, other than to throw.
    pub pure_getters: bool,
    /// No code depends on the `name` of a function or class.
    pub no_function_names: bool,
    /// Only this code, the language and the host use the methods and accessors of its classes: see [`crate::members`].
    pub whole_program: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Held {
    Constant(Value),
    Builtin(Builtin),
}

impl Facts {
    pub fn new(bindings: Bindings, library: Edition, trust: Trust) -> Self {
        Self {
            trust,
            bindings,
            library,
            assumptions: Assumptions::default(),
            members: None,
            limits: HeapLimits::THOROUGH,
            finds_unread: false,
            finds_layouts: false,
            knows_heap: false,
            getter_names: Default::default(),
            write_sets: WriteSets::default(),
            summaries: Summaries::default(),
            held: IdVec::default(),
            effects: IdVec::default(),
            flows: IdVec::default(),
        }
    }

    /// To be called after each change to a function, before anything more is asked.
    pub fn changed(&mut self, program: &mut Program, id: FuncId) {
        self.bindings.refresh(program, id);
        self.flows.grow_to(program.functions.len());
        self.flows[id] = None;
    }

    /// The same for many functions, none of which has gained or lost a function.
    pub fn all_changed(&mut self, program: &mut Program, ids: &[FuncId]) {
        self.bindings.refresh_all(program, ids, false);
        self.forget_flows(program, ids);
    }

    fn forget_flows(&mut self, program: &Program, ids: &[FuncId]) {
        self.flows.grow_to(program.functions.len());
        ids.iter().for_each(|&id| self.flows[id] = None);
    }

    /// To be called when a function's parameters have moved.
    pub fn changed_signature(&mut self, id: FuncId) {
        self.summaries.arguments.grow_to(id.index() + 1);
        self.summaries.arguments[id] = None;
    }

    /// To be called when a function has come to return something else, and to write variables that it did not.
    pub fn changed_result(&mut self, id: FuncId) {
        self.summaries.returns.grow_to(id.index() + 1);
        self.summaries.returns[id] = Type::ANY;
        self.effects = IdVec::default();
    }

    /// To be called when fields have been given these names. Any of them may be a getter's until the heap is next analysed.
    pub fn renamed_fields(&mut self, names: impl Iterator<Item = Atom>) {
        self.getter_names.extend(names);
        self.write_sets.forget();
        self.effects = IdVec::default();
    }

    /// To be called when the first stores of constructors have become ordinary ones, which loads must not move past.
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

    /// Clears the dead-zone marks that can be cleared.
    pub fn prove_initialization(&mut self, program: &mut Program) {
        let changed = Initialization::of(program, &self.bindings).record(program, &mut self.bindings);
        self.forget_flows(program, &changed);
    }

    /// Infers the types of the whole program. Returns the functions about whose values there is news.
    pub fn infer_types(&mut self, program: &mut Program) -> Vec<FuncId> {
        let order: Vec<FuncId> = self.bindings.nested(program.top_level).collect();
        let mut old = std::mem::replace(&mut self.flows, IdVec::filled(None, program.functions.len()));
        old.grow_to(program.functions.len());
        let work = order.iter().map(|&id| (id, old[id].take().and_then(Arc::into_inner))).collect();
        let mut flows = parallel::map(work, |(id, old): (FuncId, Option<Flow>)| {
            let model = EffectModel::new(program, self, id);
            old.filter(|flow| flow.is_as_good_as_new(model)).unwrap_or_else(|| Flow::untyped(model))
        });
        infer(program, self, &order, &mut flows);
        self.find_constant_arguments(program, &order, &flows);

        let mut functions: IdVec<FuncId, _> = program.functions.values_mut().map(Some).collect();
        let work = order.iter().zip(&flows).filter_map(|(&id, flow)| Some((id, flow, functions[id].take()?))).collect();
        let news = parallel::map(work, |(id, flow, function)| flow.annotate(function).then_some(id));
        order.into_iter().zip(flows).for_each(|(id, flow)| self.adopt(program, id, flow));
        news.into_iter().flatten().collect()
    }

    /// Analyses the heap, and writes what is proved on the tree.
    pub fn analyse_heap(&mut self, program: &mut Program, wants_escapes: bool) -> HeapReport {
        for id in self.bindings.nested(program.top_level).collect::<Vec<_>>() {
            self.flow(program, id);
        }
        let mut write_sets = std::mem::take(&mut self.write_sets);
        let report = heap::analyse(program, self, &self.flows, &mut write_sets, wants_escapes);
        self.write_sets = write_sets;
        self.getter_names.extend(&report.getter_names);
        self.knows_heap |= !report.news.is_empty();
        report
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

    /// The flow of a function, for those who ask only which store each read sees. It may have no types.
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

    fn hold(&mut self, symbol: SymbolId, held: Held) {
        self.held.grow_to(symbol.index() + 1);
        self.held[symbol] = Some(Box::new(held));
    }

    fn held(&self, symbol: SymbolId) -> Option<&Held> {
        self.held.get(symbol)?.as_deref()
    }

    fn held_after(&self, program: &Program, id: FuncId, flow: &Flow, symbol: SymbolId, store: Source) -> Option<Held> {
        let model = EffectModel::new(program, self, id);
        let value = self.bindings.only_definition(program, symbol).and(store.value(model.function))?;
        flow.evaluate(model, value).map(Held::Constant).or_else(|| model.builtin(value).map(Held::Builtin))
    }

    /// Finds the parameters to which every call passes the same literal.
    fn find_constant_arguments(&mut self, program: &Program, order: &[FuncId], flows: &[Flow]) {
        let mut passed: FxHashMap<SymbolId, Option<&Value>> = FxHashMap::default();
        for (&id, flow) in order.iter().zip(flows) {
            let model = EffectModel::new(program, self, id);
            for &(expr, callee) in flow.calls() {
                if let Expr::Call(call) = &model.function[expr]
                    && self.summaries.arguments[callee].is_some()
                {
                    let spreads = call.args.iter().any(|&arg| matches!(model.function[arg], Expr::Spread(_)));
                    for (index, param) in program.functions[callee].params.iter().enumerate() {
                        let Some(symbol) = param.target.symbol().filter(|_| param.default.is_none()) else { continue };
                        let literal = call
                            .args
                            .get(index)
                            .and_then(|&arg| program.functions[id][arg].literal())
                            .filter(|_| !spreads);
                        passed
                            .entry(symbol)
                            .and_modify(|seen| *seen = seen.filter(|&seen| Some(seen) == literal))
                            .or_insert(literal);
                    }
                }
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

    /// A number that changes when there is news about the variables and functions that a function uses.
    pub fn digest(&self, program: &Program, id: FuncId) -> u64 {
        let mut hasher = FxHasher::default();
        let of_function = |function| (self.bindings.census(function).size, self.effect_of_calling(function).bits());
        for entry in &self.bindings.census(id).uses {
            let usage = self.bindings.usage(entry.symbol);
            let counts = (
                usage.reads.min(2),
                usage.writes.min(2),
                usage.foreign_reads > 0,
                usage.foreign_writes > 0,
                usage.early > 0,
            );
            let function = self.bindings.function_in(program, entry.symbol).map(of_function);
            let copied = self
                .bindings
                .only_definition(program, entry.symbol)
                .map(|definition| matches!(definition.stores, Stored::Copy(_)));
            (counts, entry.early, self.held(entry.symbol).is_some(), function, copied).hash(&mut hasher);
        }
        self.bindings.census(id).children.iter().for_each(|child| of_function(child.function).hash(&mut hasher));
        hasher.finish()
    }

    /// Works out what calling a function does, for its callers.
    pub fn summarize(&mut self, program: &Program, id: FuncId) {
        let effect = EffectModel::new(program, self, id).of_whole_function();
        self.effects.grow_to(program.functions.len());
        self.effects[id] = Some(effect);
    }

    pub fn has_summary(&self, id: FuncId) -> bool {
        self.effects.get(id).is_some_and(Option::is_some)
    }

    pub fn effect_of_calling(&self, id: FuncId) -> Effect {
        self.effects.get(id).copied().flatten().unwrap_or(Effect::UNKNOWN)
    }

    /// What a variable holds once it is assigned, wherever it is read.
    pub fn variable_type(&self, symbol: SymbolId) -> Type {
        self.summaries.variables.get(symbol).copied().unwrap_or_default()
    }

    pub(crate) fn argument_type(&self, id: FuncId, position: usize) -> Type {
        self.summaries.arguments.get(id).and_then(|types| types.as_ref()?.get(position).copied()).unwrap_or_default()
    }

    pub fn return_type(&self, id: FuncId) -> Type {
        self.summaries.returns.get(id).copied().unwrap_or_default()
    }

    /// The constant that an access finds in a variable that is stored to once.
    pub fn constant_in(&self, local: Local) -> Option<&Value> {
        match self.held(local.symbol).filter(|_| !local.early)? {
            Held::Constant(value) => Some(value),
            Held::Builtin(_) => None,
        }
    }

    pub(crate) fn builtin_in(&self, local: Local) -> Option<Builtin> {
        match self.held(local.symbol).filter(|_| !local.early)? {
            Held::Builtin(builtin) => Some(*builtin),
            Held::Constant(_) => None,
        }
    }
}
