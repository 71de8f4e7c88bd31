//! `lazy-function-resolution`: a function that replaces itself by a built-in, and calls that, is the built-in.
//!
//! ```js
//! function parentOf(o) {                     function parentOf(o) {
//!   parentOf = Object.getPrototypeOf;   →      return Object.getPrototypeOf(o);
//!   return parentOf(o);                      }
//! }
//! ```
//!
//! **Sound** because the variable is only ever called, with just as many arguments as the function passes on, so the
//! first call does what the later ones do.
//!
//! **Pays** because the calls then have one known callee.

use burnish_ir::shape::{expr_of, has_spread, store_in};
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    for id in cx.functions() {
        let code = &cx.program().functions[id];
        let declared = code[code.body].iter().filter_map(|&stmt| match code[stmt] {
            Stmt::Function(name, function) => {
                name.symbol().filter(|&symbol| cx.usage(symbol).writes == 2).zip(Some(function))
            }
            _ => None,
        });
        for (symbol, function) in declared.collect::<Vec<_>>() {
            if let Some((store, builtin, callee)) = replacement(cx, symbol, function)
                && cx.enter(function)
                && cx.rewrite(function, "resolved {} to the built-in that it becomes")
            {
                cx.replace_with(callee, builtin);
                let body = cx.function().body;
                cx[body].retain(|&stmt| stmt != store);
            }
        }
    }
}

/// The statement that stores the built-in, the built-in, and the callee of the call that follows.
fn replacement(cx: &Context<'_>, symbol: SymbolId, id: FuncId) -> Option<(StmtId, ExprId, ExprId)> {
    let (code, usage) = (&cx.program().functions[id], cx.usage(symbol));
    let &[store, last] = &code[code.body][..] else { return None };
    let (target, builtin) = store_in(code, expr_of(code, store)?)?;
    let Stmt::Return(Some(result)) = code[last] else { return None };
    let Expr::Call(call) = &code[result] else { return None };
    let Callee::Value(callee) = call.callee else { return None };
    let passes_all = code.has_simple_params()
        && code.arguments.is_none()
        && !code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::ISOLATED)
        && code.params.iter().map(|param| param.target.symbol()).eq(call.args.iter().map(|&arg| code[arg].symbol()))
        && code.params.iter().all(|param| param.target.symbol().is_some_and(|it| cx.usage(it).writes == 1));
    let has_other_count = |user: FuncId| {
        let caller = &cx.program().functions[user];
        cx.bindings().census(user).outline.exprs.iter().any(|site| {
            let Expr::Call(other) = &caller[site.expr] else { return false };
            matches!(other.callee, Callee::Value(it) if caller[it].symbol() == Some(symbol))
                && (other.args.len() != code.params.len() || has_spread(caller, &other.args))
        })
    };
    let qualifies = [Some(target.symbol), code[callee].symbol()] == [Some(symbol); 2]
        && usage.reads == usage.calls
        && cx.symbol(symbol).pins.is_empty()
        && cx.model_of(id).builtin(builtin).is_some()
        && passes_all
        && !cx.users_of(symbol).into_iter().any(has_other_count);
    qualifies.then_some((store, builtin, callee))
}
