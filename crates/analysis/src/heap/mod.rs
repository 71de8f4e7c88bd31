//! A points-to analysis of the whole file: which values each expression may give, and which objects escape.
//!
//! All objects from one allocation site in one context are one abstract object, as are most instances of one class.
//! Values move along inclusion edges between constraint nodes, and fields are kept by name for each object. Calls and
//! branches are followed as their callees and outcomes are found.
//!
//! It is flow-sensitive for local variables, and narrowed by tests. Small functions and the methods of containers get
//! several contexts. Code that runs once is analysed in order, which gives prototypes their methods and enums their
//! members. The flow graph and constraints of each function are gathered in parallel.
//!
//! One object stands for the outside world. An object *escapes* to it, with its contents, its prototype and what
//! inherits from it, and from then on counts as that object, when it is:
//!
//! - exported, kept in a global or a pinned variable, or the completion value of a script;
//! - passed to an unknown function, stored in an escaped object, or returned or thrown by a function that outside code
//!   may run;
//! - stored to under a key that may be any string, unless it is a plain object with no prototype of the file's own;
//! - given an accessor or a new prototype after start-up, or asked for a standard property that the file may change;
//! - a class with a decorator, a parent that is not one class of the file, `Map` or `Set`, a computed key that is not
//!   one constant, or a private name that hides a parent's;
//! - used by anything else that is not modelled, such as an async function's `return`, `using`, a tagged template or
//!   `super` in a literal.
//!
//! So an object that has not escaped is known completely, with its prototype, its fields and everything that is ever
//! done to it.
//!
//! The results are written on the nodes of the tree as [`HeapFacts`], where the effect model reads them.

mod access;
mod annotate;
mod calls;
mod captured;
mod classes;
mod contexts;
mod deferred;
mod definitions;
mod dictionaries;
mod dispatch;
mod escapes;
mod graph;
mod instances;
mod keys;
mod natives;
mod plan;
mod protocols;
mod prototypes;
mod records;
mod reflection;
mod rules;
mod scan;
mod standard;
mod startup;
mod strong_updates;
mod subclasses;
mod summary;
mod tables;
mod unread;
mod uses;
mod values;
mod writes;

use std::sync::Arc;

use burnish_ir::*;
use rustc_hash::FxHashSet;

use self::annotate::Finding;
pub use self::definitions::PlainReflection;
pub use self::dispatch::{
    Constructor, Dispatch, DispatchKind, Dispatches, ImplicitCall, InstanceClass, InstanceClassId,
};
pub use self::escapes::{Escape, EscapeCause, Location};
pub use self::graph::Subject;
use self::graph::{Heap, Use};
use self::plan::Plan;
pub use self::records::{RecordFamily, RecordLiteral};
use self::summary::HeapSummary;
use crate::effects::{EffectModel, Facts, WriteSets};
use crate::flow::Flow;

/// What the analysis found, beside the facts that it wrote on the tree. It describes the tree as it was then.
#[derive(Default)]
pub struct HeapReport {
    /// The functions whose facts have changed, or that have a call whose target is known.
    pub changed_functions: Vec<FuncId>,
    /// Expressions that have one value, or as a test one outcome.
    pub constants: Vec<(FuncId, ExprId, Value)>,
    pub never_called: Vec<FuncId>,
    pub summary: HeapSummary,
    /// The stores, literals and classes that give a field a value which no code sees. Empty unless asked for.
    pub unread: Vec<(FuncId, ExprId, Atom)>,
    /// The names of the getters of non-escaping objects.
    pub getter_names: FxHashSet<Atom>,
    /// The root causes of escapes. Empty unless asked for.
    pub escapes: Vec<Escape>,
}

pub(crate) fn analyse(
    program: &mut Program,
    facts: &Facts,
    flows: &IdVec<FuncId, Option<Arc<Flow>>>,
    write_sets: &mut WriteSets,
    wants_escapes: bool,
) -> HeapReport {
    let functions: Vec<FuncId> = facts.bindings.nested(program.top_level).collect();
    let plans = gather_constraints(program, facts, flows, &functions);
    let mut heap = Heap::new(program, facts, flows, &plans, &functions);
    let findings = solve(&mut heap, &functions);
    let mut report =
        HeapReport { escapes: if wants_escapes { heap.escapes() } else { Vec::new() }, ..HeapReport::default() };
    (report.summary, report.getter_names) = (heap.summary(&functions), heap.getter_names());
    report.unread = if facts.finds_unread { heap.unread_fields(&functions) } else { Vec::new() };
    let status = |&id: &FuncId| {
        let state = heap.functions[id].as_ref();
        (state.is_some_and(|it| !it.contexts.is_empty()), state.is_some_and(|it| heap.is_private(it.object)))
    };
    let statuses: Vec<(bool, bool)> = functions.iter().map(status).collect();
    let unfollowed = findings.iter().flatten().map(|finding| finding.unfollowed).collect();
    for ((id, findings), (is_called, is_non_escaping)) in functions.into_iter().zip(findings).zip(statuses) {
        let function = &mut program.functions[id];
        function.flags -= FunctionFlags::COPIED;
        if is_non_escaping && !function.is(FunctionFlags::ISOLATED) {
            function.flags |= FunctionFlags::NON_ESCAPING;
        }
        report.changed_functions.extend(
            findings
                .iter()
                .fold(false, |changed, finding| finding.record(function, write_sets, unfollowed) | changed)
                .then_some(id),
        );
        report.constants.extend(findings.into_iter().filter_map(|finding| Some((id, finding.expr, finding.constant?))));
        report.never_called.extend((!is_called).then_some(id));
    }
    report
}

/// Does the work on each function that needs no other, in parallel.
fn gather_constraints(
    program: &Program,
    facts: &Facts,
    flows: &IdVec<FuncId, Option<Arc<Flow>>>,
    functions: &[FuncId],
) -> IdVec<FuncId, Plan> {
    let found = parallel::map(functions.to_vec(), |id| {
        let model = EffectModel::new(program, facts, id);
        let flow = flows[id].as_deref().expect("every function has its flow");
        flow.constraints(model);
        (id, Plan::of(model, flow))
    });
    let mut plans = IdVec::default();
    plans.grow_to(program.functions.len());
    found.into_iter().for_each(|(id, plan)| plans[id] = plan);
    plans
}

/// Solves the constraints, and returns the findings for each function.
///
/// An object that is thrown out of the top level escapes only once the top level is over. So a function that only the
/// top level runs keeps the findings from before that escape.
fn solve(heap: &mut Heap<'_>, functions: &[FuncId]) -> Vec<Vec<Finding>> {
    let program = heap.program;
    heap.find_classes(functions);
    for (symbol, info) in program.symbols.iter() {
        if info.kind == SymbolKind::Import || info.pins.contains(Pins::WRITTEN) {
            heap.add_unknown(Heap::shared_variable(symbol));
        }
        if info.pins.intersects(if info.kind == SymbolKind::Arguments {
            Pins::READ | Pins::WRITTEN
        } else {
            Pins::all()
        }) {
            heap.add_use(Heap::shared_variable(symbol), Use::Escape);
        }
    }
    heap.run_in_order(program.top_level, |heap, context| {
        heap.flow(heap.contexts[context].thrown, heap.thrown);
        heap.fill_from_outside(context);
    });
    heap.solve();
    let read = |heap: &mut Heap<'_>| {
        let writes = heap.write_sums();
        functions.iter().map(|&id| annotate::findings(heap, &writes, id)).collect::<Vec<_>>()
    };
    let during_top_level = read(heap);
    if !heap.throws_own_objects() {
        return during_top_level;
    }
    heap.add_use(heap.thrown, Use::Escape);
    heap.solve();
    let lasting = read(heap);
    let choose = |((&id, during_top_level), lasting): ((&FuncId, Vec<Finding>), Vec<Finding>)| {
        let mut contexts = heap.functions[id].iter().flat_map(|state| &state.contexts);
        if contexts.any(|&context| heap.contexts[context].is_exposed) {
            return lasting;
        }
        during_top_level
            .into_iter()
            .zip(lasting)
            .map(|(early, late)| early.with_lasting(late, &program.functions[id]))
            .collect()
    };
    functions.iter().zip(during_top_level).zip(lasting).map(choose).collect()
}
