//! `peephole-algebraic`: operators that change nothing go, and choices whose test is known, or whose result is a
//! boolean, get simpler.
//!
//! ```js
//! (n & 255) | 0                  →   n & 255
//! !(a === b) ? x : y             →   a === b ? y : x
//! if (ready ? true : retry())    →   if (ready || retry())
//! ```
//!
//! **Sound** because each identity is applied only to the types and ranges for which it is exact: `x * 1` needs a
//! number, and `x + 0` an integer, since it turns -0 into 0.
//!
//! **Pays** by one operation each, and tidies what inlining leaves.

use burnish_analysis::{Role, Site, operators};
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    for Site { expr, role, .. } in cx.sites() {
        match cx[expr] {
            Expr::Unary(op, operand) => unary(cx, expr, role, op, operand),
            Expr::Binary(op, left, right) => binary(cx, expr, op, left, right).or_else(|| compare_in_arms(cx, expr)),
            Expr::Logical(op, left, right) => logical(cx, expr, role, op, left, right)
                .or_else(|| move_fallback(cx, expr))
                .or_else(|| skip_fallback(cx, expr)),
            Expr::Conditional { test, then, otherwise } => conditional(cx, expr, role, test, then, otherwise),
            Expr::Sequence(_) => flatten(cx, expr),
            Expr::Template(_) if cx.costs.concatenates => concatenate(cx, expr),
            Expr::Assign { op: AssignOp::Plain, target: Target::Name(name), value } if cx.costs.for_size => {
                compound(cx, expr, name, value)
            }
            _ => None,
        };
    }
}

/// `new Error(…)` becomes `Error(…)`, which is shorter and does the same.
pub fn drop_new(cx: &mut Context<'_>) {
    for site in cx.sites() {
        if cx.is_all_for_size
            && let Expr::New(new) = &cx[site.expr]
            && !new.args.is_empty()
            && matches!(cx[new.callee], Expr::Name(Name::Global(_)))
            && cx.model().builtin(new.callee).is_some_and(|it| it.is_error_constructor() && !it.may_be_missing())
        {
            let (New { args, annotations, .. }, name) = (New::clone(new), cx[new.callee].clone());
            if cx.rewrite(site.expr, "simplified {}") {
                // A stack trace now points at the name, so that takes the source position of `new`.
                let callee = Callee::Value(cx.expr(name));
                cx.replace(site.expr, Expr::Call(Box::new(Call { callee, args, annotations })));
            }
        }
    }
}

fn simplify_to(cx: &mut Context<'_>, expr: ExprId, operand: ExprId) -> Option<()> {
    cx.rewrite(expr, "simplified {}").then(|| cx.replace_with(expr, operand))
}

fn change_to(cx: &mut Context<'_>, expr: ExprId, simpler: Expr) -> Option<()> {
    cx.rewrite(expr, "simplified {}").then(|| cx.replace(expr, simpler))
}

fn is(cx: &Context<'_>, expr: ExprId, kinds: Kinds) -> bool {
    cx.type_of(expr).is(kinds)
}

fn unary(cx: &mut Context<'_>, expr: ExprId, role: Role, op: UnaryOp, operand: ExprId) -> Option<()> {
    match (op, &cx[operand]) {
        (UnaryOp::Plus, _) if is(cx, operand, Kinds::NUMBER) => simplify_to(cx, expr, operand),
        (UnaryOp::BitNot, &Expr::Unary(UnaryOp::BitNot, inner)) if is(cx, inner, Kinds::INT32) => {
            simplify_to(cx, expr, inner)
        }
        (UnaryOp::Not, &Expr::Unary(UnaryOp::Not, inner)) if role != Role::Value || is(cx, inner, Kinds::BOOLEAN) => {
            simplify_to(cx, expr, inner)
        }
        (UnaryOp::Not, &Expr::Binary(op, left, right)) => {
            let integers = is(cx, left, Kinds::INT32) && is(cx, right, Kinds::INT32);
            let opposite = match op {
                BinaryOp::Lt if integers => BinaryOp::Ge,
                BinaryOp::Le if integers => BinaryOp::Gt,
                BinaryOp::Gt if integers => BinaryOp::Le,
                BinaryOp::Ge if integers => BinaryOp::Lt,
                _ => op.negated()?,
            };
            change_to(cx, expr, Expr::Binary(opposite, left, right))
        }
        _ => None,
    }
}

fn binary(cx: &mut Context<'_>, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Option<()> {
    use BinaryOp::*;
    let commutes = matches!(op, Add | Mul | BitOr | BitXor | BitAnd | StrictEq);
    if cx[right].literal().is_some_and(|constant| is_identity(op, cx.type_of(left), constant)) {
        return simplify_to(cx, expr, left);
    }
    if commutes && cx[left].literal().is_some_and(|constant| is_identity(op, cx.type_of(right), constant)) {
        return simplify_to(cx, expr, right);
    }
    let preferred = match (op, cx.costs.for_size) {
        (Eq, false) => StrictEq,
        (Ne, false) => StrictNe,
        (StrictEq, true) => Eq,
        (StrictNe, true) => Ne,
        _ => return None,
    };
    if !operators::is_same_type(cx.type_of(left), cx.type_of(right)) {
        return None;
    }
    change_to(cx, expr, Expr::Binary(preferred, left, right))
}

/// `(a < b ? -1 : x) < 0` becomes `a < b ? true : x < 0`, which is what an inlined comparator leaves.
fn compare_in_arms(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Binary(op, left, right) = cx[expr] else { return None };
    let bound = cx[right].literal().filter(|_| (op.is_equality() || op.is_ordering()) && !cx.costs.for_size)?.clone();
    let (steps, choice) = match &cx[left] {
        Expr::Sequence(items) => items.split_last().map(|(&last, steps)| (steps.to_vec(), last))?,
        _ => (Vec::new(), left),
    };
    let Expr::Conditional { test, then, otherwise } = cx[choice] else { return None };
    let folds = |arm: ExprId| cx[arm].literal().is_some_and(|value| Value::binary(op, value, &bound).is_some());
    ((folds(then) || folds(otherwise)) && cx.rewrite(expr, "moved {} into the arms of its choice")).then(|| {
        let [then, otherwise] = [then, otherwise].map(|arm| cx.binary(op, arm, bound.clone()));
        let choice = cx.expr(Expr::Conditional { test, then, otherwise });
        cx.replace_with_sequence(expr, [steps, vec![choice]].concat());
    })
}

/// Whether `x op constant` is `x` for every value of this type.
fn is_identity(op: BinaryOp, ty: Type, constant: &Value) -> bool {
    use BinaryOp::*;
    match (op, constant.as_int32(), constant) {
        (Mul | Div, Some(1), _) | (Sub, Some(0), _) => ty.is(Kinds::NUMBER),
        (Add | BitOr | BitXor | Shl | Shr, Some(0), _) | (BitAnd, Some(-1), _) => ty.is(Kinds::INT32),
        (UShr, Some(0), _) => ty.range().is_some_and(|(min, _)| min >= 0),
        (BitAnd, Some(mask @ 0..), _) => {
            (mask as u32 + 1).is_power_of_two() && ty.range().is_some_and(|(min, max)| min >= 0 && max <= mask.into())
        }
        (Add, _, Value::String(text)) => text.is_empty() && ty.is(Kinds::STRING),
        (StrictEq, _, Value::Boolean(true)) | (StrictNe, _, Value::Boolean(false)) => ty.is(Kinds::BOOLEAN),
        _ => false,
    }
}

/// Replaces `expr` by the side effects of `first`, and then `result`.
fn resolve_to(cx: &mut Context<'_>, expr: ExprId, first: ExprId, result: ExprId) -> Option<()> {
    cx.rewrite(expr, "settled the choice in {}").then(|| {
        let mut items = cx.side_effects(first);
        items.push(result);
        cx.replace_with_sequence(expr, items);
    })
}

fn logical(cx: &mut Context<'_>, expr: ExprId, role: Role, op: LogicalOp, left: ExprId, right: ExprId) -> Option<()> {
    let (stops, goes_on) = op.split(cx.type_of(left));
    if goes_on.is_never() && !cx.model().holds_kept(Part::Expr(&right)) {
        return simplify_to(cx, expr, left);
    }
    if stops.is_never() {
        return resolve_to(cx, expr, left, right);
    }
    let truthy = cx[right].literal()?.is_truthy();
    let only_truth_matters = role == Role::Test || (is(cx, left, Kinds::BOOLEAN) && is(cx, right, Kinds::BOOLEAN));
    match (op, truthy) {
        _ if !only_truth_matters => None,
        (LogicalOp::And, true) | (LogicalOp::Or, false) => simplify_to(cx, expr, left),
        (LogicalOp::And, false) | (LogicalOp::Or, true) => resolve_to(cx, expr, left, right),
        (LogicalOp::Coalesce, _) => None,
    }
}

fn conditional(
    cx: &mut Context<'_>,
    expr: ExprId,
    role: Role,
    test: ExprId,
    then: ExprId,
    otherwise: ExprId,
) -> Option<()> {
    if let Some(truthy) = cx.type_of(test).truthiness() {
        let (taken, skipped) = if truthy { (then, otherwise) } else { (otherwise, then) };
        return if cx.model().holds_kept(Part::Expr(&skipped)) { None } else { resolve_to(cx, expr, test, taken) };
    }
    if let Expr::Unary(UnaryOp::Not, test) = cx[test] {
        return change_to(cx, expr, Expr::Conditional { test, then: otherwise, otherwise: then });
    }
    if cx[then].literal().is_some() && cx[then].literal() == cx[otherwise].literal() {
        return resolve_to(cx, expr, test, then);
    }
    if cx[test].symbol().is_some() && cx[test].symbol() == cx[then].symbol() && cx.model().can_drop(then) {
        return change_to(cx, expr, Expr::Logical(LogicalOp::Or, test, otherwise));
    }
    let truth = |arm: ExprId| {
        cx[arm].literal().filter(|value| role == Role::Test || matches!(value, Value::Boolean(_))).map(Value::is_truthy)
    };
    let test_serves = role == Role::Test || is(cx, test, Kinds::BOOLEAN);
    let (negate, op, other) = match (truth(then), truth(otherwise)) {
        (Some(true), _) if test_serves => (false, LogicalOp::Or, otherwise),
        (_, Some(false)) if test_serves => (false, LogicalOp::And, then),
        (Some(false), _) => (true, LogicalOp::And, otherwise),
        (_, Some(true)) => (true, LogicalOp::Or, then),
        (Some(true), Some(false)) => {
            return cx.rewrite(expr, "simplified {}").then(|| {
                let negated = cx.not(test);
                cx.replace(expr, Expr::Unary(UnaryOp::Not, negated));
            });
        }
        _ => return None,
    };
    cx.rewrite(expr, "simplified {}").then(|| {
        let test = if negate { cx.not(test) } else { test };
        cx.replace(expr, Expr::Logical(op, test, other));
    })
}

fn flatten(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Sequence(items) = &cx[expr] else { return None };
    items.iter().find(|&&item| matches!(cx[item], Expr::Sequence(_)))?;
    let flat = items
        .iter()
        .flat_map(|item| if let Expr::Sequence(inner) = &cx[*item] { &inner[..] } else { std::slice::from_ref(item) });
    let flat = flat.copied().collect();
    change_to(cx, expr, Expr::Sequence(flat))
}

/// A template of primitives becomes a sum. Objects are excluded: `+` tries `valueOf` first, and a template `toString`.
fn concatenate(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Template(template) = &cx[expr] else { return None };
    if !template.substitutions.iter().all(|&item| cx.model().of_stringifying(item).is_empty()) {
        return None;
    }
    let Template { strings, substitutions } = (**template).clone();
    cx.rewrite(expr, "replaced a template by `+`").then(|| {
        let mut sum = cx.literal(Value::String(strings[0].clone()));
        for (index, (item, after)) in substitutions.into_iter().zip(&strings[1..]).enumerate() {
            // `${x}px` needs no leading `"" +`, since `x + "px"` is a string anyway.
            let is_implied = index == 0 && strings[0].is_empty() && !after.is_empty();
            sum = if is_implied { item } else { cx.typed(Expr::Binary(BinaryOp::Add, sum, item), Type::STRING) };
            if !after.is_empty() {
                let text = cx.literal(Value::String(after.clone()));
                sum = cx.typed(Expr::Binary(BinaryOp::Add, sum, text), Type::STRING);
            }
        }
        cx.replace_with(expr, sum);
    })
}

/// `x = x + y` becomes `x += y`.
fn compound(cx: &mut Context<'_>, expr: ExprId, name: Name, value: ExprId) -> Option<()> {
    let Expr::Binary(op, left, right) = cx[value] else { return None };
    let Expr::Name(read @ Name::Local(_)) = cx[left] else { return None };
    let has_form = !op.is_equality() && !op.is_ordering() && !matches!(op, BinaryOp::In | BinaryOp::Instanceof);
    if !has_form || read.symbol() != name.symbol() {
        return None;
    }
    change_to(cx, expr, Expr::Assign { op: AssignOp::Binary(op), target: Target::Name(read), value: right })
}

/// `(a ? b : undefined) ?? 0` becomes `a ? b ?? 0 : 0`, which is what an optional chain with a fallback leaves.
fn move_fallback(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Logical(LogicalOp::Coalesce, choice, fallback) = cx[expr] else { return None };
    let Expr::Conditional { test, then, otherwise } = cx[choice] else { return None };
    let value = cx[fallback].literal().filter(|_| cx[otherwise].literal() == Some(&Value::Undefined))?.clone();
    (!cx.costs.for_size && cx.rewrite(expr, "moved the fallback of {} into its arms")).then(|| {
        let (then, otherwise) = (cx.expr(Expr::Logical(LogicalOp::Coalesce, then, fallback)), cx.literal(value));
        cx.replace(expr, Expr::Conditional { test, then, otherwise });
    })
}

/// `(Array.isArray(x) ? x : y) || z` is `Array.isArray(x) ? x : y || z`, since an array is truthy.
fn skip_fallback(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Logical(LogicalOp::Or, choice, fallback) = cx[expr] else { return None };
    let Expr::Conditional { test, then, otherwise } = cx[choice] else { return None };
    let Expr::Call(call) = &cx[test] else { return None };
    let is_first_arm = |tested: ExprId| {
        cx[tested].symbol().is_some_and(|it| cx.model().is_private(it)) && cx[tested].symbol() == cx[then].symbol()
    };
    let tests_it = cx.model().builtin_callee(&call.callee, Type::ANY)?.path() == "Array.isArray"
        && matches!(call.args[..], [tested] if is_first_arm(tested));
    (tests_it && cx.rewrite(expr, "simplified {}")).then(|| {
        let otherwise = cx.expr(Expr::Logical(LogicalOp::Or, otherwise, fallback));
        cx.replace(expr, Expr::Conditional { test, then, otherwise });
    })
}
