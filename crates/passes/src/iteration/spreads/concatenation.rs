//! The part of `spread-lowering` that joins arrays by `concat`.
//!
//! ```js
//! all = [...near, ...far, last];   →   all = near.concat(far, [last]);
//! ```
//!
//! **Sound** because each operand is a non-escaping array with no holes, and none can change while the later ones are
//! worked out.
//!
//! **Pays** on V8's interpreter, which copies only a literal's first spread at once, and steps an iterator through the
//! others. On Hermes it pays for the first too.

use burnish_analysis::Effect;
use burnish_ir::*;

use super::spread_operand;
use crate::context::Context;
use crate::iteration::hot_sites;

const MOST_ITEMS: usize = 16;

pub fn run(cx: &mut Context<'_>) {
    for id in cx.functions() {
        if !cx.costs.joins_slowly || !cx.model().can_call_array_method("concat") || !cx.enter(id) {
            continue;
        }
        for site in hot_sites(cx) {
            if let Expr::Array(items) = &cx[site.expr]
                && can_join(cx, items)
                && let items = items.clone()
                && cx.rewrite(site.expr, "joined the parts of {} by `concat`")
            {
                join(cx, site.expr, &items);
            }
        }
    }
}

fn can_join(cx: &Context<'_>, items: &[ExprId]) -> bool {
    let Some(first) = items.iter().position(|&item| spread_operand(cx, item).is_some()) else { return false };
    let is_list = |array: ExprId| {
        cx.function().is_proved(array, Proved::NON_ESCAPING | Proved::DENSE) && cx.type_of(array).is(Kinds::ARRAY)
    };
    let is_part = |&item: &ExprId| spread_operand(cx, item).map_or(!matches!(cx[item], Expr::Hole), is_list);
    let leaves_lists =
        |&item: &ExprId| !cx.model().of(spread_operand(cx, item).unwrap_or(item)).flags.intersects(Effect::WRITES_HEAP);
    items.len() <= MOST_ITEMS
        && (cx.costs.has_slow_routines || items[1..].iter().any(|&item| spread_operand(cx, item).is_some()))
        && items.iter().all(is_part)
        && items[first + 1..].iter().all(leaves_lists)
}

fn join(cx: &mut Context<'_>, literal: ExprId, items: &[ExprId]) {
    let runs: Vec<&[ExprId]> =
        items.chunk_by(|&a, &b| spread_operand(cx, a).or(spread_operand(cx, b)).is_none()).collect();
    let part = |run: &[ExprId]| spread_operand(cx, run[0]).unwrap_or_else(|| cx.expr(Expr::Array(run.to_vec())));
    let mut parts: Vec<ExprId> = runs.into_iter().map(part).collect();
    let concat = Member { object: parts.remove(0), key: Key::Name(cx.intern("concat")) };
    let call = cx.call(Callee::Method(concat), parts);
    cx.replace_with(literal, call);
}
