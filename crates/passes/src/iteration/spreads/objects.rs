//! The part of `spread-lowering` that writes out the keys of an object spread.
//!
//! ```js
//! next = { ...task, done: true };   →   next = { id: task.id, title: task.title, done: true };
//! ```
//!
//! **Sound** because the heap analysis finds that every object spread there has just those keys, in that order, and no
//! getter. A key that is given again keeps its first place.
//!
//! **Pays** because the literal is made in one step, and can be replaced by its fields.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;

const MOST_KEYS: usize = 10;

pub fn run(cx: &mut Context<'_>) {
    let spreads = std::mem::take(&mut cx.heap_report.summary.spreads);
    for group in spreads.chunk_by(|a, b| a.0 == b.0) {
        if !cx.enter(group[0].0) || !cx.is_open() {
            continue;
        }
        let keys: FxHashMap<ExprId, &[Atom]> = group.iter().map(|(_, source, keys)| (*source, &keys[..])).collect();
        for site in cx.sites().filter(|site| site.place.is_open() && !site.place.is_cold()) {
            if let Expr::Object(properties) = &cx[site.expr]
                && let [Property::Spread(source), rest @ ..] = &properties[..]
                && let Some(keys) = keys.get(source).filter(|keys| keys.len() <= MOST_KEYS)
                && let Some(given) = rest.iter().map(|property| named(cx, property)).collect::<Option<Vec<_>>>()
                && let source = *source
                && cx.rewrite(site.expr, "wrote out the keys that {} copies")
            {
                write_out(cx, site.expr, source, keys, given);
            }
        }
    }
}

fn named(cx: &Context<'_>, property: &Property) -> Option<(Atom, ExprId)> {
    match *property {
        Property::Value(Key::Name(name), value) if !matches!(cx[value], Expr::Function(_) | Expr::Class(_)) => {
            Some((name, value))
        }
        _ => None,
    }
}

/// Writes the literal out key by key. The values are stored in temporaries in their old order, and `inlining` moves
/// those that it can back into the literal.
fn write_out(cx: &mut Context<'_>, literal: ExprId, source: ExprId, keys: &[Atom], given: Vec<(Atom, ExprId)>) {
    let mut steps = Vec::new();
    let source = cx.hold(source, &mut steps).present();
    let mut fields = Vec::new();
    for &key in keys {
        let is_replaced = given.iter().any(|entry| entry.0 == key);
        let value = if is_replaced { cx.expr(Expr::UNDEFINED) } else { cx.plain_load(source, Key::Name(key)) };
        fields.push((key, cx.hold(value, &mut steps)));
    }
    for (key, value) in given {
        let value = cx.hold(value, &mut steps);
        match fields.iter_mut().rfind(|field| field.0 == key) {
            Some(field) => field.1 = value,
            None => fields.push((key, value)),
        }
    }
    let properties = fields.into_iter().map(|(key, value)| Property::Value(Key::Name(key), cx.again(value))).collect();
    steps.push(cx.expr(Expr::Object(properties)));
    cx.replace_with_sequence(literal, steps);
}
