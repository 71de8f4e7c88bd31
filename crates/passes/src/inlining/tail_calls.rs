//! `tail-recursion`: a function that ends by calling itself goes round a loop.
//!
//! ```js
//! function gcd(a, b) { if (b === 0) return a; return gcd(b, a % b); }
//!   →   function gcd(a, b) { for (;;) { if (b === 0) return a; t = a % b; a = b; b = t; } }
//! ```
//!
//! This covers a method that calls itself on `this`. The function must have simple parameters, and no closures,
//! classes, `try` or `for`-`of`.
//!
//! **Sound** because the call runs this very closure on the same receiver, nothing is left to do after it, and no
//! closure or `arguments` holds on to the variables of an earlier trip.
//!
//! **Pays** by a call for each step, and because the function can then be inlined.

use burnish_analysis::{Traits, Use};
use burnish_ir::shape::*;
use burnish_ir::*;

use super::decide::shares_outer_variables;
use crate::context::Context;
use crate::variables::trip_scopes::has_implicit_bindings;

pub fn run(cx: &mut Context<'_>) {
    let (id, body) = (cx.id(), cx.function().body);
    if !cx.sites().any(|site| cx.model().function_run_by(site.expr) == Some(id)) || !can_loop(cx) {
        return;
    }
    let mut tails = Vec::new();
    find_tails(cx, body, !cx.census().traits.contains(Traits::RETURNS_VALUE), &mut tails);
    if tails.is_empty() || !cx.rewrite(id, "turned the tail calls of {} into a loop") {
        return;
    }
    let label = cx.label();
    tails.into_iter().for_each(|(stmt, value)| cx[stmt] = jump_back(cx, value, label));
    let mut stmts = cx.take_block(body);
    if !ends_abruptly(cx.function(), &stmts) {
        stmts.push(cx.stmt(Stmt::Return(None)));
    }
    let (init, trip) = (cx.block(Vec::new()), cx.block(stmts));
    cx[body] = vec![cx.stmt(Stmt::Loop(Loop { label, init, test: None, update: None, body: trip, body_first: false }))];
}

fn can_loop(cx: &Context<'_>) -> bool {
    let (function, census) = (cx.function(), cx.census());
    let is_fresh = |entry: &Use| entry.foreign || (!entry.early && cx.symbol(entry.symbol).pins.is_empty());
    let names: Vec<_> = function.params.iter().map(|param| param.target.symbol()).collect();
    // A function that always calls itself is there to fill the stack, and as a loop would never end.
    let can_stop = census.traits.intersects(Traits::IF | Traits::SWITCH)
        || cx.sites().any(|site| matches!(cx[site.expr], Expr::Conditional { .. }));
    cx.is_open()
        && can_stop
        && function.has_simple_params()
        && names.iter().enumerate().all(|(index, name)| !names[..index].contains(name))
        && function.arguments.is_none()
        && !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
        && !census.traits.intersects(Traits::TRY | Traits::CLEANUP | Traits::HOME)
        && census.children.is_empty()
        && !has_implicit_bindings(cx, cx.id())
        && census.uses.iter().all(is_fresh)
}

/// Whether an expression calls this very closure, with the receiver that it has now if that matters.
fn is_self_call(cx: &Context<'_>, expr: ExprId) -> bool {
    let (id, Expr::Call(call)) = (cx.id(), &cx[expr]) else { return false };
    let is_same = match call.callee {
        Callee::Value(callee) => {
            let is_named = cx[callee].symbol().is_some_and(|name| cx.bindings().is_stable(cx.program(), name));
            is_named && cx.model().callee(&call.callee) == Some(id) && !cx.census().traits.contains(Traits::RECEIVER)
        }
        Callee::Method(Member { object, key: Key::Name(_) | Key::Private(_) }) => {
            matches!(cx[object], Expr::This { early: false })
                && cx.type_of(object).is(Kinds::ANY_OBJECT)
                && cx.model().target(expr) == Some(id)
                && shares_outer_variables(cx, id)
        }
        _ => false,
    };
    is_same && !has_spread(cx.function(), &call.args)
}

fn ends_in_self_call(cx: &Context<'_>, value: ExprId) -> bool {
    let mut results = Vec::new();
    outcomes(cx.function(), value, &mut results);
    results.into_iter().any(|result| is_self_call(cx, result))
}

/// Collects the statements that end in a tail call. `is_last` says that the function returns nothing after `block`.
fn find_tails(cx: &Context<'_>, block: BlockId, is_last: bool, tails: &mut Vec<(StmtId, ExprId)>) {
    for (index, &stmt) in cx[block].iter().enumerate() {
        let is_last = is_last && index + 1 == cx[block].len();
        match cx[stmt] {
            Stmt::Return(Some(value)) if ends_in_self_call(cx, value) => tails.push((stmt, value)),
            Stmt::Expr(value) if is_last && is_self_call(cx, value) => tails.push((stmt, value)),
            ref other => {
                let passes_on = is_last && matches!(other, Stmt::If { .. } | Stmt::Block { .. });
                blocks_of(other, |inner| find_tails(cx, inner, passes_on, tails));
            }
        }
    }
}

/// What takes the place of `return value`.
fn jump_back(cx: &mut Context<'_>, value: ExprId, label: LabelId) -> Stmt {
    let arm = |cx: &mut Context<'_>, value: ExprId| {
        let stmt = jump_back(cx, value, label);
        cx.stmt(stmt)
    };
    let stmts = match cx[value].clone() {
        _ if !ends_in_self_call(cx, value) => return Stmt::Return(Some(value)),
        Expr::Conditional { test, then, otherwise } => {
            let (then, otherwise) = (arm(cx, then), arm(cx, otherwise));
            vec![cx.if_stmt(test, vec![then], vec![otherwise])]
        }
        Expr::Sequence(items) => {
            let (&last, before) = items.split_last().expect("a sequence has items");
            let mut stmts: Vec<StmtId> = before.iter().map(|&item| cx.expr_stmt(item)).collect();
            stmts.push(arm(cx, last));
            stmts
        }
        Expr::Call(call) => [pass_arguments(cx, &call.args), vec![cx.stmt(Stmt::Continue(label))]].concat(),
        _ => unreachable!("only these end in a call"),
    };
    Stmt::Block { label: None, body: cx.block(stmts) }
}

/// The stores of `args` to the parameters. All arguments run before any parameter changes.
fn pass_arguments(cx: &mut Context<'_>, args: &[ExprId]) -> Vec<StmtId> {
    let mut steps = Vec::new();
    let given: Vec<_> = args.iter().map(|&arg| cx.hold(arg, &mut steps)).collect();
    for (position, param) in cx.function().params.clone().into_iter().enumerate() {
        let value = given.get(position).map(|&held| cx.again(held)).unwrap_or_else(|| cx.expr(Expr::UNDEFINED));
        steps.push(cx.store(param.target.symbol().expect("parameters are simple"), value));
    }
    steps.into_iter().map(|step| cx.expr_stmt(step)).collect()
}
