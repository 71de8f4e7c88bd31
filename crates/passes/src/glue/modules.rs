//! Part of `inlining`: what a bundler wraps round a module is inlined into start-up code, and the module then runs in turn.
//!
//! ```js
//! var load = once(function (exports) { … });          var exports = {};
//! var api = load();                              →    (function (exports) { … })(exports);
//! ```
//!
//! A function that start-up code calls once moves to that call. So does a method that is only ever called unbound. A
//! handler that would let the module be loaded again goes, if no code is left to load it.
//!
//! **Sound** because making a closure has no effect, and nothing else has this one; and because an error that no handler
//! catches ends the code that runs once.
//!
//! **Pays** through the heap analysis, which follows a function that is called where it is written step by step, and
//! knows that there is only one of each thing that it makes.

use burnish_analysis::{Place, Site, Traits, Within};
use burnish_ir::shape::{expr_of, store_in};
use burnish_ir::*;

use super::reflection::lists_keys;
use super::setup::defines_properties;
use crate::aggregates::records::is_detachable;
use crate::context::Context;
use crate::inlining::specialization::defined_by;

const LARGEST_HELPER: u32 = 100;
/// A function with more calls than this is not taken for one that loads a module.
const MOST_LOADS: u32 = 8;

/// Whether a call in start-up code is one of a helper that loads a module once, or that copies its keys.
pub fn is_worth_inlining(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    let is_small = || bindings.nested(callee).take(3).map(|id| bindings.census(id).size).sum::<u32>() <= LARGEST_HELPER;
    cx.facts.knows_heap
        && site.place.loops == 0
        && bindings.runs_at_most_once(program, cx.id())
        && is_small()
        && (copies_keys(cx, callee) || makes_loader(cx, site.expr, callee) || is_loader(cx, callee))
}

fn copies_keys(cx: &Context<'_>, id: FuncId) -> bool {
    let exprs = || cx.bindings().census(id).outline.exprs.iter().map(|site| site.expr);
    exprs().any(|expr| defines_properties(cx, id, expr))
        && (exprs().any(|expr| lists_keys(cx, id, expr)) || !cx.bindings().census(id).traits.contains(Traits::LOOP))
}

/// Whether a function keeps something in a variable from outside it, and makes a call.
fn remembers(cx: &Context<'_>, id: FuncId) -> bool {
    let census = cx.bindings().census(id);
    census.traits.contains(Traits::CALL)
        && census.uses.iter().any(|entry| entry.foreign && entry.writes > 0 && entry.reads > 0)
}

/// Whether a variable is only called, and only by code that runs once.
fn is_called_at_startup(cx: &Context<'_>, symbol: SymbolId) -> bool {
    let usage = cx.usage(symbol);
    (usage.writes, usage.reads) == (1, usage.calls)
        && cx.symbol(symbol).pins.is_empty()
        && cx.users_of(symbol).into_iter().all(|user| cx.bindings().runs_at_most_once(cx.program(), user))
}

fn is_loader(cx: &Context<'_>, id: FuncId) -> bool {
    let is_startup_only = |holder| cx.usage(holder).calls <= MOST_LOADS && is_called_at_startup(cx, holder);
    cx.program().functions[id].params.is_empty()
        && remembers(cx, id)
        && (cx.bindings().info(id).called_at_once
            || cx.bindings().holder(cx.program(), id).is_some_and(is_startup_only))
}

fn makes_loader(cx: &Context<'_>, call: ExprId, callee: FuncId) -> bool {
    let holder = || {
        let stores = cx.census().outline.exprs.iter().filter_map(|site| store_in(cx.function(), site.expr));
        stores.into_iter().find(|&(_, value)| value == call).map(|(local, _)| local.symbol)
    };
    matches!(cx.bindings().census(callee).children[..], [only] if remembers(cx, only.function) && cx.program().functions[only.function].params.is_empty())
        && holder().is_some_and(|holder| is_called_at_startup(cx, holder))
}

pub fn run(cx: &mut Context<'_>) {
    for id in cx.functions() {
        let is_startup =
            cx.facts.knows_heap && cx.bindings().is_live(id) && cx.bindings().runs_at_most_once(cx.program(), id);
        if is_startup && cx.enter(id) && cx.is_open() {
            for site in cx.sites().filter(|site| site.place.is_open() && site.place.loops == 0) {
                unbind_method(cx, site.expr).or_else(|| move_to_call(cx, site.expr));
            }
            cx.commit();
            cx.rewrite_stmts(|cx, stmt, place| drop_reset(cx, stmt, place).and(None));
        }
    }
}

/// `{ name() { … } }` becomes `{ name: function () { … } }`, which can be taken out of its object.
fn unbind_method(cx: &mut Context<'_>, literal: ExprId) -> Option<()> {
    let Expr::Object(properties) = &cx[literal] else { return None };
    let &[Property::Method(key @ Key::Name(_), method)] = &properties[..] else { return None };
    let function = &cx.program().functions[method];
    let is_free = function.kind == FunctionKind::Method
        && function.is(FunctionFlags::ENCLOSED)
        && cx.called_once.contains(&method)
        && is_detachable(cx, method);
    (is_free && cx.rewrite(method, "turned {} into a plain function")).then(|| {
        let function = &mut cx.annotate().functions[method];
        (function.kind, function.name) = (FunctionKind::Plain, FunctionName::Unobserved);
        let value = cx.expr(Expr::Function(method));
        cx[literal] = Expr::Object(vec![Property::Value(key, value)]);
    })
}

fn move_to_call(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let (program, bindings, Expr::Call(call)) = (cx.program(), cx.bindings(), &cx[expr]) else { return None };
    let (Callee::Value(callee), id) = (call.callee.clone(), cx.model().callee(&call.callee)?) else { return None };
    cx[callee].symbol().filter(|&holder| cx.model().is_private(holder) && cx.usage(holder).reads == 1)?;
    let uses = || bindings.nested(id).flat_map(|inner| &bindings.census(inner).uses);
    let can_move = bindings.is_only_called(program, id)
        && bindings.info(id).parent == Some(cx.id())
        && bindings.info(id).place.loops == 0
        && !bindings.census(id).children.is_empty()
        && !bindings.deep_traits(id).intersects(Traits::KEPT | Traits::ANCHORED_NAME | Traits::DYNAMIC_SCOPE)
        && !program.functions[id].is(FunctionFlags::ISOLATED | FunctionFlags::VERBATIM)
        && uses()
            .all(|entry| cx.symbol(entry.symbol).owner != cx.id() || bindings.is_function_wide(program, entry.symbol));
    let body = cx.function().body;
    let position = cx[body].iter().position(|&stmt| defined_by(cx.function(), stmt) == Some(id))?;
    (can_move && cx.rewrite(id, "moved {} to its only call")).then(|| {
        cx[body].remove(position);
        cx.replace(callee, Expr::Function(id));
    })
}

/// Takes `loaded = 0` out of `catch (e) { loaded = 0; throw e; }`, where the error ends all code that could read it.
fn drop_reset(cx: &mut Context<'_>, stmt: StmtId, place: Place) -> Option<()> {
    let (program, bindings, Stmt::Try(attempt)) = (cx.program(), cx.bindings(), &cx[stmt]) else { return None };
    let handler = attempt.handler.as_ref().filter(|_| attempt.finalizer.is_none())?.body;
    let &[reset, last] = &cx[handler][..] else { return None };
    let (variable, value) = store_in(cx.function(), expr_of(cx.function(), reset)?)?;
    let runs_straight = |id: FuncId| {
        bindings.runs_at_most_once(program, id)
            && bindings
                .ancestors(id)
                .all(|it| !program.functions[it].is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR))
    };
    let is_caught = place.within.contains(Within::TRY)
        || bindings.ancestors(cx.id()).any(|it| bindings.info(it).place.within.contains(Within::TRY));
    let is_unread = matches!(cx[last], Stmt::Throw(error) if cx[error].symbol().is_some_and(|it| it != variable.symbol))
        && cx[value].literal().is_some()
        && !is_caught
        && cx.symbol(variable.symbol).kind == SymbolKind::Var
        && cx.symbol(variable.symbol).pins.is_empty()
        && cx.users_of(variable.symbol).into_iter().all(runs_straight);
    (is_unread && cx.rewrite(reset, "removed a store after which the file stops")).then(|| cx[handler] = vec![last])
}
