//! `pure-eval`: built-ins are run at compile time on constants, and replaced by operators on integers.
//!
//! ```js
//! Math.max(2, "abc".length) * Math.PI   →   3 * 3.141592653589793
//! Math.floor(index / 4)                 →   index >> 2          // if index is an integer and not negative
//! ```
//!
//! **Sound** because the trust analysis finds the built-ins that the file may change, and because the table of
//! built-ins evaluates only what the specification fixes to the last bit.
//!
//! **Pays** always, except that -Os keeps a call that is shorter than its value.

use burnish_analysis::Site;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::{has_spread, literal_length};
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    for site in cx.sites() {
        let value = match &cx[site.expr] {
            Expr::Member(member) => read(cx, member),
            Expr::Call(call) => {
                let receiver =
                    if let Callee::Method(member) = call.callee { cx.type_of(member.object) } else { Type::ANY };
                let Some(builtin) = cx.model().builtin_callee(&call.callee, receiver) else { continue };
                // The call may be there to find out whether the engine has the function.
                if builtin.may_be_missing() && !cx.model().can_drop_own(site.expr) {
                    continue;
                }
                let value = evaluate(cx, builtin, call);
                if value.is_none() {
                    use_operators(cx, site, builtin);
                }
                value
            }
            _ => None,
        };
        if let Some(value) = value
            && only_lookups_are_lost(cx, site.expr)
            && cx.rewrite(site.expr, "evaluated {}")
        {
            cx.replace(site.expr, Expr::Literal(value));
        }
    }
}

/// Whether the path to the built-in can go. It cannot if it starts at a variable that may be in its dead zone.
fn only_lookups_are_lost(cx: &Context<'_>, expr: ExprId) -> bool {
    cx.model().operands(expr).first().is_none_or(|holder| cx.can_delete(holder.expr))
}

fn read(cx: &Context<'_>, member: &Member) -> Option<Value> {
    let Expr::Literal(Value::String(text)) = &cx[member.object] else {
        return cx.model().builtin_constant(member).filter(|_| !cx.costs.for_size);
    };
    match member.key {
        Key::Name(Atom::LENGTH) => Some((text.len() as f64).into()),
        Key::Computed(index) => {
            let unit = text.units().get(cx[index].literal()?.as_array_index()? as usize)?;
            Some(Value::String(vec![*unit].into()))
        }
        _ => None,
    }
}

fn evaluate(cx: &Context<'_>, builtin: Builtin, call: &Call) -> Option<Value> {
    let args: Vec<Value> = call.args.iter().map(|&arg| cx[arg].literal().cloned()).collect::<Option<_>>()?;
    let this = match call.callee {
        Callee::Method(member) if !builtin.ignores_receiver() => cx[member.object].literal()?,
        _ => &Value::Undefined,
    };
    let written = || builtin.path().len() + args.iter().chain([this]).map(literal_length).sum::<usize>();
    builtin.evaluate(this, &args).filter(|value| !cx.costs.for_size || literal_length(value) <= written())
}

fn use_operators(cx: &mut Context<'_>, Site { expr, place, .. }: Site, builtin: Builtin) -> Option<()> {
    let Expr::Call(call) = &cx[expr] else { return None };
    if has_spread(cx.function(), &call.args) || !only_lookups_are_lost(cx, expr) {
        return None;
    }
    let is = |arg: ExprId, kinds| cx.type_of(arg).is(kinds);
    let can_expand = cx.costs.expands_math && cx.is_open() && place.is_open();
    let can_compare = |a, b| can_expand && is(a, Kinds::INT32) && is(b, Kinds::INT32);
    let can_clamp = |bound: ExprId, value| {
        let is_integer = cx[bound].literal().and_then(Value::as_int32).is_some();
        can_expand && is_integer && is(value, Kinds::NUMBER)
    };
    match (builtin.path(), &call.args[..]) {
        ("Math.floor" | "Math.ceil" | "Math.round" | "Math.trunc", &[arg]) if is(arg, Kinds::INT32) => {
            keep(cx, expr, arg)
        }
        ("Math.abs", &[arg]) if lower_bound(cx, arg) >= Some(0) => keep(cx, expr, arg),
        ("Math.abs", &[arg]) if can_expand && is(arg, Kinds::NUMBER) && !place.is_cold() => magnitude(cx, expr, arg),
        ("Number", &[arg]) if is(arg, Kinds::NUMBER) => keep(cx, expr, arg),
        ("String", &[arg]) if is(arg, Kinds::STRING) => keep(cx, expr, arg),
        ("Boolean", &[arg]) => cx.rewrite(expr, "replaced {} by `!!`").then(|| {
            let negated = cx.not(arg);
            cx.replace(expr, Expr::Unary(UnaryOp::Not, negated));
        }),
        ("Math.floor" | "Math.trunc", &[arg]) => divide_integers(cx, expr, arg),
        ("Math.min", &[a, b]) if can_compare(a, b) => choose(cx, expr, BinaryOp::Lt, [a, b]),
        ("Math.max", &[a, b]) if can_compare(a, b) => choose(cx, expr, BinaryOp::Gt, [a, b]),
        // NaN fails the comparison, and so is the result. If the bound is 0 and the value -0, `min` gives the value and
        // `max` the bound, as they must.
        ("Math.min", &[bound, value] | &[value, bound]) if can_clamp(bound, value) => {
            choose(cx, expr, BinaryOp::Lt, [bound, value])
        }
        ("Math.max", &[bound, value] | &[value, bound]) if can_clamp(bound, value) => {
            choose(cx, expr, BinaryOp::Ge, [bound, value])
        }
        ("String.prototype.concat", args) if !cx.costs.for_size => concatenate(cx, expr, args.to_vec()),
        _ => None,
    }
}

fn lower_bound(cx: &Context<'_>, expr: ExprId) -> Option<i64> {
    cx.type_of(expr).range().map(|(min, _)| min)
}

fn keep(cx: &mut Context<'_>, expr: ExprId, arg: ExprId) -> Option<()> {
    cx.rewrite(expr, "dropped {}, which returns its argument").then(|| cx.replace_with(expr, arg))
}

fn divide_integers(cx: &mut Context<'_>, expr: ExprId, quotient: ExprId) -> Option<()> {
    let Expr::Binary(BinaryOp::Div, dividend, divisor) = cx[quotient] else { return None };
    (lower_bound(cx, dividend) >= Some(0)
        && lower_bound(cx, divisor) > Some(0)
        && cx.rewrite(expr, "replaced {} by integer division"))
    .then(|| {
        let shift = cx[divisor].literal().and_then(Value::as_array_index).filter(|divisor| divisor.is_power_of_two());
        let (op, left) = if shift.is_some() { (BinaryOp::Shr, dividend) } else { (BinaryOp::BitOr, quotient) };
        let right = cx.literal(f64::from(shift.map_or(0, u32::ilog2)));
        cx.replace(expr, Expr::Binary(op, left, right));
    })
}

/// `Math.abs(x)` becomes `(t = x) > 0 ? t : 0 - t`, which gives 0 for either zero.
fn magnitude(cx: &mut Context<'_>, expr: ExprId, arg: ExprId) -> Option<()> {
    cx.rewrite(expr, "replaced {} by a comparison").then(|| {
        let (store, held) = cx.spill(arg);
        let (test, then) = (cx.compare(held, BinaryOp::Gt, 0.0), cx.read(held));
        let negated = Expr::Binary(BinaryOp::Sub, cx.literal(0.0), cx.read(held));
        let choice = Expr::Conditional { test, then, otherwise: cx.expr(negated) };
        let choice = cx.expr(choice);
        cx.replace_with_sequence(expr, vec![store, choice]);
    })
}

/// `Math.min(a, b)` becomes `t = a, u = b, t < u ? t : u`.
fn choose(cx: &mut Context<'_>, expr: ExprId, op: BinaryOp, args: [ExprId; 2]) -> Option<()> {
    cx.rewrite(expr, "replaced {} by a comparison").then(|| {
        let (mut items, temporaries): (Vec<_>, Vec<_>) = args.into_iter().map(|arg| cx.spill(arg)).unzip();
        let test = cx.expr(Expr::Binary(op, args[0], args[1]));
        let (then, otherwise) = (cx.read(temporaries[0]), cx.read(temporaries[1]));
        items.push(cx.expr(Expr::Conditional { test, then, otherwise }));
        cx.replace_with_sequence(expr, items);
    })
}

/// `text.concat(a, b)` becomes `text + a + b`, if no conversion can be noticed.
fn concatenate(cx: &mut Context<'_>, expr: ExprId, args: Vec<ExprId>) -> Option<()> {
    let text = cx[expr].member()?.object;
    let is_quiet =
        cx.type_of(text).is(Kinds::STRING) && args.iter().all(|&arg| cx.model().of_stringifying(arg).is_empty());
    (is_quiet && cx.rewrite(expr, "replaced {} by `+`")).then(|| {
        let sum = args.into_iter().fold(text, |sum, arg| cx.typed(Expr::Binary(BinaryOp::Add, sum, arg), Type::STRING));
        cx.replace_with(expr, sum);
    })
}
