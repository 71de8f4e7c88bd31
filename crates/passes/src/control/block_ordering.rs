//! `block-ordering`: among tests that exclude each other, those that lead to a `throw` are made last.
//!
//! ```js
//! switch (op) {                              switch (op) {
//!   case 0: throw new Error("reserved");       case 1: return add();
//!   case 1: return add();               →      case 2: return sub();
//!   case 2: return sub();                      case 0: throw new Error("reserved");
//! }                                          }
//! ```
//!
//! The same goes for a run of `if (op === 0) …` statements that each end in a jump.
//!
//! **Sound** because the tests compare one value with distinct literals, so they have no effects and at most one
//! passes, and because only arms that nothing falls into or out of are moved.
//!
//! **Pays** where an engine tries the tests one after another: a path that throws is taken to be rare.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::context::Context;
use burnish_ir::shape::{declares, ends_abruptly};

pub fn run(cx: &mut Context<'_>) {
    cx.rewrite_blocks(|cx, _, stmts, out| {
        let subject = |stmt: StmtId| exclusive_test(cx, stmt).map(|(symbol, _)| symbol);
        let runs: Vec<&[StmtId]> = stmts.chunk_by(|&a, &b| subject(a).is_some() && subject(a) == subject(b)).collect();
        for run in runs {
            if let [only] = *run {
                order_cases(cx, only);
                out.push(only);
            } else {
                out.extend(order_tests(cx, run).as_deref().unwrap_or(run));
            }
        }
    });
}

fn throws(cx: &Context<'_>, block: BlockId) -> bool {
    cx[block].last().is_some_and(|&last| matches!(cx[last], Stmt::Throw(_)))
}

/// Whether no value equals two of these literals.
fn are_distinct(cx: &Context<'_>, tests: impl IntoIterator<Item = ExprId>) -> bool {
    let mut seen = FxHashSet::default();
    tests
        .into_iter()
        .all(|test| cx[test].literal().is_some_and(|value| *value != Value::Number(-0.0) && seen.insert(value)))
}

/// The variable and the literal of `if (x === 1) { …; return }`.
fn exclusive_test(cx: &Context<'_>, stmt: StmtId) -> Option<(SymbolId, ExprId)> {
    let Stmt::If { test, then, otherwise } = cx[stmt] else { return None };
    let Expr::Binary(BinaryOp::StrictEq, left, right) = cx[test] else { return None };
    let (&Expr::Name(Name::Local(Local { symbol, early: false })), Expr::Literal(_)) = (&cx[left], &cx[right]) else {
        return None;
    };
    (cx[otherwise].is_empty() && ends_abruptly(cx.function(), &cx[then])).then_some((symbol, right))
}

fn order_tests(cx: &mut Context<'_>, run: &[StmtId]) -> Option<Vec<StmtId>> {
    let mut ordered = run.to_vec();
    ordered.sort_by_key(|&stmt| matches!(cx[stmt], Stmt::If { then, .. } if throws(cx, then)));
    let literals = run.iter().filter_map(|&stmt| exclusive_test(cx, stmt)).map(|(_, literal)| literal);
    (ordered != run && are_distinct(cx, literals) && cx.rewrite(run[0], "moved tests that lead to a `throw` last"))
        .then(|| {
            // What was known of the variable at each test came from the tests before it.
            for &stmt in run {
                if let Stmt::If { test, .. } = cx[stmt] {
                    cx.forget_types(test);
                }
            }
            ordered
        })
}

fn order_cases(cx: &mut Context<'_>, stmt: StmtId) -> Option<()> {
    let Stmt::Switch(switch) = &cx[stmt] else { return None };
    let leaves = |case: &Case| ends_abruptly(cx.function(), &cx[case.body]);
    let is_cold = |group: &&[Case]| group.last().is_some_and(|case| throws(cx, case.body) && case.test.is_some());
    let mut groups: Vec<&[Case]> = switch.cases.split_inclusive(leaves).collect();
    let is_default = |group: &&[Case]| matches!(group, [Case { test: None, .. }]);
    if groups.iter().filter(|group| !is_default(group)).is_sorted_by_key(is_cold) {
        return None;
    }
    let (label, last) = (switch.label, *switch.cases.last()?);
    let is_plain = switch.cases.iter().all(|case| !declares(cx.function(), &cx[case.body]));
    groups.sort_by_key(is_cold);
    let (cases, last_leaves) = (groups.concat(), leaves(&last));
    (is_plain
        && are_distinct(cx, cases.iter().filter_map(|case| case.test))
        && cx.rewrite(stmt, "moved cases that throw last"))
    .then(|| {
        if !last_leaves {
            let leave = cx.stmt(Stmt::Break(label));
            cx[last.body].push(leave);
        }
        if let Stmt::Switch(switch) = &mut cx[stmt] {
            switch.cases = cases;
        }
    })
}
