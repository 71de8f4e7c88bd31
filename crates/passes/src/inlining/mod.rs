//! `inlining`: a call becomes the body of its callee, and a value that is used once moves to its use.
//!
//! ```js
//! function find(list, x) {                          found: {
//!   for (var i = 0; i < list.length; i++)             for (var i = 0; i < names.length; i++)
//!     if (list[i] === x) return i;             →        if (names[i] === key) { at = i; break found; }
//!   return -1;                                        at = -1;
//! }                                                 }
//! at = find(names, key);
//! ```
//!
//! [`decide`] picks the calls. A body that can be written as an expression goes in place. For any other, the call is
//! first exposed, and [`splice`] puts the body before the statement. [`values`] then moves the arguments on.
//!
//! **Sound** because the callee is the only function that its variable ever holds and is assigned by then, or the only
//! one that the heap analysis finds at the call site; because arguments are stored in fresh variables, in order, before
//! the body runs; and because a body that could tell where it is, by `this`, `super`, `arguments`, strictness or a
//! name, is left alone. So are recursive, async and generator functions.
//!
//! **Pays** most on interpreters, where a call costs as much as ten other instructions, and by what then folds.

pub mod decide;
pub mod definitions;
pub mod specialization;
pub mod splice;
pub mod tail_calls;
pub mod values;

use burnish_analysis::{Site, Traits};
use burnish_ir::FuncId;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::rewrite::statements::Expansion;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !(cx.facts.knows_heap || cx.census().traits.contains(Traits::CALL)) {
        return;
    }
    let calls = decide::calls_to_inline(cx);
    inline_calls(cx, calls);
}

/// Inlines `calls`, which must be in the order of evaluation, with no [`decide::obstacle`] to any.
pub fn inline_calls(cx: &mut Context<'_>, calls: Vec<(Site, FuncId)>) {
    let mut pending = FxHashMap::default();
    for (site, callee) in calls {
        if !splice::is_expression(&cx.program().functions[callee]) {
            // A `finally` in the callee could still throw after the result is stored.
            let stores_last = !cx.bindings().census(callee).traits.contains(Traits::CLEANUP);
            pending.insert(site.expr, Expansion { plan: (callee, site.place), stores_last });
        } else if cx.rewrite(site.expr, "inlined {}") {
            splice::in_place(cx, site.expr, callee, site.place);
        }
    }
    cx.expand(pending, "inlined {}", |cx, call, (callee, place), destination, out| {
        splice::as_statements(cx, call, callee, place, destination, out);
    });
}
