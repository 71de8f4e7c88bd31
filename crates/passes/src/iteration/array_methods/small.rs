//! Part of `array-method-lowering`: a method that reads or writes an element or a few becomes those accesses.
//!
//! ```js
//! stack.push(x);   →   stack[stack.length] = x;
//! stack.at(-1)     →   (i = stack.length - 1) >= 0 ? stack[i] : void 0
//! ```
//!
//! **Sound** because the heap analysis proves a real array with the standard methods, and no prototype has an element.
//! The value is worked out before the length is read, as it is for the call. A typed array's `set` of a short literal
//! becomes stores only where the offset passes the test that `set` would make.
//!
//! **Pays** by a call of a built-in, which on an interpreter costs more than twice the access.

use burnish_analysis::Role;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::{dense_elements, method_call};
use burnish_ir::*;

use crate::context::Context;
use crate::iteration::hot_sites;
use crate::rewrite::build::Held;

const MOST_STORES: usize = 8;
const LONGEST_LITERAL: i32 = 16;

pub fn run(cx: &mut Context<'_>) {
    for site in hot_sites(cx).filter(|_| cx.costs.expands_methods).collect::<Vec<_>>() {
        if let Some((array, name, &[arg])) = method_call(cx.function(), site.expr)
            && cx.model().is_non_escaping_array(array)
        {
            match &cx.program().atoms[name] {
                "push" if site.role == Role::Unused => push(cx, site.expr, array, arg),
                "at" if !cx.model().may_test_array_method(site, "at") => from_end(cx, site.expr, array, arg),
                "fill" => filled(cx, site.expr, array, arg),
                _ => None,
            };
        }
    }
}

/// Lowers `set` on typed arrays. This must run only once, since the original call stays as the fallback.
pub fn typed_stores(cx: &mut Context<'_>) {
    for site in hot_sites(cx) {
        if let Some((array, name, &[source, offset])) = method_call(cx.function(), site.expr)
            && &cx.program().atoms[name] == "set"
            && cx.model().is_non_escaping_collection(array, Proved::TYPED_ARRAY)
        {
            set(cx, site.expr, array, source, offset);
        }
    }
}

fn push(cx: &mut Context<'_>, call: ExprId, array: ExprId, value: ExprId) -> Option<()> {
    // A nullish receiver throws before the argument runs.
    let fails_in_order = !cx.type_of(array).may_be(Kinds::NULLISH) || cx.model().can_drop(value);
    (fails_in_order && cx.rewrite(call, "replaced {} by a store")).then(|| {
        let mut steps = Vec::new();
        let array = cx.hold(array, &mut steps);
        steps.push(cx.append(array, value));
        cx.replace_with_sequence(call, steps);
    })
}

fn from_end(cx: &mut Context<'_>, call: ExprId, array: ExprId, index: ExprId) -> Option<()> {
    let distance = -f64::from(cx[index].literal()?.as_int32().filter(|&index| index < 0)?);
    cx.rewrite(call, "replaced {} by a load").then(|| {
        let mut steps = Vec::new();
        let array = cx.hold(array, &mut steps);
        let length = cx.length_of(array);
        let position = cx.binary(BinaryOp::Sub, length, distance);
        let position = cx.hold(position, &mut steps).symbol;
        steps.extend(cx.check_for(Builtin::ARRAY_PROTOTYPE, "at"));
        let (test, then) = (cx.compare(position, BinaryOp::Ge, 0.0), cx.element(array, position));
        let choice = Expr::Conditional { test, then, otherwise: cx.expr(Expr::UNDEFINED) };
        steps.push(cx.expr(choice));
        cx.replace_with_sequence(call, steps);
    })
}

/// `new Array(3).fill(x)` becomes `[x, x, x]`.
fn filled(cx: &mut Context<'_>, call: ExprId, array: ExprId, value: ExprId) -> Option<()> {
    let (callee, args) = match &cx[array] {
        Expr::New(new) => (new.callee, &new.args),
        Expr::Call(call) => (if let Callee::Value(callee) = call.callee { callee } else { return None }, &call.args),
        _ => return None,
    };
    let &[length] = &args[..] else { return None };
    let length = cx[length].literal()?.as_int32().filter(|length| (1..=LONGEST_LITERAL).contains(length))?;
    let is_standard =
        cx.model().builtin(callee) == Some(Builtin::ARRAY) && cx.model().can_name_builtin("Array.prototype.fill");
    (is_standard && cx.rewrite(call, "replaced {} by a literal")).then(|| {
        let mut steps = Vec::new();
        let (facts, value) = (cx.function().heap_facts(call), cx.hold(value, &mut steps));
        steps.extend(cx.check_for(Builtin::ARRAY_PROTOTYPE, "fill"));
        let items = (0..length).map(|_| cx.again(value)).collect();
        let literal = cx.typed(Expr::Array(items), Type::of(Kinds::ARRAY));
        cx.function_mut().set_heap_facts(literal, HeapFacts::default().with_value_of(facts));
        steps.push(literal);
        cx.replace_with_sequence(call, steps);
    })
}

/// `bytes.set([a, b], i)` becomes two stores. An offset that is not an index, or leaves too little room, still goes to
/// `set`.
fn set(cx: &mut Context<'_>, call: ExprId, array: ExprId, source: ExprId, offset: ExprId) -> Option<()> {
    let values = dense_elements(cx.function(), source).filter(|values| values.len() <= MOST_STORES)?.to_vec();
    let are_numbers = values.iter().chain([&offset]).all(|&value| cx.type_of(value).is(Kinds::NUMBER));
    if !are_numbers || cx.type_of(array).may_be(Kinds::NULLISH) || !cx.rewrite(call, "replaced {} by stores") {
        return None;
    }
    let mut steps = Vec::new();
    let array = cx.hold(array, &mut steps);
    let values: Vec<Held> = values.into_iter().map(|value| cx.hold(value, &mut steps)).collect();
    let offset = cx.hold(offset, &mut steps);
    let is_index = Expr::Binary(BinaryOp::StrictEq, cx.compare(offset.symbol, BinaryOp::UShr, 0.0), cx.again(offset));
    let has_room =
        Expr::Binary(BinaryOp::Le, cx.compare(offset.symbol, BinaryOp::Add, values.len() as f64), cx.length_of(array));
    let test = Expr::Logical(LogicalOp::And, cx.expr(is_index), cx.expr(has_room));
    let store = |(position, &value): (usize, &Held)| {
        let element = Member {
            object: cx.again(array),
            key: Key::Computed(cx.compare(offset.symbol, BinaryOp::Add, position as f64)),
        };
        let value = cx.again(value);
        let store = cx.assign(Target::Member(element), value);
        cx.prove(store, Proved::PLAIN);
        store
    };
    let mut stores: Vec<ExprId> = values.iter().enumerate().map(store).collect();
    stores.push(cx.expr(Expr::UNDEFINED));
    let literal = Expr::Array(values.iter().map(|&value| cx.again(value)).collect());
    let args = vec![cx.expr(literal), cx.again(offset)];
    let otherwise = cx.call_method(array, "set", args);
    let choice = Expr::Conditional { test: cx.expr(test), then: cx.sequence(stores), otherwise };
    steps.push(cx.expr(choice));
    cx.replace_with_sequence(call, steps);
    Some(())
}
