//! Part of `signature-specialization`: `call` and `apply` on one of the file's functions become plain calls, which can
//! be inlined.
//!
//! ```js
//! function grow(by) { this.size += by; }          function grow(self, by) { self.size += by; }
//! grow.call(box, 2);                          →   grow(box, 2);
//! compare.apply(this, [a, b]);                    compare(a, b);            // it has no use for `this`
//! ```
//!
//! **Sound** because the function has only the standard `call` and `apply`: nothing else is done with it, or the heap
//! analysis has seen all that is. A receiver becomes a parameter only if every call passes one, and it is an object or
//! the function is strict.
//!
//! **Pays** by a call of a built-in, and by the inlining that follows.

use burnish_analysis::Traits;
use burnish_analysis::builtins::Builtin;
use burnish_ir::*;

use crate::context::{Context, is_open};
use crate::rewrite::calls::{CallSite, forwarded, forwarded_calls};
use crate::signatures::rewriter::{self, Change};

/// Turns `f.call(x, a)` into `f(a)`, where the heap analysis knows that `f` ignores its receiver.
pub fn drop_receivers(cx: &mut Context<'_>) {
    for site in cx.sites().filter(|site| site.place.is_open()) {
        if cx.function().is_proved(site.expr, Proved::FORWARDS)
            && let Some((callee, receiver, args)) = forwarded(cx.program(), cx.function(), site.expr)
            && cx.can_delete(receiver)
            && cx.rewrite(site.expr, "turned {} into a plain call")
        {
            let mut steps = Vec::new();
            let mut callee = cx.hold(callee, &mut steps);
            if callee.ty.may_be(Kinds::NULLISH) {
                // This fails where the look-up would have, before the arguments run.
                let method = Key::Name(cx.intern("call"));
                steps.push(cx.plain_load(callee, method));
                callee = callee.present();
            }
            let callee = cx.again(callee);
            steps.push(cx.call(Callee::Value(callee), args));
            cx.replace_with_sequence(site.expr, steps);
        }
    }
}

/// Makes the receiver a parameter of each function that is only ever used through `call` and `apply`.
pub fn pass_receivers(cx: &mut Context<'_>) {
    let are_standard =
        ["call", "apply"].into_iter().all(|name| cx.facts.trust.is_intact(Builtin::FUNCTION_PROTOTYPE, name));
    if !are_standard || ["call", "apply"].into_iter().all(|name| cx.program().atoms.find(name).is_none()) {
        return;
    }
    let decide =
        |cx: &Context<'_>, id, sites: &[CallSite]| can_pass_receiver(cx, id, sites).then_some(Change::PassReceiver);
    rewriter::change_all(cx, forwarded_calls(cx), "turned the receiver of {} into a parameter", decide);
}

fn can_pass_receiver(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    let function = &program.functions[id];
    let passes_object = |site: &CallSite| {
        let code = &program.functions[site.caller];
        forwarded(program, code, site.call).is_some_and(|(_, receiver, _)| code.type_of(receiver).is(Kinds::ANY_OBJECT))
    };
    let sharers = || bindings.nested(id).filter(|&inner| bindings.receiver_owner(program, inner) == id);
    let can_change = function.kind == FunctionKind::Plain
        && function.arguments.is_none()
        && sharers()
            .all(|inner| is_open(&program.functions[inner]) && !program.functions[inner].is(FunctionFlags::ISOLATED))
        && !sharers().any(|inner| bindings.census(inner).traits.contains(Traits::HOME));
    let needs_no_boxing =
        function.is(FunctionFlags::STRICT) || !bindings.uses_receiver(program, id) || sites.iter().all(passes_object);
    can_change && needs_no_boxing
}
