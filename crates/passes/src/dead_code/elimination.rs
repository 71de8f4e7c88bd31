//! `dead-code-elimination`: code that is never reached, values that are never used and variables that are never
//! read all go.
//!
//! ```js
//! var unused = [1, log("a")];        log("a");
//! return total;                 →    return total;
//! cleanUp();
//! ```
//!
//! **Sound** because the effect model says which parts must still run, such as a read that may be in a dead zone
//! or a conversion that may call `valueOf`. A declaration that is never reached stays while anything refers to it, and
//! so does a pinned variable, such as an export or a top-level name of a script.
//!
//! **Pays** in size and start-up, and clears up after the other passes.

use burnish_analysis::Role;
use burnish_ir::shape::{is_abrupt, is_named_by_place};
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    for site in cx.sites() {
        match &cx[site.expr] {
            Expr::Assign { target, .. } | Expr::Update { target, .. } => {
                // `++` and `--` keep a number a number, so removing one cannot change what another update does.
                let is_counter = |symbol| {
                    only_feeds_itself(cx, symbol)
                        && matches!(cx[site.expr], Expr::Update { .. })
                        && cx.facts.variable_type(symbol).is(Kinds::NUMBER)
                };
                if target.symbol().is_some_and(|symbol| is_never_read(cx, symbol) || is_counter(symbol)) {
                    super::stores::drop_store(cx, site.expr, site.role == Role::Unused);
                }
            }
            Expr::Sequence(_) => trim_sequence(cx, site.expr),
            _ => {}
        }
    }
    cx.rewrite_blocks(|cx, _, stmts, out| {
        let mut reached = true;
        for (index, &stmt) in stmts.iter().enumerate() {
            if !reached && cx.can_delete_stmt(stmt) && cx.rewrite(stmt, "removed unreachable code") {
                continue;
            }
            reached = reached && (index + 1 == stmts.len() || !is_abrupt(cx.function(), stmt));
            match needed_part(cx, stmt) {
                Some(exprs) => out.extend(exprs.into_iter().map(|expr| cx.expr_stmt(expr))),
                None => out.push(stmt),
            }
        }
    });
}

fn is_never_read(cx: &Context<'_>, symbol: SymbolId) -> bool {
    cx.symbol(symbol).pins.is_empty() && cx.usage(symbol).reads == 0
}

/// Whether a variable is read only to work out its own next value.
fn only_feeds_itself(cx: &Context<'_>, symbol: SymbolId) -> bool {
    cx.symbol(symbol).pins.is_empty() && cx.usage(symbol).reads == cx.usage(symbol).self_reads
}

fn trim_sequence(cx: &mut Context<'_>, expr: ExprId) {
    let Expr::Sequence(items) = &cx[expr] else { return };
    let (&last, unused) = items.split_last().expect("a sequence has items");
    if unused.iter().any(|&item| cx.can_trim(item)) {
        let unused = unused.to_vec();
        if cx.rewrite(expr, "removed unused values from a sequence") {
            let items = unused.into_iter().flat_map(|item| cx.side_effects(item)).chain([last]).collect();
            cx.replace_with_sequence(expr, items);
        }
    }
}

/// What must run of a statement, if that is less than all of it.
fn needed_part(cx: &mut Context<'_>, stmt: StmtId) -> Option<Vec<ExprId>> {
    let is_unused = |symbol: SymbolId| is_never_read(cx, symbol) && cx.usage(symbol).writes == 1;
    match cx[stmt] {
        Stmt::Expr(expr) => {
            (cx.can_trim(expr) && cx.rewrite(expr, "removed the unused value of {}")).then(|| cx.side_effects(expr))
        }
        Stmt::Function(name, _) => {
            let symbol = name.symbol().filter(|&symbol| {
                is_never_read(cx, symbol) && (is_unused(symbol) || cx.symbol(symbol).kind == SymbolKind::Var)
            })?;
            (!cx.model().stmt_holds_kept(stmt) && cx.rewrite(symbol, "removed the unused function {}")).then(Vec::new)
        }
        Stmt::Declare { kind: DeclareKind::Let | DeclareKind::Const | DeclareKind::Class, ref target, value } => {
            let symbol = target.symbol().filter(|&symbol| is_unused(symbol))?;
            let stays_anyway =
                value.is_some_and(|value| is_named_by_place(cx.program(), &cx[value]) && !cx.can_delete(value));
            (!stays_anyway && cx.rewrite(symbol, "removed the unused variable {}"))
                .then(|| value.map(|value| cx.side_effects(value)).unwrap_or_default())
        }
        _ => None,
    }
}
