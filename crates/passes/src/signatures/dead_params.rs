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

use super::rewriter::{self, Change};
use crate::context::Context;
use crate::rewrite::calls::{CallSite, known_calls};

pub fn run(cx: &mut Context<'_>) {
    let candidates = known_calls(cx, |cx, id| dead_params(cx, id).contains(&true));
    let decide = |cx: &Context<'_>, id, _: &[CallSite]| Some(Change::Drop(dead_params(cx, id)));
    rewriter::change_all(cx, candidates, "removed the unused parameters of {}", decide);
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
