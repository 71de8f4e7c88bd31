//! The part of `block-ordering` that puts the likelier of two arms last.
//!
//! ```js
//! if (size < limit) add(item); else flush();   →   if (!(size < limit)) flush(); else add(item);
//! ```
//!
//! **Sound** because the same test picks the same arm.
//!
//! **Pays** on an interpreter, where the first arm ends in a jump over the second.

use burnish_ir::*;

use crate::context::Context;
use crate::context::costs::HotArm;

/// How many times as often as the second arm the first must run, for the two to be swapped.
const LEAST_ODDS: f32 = 1.5;

pub fn run(cx: &mut Context<'_>) {
    if cx.costs.hot_arm != HotArm::Last || !cx.is_open() {
        return;
    }
    for site in cx.sites().filter(|site| site.place.is_frequent() && site.place.is_open()) {
        // A negated chain of `&&` or `||` costs more than the jump, except in an `if`, where `instruction-selection`
        // splits it.
        if let Expr::Conditional { test, then, otherwise } = cx[site.expr]
            && !matches!(cx[test], Expr::Logical(..))
            && is_likelier(cx.function().runs(then).get(), cx.function().runs(otherwise).get())
            && cx.rewrite(site.expr, "put the likelier arm of {} last")
        {
            cx[site.expr] = Expr::Conditional { test: opposite(cx, test), then: otherwise, otherwise: then };
        }
    }
    cx.rewrite_stmts(|cx, stmt, place| {
        if let Stmt::If { test, then, otherwise } = cx[stmt]
            && place.is_frequent()
            && is_likelier(cx.runs_of_block(then), cx.runs_of_block(otherwise))
            && !shape::ends_abruptly(cx.function(), &cx[then])
            && cx.rewrite(stmt, "put the likelier arm last")
        {
            cx[stmt] = Stmt::If { test: opposite(cx, test), then: otherwise, otherwise: then };
        }
        None
    });
}

/// Whether the first arm runs clearly more often. A guard's first arm has no count, and its fallback a count of zero.
fn is_likelier(first: Option<f32>, second: Option<f32>) -> bool {
    second.is_some_and(|second| first.map_or(second == 0.0, |first| first > second * LEAST_ODDS))
}

fn opposite(cx: &mut Context<'_>, test: ExprId) -> ExprId {
    match cx[test] {
        Expr::Unary(UnaryOp::Not, operand) => operand,
        Expr::Binary(op, left, right) if let Some(op) = op.negated() => cx.expr(Expr::Binary(op, left, right)),
        _ => cx.not(test),
    }
}
