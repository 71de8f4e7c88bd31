//! `loop-idioms`: a loop that copies or clears a whole array becomes the method that does so.
//!
//! ```js
//! n = a.length; b = new Array(n); for (i = 0; i < n; i++) b[i] = a[i];   →   b = a.slice();
//! n = bytes.length; while (--n >= 0) bytes[n] = 0;                       →   bytes.fill(0);
//! ```
//!
//! **Sound** because the heap analysis proves a real array with the standard methods, and the loop runs no other code.
//! An array that is copied has no holes, which `slice` would keep.
//!
//! **Pays** by all the trips. Transpilers write such a copy for each spread, and `array-method-lowering` may then drop
//! it.

use burnish_analysis::Flow;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::{expr_of, store_in};
use burnish_ir::*;

use super::counters::counter_of;
use crate::context::Context;

/// How many statements may set a loop up.
const WINDOW: usize = 4;

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.knows_heap {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_blocks(|cx, _, stmts, out| {
        for &stmt in stmts {
            let rewritten = copy(cx, &flow, stmt, out).or_else(|| fill(cx, &flow, stmt, out));
            out.extend(rewritten.is_none().then_some(stmt));
        }
    });
}

/// The object, the key and the value of the one store that is the body of a loop.
fn only_store(cx: &Context<'_>, stmt: StmtId) -> Option<(ExprId, SymbolId, ExprId)> {
    let Stmt::Loop(Loop { init, body, body_first: false, .. }) = cx[stmt] else { return None };
    let (&[], &[only]) = (&cx[init][..], &cx[body][..]) else { return None };
    match cx[expr_of(cx.function(), only)?] {
        Expr::Assign {
            op: AssignOp::Plain,
            target: Target::Member(Member { object, key: Key::Computed(key) }),
            value,
        } => Some((object, cx[key].symbol()?, value)),
        _ => None,
    }
}

/// The stores to uncaptured variables just before a loop, last first, as far back as they run no code.
fn preparations(cx: &Context<'_>, before: &[StmtId]) -> Vec<(SymbolId, ExprId)> {
    let store = |&stmt: &StmtId| {
        let (Local { symbol, .. }, value) = store_in(cx.function(), expr_of(cx.function(), stmt)?)?;
        let is_inert = match &cx[value] {
            Expr::Literal(_) => true,
            &Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) }) => is_own_array(cx, object),
            Expr::New(new) => cx.model().builtin(new.callee) == Some(Builtin::ARRAY) && size_of(cx, new).is_some(),
            _ => false,
        };
        (is_inert && cx.model().is_private(symbol)).then_some((symbol, value))
    };
    let mut stores: Vec<(SymbolId, ExprId)> = Vec::new();
    for (symbol, value) in before.iter().rev().take(WINDOW).map_while(store) {
        if stores.iter().any(|&(other, _)| other == symbol) {
            break;
        }
        stores.push((symbol, value));
    }
    stores
}

fn size_of(cx: &Context<'_>, new: &New) -> Option<SymbolId> {
    if let [size] = new.args[..] { cx[size].symbol() } else { None }
}

fn is_own_array(cx: &Context<'_>, expr: ExprId) -> bool {
    cx[expr].symbol().is_some()
        && (cx.model().is_non_escaping_array(expr) || cx.model().is_non_escaping_collection(expr, Proved::TYPED_ARRAY))
}

/// The index in `stores` at which `variable` gets the length of `array`, if none of them assigns to `array`.
fn measurement(cx: &Context<'_>, stores: &[(SymbolId, ExprId)], variable: SymbolId, array: ExprId) -> Option<usize> {
    let array = cx[array].symbol().filter(|&array| stores.iter().all(|store| store.0 != array))?;
    stores.iter().position(|&(symbol, value)| {
        symbol == variable && matches!(cx[value], Expr::Member(member) if cx[member.object].symbol() == Some(array))
    })
}

fn copy(cx: &mut Context<'_>, flow: &Flow, stmt: StmtId, out: &mut Vec<StmtId>) -> Option<()> {
    let (copy, key, value) = only_store(cx, stmt)?;
    let Expr::Member(Member { object: source, key: Key::Computed(position) }) = cx[value] else { return None };
    let (index, limit) = counter_of(cx, flow, stmt)?;
    let (stores, copy, size) = (preparations(cx, out), cx[copy].symbol()?, cx[limit].symbol()?);
    let made = stores.iter().position(|&(symbol, value)| {
        symbol == copy && matches!(&cx[value], Expr::New(new) if size_of(cx, new) == Some(size))
    })?;
    let is_copy = (key, cx[position].symbol()) == (index, Some(index))
        && cx.model().is_non_escaping_array(source)
        && cx.function().is_proved(source, Proved::DENSE)
        && stores[..made].iter().all(|&(_, value)| cx[value].literal().is_some())
        && measurement(cx, &stores, size, source)? > made;
    (is_copy
        && cx.model().can_call_array_method("slice")
        && cx.rewrite(stmt, "replaced a loop that copies an array by `slice`"))
    .then(|| {
        out.remove(out.len() - 1 - made);
        let method = Member { object: source, key: Key::Name(cx.intern("slice")) };
        let (slice, end) = (cx.call(Callee::Method(method), Vec::new()), cx.read(size));
        let facts = HeapFacts::default().with_value_of(cx.function().heap_facts(stores[made].1));
        cx.function_mut().set_heap_facts(slice, facts);
        out.extend([cx.store_stmt(copy, slice), cx.store_stmt(index, end)]);
    })
}

fn fill(cx: &mut Context<'_>, flow: &Flow, stmt: StmtId, out: &mut Vec<StmtId>) -> Option<()> {
    let (array, key, value) = only_store(cx, stmt)?;
    let is_typed = cx.model().is_non_escaping_collection(array, Proved::TYPED_ARRAY);
    if !is_typed || !matches!(cx[value], Expr::Literal(Value::Number(_))) {
        return None;
    }
    let (index, size) = match counter_of(cx, flow, stmt) {
        Some((index, limit)) => (index, cx[limit].symbol()?),
        None => countdown(cx, stmt).map(|index| (index, index))?,
    };
    measurement(cx, &preparations(cx, out), size, array).filter(|_| key == index)?;
    cx.rewrite(stmt, "replaced a loop that fills an array by `fill`").then(|| {
        let method = Member { object: array, key: Key::Name(cx.intern("fill")) };
        let call = cx.call(Callee::Method(method), vec![value]);
        let end = if size == index { cx.literal(-1.0) } else { cx.read(size) };
        out.extend([cx.expr_stmt(call), cx.store_stmt(index, end)]);
    })
}

/// The counter of `while (--n >= 0)`.
fn countdown(cx: &Context<'_>, stmt: StmtId) -> Option<SymbolId> {
    let Stmt::Loop(Loop { test: Some(test), update: None, .. }) = cx[stmt] else { return None };
    let Expr::Binary(BinaryOp::Ge, left, right) = cx[test] else { return None };
    let Expr::Update { op: UpdateOp::Decrement, prefix: true, target } = &cx[left] else { return None };
    target.symbol().filter(|_| cx[right].literal().and_then(Value::as_int32) == Some(0))
}
