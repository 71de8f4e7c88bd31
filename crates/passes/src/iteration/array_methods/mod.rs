//! `array-method-lowering`: `map`, `filter`, `reduce` and their like become loops, into which the callback is inlined.
//!
//! ```js
//! total = prices.reduce((sum, price) => sum + price, 0);   →   total = 0; n = prices.length;
//!                                                              for (i = 0; i < n; i++) total += prices[i];
//! ```
//!
//! The callback must be one that will be inlined, or `Boolean`, `Number` or `String`, and there must be no `thisArg`.
//! For `map`, and `reduce` with no initial value, the array must have no holes and never shrink.
//!
//! **Sound** because the heap analysis proves a real array with the standard methods, and the loop visits the
//! indices that the method would. It looks for holes unless the array is proved to have none, and never to shrink.
//!
//! **Pays** by a call for each element, and because what the callback captured can then be kept in registers.

pub mod copies;
pub mod searches;
pub mod small;
pub mod tabulation;

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Role, Site, Traits};
use burnish_ir::shape::{all_stmts, ends_abruptly, method_call, outcomes};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::hot_sites;
use super::items::Items;
use crate::context::Context;
use crate::inlining::decide;
use crate::rewrite::build::Held;
use crate::rewrite::statements::{Destination, Expansion};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    ForEach,
    Map,
    FlatMap,
    Filter,
    Reduce,
    Some,
    Every,
    Find,
    FindIndex,
}

#[derive(Clone, Copy)]
pub struct Plan {
    method: Method,
    goes_backward: bool,
    skips_holes: bool,
    /// How many arguments the callback takes.
    arity: usize,
}

pub fn run(cx: &mut Context<'_>) {
    let pending: FxHashMap<_, _> = hot_sites(cx)
        .filter_map(|site| Some((site.expr, Expansion { plan: plan(cx, site)?, stores_last: true })))
        .collect();
    cx.expand(pending, "turned {} into a loop", expand);
}

fn plan(cx: &Context<'_>, site: Site) -> Option<Plan> {
    let (array, _, args) = method_call(cx.function(), site.expr)?;
    let plan = cx.model().is_non_escaping_array(array).then(|| plan_for_method(cx, site))??;
    let skips_holes = plan.skips_holes && !cx.function().is_proved(array, Proved::FULL);
    let needs_all = plan.method == Method::Map || (plan.method == Method::Reduce && args.len() == 1);
    // A nullish receiver throws before the arguments run.
    let fails_in_order = !cx.type_of(array).may_be(Kinds::NULLISH) || args.iter().all(|&arg| cx.model().can_drop(arg));
    (fails_in_order && !(skips_holes && needs_all)).then_some(Plan { skips_holes, ..plan })
}

/// The plan for a receiver of unknown type. It covers the methods of ES2015 that make no array, go forward, and need no
/// first element as an initial value.
pub fn plan_for_any_object(cx: &Context<'_>, site: Site) -> Option<Plan> {
    let (_, _, args) = method_call(cx.function(), site.expr)?;
    plan_for_method(cx, site).filter(|plan| match plan.method {
        Method::Map | Method::FlatMap | Method::Filter => false,
        method => !plan.goes_backward && (method != Method::Reduce || args.len() == 2),
    })
}

fn plan_for_method(cx: &Context<'_>, site: Site) -> Option<Plan> {
    let (_, name, args) = method_call(cx.function(), site.expr)?;
    let (model, name) = (cx.model(), &cx.program().atoms[name]);
    let method = match (name, args.len()) {
        _ if model.may_test_array_method(site, name) => return None,
        ("forEach", 1) => Method::ForEach,
        ("map", 1) => Method::Map,
        ("flatMap", 1) => Method::FlatMap,
        ("filter", 1) => Method::Filter,
        ("reduce", 1 | 2) | ("reduceRight", 2) => Method::Reduce,
        ("some", 1) => Method::Some,
        ("every", 1) => Method::Every,
        ("find" | "findLast", 1) => Method::Find,
        ("findIndex" | "findLastIndex", 1) => Method::FindIndex,
        _ => return None,
    };
    let skips_holes = !matches!(method, Method::Find | Method::FindIndex);
    let arity = match model.callee(&Callee::Value(args[0])).filter(|&id| cx.bindings().is_live(id)) {
        Some(callback) => {
            let fits = will_inline(cx, site, args[0], callback)
                && (method != Method::FlatMap || returns_full_arrays(cx, callback));
            fits.then(|| cx.program().functions[callback].params.len())?
        }
        None => (is_conversion(cx, args[0]) && !matches!(method, Method::FlatMap | Method::Reduce)).then_some(1)?,
    };
    Some(Plan { method, goes_backward: name.contains("Last") || name.ends_with("Right"), skips_holes, arity })
}

fn is_conversion(cx: &Context<'_>, callback: ExprId) -> bool {
    matches!(cx[callback], Expr::Name(Name::Global(_)))
        && matches!(cx.model().builtin(callback).map(Builtin::path), Some("Boolean" | "Number" | "String"))
}

/// Whether a callback, which `value` gives, will be inlined in a loop at this site.
pub(super) fn will_inline(cx: &Context<'_>, site: Site, value: ExprId, callback: FuncId) -> bool {
    let (function, census) = (&cx.program().functions[callback], cx.bindings().census(callback));
    let inside = Site { role: Role::Value, place: site.place.repeated(), ..site };
    // A callback that is written in place moves and is not copied, so it may be larger.
    let limit = match cx[value].symbol() {
        Some(holder) if cx.bindings().is_stable(cx.program(), holder) => cx.costs.inline_in_loop,
        Some(_) => 0,
        None => cx.costs.inline_sole.max(cx.costs.inline_in_loop),
    };
    census.size <= limit
        && function.rest.is_none()
        && function.own_name.is_none()
        && !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
        && !cx.bindings().deep_traits(callback).contains(Traits::UNIQUE_SITE)
        && decide::obstacle_in_body(cx, inside, callback, false).is_none()
}

fn returns_full_arrays(cx: &Context<'_>, id: FuncId) -> bool {
    let (code, mut stmts, mut results) = (&cx.program().functions[id], Vec::new(), Vec::new());
    all_stmts(code, code.body, &mut stmts);
    for stmt in stmts {
        match code[stmt] {
            Stmt::Return(Some(value)) => outcomes(code, value, &mut results),
            Stmt::Return(None) => return false,
            _ => {}
        }
    }
    let is_full = |&result: &ExprId| code.is_proved(result, Proved::FULL) && code.type_of(result).is(Kinds::ARRAY);
    ends_abruptly(code, &code[code.body]) && results.iter().all(is_full)
}

/// The variables of the loop that a method becomes.
struct Sweep {
    label: LabelId,
    index: SymbolId,
    item: SymbolId,
    result: Held,
}

fn expand(cx: &mut Context<'_>, call: ExprId, plan: Plan, destination: Destination, out: &mut Vec<StmtId>) {
    let (array, name, args) = method_call(cx.function(), call).expect("planned for a method call");
    let (callback, given, name) = (args[0], args.get(1).copied(), cx.program().atoms[name].to_owned());
    let is_reduction = plan.method == Method::Reduce;
    // The pairs of `Object.entries` can be made trip by trip only if nothing looks at the array that would hold them.
    let sees_array =
        plan.arity > 2 + usize::from(is_reduction) || (is_reduction && given.is_none()) || plan.skips_holes;
    let items = Items::of_array(cx, array).filter(|_| !sees_array).unwrap_or(Items::Elements(array)).open(cx, out);
    let result = first_result(cx, call, plan.method, given, items.array(), out);
    out.extend(cx.check_for(Builtin::ARRAY_PROTOTYPE, &name).map(|check| cx.expr_stmt(check)));
    let length = cx.length_of(items.array());
    let length = cx.hold_in(length, out);
    let sweep = Sweep { label: cx.label(), index: cx.named_temporary("i"), item: cx.named_temporary("item"), result };

    let outcome = sweep.call(cx, plan, callback, items.array());
    let (element, mut step) = (items.at(cx, sweep.index), sweep.step(cx, plan.method, outcome));
    if plan.skips_holes {
        let is_there = is_present(cx, &sweep, items.array());
        step = vec![cx.if_stmt(is_there, step, Vec::new())];
    }
    let (limit, body) = (cx.again(length), [vec![cx.store_stmt(sweep.item, element)], step].concat());
    let build = if plan.goes_backward { Context::backward_loop } else { Context::counted_loop };
    let [mut start, repeat] = build(cx, sweep.label, sweep.index, limit, body);
    if is_reduction && given.is_none() {
        let second = cx.literal(1.0);
        start = cx.store_stmt(sweep.index, second);
    }
    let value = cx.read(result.symbol);
    let facts = HeapFacts::default().with_value_of(cx.function().heap_facts(call));
    cx.function_mut().set_heap_facts(value, facts);
    out.extend([start, repeat, destination.deliver(cx, value)]);
}

/// Pushes the loop that the standard method runs on an object of which nothing is known. Returns its result.
pub fn sweep_any_object(
    cx: &mut Context<'_>,
    plan: Plan,
    (object, callback, given): (Held, ExprId, Option<ExprId>),
    out: &mut Vec<StmtId>,
) -> ExprId {
    let first = given.unwrap_or_else(|| plain_result(cx, plan.method));
    let (result, length) = (cx.hold_in(first, out), cx.member_of(object.symbol, "length"));
    let length = cx.expr(Expr::Member(length));
    let last = cx.binary(BinaryOp::Sub, length, 1.0);
    let last = cx.hold_in(last, out);
    let sweep = Sweep { label: cx.label(), index: cx.named_temporary("i"), item: cx.named_temporary("item"), result };

    let element = Expr::Member(Member { object: cx.again(object), key: Key::Computed(cx.read(sweep.index)) });
    let (element, outcome) = (cx.expr(element), sweep.call(cx, plan, callback, object));
    let mut body = [vec![cx.store_stmt(sweep.item, element)], sweep.step(cx, plan.method, outcome)].concat();
    if plan.skips_holes {
        let has_index = Expr::Binary(BinaryOp::In, cx.read(sweep.index), cx.again(object));
        let has_index = cx.expr(has_index);
        body = vec![cx.if_stmt(has_index, body, Vec::new())];
    }
    let (zero, test) = (cx.literal(0.0), Expr::Binary(BinaryOp::Le, cx.read(sweep.index), cx.again(last)));
    let test = cx.expr(test);
    out.push(cx.store_stmt(sweep.index, zero));
    out.push(cx.stepping_loop(sweep.label, test, (sweep.index, UpdateOp::Increment), body));
    cx.read(result.symbol)
}

/// The result on an empty array of a method that makes no array and takes no initial value.
fn plain_result(cx: &mut Context<'_>, method: Method) -> ExprId {
    match method {
        Method::Some | Method::Every => cx.literal(method == Method::Every),
        Method::FindIndex => cx.literal(-1.0),
        _ => cx.expr(Expr::UNDEFINED),
    }
}

fn first_result(
    cx: &mut Context<'_>,
    call: ExprId,
    method: Method,
    given: Option<ExprId>,
    array: Held,
    out: &mut Vec<StmtId>,
) -> Held {
    let first = match method {
        Method::Map | Method::FlatMap | Method::Filter => return cx.new_array(call, out),
        // The first element is the initial value. On an empty array, `reduce()` throws the `TypeError` that is due.
        Method::Reduce => given.unwrap_or_else(|| {
            let (test, zero) = (cx.length_of(array), cx.literal(0.0));
            let (then, otherwise) =
                (cx.plain_load(array.present(), Key::Computed(zero)), cx.call_method(array, "reduce", Vec::new()));
            cx.expr(Expr::Conditional { test, then, otherwise })
        }),
        _ => plain_result(cx, method),
    };
    cx.hold_in(first, out)
}

/// `item !== undefined || index in array`.
fn is_present(cx: &mut Context<'_>, sweep: &Sweep, array: Held) -> ExprId {
    let is_defined = cx.compare(sweep.item, BinaryOp::StrictNe, Value::Undefined);
    let has_index = Expr::Binary(BinaryOp::In, cx.read(sweep.index), cx.again(array.present()));
    let has_index = cx.expr(has_index);
    cx.expr(Expr::Logical(LogicalOp::Or, is_defined, has_index))
}

impl Sweep {
    /// The call of the callback for one trip.
    fn call(&self, cx: &mut Context<'_>, plan: Plan, callback: ExprId, array: Held) -> ExprId {
        let so_far = (plan.method == Method::Reduce).then_some(self.result.symbol);
        let passed = so_far.into_iter().chain([self.item, self.index, array.symbol]);
        let args = passed.take(plan.arity).map(|symbol| cx.read(symbol)).collect();
        let annotations = if is_conversion(cx, callback) { Annotations::empty() } else { Annotations::MEANT_TO_INLINE };
        cx.expr(Expr::Call(Box::new(Call { callee: Callee::Value(callback), args, annotations })))
    }

    /// What one trip does with the outcome of the callback.
    fn step(&self, cx: &mut Context<'_>, method: Method, outcome: ExprId) -> Vec<StmtId> {
        vec![match method {
            Method::ForEach => cx.expr_stmt(outcome),
            Method::Reduce => cx.store_stmt(self.result.symbol, outcome),
            Method::Map => cx.append_stmt(self.result, outcome),
            Method::FlatMap => {
                let mut stmts = Vec::new();
                cx.prove_non_escaping_array(outcome);
                cx.append_all(self.result, outcome, &mut stmts);
                return stmts;
            }
            Method::Filter => {
                let item = cx.read(self.item);
                let keep = cx.append_stmt(self.result, item);
                cx.if_stmt(outcome, vec![keep], Vec::new())
            }
            Method::Some | Method::Every | Method::Find | Method::FindIndex => {
                let found = match method {
                    Method::Find => cx.read(self.item),
                    Method::FindIndex => cx.read(self.index),
                    _ => cx.literal(method == Method::Some),
                };
                let stop = vec![cx.store_stmt(self.result.symbol, found), cx.stmt(Stmt::Break(self.label))];
                let stops = if method == Method::Every { cx.not(outcome) } else { outcome };
                cx.if_stmt(stops, stop, Vec::new())
            }
        }]
    }
}
