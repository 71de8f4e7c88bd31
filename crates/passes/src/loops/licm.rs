//! `licm`: what a loop computes the same on every trip is computed once, before it.
//!
//! ```js
//! for (i = 0; i < n; i++) sum += i * (w * h + 1);   →   t = w * h + 1; for (i = 0; i < n; i++) sum += i * t;
//! ```
//!
//! **Sound** because the effect model allows the expression to be speculated: with the types that its variables have
//! before the loop, it runs no code and cannot throw, so it does no harm even if the loop never runs.
//!
//! **Pays** from the second trip on. Each value takes a local, so only the best few move.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::invariants::Invariants;
use crate::context::Context;

const MOST_HOISTED: usize = 8;
/// What an expression that may be skipped must weigh.
const LEAST_CONDITIONAL: u32 = 2;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_stmts(|cx, stmt, _| {
        let Invariants { outermost: mut worthwhile, blocked, known, .. } =
            Invariants::of(cx, &flow, stmt, flow.start_of(stmt)?, &[])?;
        worthwhile.retain(|invariant| invariant.weight >= if invariant.conditional { LEAST_CONDITIONAL } else { 1 });
        worthwhile.sort_by_key(|invariant| (invariant.conditional, std::cmp::Reverse(invariant.weight)));
        for expr in blocked {
            let is_load = matches!(cx[expr], Expr::Member(_));
            cx.missed(
                expr,
                if is_load {
                    "not hoisted: {} may run a getter"
                } else {
                    "not hoisted: {} may run `valueOf`, or throw"
                },
            );
        }
        let mut stmts = Vec::new();
        for invariant in worthwhile.into_iter().take(MOST_HOISTED) {
            if cx.rewrite(invariant.expr, "hoisted {} out of its loop") {
                retype(cx, invariant.expr, &known);
                let (store, _) = cx.spill(invariant.expr);
                stmts.push(cx.expr_stmt(store));
            }
        }
        stmts.push(stmt);
        Some(stmts)
    });
}

/// Of what was proved in the loop, an expression keeps only what holds before it too.
fn retype(cx: &mut Context<'_>, expr: ExprId, known: &FxHashMap<ExprId, (Type, u32)>) {
    let mut operands = Vec::new();
    cx[expr].parts(&mut |part| operands.extend(if let Part::Expr(&operand) = part { Some(operand) } else { None }));
    operands.into_iter().for_each(|operand| retype(cx, operand, known));
    let facts = cx.function().heap_facts(expr);
    cx.function_mut().forget_type(expr);
    cx.function_mut().set_type(expr, known[&expr].0);
    if matches!(cx[expr], Expr::Member(_) | Expr::This { .. }) {
        cx.function_mut().set_heap_facts(expr, facts);
    }
}
