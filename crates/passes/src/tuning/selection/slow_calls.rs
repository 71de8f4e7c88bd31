//! Part of `instruction-selection`: an operation that Hermes leaves to a slow routine is written so that it takes a fast
//! one, or none.
//!
//! ```js
//! list.slice()                     list.concat()
//! queue.shift()                    queue.splice(0, 1)[0]
//! names.includes(name)             names.indexOf(name) >= 0
//! line.startsWith("#")        →    line[0] === "#"
//! Math.imul(hash, 0x01000193)      hash * 403 + (hash * 256 << 16) | 0
//! Math.max(a, b)                   a > b ? a : b > a ? b : Math.max(a, b)
//! hour % 24                        hour >>> 0 === hour ? hour - (hour / 24 >>> 0) * 24 : hour % 24
//! ```
//!
//! **Sound** because the receivers are real arrays and strings with the standard methods. `indexOf` finds all that
//! `includes` does but NaN and holes, which the sought value cannot match. No product or quotient is large enough to be
//! rounded wrongly.
//!
//! **Pays** by a third to two thirds of each operation.

use burnish_analysis::Role;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::method_call;
use burnish_ir::*;

use crate::context::Context;
use crate::iteration::hot_sites;

/// The C library's `fmod` takes a step for each bit of the quotient, so it is quick for a large divisor.
const LARGEST_DIVISOR: i32 = 0xffff;

pub fn run(cx: &mut Context<'_>) {
    for id in cx.functions() {
        if !cx.costs.has_slow_routines || !cx.enter(id) {
            continue;
        }
        for site in hot_sites(cx) {
            if let Expr::Binary(BinaryOp::Rem, dividend, divisor) = cx[site.expr] {
                remainder(cx, site.expr, dividend, divisor);
            } else if let Some((receiver, name, args)) = method_call(cx.function(), site.expr) {
                match (&cx.program().atoms[name], args) {
                    ("slice", []) => copy(cx, site.expr, receiver),
                    ("shift", []) => take_first(cx, site.expr, receiver),
                    ("unshift", &[item]) if site.role == Role::Unused => put_first(cx, site.expr, receiver, item),
                    ("includes", &[sought]) if !cx.model().may_test_array_method(site, "includes") => {
                        search(cx, site.expr, receiver, sought)
                    }
                    ("startsWith", &[prefix]) => first_unit(cx, site.expr, receiver, prefix),
                    ("imul", &[value, factor]) => product(cx, site.expr, receiver, value, factor),
                    ("min", &[a, b]) => extreme(cx, site.expr, receiver, BinaryOp::Lt, [a, b]),
                    ("max", &[a, b]) => extreme(cx, site.expr, receiver, BinaryOp::Gt, [a, b]),
                    _ => None,
                };
            }
        }
    }
}

fn rename_method(cx: &mut Context<'_>, call: ExprId, name: &str) {
    let key = Key::Name(cx.intern(name));
    cx[call].member_mut().expect("it calls a method").key = key;
}

fn can_swap(cx: &Context<'_>, array: ExprId, old: &str, new: &str) -> bool {
    let model = cx.model();
    model.is_non_escaping_array(array)
        && model.can_call_array_method(new)
        && cx.facts.trust.member(Builtin::ARRAY_PROTOTYPE, old).is_some()
}

fn copy(cx: &mut Context<'_>, call: ExprId, array: ExprId) -> Option<()> {
    (can_swap(cx, array, "slice", "concat") && cx.rewrite(call, "wrote {} with `concat`"))
        .then(|| rename_method(cx, call, "concat"))
}

fn splice_at_start(cx: &mut Context<'_>, array: ExprId, count: f64, item: Option<ExprId>) -> ExprId {
    let args = [cx.literal(0.0), cx.literal(count)].into_iter().chain(item).collect();
    let key = Key::Name(cx.intern("splice"));
    cx.call(Callee::Method(Member { object: array, key }), args)
}

fn take_first(cx: &mut Context<'_>, call: ExprId, array: ExprId) -> Option<()> {
    (can_swap(cx, array, "shift", "splice") && cx.rewrite(call, "wrote {} with `splice`")).then(|| {
        let first = Member { object: splice_at_start(cx, array, 1.0, None), key: Key::Computed(cx.literal(0.0)) };
        let first = cx.expr(Expr::Member(first));
        cx.replace_with(call, first);
    })
}

fn put_first(cx: &mut Context<'_>, call: ExprId, array: ExprId, item: ExprId) -> Option<()> {
    (can_swap(cx, array, "unshift", "splice") && cx.rewrite(call, "wrote {} with `splice`")).then(|| {
        let spliced = splice_at_start(cx, array, 0.0, Some(item));
        cx.replace_with(call, spliced);
    })
}

fn search(cx: &mut Context<'_>, call: ExprId, array: ExprId, sought: ExprId) -> Option<()> {
    let is_comparable = !cx.type_of(sought).may_be(Kinds::UNDEFINED | Kinds::OTHER_NUMBER);
    (is_comparable && can_swap(cx, array, "includes", "indexOf") && cx.rewrite(call, "wrote {} with `indexOf`")).then(
        || {
            rename_method(cx, call, "indexOf");
            let index = cx[call].clone();
            let index = cx.expr(index);
            let found = cx.binary(BinaryOp::Ge, index, 0.0);
            cx.replace_with_checked(call, found, Builtin::ARRAY_PROTOTYPE, "includes");
        },
    )
}

fn is_math_with(cx: &Context<'_>, holder: ExprId, name: &str) -> bool {
    cx.model().builtin(holder).is_some_and(|math| math.path() == "Math" && cx.facts.trust.member(math, name).is_some())
        && cx.model().can_drop(holder)
        && matches!(cx[holder], Expr::Name(Name::Global(_)))
}

fn first_unit(cx: &mut Context<'_>, call: ExprId, text: ExprId, prefix: ExprId) -> Option<()> {
    let applies = matches!(cx[prefix].literal()?, Value::String(prefix) if prefix.units().len() == 1)
        && cx.type_of(text).is(Kinds::STRING | Kinds::NULLISH)
        && cx.model().can_name_builtin("String.prototype.startsWith")
        && cx.facts.trust.inherits_intact(Builtin::STRING_PROTOTYPE, "0");
    (applies && cx.rewrite(call, "wrote {} as a comparison")).then(|| {
        let key = Key::Computed(cx.literal(0.0));
        let unit = cx.expr(Expr::Member(Member { object: text, key }));
        let test = cx.expr(Expr::Binary(BinaryOp::StrictEq, unit, prefix));
        cx.replace_with_checked(call, test, Builtin::STRING_PROTOTYPE, "startsWith");
    })
}

fn product(cx: &mut Context<'_>, call: ExprId, holder: ExprId, value: ExprId, factor: ExprId) -> Option<()> {
    let &Value::Number(factor) = cx[factor].literal()? else { return None };
    let applies = is_math_with(cx, holder, "imul")
        && cx.type_of(value).is(Kinds::NUMBER)
        && factor.fract() == 0.0
        && (0.0..=u32::MAX.into()).contains(&factor);
    (applies && cx.rewrite(call, "wrote {} with operators")).then(|| {
        let (mut steps, factor) = (Vec::new(), factor as u32);
        let value = if cx.type_of(value).is(Kinds::INT32) { value } else { cx.binary(BinaryOp::BitOr, value, 0.0) };
        let value = cx.hold(value, &mut steps).symbol;
        steps.extend(cx.model().builtin(holder).and_then(|math| cx.check_for(math, "imul")));
        let [low, high] = [factor & 0xffff, factor >> 16].map(|half| cx.compare(value, BinaryOp::Mul, f64::from(half)));
        let sum = Expr::Binary(BinaryOp::Add, low, cx.binary(BinaryOp::Shl, high, 16.0));
        let sum = cx.expr(sum);
        steps.push(cx.binary(BinaryOp::BitOr, sum, 0.0));
        cx.replace_with_sequence(call, steps);
    })
}

/// Equal operands, which may be the two zeros, still go to the call. So does NaN.
fn extreme(cx: &mut Context<'_>, call: ExprId, holder: ExprId, op: BinaryOp, args: [ExprId; 2]) -> Option<()> {
    let name = if op == BinaryOp::Lt { "min" } else { "max" };
    let applies =
        is_math_with(cx, holder, name) && args.iter().all(|&it| cx.type_of(it).is(Kinds::NUMBER | Kinds::UNDEFINED));
    (applies && cx.rewrite(call, "put comparisons before {}")).then(|| {
        let mut steps = Vec::new();
        let [a, b] = args.map(|arg| cx.hold(arg, &mut steps).symbol);
        let (callee, args) = (Member { object: holder, key: Key::Name(cx.intern(name)) }, vec![cx.read(a), cx.read(b)]);
        let general = cx.call(Callee::Method(callee), args);
        steps.push([(b, a), (a, b)].into_iter().fold(general, |otherwise, (winner, other)| {
            let test = Expr::Binary(op, cx.read(winner), cx.read(other));
            let choice = Expr::Conditional { test: cx.expr(test), then: cx.read(winner), otherwise };
            cx.expr(choice)
        }));
        cx.replace_with_sequence(call, steps);
    })
}

fn remainder(cx: &mut Context<'_>, expr: ExprId, dividend: ExprId, divisor: ExprId) -> Option<()> {
    let divisor = f64::from(cx[divisor].literal()?.as_int32().filter(|it| (2..=LARGEST_DIVISOR).contains(it))?);
    let ty = cx.type_of(dividend);
    (ty.is(Kinds::NUMBER) && cx.rewrite(expr, "wrote {} with a division")).then(|| {
        let mut steps = Vec::new();
        let held = cx.hold(dividend, &mut steps).symbol;
        let quotient = cx.compare(held, BinaryOp::Div, divisor);
        let quotient = cx.binary(BinaryOp::UShr, quotient, 0.0);
        let rest = Expr::Binary(BinaryOp::Sub, cx.read(held), cx.binary(BinaryOp::Mul, quotient, divisor));
        let mut rest = cx.expr(rest);
        if !ty.is(Kinds::INT32) || ty.range().is_none_or(|(least, _)| least < 0) {
            let is_whole = Expr::Binary(BinaryOp::StrictEq, cx.compare(held, BinaryOp::UShr, 0.0), cx.read(held));
            let (test, otherwise) = (cx.expr(is_whole), cx.compare(held, BinaryOp::Rem, divisor));
            rest = cx.expr(Expr::Conditional { test, then: rest, otherwise });
        }
        steps.push(rest);
        cx.replace_with_sequence(expr, steps);
    })
}
