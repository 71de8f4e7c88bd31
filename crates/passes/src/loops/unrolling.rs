//! `loop-unrolling`: a loop with a few trips, all known, becomes that many copies of its body.
//!
//! ```js
//! for (k = 0; k < 3; k++) sum += m[row + k];   →   sum += m[row]; sum += m[row + 1]; sum += m[row + 2];
//! ```
//!
//! **Sound** because the counter is uncaptured, starts at a known integer and is changed only by the update, so the
//! trips can be counted at compile time. It is still stored after each one, for `break` and for handlers.
//!
//! **Pays** by the test, the update and the jump, and because the counter becomes a constant in each copy. The copies
//! keep their variables: with fresh ones QuickJS runs fewer instructions, but in less regular order, and is slower.

use burnish_analysis::{Flow, Place, Within};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

const MOST_TRIPS: usize = 8;
/// The most nodes that all the copies may have together.
const LARGEST_RESULT: u32 = 200;
/// A hot loop that starts this often makes up for the parsing of many copies.
const FEWEST_HOT_STARTS: f32 = 1000.0;
const MOST_HOT_TRIPS: usize = 128;
const LARGEST_HOT_RESULT: u32 = 16_000;

pub fn run(cx: &mut Context<'_>) {
    let flow = cx.flow();
    cx.rewrite_stmts(|cx, stmt, place| {
        let Stmt::Loop(each @ Loop { body_first: false, .. }) = cx[stmt] else { return None };
        let (most_trips, largest, inside) = if is_hot(cx, stmt, each) {
            (MOST_HOT_TRIPS, LARGEST_HOT_RESULT, Place { within: place.within | Within::HOT, ..place })
        } else {
            (MOST_TRIPS, LARGEST_RESULT, place)
        };
        let (counter, values) = trips(cx, &flow, stmt, each, most_trips).filter(|_| !place.is_cold())?;
        let is_small = is_small_inner_loop(cx.function(), stmt, largest / values.len().max(1) as u32);
        if !is_small || !cx.can_delete_block(each.body) {
            return None;
        }
        let nodes = copyable_size(cx.function(), stmt, largest)? * values.len().saturating_sub(1) as u32;
        cx.rewrite_by_copying(stmt, (inside, nodes), "unrolled a loop").then(|| {
            let mut stmts = Vec::new();
            for value in values {
                let (id, next) = (cx.id(), cx.label());
                let copy = Copier::new(cx, id).stmts(each.body);
                let body = cx.block(copy);
                cx.retarget(body, &Stmt::Continue(each.label), next);
                let value = cx.literal(value);
                stmts.extend([cx.stmt(Stmt::Block { label: Some(next), body }), cx.store_stmt(counter, value)]);
            }
            vec![cx.block_stmt(Some(each.label), stmts)]
        })
    });
}

fn is_hot(cx: &Context<'_>, stmt: StmtId, each: Loop) -> bool {
    cx.costs.unrolls_hot_loops
        && cx.function().stmt_runs(stmt).get().is_some_and(|starts| starts >= FEWEST_HOT_STARTS)
        && cx.runs_of_block(each.body).zip(cx.hints()).is_some_and(|(runs, hints)| runs >= hints.hot)
}

/// The counter, and its value after each trip.
fn trips(cx: &Context<'_>, flow: &Flow, stmt: StmtId, each: Loop, most: usize) -> Option<(SymbolId, Vec<Value>)> {
    let Expr::Binary(comparison, left, right) = cx[each.test?] else { return None };
    let (counter, bound) = (cx[left].symbol()?, cx[right].literal()?);
    let (target, op, step) = match &cx[each.update?] {
        Expr::Update { op, target, .. } => {
            (target, if *op == UpdateOp::Increment { BinaryOp::Add } else { BinaryOp::Sub }, &Value::Number(1.0))
        }
        Expr::Assign { op: AssignOp::Binary(op), target, value } => (target, *op, cx[*value].literal()?),
        _ => return None,
    };
    let is_plain = target.symbol() == Some(counter)
        && cx.symbol(counter).kind == SymbolKind::Var
        && cx.model().is_private(counter);
    let mut value =
        flow.type_at(counter, flow.start_of(stmt)?)?.constant().filter(|_| is_plain && cx[each.init].is_empty())?;
    let mut values = Vec::new();
    while Value::binary(comparison, &value, bound)?.is_truthy() {
        value.as_int32().filter(|_| values.len() < most)?;
        value = Value::binary(op, &value, step)?;
        values.push(value.clone());
    }
    (!cx.model().of_block(each.body).writes.contains(&counter)).then_some((counter, values))
}
