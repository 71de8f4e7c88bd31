//! Part of `module-linking`: a module that has lost all its code is no longer loaded.

use burnish_ir::shape::store_in;
use burnish_ir::*;

use super::Linked;
use crate::context::Context;
use crate::dead_code::shaking;

pub fn is_factory(cx: &Context<'_>, id: FuncId) -> bool {
    cx.program().functions[id].is(FunctionFlags::RUNS_ONCE)
}

pub fn run(cx: &mut Context<'_>) {
    if let Some(linked) = cx.linked.clone().filter(|linked| cx.bindings().is_live(linked.bundle)) {
        shaking::run(cx);
        settle(cx, &linked);
    }
}

/// Marks as loaded from the start each module whose factory does nothing but set its flag.
fn settle(cx: &mut Context<'_>, &Linked { bundle, ref flags }: &Linked) {
    let children: Vec<_> = cx.bindings().census(bundle).children.iter().map(|child| child.function).collect();
    let mut settled = Vec::new();
    for id in children {
        let code = &cx.program().functions[id];
        if let (true, &[only]) = (is_factory(cx, id), &code[code.body][..])
            && let Some((flag, _)) = shape::expr_of(code, only).and_then(|expr| store_in(code, expr))
            && flags.contains(&flag.symbol)
            && cx.enter(id)
            && cx.rewrite(id, "took a module with nothing to do as loaded")
        {
            let body = cx.function().body;
            cx[body].clear();
            settled.push(flag.symbol);
        }
    }
    if !settled.is_empty() && cx.enter(bundle) {
        for flag in settled {
            let value = cx.literal(true);
            let (store, body) = (cx.store_stmt(flag, value), cx.function().body);
            cx[body].insert(0, store);
        }
    }
}
