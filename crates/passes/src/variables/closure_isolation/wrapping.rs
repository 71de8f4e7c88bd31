//! Part of `closure-isolation`: a rarely made closure captures copies, so that the function around it can be inlined
//! into a loop.
//!
//! ```js
//! function trip() {                         function trip() {
//!   var key = keys[i];                        var key = keys[i];
//!   if (rare) later(() => use(key));    →     if (rare) later(((key) => () => use(key))(key));
//! }                                         }
//! for (…) trip();                           for (…) trip();   // which can now be inlined
//! ```
//!
//! **Sound** because each variable is assigned before the closure is made, and never changes, so a copy will do.
//!
//! **Pays** by a call and a scope on each trip, for a call and a scope with each closure. Transpilers write such a
//! function for a `let` in a loop. With a profile, the same goes for any function that has a hot call.

use burnish_analysis::{Child, Flow, Traits, Within};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::{captured_by, copyable_captures, shares_receiver, wrap};
use crate::context::{Context, is_open};
use crate::rewrite::calls::{CallSite, known_calls};

/// A closure in hot code must be made on less than this share of the trips.
const MOST_SHARE: f32 = 0.3;
/// For a hot callee, the limit on the share of its calls that make a closure. It may have other calls, which only lose.
const MOST_SHARE_IN_CALLEE: f32 = 0.05;

pub fn run(cx: &mut Context<'_>) {
    let has_rare_closures = |cx: &Context<'_>, id: FuncId| {
        let (census, function) = (cx.bindings().census(id), &cx.program().functions[id]);
        let is_rare = |child: &Child| child.class.is_none() && child.place.within.contains(Within::BRANCH);
        !census.children.is_empty()
            && census.children.iter().all(is_rare)
            && census.size <= cx.costs.inline_sole_in_loop
            && is_open(function)
            && !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::ISOLATED)
            && function.arguments.is_none()
    };
    let mut chosen = known_calls(cx, has_rare_closures);
    chosen.retain(|(id, sites)| is_loop_body(cx, *id, sites) || is_hot_callee(cx, *id, sites));
    for (id, _) in chosen {
        // A wrapper holds a copy of its closure, so a function in one that was wrapped earlier is no longer live.
        if cx.bindings().is_live(id) && cx.enter(id) {
            let flow = cx.flow();
            let closures = capturing_closures(cx, &flow).unwrap_or_default();
            if !closures.is_empty() && cx.rewrite(id, "gave the closures of {} scopes of their own") {
                closures.into_iter().for_each(|(closure, captured)| wrap(cx, closure, &captured));
            }
        }
    }
}

fn is_loop_body(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> bool {
    let [site] = sites else { return false };
    site.place.loops > 0 && !site.place.is_cold() && cx.bindings().info(id).parent == Some(site.caller)
}

/// Whether only its closures keep a function from being inlined at a hot call, and it hardly ever makes them.
fn is_hot_callee(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> bool {
    let (code, census) = (&cx.program().functions[id], cx.bindings().census(id));
    let closures = census.outline.exprs.iter().filter(|site| matches!(code[site.expr], Expr::Function(_)));
    sites.iter().any(|site| site.place.is_hot())
        && census.size <= cx.costs.inline_in_loop * cx.costs.inline_hot_factor
        && sites.iter().all(|site| cx.bindings().ancestors(site.caller).all(|around| around != id))
        && closures.map(|site| code.runs(site.expr).share_of(code.calls).unwrap_or(1.0)).sum::<f32>()
            < MOST_SHARE_IN_CALLEE
}

/// Each closure that captures variables of the current function, with those variables. `None` unless all can be
/// wrapped.
fn capturing_closures(cx: &Context<'_>, flow: &Flow) -> Option<Vec<(ExprId, Vec<SymbolId>)>> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let made = flow.evaluations().filter_map(|(expr, point)| match cx[expr] {
        Expr::Function(function) => Some((function, (expr, point))),
        _ => None,
    });
    let (made, mut closures): (FxHashMap<_, _>, _) = (made.collect(), Vec::new());
    for &Child { function, place, .. } in &cx.census().children {
        if captured_by(cx, function).next().is_none() {
            continue;
        }
        let (&(expr, point), code) = (made.get(&function)?, &program.functions[function]);
        let tied = Traits::UNIQUE_SITE | Traits::KEPT | Traits::ANCHORED_NAME | Traits::DYNAMIC_SCOPE;
        let can_move = matches!(code.kind, FunctionKind::Plain | FunctionKind::Arrow)
            && !shares_receiver(cx, function)
            && code.name != FunctionName::FromKey
            && place.is_open()
            && !bindings.deep_traits(function).intersects(tied);
        let is_rare = !place.is_hot() || cx.runs_in_fewer_than(expr, MOST_SHARE);
        if !can_move || !is_rare {
            return None;
        }
        closures.push((expr, copyable_captures(cx, flow, &[expr], point)?));
    }
    Some(closures)
}
