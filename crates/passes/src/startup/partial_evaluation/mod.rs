//! `partial-evaluation`: start-up code is written out as it runs, with its helpers' calls and loops laid out.
//!
//! ```js
//! var load = once((exports) => {              class_ = class { … };
//!   exports.Point = class { … };              exports.Point = class_;
//! });                                    →    target = class_.prototype;
//! mix(load().Point.prototype,                 target.flip = table.flip;
//!     { flip() { … }, turn() { … } });        target.turn = table.turn;
//! ```
//!
//! The [interpreter](burnish_analysis::interpreter) traces the code. [`layout`] chooses the calls and the trips of
//! loops that get code of their own: those that give objects methods or prototypes, make classes or load modules, and
//! those that lead there. [`residual`] makes that code, and folds into it what was known in that one run. Each such
//! call is the only one of its function, so `inlining` then takes it.
//!
//! Helpers are recognized by what they do, never by name. A module stays wrapped if code that runs later may load it.
//!
//! **Sound** because every observable store, call and allocation stays, in its order, and because a piece of code runs
//! only once, in the run whose values were folded into it.
//!
//! **Pays** through the heap analysis, which then sees classes, methods and exports one by one, each under its own
//! name.

mod layout;
mod residual;
pub mod versioning;

use burnish_analysis::Traits;
use burnish_analysis::interpreter::Trace;
use burnish_ir::*;
use rustc_hash::FxHashSet;

use self::layout::Layout;
use crate::context::Context;

/// A function with this many others in it may be the body of a module, wherever it stands.
const FUNCTIONS_OF_A_MODULE: usize = 4;

pub fn run(cx: &mut Context<'_>) {
    let (mut pending, mut traced) = (vec![cx.program().top_level], FxHashSet::default());
    cx.is_startup_flattened = true;
    while let Some(id) = pending.pop() {
        if !traced.contains(&id) && cx.enter(id) && is_root(cx, id) {
            let (trace, layout) = plan(cx);
            traced.extend(layout.runs().map(|run| trace.runs[run].function));
            if layout.changes_code(&trace)
                && layout.copied <= cx.room_in_file()
                && cx.rewrite(id, "laid out the start-up code of {}")
            {
                cx.spend_on_file(layout.copied);
                cx.is_startup_flattened = false;
                versioning::assume(cx, trace.premises.as_deref().unwrap_or_default());
                traced.extend(residual::write(cx, &trace, &layout));
            }
        }
        pending.extend(cx.bindings().census(id).children.iter().map(|child| child.function));
    }
}

/// Traces the current function, and through its extensions of built-ins if more set-up work is then laid out.
fn plan(cx: &Context<'_>) -> (Trace, Layout) {
    let attempt = |follows_extensions| {
        let trace = Trace::of(cx.program(), &cx.facts, cx.id(), follows_extensions);
        let layout = Layout::of(cx, &trace);
        (trace, layout)
    };
    let setups = |(trace, layout): &(Trace, Layout)| layout.runs().filter(|&run| trace.runs[run].does_setup).count();
    let first = attempt(versioning::is_possible(cx));
    let Some(premises) = &first.0.premises else { return first };
    let plain = attempt(false);
    if versioning::can_test(cx, premises) && setups(&first) > setups(&plain) { first } else { plain }
}

fn is_root(cx: &Context<'_>, id: FuncId) -> bool {
    let (census, function) = (cx.bindings().census(id), cx.function());
    let may_be_module = census.children.len() >= FUNCTIONS_OF_A_MODULE && cx.bindings().info(id).class.is_none();
    cx.is_open()
        && !function.is(FunctionFlags::ISOLATED)
        && (census.traits.contains(Traits::CLASS) || !census.children.is_empty())
        && (may_be_module || cx.bindings().runs_at_most_once(cx.program(), id))
}
