//! Part of `instruction-selection`: a test with `||` or `!` in a chain becomes one jump for each of its parts.
//!
//! ```js
//! if (!open || size > limit) flush();   →   done: {
//!                                             taken: { if (!open) break taken; if (!(size > limit)) break done; }
//!                                             flush();
//!                                           }
//! ```
//!
//! The last item of a sequence and the arms of `? :` are tests too.
//!
//! **Sound** because the parts run in the same order and on the same conditions, and only their truth was used.
//!
//! **Pays** on QuickJS, which keeps the value of each part on its stack and tests it again, except in a plain `&&`
//! chain.

use burnish_ir::*;

use crate::context::Context;

/// Each operator may nest the code one block deeper.
const LARGEST_TEST: u32 = 120;
const DEEPEST: u8 = 60;

pub fn run(cx: &mut Context<'_>) {
    if !cx.costs.retests_chains || !cx.has_open_blocks() {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, place| (place.is_frequent() && place.depth < DEEPEST).then(|| lower_stmt(cx, stmt))?);
}

fn lower_stmt(cx: &mut Context<'_>, stmt: StmtId) -> Option<Vec<StmtId>> {
    let Stmt::If { test, then, otherwise } = cx[stmt] else { return None };
    (shape::is_within(cx.function(), test, LARGEST_TEST)
        && is_retested(cx, test)
        && cx.rewrite(test, "turned the test {} into jumps"))
    .then(|| lower(cx, test, then, otherwise))
}

/// Whether QuickJS would test a part of `test` twice: it has a chain other than one of `&&` over plain parts.
pub fn is_retested(cx: &Context<'_>, test: ExprId) -> bool {
    let is_costly = |part: ExprId| matches!(cx[part], Expr::Unary(UnaryOp::Not, _)) || is_retested(cx, part);
    let has_chain = |part: ExprId| matches!(cx[part], Expr::Logical(LogicalOp::And, ..)) || is_retested(cx, part);
    match cx[test] {
        Expr::Logical(LogicalOp::Or, ..) => true,
        Expr::Logical(LogicalOp::And, left, right) => is_costly(right) || is_costly(left),
        Expr::Unary(UnaryOp::Not, operand) => has_chain(operand),
        Expr::Sequence(ref items) => items.last().is_some_and(|&last| is_retested(cx, last)),
        Expr::Conditional { test, then, otherwise } => is_retested(cx, test) || has_chain(then) || has_chain(otherwise),
        _ => false,
    }
}

fn lower(cx: &mut Context<'_>, test: ExprId, then: BlockId, otherwise: BlockId) -> Vec<StmtId> {
    let mut stmts = Vec::new();
    if let [only] = cx[then][..]
        && let jump @ (Stmt::Break(_) | Stmt::Continue(_)) = cx[only].clone()
    {
        jump_if(cx, test, true, &jump, &mut stmts);
        return [stmts, cx.unwrap_block(otherwise)].concat();
    }
    let skipped = cx.label();
    jump_if(cx, test, false, &Stmt::Break(skipped), &mut stmts);
    let goes_on = !shape::ends_abruptly(cx.function(), &cx[then]);
    stmts.extend(cx.unwrap_block(then));
    if cx[otherwise].is_empty() || !goes_on {
        return [vec![cx.block_stmt(Some(skipped), stmts)], cx.unwrap_block(otherwise)].concat();
    }
    let done = cx.label();
    stmts.push(cx.stmt(Stmt::Break(done)));
    let arms = [vec![cx.block_stmt(Some(skipped), stmts)], cx.unwrap_block(otherwise)].concat();
    vec![cx.block_stmt(Some(done), arms)]
}

/// Pushes statements that make `jump` if the test has this outcome, and otherwise go on.
fn jump_if(cx: &mut Context<'_>, test: ExprId, outcome: bool, jump: &Stmt, out: &mut Vec<StmtId>) {
    match cx[test] {
        Expr::Unary(UnaryOp::Not, operand) => jump_if(cx, operand, !outcome, jump, out),
        Expr::Logical(op @ (LogicalOp::And | LogicalOp::Or), left, right) if !outcome || is_retested(cx, test) => {
            let decides = op == LogicalOp::Or;
            if outcome == decides {
                [left, right].into_iter().for_each(|part| jump_if(cx, part, outcome, jump, out));
            } else {
                let (settled, mut stmts) = (cx.label(), Vec::new());
                jump_if(cx, left, decides, &Stmt::Break(settled), &mut stmts);
                jump_if(cx, right, outcome, jump, &mut stmts);
                out.push(cx.block_stmt(Some(settled), stmts));
            }
        }
        Expr::Sequence(ref items) => {
            let items = items.clone();
            let (&last, steps) = items.split_last().expect("a sequence has items");
            out.extend(steps.iter().map(|&step| cx.expr_stmt(step)));
            jump_if(cx, last, outcome, jump, out);
        }
        Expr::Conditional { test, then, otherwise } => {
            let (settled, other) = (cx.label(), cx.label());
            let mut first = Vec::new();
            jump_if(cx, test, false, &Stmt::Break(other), &mut first);
            jump_if(cx, then, outcome, jump, &mut first);
            first.push(cx.stmt(Stmt::Break(settled)));
            let mut both = vec![cx.block_stmt(Some(other), first)];
            jump_if(cx, otherwise, outcome, jump, &mut both);
            out.push(cx.block_stmt(Some(settled), both));
        }
        _ => {
            let (test, jump) = (if outcome { test } else { cx.not(test) }, cx.stmt(jump.clone()));
            out.push(cx.if_stmt(test, vec![jump], Vec::new()));
        }
    }
}
