//! `call-forwarding`: `call` and `apply` on one of the file's functions become plain calls, which can be inlined.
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
use burnish_ir::shape::{dense_elements, has_spread, method_call};
use burnish_ir::*;

use crate::context::{Context, is_open};
use crate::rewrite::queries::assigned_variable;

/// The function, the receiver and the arguments of a call by `call`, or by `apply` with a literal.
fn forwarded(program: &Program, code: &Function, expr: ExprId) -> Option<(ExprId, ExprId, Vec<ExprId>)> {
    let (callee, name, args) = method_call(code, expr)?;
    let (&receiver, rest) = args.split_first().filter(|_| !has_spread(code, &args[..1]))?;
    match (&program.atoms[name], rest) {
        ("call", _) => Some((callee, receiver, rest.to_vec())),
        ("apply", &[list]) => Some((callee, receiver, dense_elements(code, list)?.to_vec())),
        _ => None,
    }
}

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
    let found = cx.gather(|code, expr| assigned_variable(code, forwarded(cx.program(), code, expr)?.0));
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_unstable_by_key(|&(symbol, _)| symbol);
    let plans: Vec<_> =
        found.into_iter().filter_map(|(symbol, calls)| Some((callee_of(cx, symbol, &calls)?, calls))).collect();
    let mut edits = Vec::new();
    for (id, calls) in plans {
        if cx.enter(id) && cx.rewrite(id, "turned the receiver of {} into a parameter") {
            add_receiver(cx);
            edits.extend(calls.into_iter().map(|call| (call, ())));
        }
    }
    cx.edit_each(edits, |cx, expr, ()| {
        let (callee, receiver, args) = forwarded(cx.program(), cx.function(), expr).expect("gathered so");
        let (call, facts) =
            (cx.call(Callee::Value(callee), [vec![receiver], args].concat()), cx.function().heap_facts(expr));
        cx.function_mut().set_heap_facts(call, HeapFacts::default().with_value_of(facts));
        cx.replace_with(expr, call);
    });
}

fn callee_of(cx: &Context<'_>, symbol: SymbolId, calls: &[(FuncId, ExprId)]) -> Option<FuncId> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let id = bindings.function_in(program, symbol).filter(|&id| bindings.holder(program, id) == Some(symbol))?;
    let function = &program.functions[id];
    let passes_object = |&(caller, call): &(FuncId, ExprId)| {
        let code = &program.functions[caller];
        forwarded(program, code, call).is_some_and(|(_, receiver, _)| code.type_of(receiver).is(Kinds::ANY_OBJECT))
    };
    let sharers = || bindings.nested(id).filter(|&inner| bindings.receiver_owner(program, inner) == id);
    let is_all_known = cx.usage(symbol).reads as usize == calls.len()
        && cx.symbol(symbol).pins.is_empty()
        && !bindings.only_definition(program, symbol)?.leaks
        && function.own_name.is_none_or(|name| cx.usage(name).reads == 0);
    let can_change = function.kind == FunctionKind::Plain
        && function.arguments.is_none()
        && sharers()
            .all(|inner| is_open(&program.functions[inner]) && !program.functions[inner].is(FunctionFlags::ISOLATED))
        && !sharers().any(|inner| bindings.census(inner).traits.contains(Traits::HOME));
    let needs_no_boxing =
        function.is(FunctionFlags::STRICT) || !bindings.uses_receiver(program, id) || calls.iter().all(passes_object);
    (is_all_known && can_change && needs_no_boxing).then_some(id)
}

/// Makes `this` the first parameter of the function.
pub fn add_receiver(cx: &mut Context<'_>) {
    let (id, receiver) = (cx.id(), cx.named_temporary("self"));
    cx.symbol_mut(receiver).kind = SymbolKind::Parameter;
    cx.function_mut().params.insert(0, Element { target: Target::Name(Name::initialized(receiver)), default: None });
    cx.facts.changed_signature(id);
    for inner in cx.sharing_receiver(id) {
        cx.enter(inner);
        for site in cx.census().outline.clone().exprs.iter() {
            if matches!(cx[site.expr], Expr::This { .. }) {
                cx[site.expr] = Expr::Name(Name::initialized(receiver));
            }
        }
    }
}
