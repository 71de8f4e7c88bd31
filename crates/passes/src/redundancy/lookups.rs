//! Part of `cse-gvn`: a key that is tested with `has` and then read with `get` is looked up once.
//!
//! ```js
//! if (cache.has(key)) return cache.get(key);     →   if ((t = cache.get(key)) !== void 0) return t;
//!
//! if (!groups.has(key)) groups.set(key, []);     →   if ((t = groups.get(key)) === void 0) groups.set(key, t = []);
//! groups.get(key).push(item);                        t.push(item);
//! ```
//!
//! **Sound** because the heap analysis proves a real `Map` with no `undefined` value, and nothing between the two calls
//! changes the heap, the map's variable or the key's.
//!
//! **Pays** by a call and a search of the table, on every engine.

use std::ops::ControlFlow;

use burnish_analysis::{Effect, Effects};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::build::Held;

/// The variables that hold a map and a key.
type Entry = [SymbolId; 2];

/// A branch on `map.has(key)`.
struct Test {
    has: ExprId,
    entry: Entry,
    is_negated: bool,
}

pub fn run(cx: &mut Context<'_>) {
    let is_query =
        |expr: ExprId| cx.function().is_proved(expr, Proved::NO_UNDEFINED_VALUE) && called(cx, expr, "has").is_some();
    if !cx.is_open() || !cx.sites().any(|site| is_query(site.expr)) {
        return;
    }
    for site in cx.sites().filter(|site| site.place.is_open()) {
        if let Expr::Conditional { test, then, otherwise } = cx[site.expr]
            && let Some(test) = test_in(cx, test)
            && let ControlFlow::Break(Some(get)) =
                search(cx, if test.is_negated { otherwise } else { then }, test.entry)
        {
            share(cx, &test, get, None);
        }
    }
    let mut stmts = Vec::new();
    all_stmts(cx.function(), cx.function().body, &mut stmts);
    let mut blocks = vec![cx.function().body];
    stmts.iter().for_each(|&stmt| blocks_of(&cx[stmt], |block| blocks.push(block)));
    for block in blocks {
        let stmts = cx[block].clone();
        (0..stmts.len()).for_each(|at| _ = in_branch(cx, stmts[at], &stmts[at + 1..]));
    }
}

/// Finds the `get` in the arm for a key that is there, or else after an arm that adds the key or leaves.
fn in_branch(cx: &mut Context<'_>, stmt: StmtId, rest: &[StmtId]) -> Option<()> {
    let Stmt::If { test, then, otherwise } = cx[stmt] else { return None };
    let test = test_in(cx, test)?;
    let (found, missing) = if test.is_negated { (otherwise, then) } else { (then, otherwise) };
    if let Some(get) = first_get(cx, &cx[found], test.entry) {
        return share(cx, &test, get, None);
    }
    let get = first_get(cx, rest, test.entry).filter(|_| cx[found].is_empty())?;
    if ends_abruptly(cx.function(), &cx[missing]) {
        return share(cx, &test, get, None);
    }
    let (entry, &[_, value]) = called(cx, expr_of(cx.function(), *cx[missing].last()?)?, "set")? else { return None };
    let keeps_entry = |&stmt: &StmtId| cx.model().of_stmt(stmt).writes.iter().all(|it| !test.entry.contains(it));
    let is_added = entry == test.entry
        && !disposes(cx.function(), missing)
        && cx[missing].iter().all(keeps_entry)
        && !is_named_by_place(cx.program(), &cx[value]);
    is_added.then(|| share(cx, &test, get, Some(value)))?
}

/// The entry and the arguments of a call of this method of a map. A test may assign the variables itself.
fn called<'c>(cx: &'c Context<'_>, call: ExprId, method: &str) -> Option<(Entry, &'c [ExprId])> {
    let (map, name, args) = method_call(cx.function(), call)?;
    let variable = |expr: ExprId| {
        let Local { symbol, early } = match cx[expr] {
            Expr::Name(Name::Local(local)) => local,
            _ => store_in(cx.function(), expr).filter(|_| method == "has")?.0,
        };
        (cx.model().is_private(symbol) || (!early && cx.bindings().is_stable(cx.program(), symbol))).then_some(symbol)
    };
    let is_standard = cx.program().atoms[name] == *method
        && cx.model().is_non_escaping_collection(map, Proved::MAP)
        && args.len() == if method == "set" { 2 } else { 1 }
        && !has_spread(cx.function(), args);
    let entry = is_standard.then(|| Some([variable(map)?, variable(args[0])?]))??;
    (!cx.model().of(args[0]).writes.contains(&entry[0])).then_some((entry, args))
}

fn test_in(cx: &Context<'_>, test: ExprId) -> Option<Test> {
    let has = if let Expr::Unary(UnaryOp::Not, operand) = cx[test] { operand } else { test };
    let (entry, _) = called(cx, has, "has").filter(|_| cx.function().is_proved(has, Proved::NO_UNDEFINED_VALUE))?;
    Some(Test { has, entry, is_negated: has != test })
}

/// The first `get` of an entry in the straight code that `stmts` start with, unless something may change it before then.
fn first_get(cx: &Context<'_>, stmts: &[StmtId], entry: Entry) -> Option<ExprId> {
    for &stmt in stmts {
        if let ControlFlow::Break(get) = search(cx, cx.model().first_operand(stmt)?, entry) {
            return get;
        }
        if !matches!(cx[stmt], Stmt::Expr(_) | Stmt::Declare { .. }) || may_change(&cx.model().of_stmt(stmt), entry) {
            break;
        }
    }
    None
}

/// Stops at the first `get` of an entry, or with `None` at what may change the entry.
fn search(cx: &Context<'_>, expr: ExprId, entry: Entry) -> ControlFlow<Option<ExprId>> {
    let pass = |effects: &Effects| {
        if may_change(effects, entry) { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
    };
    if called(cx, expr, "get").is_some_and(|it| it.0 == entry) {
        return ControlFlow::Break(Some(expr));
    }
    for operand in cx.model().operands(expr) {
        pass(&operand.before)?;
        search(cx, operand.expr, entry)?;
    }
    pass(&cx.model().of(expr))
}

fn may_change(effects: &Effects, entry: Entry) -> bool {
    effects.flags.intersects(Effect::VISIBLE_WRITES) || effects.writes.iter().any(|it| entry.contains(it))
}

/// Makes the test do the `get`. `added` is the value that the map is given if it lacks the key.
fn share(cx: &mut Context<'_>, test: &Test, get: ExprId, added: Option<ExprId>) -> Option<()> {
    cx.rewrite(get, "shared the look-up of {} with its test").then(|| {
        let (mut look_up, mut steps) = (cx[test.has].clone(), Vec::new());
        look_up.member_mut().expect("it calls a method").key = Key::Name(cx.intern("get"));
        // The test may see more maps than the `get` does, so what is known of the value holds only at the `get`.
        let (look_up, facts) = (cx.expr(look_up), cx.function().heap_facts(test.has));
        let proved = facts.proved & Proved::PLAIN;
        cx.function_mut().set_heap_facts(look_up, HeapFacts { kinds: Kinds::ANY, proved, ..facts });
        let value = cx.hold(look_up, &mut steps);
        let is_there = cx.binary(BinaryOp::StrictNe, steps[0], Value::Undefined);
        cx.replace_with(test.has, is_there);
        if let Some(added) = added {
            let moved = cx.detach(added);
            let store = cx.store(value.symbol, moved);
            cx.replace_with(added, store);
        }
        let facts = HeapFacts::default().with_value_of(cx.function().heap_facts(get));
        let read = cx.again(Held { ty: cx.type_of(get), facts, ..value });
        cx.replace_with(get, read);
    })
}
