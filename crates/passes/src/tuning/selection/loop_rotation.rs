//! Part of `instruction-selection`: a hot loop is tested at its end, so that a trip takes one jump in place of two.
//!
//! ```js
//! for (i = 0; i < n; i++) f(i);   →   i = 0; if (i < n) do { f(i); i++; } while (i < n);
//! ```
//!
//! **Sound** because the test, the body and the update run in the same order. The head declares no `let` or `const`,
//! and what the body declares stays in a block of its own.
//!
//! **Pays** on QuickJS, which tests at the top and jumps back from the bottom. The copy of the test is why it needs a
//! profile.

use burnish_ir::*;

use crate::context::Context;

const LARGEST_TEST: u32 = 16;
/// With fewer trips for each entry, there is too little to gain.
const FEWEST_TRIPS: f32 = 2.0;

pub fn run(cx: &mut Context<'_>) {
    if !cx.costs.tests_loops_first || !cx.has_open_blocks() || cx.hints().is_none() {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, place| {
        let Stmt::Loop(repeat @ Loop { test: Some(test), body_first: false, .. }) = cx[stmt] else { return None };
        let trips = cx.runs_of_block(repeat.body)?;
        let is_busy =
            trips >= cx.hints()?.hot && cx.runs_of_stmt(stmt).is_none_or(|entries| trips >= entries * FEWEST_TRIPS);
        let fits = place.is_open()
            && !shape::declares(cx.function(), &cx[repeat.init])
            && shape::is_copyable(cx.function(), test, LARGEST_TEST);
        (is_busy && fits && cx.rewrite(stmt, "moved the test of a loop to its end"))
            .then(|| rotate(cx, stmt, repeat, test))
    });
}

fn rotate(cx: &mut Context<'_>, stmt: StmtId, repeat: Loop, test: ExprId) -> Vec<StmtId> {
    let (id, mut trip) = (cx.id(), cx.iteration_body(repeat));
    trip.extend(repeat.update.map(|update| cx.expr_stmt(update)));
    let (first_test, mut stmts) = (Copier::new(cx, id).expr(test), cx.take_block(repeat.init));
    cx.set_block(repeat.body, trip);
    cx[stmt] = Stmt::Loop(Loop { update: None, body_first: true, ..repeat });
    stmts.push(cx.if_stmt(first_test, vec![stmt], Vec::new()));
    stmts
}
