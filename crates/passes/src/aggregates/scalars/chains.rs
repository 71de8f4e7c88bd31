//! Part of `scalar-replacement`: an optional chain becomes a test and plain accesses, which the other passes can see
//! into.
//!
//! ```js
//! best?.distance   →   best ? best.distance : void 0
//! ```
//!
//! **Sound** because the head is evaluated once, and is proved to be a primitive or a non-escaping object. So it is not
//! `document.all`, the one value for which `== null` and `?.` disagree.
//!
//! **Pays** because a chain may run any code as far as the effect model knows, and lets its head escape.

use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap {
        return;
    }
    for site in cx.sites().filter(|site| site.place.is_open()) {
        if let Expr::Chain(chain) = &cx[site.expr]
            && let Callee::Value(head) = chain.head
            && let ty = cx.type_of(head)
            && ty.may_be(Kinds::NULLISH)
            && !ty.is(Kinds::NULLISH)
            && !ty.may_be(Kinds::UNKNOWN_OBJECT)
            && cx.rewrite(site.expr, "turned {} into a test")
        {
            // What is left is a chain whose head is never nullish, so `constant-folding` will drop its `?.`.
            let (value, mut steps) = (cx.detach(head), Vec::new());
            let held = cx.hold(value, &mut steps);
            let (present, mut test) = (cx.again(held.present()), cx.again(held));
            cx.replace_with(head, present);
            if !ty.is(Kinds::ANY_OBJECT | Kinds::NULLISH) {
                test = cx.binary(BinaryOp::Ne, test, Value::Null);
            }
            let (then, otherwise) = (cx.detach(site.expr), cx.expr(Expr::UNDEFINED));
            steps.push(cx.expr(Expr::Conditional { test, then, otherwise }));
            cx.replace_with_sequence(site.expr, steps);
        }
    }
}
