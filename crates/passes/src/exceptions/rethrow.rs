//! `rethrow-removal`: a handler that only saves the error for its `finally` to throw again goes, with the `finally`.
//!
//! ```js
//! failed = false;
//! try { work(); } catch (e) { failed = true; error = e; } finally { if (failed) throw error; }   →   work();
//! ```
//!
//! **Sound** because the flag is false unless the handler has run, and only the `finally` reads the two variables.
//!
//! **Pays** because code outside a `try` keeps its variables in registers, and is open to more passes.

use burnish_ir::shape::{expr_of, store_in};
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    let flow = cx.flow();
    cx.rewrite_stmts(|cx, stmt, _| {
        let Stmt::Try(attempt) = &cx[stmt] else { return None };
        let (body, (flag, error)) = (attempt.body, rethrown(cx, attempt.finalizer?)?);
        let is_clear = flow.type_at(flag, flow.start_of(stmt)?)? == Type::of(Kinds::FALSE);
        let is_own = |symbol| {
            cx.model().is_private(symbol) && cx.usage(symbol).reads == 1 && cx.symbol(symbol).kind == SymbolKind::Var
        };
        let qualifies = is_clear
            && is_own(flag)
            && is_own(error)
            && saves(cx, attempt.handler.as_ref()?, flag, error)
            && !cx.model().of_block(body).writes.contains(&flag);
        (qualifies && cx.rewrite(stmt, "removed a handler whose error is only thrown again"))
            .then(|| cx.unwrap_block(body))
    });
}

/// The variables of `if (flag) throw error`, if a block is just that.
fn rethrown(cx: &Context<'_>, finalizer: BlockId) -> Option<(SymbolId, SymbolId)> {
    let &[only] = &cx[finalizer][..] else { return None };
    let Stmt::If { test, then, otherwise } = cx[only] else { return None };
    let (&[throw], []) = (&cx[then][..], &cx[otherwise][..]) else { return None };
    let Stmt::Throw(error) = cx[throw] else { return None };
    cx[test].symbol().zip(cx[error].symbol())
}

/// Whether a handler is `flag = true; error = caught`, in either order.
fn saves(cx: &Context<'_>, handler: &Handler, flag: SymbolId, error: SymbolId) -> bool {
    let caught = handler.target.as_ref().and_then(Target::symbol);
    let stored_in = |symbol: SymbolId| {
        let mut stores =
            cx[handler.body].iter().filter_map(|&stmt| store_in(cx.function(), expr_of(cx.function(), stmt)?));
        stores.find(|(local, _)| local.symbol == symbol).map(|(_, value)| &cx[value])
    };
    cx[handler.body].len() == 2
        && stored_in(flag).is_some_and(|value| value.literal() == Some(&true.into()))
        && stored_in(error).is_some_and(|value| caught.is_some() && value.symbol() == caught)
}
