//! `small-method-lowering`: a method that reads or writes an element or a few becomes those accesses.
//!
//! ```js
//! stack.push(x); top = stack.at(-1);   →   stack[stack.length] = x; top = stack[stack.length - 1];
//! ```
//!
//! **Sound** because the heap analysis proves a real array with the standard methods, and no prototype has an element.
//! The value is worked out before the length is read, as it is for the call.
//!
//! **Pays** by a call of a built-in, which on an interpreter costs more than twice the access.

use burnish_analysis::Role;
use burnish_ir::shape::method_call;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::hoisting::runs_once;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap || !cx.costs.expands_methods {
        return;
    }
    let at_startup = runs_once(cx.program(), cx.bindings(), cx.id());
    for site in
        cx.sites().filter(|site| site.place.is_open() && !site.place.is_cold() && (site.place.loops > 0 || !at_startup))
    {
        let Some((array, name, &[arg])) = method_call(cx.function(), site.expr) else { continue };
        if cx.model().is_enclosed_array(array) {
            match &cx.program().atoms[name] {
                "push" if site.role == Role::Unused => push(cx, site.expr, array, arg),
                "at" => at(cx, site.expr, array, arg),
                _ => None,
            };
        }
    }
}

fn push(cx: &mut Context<'_>, call: ExprId, array: ExprId, value: ExprId) -> Option<()> {
    // A missing array fails before the argument runs.
    let fails_in_order = !cx.type_of(array).may_be(Kinds::NULLISH) || cx.model().can_drop(value);
    (fails_in_order && cx.rewrite(call, "replaced {} by a store")).then(|| {
        let mut steps = Vec::new();
        let array = cx.hold(array, &mut steps);
        steps.push(cx.append(array, value));
        cx.replace_with_sequence(call, steps);
    })
}

fn at(cx: &mut Context<'_>, call: ExprId, array: ExprId, position: ExprId) -> Option<()> {
    // An enclosed array may have been given a property `-1`, which `at` would not see.
    let offset = cx[position]
        .literal()?
        .as_int32()
        .filter(|&offset| offset >= 0 || cx.function().is_proved(array, Proved::FULL))?;
    cx.rewrite(call, "replaced {} by a load").then(|| {
        let mut steps = Vec::new();
        let array = cx.hold(array, &mut steps);
        let index = if offset >= 0 {
            position
        } else {
            let length = cx.length_of(array);
            cx.binary(BinaryOp::Sub, length, -f64::from(offset))
        };
        steps.push(cx.plain_load(array, Key::Computed(index)));
        cx.replace_with_sequence(call, steps);
    })
}
