//! `generator-fusion`: a generator that a `for`-`of` loop consumes at once becomes that loop.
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
use burnish_ir::shape::{all_stmts, disposes, expr_of};
use burnish_ir::*;

use crate::context::Context;
use crate::inlining::{decide, splice};
use crate::rewrite::statements::Destination;

const LARGEST_GENERATOR: u32 = 400;

pub fn run(cx: &mut Context<'_>) {
    if !cx.has_open_blocks() || !cx.facts.knows_heap {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, place| {
        let Stmt::ForEach(each) = &cx[stmt] else { return None };
        let generator = generator_of(cx, each, place)?;
        let each = each.clone();
        cx.rewrite(each.subject, "fused the generator of {} with its loop").then(|| {
            let (stores, stmts) = splice::instantiate(cx, each.subject, generator, place);
            let body = cx.block(stmts);
            splice::redirect_returns(cx, body, each.label, Destination::Nowhere);
            let (step, value) = only_yield(cx.function(), body).expect("the copy has it too");
            let item = value.unwrap_or_else(|| cx.expr(Expr::UNDEFINED));
            let trip = cx.trip(&each, item);
            cx[step] = cx[trip].clone();
            let stores: Vec<StmtId> = stores.into_iter().map(|store| cx.expr_stmt(store)).collect();
            [stores, vec![cx.stmt(Stmt::Block { label: Some(each.label), body })]].concat()
        })
    });
}

fn generator_of(cx: &Context<'_>, each: &ForEach, place: Place) -> Option<FuncId> {
    let id =
        cx.model().function_run_by(each.subject).filter(|_| cx.function().is_proved(each.subject, Proved::ENCLOSED))?;
    let (function, census) = (&cx.program().functions[id], cx.bindings().census(id));
    let yields = census.outline.exprs.iter().filter(|site| matches!(function[site.expr], Expr::Yield { .. })).count();
    let cleans_up =
        census.traits.contains(Traits::TRY) || census.outline.blocks.iter().any(|site| disposes(function, site.block));
    let site = Site { expr: each.subject, role: Role::Value, place };
    let qualifies = function.flags & (FunctionFlags::GENERATOR | FunctionFlags::ASYNC) == FunctionFlags::GENERATOR
        && census.size <= LARGEST_GENERATOR
        && yields == 1
        && only_yield(function, function.body).is_some()
        && !cleans_up
        && cx.has_plain_head(each)
        && decide::obstacle(cx, site, id).is_none();
    qualifies.then_some(id)
}

/// The first statement that is just a `yield`, and what it yields.
fn only_yield(code: &Function, body: BlockId) -> Option<(StmtId, Option<ExprId>)> {
    let (mut stmts, mut heads) = (Vec::new(), Vec::new());
    all_stmts(code, body, &mut stmts);
    for &stmt in &stmts {
        if let Stmt::Loop(Loop { init, .. }) = code[stmt] {
            heads.extend(code[init].iter().copied());
        }
    }
    stmts.into_iter().filter(|stmt| !heads.contains(stmt)).find_map(|stmt| match code[expr_of(code, stmt)?] {
        Expr::Yield { value, delegate: false } => Some((stmt, value)),
        _ => None,
    })
}
