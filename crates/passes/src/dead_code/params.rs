//! `dead-param-elimination`: a parameter that is never read goes, in any position, with its arguments.
//!
//! ```js
//! function area(unit, w, h) { return w * h; }        function area(w, h) { return w * h; }
//! area("cm", 2, 3); area(log(), 4, 5);          →    area(2, 3); area((log(), 4), 5);
//! ```
//!
//! A function with a rest parameter, or with a call that has a spread, is left alone.
//!
//! **Sound** because the function is only ever called, and has no `arguments`, so nothing sees its `length` or how
//! many arguments it gets. An argument with effects still runs, at the same point.
//!
//! **Pays** by one argument on each call. A parameter that is always the same constant goes too, once `propagation` has
//! replaced its reads.

use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::calls::{CallSite, known_calls};

pub fn run(cx: &mut Context<'_>) {
    let mut edits: Vec<(CallSite, Vec<bool>)> = Vec::new();
    let is_candidate = |cx: &Context<'_>, id| dead_params(cx, id).contains(&true);
    for (id, sites) in known_calls(cx, is_candidate) {
        let dead = dead_params(cx, id);
        if cx.enter(id) && cx.rewrite(id, "removed the unused parameters of {}") {
            let mut flags = dead.iter();
            cx.function_mut().params.retain(|_| flags.next() == Some(&false));
            cx.facts.changed_signature(id);
            edits.extend(sites.into_iter().map(|site| (site, dead.clone())));
        }
    }
    cx.edit_calls(edits, |cx, call, dead| Call { args: live_arguments(cx, call.args, dead), ..call });
}

fn dead_params(cx: &Context<'_>, id: FuncId) -> Vec<bool> {
    let function = &cx.program().functions[id];
    let is_dead = |param: &Element| {
        let is_unused =
            |symbol| cx.usage(symbol).reads == 0 && cx.usage(symbol).writes == 1 && cx.symbol(symbol).pins.is_empty();
        let has_plain_default = param.default.is_none_or(|default| function[default].literal().is_some());
        function.rest.is_none() && has_plain_default && param.target.symbol().is_some_and(is_unused)
    };
    function.params.iter().map(is_dead).collect()
}

fn live_arguments(cx: &mut Context<'_>, old_args: Vec<ExprId>, dead: &[bool]) -> Vec<ExprId> {
    let (mut args, mut pending) = (Vec::new(), Vec::new());
    for (position, arg) in old_args.into_iter().enumerate() {
        if dead.get(position) == Some(&false) {
            pending.push(arg);
            args.push(cx.sequence(std::mem::take(&mut pending)));
        } else {
            pending.extend(cx.side_effects(arg));
        }
    }
    if !pending.is_empty() {
        let feeds_parameter = args.len() < dead.iter().filter(|&&dead| !dead).count();
        pending.extend(feeds_parameter.then(|| cx.expr(Expr::UNDEFINED)));
        args.push(cx.sequence(pending));
    }
    args
}
