//! `tail-duplication`: what follows a merge is copied into the paths that meet there.
//!
//! ```js
//! if (big) { log(); n = 64; } else n = size;   →   if (big) { log(); return 64 * k; } else return size * k;
//! return n * k;
//! ```
//!
//! Block hoisting copies a `return` or `throw` to where the variable that it uses is stored, so that the store can
//! go. Tail duplication copies any small statement into an arm that is not cold, where one of its variables is a
//! constant.
//!
//! **Sound** because every path still runs the statement once, at the same point. The copies stay out of any `try`
//! that the original was outside of, and bindings are ids, so an inner scope cannot capture them.
//!
//! **Pays** when the copies then simplify, which is the condition for making them.

use burnish_analysis::{Flow, Place};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

const LARGEST_EXIT: u32 = 8;
const LARGEST_TAIL: u32 = 24;
const MOST_COPIES: usize = 8;

pub fn hoist_blocks(cx: &mut Context<'_>) {
    for_each_merge(cx, |cx, place, merge, tail| {
        let is_exit = matches!(cx[tail], Stmt::Return(Some(_)) | Stmt::Throw(_));
        let Some(size) = is_exit.then(|| copyable_size(cx.function(), tail, LARGEST_EXIT)).flatten() else {
            return false;
        };
        let reads = cx.model().of_stmt(tail).reads;
        let stores_for_tail = |stmt: StmtId| {
            let store = expr_of(cx.function(), stmt).and_then(|expr| store_in(cx.function(), expr));
            store.is_some_and(|(local, _)| reads.contains(&local.symbol) && cx.model().is_private(local.symbol))
        };
        let mut ends = Vec::new();
        find_ends(cx.function(), merge, true, &mut Vec::new(), &mut ends);
        ends.retain(|&(block, index)| index > 0 && stores_for_tail(cx[block][index - 1]));
        if (1..=MOST_COPIES).contains(&ends.len())
            && cx.rewrite_by_copying(
                tail,
                (place, size * ends.len() as u32),
                "hoisted an exit into the paths before it",
            )
        {
            for (block, index) in ends {
                let copy = cx.copy_stmt(tail);
                let end = cx[block].len().min(index + 1);
                cx[block].splice(index..end, [copy]);
            }
        }
        false
    });
}

pub fn duplicate_tails(cx: &mut Context<'_>) {
    let flow = cx.flow();
    for_each_merge(cx, |cx, place, merge, tail| {
        let Stmt::If { then, otherwise, .. } = cx[merge] else { return false };
        let code = cx.function();
        let is_plain = |arm: BlockId| !ends_abruptly(code, &code[arm]) && !disposes(code, arm);
        let pays = || [then, otherwise].into_iter().any(|arm| folds_after(cx, &flow, arm, tail));
        let Some(size) = copyable_size(code, tail, LARGEST_TAIL) else { return false };
        let can_copy = is_plain(then) && is_plain(otherwise);
        let duplicates = !place.is_cold()
            && can_copy
            && pays()
            && cx.rewrite_by_copying(tail, (place, size), "duplicated a statement into both arms before it");
        if duplicates {
            let copy = cx.copy_stmt(tail);
            cx[then].push(copy);
            cx[otherwise].push(tail);
        }
        duplicates
    });
}

/// Offers `rule` each statement after which paths merge, and the statement that follows. `rule` returns whether it has
/// moved that second statement.
fn for_each_merge(cx: &mut Context<'_>, mut rule: impl FnMut(&mut Context<'_>, Place, StmtId, StmtId) -> bool) {
    if !cx.has_open_blocks() {
        return;
    }
    cx.rewrite_blocks(|cx, site, stmts, out| {
        let mut previous: Option<StmtId> = None;
        for &stmt in stmts {
            let merge = previous.filter(|&merge| {
                matches!(cx[merge], Stmt::If { .. } | Stmt::Block { .. } | Stmt::Switch(_) | Stmt::Loop(_))
            });
            previous = (!merge.is_some_and(|merge| rule(cx, site.place, merge, stmt))).then_some(stmt);
            out.extend(previous);
        }
    });
}

/// The places from which control goes straight to the end of a statement: `break`s, and ends of blocks.
/// A `break` to one of `labels` goes to that end. `falls` says whether the end of `stmt` leads there too.
fn find_ends(code: &Function, stmt: StmtId, falls: bool, labels: &mut Vec<LabelId>, ends: &mut Vec<(BlockId, usize)>) {
    let outer = labels.len();
    labels.extend(code[stmt].label().filter(|_| falls));
    let passes_through = matches!(code[stmt], Stmt::If { .. } | Stmt::Block { .. });
    let is_plain = passes_through || matches!(code[stmt], Stmt::Loop(_) | Stmt::Switch(_));
    let mut cleans_up = false;
    blocks_of(&code[stmt], |block| cleans_up |= disposes(code, block));
    if is_plain && !cleans_up && (falls || !labels.is_empty()) {
        blocks_of(&code[stmt], |block| {
            let stmts = &code[block];
            for (index, &inner) in stmts.iter().enumerate() {
                match code[inner] {
                    Stmt::Break(label) if labels.contains(&label) => ends.push((block, index)),
                    _ => find_ends(code, inner, falls && passes_through && index + 1 == stmts.len(), labels, ends),
                }
            }
            ends.extend((falls && passes_through).then_some((block, stmts.len())));
        });
    }
    labels.truncate(outer);
}

/// Whether an operand of a test or an operator in `tail` is a constant at the end of this arm, and not in general.
fn folds_after(cx: &Context<'_>, flow: &Flow, arm: BlockId, tail: StmtId) -> bool {
    let Some(end) = flow.end_of(arm) else { return false };
    let becomes_constant = |operand: ExprId| {
        let held = cx[operand].symbol().and_then(|symbol| flow.type_at(symbol, end));
        held.is_some_and(|ty| ty.constant().is_some()) && cx.type_of(operand).constant().is_none()
    };
    all_exprs(cx.function(), tail).into_iter().any(|expr| match cx[expr] {
        Expr::Conditional { test, .. } | Expr::Logical(_, test, _) => becomes_constant(test),
        Expr::Binary(_, left, right) => {
            let is_constant = |operand: ExprId| cx[operand].literal().is_some() || becomes_constant(operand);
            is_constant(left) && is_constant(right) && (becomes_constant(left) || becomes_constant(right))
        }
        _ => false,
    }) || matches!(&cx[tail], Stmt::Switch(switch) if becomes_constant(switch.subject))
}
