//! `array-method-lowering`: `map`, `filter`, `reduce` and their like become loops, into which the callback is inlined.
//!
//! ```js
//! total = prices.reduce((sum, price) => sum + price, 0);   →   total = 0; n = prices.length;
//!                                                              for (i = 0; i < n; i++) total += prices[i];
//! ```
//!
//! **Sound** because the heap analysis proves a real array with the standard methods, that has no holes and never
//! shrinks, so that the method would visit just the indices below its first length.
//!
//! **Pays** by a call for each element, and because what the callback captured can then be kept in registers.

use burnish_analysis::{Role, Site, Traits};
use burnish_ir::shape::method_call;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::inlining::decide;
use crate::rewrite::hoisting::runs_once;
use crate::rewrite::statements::{Destination, Expansion};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    ForEach,
    Map,
    Filter,
    Reduce,
    Some,
    Every,
    Find,
    FindIndex,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap {
        return;
    }
    let at_startup = runs_once(cx.program(), cx.bindings(), cx.id());
    let sites = cx
        .sites()
        .filter(|site| site.place.is_open() && !site.place.is_cold() && (site.place.loops > 0 || !at_startup));
    let pending: FxHashMap<_, _> =
        sites.filter_map(|site| Some((site.expr, Expansion { plan: plan(cx, site)?, stores_last: true }))).collect();
    cx.expand(pending, "turned {} into a loop", expand);
}

/// The method, and how many arguments its callback takes.
fn plan(cx: &Context<'_>, site: Site) -> Option<(Method, usize)> {
    let (array, name, args) = method_call(cx.function(), site.expr)?;
    let method = match (&cx.program().atoms[name], args.len()) {
        ("forEach", 1) => Method::ForEach,
        ("map", 1) if cx.costs.builds_arrays => Method::Map,
        ("filter", 1) if cx.costs.builds_arrays => Method::Filter,
        ("reduce", 2) => Method::Reduce,
        ("some", 1) => Method::Some,
        ("every", 1) => Method::Every,
        ("find", 1) => Method::Find,
        ("findIndex", 1) => Method::FindIndex,
        _ => return None,
    };
    let model = cx.model();
    // A missing array fails before the arguments run.
    let fails_in_order = !cx.type_of(array).may_be(Kinds::NULLISH) || args.iter().all(|&arg| model.can_drop(arg));
    (model.is_enclosed_array(array) && cx.function().is_proved(array, Proved::FULL) && fails_in_order).then_some(())?;
    let callback = model.callee(&Callee::Value(args[0])).filter(|&id| cx.bindings().is_live(id))?;
    let (function, census) = (&cx.program().functions[callback], cx.bindings().census(callback));
    let is_fixed = cx[args[0]].symbol().is_none_or(|holder| cx.bindings().is_stable(cx.program(), holder));
    let inside = Site { role: Role::Value, place: site.place.repeated(), ..site };
    let will_inline = is_fixed
        && census.size <= cx.costs.inline_in_loop
        && function.rest.is_none()
        && function.own_name.is_none()
        && !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
        && !cx.bindings().deep_traits(callback).contains(Traits::UNIQUE_SITE)
        && decide::obstacle_in_body(cx, inside, callback, false).is_none();
    will_inline.then_some((method, function.params.len()))
}

fn expand(
    cx: &mut Context<'_>,
    call: ExprId,
    (method, arity): (Method, usize),
    destination: Destination,
    out: &mut Vec<StmtId>,
) {
    let (array, _, args) = method_call(cx.function(), call).expect("planned for a method call");
    let (callback, given) = (args[0], args.get(1).copied());
    let [list, length, index, item, result] = ["list", "n", "i", "item", "result"].map(|name| cx.named_temporary(name));
    let first = given.unwrap_or_else(|| match method {
        Method::Map | Method::Filter => cx.expr(Expr::Array(Vec::new())),
        Method::Some | Method::Every => cx.literal(method == Method::Every),
        Method::FindIndex => cx.literal(-1.0),
        Method::ForEach | Method::Find | Method::Reduce => cx.expr(Expr::UNDEFINED),
    });
    let (count, element) = (cx.length_of(list), cx.element(list, index));
    out.extend([cx.store_stmt(list, array), cx.store_stmt(result, first), cx.store_stmt(length, count)]);

    let passed = (method == Method::Reduce).then_some(result).into_iter().chain([item, index, list]).take(arity);
    let args = passed.map(|symbol| cx.read(symbol)).collect();
    let outcome =
        cx.expr(Expr::Call(Box::new(Call { callee: Callee::Value(callback), args, annotations: Annotations::INLINE })));
    let label = cx.label();
    let step = match method {
        Method::ForEach => cx.expr_stmt(outcome),
        Method::Reduce => cx.store_stmt(result, outcome),
        Method::Map => {
            let mapped = cx.named_temporary("value");
            let stmts = vec![cx.store_stmt(mapped, outcome), append(cx, result, mapped)];
            cx.block_stmt(None, stmts)
        }
        Method::Filter => {
            let keep = append(cx, result, item);
            cx.if_stmt(outcome, vec![keep], Vec::new())
        }
        Method::Some | Method::Every | Method::Find | Method::FindIndex => {
            let found = match method {
                Method::Find => cx.read(item),
                Method::FindIndex => cx.read(index),
                _ => cx.literal(method == Method::Some),
            };
            let stop = vec![cx.store_stmt(result, found), cx.stmt(Stmt::Break(label))];
            let stops = if method == Method::Every { cx.not(outcome) } else { outcome };
            cx.if_stmt(stops, stop, Vec::new())
        }
    };
    let (limit, body) = (cx.read(length), vec![cx.store_stmt(item, element), step]);
    out.extend(cx.counted_loop(label, index, limit, body));
    let value = cx.read(result);
    out.push(destination.deliver(cx, value));
}

/// `array[array.length] = value`.
fn append(cx: &mut Context<'_>, array: SymbolId, value: SymbolId) -> StmtId {
    let end = Member { object: cx.read(array), key: Key::Computed(cx.length_of(array)) };
    let value = cx.read(value);
    let store = cx.assign(Target::Member(end), value);
    cx.expr_stmt(store)
}
