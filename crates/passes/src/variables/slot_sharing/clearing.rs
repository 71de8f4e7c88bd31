//! Part of `slot-sharing`: each trip of a loop starts by clearing the variables that it does not take over from the
//! last.
//!
//! ```js
//! for (…) {                                  for (…) {
//!   if (wide) {                                size = void 0;
//!     size = measure(item);           →        if (wide) {
//!     if (size > 9) split(size);                 size = measure(item);
//!   }                                            if (size > 9) split(size);
//! }                                            }
//!                                            }
//! ```
//!
//! **Sound** because the variable is uncaptured, and flow analysis shows that it is dead at the start of the trip.
//!
//! **Pays** on Hermes, whose compiler otherwise gives such a variable a register for the whole loop, and copies it at
//! every join. The store itself costs nothing, except in a function with `try`, whose variables stay in memory.

use burnish_analysis::Traits;
use burnish_ir::*;

use crate::context::Context;

/// The most stores that are chained in one statement, as in `a = b = void 0`.
const LONGEST_CHAIN: usize = 32;

pub fn run(cx: &mut Context<'_>) {
    if !cx.costs.carries_dead_values || !cx.is_open() || cx.census().traits.contains(Traits::TRY) {
        return;
    }
    let flow = cx.flow();
    let spanning = flow.variables_across_blocks();
    cx.rewrite_stmts(|cx, stmt, place| {
        let body = match &cx[stmt] {
            Stmt::Loop(each) => each.body,
            Stmt::ForEach(each) => each.body,
            _ => return None,
        };
        let mut stale = flow.dead_loop_carried(flow.start_of(*cx[body].first()?).filter(|_| !place.is_cold())?);
        stale.retain(|&symbol| {
            let is_plain = matches!(cx.symbol(symbol).kind, SymbolKind::Var | SymbolKind::Parameter);
            is_plain && cx.model().is_private(symbol) && spanning.contains(&symbol)
        });
        if !stale.is_empty() && cx.rewrite(stmt, "cleared the variables that a trip of a loop does not need") {
            for group in stale.chunks(LONGEST_CHAIN) {
                let undefined = cx.expr(Expr::UNDEFINED);
                let stores = group.iter().rfold(undefined, |value, &symbol| cx.store(symbol, value));
                let stores = cx.expr_stmt(stores);
                cx[body].insert(0, stores);
            }
        }
        None
    });
}
