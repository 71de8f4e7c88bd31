//! Part of `throw-to-jump`: the calls by which errors reach a hot handler are inlined, although they are large.
//! It needs a profile.
//!
//! ```js
//! function parse(s) { …; if (bad) throw new Error("bad"); … }
//! try { n = parse(s); } catch { n = 0; }     →    try { …; if (bad) throw new Error("bad"); … } catch { n = 0; }
//! ```
//!
//! `throw-to-jump` then makes the `throw` a jump, and an error that the handler does not read is never built.
//!
//! **Sound** as `inlining` is, which decides whether a call can be inlined.
//!
//! **Pays** because making and throwing an error costs as much as hundreds of calls.

use burnish_analysis::{Site, Traits, Within};
use burnish_ir::shape::{all_exprs, all_stmts};
use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::context::Context;
use crate::inlining::{decide, inline_calls};

/// One error costs about this many runs of an ordinary expression.
const ERROR_COST: f32 = 200.0;
const LARGEST_CALLEE: u32 = 600;
/// The most calls between a handler and a `throw`.
const LONGEST_PATH: usize = 3;

pub fn run(cx: &mut Context<'_>) {
    if cx.hints().is_none() || !cx.is_open() {
        return;
    }
    let (mut stmts, mut on_path) = (Vec::new(), FxHashSet::default());
    all_stmts(cx.function(), cx.function().body, &mut stmts);
    stmts.into_iter().for_each(|stmt| on_path.extend(throwing_calls(cx, stmt).into_iter().flatten()));
    let is_wanted =
        |site: &Site| on_path.contains(&site.expr) && site.place.is_open() && site.place.within.contains(Within::TRY);
    let (mut chosen, mut copied) = (Vec::new(), 0);
    for site in cx.sites().filter(is_wanted) {
        let Some(callee) = cx.model().function_run_by(site.expr) else { continue };
        let size = cx.deep_size(callee);
        let objection = if size > LARGEST_CALLEE || copied + size > cx.room(site.place) {
            Some("not inlined: {} often throws, but is too large")
        } else {
            decide::obstacle(cx, site, callee)
        };
        match objection {
            Some(reason) => cx.missed(site.expr, reason),
            None => {
                copied += size;
                chosen.push((site, callee));
            }
        }
    }
    inline_calls(cx, chosen);
}

/// For a `try` whose handler often runs, the calls in it that lead to the functions that throw.
fn throwing_calls(cx: &Context<'_>, stmt: StmtId) -> Option<Vec<ExprId>> {
    let (Stmt::Try(attempt), hints) = (&cx[stmt], cx.hints()?) else { return None };
    let caught = hints.throwers.get(&cx.function().stmt_span(stmt))?;
    let is_frequent = |&&(_, count): &&(Span, f32)| count * ERROR_COST >= hints.hot;
    let throwers: Vec<Span> = caught.iter().filter(is_frequent).map(|&(function, _)| function).collect();
    let error = attempt.handler.as_ref()?.target.as_ref();
    let is_unread = error.is_none_or(|target| target.symbol().is_some_and(|error| cx.usage(error).reads == 0));
    if throwers.is_empty() || !(is_unread || cx.costs.throws_slowly) {
        return None;
    }
    let leads_there = |&expr: &ExprId| {
        let is_allowed = !matches!(&cx[expr], Expr::Call(call) if call.annotations.contains(Annotations::NO_INLINE));
        is_allowed && cx.model().function_run_by(expr).is_some_and(|callee| reaches(cx, callee, &throwers))
    };
    Some(cx[attempt.body].iter().flat_map(|&inner| all_exprs(cx.function(), inner)).filter(leads_there).collect())
}

/// Whether a function, or one that it calls, has a `throw` that ran and that was written in one of `throwers`.
fn reaches(cx: &Context<'_>, callee: FuncId, throwers: &[Span]) -> bool {
    let (mut level, mut seen) = (vec![callee], FxHashSet::default());
    for _ in 0..LONGEST_PATH {
        let can_inline = |id: FuncId| {
            !cx.program().functions[id].is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
                && cx.bindings().census(id).size <= LARGEST_CALLEE
        };
        level.retain(|&id| seen.insert(id) && can_inline(id));
        if level.iter().any(|&id| throws_for(cx, id, throwers)) {
            return true;
        }
        let callees = |id: FuncId| {
            let exprs = cx.bindings().census(id).outline.exprs.iter();
            exprs.filter_map(move |site| cx.model_of(id).function_run_by(site.expr))
        };
        level = level.into_iter().flat_map(callees).collect();
    }
    false
}

fn throws_for(cx: &Context<'_>, id: FuncId, throwers: &[Span]) -> bool {
    let (code, census) = (&cx.program().functions[id], cx.bindings().census(id));
    let is_seen = |&stmt: &StmtId| {
        let (span, has_run) = (code.stmt_span(stmt), code.stmt_runs(stmt).get().is_some_and(|runs| runs > 0.0));
        let holds = |function: &Span| {
            (function.start <= span.start && span.end <= function.end) || (function.is_empty() && has_run)
        };
        matches!(code[stmt], Stmt::Throw(_)) && throwers.iter().any(holds)
    };
    census.traits.contains(Traits::THROW)
        && census.outline.blocks.iter().flat_map(|site| &code[site.block]).any(is_seen)
}
