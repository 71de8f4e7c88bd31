//! `inlining`: a call becomes the body of its callee, and a value that is used once moves to its use.
//!
//! ```js
//! function find(list, x) {                          found: {
//!   for (var i = 0; i < list.length; i++)             for (var i = 0; i < names.length; i++)
//!     if (list[i] === x) return i;             →        if (names[i] === key) { at = i; break found; }
//!   return -1;                                        at = -1;
//! }                                                 }
//! at = find(names, key);
//! ```
//!
//! [`decide`] picks the calls. A body that can be written as an expression goes in place. For any other, the call is
//! first exposed, and [`splice`] puts the body before the statement. [`values`] then moves the arguments on.
//!
//! **Sound** because the callee is the only function that its variable ever holds and is assigned by then; because
//! arguments are stored in fresh variables, in order, before the body runs; and because a body that could tell
//! where it is, by `this`, `arguments`, strictness or a name, is left alone.
//!
//! **Pays** most on interpreters, where a call costs as much as ten other instructions, and by what then folds.

mod decide;
mod splice;
mod values;

use burnish_analysis::{Place, Traits};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::rewrite::expose;
use crate::rewrite::shape::store_in;
use splice::Destination;

/// The calls that are still to be replaced by statements.
type Pending = FxHashMap<ExprId, (FuncId, Place)>;

pub fn run(cx: &mut Context<'_>) {
    values::run(cx);
    cx.commit();
    if !cx.is_open() || !cx.census().traits.contains(Traits::CALL) {
        return;
    }
    let mut pending = Pending::default();
    for (site, callee) in decide::calls_to_inline(cx) {
        if !splice::is_expression(&cx.program().functions[callee]) {
            pending.insert(site.expr, (callee, site.place));
        } else if cx.rewrite(site.expr, "inlined {}") {
            splice::in_place(cx, site.expr, callee, site.place);
        }
    }
    if !pending.is_empty() {
        cx.rewrite_blocks(|cx, _, stmts, out| stmts.iter().for_each(|&stmt| inline_in(cx, stmt, &mut pending, out)));
    }
}

/// Pushes a statement, after the bodies of the pending calls in it.
fn inline_in(cx: &mut Context<'_>, stmt: StmtId, pending: &mut Pending, out: &mut Vec<StmtId>) {
    move_test_into_body(cx, stmt, pending);
    while let Some(root) = cx.model().first_operand(stmt)
        && let Some(plan) = expose::plan(cx.model(), root, &|expr| pending.contains_key(&expr))
    {
        let exposure = match plan {
            Ok(exposure) => exposure,
            Err(call) => {
                cx.missed(call, "not inlined: {} has statements, and they cannot run before the rest of this one");
                pending.remove(&call);
                continue;
            }
        };
        let expr = exposure.expr;
        if !cx.rewrite(
            expr,
            if pending.contains_key(&expr) { "inlined {}" } else { "turned {} into an `if`, to inline a call in it" },
        ) {
            break;
        }
        if !cx.expose(&exposure, out) {
            continue;
        }
        let call = pending.remove(&expr);
        let direct = direct_destination(cx, stmt, root, expr, call.map(|(callee, _)| callee));
        let destination = direct.unwrap_or_else(|| Destination::Variable(cx.temporary_for(expr)));
        match call {
            Some((callee, place)) => splice::as_statements(cx, expr, callee, place, destination, out),
            None => branch(cx, expr, destination, pending, out),
        }
        match destination {
            Destination::Variable(result) if direct.is_none() => cx[expr] = Expr::Name(Name::initialized(result)),
            _ => return,
        }
    }
    out.push(stmt);
}

/// Where the value of `expr` goes, if that is all that its statement does.
fn direct_destination(
    cx: &Context<'_>,
    stmt: StmtId,
    root: ExprId,
    expr: ExprId,
    callee: Option<FuncId>,
) -> Option<Destination> {
    match cx[stmt] {
        Stmt::Expr(_) if root == expr => Some(Destination::Nowhere),
        Stmt::Return(_) if root == expr && callee.is_some() && !cx.model().awaits_returns() => {
            Some(Destination::Return)
        }
        Stmt::Expr(_) => {
            // A `finally` in the callee could still throw after the result is stored.
            let stores_last = !cx.bindings().census(callee?).traits.contains(Traits::CLEANUP);
            let (Local { symbol, .. }, value) = store_in(cx.function(), root)?;
            let is_plain = cx.model().is_private(symbol) && cx.symbol(symbol).kind == SymbolKind::Var;
            (value == expr && stores_last && is_plain).then_some(Destination::Variable(symbol))
        }
        _ => None,
    }
}

/// Turns a conditional operator into an `if`, and inlines in its parts.
fn branch(cx: &mut Context<'_>, expr: ExprId, destination: Destination, pending: &mut Pending, out: &mut Vec<StmtId>) {
    let mut arm = |cx: &mut Context<'_>, value: ExprId, out: &mut Vec<StmtId>| {
        let stmt = destination.deliver(cx, value);
        inline_in(cx, stmt, pending, out);
    };
    let (mut then, mut otherwise) = (Vec::new(), Vec::new());
    let test = match cx[expr] {
        Expr::Conditional { test, then: first, otherwise: second } => {
            arm(cx, first, &mut then);
            arm(cx, second, &mut otherwise);
            test
        }
        Expr::Logical(op, left, right) => {
            let held = if let Destination::Variable(result) = destination { result } else { cx.temporary_for(left) };
            out.push(cx.store_stmt(held, left));
            arm(cx, right, if op == LogicalOp::Or { &mut otherwise } else { &mut then });
            if op == LogicalOp::Coalesce { is_nullish(cx, held) } else { cx.read(held) }
        }
        _ => unreachable!("only these operators are exposed for a call in them"),
    };
    out.push(cx.if_stmt(test, then, otherwise));
}

/// `x == null` would also be true of `document.all`.
fn is_nullish(cx: &mut Context<'_>, symbol: SymbolId) -> ExprId {
    let [null, undefined] = [Value::Null, Value::Undefined].map(|value| cx.compare(symbol, BinaryOp::StrictEq, value));
    cx.expr(Expr::Logical(LogicalOp::Or, null, undefined))
}

/// `while (f()) …` becomes `for (;;) { if (!f()) break; … }`, which has room for statements.
fn move_test_into_body(cx: &mut Context<'_>, stmt: StmtId, pending: &mut Pending) {
    if let Stmt::Loop(each @ Loop { test: Some(test), body_first: false, .. }) = cx[stmt]
        && matches!(expose::plan(cx.model(), test, &|expr| pending.contains_key(&expr)), Some(Ok(_)))
        && cx.rewrite(test, "moved the test {} into its loop, to inline a call in it")
    {
        let (failed, leave) = (cx.not(test), cx.stmt(Stmt::Break(each.label)));
        let check = cx.if_stmt(failed, vec![leave], Vec::new());
        let mut stmts = Vec::new();
        inline_in(cx, check, pending, &mut stmts);
        stmts.extend(cx.unwrap_block(each.body));
        cx[stmt] = Stmt::Loop(Loop { test: None, body: cx.block(stmts), ..each });
    }
}
