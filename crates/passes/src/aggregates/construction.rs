//! `object-construction` and `array-construction`: stores that fill a new object become part of its literal.
//!
//! ```js
//! point = {}; point.x = a; count++; point.y = b;   →   count++; point = { x: a, y: b };
//! row = []; row[0] = a; row.push(b);               →   row = [a, b];
//! ```
//!
//! Other statements may lie between the stores. An object takes only named keys. An array takes only stores at its end,
//! and must have no holes or spreads.
//!
//! **Sound** because the literal has that key, or no prototype has a setter or a read-only property of that name, and because the effect model
//! lets the store to the variable wait: nothing that it moves over can see the variable, or throw to a handler that
//! can.
//!
//! **Pays** because a literal is made in one step, with its final shape.

use burnish_analysis::Effects;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

/// How many other statements may lie between two stores.
const WINDOW: usize = 8;
/// V8 makes a larger literal as a dictionary.
const MOST_ENTRIES: usize = 100;
const LARGEST_STATEMENT: u32 = 300;

pub fn objects(cx: &mut Context<'_>) {
    fold_stores(cx, |expr| matches!(expr, Expr::Object(_)));
}

pub fn arrays(cx: &mut Context<'_>) {
    fold_stores(cx, |expr| matches!(expr, Expr::Array(_)));
}

fn fold_stores(cx: &mut Context<'_>, is_wanted: fn(&Expr) -> bool) {
    cx.rewrite_blocks(|cx, _, stmts, out| {
        for &stmt in stmts {
            let head = absorb(cx, stmt, out, is_wanted);
            out.push(head.unwrap_or(stmt));
        }
    });
}

/// The variable and the value of a statement that stores or declares one.
fn head_of(cx: &Context<'_>, stmt: StmtId) -> Option<(SymbolId, ExprId)> {
    match &cx[stmt] {
        &Stmt::Expr(expr) => store_in(cx.function(), expr).map(|(local, value)| (local.symbol, value)),
        Stmt::Declare { kind: DeclareKind::Var | DeclareKind::Let | DeclareKind::Const, target, value } => {
            target.symbol().zip(*value)
        }
        _ => None,
    }
}

/// If `stmt` fills a literal that one of the statements before it stores, takes that one out and returns it, filled.
fn absorb(
    cx: &mut Context<'_>,
    stmt: StmtId,
    before: &mut Vec<StmtId>,
    is_wanted: fn(&Expr) -> bool,
) -> Option<StmtId> {
    let store = expr_of(cx.function(), stmt)?;
    // Sloppy code ignores a store to a function's own name.
    let symbol =
        cx[cx[store].member()?.object].symbol().filter(|&symbol| cx.symbol(symbol).kind != SymbolKind::OwnName)?;
    let head = |&index: &usize| {
        head_of(cx, before[index]).is_some_and(|(stored, value)| stored == symbol && is_wanted(&cx[value]))
    };
    let index = (before.len().saturating_sub(WINDOW + 1)..before.len()).rev().find(head)?;
    let (_, literal) = head_of(cx, before[index])?;
    let (filled, value) = filled(cx, literal, store)?;

    let model = cx.model();
    let mut binding: Effects = model.own_stmt(before[index]);
    binding |= expr_of(cx.function(), before[index]).map(|store| model.own(store)).unwrap_or_default();
    let can_pass = |&other: &StmtId| {
        stmt_is_within(cx.function(), other, LARGEST_STATEMENT)
            && model.of_stmt(before[index]).can_reorder(&model.of_stmt(other))
    };
    if !binding.can_reorder(&model.of(value)) || !before[index + 1..].iter().all(can_pass) {
        cx.missed(store, "not folded into the literal: the code before this store may see the object half built");
        return None;
    }
    cx.rewrite(store, "folded a store into the literal").then(|| {
        cx[literal] = filled;
        before.remove(index)
    })
}

/// The literal with the entry that `store` adds, and the value of that entry.
fn filled(cx: &Context<'_>, literal: ExprId, store: ExprId) -> Option<(Expr, ExprId)> {
    let model = cx.model();
    match (&cx[literal], &cx[store]) {
        (
            Expr::Object(properties),
            &Expr::Assign { op: AssignOp::Plain, target: Target::Member(Member { key: Key::Name(name), .. }), value },
        ) => {
            // In `{ f: function () {} }` the function is named `f`, and it takes extra code to keep it anonymous.
            if cx.costs.for_size && matches!(cx[value], Expr::Function(_) | Expr::Class(_)) {
                return None;
            }
            // A placeholder among the constants at the end takes the value in its place, whatever the prototype.
            let constant_key = |property: &Property| match *property {
                Property::Value(Key::Name(key), old) => cx[old].literal().map(|_| key),
                _ => None,
            };
            if let Some(from_end) = properties.iter().rev().map_while(constant_key).position(|key| key == name) {
                let mut properties = properties.clone();
                *properties.iter_mut().nth_back(from_end)? = Property::Value(Key::Name(name), value);
                return Some((Expr::Object(properties), value));
            }
            let is_other_data = |property: &Property| match *property {
                Property::Value(Key::Name(other), _) => other != name,
                Property::Method(Key::Name(other), _) => other != name,
                Property::Spread(_) => true,
                _ => false,
            };
            // Where no code can tell the order of the keys, an entry that the store replaces can go.
            let is_replaced = |property: &Property| {
                let Property::Value(Key::Name(other), old) = *property else { return false };
                other == name && cx[old].literal().is_some() && cx.function().is_proved(literal, Proved::NOT_ENUMERATED)
            };
            let properties: Vec<Property> = properties.iter().copied().filter(|it| !is_replaced(it)).collect();
            let fits =
                properties.len() < MOST_ENTRIES && properties.iter().all(is_other_data) && model.is_unclaimed_key(name);
            fits.then(|| (Expr::Object([&properties[..], &[Property::Value(Key::Name(name), value)]].concat()), value))
        }
        (Expr::Array(_), _) => {
            let items = dense_elements(cx.function(), literal).filter(|items| items.len() < MOST_ENTRIES)?;
            let value = appended(cx, store, items.len())
                .filter(|_| model.is_index(Type::integers(0, 0), Builtin::ARRAY_PROTOTYPE))?;
            Some((Expr::Array([items, &[value]].concat()), value))
        }
        _ => None,
    }
}

/// The value that `store` adds to an array of this length.
fn appended(cx: &Context<'_>, store: ExprId, length: usize) -> Option<ExprId> {
    if let Expr::Assign {
        op: AssignOp::Plain,
        target: Target::Member(Member { key: Key::Computed(index), .. }),
        value,
    } = cx[store]
    {
        let is_at_end = cx.model().appends(store) || cx[index].literal()?.as_array_index()? as usize == length;
        return is_at_end.then_some(value);
    }
    let (_, name, &[value]) = method_call(cx.function(), store)? else { return None };
    (cx.model().property(Builtin::ARRAY_PROTOTYPE, name)?.path() == "Array.prototype.push").then_some(value)
}
