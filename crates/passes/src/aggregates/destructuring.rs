//! `destructuring`: a pattern over a literal becomes plain stores.
//!
//! ```js
//! [a, b] = [b, a + b];             →   t = [b, a + b]; a = t[0]; b = t[1];    // and `t` is then scalarized
//! ({ x, y = 1 } = { x: n });       →   t = { x: n }; x = t.x; u = t.y; y = u === void 0 ? 1 : u;
//! ```
//!
//! **Sound** because the literal is still built first and each item is then read, defaulted and stored in the same
//! order. An array is read by index only if the file leaves array iteration alone, and nothing else can reach it.
//!
//! **Pays** many times over: an iterator, its results and the literal itself all go.

use burnish_analysis::{Role, Stored};
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::shape::{dense_elements, outcomes};

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    for site in cx.sites().filter(|site| site.role == Role::Unused && site.place.is_open()) {
        if let Expr::Assign { op: AssignOp::Plain, target, value } = &cx[site.expr]
            && let Some(items) = items_of(cx, target, *value)
            && let value = *value
            && cx.rewrite(site.expr, "replaced a pattern by plain stores")
        {
            let source = cx.temporary_for(value);
            let mut stores = vec![cx.store(source, value)];
            for (item, element) in items {
                let value = read_item(cx, source, item);
                let given = cx.temporary_for(value);
                stores.extend([cx.store(given, value), cx.assign_element(element, given)]);
            }
            cx.replace_with_sequence(site.expr, stores);
        }
    }
}

enum Item {
    Index(usize),
    Property(Atom),
    PastTheEnd,
}

fn read_item(cx: &mut Context<'_>, source: SymbolId, item: Item) -> ExprId {
    let key = match item {
        Item::Index(index) => Key::Computed(cx.literal(index as f64)),
        Item::Property(name) => Key::Name(name),
        Item::PastTheEnd => return cx.expr(Expr::UNDEFINED),
    };
    let object = cx.read(source);
    cx.expr(Expr::Member(Member { object, key }))
}

fn items_of(cx: &Context<'_>, target: &Target, value: ExprId) -> Option<Vec<(Item, Element)>> {
    let mut sources = Vec::new();
    match target {
        Target::Array(pattern) if pattern.rest.is_none() && cx.facts.trust.array_iteration_is_intact() => {
            outcomes(cx.function(), value, &mut sources);
            let lengths: Vec<usize> = sources
                .into_iter()
                .map(|source| Some(dense_elements(cx.function(), source)?.len()))
                .collect::<Option<_>>()?;
            let item = |index: usize| match lengths.iter().filter(|&&length| index < length).count() {
                0 => Some(Item::PastTheEnd),
                count => (count == lengths.len()).then_some(Item::Index(index)),
            };
            let elements =
                pattern.elements.iter().enumerate().filter_map(|(index, element)| Some((index, element.clone()?)));
            elements.map(|(index, element)| Some((item(index)?, element))).collect()
        }
        Target::Object(pattern)
            if pattern.rest.is_none() && !pattern.properties.is_empty() && holds_literal(cx, value) =>
        {
            // A member as the target is worked out before the property is read.
            let item = |(key, element): &(Key, Element)| match (*key, &element.target) {
                (Key::Name(name), Target::Name(_) | Target::Object(_) | Target::Array(_)) => {
                    Some((Item::Property(name), element.clone()))
                }
                _ => None,
            };
            pattern.properties.iter().map(item).collect()
        }
        _ => None,
    }
}

/// Whether the value is an object literal, or a variable that is given one. Only the profit depends on this.
fn holds_literal(cx: &Context<'_>, value: ExprId) -> bool {
    let private = cx[value].symbol().filter(|&symbol| cx.model().is_private(symbol));
    let stored = private.and_then(|symbol| cx.bindings().only_definition(cx.program(), symbol));
    let mut sources = Vec::new();
    outcomes(
        cx.function(),
        if let Some(Stored::Expr(stored)) = stored.map(|store| store.stores) { stored } else { value },
        &mut sources,
    );
    sources.into_iter().all(|source| matches!(cx[source], Expr::Object(_)))
}
