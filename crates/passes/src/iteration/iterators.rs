//! `iterator-lowering`: a loop that steps through an array's iterator by hand counts through the array.
//!
//! ```js
//! it = shapes[Symbol.iterator]();              list = shapes;
//! while (!(step = it.next()).done)        →    for (i = 0; i < list.length; i++)
//!   draw(step.value);                            draw(list[i]);
//! if (it.return != null) it.return();
//! ```
//!
//! **Sound** because the heap analysis proves a real array that outside code cannot reach, in a file that leaves
//! iteration alone; because the iterator is made just before the loop, and is only stepped by its test and asked for
//! the `return` that it does not have; and because only the body reads a step, and only for its value.
//!
//! **Pays** by the iterator, by a call and an object for each element, and by the `try` that closes the iterator.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Flow, Place};
use burnish_ir::shape::{all_exprs, expr_of, method_call, store_in};
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::queries::assigned_variable;

struct Plan {
    /// The statement that makes the iterator, and the array.
    start: StmtId,
    array: ExprId,
    /// The variable that takes each step's `done`.
    flag: Option<SymbolId>,
    step: SymbolId,
    /// The loads of a step's `value`.
    values: Vec<ExprId>,
    /// The loads of `return`, and whether the iterator has surely been made by then.
    closers: Vec<(ExprId, bool)>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap || cx.program().atoms.find("iterator").is_none() {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_blocks(|cx, site, stmts, out| {
        for &stmt in stmts {
            if let Stmt::Loop(each) = cx[stmt]
                && let Some(plan) = plan(cx, &flow, each, out.last().copied(), site.place)
                && cx.rewrite(stmt, "turned the steps of an array's iterator into a counted loop")
            {
                out.pop_if(|last| *last == plan.start);
                lower(cx, stmt, each, plan, out);
            }
            out.push(stmt);
        }
    });
}

fn member_named(cx: &Context<'_>, expr: ExprId, wanted: &str) -> Option<ExprId> {
    let Expr::Member(Member { object, key: Key::Name(name) }) = cx[expr] else { return None };
    (&cx.program().atoms[name] == wanted).then_some(object)
}

/// The flag, the step and the iterator of `!(flag = (step = iterator.next()).done)`.
fn stepping(cx: &Context<'_>, test: ExprId) -> Option<(Option<SymbolId>, SymbolId, SymbolId)> {
    let Expr::Unary(UnaryOp::Not, done) = cx[test] else { return None };
    let (flag, done) = store_in(cx.function(), done).map_or((None, done), |(flag, done)| (Some(flag.symbol), done));
    let (step, call) = store_in(cx.function(), member_named(cx, done, "done")?)?;
    let (iterator, name, []) = method_call(cx.function(), call)? else { return None };
    (&cx.program().atoms[name] == "next").then_some((flag, step.symbol, assigned_variable(cx.function(), iterator)?))
}

/// The array of `iterator = array[Symbol.iterator]()`.
fn opening(cx: &Context<'_>, stmt: StmtId, iterator: SymbolId) -> Option<ExprId> {
    let (target, value) = store_in(cx.function(), expr_of(cx.function(), stmt)?)?;
    let Expr::Call(call) = &cx[value] else { return None };
    let Callee::Method(Member { object, key: Key::Computed(key) }) = call.callee else { return None };
    let is_standard = cx.model().builtin(member_named(cx, key, "iterator")?) == Some(const { Builtin::at("Symbol") });
    (target.symbol == iterator && is_standard && call.args.is_empty() && cx.model().is_non_escaping_array(object))
        .then_some(object)
}

fn plan(cx: &Context<'_>, flow: &Flow, each: Loop, before: Option<StmtId>, place: Place) -> Option<Plan> {
    let (flag, step, iterator) = stepping(cx, each.test.filter(|_| !each.body_first && place.is_open())?)?;
    let start = match cx[each.init][..] {
        [] => before?,
        [only] => only,
        _ => return None,
    };
    let array = opening(cx, start, iterator)?;
    let reads = |expr: ExprId, symbol, name| {
        member_named(cx, expr, name).is_some_and(|object| cx[object].symbol() == Some(symbol))
    };
    let in_body = cx[each.body].iter().flat_map(|&stmt| all_exprs(cx.function(), stmt));
    let values: Vec<ExprId> = in_body.filter(|&expr| reads(expr, step, "value")).collect();
    let closers = flow.evaluations().filter(|&(expr, _)| reads(expr, iterator, "return"));
    let closers: Vec<(ExprId, bool)> = closers
        .map(|(closer, point)| {
            (
                closer,
                flag.is_some_and(|flag| tells_of_a_step(cx, flag) && flow.is_falsy_by_test(cx.function(), flag, point)),
            )
        })
        .collect();
    let is_only_used = |symbol, reads: usize| {
        let usage = cx.usage(symbol);
        cx.symbol(symbol).kind == SymbolKind::Var
            && cx.model().is_private(symbol)
            && (usage.writes, usage.reads as usize) == (1, reads)
    };
    let has_plain_flag = flag.is_none_or(|flag| cx.symbol(flag).kind == SymbolKind::Var);
    (is_only_used(step, values.len()) && is_only_used(iterator, closers.len() + 1) && has_plain_flag).then_some(Plan {
        start,
        array,
        flag,
        step,
        values,
        closers,
    })
}

/// Whether the flag is false only if a step has made it so, since all its other stores are of `true`.
fn tells_of_a_step(cx: &Context<'_>, flag: SymbolId) -> bool {
    let sets = |site: &&burnish_analysis::Site| {
        store_in(cx.function(), site.expr)
            .is_some_and(|(local, value)| local.symbol == flag && cx[value].literal() == Some(&true.into()))
    };
    let usage = cx.usage(flag);
    cx.model().is_private(flag)
        && usage.early == 0
        && cx.census().outline.exprs.iter().filter(sets).count() + 1 == usage.writes as usize
}

fn lower(cx: &mut Context<'_>, stmt: StmtId, each: Loop, plan: Plan, out: &mut Vec<StmtId>) {
    let mut steps = Vec::new();
    let mut list = cx.hold(plan.array, &mut steps);
    if list.ty.may_be(Kinds::NULLISH) {
        // This throws where the call would have. The second variable then stays unassigned, as the iterator's would.
        steps.push(cx.plain_load(list, Key::Name(Atom::LENGTH)));
        let checked = cx.again(list.present());
        list = cx.hold(checked, &mut steps);
    }
    let (index, zero) = (cx.named_temporary("i"), cx.literal(0.0));
    steps.push(cx.store(index, zero));
    out.extend(steps.into_iter().map(|step| cx.expr_stmt(step)));

    let (position, length) = (cx.read(index), cx.plain_load(list, Key::Name(Atom::LENGTH)));
    let mut test = cx.expr(Expr::Binary(BinaryOp::Lt, position, length));
    let position = cx.read(index);
    let element = cx.plain_load(list, Key::Computed(position));
    let mut prologue = vec![cx.store_stmt(plan.step, element)];
    if let Some(flag) = plan.flag {
        let [ended, going, stop] = [true, false, false].map(|value| cx.literal(value));
        let ending = vec![cx.store(flag, ended), stop];
        let ending = cx.sequence(ending);
        test = cx.expr(Expr::Logical(LogicalOp::Or, test, ending));
        prologue.push(cx.store_stmt(flag, going));
    }
    let step = cx.expr(Expr::Update {
        op: UpdateOp::Increment,
        prefix: false,
        target: Target::Name(Name::initialized(index)),
    });
    let update = cx.sequence(each.update.into_iter().chain([step]).collect());
    let stmts = [prologue, cx.unwrap_block(each.body)].concat();
    let (init, body) = (cx.block(Vec::new()), cx.block(stmts));
    cx[stmt] = Stmt::Loop(Loop { init, test: Some(test), update: Some(update), body, ..each });

    for value in plan.values {
        let facts = HeapFacts::default().with_value_of(cx.function().heap_facts(value));
        cx.replace(value, Expr::Name(Name::initialized(plan.step)));
        cx.function_mut().set_heap_facts(value, facts);
    }
    for (closer, is_made) in plan.closers {
        let object = cx.expr(Expr::Name(Name::Local(Local { symbol: list.symbol, early: true })));
        let check = (!is_made).then(|| cx.expr(Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) })));
        let nothing = cx.expr(Expr::UNDEFINED);
        cx.replace_with_sequence(closer, check.into_iter().chain([nothing]).collect());
    }
}
