//! Part of `code-placement`: a function expression that the profile saw run once for each load of the file is put in
//! parentheses.
//!
//! ```js
//! define(function (exports) { … });    →    define((function (exports) { … }));
//! ```
//!
//! **Sound** because parentheses mean nothing.
//!
//! **Pays** on V8, which compiles such a function at once, and would otherwise scan it first and parse it again later.

use burnish_ir::*;

use crate::context::Context;

/// Scanning a smaller function costs too little to matter.
const FEWEST_BYTES: u32 = 100;

pub fn run(cx: &mut Context<'_>) {
    let loads = cx.function().calls.get().filter(|_| cx.costs.compiles_lazily);
    let Some(loads) = loads else { return };
    let mut starts_up = IdVec::filled(false, cx.program().functions.len());
    let mut marked = Vec::new();
    for id in cx.functions() {
        let (code, info) = (&cx.program().functions[id], cx.bindings().info(id));
        starts_up[id] = info.parent.is_none_or(|parent| starts_up[parent]) && code.calls.get() == Some(loads);
        let made = info.census.outline.exprs.iter().filter(|site| starts_up[id] && site.place.is_open());
        marked.extend(
            made.filter_map(|site| if let Expr::Function(inner) = code[site.expr] { Some(inner) } else { None }),
        );
    }
    for id in marked.into_iter().filter(|&id| starts_up[id]) {
        let code = &cx.program().functions[id];
        let is_lazy = !code.is(FunctionFlags::EAGER) && !cx.bindings().info(id).called_at_once;
        let pays = is_lazy && code.span.end - code.span.start >= FEWEST_BYTES;
        if pays && cx.enter(id) && cx.rewrite(id, "marked {} to be compiled at once") {
            cx.function_mut().flags |= FunctionFlags::EAGER;
        }
    }
}
