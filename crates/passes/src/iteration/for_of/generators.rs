//! Part of `for-of-lowering`: a generator that a `for`-`of` loop consumes at once becomes that loop.
//!
//! ```js
//! function* range(n) { for (let i = 0; i < n; i++) yield i; }
//! for (const k of range(size)) use(k);                          →   for (i = 0; i < size; i++) use(i);
//! ```
//!
//! **Sound** because the generator object reaches nothing but the loop, so its steps and the loop's trips simply take
//! turns. It has no `try`, so closing it early does no more than jumping out of its code does.
//!
//! **Pays** by a suspension, a resumption and a result object for each item.

use burnish_analysis::{Place, Role, Site, Traits};
use burnish_ir::shape::{all_stmts, copyable_size, disposes, expr_of};
use burnish_ir::*;

use crate::context::Context;
use crate::inlining::{decide, splice};
use crate::rewrite::statements::Destination;

const LARGEST_GENERATOR: u32 = 400;
/// The body of the loop is copied for each `yield` after the first, up to this many nodes in all.
const MOST_COPIED: u32 = 300;

/// A statement that is just a `yield` or a `yield*`.
#[derive(Clone, Copy)]
struct Pause {
    stmt: StmtId,
    value: Option<ExprId>,
    delegates: bool,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.has_open_blocks() || !cx.facts.knows_heap {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, place| {
        let Stmt::ForEach(each) = &cx[stmt] else { return None };
        let (generator, pauses) = fusible_generator(cx, each.subject, place).filter(|_| cx.has_plain_head(each))?;
        let copies = pauses as u32 - 1;
        let copied = if copies == 0 { 0 } else { copies * copyable_size(cx.function(), stmt, MOST_COPIED / copies)? };
        let (each, fits) = (each.clone(), copied + decide::nodes_copied(cx, generator) <= cx.room(place));
        (fits && cx.rewrite_by_copying(each.subject, (place, copied), "fused the generator of {} with its loop"))
            .then(|| fuse(cx, &each, generator, place))
    });
}

fn fuse(cx: &mut Context<'_>, each: &ForEach, generator: FuncId, place: Place) -> Vec<StmtId> {
    let (stores, stmts) = splice::instantiate(cx, each.subject, generator, place);
    let (body, item) = (cx.block(stmts), cx.named_temporary("item"));
    splice::redirect_returns(cx, body, each.label, Destination::Nowhere);
    let read = cx.read(item);
    let (trip, pauses) = (cx.trip(each, read), pauses(cx.function(), body));
    for (index, Pause { stmt, value, delegates }) in pauses.iter().copied().enumerate() {
        let trip = if index + 1 == pauses.len() { trip } else { cx.copy_stmt(trip) };
        let value = value.unwrap_or_else(|| cx.expr(Expr::UNDEFINED));
        let step = if delegates {
            cx.for_of(item, value, vec![trip])
        } else {
            let store = cx.store_stmt(item, value);
            cx.block_stmt(None, vec![store, trip])
        };
        cx[stmt] = cx[step].clone();
    }
    let stores: Vec<StmtId> = stores.into_iter().map(|store| cx.expr_stmt(store)).collect();
    [stores, vec![cx.stmt(Stmt::Block { label: Some(each.label), body })]].concat()
}

/// The generator that `call` runs and its number of `yield`s, if a loop over the result can be fused with it. Each
/// `yield` must be a statement, and each `yield*` of a non-escaping array.
pub fn fusible_generator(cx: &Context<'_>, call: ExprId, place: Place) -> Option<(FuncId, usize)> {
    let id = cx.model().function_run_by(call).filter(|_| cx.function().is_proved(call, Proved::NON_ESCAPING))?;
    let (function, census) = (&cx.program().functions[id], cx.bindings().census(id));
    let is_generator = function.flags & (FunctionFlags::GENERATOR | FunctionFlags::ASYNC) == FunctionFlags::GENERATOR;
    let pauses = (is_generator && census.size <= LARGEST_GENERATOR).then(|| pauses(function, function.body))?;
    let yields = census.outline.exprs.iter().filter(|site| matches!(function[site.expr], Expr::Yield { .. })).count();
    let cleans_up =
        census.traits.contains(Traits::TRY) || census.outline.blocks.iter().any(|site| disposes(function, site.block));
    // An iterator other than an array's could tell `yield*` from a loop, by the arguments that its methods get.
    let is_plain = |pause: &Pause| {
        !pause.delegates || pause.value.is_some_and(|value| cx.model_of(id).is_non_escaping_array(value))
    };
    let qualifies = yields > 0
        && yields == pauses.len()
        && pauses.iter().all(is_plain)
        && !cleans_up
        && decide::obstacle(cx, Site { expr: call, role: Role::Value, place }, id).is_none();
    qualifies.then_some((id, yields))
}

fn pauses(code: &Function, body: BlockId) -> Vec<Pause> {
    let (mut stmts, mut heads) = (Vec::new(), Vec::new());
    all_stmts(code, body, &mut stmts);
    for &stmt in &stmts {
        if let Stmt::Loop(Loop { init, .. }) = code[stmt] {
            heads.extend(code[init].iter().copied());
        }
    }
    let pause = |stmt: StmtId| match code[expr_of(code, stmt)?] {
        Expr::Yield { value, delegate } => Some(Pause { stmt, value, delegates: delegate }),
        _ => None,
    };
    stmts.into_iter().filter(|stmt| !heads.contains(stmt)).filter_map(pause).collect()
}
