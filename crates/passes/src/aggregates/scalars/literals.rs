//! Steps that bring a literal into a form in which it can be replaced.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Definition, Stored};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::aggregates::records::{field_named, own_fields};
use crate::context::Context;

/// `({ x: a }).x` becomes `(t = { x: a }, t.x)`.
pub fn name_short_lived(cx: &mut Context<'_>) {
    for site in cx.sites().filter(|site| site.place.is_open()) {
        let Expr::Member(member @ Member { object, .. }) = cx[site.expr] else { continue };
        let Some(field) = field_named(cx.function(), member.key).filter(|_| cx[object].symbol().is_none()) else {
            continue;
        };
        let mut sources = Vec::new();
        outcomes(cx.function(), object, &mut sources);
        let has_field = |source: ExprId| own_fields(cx, source).is_some_and(|fields| fields.contains(&field));
        if sources.into_iter().all(has_field) && cx.rewrite(site.expr, "named the object of {}") {
            let (store, _) = cx.spill(object);
            let read = cx.detach(site.expr);
            cx.replace_with_sequence(site.expr, vec![store, read]);
        }
    }
}

/// Folds the length of an array literal that is only read, so that a loop over it can be unrolled.
pub fn settle_lengths(cx: &mut Context<'_>) {
    let mut loads: FxHashMap<SymbolId, (u32, Vec<ExprId>)> = FxHashMap::default();
    for site in cx.sites() {
        if let Expr::Member(Member { object, key }) = cx[site.expr]
            && let Expr::Name(Name::Local(Local { symbol, early: false })) = cx[object]
            && cx.type_of(object).is(Kinds::ARRAY)
        {
            let (count, lengths) = loads.entry(symbol).or_default();
            lengths.extend((key == Key::Name(Atom::LENGTH)).then_some(site.expr));
            let reads_element = matches!(key, Key::Computed(index) if is_element(cx, index));
            *count += u32::from(reads_element || key == Key::Name(Atom::LENGTH));
        }
    }
    let mut folds = Vec::new();
    for (symbol, (count, lengths)) in loads {
        if let Some(Definition { stores: Stored::Expr(literal), leaks: false, .. }) =
            cx.bindings().only_definition(cx.program(), symbol)
            && cx.model().is_private(symbol)
            && cx.usage(symbol).reads == count
            && let Some(elements) = dense_elements(cx.function(), literal)
        {
            folds.extend(lengths.into_iter().map(|length| (length, elements.len())));
        }
    }
    folds.sort_unstable();
    for (length, count) in folds {
        if cx.rewrite(length, "folded {}") {
            cx.replace(length, Expr::Literal((count as f64).into()));
        }
    }
}

/// Whether reading an array by this key runs no code that could change the array.
fn is_element(cx: &Context<'_>, key: ExprId) -> bool {
    let has_no_accessors = || {
        [Builtin::ARRAY_PROTOTYPE, Builtin::OBJECT_PROTOTYPE]
            .into_iter()
            .all(|holder| cx.facts.trust.is_untouched(holder))
    };
    cx.model().is_index(cx.type_of(key), Builtin::ARRAY_PROTOTYPE)
        || (cx.type_of(key).is(Kinds::NUMBER) && has_no_accessors())
}
