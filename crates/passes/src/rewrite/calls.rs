//! Finding every call of a function, for passes that change how it is called.

use std::collections::BTreeMap;

use burnish_analysis::{EffectModel, Place, Site};
use burnish_ir::shape::{dense_elements, has_spread, method_call};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::hoisting::runs_once;
use super::queries::assigned_variable;
use crate::context::{Context, is_open};

#[derive(Clone, Copy)]
pub struct CallSite {
    pub caller: FuncId,
    pub call: ExprId,
    pub place: Place,
}

/// The wanted functions that are only ever called, by calls that can all be edited, each with those calls.
/// Within one caller, a call comes after those in its arguments.
pub fn known_calls(cx: &Context<'_>, is_wanted: impl Fn(&Context<'_>, FuncId) -> bool) -> Vec<(FuncId, Vec<CallSite>)> {
    let (program, bindings, functions) = (cx.program(), cx.bindings(), cx.functions());
    let wanted = functions.iter().copied().filter(|&id| bindings.is_only_called(program, id) && is_wanted(cx, id));
    let mut calls: FxHashMap<FuncId, Vec<CallSite>> = wanted.map(|id| (id, Vec::new())).collect();
    let facts = &cx.facts;
    let calls_in = |caller: FuncId| {
        let (model, census) = (EffectModel::new(program, facts, caller), bindings.census(caller));
        let named = census
            .uses
            .iter()
            .filter(|entry| entry.calls > 0)
            .filter_map(|entry| bindings.function_in(program, entry.symbol));
        let in_place = census.children.iter().filter(|child| child.called_at_once).map(|child| child.function);
        let has_any = named.chain(in_place).any(|callee| calls.contains_key(&callee));
        let call_at = |site: &Site| {
            let Expr::Call(call) = &model.function[site.expr] else { return None };
            let can_edit = !has_spread(model.function, &call.args) && !model.function.is(FunctionFlags::VERBATIM);
            Some((
                model.possible_callee(&call.callee)?,
                CallSite { caller, call: site.expr, place: site.place },
                can_edit,
            ))
        };
        if has_any { census.outline.exprs.iter().filter_map(call_at).collect() } else { Vec::new() }
    };
    let callers = if calls.is_empty() { Vec::new() } else { functions.clone() };
    for (callee, site, can_edit) in parallel::map(callers, calls_in).into_iter().flatten() {
        if can_edit {
            calls.get_mut(&callee).into_iter().for_each(|sites| sites.push(site));
        } else {
            calls.remove(&callee);
        }
    }
    functions.into_iter().filter_map(|id| Some((id, calls.remove(&id).filter(|sites| !sites.is_empty())?))).collect()
}

/// Like [`known_calls`], for the functions whose calls the heap analysis has just found. They may be methods or
/// constructors.
pub fn direct_calls(
    cx: &Context<'_>,
    is_wanted: impl Fn(&Context<'_>, FuncId) -> bool,
) -> Vec<(FuncId, Vec<CallSite>)> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let wanted: Vec<FuncId> = cx
        .functions()
        .into_iter()
        .filter(|id| cx.heap_report.summary.callers.contains_key(id) && is_wanted(cx, *id))
        .collect();
    let callees: FxHashMap<(FuncId, ExprId), FuncId> =
        wanted.iter().flat_map(|&id| cx.heap_report.summary.callers[&id].iter().map(move |&site| (site, id))).collect();
    let mut calls: FxHashMap<FuncId, Vec<CallSite>> = FxHashMap::default();
    for caller in cx
        .functions()
        .into_iter()
        .filter(|&caller| !callees.is_empty() && !program.functions[caller].is(FunctionFlags::VERBATIM))
    {
        let code = &program.functions[caller];
        for site in &bindings.census(caller).outline.exprs {
            let call = CallSite { caller, call: site.expr, place: site.place };
            if matches!(code[site.expr], Expr::Call(_) | Expr::New(_))
                && let Some(&callee) = callees.get(&(caller, site.expr))
                && !has_spread(code, call.args(program))
            {
                calls.entry(callee).or_default().push(call);
            }
        }
    }
    // A call that is missing may have been moved, or have a spread.
    let all_of = |id: FuncId| {
        Some((id, calls.remove(&id).filter(|sites| sites.len() == cx.heap_report.summary.callers[&id].len())?))
    };
    wanted.into_iter().filter_map(all_of).collect()
}

/// Like [`known_calls`], for the functions that are only ever used through `call`, and `apply` with a literal.
pub fn forwarded_calls(cx: &Context<'_>) -> Vec<(FuncId, Vec<CallSite>)> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let mut calls: BTreeMap<SymbolId, Vec<CallSite>> = BTreeMap::new();
    for caller in cx.functions().into_iter().filter(|&caller| cx.can_edit(caller)) {
        let code = &program.functions[caller];
        for site in bindings.census(caller).outline.exprs.iter().filter(|site| site.place.is_open()) {
            if let Some(symbol) = forwarded(program, code, site.expr).and_then(|it| assigned_variable(code, it.0)) {
                calls.entry(symbol).or_default().push(CallSite { caller, call: site.expr, place: site.place });
            }
        }
    }
    let all_of = |(symbol, sites): (SymbolId, Vec<CallSite>)| {
        let id = bindings.function_in(program, symbol).filter(|&id| bindings.holder(program, id) == Some(symbol))?;
        let is_all_known = cx.usage(symbol).reads as usize == sites.len()
            && cx.symbol(symbol).pins.is_empty()
            && !bindings.only_definition(program, symbol)?.leaks
            && program.functions[id].own_name.is_none_or(|name| cx.usage(name).reads == 0);
        is_all_known.then_some((id, sites))
    };
    calls.into_iter().filter_map(all_of).collect()
}

/// The function, the receiver and the arguments of a call by `call`, or by `apply` with a literal.
pub fn forwarded(program: &Program, code: &Function, expr: ExprId) -> Option<(ExprId, ExprId, Vec<ExprId>)> {
    let (callee, name, args) = method_call(code, expr)?;
    let (&receiver, rest) = args.split_first().filter(|_| !has_spread(code, &args[..1]))?;
    match (&program.atoms[name], rest) {
        ("call", _) => Some((callee, receiver, rest.to_vec())),
        ("apply", &[list]) => Some((callee, receiver, dense_elements(code, list)?.to_vec())),
        _ => None,
    }
}

impl CallSite {
    /// The call, as [`Context::edit_each`] takes it.
    pub fn location(self) -> (FuncId, ExprId) {
        (self.caller, self.call)
    }

    /// Whether the call may run more than once.
    pub fn may_repeat(self, cx: &Context<'_>) -> bool {
        self.place.loops > 0 || !runs_once(cx.program(), cx.bindings(), self.caller)
    }

    /// Whether its arguments can be held in new variables.
    pub fn is_open(self, program: &Program) -> bool {
        self.place.is_open() && is_open(&program.functions[self.caller])
    }

    pub fn args(self, program: &Program) -> &[ExprId] {
        match &program.functions[self.caller][self.call] {
            Expr::Call(call) => &call.args,
            Expr::New(new) => &new.args,
            _ => unreachable!("a call site is a call"),
        }
    }
}
