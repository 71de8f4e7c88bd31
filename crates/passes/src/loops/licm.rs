//! `licm`: what a loop computes the same on every trip is computed once, before it.
//!
//! ```js
//! for (i = 0; i < n; i++) sum += i * (w * h + 1);   →   t = w * h + 1; for (i = 0; i < n; i++) sum += i * t;
//! ```
//!
//! **Sound** because the effect model allows the expression to be speculated: with the types that its variables have
//! before the loop, it runs no code and cannot throw, so it does no harm even if the loop never runs. A property read
//! moves only if the heap analysis proves it plain, and no trip that stays in the loop can write that field or those
//! elements.
//!
//! **Pays** from the second trip on. Each value takes a local, so only the best few move.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::invariants::{Invariant, Invariants};
use crate::context::Context;

const MOST_HOISTED: usize = 12;
/// The least weight at which an expression that not every trip runs is hoisted.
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
            let reason = match cx[expr] {
                Expr::Member(_) if cx.function().is_proved(expr, Proved::PLAIN) => {
                    "not hoisted: {} may change in the loop, or fail before it"
                }
                Expr::Member(_) => "not hoisted: {} may run a getter",
                _ => "not hoisted: {} may run `valueOf`, or throw",
            };
            cx.missed(expr, reason);
        }
        let mut stmts = Vec::new();
        let mut fields: FxHashMap<(Option<SymbolId>, Key), SymbolId> = FxHashMap::default();
        for Invariant { expr, .. } in worthwhile {
            let field = field_of(cx, expr);
            let earlier = field.and_then(|field| fields.get(&field).copied());
            if (earlier.is_none() && stmts.len() == MOST_HOISTED) || !cx.rewrite(expr, "hoisted {} out of its loop") {
                continue;
            }
            if let Some(temporary) = earlier {
                cx[expr] = Expr::Name(Name::initialized(temporary));
                continue;
            }
            retype(cx, expr, &known);
            let (store, temporary) = cx.spill(expr);
            fields.extend(field.map(|field| (field, temporary)));
            stmts.push(cx.expr_stmt(store));
        }
        stmts.push(stmt);
        Some(stmts)
    });
}

/// The variable, or none for `this`, and the key of a load that a loop may have many times.
fn field_of(cx: &Context<'_>, expr: ExprId) -> Option<(Option<SymbolId>, Key)> {
    let Expr::Member(Member { object, key: key @ Key::Name(_) }) = cx[expr] else { return None };
    let holder = cx[object].symbol();
    (holder.is_some() || matches!(cx[object], Expr::This { .. })).then_some((holder, key))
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
        cx.function_mut().set_heap_facts(expr, HeapFacts { kinds: facts.kinds | known[&expr].0.kinds(), ..facts });
    }
}
