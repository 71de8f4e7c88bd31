//! Part of `tail-duplication`: hot code is copied for the one type that the profile saw a variable hold.
//!
//! ```js
//! key = pick(row);                                 key = pick(row);
//! if (key == null) return 0;                  →    if (typeof key === "string") return hashText(key);
//! if (typeof key === "number") return key;         else { …as before… }
//! if (typeof key === "string") return hashText(key);
//! ```
//!
//! This pass only makes the guard and the copy. The type analysis learns from the guard, and other passes do the rest.
//!
//! **Sound** because `typeof` of a variable has no effects, and both arms hold the same code.
//!
//! **Pays** when the copy loses more tests, conversions and loads than the guard costs, which is the condition for it.

use burnish_ir::shape::all_exprs;
use burnish_ir::*;

use super::{can_test, size_of_tail, split, tail_keeping};
use crate::context::Context;

/// Each split may copy the ones before it.
const MOST_SPLITS: usize = 3;
/// What some code costs, in about the time of a comparison.
const TYPEOF_COST: f32 = 2.0;
const TEMPLATE_COST: f32 = 6.0;
/// A split must save this many times what its guard costs.
const LEAST_RETURN: f32 = 2.0;

pub fn run(cx: &mut Context<'_>) {
    if cx.hints().is_none() || !cx.has_open_blocks() {
        return;
    }
    let observed = |entry: &burnish_analysis::Use| Some((entry.symbol, usual_kinds(cx, entry.symbol)?));
    let mut variables: Vec<(SymbolId, Kinds)> = cx.census().uses.iter().filter_map(observed).collect();
    let mut splits = 0;
    cx.rewrite_blocks(|cx, site, mut stmts, out| {
        while let [first, rest @ ..] = stmts {
            let is_hot = cx.runs_of_stmt(*first).zip(cx.hints()).is_some_and(|(runs, hints)| runs >= hints.hot);
            let is_wanted = splits < MOST_SPLITS && !site.place.is_cold() && is_hot;
            let chosen = if is_wanted { choose(cx, stmts, &variables) } else { None };
            match chosen.filter(|&(index, length)| {
                let copy = (site.place, size_of_tail(cx, &stmts[..length]));
                cx.rewrite_by_copying(*first, copy, remark(variables[index].1))
            }) {
                Some((index, length)) => {
                    let (variable, kinds) = variables.swap_remove(index);
                    let guard = cx.has_typeof(variable, if kinds == Kinds::STRING { "string" } else { "number" });
                    out.push(split(cx, guard, &stmts[..length]).0);
                    (stmts, splits) = (&stmts[length..], splits + 1);
                }
                None => {
                    out.push(*first);
                    stmts = rest;
                }
            }
        }
    });
}

fn remark(kinds: Kinds) -> &'static str {
    if kinds == Kinds::STRING { "copied hot code for a string" } else { "copied hot code for a number" }
}

fn usual_kinds(cx: &Context<'_>, variable: SymbolId) -> Option<Kinds> {
    let span = Some(cx.symbol(variable).span).filter(|span| !span.is_empty() && can_test(cx, variable))?;
    cx.hints()?.kinds.get(&span).copied().filter(|kinds| [Kinds::NUMBER, Kinds::STRING].contains(kinds))
}

/// The index in `variables` of one that the first statement reads, and how many statements are worth copying for it.
fn choose(cx: &Context<'_>, stmts: &[StmtId], variables: &[(SymbolId, Kinds)]) -> Option<(usize, usize)> {
    shape::copyable_size(cx.function(), stmts[0], super::LARGEST_TAIL)?;
    let (runs, reads) = (cx.runs_of_stmt(stmts[0])?, cx.model().of_stmt(stmts[0]).reads);
    let read = variables.iter().enumerate().filter(|(_, (variable, _))| reads.contains(variable));
    read.into_iter().find_map(|(index, &(variable, kinds))| {
        let of_stmt = |&stmt: &StmtId| -> f32 {
            let exprs = all_exprs(cx.function(), stmt).into_iter();
            exprs.map(|expr| saving(cx, expr, variable, kinds) * cx.function().runs(expr).get().unwrap_or(0.0)).sum()
        };
        let savings: Vec<f32> = tail_keeping(cx, stmts, variable).iter().map(of_stmt).collect();
        let length = savings.iter().rposition(|&saving| saving > 0.0)? + 1;
        (savings.iter().sum::<f32>() >= runs * TYPEOF_COST * LEAST_RETURN).then_some((index, length))
    })
}

/// How much less one run of an expression costs if the variable is known to be of these kinds.
fn saving(cx: &Context<'_>, expr: ExprId, variable: SymbolId, kinds: Kinds) -> f32 {
    let is_narrowed = |operand: ExprId| cx[operand].symbol() == Some(variable) && !cx.type_of(operand).is(kinds);
    let is_settled = |op: BinaryOp, other: ExprId| {
        let ty = cx.type_of(other);
        ty.is(Kinds::NULLISH) || (matches!(op, BinaryOp::StrictEq | BinaryOp::StrictNe) && !ty.may_be(kinds))
    };
    match &cx[expr] {
        &Expr::Unary(UnaryOp::Typeof, operand) if is_narrowed(operand) => TYPEOF_COST,
        &Expr::Binary(op, left, right) if op.is_equality() && is_narrowed(left) && is_settled(op, right) => 1.0,
        Expr::Template(template) if cx.costs.concatenates => {
            let is_ready = |&part: &ExprId| is_narrowed(part) || cx.type_of(part).is(Kinds::NUMBER | Kinds::STRING);
            let parts = &template.substitutions;
            if parts.iter().any(|&part| is_narrowed(part)) && parts.iter().all(is_ready) { TEMPLATE_COST } else { 0.0 }
        }
        _ => 0.0,
    }
}
