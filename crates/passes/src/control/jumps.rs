//! Removing jumps that go where control would go anyway.

use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

/// Each `break` that is traded for an `else` nests the rest one level deeper.
const MOST_BREAKS: usize = 12;

/// Removes `jump` wherever it is the last thing that a block does.
pub fn drop_final(cx: &mut Context<'_>, block: BlockId, jump: &Stmt) {
    if let Some(&last) = cx[block].last()
        && drop_in_tail(cx, last, jump)
    {
        cx[block].pop();
    }
}

pub fn drop_final_return(cx: &mut Context<'_>, body: &mut Vec<StmtId>) {
    body.pop_if(|last| drop_in_tail(cx, *last, &Stmt::Return(None)));
}

/// Removes `jump` from the tail positions inside `stmt`. Returns whether `stmt` itself is the jump, and is to go.
fn drop_in_tail(cx: &mut Context<'_>, stmt: StmtId, jump: &Stmt) -> bool {
    match cx[stmt] {
        Stmt::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|arm| drop_final(cx, arm, jump)),
        Stmt::Block { body, .. } => drop_final(cx, body, jump),
        Stmt::Return(Some(value)) if matches!(jump, Stmt::Return(None)) => {
            let is_plain = cx[value].literal() == Some(&Value::Undefined) && !cx.model().awaits_returns();
            return is_plain && cx.rewrite(stmt, "dropped a needless `return`");
        }
        ref last => return is_same_jump(last, jump) && cx.rewrite(stmt, "dropped a needless jump"),
    }
    false
}

/// Removes what `break`s it can from the body of a labelled block.
pub fn drop_breaks(cx: &mut Context<'_>, body: BlockId, label: LabelId) {
    let jump = Stmt::Break(label);
    drop_final(cx, body, &jump);
    // If the last statement has a label, a `break` to that label goes to the same place.
    if let Some(&last) = cx[body].last()
        && let Some(inner) = cx[last].label()
        && jumps_to(cx.function(), body, label)
        && !cx[body][..cx[body].len() - 1]
            .iter()
            .any(|&stmt| any_stmt_in(cx.function(), stmt, &|stmt| is_same_jump(stmt, &jump)))
        && cx.rewrite(last, "sent a `break` to a nearer statement")
    {
        return cx.retarget(body, &jump, inner);
    }
    if breaks_to_trade(cx.function(), &cx[body], &jump).is_some_and(|count| (1..=MOST_BREAKS).contains(&count))
        && cx.rewrite(cx[body][0], "traded `break` for `else`")
    {
        trade_breaks(cx, body, &jump);
    }
}

/// Finds the first statement that contains `jump`. If that is an `if` with an arm that does not reach the statements
/// after it, gives its index, that arm and the other arm. Any other statement gives `Err`.
fn exit_at(code: &Function, stmts: &[StmtId], jump: &Stmt) -> Option<Result<(usize, BlockId, BlockId), ()>> {
    let index = stmts.iter().position(|&stmt| any_stmt_in(code, stmt, &|stmt| is_same_jump(stmt, jump)))?;
    Some(match code[stmts[index]] {
        Stmt::If { then, otherwise, .. } if index + 1 == stmts.len() || ends_abruptly(code, &code[then]) => {
            Ok((index, then, otherwise))
        }
        Stmt::If { then, otherwise, .. } if ends_abruptly(code, &code[otherwise]) => Ok((index, otherwise, then)),
        _ => Err(()),
    })
}

/// How many jumps there are, if all can go by moving what follows an `if` into one of its arms.
fn breaks_to_trade(code: &Function, stmts: &[StmtId], jump: &Stmt) -> Option<usize> {
    let stmts = if stmts.last().is_some_and(|&last| is_same_jump(&code[last], jump)) {
        &stmts[..stmts.len() - 1]
    } else {
        stmts
    };
    let Some(exit) = exit_at(code, stmts, jump) else { return Some(0) };
    let (index, leaving, staying) = exit.ok()?;
    let rest = [&code[staying], &stmts[index + 1..]].concat();
    if declares(code, &rest)
        || rest.iter().filter(|&&stmt| matches!(code[stmt], Stmt::If { .. })).count() > 4 * MOST_BREAKS
    {
        return None;
    }
    Some(1 + breaks_to_trade(code, &code[leaving], jump)? + breaks_to_trade(code, &rest, jump)?)
}

fn trade_breaks(cx: &mut Context<'_>, block: BlockId, jump: &Stmt) {
    if cx[block].last().is_some_and(|&last| is_same_jump(&cx[last], jump)) {
        cx[block].pop();
    }
    if let Some(Ok((index, leaving, staying))) = exit_at(cx.function(), &cx[block], jump) {
        let rest = cx[block].split_off(index + 1);
        cx[staying].extend(rest);
        trade_breaks(cx, leaving, jump);
        trade_breaks(cx, staying, jump);
    }
}
