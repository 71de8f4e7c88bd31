//! Part of `devirtualization`: calls that the language makes are written out, so that the next round can resolve them.
//!
//! ```js
//! `total: ${price}`        →   `total: ${price.toString()}`
//! hero.health -= damage;   →   t = hero; t.health = t.health - damage;
//! ```
//!
//! **Sound** because the heap analysis finds that the conversion would call just that method, and get a string.
//!
//! **Pays** because the class can then become a literal.

use burnish_analysis::{ImplicitCall, Site};
use burnish_ir::*;

use crate::context::Context;

/// Returns whether it wrote out any.
pub fn write_out(cx: &mut Context<'_>, calls: impl IntoIterator<Item = ((FuncId, ExprId), ImplicitCall)>) -> bool {
    let before = cx.log.rewrites();
    cx.edit_each(calls.into_iter().collect(), |cx, expr, &call| {
        let is_free = |site: Site| site.expr == expr && site.place.is_open();
        if cx.is_open()
            && cx.sites().any(is_free)
            && can_write_out(cx, expr, call)
            && cx.rewrite(expr, "wrote out the calls of {}")
        {
            match call {
                ImplicitCall::ToString => call_to_string(cx, expr),
                ImplicitCall::Accessors => load_and_store(cx, expr),
            }
        }
    });
    cx.log.rewrites() > before
}

/// A step is written as a sum only for a number.
fn can_write_out(cx: &Context<'_>, expr: ExprId, call: ImplicitCall) -> bool {
    !matches!((call, &cx[expr]), (ImplicitCall::Accessors, Expr::Update { .. }))
        || cx.function().old_type(expr).is(Kinds::NUMBER)
}

/// `null` and `undefined` are left to the conversion that follows.
fn call_to_string(cx: &mut Context<'_>, expr: ExprId) {
    let (value, mut steps) = (cx.detach(expr), Vec::new());
    let held = cx.type_of(value).may_be(Kinds::NULLISH).then(|| cx.hold(value, &mut steps));
    let object = held.map_or(value, |held| cx.again(held.present()));
    let method = Member { object, key: Key::Name(cx.intern("toString")) };
    let call = cx.call(Callee::Method(method), Vec::new());
    let guarded = held.map(|held| Expr::Logical(LogicalOp::And, cx.again(held), call));
    steps.push(guarded.map_or(call, |guarded| cx.expr(guarded)));
    cx.replace_with_sequence(expr, steps);
}

fn load_and_store(cx: &mut Context<'_>, expr: ExprId) {
    let (Member { object, key }, mut steps) = (*cx[expr].member().expect("it is an access"), Vec::new());
    let (op, operand) = match cx[expr] {
        Expr::Assign { op: AssignOp::Binary(op), value, .. } => (op, value),
        Expr::Update { op: UpdateOp::Increment, .. } => (BinaryOp::Add, cx.literal(1.0)),
        _ => (BinaryOp::Sub, cx.literal(1.0)),
    };
    let object = cx.hold(object, &mut steps);
    let load = Expr::Member(Member { object: cx.again(object), key });
    let value = Expr::Binary(op, cx.expr(load), operand);
    let value = cx.expr(value);
    let value = cx.hold(value, &mut steps);
    let (target, value) = (Target::Member(Member { object: cx.again(object.present()), key }), cx.again(value));
    steps.push(cx.assign(target, value));
    cx.replace_with_sequence(expr, steps);
}
