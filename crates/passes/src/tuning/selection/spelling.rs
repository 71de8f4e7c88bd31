//! Part of `instruction-selection`: of the ways to write an operation, the one that an interpreter takes in the fewest
//! steps.
//!
//! ```js
//! null === node                          node === null
//! list[i] === key                        key === list[i]
//! total += size                     →    total = total + size
//! type = typeof x; type === "string"     type = typeof x; typeof x === "string"
//! row = at / width | 0                   row = ~~(at / width)
//! hash & 0xbfffffff                      hash & -1073741825
//! at += 1                                ++at
//! best = Infinity                        best = 1 / 0
//! if (next == null) …                    if (!next && next == null) …
//! ```
//!
//! **Sound** because operands trade places only if neither can see the other run, and if at most one of them can run
//! code as it is converted. A `typeof` is taken again only of a variable that still holds the same value. Only a number
//! is stepped, since `+ 1` joins a string and throws for a BigInt.
//!
//! **Pays** by one or two instructions each. Engines have short forms for a literal on the right and for a test of a
//! type, an accumulator machine reads its left operand straight from a local, and `Infinity` is a global that is looked
//! up.

use burnish_analysis::{Flow, Point, Role, Site};
use burnish_ir::*;

use crate::context::Context;
use crate::context::costs::TypeTests;

/// A larger operand is not looked through, which keeps the work on a long chain linear.
const LARGEST_OPERAND: u32 = 60;

pub fn run(cx: &mut Context<'_>) {
    for Site { expr, role, place } in cx.sites().filter(|site| !site.place.is_cold()) {
        match cx[expr] {
            Expr::Binary(op, left, right) => {
                narrow_mask(cx, op, right).or_else(|| narrow_mask(cx, op, left));
                negate_twice(cx, expr, op, left, right).or_else(|| order_operands(cx, expr, op, left, right));
                (role == Role::Test && place.is_frequent() && place.is_open())
                    .then(|| test_truth_first(cx, expr))
                    .flatten()
            }
            Expr::Assign { op: AssignOp::Binary(op), target: Target::Name(name @ Name::Local(_)), value } => {
                narrow_mask(cx, op, value);
                step_by_one(cx, expr, op, name, value).or_else(|| expand_assignment(cx, expr, op, name, value))
            }
            Expr::Assign { op: AssignOp::Binary(op), value, .. } => narrow_mask(cx, op, value),
            Expr::Literal(Value::Number(value)) if !value.is_finite() && cx.costs.looks_up_constants => {
                divide_by_zero(cx, expr, value)
            }
            _ => None,
        };
    }
}

fn order_operands(cx: &mut Context<'_>, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Option<()> {
    let is_local = |operand: ExprId| cx[operand].symbol().is_some_and(|symbol| cx.model().is_private(symbol));
    let is_literal = |operand: ExprId| cx[operand].literal().is_some();
    let pays =
        !is_literal(right) && !is_local(left) && (is_literal(left) || (cx.costs.has_accumulator && is_local(right)));
    let mirrored = mirrored(op, cx.type_of(left), cx.type_of(right)).filter(|_| pays)?;
    let can_swap = is_literal(left)
        || (shape::is_within(cx.function(), left, LARGEST_OPERAND)
            && cx.model().of(left).can_reorder(&cx.model().of(right)));
    (can_swap && cx.rewrite(expr, "swapped the operands of {}")).then(|| cx[expr] = Expr::Binary(mirrored, right, left))
}

/// The operator that gives the same result, by the same conversions, when operands of these types trade places.
fn mirrored(op: BinaryOp, left: Type, right: Type) -> Option<BinaryOp> {
    use BinaryOp::*;
    let converts_quietly = |ty: Type| !ty.may_be(Kinds::ANY_OBJECT | Kinds::SYMBOL);
    let is_numeric = |ty: Type| ty.is(Kinds::NUMBER | Kinds::BIGINT);
    match op {
        StrictEq | StrictNe | Eq | Ne => Some(op),
        _ if !converts_quietly(left) && !converts_quietly(right) => None,
        Add if is_numeric(left) && is_numeric(right) => Some(op),
        Mul | BitAnd | BitOr | BitXor => Some(op),
        Lt => Some(Gt),
        Gt => Some(Lt),
        Le => Some(Ge),
        Ge => Some(Le),
        _ => None,
    }
}

/// Writes `x | 0` as `~~x`. `x` must be a number, since only the first form throws for a BigInt.
fn negate_twice(cx: &mut Context<'_>, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Option<()> {
    let truncates = op == BinaryOp::BitOr && cx[right].literal().and_then(Value::as_int32) == Some(0);
    let applies = truncates && cx.costs.truncates_by_negation && cx.type_of(left).is(Kinds::NUMBER);
    (applies && cx.rewrite(expr, "wrote {} with `~~`")).then(|| {
        let negated = cx.expr(Expr::Unary(UnaryOp::BitNot, left));
        cx[expr] = Expr::Unary(UnaryOp::BitNot, negated);
    })
}

/// Writes `x == null` as `!x && x == null`. It is true only of falsy values, `document.all` among them.
fn test_truth_first(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne), left, right) = cx[expr] else { return None };
    let is_nullish = matches!(cx[right].literal(), Some(Value::Null | Value::Undefined));
    let is_plain = |&symbol: &SymbolId| matches!(cx.symbol(symbol).kind, SymbolKind::Var | SymbolKind::Parameter);
    let stored = shape::store_in(cx.function(), left).map(|(local, _)| local.symbol).filter(is_plain);
    let variable = cx[left].symbol().or(stored).filter(|&symbol| cx.model().is_private(symbol))?;
    let pays = is_nullish && cx.costs.compares_loosely_slowly && cx.is_open();
    (pays && cx.rewrite(expr, "put a test of truth before {}")).then(|| {
        let again = cx.read(variable);
        let loose = cx.expr(Expr::Binary(op, again, right));
        cx[expr] = if op == BinaryOp::Eq {
            Expr::Logical(LogicalOp::And, cx.not(left), loose)
        } else {
            Expr::Logical(LogicalOp::Or, left, loose)
        };
    })
}

/// Writes a mask above `i32::MAX` as a signed integer. A bitwise operator takes only the low 32 bits, and an engine
/// keeps the larger number as a float.
fn narrow_mask(cx: &mut Context<'_>, op: BinaryOp, operand: ExprId) -> Option<()> {
    let &Value::Number(mask) = cx[operand].literal()? else { return None };
    let is_wide = mask.fract() == 0.0 && mask > i32::MAX.into() && mask <= u32::MAX.into();
    let applies = is_wide && matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
    (applies && cx.rewrite(operand, "wrote {} as a signed integer")).then(|| {
        let signed = cx.literal(f64::from((mask as u32).cast_signed()));
        cx.replace_with(operand, signed);
    })
}

fn step_by_one(cx: &mut Context<'_>, expr: ExprId, op: BinaryOp, name: Name, value: ExprId) -> Option<()> {
    let op = match (op, cx[value].literal()?.as_int32()?) {
        (BinaryOp::Add, 1) => UpdateOp::Increment,
        (BinaryOp::Sub, 1) => UpdateOp::Decrement,
        _ => return None,
    };
    (cx.function().old_type(expr).is(Kinds::NUMBER) && cx.rewrite(expr, "wrote {} as a step"))
        .then(|| cx[expr] = Expr::Update { op, prefix: true, target: Target::Name(name) })
}

fn expand_assignment(cx: &mut Context<'_>, expr: ExprId, op: BinaryOp, name: Name, value: ExprId) -> Option<()> {
    let is_plain = cx.model().is_private(name.symbol()?) && cx[value].literal().is_none();
    (is_plain && cx.costs.has_accumulator && cx.rewrite(expr, "wrote out {}")).then(|| {
        let (old, new) = (cx.function().old_type(expr), cx.type_of(expr));
        let read = cx.typed(Expr::Name(name), old);
        let value = cx.typed(Expr::Binary(op, read, value), new);
        cx[expr] = Expr::Assign { op: AssignOp::Plain, target: Target::Name(name), value };
    })
}

fn divide_by_zero(cx: &mut Context<'_>, expr: ExprId, value: f64) -> Option<()> {
    cx.rewrite(expr, "wrote {} as a division").then(|| {
        let dividend = cx.literal(if value.is_nan() { 0.0 } else { value.signum() });
        let division = cx.binary(BinaryOp::Div, dividend, 0.0);
        cx.replace_with(expr, division);
    })
}

/// Turns the comparisons of a stored `typeof` into tests of a type.
pub fn retest_types(cx: &mut Context<'_>) {
    if cx.costs.type_tests == TypeTests::None {
        return;
    }
    let flow = cx.flow();
    let mut points: IdVec<ExprId, Option<Point>> = IdVec::filled(None, cx.function().expr_count());
    flow.for_each_read(|read, point| points[read] = Some(point));
    for site in cx.sites() {
        if let Expr::Binary(op, left, right) = cx[site.expr]
            && op.is_equality()
            && let Some((read, name)) =
                [(left, right), (right, left)].into_iter().find_map(|(read, name)| Some((read, cx[name].literal()?)))
            && cx.costs.type_tests.include(name)
            && let Some(tested) = points[read].and_then(|point| typeof_held_by(cx, &flow, read, point))
            && cx.rewrite(site.expr, "tested the type again in {}")
        {
            let tested = cx.read(tested);
            cx[read] = Expr::Unary(UnaryOp::Typeof, tested);
        }
    }
}

/// The variable whose `typeof` a read gives, if it still holds the same value.
fn typeof_held_by(cx: &Context<'_>, flow: &Flow, read: ExprId, point: Point) -> Option<SymbolId> {
    let source = flow.source(cx.function(), flow.value_read(read).filter(|_| cx[read].symbol().is_some())?)?;
    let Expr::Unary(UnaryOp::Typeof, operand) = cx[source] else { return None };
    let Expr::Name(Name::Local(Local { symbol, early: false })) = cx[operand] else { return None };
    let is_same = flow.value_at(symbol, point) == Some(flow.value_read(operand)?);
    let is_visible = cx.model().is_private(symbol) && cx.bindings().is_function_wide(cx.program(), symbol);
    (is_same && is_visible && cx.model().can_drop(read)).then_some(symbol)
}
