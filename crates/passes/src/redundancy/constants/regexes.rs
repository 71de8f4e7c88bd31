//! Part of `constant-hoisting`: a regular expression whose identity is never seen is made once.
//!
//! ```js
//! function isNumber(s) { return /^\d+$/.test(s); }   →   var pattern = /^\d+$/;
//!                                                        function isNumber(s) { return pattern.test(s); }
//! ```
//!
//! This covers `test` and `exec` without the `g` or `y` flag, and the matching methods of a proved string without `y`.
//!
//! **Sound** because the object goes only to standard methods that the file leaves alone, and with these flags they
//! neither keep it nor depend on what an earlier match left in it.
//!
//! **Pays** by an object on each use.

use burnish_analysis::Traits;
use burnish_ir::shape::method_call;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::hoisting::{Hoisted, Homes};

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.trust.regexp_is_intact() {
        return;
    }
    let (homes, mut hoisted) = (Homes::new(cx), Hoisted::default());
    for id in cx.functions() {
        if !cx.bindings().census(id).traits.contains(Traits::REGEXP) || !cx.enter(id) {
            continue;
        }
        for site in cx.sites().filter(|site| site.place.is_open() && !site.place.is_cold()) {
            if let Some(literal) = stateless_literal(cx, site.expr)
                && let Some(home) = homes.best(cx, id, site.place.loops > 0)
                && cx.rewrite(literal, "hoisted a regular expression")
            {
                let (regexp, name) = (cx[literal].clone(), cx.intern("pattern"));
                let variable = hoisted.add(cx, home, name, |cx| cx.expr(regexp));
                cx[literal] = Expr::Name(Name::initialized(variable));
            }
        }
    }
    hoisted.store(cx);
}

fn stateless_literal(cx: &Context<'_>, call: ExprId) -> Option<ExprId> {
    let (receiver, name, args) = method_call(cx.function(), call)?;
    let lacks =
        |expr: ExprId, flags: &[char]| matches!(&cx[expr], Expr::RegExp(regexp) if !regexp.flags.contains(flags));
    if matches!(&cx.program().atoms[name], "test" | "exec") {
        return lacks(receiver, &['g', 'y']).then_some(receiver);
    }
    // The string methods start a global match from the beginning, and finish matching before they run other code.
    let Expr::Call(call) = &cx[call] else { return None };
    let method =
        cx.model().builtin_callee(&call.callee, cx.type_of(receiver))?.path().strip_prefix("String.prototype.")?;
    let is_plain = matches!(method, "match" | "replace" | "replaceAll" | "search" | "split")
        && cx.type_of(receiver).is(Kinds::STRING);
    args.first().copied().filter(|&pattern| is_plain && lacks(pattern, &['y']))
}
