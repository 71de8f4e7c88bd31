//! `catch-block-removal`: a handler that nothing reaches goes, and one whose tests are known is simplified.
//!
//! ```js
//! try { n = (n * 31) | 0; } catch (e) { n = 0; }   →   n = (n * 31) | 0;                // if n is a number
//!
//! try { if (n < 0) throw new RangeError(); }
//! catch (e) { if (e instanceof TypeError) retry(); else throw e; }   →   if (n < 0) throw new RangeError();
//! ```
//!
//! **Sound** because the effect model says what can throw, and what it throws: an unknown call, `yield` or `await` can
//! throw anything. Only the handler's first `instanceof` is answered, before anything could have changed the new error.
//!
//! **Pays** a little by itself, and frees the function's variables to move across the statement.

use burnish_analysis::Effect;
use burnish_ir::shape::all_exprs;
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    cx.rewrite_stmts(|cx, stmt, _| {
        let Stmt::Try(attempt) = &cx[stmt] else { return None };
        let Try { body, handler, finalizer } = (**attempt).clone();
        let handler = handler?;
        let is_reached = cx.model().of_block(body).flags.contains(Effect::THROWS);
        if is_reached && !only_rethrows(cx, &handler) {
            answer_tests(cx, body, &handler);
            return None;
        }
        (cx.can_delete_block(handler.body) && cx.rewrite(stmt, "removed a handler that makes no difference")).then(
            || match finalizer {
                Some(_) => vec![cx.stmt(Stmt::Try(Box::new(Try { body, handler: None, finalizer })))],
                None => cx.unwrap_block(body),
            },
        )
    });
}

fn only_rethrows(cx: &Context<'_>, handler: &Handler) -> bool {
    let caught = handler.target.as_ref().and_then(Target::symbol);
    let [only] = cx[handler.body][..] else { return false };
    matches!(cx[only], Stmt::Throw(value) if caught.is_some() && cx[value].symbol() == caught)
}

/// Answers `error instanceof Class`, if that is the first thing that the handler does with the error.
fn answer_tests(cx: &mut Context<'_>, body: BlockId, handler: &Handler) -> Option<()> {
    let caught = handler
        .target
        .as_ref()?
        .symbol()
        .filter(|&symbol| cx.model().is_private(symbol) && cx.usage(symbol).writes == 1)?;
    let test = first_test(cx, handler.body, caught)?;
    let Expr::Binary(_, _, class) = cx[test] else { return None };
    let outcome = cx.model().is_instance(&cx.model().thrown_in(body)?, class).filter(|_| cx.can_delete(class))?;
    cx.rewrite(test, "answered {} from what can be thrown").then(|| cx.replace(test, Expr::Literal(outcome.into())))
}

/// The `instanceof` that is the handler's first use of the error.
fn first_test(cx: &Context<'_>, block: BlockId, caught: SymbolId) -> Option<ExprId> {
    let uses = |stmt: StmtId| all_exprs(cx.function(), stmt).into_iter().any(|expr| cx[expr].symbol() == Some(caught));
    let Stmt::If { mut test, .. } = cx[*cx[block].iter().find(|&&stmt| uses(stmt))?] else { return None };
    while let Expr::Unary(UnaryOp::Not, first) | Expr::Logical(_, first, _) = cx[test] {
        test = first;
    }
    matches!(cx[test], Expr::Binary(BinaryOp::Instanceof, error, _) if cx[error].symbol() == Some(caught))
        .then_some(test)
}
