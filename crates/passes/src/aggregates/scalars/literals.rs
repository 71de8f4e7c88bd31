//! Rewrites that prepare object and array literals for scalar replacement.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Definition, Stored, Use};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::aggregates::records::{Field, MOST_FIELDS, field_named, own_fields};
use crate::context::Context;
use crate::rewrite::queries::{list_mut, list_of};

/// `({ x: a }).x` becomes `(t = { x: a }, t.x)`.
pub fn name_short_lived(cx: &mut Context<'_>) {
    for site in cx.sites().filter(|site| site.place.is_open()) {
        let Expr::Member(member @ Member { object, .. }) = cx[site.expr] else { continue };
        if matches!(cx[object], Expr::Name(_) | Expr::This { .. } | Expr::Member(_) | Expr::Call(_)) {
            continue;
        }
        let Some(field) = field_named(cx.function(), member.key) else { continue };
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

/// The reads of one variable that leave its array as it is.
#[derive(Default)]
struct Reads {
    elements: usize,
    lengths: Vec<ExprId>,
    /// Each spread, and the list that it is in.
    spreads: Vec<(ExprId, ExprId)>,
}

/// Folds the `length` of an array literal that is only read, so that a loop over it can be unrolled, and writes out its
/// spreads.
pub fn fold_lengths_and_spreads(cx: &mut Context<'_>) {
    let holds_array = |entry: &Use| {
        !entry.foreign && matches!(entry.definition.stores, Stored::Expr(value) if matches!(cx[value], Expr::Array(_)))
    };
    if !cx.census().uses.iter().any(holds_array) {
        return;
    }
    let mut read_only = Vec::new();
    for (symbol, reads) in harmless_reads(cx) {
        if let Some(Definition { stores: Stored::Expr(literal), leaks: false, .. }) =
            cx.bindings().only_definition(cx.program(), symbol)
            && cx.model().is_private(symbol)
            && cx.usage(symbol).reads as usize == reads.elements + reads.lengths.len() + reads.spreads.len()
            && let Some(elements) = dense_elements(cx.function(), literal)
        {
            read_only.push((symbol, reads, elements.len()));
        }
    }
    read_only.sort_unstable_by_key(|entry| entry.0);
    for (symbol, reads, count) in read_only {
        for length in reads.lengths {
            if cx.rewrite(length, "folded {}") {
                cx.replace(length, Expr::Literal((count as f64).into()));
            }
        }
        for (spread, list) in reads.spreads.into_iter().filter(|_| count <= MOST_FIELDS) {
            if cx.rewrite(list, "wrote out a spread in {}") {
                let element = |index| {
                    let member = Member { object: cx.read(symbol), key: Field::Index(index).key(cx) };
                    cx.expr(Expr::Member(member))
                };
                let elements: Vec<ExprId> = (0..count as u32).map(element).collect();
                let items = list_mut(&mut cx[list]);
                let at = items.iter().position(|&item| item == spread).expect("it was found there");
                items.splice(at..=at, elements);
            }
        }
    }
}

fn harmless_reads(cx: &Context<'_>) -> FxHashMap<SymbolId, Reads> {
    let mut found: FxHashMap<SymbolId, Reads> = FxHashMap::default();
    let array_in = |expr: ExprId| match cx[expr] {
        Expr::Name(Name::Local(Local { symbol, early: false })) if cx.type_of(expr).is(Kinds::ARRAY) => Some(symbol),
        _ => None,
    };
    for site in cx.sites() {
        if let Expr::Member(Member { object, key }) = cx[site.expr]
            && let Some(symbol) = array_in(object)
        {
            let reads = found.entry(symbol).or_default();
            reads.lengths.extend((key == Key::Name(Atom::LENGTH)).then_some(site.expr));
            reads.elements += usize::from(matches!(key, Key::Computed(index) if is_element(cx, index)));
        }
        for &item in list_of(&cx[site.expr]).unwrap_or_default() {
            if let Expr::Spread(operand) = cx[item]
                && let Some(symbol) = array_in(operand)
                && !cx.costs.for_size
                && cx.facts.trust.array_iteration_is_intact()
            {
                found.entry(symbol).or_default().spreads.push((item, site.expr));
            }
        }
    }
    found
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
