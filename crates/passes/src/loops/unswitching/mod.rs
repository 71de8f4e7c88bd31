//! `loop-unswitching`: a test that comes out the same on every trip is made once, and chooses between two loops.
//!
//! ```js
//! for (…) { x = a[i]; if (square) x *= x; s += x; }   →   if (square) for (…) { x = a[i]; x *= x; s += x; }
//!                                                         else for (…) { x = a[i]; s += x; }
//! ```
//!
//! **Sound** because the effect model allows the test to be speculated, and nothing in the loop changes its outcome.
//!
//! **Pays** by a test and a jump on each trip, which matters only in a small loop.

pub mod versioning;

use burnish_analysis::{Flow, Place, Point};
use burnish_ir::shape::*;
use burnish_ir::*;

use super::invariants::Invariants;
use crate::context::Context;

const LARGEST_LOOP: u32 = 80;
/// Each test doubles the number of loops.
const MOST_TESTS: u32 = 2;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_stmts(|cx, stmt, place| {
        let start = flow
            .start_of(stmt)
            .filter(|_| !place.is_cold() && is_small_inner_loop(cx.function(), stmt, LARGEST_LOOP))?;
        Some(vec![unswitch(cx, &flow, stmt, (place, start), MOST_TESTS)])
    });
}

fn unswitch(cx: &mut Context<'_>, flow: &Flow, stmt: StmtId, at: (Place, Point), tests_left: u32) -> StmtId {
    let copy = (at.0, copyable_size(cx.function(), stmt, LARGEST_LOOP).unwrap_or(LARGEST_LOOP));
    let Some((whole, place)) = invariant_test(cx, flow, stmt, at.1)
        .filter(|&(_, test)| tests_left > 0 && cx.rewrite_by_copying(test, copy, "moved the test {} out of its loop"))
    else {
        return stmt;
    };
    let test = cx.detach(place);
    cx.forget_types(test);
    forget_chain_types(cx, whole);
    cx.replace(place, Expr::Literal(true.into()));
    let copy = cx.copy_stmt(stmt);
    cx.replace(place, Expr::Literal(false.into()));
    let [then, otherwise] = [copy, stmt].map(|version| vec![unswitch(cx, flow, version, at, tests_left - 1)]);
    cx.if_stmt(test, then, otherwise)
}

/// The test of an `if` that every trip comes to, and its invariant part.
fn invariant_test(cx: &Context<'_>, flow: &Flow, stmt: StmtId, start: Point) -> Option<(ExprId, ExprId)> {
    let Stmt::Loop(Loop { body, .. }) = cx[stmt] else { return None };
    let invariants = Invariants::of(cx, flow, stmt, start, &[])?;
    let tests =
        cx[body].iter().filter_map(|&stmt| if let Stmt::If { test, .. } = cx[stmt] { Some(test) } else { None });
    tests.into_iter().find_map(|test| Some((test, invariant_part(cx, &invariants, test)?)))
}

/// Forgets the types along a chain of logical operators. With a boolean in place of an operand, the chain keeps its
/// truthiness but not its value.
fn forget_chain_types(cx: &mut Context<'_>, test: ExprId) {
    if let Expr::Logical(_, left, right) = cx[test] {
        cx.function_mut().forget_type(test);
        [left, right].into_iter().for_each(|operand| forget_chain_types(cx, operand));
    }
}

/// `test`, if it is invariant, or else an invariant operand of a hot chain of `&&` and `||`. A right operand counts
/// only if the left one has no effects, so that it can go too.
fn invariant_part(cx: &Context<'_>, invariants: &Invariants, test: ExprId) -> Option<ExprId> {
    if invariants.has(test) {
        return cx[test].literal().is_none().then_some(test);
    }
    let Expr::Logical(LogicalOp::And | LogicalOp::Or, left, right) = cx[test] else { return None };
    let is_hot = cx.function().runs(test).get()? >= cx.hints()?.hot;
    if !is_hot {
        return None;
    }
    let is_worth_a_look = !invariants.has(right) || cx.model().of(left).can_drop();
    invariant_part(cx, invariants, left).or_else(|| is_worth_a_look.then(|| invariant_part(cx, invariants, right))?)
}
