//! `throw-to-jump`: a `throw` that a handler in the same function must catch becomes a jump to that handler.
//!
//! ```js
//! try {                                           done: { caught: {
//!   if (x < 0) throw new Error("negative");         try { if (x < 0) break caught; use(x); break done; }
//!   use(x);                                  →      catch (e) {}
//! } catch (e) { skipped++; }                      } skipped++; }
//! ```
//!
//! The error is still made and stored, and goes as a dead store if the handler does not read it.
//!
//! **Sound** because only a `throw` with no other handler, `finally`, `for`-`of` or `using` on its way is changed: an
//! iterator that fails to close is ignored on a throw, but not on a `break`.
//!
//! **Pays** hugely when the error goes, with the stack that it captures, and otherwise where unwinding is slow.

pub mod inlining;

use burnish_analysis::Effect;
use burnish_ir::shape::{blocks_of, disposes};
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    if cx.is_open() {
        cx.rewrite_stmts(|cx, stmt, _| convert(cx, stmt));
    }
}

fn convert(cx: &mut Context<'_>, stmt: StmtId) -> Option<Vec<StmtId>> {
    let Stmt::Try(attempt) = &cx[stmt] else { return None };
    let Try { body, handler, finalizer } = (**attempt).clone();
    let handler = handler?;
    let error = match &handler.target {
        Some(target) => Some(target.symbol().filter(|&symbol| cx.model().is_private(symbol))?),
        None => None,
    };
    let mut throws = Vec::new();
    find_throws(cx.function(), body, &mut throws);
    let is_unread = error.is_none_or(|error| cx.usage(error).reads == 0);
    let saves_error = |&(_, _, value): &(BlockId, StmtId, ExprId)| {
        is_unread && matches!(cx[value], Expr::New(_)) && cx.can_trim(value)
    };
    // A handler that only sets variables for its `finally` usually has the error thrown again there.
    let only_sets_variables =
        finalizer.is_some() && cx.model().of_block(handler.body).flags.difference(Effect::WRITES_EXPOSED).is_empty();
    let pays = throws.iter().any(saves_error) || (cx.costs.throws_slowly && !throws.is_empty() && !only_sets_variables);
    if !pays || !cx.rewrite(throws[0].1, "turned a `throw` into a jump to its handler") {
        return None;
    }

    let (caught, done) = (cx.label(), cx.label());
    let name = error.map_or(Atom::EMPTY, |error| cx.symbol(error).name);
    for (block, throw, value) in throws {
        let keep = if let Some(error) = error { cx.store_stmt(error, value) } else { cx.expr_stmt(value) };
        let index = cx[block].iter().position(|&stmt| stmt == throw).expect("found there");
        cx[throw] = Stmt::Break(caught);
        cx[block].insert(index, keep);
    }
    let mut relay = Handler { target: None, body: cx.block(Vec::new()) };
    if let Some(error) = error {
        let thrown = cx.temporary(name);
        cx.symbol_mut(thrown).kind = SymbolKind::Caught;
        cx.symbol_mut(error).kind = SymbolKind::Var;
        let value = cx.read(thrown);
        let store = cx.store_stmt(error, value);
        cx[relay.body].push(store);
        relay.target = Some(Target::Name(Name::initialized(thrown)));
    }
    let leave = cx.stmt(Stmt::Break(done));
    cx[body].push(leave);
    let guarded = cx.stmt(Stmt::Try(Box::new(Try { body, handler: Some(relay), finalizer: None })));
    let stmts = [vec![cx.block_stmt(Some(caught), vec![guarded])], cx.unwrap_block(handler.body)].concat();
    let whole = cx.block_stmt(Some(done), stmts);
    Some(vec![if finalizer.is_some() {
        let body = cx.block(vec![whole]);
        cx.stmt(Stmt::Try(Box::new(Try { body, handler: None, finalizer })))
    } else {
        whole
    }])
}

/// Collects the `throw` statements that leave `block` with no handler or clean-up on the way.
fn find_throws(code: &Function, block: BlockId, found: &mut Vec<(BlockId, StmtId, ExprId)>) {
    if disposes(code, block) {
        return;
    }
    for &stmt in &code[block] {
        match &code[stmt] {
            &Stmt::Throw(value) => found.push((block, stmt, value)),
            Stmt::Try(attempt) => attempt
                .handler
                .iter()
                .filter(|_| attempt.finalizer.is_none())
                .for_each(|handler| find_throws(code, handler.body, found)),
            Stmt::ForEach(each) if each.kind != ForEachKind::In => {}
            other => {
                let mut cleans_up = false;
                blocks_of(other, |inner| cleans_up |= disposes(code, inner));
                blocks_of(other, |inner| {
                    if !cleans_up {
                        find_throws(code, inner, found)
                    }
                });
            }
        }
    }
}
