//! Passes that act on a guess, behind a test at run time. The code for when the test fails stays as it was.

pub mod array_methods;
mod candidates;
mod identities;
pub mod inlining;
pub mod instances;
pub mod splitting;

use burnish_ir::shape::copyable_size;
use burnish_ir::*;

use crate::context::Context;

/// The most nodes that are copied so that one guard can serve them.
const LARGEST_TAIL: u32 = 240;

/// The longest prefix of `stmts` that can be copied, and that does not write `variable`.
fn tail_keeping<'s>(cx: &Context<'_>, stmts: &'s [StmtId], variable: SymbolId) -> &'s [StmtId] {
    let mut room = LARGEST_TAIL;
    let fits = |&&stmt: &&StmtId| {
        copyable_size(cx.function(), stmt, room).inspect(|size| room -= size).is_some()
            && !cx.model().of_stmt(stmt).writes.contains(&variable)
    };
    &stmts[..stmts.iter().take_while(fits).count()]
}

/// The nodes of a tail that [`tail_keeping`] gave.
fn size_of_tail(cx: &Context<'_>, tail: &[StmtId]) -> u32 {
    tail.iter().filter_map(|&stmt| copyable_size(cx.function(), stmt, LARGEST_TAIL)).sum()
}

/// Whether a variable can be read anywhere in this function's body, and only this function's own code changes it.
fn can_test(cx: &Context<'_>, variable: SymbolId) -> bool {
    cx.model().is_private(variable) && matches!(cx.symbol(variable).kind, SymbolKind::Var | SymbolKind::Parameter)
}

/// `if (guard) { copy } else { tail }`, and the copy. The original is taken never to run from now on.
fn split(cx: &mut Context<'_>, guard: ExprId, tail: &[StmtId]) -> (StmtId, Vec<StmtId>) {
    let copy: Vec<StmtId> = tail.iter().map(|&stmt| cx.copy_stmt(stmt)).collect();
    tail.iter().for_each(|&stmt| cx.scale_runs(stmt, 0.0));
    (cx.if_stmt(guard, copy.clone(), tail.to_vec()), copy)
}
