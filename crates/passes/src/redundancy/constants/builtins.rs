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
//! The look-up that stands for a call which became a loop is cached likewise: `flatMap || Array.prototype.flatMap.length`.
//!
//! **Pays** by a global and a property look-up on each call.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Role, Site, Traits};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::rewrite::hoisting::{Hoisted, Homes};

pub fn run(cx: &mut Context<'_>) {
    let homes = Homes::new(cx);
    let mut variables: FxHashMap<(FuncId, Builtin), SymbolId> = FxHashMap::default();
    let mut hoisted = Hoisted::default();
    for id in cx.functions() {
        if !cx.bindings().census(id).traits.contains(Traits::GLOBAL) || !cx.enter(id) {
            continue;
        }
        for site in cx.sites().filter(|site| site.place.is_open() && !site.place.is_cold()) {
            if let Some((builtin, is_check)) = use_of_builtin(cx, site)
                && let Some(home) = homes.best(cx, id, site.place.loops > 0)
                && cx.model().can_name_builtin(builtin.path())
                && cx.rewrite(site.expr, "cached the built-in of {}")
            {
                let name = cx.intern(builtin.path().rsplit('.').next().expect("a path has a name"));
                let variable = *variables
                    .entry((home, builtin))
                    .or_insert_with(|| hoisted.add(cx, home, name, move |cx| cx.builtin_at(builtin.path())));
                let mut cached = cx.read(variable);
                if builtin.may_be_missing() {
                    let again = if is_check { cx.detach(site.expr) } else { cx.builtin_at(builtin.path()) };
                    cached = cx.expr(Expr::Logical(LogicalOp::Or, cached, again));
                }
                match &mut cx[site.expr] {
                    Expr::Call(call) => call.callee = Callee::Value(cached),
                    _ => cx.replace_with(site.expr, cached),
                }
            }
        }
    }
    hoisted.store(cx);
}

/// The built-in of a call such as `Math.floor(x)`, or with the flag that of a [check](Context::check_for).
fn use_of_builtin(cx: &Context<'_>, site: Site) -> Option<(Builtin, bool)> {
    let model = cx.model();
    match &cx[site.expr] {
        Expr::Call(call) => {
            let Callee::Method(Member { object, key: Key::Name(_) }) = call.callee else { return None };
            let builtin = model.builtin_callee(&call.callee, Type::ANY).filter(|builtin| builtin.ignores_receiver())?;
            let is_on_global = matches!(cx[object], Expr::Name(Name::Global(_))) && builtin.path().contains('.');
            (is_on_global && model.can_drop(object)).then_some((builtin, false))
        }
        &Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) }) if site.role == Role::Unused => {
            let Expr::Member(Member { object: holder, key: Key::Name(name) }) = cx[object] else { return None };
            let builtin = model.property(model.builtin(holder)?, name).filter(|it| it.may_be_missing())?;
            (builtin.path().contains('.') && model.can_drop(holder)).then_some((builtin, true))
        }
        _ => None,
    }
}
