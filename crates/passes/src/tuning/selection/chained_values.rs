//! The part of `instruction-selection` that makes an `if` of a hot chain of `&&` and `||` that is returned, stored, or
//! the test of a loop or a `? :`.
//!
//! ```js
//! side = a || b ? left : right;        if (a || b) side = left; else side = right;
//! return n < 0 || n > limit;      →    if (n < 0) return true; return n > limit;
//! do step(); while (a && b);           for (;;) { step(); if (a && b) continue; break; }
//! ```
//!
//! **Sound** because the parts run in the same order and on the same conditions. Where a chain gives the value of a
//! part that becomes a test, that part is a boolean.
//!
//! **Pays** as the rest of the pass does. The code grows, so it needs a profile.

use burnish_ir::*;

use super::jumping_tests::is_retested;
use crate::context::Context;
use crate::rewrite::statements::Destination;

const LARGEST_VALUE: u32 = 200;
const DEEPEST: u8 = 40;

pub fn run(cx: &mut Context<'_>) {
    if !cx.costs.retests_chains || !cx.has_open_blocks() || cx.hints().is_none() {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, place| {
        if !place.is_open() || place.depth >= DEEPEST {
            return None;
        }
        if let Stmt::Loop(repeat) = cx[stmt] {
            return move_test(cx, stmt, repeat);
        }
        let (destination, value) = delivery(cx, stmt).filter(|_| place.is_hot())?;
        let pays = shape::is_within(cx.function(), value, LARGEST_VALUE) && has_chain(cx, destination, value);
        (pays && cx.rewrite(value, "turned {} into statements")).then(|| statements(cx, destination, value))
    });
}

/// Moves the test of a hot loop into its body.
fn move_test(cx: &mut Context<'_>, stmt: StmtId, repeat: Loop) -> Option<Vec<StmtId>> {
    let test = repeat.test.filter(|&test| shape::is_within(cx.function(), test, LARGEST_VALUE))?;
    let is_hot = cx.function().runs(test).get()? >= cx.hints()?.hot;
    let pays = is_retested(cx, test) || (repeat.body_first && matches!(cx[test], Expr::Logical(LogicalOp::And, ..)));
    if !is_hot || !pays || !cx.rewrite(test, "moved the test {} into its loop") {
        return None;
    }
    let leave = cx.stmt(Stmt::Break(repeat.label));
    let stmts = if repeat.body_first {
        let (trip, again) = (cx.iteration_body(repeat), cx.stmt(Stmt::Continue(repeat.label)));
        [trip, vec![cx.if_stmt(test, vec![again], Vec::new()), leave]].concat()
    } else {
        let failed = cx.not(test);
        [vec![cx.if_stmt(failed, vec![leave], Vec::new())], cx.unwrap_block(repeat.body)].concat()
    };
    cx[stmt] = Stmt::Loop(Loop { test: None, body: cx.block(stmts), body_first: false, ..repeat });
    None
}

/// The value that a statement works out, and what it does with it.
fn delivery(cx: &Context<'_>, stmt: StmtId) -> Option<(Destination, ExprId)> {
    match cx[stmt] {
        Stmt::Return(value) => Some((Destination::Return, value?)),
        Stmt::Expr(expr) => Some(match shape::store_in(cx.function(), expr) {
            Some((Local { symbol, .. }, value))
                if matches!(cx.symbol(symbol).kind, SymbolKind::Var | SymbolKind::Parameter) =>
            {
                (Destination::Variable(symbol), value)
            }
            _ => (Destination::Nowhere, expr),
        }),
        _ => None,
    }
}

fn has_chain(cx: &Context<'_>, destination: Destination, value: ExprId) -> bool {
    match cx[value] {
        Expr::Conditional { test, then, otherwise } => {
            is_retested(cx, test) || has_chain(cx, destination, then) || has_chain(cx, destination, otherwise)
        }
        Expr::Sequence(ref items) => items.last().is_some_and(|&last| has_chain(cx, destination, last)),
        Expr::Logical(LogicalOp::And | LogicalOp::Or, left, _) => match destination {
            Destination::Nowhere => true,
            Destination::Return => cx.type_of(left).is(Kinds::BOOLEAN),
            Destination::Variable(_) => cx.type_of(left).is(Kinds::BOOLEAN) && matches!(cx[left], Expr::Logical(..)),
        },
        _ => false,
    }
}

fn statements(cx: &mut Context<'_>, destination: Destination, value: ExprId) -> Vec<StmtId> {
    let (test, then, otherwise) = match cx[value].clone() {
        _ if !has_chain(cx, destination, value) => return vec![destination.deliver(cx, value)],
        Expr::Sequence(mut items) => {
            let last = items.pop().expect("a sequence has items");
            let steps: Vec<StmtId> = items.into_iter().map(|item| cx.expr_stmt(item)).collect();
            return [steps, statements(cx, destination, last)].concat();
        }
        Expr::Conditional { test, then, otherwise } => {
            (test, statements(cx, destination, then), statements(cx, destination, otherwise))
        }
        Expr::Logical(op, left, right) => {
            let (outcome, rest) = (cx.literal(op == LogicalOp::Or), statements(cx, destination, right));
            let settled = if matches!(destination, Destination::Nowhere) {
                Vec::new()
            } else {
                vec![destination.deliver(cx, outcome)]
            };
            if op == LogicalOp::Or { (left, settled, rest) } else { (left, rest, settled) }
        }
        _ => unreachable!("nothing else has a chain"),
    };
    vec![cx.if_stmt(test, then, otherwise)]
}
