//! Part of `constant-hoisting`: a built-in function is looked up once, and called through a variable.
//!
//! ```js
//! function cell(x) { return Math.floor(x / size); }   →   var floor = Math.floor;
//!                                                         function cell(x) { return floor(x / size); }
//! ```
//!
//! **Sound** because the file leaves the built-in alone, and it does not use its receiver. The variable is set before
//! anything else in a function around the call, and no function that could be sent elsewhere as text comes to need it.
//! A function that is newer than ES5 may be installed later, so its call is `(imul || Math.imul)(a, b)`.
//!
//! **Pays** by a global and a property look-up on each call.

use burnish_analysis::Traits;
use burnish_analysis::builtins::Builtin;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::rewrite::hoisting::{Hoisted, Homes};

pub fn run(cx: &mut Context<'_>) {
    let homes = Homes::new(cx);
    let mut variables: FxHashMap<(FuncId, Builtin), SymbolId> = FxHashMap::default();
    let mut hoisted = Hoisted::default();
    for id in cx.functions() {
        if !cx.bindings().census(id).traits.contains(Traits::GLOBAL | Traits::CALL) || !cx.enter(id) {
            continue;
        }
        for site in cx.sites().filter(|site| site.place.is_open() && !site.place.is_cold()) {
            if let Some((holder, name, builtin)) = global_method(cx, site.expr)
                && let Some(home) = homes.best(cx, id, site.place.loops > 0)
                && cx.bindings().sees_global(home, holder)
                && cx.rewrite(site.expr, "cached the built-in of {}")
            {
                let variable = *variables
                    .entry((home, builtin))
                    .or_insert_with(|| hoisted.add(cx, home, name, move |cx| look_up(cx, holder, name)));
                let mut callee = cx.read(variable);
                if builtin.may_be_missing() {
                    let again = look_up(cx, holder, name);
                    callee = cx.expr(Expr::Logical(LogicalOp::Or, callee, again));
                }
                if let Expr::Call(call) = &mut cx[site.expr] {
                    call.callee = Callee::Value(callee);
                }
            }
        }
    }
    hoisted.store(cx);
}

fn look_up(cx: &mut Context<'_>, holder: Atom, name: Atom) -> ExprId {
    let object = cx.expr(Expr::Name(Name::Global(holder)));
    cx.expr(Expr::Member(Member { object, key: Key::Name(name) }))
}

/// The holder, the name and the built-in of a call such as `Math.floor(x)`.
fn global_method(cx: &Context<'_>, expr: ExprId) -> Option<(Atom, Atom, Builtin)> {
    let Expr::Call(call) = &cx[expr] else { return None };
    let Callee::Method(Member { object, key: Key::Name(name) }) = call.callee else { return None };
    let Expr::Name(Name::Global(holder)) = cx[object] else { return None };
    let builtin = cx.model().builtin_callee(&call.callee, Type::ANY).filter(|builtin| builtin.ignores_receiver())?;
    cx.model().can_drop(object).then_some((holder, name, builtin))
}
