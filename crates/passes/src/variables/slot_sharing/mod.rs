//! `slot-sharing`: variables whose live ranges do not overlap become one.
//!
//! ```js
//! a = f(); use(a, a);        a = f(); use(a, a);
//! b = g(); use(b, b);   →    a = g(); use(a, a);
//! ```
//!
//! **Sound** because both are uncaptured, and flow analysis shows that on no path, exceptions and loops included, is
//! one stored to while the other may still be read.
//!
//! **Pays** where a call clears and releases every local of its function, and most after inlining. At -Os it saves
//! declarations, and there a parameter that is no longer needed is used again too.

pub mod clearing;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use burnish_ir::shape::{expr_of, is_named_by_place, store_in};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Context;

/// With fewer variables, there is too little to gain.
const FEWEST_VARIABLES: usize = 3;

pub fn run(cx: &mut Context<'_>) {
    // `arguments` may be linked to the parameters.
    let reuses_params = cx.costs.for_size && cx.function().has_simple_params() && cx.function().arguments.is_none();
    let is_param = |cx: &Context<'_>, symbol| cx.symbol(symbol).kind == SymbolKind::Parameter;
    let is_plain = |cx: &Context<'_>, symbol| {
        (cx.symbol(symbol).kind == SymbolKind::Var || (reuses_params && is_param(cx, symbol)))
            && cx.model().is_private(symbol)
    };
    let variables = cx.census().uses.iter().filter(|entry| is_plain(cx, entry.symbol) && !is_param(cx, entry.symbol));
    if !cx.costs.frames_cost
        || !cx.is_open()
        || variables.count() < if cx.costs.for_size { 1 } else { FEWEST_VARIABLES }
    {
        return;
    }
    let mut lifetimes = cx.flow().lifetimes();
    let named = naming_variables(cx);
    lifetimes.retain(|lifetime| is_plain(cx, lifetime.symbol) && !named.contains(&lifetime.symbol));
    lifetimes.sort_by_key(|lifetime| lifetime.first);

    let mut slots: FxHashMap<SymbolId, SymbolId> = FxHashMap::default();
    let mut busy: BinaryHeap<Reverse<(u32, SymbolId)>> = BinaryHeap::new();
    // For speed, the slot that was freed last is taken, since the value is often copied from it. For size the oldest
    // is, so that similar functions come out alike.
    let (mut free, mut freed) = (BinaryHeap::new(), 0);
    for lifetime in lifetimes {
        while let Some(&Reverse((last, slot))) = busy.peek()
            && last <= lifetime.first
        {
            busy.pop();
            freed += 1;
            free.push((if cx.costs.for_size { 0 } else { freed }, Reverse(slot)));
        }
        let reused = if is_param(cx, lifetime.symbol) { None } else { free.pop() };
        let slot = reused.map_or(lifetime.symbol, |(_, Reverse(slot))| slot);
        slots.extend((slot != lifetime.symbol).then_some((lifetime.symbol, slot)));
        busy.push(Reverse((lifetime.last, slot)));
    }
    let id = cx.id();
    if !slots.is_empty() && cx.rewrite(id, "let the variables of {} share slots") {
        cx.rename(|symbol| slots.get(&symbol).copied());
        cx.rewrite_stmts(|cx, stmt, _| {
            let (local, value) = store_in(cx.function(), expr_of(cx.function(), stmt)?)?;
            (cx[value].symbol() == Some(local.symbol) && is_plain(cx, local.symbol)).then(Vec::new)
        });
    }
}

/// The variables that give a function its name, or that it is declared as.
fn naming_variables(cx: &Context<'_>) -> FxHashSet<SymbolId> {
    let stores = cx.sites().filter_map(|site| store_in(cx.function(), site.expr));
    let assigned =
        stores.filter(|&(_, value)| is_named_by_place(cx.program(), &cx[value])).map(|(local, _)| local.symbol);
    let body = &cx[cx.function().body];
    let declared =
        body.iter().filter_map(|&stmt| if let Stmt::Function(name, _) = cx[stmt] { name.symbol() } else { None });
    assigned.chain(declared).collect()
}
