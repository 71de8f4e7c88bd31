//! Part of `guarded-inlining`: `forEach`, `some` and their like become loops on any receiver, behind a test of the
//! method.
//!
//! ```js
//! rows.forEach((row) => draw(row));   →   if ((f = rows.forEach) === forEach && typeof rows === "object")
//!                                           for (i = 0, last = rows.length - 1; i <= last; i++) {
//!                                             if (i in rows) draw(rows[i]);
//!                                           }
//!                                         else invoke.call.call(f, rows, (row) => draw(row));
//! ```
//!
//! The callback must be one that will be inlined, and hot if there is a profile. A name that the file also gives to a
//! method of its own is left alone, unless the profile shows that the call never reached that method.
//!
//! **Sound** because the loop takes the very steps of the standard method, which works on any object: it reads the
//! length once, and asks for each index before it reads it. So a proxy or a getter sees no difference.
//! `i <= length - 1` converts the length as the method does. Methods that make an array are left alone, since the
//! receiver chooses its class.
//!
//! **Pays** on Hermes, where a call from a built-in back into the program costs several times what a trip of a loop
//! does.

use burnish_analysis::{Place, Site};
use burnish_ir::shape::method_call;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::candidates::Candidates;
use super::identities::{Identities, Invoker, Standard};
use crate::context::Context;
use crate::inlining::decide::has_hot_code;
use crate::iteration::array_methods::{self, Plan};
use crate::rewrite::hoisting::runs_once;
use crate::rewrite::statements::{Destination, Expansion};

/// A planned loop, with the standard method and the invoker that is used if the guard fails.
struct Guarded {
    plan: Plan,
    place: Place,
    standard: Standard,
    invoker: Invoker,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.costs.calls_back_slowly {
        return;
    }
    let (candidates, mut identities) = (Candidates::new(cx), Identities::new(cx));
    // Inner functions first, so that a callback is copied with its own loops.
    for id in cx.functions().into_iter().rev() {
        if cx.enter(id) && cx.has_open_blocks() && !cx.costs.for_size {
            let sites = cx.sites().filter(|site| site.place.is_open() && !site.place.is_cold());
            let guard = |site: Site| {
                let (plan, name) = plan(cx, &candidates, site)?;
                let (standard, invoker) = (identities.array_method(cx, name)?, identities.invoker(cx)?);
                Some((
                    site.expr,
                    Expansion { plan: Guarded { plan, place: site.place, standard, invoker }, stores_last: true },
                ))
            };
            let pending: FxHashMap<_, _> = sites.filter_map(guard).collect();
            cx.expand(pending, "turned {} into a loop, behind a guard", expand);
        }
    }
    identities.store(cx);
}

fn plan(cx: &Context<'_>, candidates: &Candidates, site: Site) -> Option<(Plan, Atom)> {
    let (receiver, name, args) = method_call(cx.function(), site.expr)?;
    let plan = array_methods::plan_for_any_object(cx, site).filter(|_| cx.type_of(receiver).may_be(Kinds::ARRAY))?;
    let callback = cx.model().callee(&Callee::Value(args[0]))?;
    let is_frequent = if cx.hints().is_some() {
        has_hot_code(cx, callback)
    } else {
        site.place.loops > 0 || !runs_once(cx.program(), cx.bindings(), cx.id())
    };
    // A callback that is written in place is copied, and must not be made before the other argument has run.
    let is_small =
        cx.deep_size(callback) <= cx.costs.inline_guarded.min(cx.room(site.place)) && cx.model().can_drop(args[0]);
    (is_frequent && is_small && !candidates.may_be_own_method(cx, site, name)).then_some((plan, name))
}

fn expand(cx: &mut Context<'_>, call: ExprId, guarded: Guarded, destination: Destination, out: &mut Vec<StmtId>) {
    let (receiver, name, args) = method_call(cx.function(), call).expect("planned for a method call");
    let (callback, given, id) = (args[0], args.get(1).copied(), cx.id());
    let receiver = cx.hold_in(receiver, out);
    let look_up = Expr::Member(Member { object: cx.again(receiver), key: Key::Name(name) });
    let look_up = cx.expr(look_up);
    let (method, given) = (cx.hold_in(look_up, out), given.map(|given| cx.hold_in(given, out)));

    if let Expr::Function(function) = cx[callback] {
        cx.spend(guarded.place, cx.deep_size(function));
    }
    let mut passed = vec![cx.again(method), cx.again(receiver), Copier::new(cx, id).expr(callback)];
    passed.extend(given.map(|given| cx.again(given)));
    let miss = guarded.invoker.call(cx, passed);

    let (mut then, otherwise) = (Vec::new(), vec![destination.deliver(cx, miss)]);
    let given = given.map(|given| cx.again(given));
    let result = array_methods::sweep_any_object(cx, guarded.plan, (receiver.present(), callback, given), &mut then);
    then.push(destination.deliver(cx, result));

    let is_standard = Expr::Binary(BinaryOp::StrictEq, cx.again(method), guarded.standard.read(cx));
    let test = Expr::Logical(LogicalOp::And, cx.expr(is_standard), cx.has_typeof(receiver.symbol, "object"));
    let test = cx.expr(test);
    out.push(cx.if_stmt(test, then, otherwise));
}
