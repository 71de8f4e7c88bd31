//! Part of `layout-specialization`: a loop that adds one element on each trip stores it at its counter, in an array of
//! the right size.
//!
//! ```js
//! out = [];                                          out = new Array(n);
//! for (i = 0; i < n; i++) out[out.length] = f(i);  →  for (i = 0; i < n; i++) out[i] = f(i);
//! ```
//!
//! **Sound** because no other code has the array until the loop is over, so its length is the counter. It is
//! preallocated only if the number of trips is the length of another array, and no code can see it if the loop ends
//! early.
//!
//! **Pays** by a load on each trip, and by the steps in which the array would grow. Hermes runs `push` faster than any
//! store that makes an element, so there the appends to this and to every non-escaping array become `push`.

use burnish_analysis::{BlockSite, Flow, Role, Traits, Within};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;
use crate::loops::counters::counter_of;

/// How many statements before its loop an array is looked for.
const WINDOW: usize = 8;

struct Plan {
    /// The position in the block of the store of the empty array.
    literal: usize,
    array: SymbolId,
    append: ExprId,
    /// The array as the object of the store.
    object: ExprId,
    /// The `array.length` that is the key of the store.
    key: ExprId,
    index: SymbolId,
    /// The variable that holds the number of trips.
    size: Option<SymbolId>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.knows_heap {
        return;
    }
    for id in cx.functions() {
        if !cx.bindings().census(id).traits.contains(Traits::LOOP | Traits::ARRAY) || !cx.enter(id) {
            continue;
        }
        let flow = cx.flow();
        let can_make = cx.costs.preallocates && cx.model().can_name_builtin("Array");
        cx.rewrite_blocks(|cx, site, stmts, out| {
            for &stmt in stmts {
                if let Some(plan) = plan(cx, &flow, site, out, stmt)
                    && cx.rewrite(stmt, "stored the elements of a new array at the counter of its loop")
                {
                    if pushes(cx) {
                        write_as_push(cx, plan.append);
                    } else {
                        cx.replace(plan.key, Expr::Name(Name::initialized(plan.index)));
                    }
                    if let Some(size) = plan.size.filter(|_| can_make) {
                        out.remove(plan.literal);
                        // The array has holes until the loop is over.
                        cx.function_mut().set_heap_facts(plan.object, HeapFacts::default());
                        let (callee, args) = (cx.builtin_at("Array"), vec![cx.read(size)]);
                        let made =
                            cx.expr(Expr::New(Box::new(New { callee, args, annotations: Annotations::empty() })));
                        out.push(cx.store_stmt(plan.array, made));
                    }
                }
                out.push(stmt);
            }
        });
    }
}

fn pushes(cx: &Context<'_>) -> bool {
    cx.costs.pushes_quickly && cx.model().can_call_array_method("push")
}

/// Turns the stores past the end of an array back into `push`, now that no other pass needs to see them.
pub fn restore_pushes(cx: &mut Context<'_>) {
    for site in cx.sites().filter(|site| site.role == Role::Unused) {
        if pushes(cx)
            && cx.model().appends(site.expr)
            && cx.function().is_proved(site.expr, Proved::PLAIN)
            && cx[site.expr].member().is_some_and(|member| cx.model().is_non_escaping_array(member.object))
            && cx.model().append_keeps_length(site.expr)
            && cx.rewrite(site.expr, "wrote {} as a `push`")
        {
            write_as_push(cx, site.expr);
        }
    }
}

fn write_as_push(cx: &mut Context<'_>, append: ExprId) {
    let Expr::Assign { target: Target::Member(Member { object, .. }), value, .. } = cx[append] else {
        unreachable!("an append stores to a member")
    };
    let push = Member { object, key: Key::Name(cx.intern("push")) };
    let call = cx.call(Callee::Method(push), vec![value]);
    cx.replace_with(append, call);
}

fn plan(cx: &Context<'_>, flow: &Flow, site: BlockSite, before: &[StmtId], stmt: StmtId) -> Option<Plan> {
    let (code, model) = (cx.function(), cx.model());
    let Stmt::Loop(each) = cx[stmt] else { return None };
    let (index, limit) = counter_of(cx, flow, stmt)?;
    let append = cx[each.body].iter().filter_map(|&stmt| expr_of(code, stmt)).find(|&expr| model.appends(expr))?;
    let &Member { object, key: Key::Computed(key) } = cx[append].member()? else { return None };
    let array = cx[object].symbol().filter(|&it| model.is_private(it) && cx.symbol(it).kind == SymbolKind::Var)?;
    let mentions = |stmt: StmtId| {
        let mut count = 0;
        code.walk_stmt(stmt, &mut |part| {
            count += usize::from(matches!(part, Part::Name(name, _) if name.symbol() == Some(array)))
        });
        count
    };
    let literal = (before.len().saturating_sub(WINDOW)..before.len()).rev().find(|&at| mentions(before[at]) > 0)?;
    let (target, value) = store_in(code, expr_of(code, before[literal])?)?;
    let is_empty = target.symbol == array && matches!(&cx[value], Expr::Array(items) if items.is_empty());
    let skips = |stmt: &Stmt| matches!(stmt, Stmt::Continue(label) if *label == each.label);
    if !is_empty || mentions(stmt) != 2 || any_stmt(code, each.body, &skips) {
        return None;
    }

    let mut inner = Vec::new();
    all_stmts(code, each.body, &mut inner);
    let is_inner = |label: LabelId| inner.iter().any(|&stmt| cx[stmt].label() == Some(label));
    let leaves =
        inner.iter().any(|&stmt| matches!(cx[stmt], Stmt::Break(label) | Stmt::Continue(label) if !is_inner(label)));
    let is_unseen = !leaves
        && !site.place.within.contains(Within::TRY)
        && before[literal + 1..].iter().all(|&stmt| matches!(cx[stmt], Stmt::Expr(_)));
    let is_length = |value: ExprId| match cx[value] {
        Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) }) => model.is_non_escaping_array(object),
        _ => false,
    };
    let size = cx[limit].symbol().filter(|&size| {
        let value = flow.value_read(limit);
        is_unseen
            && model.is_private(size)
            && value == flow.start_of(stmt).and_then(|start| flow.value_at(size, start))
            && value.and_then(|value| flow.source(code, value)).is_some_and(is_length)
    });
    Some(Plan { literal, array, append, object, key, index, size })
}
