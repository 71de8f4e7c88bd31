//! Passes that turn the protocols of iteration into plain loops.

pub mod array_methods;
pub mod for_of;
mod items;
pub mod spreads;

use burnish_analysis::Site;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::hoisting::runs_once;

/// The expressions that may run often, and to which code and variables can be added. None without the heap analysis.
pub fn hot_sites(cx: &Context<'_>) -> impl Iterator<Item = Site> + use<> {
    let (applies, at_startup) = (cx.is_open() && cx.facts.knows_heap, runs_once(cx.program(), cx.bindings(), cx.id()));
    cx.sites().filter(move |site| {
        applies && site.place.is_open() && !site.place.is_cold() && (site.place.loops > 0 || !at_startup)
    })
}

impl Context<'_> {
    /// One trip of a `for`-`of` loop, as a block that its `continue` leaves.
    pub fn trip(&mut self, each: &ForEach, item: ExprId) -> StmtId {
        let target = each.target.clone();
        let bind = match each.declares {
            Some(kind) => self.stmt(Stmt::Declare { kind, target, value: Some(item) }),
            None => {
                let store = self.assign(target, item);
                self.expr_stmt(store)
            }
        };
        let next = self.label();
        self.retarget(each.body, &Stmt::Continue(each.label), next);
        let stmts = [vec![bind], self.unwrap_block(each.body)].concat();
        self.block_stmt(Some(next), stmts)
    }

    /// Whether the head of a `for`-`of` loop can become an ordinary store or declaration.
    pub fn has_plain_head(&self, each: &ForEach) -> bool {
        let mut is_plain = each.kind == ForEachKind::Of
            && !matches!(each.declares, Some(DeclareKind::Using | DeclareKind::AwaitUsing));
        // The subject runs in the temporal dead zone of what the loop declares. A member as the target would be
        // evaluated before the item.
        let is_settled =
            |symbol| self.symbol(symbol).pins.is_empty() && (each.declares.is_none() || self.usage(symbol).early == 0);
        each.target.leaves(&mut |leaf| is_plain &= leaf.symbol().is_some_and(is_settled));
        is_plain
    }
}
