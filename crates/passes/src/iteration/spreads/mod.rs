//! `spread-lowering`: what is spread into an array or a call is gone through without an iterator.
//!
//! ```js
//! found.push(...cell);     →   for (i = 0, n = cell.length; i < n; i++) found[found.length] = cell[i];
//! all = [...walk(tree)];   →   all = []; for (item of walk(tree)) all[all.length] = item;
//! f(...args)               →   args.length === 2 ? f(args[0], args[1]) : args.length === 1 ? f(args[0]) : f(...args)
//! ```
//!
//! `apply` and `Array.from` with a callback are spreads too, and so is the end of an array that `splice` takes off for
//! a call.
//!
//! **Sound** because a non-escaping array is read with no code running in between. Other iterables get a `for`-`of`
//! loop, which takes the same steps.
//!
//! **Pays** by the iterator, and because generators and callbacks can then be inlined.

pub mod concatenation;
pub mod literals;
pub mod objects;

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Role, Site};
use burnish_ir::shape::method_call;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::array_methods::will_inline;
use super::for_of::collections::View;
use super::for_of::generators::fusible_generator;
use super::hot_sites;
use crate::context::Context;
use crate::rewrite::build::Held;
use crate::rewrite::statements::{Destination, Expansion};

/// The numbers of arguments that get a call of their own, in the order in which they are tried.
const COMMON_COUNTS: [usize; 2] = [2, 1];

#[derive(Clone, Copy)]
enum Plan {
    Push { array: ExprId, source: ExprId },
    Literal,
    Copy { source: ExprId },
    From { source: ExprId, callback: ExprId, arity: usize },
}

pub fn into_arrays(cx: &mut Context<'_>) {
    let plan_for = |site: Site| Some((site.expr, Expansion { plan: plan(cx, site)?, stores_last: true }));
    let pending: FxHashMap<_, _> = hot_sites(cx).filter_map(plan_for).collect();
    cx.expand(pending, "turned {} into a loop", expand);
}

pub(super) fn spread_operand(cx: &Context<'_>, item: ExprId) -> Option<ExprId> {
    if let Expr::Spread(operand) = cx[item] { Some(operand) } else { None }
}

fn plan(cx: &Context<'_>, site: Site) -> Option<Plan> {
    let model = cx.model();
    let is_fusible = |subject: ExprId| fusible_generator(cx, subject, site.place).is_some();
    let is_slow = |subject: ExprId| cx.costs.has_slow_routines && View::of(cx, subject).is_some();
    match &cx[site.expr] {
        Expr::Array(items) => {
            let has_holes = items.iter().any(|&item| matches!(cx[item], Expr::Hole));
            let pays =
                items.iter().filter_map(|&item| spread_operand(cx, item)).any(|it| is_fusible(it) || is_slow(it));
            (pays && !has_holes).then_some(Plan::Literal)
        }
        Expr::Call(call) => {
            let Callee::Method(Member { object, key: Key::Name(name) }) = call.callee else { return None };
            match (&cx.program().atoms[name], &call.args[..]) {
                ("push", &[arg]) if site.role == Role::Unused => {
                    let source = spread_operand(cx, arg).filter(|&source| cx.model().is_non_escaping_array(source))?;
                    (model.is_non_escaping_array(object) && cx.type_of(object).is(Kinds::ARRAY))
                        .then_some(Plan::Push { array: object, source })
                }
                ("apply", &[array, source]) if site.role == Role::Unused => {
                    let Expr::Member(Member { object: holder, key: Key::Name(method) }) = cx[object] else {
                        return None;
                    };
                    let is_array =
                        |expr: ExprId| model.is_non_escaping_array(expr) && cx.type_of(expr).is(Kinds::ARRAY);
                    let is_push =
                        &cx.program().atoms[method] == "push" && is_array(holder) && cx[holder].symbol().is_some();
                    let is_quiet =
                        is_push && model.can_drop(holder) && cx.function().is_proved(site.expr, Proved::APPLIES);
                    (is_quiet && is_array(array) && is_array(source)).then_some(Plan::Push { array, source })
                }
                ("from", _) if cx.program().edition < Edition::Es2015 || !model.can_name_builtin("Array.from") => None,
                ("from", &[source]) if model.builtin(object) == Some(Builtin::ARRAY) && model.can_drop(object) => {
                    is_slow(source).then_some(Plan::Copy { source })
                }
                ("from", &[source, callback])
                    if model.builtin(object) == Some(Builtin::ARRAY) && model.can_drop(object) =>
                {
                    let function = model.callee(&Callee::Value(callback)).filter(|&id| cx.bindings().is_live(id))?;
                    let arity = cx.program().functions[function].params.len();
                    let is_iterable = model.is_non_escaping_array(source)
                        || [Proved::MAP, Proved::SET]
                            .into_iter()
                            .any(|kind| model.is_non_escaping_collection(source, kind))
                        || is_fusible(source);
                    (is_iterable && will_inline(cx, site, callback, function)).then_some(Plan::From {
                        source,
                        callback,
                        arity,
                    })
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn expand(cx: &mut Context<'_>, expr: ExprId, plan: Plan, destination: Destination, out: &mut Vec<StmtId>) {
    if matches!(plan, Plan::Copy { .. } | Plan::From { .. }) {
        out.extend(cx.check_for(Builtin::ARRAY, "from").map(|check| cx.expr_stmt(check)));
    }
    let result = match plan {
        Plan::Push { array, source } => {
            let array = cx.hold_in(array, out);
            return cx.append_all(array, source, out);
        }
        Plan::Literal => {
            let Expr::Array(items) = cx[expr].clone() else { unreachable!("planned for a literal") };
            fill_literal(cx, expr, items, out)
        }
        Plan::Copy { source } => {
            let spread = cx.expr(Expr::Spread(source));
            fill_literal(cx, expr, vec![spread], out)
        }
        Plan::From { source, callback, arity } => {
            let (result, item) = (cx.new_array(expr, out), cx.named_temporary("item"));
            let args = [cx.read(item), cx.length_of(result)].into_iter().take(arity).collect();
            let value = cx.expr(Expr::Call(Box::new(Call {
                callee: Callee::Value(callback),
                args,
                annotations: Annotations::INLINE,
            })));
            let append = cx.append_stmt(result, value);
            out.push(cx.for_of(item, source, vec![append]));
            result
        }
    };
    let value = cx.again(result);
    out.push(destination.deliver(cx, value));
}

fn fill_literal(cx: &mut Context<'_>, made: ExprId, items: Vec<ExprId>, out: &mut Vec<StmtId>) -> Held {
    let result = cx.new_array(made, out);
    for item in items {
        out.push(match spread_operand(cx, item) {
            Some(source) => {
                let item = cx.named_temporary("item");
                let value = cx.read(item);
                let append = cx.append_stmt(result, value);
                cx.for_of(item, source, vec![append])
            }
            None => cx.append_stmt(result, item),
        });
    }
    result
}

/// Gives spread calls in loops a plain call for each common number of arguments. This must run only once, since the
/// original call stays as the fallback.
pub fn into_calls(cx: &mut Context<'_>) {
    if !cx.costs.spreads_slowly {
        return;
    }
    for site in hot_sites(cx) {
        if apply_builtin(cx, site.expr).is_some() || site.place.loops == 0 {
            continue;
        }
        if let Expr::Call(call) = &cx[site.expr]
            && let &[arg] = &call.args[..]
            && let Some(source) = spread_operand(cx, arg).filter(|&source| cx.model().is_non_escaping_array(source))
            && can_look_up_again(cx, site.expr, &call.callee)
            && cx.rewrite(site.expr, "gave {} a plain call for each common number of arguments")
        {
            by_count(cx, site.expr, source);
        } else if let Some((callee, _, &[receiver, source])) = method_call(cx.function(), site.expr)
            && cx.function().is_proved(site.expr, Proved::FORWARDS | Proved::APPLIES)
            && cx.model().is_non_escaping_array(source)
            && cx.type_of(source).is(Kinds::ARRAY)
            && cx.rewrite(site.expr, "gave {} a plain call for each common number of arguments")
        {
            apply_by_count(cx, site.expr, [callee, receiver, source]);
        }
    }
}

/// `Math.max(...list)` becomes `Math.max.apply(Math, list)`.
fn apply_builtin(cx: &mut Context<'_>, call: ExprId) -> Option<()> {
    let Expr::Call(parts) = &cx[call] else { return None };
    let (&Callee::Method(Member { object: holder, key: Key::Name(name) }), &[arg]) = (&parts.callee, &parts.args[..])
    else {
        return None;
    };
    let (model, source) = (cx.model(), spread_operand(cx, arg)?);
    let Expr::Name(global @ Name::Global(_)) = cx[holder] else { return None };
    let callee = model.property(model.builtin(holder)?, name).filter(|callee| !callee.may_be_missing())?;
    let applies = model.is_non_escaping_array(source)
        && cx.type_of(source).is(Kinds::ARRAY)
        && cx.facts.trust.is_intact(callee, "apply")
        && cx.facts.trust.inherits_intact(Builtin::FUNCTION_PROTOTYPE, "apply");
    (applies && cx.rewrite(call, "wrote {} with `apply`")).then(|| {
        let object = cx.expr(Expr::Member(Member { object: holder, key: Key::Name(name) }));
        let (key, receiver) = (Key::Name(cx.intern("apply")), cx.expr(Expr::Name(global)));
        let applied = cx.call(Callee::Method(Member { object, key }), vec![receiver, source]);
        cx.replace_with(call, applied);
    })
}

fn can_look_up_again(cx: &Context<'_>, call: ExprId, callee: &Callee) -> bool {
    match *callee {
        Callee::Value(_) => true,
        Callee::Method(Member { object, key: Key::Name(_) }) => {
            cx.function().is_proved(call, Proved::PLAIN | Proved::CONSTANT) && !cx.model().is_non_escaping_array(object)
        }
        _ => false,
    }
}

fn by_count(cx: &mut Context<'_>, expr: ExprId, source: ExprId) {
    let Expr::Call(call) = cx[expr].clone() else { unreachable!("found as a call") };
    let (mut steps, facts) = (Vec::new(), cx.function().heap_facts(expr));
    let (holder, key) = match call.callee {
        Callee::Method(Member { object, key }) => (cx.hold(object, &mut steps), Some(key)),
        Callee::Value(callee) => (cx.hold(callee, &mut steps), None),
        _ => unreachable!("the callee can be looked up again"),
    };
    // A nullish receiver throws before the arguments run.
    steps.extend(key.map(|key| cx.plain_load(holder, key)));
    let call_with = |cx: &mut Context<'_>, args: Vec<ExprId>| {
        let object = cx.again(if key.is_some() { holder.present() } else { holder });
        let call = cx.call(key.map_or(Callee::Value(object), |key| Callee::Method(Member { object, key })), args);
        cx.function_mut().set_heap_facts(call, facts);
        call
    };
    let arguments = Arguments::open(cx, source, &mut steps);
    let all = arguments.all(cx);
    let spread = cx.expr(Expr::Spread(all));
    let general = call_with(cx, vec![spread]);
    steps.push(arguments.choose(cx, general, call_with));
    cx.replace_with_sequence(expr, steps);
}

/// Like [`by_count`], for `callee.apply(receiver, source)` where the callee does not use its receiver.
fn apply_by_count(cx: &mut Context<'_>, expr: ExprId, [callee, receiver, source]: [ExprId; 3]) {
    let (mut steps, facts) = (Vec::new(), cx.function().heap_facts(expr));
    let callee = cx.hold(callee, &mut steps);
    // A nullish callee throws before the arguments run.
    let apply = Key::Name(cx.intern("apply"));
    steps.push(cx.plain_load(callee, apply));
    let (receiver, arguments) = (cx.hold(receiver, &mut steps), Arguments::open(cx, source, &mut steps));
    let args = vec![cx.again(receiver), arguments.all(cx)];
    let general = cx.call_method(callee.present(), "apply", args);
    let facts = HeapFacts { writes: facts.writes, ..HeapFacts::default().with_value_of(facts) };
    cx.function_mut().set_heap_facts(general, facts);
    steps.push(arguments.choose(cx, general, |cx, args| {
        let callee = cx.again(callee.present());
        let call = cx.call(Callee::Value(callee), args);
        cx.function_mut().set_heap_facts(call, facts);
        call
    }));
    cx.replace_with_sequence(expr, steps);
}

/// An array that is spread: all of it, or what `splice` takes from `start` on.
struct Arguments {
    array: Held,
    start: Option<Held>,
}

impl Arguments {
    fn open(cx: &mut Context<'_>, source: ExprId, steps: &mut Vec<ExprId>) -> Self {
        match method_call(cx.function(), source) {
            Some((array, name, &[start]))
                if &cx.program().atoms[name] == "splice"
                    && cx.model().can_call_array_method("pop")
                    && cx.model().is_non_escaping_array(array)
                    && cx.type_of(array).is(Kinds::ARRAY) =>
            {
                Self { array: cx.hold(array, steps), start: Some(cx.hold(start, steps)) }
            }
            _ => Self { array: cx.hold(source, steps), start: None },
        }
    }

    fn all(&self, cx: &mut Context<'_>) -> ExprId {
        let Some(start) = self.start else { return cx.again(self.array) };
        let start = cx.again(start);
        let taken = cx.call_method(self.array, "splice", vec![start]);
        cx.prove_non_escaping_array(taken);
        taken
    }

    /// A call for each common count, and else the `general` one.
    fn choose(
        &self,
        cx: &mut Context<'_>,
        general: ExprId,
        call_with: impl Fn(&mut Context<'_>, Vec<ExprId>) -> ExprId,
    ) -> ExprId {
        COMMON_COUNTS.into_iter().rev().fold(general, |otherwise, count| {
            let (test, (mut steps, args)) = (self.has(cx, count), self.take(cx, count));
            steps.push(call_with(cx, args));
            let then = cx.sequence(steps);
            cx.expr(Expr::Conditional { test, then, otherwise })
        })
    }

    /// The test that there are exactly `count` arguments. It fails for a negative `start`, which counts from the end.
    fn has(&self, cx: &mut Context<'_>, count: usize) -> ExprId {
        let length = cx.length_of(self.array);
        let Some(start) = self.start else { return cx.binary(BinaryOp::StrictEq, length, count as f64) };
        let is_start =
            Expr::Binary(BinaryOp::StrictEq, cx.binary(BinaryOp::Sub, length, count as f64), cx.again(start));
        let (is_start, start) = (cx.expr(is_start), cx.read(start.symbol));
        let is_inside = cx.binary(BinaryOp::Ge, start, 0.0);
        cx.expr(Expr::Logical(LogicalOp::And, is_start, is_inside))
    }

    /// The steps that must run before the call, and its `count` arguments.
    fn take(&self, cx: &mut Context<'_>, count: usize) -> (Vec<ExprId>, Vec<ExprId>) {
        let mut steps = Vec::new();
        let argument = |position: usize| {
            if self.start.is_none() {
                let position = cx.literal(position as f64);
                return cx.plain_load(self.array.present(), Key::Computed(position));
            }
            let last = cx.call_method(self.array, "pop", Vec::new());
            let last = cx.hold(last, &mut steps);
            cx.again(last)
        };
        let mut args: Vec<ExprId> = (0..count).rev().map(argument).collect();
        args.reverse();
        (steps, args)
    }
}
