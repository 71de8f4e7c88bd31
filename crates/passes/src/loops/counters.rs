//! Loops that count up from zero.

use burnish_analysis::Flow;
use burnish_ir::shape::stmt_is_within;
use burnish_ir::*;

use crate::context::Context;

const LARGEST_LOOP: u32 = 1000;

/// The counter and the limit of `for (; i < limit; i++)`, if that starts at zero and nothing else changes it.
pub fn counter_of(cx: &Context<'_>, flow: &Flow, stmt: StmtId) -> Option<(SymbolId, ExprId)> {
    let Stmt::Loop(each @ Loop { test: Some(test), update: Some(update), .. }) = cx[stmt] else { return None };
    let (&Expr::Binary(BinaryOp::Lt, left, limit), Expr::Update { op: UpdateOp::Increment, target, .. }) =
        (&cx[test], &cx[update])
    else {
        return None;
    };
    let index = cx[left].symbol().filter(|&index| target.symbol() == Some(index) && cx.model().is_private(index))?;
    let starts_at_zero = flow.type_at(index, flow.start_of(stmt)?)? == Type::integers(0, 0);
    let is_left_alone = || {
        stmt_is_within(cx.function(), stmt, LARGEST_LOOP)
            && [cx.model().of(limit), cx.model().of_block(each.body)].iter().all(|it| !it.writes.contains(&index))
    };
    (cx[each.init].is_empty() && starts_at_zero && is_left_alone()).then_some((index, limit))
}
