//! `dead-store-elimination`: a store that no read can see goes.
//!
//! ```js
//! state = "starting";           prepare();
//! state = prepare();       →    state = "ready";
//! state = "ready";
//! ```
//!
//! **Sound** because the variable is private to the function, whose flow graph has an edge to a handler from
//! everything that can throw. A store that can itself throw stays.
//!
//! **Pays** by one instruction, and by whatever computed the value.

use burnish_analysis::{Effect, Role};
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::shape::is_named_by_place;

pub fn run(cx: &mut Context<'_>) {
    let flow = cx.flow();
    for site in cx.sites() {
        let (Expr::Assign { target, .. } | Expr::Update { target, .. }) = &cx[site.expr] else { continue };
        let Some(symbol) = target.symbol().filter(|&symbol| cx.model().is_private(symbol)) else { continue };
        let copies_itself = matches!(cx[site.expr], Expr::Assign { op: AssignOp::Plain, value, .. } if matches!(cx[value], Expr::Name(Name::Local(local)) if local.symbol == symbol && !local.early));
        if copies_itself || flow.value_written(site.expr).is_some_and(|value| !flow.is_read(value)) {
            drop_store(cx, site.expr, site.role == Role::Unused);
        }
    }
}

/// Takes the store out of an assignment to a variable, unless the assignment does more than store.
pub fn drop_store(cx: &mut Context<'_>, assignment: ExprId, is_unused: bool) {
    if cx.model().own(assignment).flags.intersects(Effect::UNKNOWN) {
        return;
    }
    let value = match cx[assignment] {
        Expr::Assign { op: AssignOp::Plain, value, .. } => {
            let loses_name = is_named_by_place(cx.program(), &cx[value]) && !(is_unused && cx.can_delete(value));
            if loses_name { return } else { Some(value) }
        }
        Expr::Assign { op: AssignOp::Binary(_), value, .. } if is_unused => Some(value),
        Expr::Update { .. } if is_unused => None,
        _ => return,
    };
    if cx.rewrite(assignment, "removed the dead store {}") {
        cx.replace_with_sequence(assignment, value.into_iter().collect());
    }
}
